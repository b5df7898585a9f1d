<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="ja">
  <!-- A sample in the format of a pages-articles dump with inline language links, as they were until 2013.
       The titles are those of Wikipedia articles. The texts are model-written, and the links were not checked against Wikipedia. -->
  <siteinfo><sitename>Wikipedia</sitename><dbname>jawiki</dbname></siteinfo>
  <page><title>表計算ソフト</title><ns>0</ns><id>1</id><revision><comment>model-written</comment><text>'''表計算ソフト'''は、表のセルにデータを入れ、数式で計算するソフトウェアである。
[[en:Spreadsheet]] [[zh:电子表格]]</text></revision></page>
  <page><title>ワードプロセッサ</title><ns>0</ns><id>2</id><revision><comment>model-written</comment><text>'''ワードプロセッサ'''は、文書を編集して印刷するソフトウェアである。
[[en:Word processor]] [[zh:文字處理器]]</text></revision></page>
  <page><title>データベース</title><ns>0</ns><id>3</id><revision><comment>model-written</comment><text>'''データベース'''は、ソフトウェアで検索できるように整理されたデータの集まりである。
[[en:Database]] [[zh:数据库]]</text></revision></page>
  <page><title>正規表現</title><ns>0</ns><id>4</id><revision><comment>model-written</comment><text>'''正規表現'''は、ソフトウェアが文字列を検索するときに使うパターンである。
[[en:Regular expression]] [[zh:正则表达式]]</text></revision></page>
  <page><title>ハイパーリンク</title><ns>0</ns><id>5</id><revision><comment>model-written</comment><text>'''ハイパーリンク'''は、文書の中から他のデータを指す参照である。
[[en:Hyperlink]] [[zh:超連結]]</text></revision></page>
  <page><title>ツールバー</title><ns>0</ns><id>6</id><revision><comment>model-written</comment><text>'''ツールバー'''は、ソフトウェアのウィンドウに並ぶボタンの列である。
[[en:Toolbar]] [[zh:工具栏]]</text></revision></page>
  <page><title>ダイアログボックス</title><ns>0</ns><id>7</id><revision><comment>model-written</comment><text>'''ダイアログボックス'''は、ソフトウェアが利用者にデータの入力を求める小さなウィンドウである。
[[en:Dialog box]] [[zh:对话框]]</text></revision></page>
  <page><title>クリップボード</title><ns>0</ns><id>8</id><revision><comment>model-written</comment><text>'''クリップボード'''は、ソフトウェアの間でコピーするデータの置き場所である。
[[en:Clipboard (computing)]] [[zh:剪贴板]]</text></revision></page>
  <page><title>ピボットテーブル</title><ns>0</ns><id>9</id><revision><comment>model-written</comment><text>'''ピボットテーブル'''は、表計算ソフトでデータを集計する表である。
[[en:Pivot table]] [[zh:数据透视表]]</text></revision></page>
  <page><title>ベクター画像</title><ns>0</ns><id>10</id><revision><comment>model-written</comment><text>'''ベクター画像'''は、ソフトウェアが図形のデータとして保存する画像である。
[[en:Vector graphics]] [[zh:矢量图形]]</text></revision></page>
  <page><title>デジタル署名</title><ns>0</ns><id>11</id><revision><comment>model-written</comment><text>'''デジタル署名'''は、文書の作成者を証明するデータである。
[[en:Digital signature]] [[zh:數位簽章]]</text></revision></page>
  <page><title>オペレーティングシステム</title><ns>0</ns><id>12</id><revision><comment>model-written</comment><text>'''オペレーティングシステム'''は、コンピュータとファイルを管理するソフトウェアである。
[[en:Operating system]] [[zh:操作系统]]</text></revision></page>
  <page><title>コンパイラ</title><ns>0</ns><id>13</id><revision><comment>model-written</comment><text>'''コンパイラ'''は、プログラムを機械語に変換するソフトウェアである。
