# Chinese to Japanese on software manuals: a baseline against both plugins with their default settings.
# The data is not part of this project; docs/results.md says where it comes from.
source: zh
target: ja
train: ../../shared/data/manuals/train
dev: ../../shared/data/manuals/dev
test: ../../shared/data/manuals/test

systems:
  baseline:
  plugins:
    terms: yes
    reorder: yes
    lexicon: ../../shared/data/titles/zh-ja.tsv.gz
