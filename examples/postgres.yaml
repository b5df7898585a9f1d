# Chinese to English on the PostgreSQL manual: extracted terms, and the manual's own index terms as a glossary.
# The data is not part of this project; docs/results.md says where it comes from.
source: zh
target: en
train: ../../shared/data/postgres/train
dev: ../../shared/data/postgres/dev
test: ../../shared/data/postgres/test
pop_limit: 100
tuning_iterations: 6

systems:
  baseline:
  terms:
    terms: yes
  glossary:
    glossary: ../../shared/data/postgres/glossary.tsv
