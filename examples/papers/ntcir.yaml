# The experiment of Komachi, Nagata and Matsumoto (2008), for holders of the NTCIR-7 patent corpus.
# Name your own copies: raw text with one sentence on a line, as train.ja and train.en and so on.
# ntcir-seeds.tsv has the five seeds that the paper prints, of its 40.
# For the other direction, exchange source and target. First get the dumps:
#   moses-plugins lexicon download -s en -t ja --abstracts search -o dumps
source: ja
target: en
train: ntcir/train
dev: ntcir/dev
test: ntcir/test
encoding: utf-8
engine: moses
casing: recase

systems:
  baseline:
  lexicon:
    lexicon:
      files: dumps
      seeds: ntcir-seeds.tsv
      method: paper
      top: [10%, 50%, 75%, 100%]
  default:
    lexicon: dumps
    terms: yes
