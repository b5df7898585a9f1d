<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="zh">
  <!-- A sample in the format of a pages-articles dump with inline language links, as they were until 2013.
       The titles are those of Wikipedia articles. The texts are model-written, and the links were not checked against Wikipedia. -->
  <siteinfo><sitename>Wikipedia</sitename><dbname>zhwiki</dbname></siteinfo>
  <page><title>电子表格</title><ns>0</ns><id>1</id><revision><comment>model-written</comment><text>'''电子表格'''是在表格的单元格中保存数据并用公式计算的软件。
[[en:Spreadsheet]] [[ja:表計算ソフト]]</text></revision></page>
  <page><title>文字處理器</title><ns>0</ns><id>2</id><revision><comment>model-written</comment><text>'''文字處理器'''是用于编辑和打印文档的软件。
[[en:Word processor]] [[ja:ワードプロセッサ]]</text></revision></page>
  <page><title>数据库</title><ns>0</ns><id>3</id><revision><comment>model-written</comment><text>'''数据库'''是可由软件检索的有组织的数据集合。
[[en:Database]] [[ja:データベース]]</text></revision></page>
  <page><title>正则表达式</title><ns>0</ns><id>4</id><revision><comment>model-written</comment><text>'''正则表达式'''是软件用来在文本中搜索字符串的模式。
[[en:Regular expression]] [[ja:正規表現]]</text></revision></page>
  <page><title>超連結</title><ns>0</ns><id>5</id><revision><comment>model-written</comment><text>'''超連結'''是文档中指向其他数据的引用。
[[en:Hyperlink]] [[ja:ハイパーリンク]]</text></revision></page>
  <page><title>工具栏</title><ns>0</ns><id>6</id><revision><comment>model-written</comment><text>'''工具栏'''是软件窗口中的一排按钮。
[[en:Toolbar]] [[ja:ツールバー]]</text></revision></page>
  <page><title>对话框</title><ns>0</ns><id>7</id><revision><comment>model-written</comment><text>'''对话框'''是软件请用户输入数据的小窗口。
[[en:Dialog box]] [[ja:ダイアログボックス]]</text></revision></page>
  <page><title>剪贴板</title><ns>0</ns><id>8</id><revision><comment>model-written</comment><text>'''剪贴板'''是在软件之间复制数据时使用的存储区。
[[en:Clipboard (computing)]] [[ja:クリップボード]]</text></revision></page>
  <page><title>数据透视表</title><ns>0</ns><id>9</id><revision><comment>model-written</comment><text>'''数据透视表'''是电子表格中汇总数据的表格。
[[en:Pivot table]] [[ja:ピボットテーブル]]</text></revision></page>
  <page><title>矢量图形</title><ns>0</ns><id>10</id><revision><comment>model-written</comment><text>'''矢量图形'''是软件以形状数据保存的图像。
[[en:Vector graphics]] [[ja:ベクター画像]]</text></revision></page>
  <page><title>數位簽章</title><ns>0</ns><id>11</id><revision><comment>model-written</comment><text>'''數位簽章'''是证明文档作者的数据。
[[en:Digital signature]] [[ja:デジタル署名]]</text></revision></page>
  <page><title>操作系统</title><ns>0</ns><id>12</id><revision><comment>model-written</comment><text>'''操作系统'''是管理计算机及其文件的软件。
[[en:Operating system]] [[ja:オペレーティングシステム]]</text></revision></page>
  <page><title>編譯器</title><ns>0</ns><id>13</id><revision><comment>model-written</comment><text>'''編譯器'''是把程序翻译成机器码的软件。
[[en:Compiler]] [[ja:コンパイラ]]</text></revision></page>
  <page><title>网页浏览器</title><ns>0</ns><id>14</id><revision><comment>model-written</comment><text>'''网页浏览器'''是在窗口中显示网页文档的软件。
[[en:Web browser]] [[ja:ウェブブラウザ]]</text></revision></page>
  <page><title>文件系统</title><ns>0</ns><id>15</id><revision><comment>model-written</comment><text>'''文件系统'''是计算机把数据保存为文件的方式。
[[en:File system]] [[ja:ファイルシステム]]</text></revision></page>
  <page><title>字符编码</title><ns>0</ns><id>16</id><revision><comment>model-written</comment><text>'''字符编码'''是计算机把文本保存为数据的方式。
[[en:Character encoding]] [[ja:文字コード]]</text></revision></page>
  <page><title>鼠标</title><ns>0</ns><id>17</id><revision><comment>model-written</comment><text>'''鼠标'''是在计算机窗口中移动指针的设备。
[[en:Mouse (computing)]] [[ja:マウス (コンピュータ)]]</text></revision></page>
  <page><title>標準差</title><ns>0</ns><id>18</id><revision><comment>model-written</comment><text>'''標準差'''是统计学中表示数据离散程度的数值。
[[en:Standard deviation]] [[ja:標準偏差]]</text></revision></page>
  <page><title>正态分布</title><ns>0</ns><id>19</id><revision><comment>model-written</comment><text>'''正态分布'''是统计学中呈钟形的概率分布。
[[en:Normal distribution]] [[ja:正規分布]]</text></revision></page>
  <page><title>中位數</title><ns>0</ns><id>20</id><revision><comment>model-written</comment><text>'''中位數'''是统计学中排序后位于中间的数据值。
[[en:Median]] [[ja:中央値]]</text></revision></page>
  <page><title>線性回歸</title><ns>0</ns><id>21</id><revision><comment>model-written</comment><text>'''線性回歸'''是用直线拟合数据的统计方法。
