# Chinese to English on the PostgreSQL manual: the defaults with reordering, against the baseline at its best limit.
# The data is not part of this project; docs/results.md says where it comes from. The figures there were tuned on
# every second line of dev.
source: zh
target: en
train: ../../shared/data/postgres/train
dev: ../../shared/data/postgres/dev
test: ../../shared/data/postgres/test
pop_limit: 100
tuning_iterations: 6
ems:
  TRAINING:training-options: -cores $threads -final-alignment-model hmm

systems:
  baseline: {distortion_limit: 12}
  both: {terms: yes, reorder: yes}
