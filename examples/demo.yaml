# Chinese to Japanese on the LibreOffice help. scripts/demo builds the corpus and runs this recipe.
source: zh
target: ja
train: ../demo/train
dev: ../demo/dev
test: ../demo/test
work_dir: ../demo/work
engine: thot
tuning_runs: 1
tuning_iterations: 1

systems:
  baseline:
  plugins:
    terms: yes
    reorder: yes
