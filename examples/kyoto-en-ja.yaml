# English to Japanese on the Kyoto articles: a baseline against both plugins with their default settings.
# The data is not part of this project; docs/results.md says where it comes from.
source: en
target: ja
train: ../../shared/data/kyoto/train
dev: ../../shared/data/kyoto/dev
test: ../../shared/data/kyoto/test
pop_limit: 100
tuning_iterations: 10

systems:
  baseline:
  plugins:
    terms: yes
    reorder: yes
    lexicon: [../../shared/data/kyoto/articles.tsv.gz, ../../shared/data/titles/en-ja.tsv.gz]
