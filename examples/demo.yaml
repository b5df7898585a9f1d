# Chinese to Japanese on the LibreOffice help. scripts/demo builds the corpus and runs this recipe.
source: zh
target: ja
train: ../demo/train
train_pairs: 40%  # this and the short dev set keep the demo within minutes
dev: ../demo/dev-short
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
