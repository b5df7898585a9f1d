<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="en">
  <!-- A sample in the format of a pages-articles dump with inline language links, as they were until 2013.
       The titles are those of Wikipedia articles. The texts are model-written, and the links were not checked against Wikipedia. -->
  <siteinfo><sitename>Wikipedia</sitename><dbname>enwiki</dbname></siteinfo>
  <page><title>Spreadsheet</title><ns>0</ns><id>1</id><revision><comment>model-written</comment><text>'''Spreadsheet''' is software that keeps data in the cells of a table and calculates with formulas.
[[ja:表計算ソフト]] [[zh:电子表格]]</text></revision></page>
  <page><title>Word processor</title><ns>0</ns><id>2</id><revision><comment>model-written</comment><text>'''Word processor''' is software for editing and printing a text document.
[[ja:ワードプロセッサ]] [[zh:文字處理器]]</text></revision></page>
  <page><title>Database</title><ns>0</ns><id>3</id><revision><comment>model-written</comment><text>'''Database''' is an organized collection of data that software can search.
[[ja:データベース]] [[zh:数据库]]</text></revision></page>
  <page><title>Regular expression</title><ns>0</ns><id>4</id><revision><comment>model-written</comment><text>'''Regular expression''' is a pattern that software uses to search text for strings.
[[ja:正規表現]] [[zh:正则表达式]]</text></revision></page>
  <page><title>Hyperlink</title><ns>0</ns><id>5</id><revision><comment>model-written</comment><text>'''Hyperlink''' is a reference in a document that leads to other data.
[[ja:ハイパーリンク]] [[zh:超連結]]</text></revision></page>
  <page><title>Toolbar</title><ns>0</ns><id>6</id><revision><comment>model-written</comment><text>'''Toolbar''' is a row of buttons in the window of a program.
[[ja:ツールバー]] [[zh:工具栏]]</text></revision></page>
  <page><title>Dialog box</title><ns>0</ns><id>7</id><revision><comment>model-written</comment><text>'''Dialog box''' is a small window in which a program asks the user for data.
[[ja:ダイアログボックス]] [[zh:对话框]]</text></revision></page>
  <page><title>Clipboard (computing)</title><ns>0</ns><id>8</id><revision><comment>model-written</comment><text>'''Clipboard''' is a store for data that is copied between programs.
[[ja:クリップボード]] [[zh:剪贴板]]</text></revision></page>
  <page><title>Pivot table</title><ns>0</ns><id>9</id><revision><comment>model-written</comment><text>'''Pivot table''' is a table in a spreadsheet that sums up other data.
[[ja:ピボットテーブル]] [[zh:数据透视表]]</text></revision></page>
  <page><title>Vector graphics</title><ns>0</ns><id>10</id><revision><comment>model-written</comment><text>'''Vector graphics''' is images that software stores as shapes.
[[ja:ベクター画像]] [[zh:矢量图形]]</text></revision></page>
  <page><title>Digital signature</title><ns>0</ns><id>11</id><revision><comment>model-written</comment><text>'''Digital signature''' is data that proves who wrote a document.
[[ja:デジタル署名]] [[zh:數位簽章]]</text></revision></page>
  <page><title>Operating system</title><ns>0</ns><id>12</id><revision><comment>model-written</comment><text>'''Operating system''' is software that manages a computer and its files.
[[ja:オペレーティングシステム]] [[zh:操作系统]]</text></revision></page>
  <page><title>Compiler</title><ns>0</ns><id>13</id><revision><comment>model-written</comment><text>'''Compiler''' is software that translates a program into machine code.
[[ja:コンパイラ]] [[zh:編譯器]]</text></revision></page>
  <page><title>Web browser</title><ns>0</ns><id>14</id><revision><comment>model-written</comment><text>'''Web browser''' is software that shows web documents in a window.
[[ja:ウェブブラウザ]] [[zh:网页浏览器]]</text></revision></page>
  <page><title>File system</title><ns>0</ns><id>15</id><revision><comment>model-written</comment><text>'''File system''' is the way that a computer stores data in files.
[[ja:ファイルシステム]] [[zh:文件系统]]</text></revision></page>
  <page><title>Character encoding</title><ns>0</ns><id>16</id><revision><comment>model-written</comment><text>'''Character encoding''' is the way that a computer stores text as data.
[[ja:文字コード]] [[zh:字符编码]]</text></revision></page>
  <page><title>Mouse (computing)</title><ns>0</ns><id>17</id><revision><comment>model-written</comment><text>'''Mouse''' is a device that moves the pointer in the windows of a computer.
[[ja:マウス (コンピュータ)]] [[zh:鼠标]]</text></revision></page>
  <page><title>Standard deviation</title><ns>0</ns><id>18</id><revision><comment>model-written</comment><text>'''Standard deviation''' is a measure in statistics of how far data spread.
[[ja:標準偏差]] [[zh:標準差]]</text></revision></page>
  <page><title>Normal distribution</title><ns>0</ns><id>19</id><revision><comment>model-written</comment><text>'''Normal distribution''' is a probability distribution of statistics with a bell shape.
[[ja:正規分布]] [[zh:正态分布]]</text></revision></page>
  <page><title>Median</title><ns>0</ns><id>20</id><revision><comment>model-written</comment><text>'''Median''' is the middle value of sorted data in statistics.
[[ja:中央値]] [[zh:中位數]]</text></revision></page>
  <page><title>Linear regression</title><ns>0</ns><id>21</id><revision><comment>model-written</comment><text>'''Linear regression''' is a method of statistics that fits a line to data.
