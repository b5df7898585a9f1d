# Japanese to English on 10,000 pairs of the Kyoto articles, with a ranked lexicon of their titles.
# The data is not part of this project; docs/results.md says where it comes from.
source: ja
target: en
train: ../../shared/data/kyoto/train
dev: ../../shared/data/kyoto/dev
test: ../../shared/data/kyoto/test
train_pairs: 10000
tuning_runs: 1
tuning_iterations: 4

systems:
  baseline:
  terms:
    terms: yes
  lexicon:
    lexicon:
      files: ../../shared/data/kyoto/articles.tsv.gz
      top: 75%
