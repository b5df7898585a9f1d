# Table 3 of Komachi, Nagata and Matsumoto (2008), English to Japanese, on 30,000 Kyoto pairs.
# The data is not part of this project; docs/results.md says where it comes from.
source: en
target: ja
train: ../../../shared/data/kyoto/train
dev: ../../../shared/data/kyoto/dev
test: ../../../shared/data/kyoto/test
train_pairs: 30%
engine: moses
pop_limit: 100
tuning_runs: 1
tuning_iterations: 6
# GIZA++ stops after its HMM, which takes a third of the time. Remove this for model 4.
ems: {TRAINING: {training-options: -cores $threads -final-alignment-model hmm}}

systems:
  baseline:
  lexicon:
    lexicon:
      files: [../../../shared/data/kyoto/articles.tsv.gz, ../../../shared/data/titles/en-ja.tsv.gz]
      method: paper
      top: [10%, 50%, 75%, 100%]
