# Chinese to Japanese on software manuals: a baseline against each plugin with its default settings.
# The data is not part of this project; docs/results.md says where it comes from.
source: zh
target: ja
train: ../../shared/data/manuals/train
dev: ../../shared/data/manuals/dev
test: ../../shared/data/manuals/test
tuning_runs: 1
tuning_iterations: 5

systems:
  baseline:
  terms:
    terms: yes
  lexicon:
    lexicon:
      files: ../../shared/data/titles/zh-ja.tsv.gz
      top: 10%