[[en:Compiler]] [[zh:編譯器]]</text></revision></page>
  <page><title>ウェブブラウザ</title><ns>0</ns><id>14</id><revision><comment>model-written</comment><text>'''ウェブブラウザ'''は、ウェブの文書をウィンドウに表示するソフトウェアである。
[[en:Web browser]] [[zh:网页浏览器]]</text></revision></page>
  <page><title>ファイルシステム</title><ns>0</ns><id>15</id><revision><comment>model-written</comment><text>'''ファイルシステム'''は、コンピュータがデータをファイルに保存する仕組みである。
[[en:File system]] [[zh:文件系统]]</text></revision></page>
  <page><title>文字コード</title><ns>0</ns><id>16</id><revision><comment>model-written</comment><text>'''文字コード'''は、コンピュータが文字をデータとして保存する方式である。
[[en:Character encoding]] [[zh:字符编码]]</text></revision></page>
  <page><title>マウス (コンピュータ)</title><ns>0</ns><id>17</id><revision><comment>model-written</comment><text>'''マウス'''は、コンピュータのウィンドウでポインタを動かす装置である。
[[en:Mouse (computing)]] [[zh:鼠标]]</text></revision></page>
  <page><title>標準偏差</title><ns>0</ns><id>18</id><revision><comment>model-written</comment><text>'''標準偏差'''は、データの散らばりを表す統計の値である。
[[en:Standard deviation]] [[zh:標準差]]</text></revision></page>
  <page><title>正規分布</title><ns>0</ns><id>19</id><revision><comment>model-written</comment><text>'''正規分布'''は、統計で使う釣鐘形の確率分布である。
[[en:Normal distribution]] [[zh:正态分布]]</text></revision></page>
  <page><title>中央値</title><ns>0</ns><id>20</id><revision><comment>model-written</comment><text>'''中央値'''は、統計で、並べたデータの中央にある値である。
[[en:Median]] [[zh:中位數]]</text></revision></page>
  <page><title>線形回帰</title><ns>0</ns><id>21</id><revision><comment>model-written</comment><text>'''線形回帰'''は、データに直線を当てはめる統計の手法である。
[[en:Linear regression]] [[zh:線性回歸]]</text></revision></page>
  <page><title>対数</title><ns>0</ns><id>22</id><revision><comment>model-written</comment><text>'''対数'''は、累乗の逆にあたる数学の関数である。
[[en:Logarithm]] [[zh:对数]]</text></revision></page>
  <page><title>複素数</title><ns>0</ns><id>23</id><revision><comment>model-written</comment><text>'''複素数'''は、実部と虚部を持つ数学の数である。
[[en:Complex number]] [[zh:复数 (数学)]]</text></revision></page>
  <page><title>水銀</title><ns>0</ns><id>24</id><revision><comment>model-written</comment><text>'''水銀'''は、液体の金属である元素である。
[[en:Mercury (element)]] [[zh:汞]]</text></revision></page>
  <page><title>亜鉛</title><ns>0</ns><id>25</id><revision><comment>model-written</comment><text>'''亜鉛'''は、合金に使われる金属の元素である。
[[en:Zinc]] [[zh:锌]]</text></revision></page>
  <page><title>銅</title><ns>0</ns><id>26</id><revision><comment>model-written</comment><text>'''銅'''は、赤い金属の元素である。
[[en:Copper]] [[zh:铜]]</text></revision></page>
  <page><title>合金</title><ns>0</ns><id>27</id><revision><comment>model-written</comment><text>'''合金'''は、金属に他の元素を混ぜた材料である。
[[en:Alloy]] [[zh:合金]]</text></revision></page>
  <page><title>エポキシ樹脂</title><ns>0</ns><id>28</id><revision><comment>model-written</comment><text>'''エポキシ樹脂'''は、化学反応で硬化する樹脂の材料である。
[[en:Epoxy]] [[zh:环氧树脂]]</text></revision></page>
  <page><title>単結晶</title><ns>0</ns><id>29</id><revision><comment>model-written</comment><text>'''単結晶'''は、原子が一つの格子をなす固体の材料である。