[[ja:線形回帰]] [[zh:線性回歸]]</text></revision></page>
  <page><title>Logarithm</title><ns>0</ns><id>22</id><revision><comment>model-written</comment><text>'''Logarithm''' is the function of mathematics that undoes a power.
[[ja:対数]] [[zh:对数]]</text></revision></page>
  <page><title>Complex number</title><ns>0</ns><id>23</id><revision><comment>model-written</comment><text>'''Complex number''' is a number of mathematics with a real and an imaginary part.
[[ja:複素数]] [[zh:复数 (数学)]]</text></revision></page>
  <page><title>Mercury (element)</title><ns>0</ns><id>24</id><revision><comment>model-written</comment><text>'''Mercury''' is a chemical element and a liquid metal.
[[ja:水銀]] [[zh:汞]]</text></revision></page>
  <page><title>Zinc</title><ns>0</ns><id>25</id><revision><comment>model-written</comment><text>'''Zinc''' is a chemical element and a metal used in alloys.
[[ja:亜鉛]] [[zh:锌]]</text></revision></page>
  <page><title>Copper</title><ns>0</ns><id>26</id><revision><comment>model-written</comment><text>'''Copper''' is a chemical element and a red metal.
[[ja:銅]] [[zh:铜]]</text></revision></page>
  <page><title>Alloy</title><ns>0</ns><id>27</id><revision><comment>model-written</comment><text>'''Alloy''' is a metal mixed with other chemical elements.
[[ja:合金]] [[zh:合金]]</text></revision></page>
  <page><title>Epoxy</title><ns>0</ns><id>28</id><revision><comment>model-written</comment><text>'''Epoxy''' is a resin that hardens in a chemical reaction.
[[ja:エポキシ樹脂]] [[zh:环氧树脂]]</text></revision></page>
  <page><title>Single crystal</title><ns>0</ns><id>29</id><revision><comment>model-written</comment><text>'''Single crystal''' is a solid material whose atoms form one lattice.
[[ja:単結晶]] [[zh:单晶]]</text></revision></page>
  <page><title>Catalysis</title><ns>0</ns><id>30</id><revision><comment>model-written</comment><text>'''Catalysis''' is the speeding up of a chemical reaction by another material.
[[ja:触媒]] [[zh:催化]]</text></revision></page>
  <page><title>Mercury (planet)</title><ns>0</ns><id>31</id><revision><comment>model-written</comment><text>'''Mercury''' is the planet whose orbit is closest to the sun.
[[ja:水星]] [[zh:水星]]</text></revision></page>
  <page><title>Venus</title><ns>0</ns><id>32</id><revision><comment>model-written</comment><text>'''Venus''' is the second planet in orbit around the sun.
[[ja:金星]] [[zh:金星]]</text></revision></page>
  <page><title>Comet</title><ns>0</ns><id>33</id><revision><comment>model-written</comment><text>'''Comet''' is an icy body in orbit around the sun.
[[ja:彗星]] [[zh:彗星]]</text></revision></page>
  <page><title>Asteroid</title><ns>0</ns><id>34</id><revision><comment>model-written</comment><text>'''Asteroid''' is a rocky body in orbit around the sun.
[[ja:小惑星]] [[zh:小行星]]</text></revision></page>
  <page><title>Mouse</title><ns>0</ns><id>35</id><revision><comment>model-written</comment><text>'''Mouse''' is a small mammal with a long tail.
[[ja:ハツカネズミ]] [[zh:小鼠]]</text></revision></page>
  <page><title>Giraffe</title><ns>0</ns><id>36</id><revision><comment>model-written</comment><text>'''Giraffe''' is a mammal of Africa with a long neck.
[[ja:キリン]] [[zh:长颈鹿]]</text></revision></page>
  <page><title>Dolphin</title><ns>0</ns><id>37</id><revision><comment>model-written</comment><text>'''Dolphin''' is a mammal that lives in the sea.
[[ja:イルカ]] [[zh:海豚]]</text></revision></page>
  <page><title>Violin</title><ns>0</ns><id>38</id><revision><comment>model-written</comment><text>'''Violin''' is a musical instrument with four strings.
[[ja:ヴァイオリン]] [[zh:小提琴]]</text></revision></page>
  <page><title>Opera</title><ns>0</ns><id>39</id><revision><comment>model-written</comment><text>'''Opera''' is a drama that is sung to music.
[[ja:オペラ]] [[zh:歌剧]]</text></revision></page>
  <page><title>Symphony</title><ns>0</ns><id>40</id><revision><comment>model-written</comment><text>'''Symphony''' is a long piece of music for an orchestra.
[[ja:交響曲]] [[zh:交響曲]]</text></revision></page>
  <page><title>1453</title><ns>0</ns><id>41</id><revision><comment>model-written</comment><text>'''1453''' is a year.
[[ja:1453年]] [[zh:1453年]]</text></revision></page>
  <page><title>List of file formats</title><ns>0</ns><id>42</id><revision><comment>model-written</comment><text>'''List of file formats''' is a list.
[[ja:ファイルフォーマット一覧]] [[zh:文件格式列表]]</text></revision></page>
  <page><title>Category:Software</title><ns>14</ns><id>43</id><revision><comment>model-written</comment><text>'''Category:Software''' is a category.
[[ja:Category:ソフトウェア]] [[zh:Category:软件]]</text></revision></page>
  <page><title>Unicode</title><ns>0</ns><id>44</id><revision><comment>model-written</comment><text>'''Unicode''' is a standard for text.
[[ja:Unicode]] [[zh:Unicode]]</text></revision></page>
</mediawiki>
