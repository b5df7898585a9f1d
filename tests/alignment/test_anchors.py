from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.alignment.links import anchored
from moses_plugins.api import Corpus, TermScoring
from moses_plugins.terms.extract import score_and_anchor
from moses_plugins.text.tokenize import tokenize_pairs

ZH_JA = ("zh", "ja")
positions = st.integers(0, 9)


def test_links_far_from_an_anchor_go_and_near_ones_stay():
    assert anchored([(0, 1), (0, 7), (1, 0), (2, 2)], [(0, 0), (1, 5)]) == [(0, 0), (0, 1), (1, 5), (2, 2)]


@given(st.sets(st.tuples(positions, positions)), st.permutations(range(10)), st.sets(positions))
def test_anchors_stay_and_nothing_else_is_added(links, order, chosen):
    anchors = [(i, order[i]) for i in chosen]
    result = anchored(links, anchors)
    assert set(anchors) <= set(result) <= links | set(anchors) and len(result) == len(set(result))
    assert anchored(result, anchors) == result


def test_anchors_tie_nouns_to_their_translations_but_not_in_lines_with_subwords(example):
    corpus = list(tokenize_pairs(Corpus(example / "train", ZH_JA), ZH_JA))
    corpus += [("齿@@ 轮 与 活塞 连接", "ギア は ピストン に 接続"), ("", "")]
    anchors = list(score_and_anchor(corpus, ZH_JA, TermScoring())[1])
    lines = zip(corpus, anchors, strict=True)
    words = {(source.split()[i], target.split()[j]) for (source, target), links in lines for i, j in links}
    assert {target for source, target in words if source == "齿轮"} == {"ギア"}
    assert ("。", "。") not in words and anchors[-2:] == [[], []]