[[en:Single crystal]] [[zh:单晶]]</text></revision></page>
  <page><title>触媒</title><ns>0</ns><id>30</id><revision><comment>model-written</comment><text>'''触媒'''は、化学反応を速める材料である。
[[en:Catalysis]] [[zh:催化]]</text></revision></page>
  <page><title>水星</title><ns>0</ns><id>31</id><revision><comment>model-written</comment><text>'''水星'''は、軌道が太陽に最も近い惑星である。
[[en:Mercury (planet)]] [[zh:水星]]</text></revision></page>
  <page><title>金星</title><ns>0</ns><id>32</id><revision><comment>model-written</comment><text>'''金星'''は、太陽から二番目の軌道を回る惑星である。
[[en:Venus]] [[zh:金星]]</text></revision></page>
  <page><title>彗星</title><ns>0</ns><id>33</id><revision><comment>model-written</comment><text>'''彗星'''は、太陽の周りの軌道を回る氷の天体である。
[[en:Comet]] [[zh:彗星]]</text></revision></page>
  <page><title>小惑星</title><ns>0</ns><id>34</id><revision><comment>model-written</comment><text>'''小惑星'''は、太陽の周りの軌道を回る岩石の天体である。
[[en:Asteroid]] [[zh:小行星]]</text></revision></page>
  <page><title>ハツカネズミ</title><ns>0</ns><id>35</id><revision><comment>model-written</comment><text>'''ハツカネズミ'''は、尾の長い小さな哺乳類の動物である。
[[en:Mouse]] [[zh:小鼠]]</text></revision></page>
  <page><title>キリン</title><ns>0</ns><id>36</id><revision><comment>model-written</comment><text>'''キリン'''は、首の長いアフリカの哺乳類の動物である。
[[en:Giraffe]] [[zh:长颈鹿]]</text></revision></page>
  <page><title>イルカ</title><ns>0</ns><id>37</id><revision><comment>model-written</comment><text>'''イルカ'''は、海にすむ哺乳類の動物である。
[[en:Dolphin]] [[zh:海豚]]</text></revision></page>
  <page><title>ヴァイオリン</title><ns>0</ns><id>38</id><revision><comment>model-written</comment><text>'''ヴァイオリン'''は、四本の弦を持つ楽器である。
[[en:Violin]] [[zh:小提琴]]</text></revision></page>
  <page><title>オペラ</title><ns>0</ns><id>39</id><revision><comment>model-written</comment><text>'''オペラ'''は、音楽に合わせて歌う演劇である。
[[en:Opera]] [[zh:歌剧]]</text></revision></page>
  <page><title>交響曲</title><ns>0</ns><id>40</id><revision><comment>model-written</comment><text>'''交響曲'''は、管弦楽のための長い音楽作品である。
[[en:Symphony]] [[zh:交響曲]]</text></revision></page>
  <page><title>1453年</title><ns>0</ns><id>41</id><revision><comment>model-written</comment><text>'''1453年'''は、年の一つである。
[[en:1453]] [[zh:1453年]]</text></revision></page>
  <page><title>ファイルフォーマット一覧</title><ns>0</ns><id>42</id><revision><comment>model-written</comment><text>'''ファイルフォーマット一覧'''は、一覧である。
[[en:List of file formats]] [[zh:文件格式列表]]</text></revision></page>
  <page><title>Category:ソフトウェア</title><ns>14</ns><id>43</id><revision><comment>model-written</comment><text>'''Category:ソフトウェア'''は、カテゴリである。
[[en:Category:Software]] [[zh:Category:软件]]</text></revision></page>
  <page><title>Unicode</title><ns>0</ns><id>44</id><revision><comment>model-written</comment><text>'''Unicode'''は、文字の規格である。
[[en:Unicode]] [[zh:Unicode]]</text></revision></page>
</mediawiki>
