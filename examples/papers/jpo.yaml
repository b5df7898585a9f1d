# The experiment of Yang and Lepage (2016), for holders of the JPO Patent Corpus.
# Name your own copies: raw UTF-8 text with one sentence on a line, as train.zh and train.ja and so on.
# The paper tuned on 500 pairs, and tested on 1,000 and 2,000.
source: zh
target: ja
train: jpo/train
dev: jpo/dev
test: jpo/test
train_pairs: 100000
engine: moses
max_sentence_length: 100
distortion_limit: 20

systems:
  baseline:
  terms:
    terms:
      method: paper
      threshold: [0.0, 0.3, 0.6, 0.9]
      stages: [a, a+b+c, a+b+c+d]
  default:
    terms: yes
