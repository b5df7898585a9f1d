# A first recipe. Run it with: moses-plugins run recipe.yaml
# The sentences are model-written and follow ten patterns, and the lexicon holds words that
# training lacks on purpose. The scores show how the tool works and say nothing about the methods.

source: zh
target: ja
# Each names two files of raw text, such as train.zh and train.ja, relative to this recipe.
train: train
dev: dev
test: test
tuning_runs: 1

systems:
  baseline:
  terms:
    terms: yes            # or, for a sweep: {threshold: [0.15, 0.6]}
  lexicon:
    lexicon: lexicon.tsv  # or: {files: titles.tsv.gz, top: 10%}
  # client:
  #   glossary: client.xlsx
  #   reorder: yes
