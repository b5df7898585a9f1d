# The table of Yang and Lepage (2016), on the corpus that scripts/demo builds.
source: zh
target: ja
train: ../../demo/train
dev: ../../demo/dev
test: ../../demo/test
engine: moses
pop_limit: 100
tuning_runs: 1
tuning_iterations: 4
# GIZA++ stops after its HMM, which takes a third of the time. Remove this for model 4.
ems: {TRAINING: {training-options: -cores $threads -final-alignment-model hmm}}

systems:
  baseline:
  terms:
    terms:
      method: paper
      threshold: [0.0, 0.3, 0.6, 0.9]
      stages: [a, a+b+c, a+b+c+d]
