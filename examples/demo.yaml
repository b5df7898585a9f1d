# Chinese to Japanese on the LibreOffice help. scripts/demo builds the corpus and runs this recipe.
source: zh
target: ja
train: ../demo/train
dev: ../demo/dev
test: ../demo/test
work_dir: ../demo/work
tuning_runs: 1
tuning_iterations: 5

systems:
  baseline:
  terms:
    terms: yes
  lexicon:
    lexicon:
      files:
        - wikipedia/zhwiki-sample-pages-articles.xml
        - wikipedia/jawiki-sample-pages-articles.xml
      top: 50%