[[en:Linear regression]] [[ja:線形回帰]]</text></revision></page>
  <page><title>对数</title><ns>0</ns><id>22</id><revision><comment>model-written</comment><text>'''对数'''是数学中作为幂的逆运算的函数。
[[en:Logarithm]] [[ja:対数]]</text></revision></page>
  <page><title>复数 (数学)</title><ns>0</ns><id>23</id><revision><comment>model-written</comment><text>'''复数'''是数学中具有实部和虚部的数。
[[en:Complex number]] [[ja:複素数]]</text></revision></page>
  <page><title>汞</title><ns>0</ns><id>24</id><revision><comment>model-written</comment><text>'''汞'''是一种化学元素，是液态金属。
[[en:Mercury (element)]] [[ja:水銀]]</text></revision></page>
  <page><title>锌</title><ns>0</ns><id>25</id><revision><comment>model-written</comment><text>'''锌'''是一种化学元素，是用于合金的金属。
[[en:Zinc]] [[ja:亜鉛]]</text></revision></page>
  <page><title>铜</title><ns>0</ns><id>26</id><revision><comment>model-written</comment><text>'''铜'''是一种化学元素，是红色的金属。
[[en:Copper]] [[ja:銅]]</text></revision></page>
  <page><title>合金</title><ns>0</ns><id>27</id><revision><comment>model-written</comment><text>'''合金'''是金属与其他元素混合而成的材料。
[[en:Alloy]] [[ja:合金]]</text></revision></page>
  <page><title>环氧树脂</title><ns>0</ns><id>28</id><revision><comment>model-written</comment><text>'''环氧树脂'''是经化学反应而硬化的树脂材料。
[[en:Epoxy]] [[ja:エポキシ樹脂]]</text></revision></page>
  <page><title>单晶</title><ns>0</ns><id>29</id><revision><comment>model-written</comment><text>'''单晶'''是原子排成单一晶格的固体材料。
[[en:Single crystal]] [[ja:単結晶]]</text></revision></page>
  <page><title>催化</title><ns>0</ns><id>30</id><revision><comment>model-written</comment><text>'''催化'''是借助其他材料加快化学反应的作用。
[[en:Catalysis]] [[ja:触媒]]</text></revision></page>
  <page><title>水星</title><ns>0</ns><id>31</id><revision><comment>model-written</comment><text>'''水星'''是轨道最靠近太阳的行星。
[[en:Mercury (planet)]] [[ja:水星]]</text></revision></page>
  <page><title>金星</title><ns>0</ns><id>32</id><revision><comment>model-written</comment><text>'''金星'''是沿轨道绕太阳运行的第二颗行星。
[[en:Venus]] [[ja:金星]]</text></revision></page>
  <page><title>彗星</title><ns>0</ns><id>33</id><revision><comment>model-written</comment><text>'''彗星'''是沿轨道绕太阳运行的冰质天体。
[[en:Comet]] [[ja:彗星]]</text></revision></page>
  <page><title>小行星</title><ns>0</ns><id>34</id><revision><comment>model-written</comment><text>'''小行星'''是沿轨道绕太阳运行的岩石天体。
[[en:Asteroid]] [[ja:小惑星]]</text></revision></page>
  <page><title>小鼠</title><ns>0</ns><id>35</id><revision><comment>model-written</comment><text>'''小鼠'''是尾巴很长的小型哺乳动物。
[[en:Mouse]] [[ja:ハツカネズミ]]</text></revision></page>
  <page><title>长颈鹿</title><ns>0</ns><id>36</id><revision><comment>model-written</comment><text>'''长颈鹿'''是生活在非洲的长颈哺乳动物。
[[en:Giraffe]] [[ja:キリン]]</text></revision></page>
  <page><title>海豚</title><ns>0</ns><id>37</id><revision><comment>model-written</comment><text>'''海豚'''是生活在海洋中的哺乳动物。
[[en:Dolphin]] [[ja:イルカ]]</text></revision></page>
  <page><title>小提琴</title><ns>0</ns><id>38</id><revision><comment>model-written</comment><text>'''小提琴'''是有四根弦的乐器。
[[en:Violin]] [[ja:ヴァイオリン]]</text></revision></page>
  <page><title>歌剧</title><ns>0</ns><id>39</id><revision><comment>model-written</comment><text>'''歌剧'''是配合音乐演唱的戏剧。
[[en:Opera]] [[ja:オペラ]]</text></revision></page>
  <page><title>交響曲</title><ns>0</ns><id>40</id><revision><comment>model-written</comment><text>'''交響曲'''是为管弦乐队创作的长篇音乐作品。
[[en:Symphony]] [[ja:交響曲]]</text></revision></page>
  <page><title>1453年</title><ns>0</ns><id>41</id><revision><comment>model-written</comment><text>'''1453年'''是一个年份。
[[en:1453]] [[ja:1453年]]</text></revision></page>
  <page><title>文件格式列表</title><ns>0</ns><id>42</id><revision><comment>model-written</comment><text>'''文件格式列表'''是一份列表。
[[en:List of file formats]] [[ja:ファイルフォーマット一覧]]</text></revision></page>
  <page><title>Category:软件</title><ns>14</ns><id>43</id><revision><comment>model-written</comment><text>'''Category:软件'''是一个分类。
[[en:Category:Software]] [[ja:Category:ソフトウェア]]</text></revision></page>
  <page><title>Unicode</title><ns>0</ns><id>44</id><revision><comment>model-written</comment><text>'''Unicode'''是一种文字标准。
[[en:Unicode]] [[ja:Unicode]]</text></revision></page>
</mediawiki>
