import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from moses_plugins import api
from moses_plugins.api import Cut, Entry, UserError
from moses_plugins.lexicon.laplacian import Kernel

EN_JA = ("en", "ja")
# Model-written.
LEXICON = [
    Entry("Mercury", "水星", None, "The planet whose orbit is closest to the sun.", "太陽に最も近い惑星。"),
    Entry("Venus", "金星", None, "A planet with an orbit inside that of the earth.", "太陽系の惑星。"),
    Entry("Comet", "彗星", None, "An icy body in orbit around the sun.", "太陽の周りを回る天体。"),
    Entry("Mercury", "水銀", None, "A liquid metal and chemical element.", "液体の金属元素。"),
    Entry("Zinc", "亜鉛", None, "A metal and chemical element in alloys.", "合金に使う金属元素。", {"note": "kept"}),
    Entry("Copper", "銅", None, "A red metal, a chemical element.", "赤い金属の元素。"),
    Entry("Noble metal", "貴金属"),
    Entry("Opera", "オペラ"),
]
CHEMISTRY = [Entry("ＺＩＮＣ", "亜鉛"), Entry("copper (metal)", "銅")]


def dense_scores(counts, seeds, beta):
    similarity = counts @ counts.T
    degrees = similarity.sum(axis=1)
    scale = np.diag(np.where(degrees > 0, np.maximum(degrees, 1e-9) ** -0.5, 0))
    identity = np.eye(len(counts))
    return np.linalg.inv(identity + beta * (identity - scale @ similarity @ scale)) @ seeds


@given(st.integers(0, 10_000), st.sampled_from([0.01, 1, 50]))
def test_the_operator_equals_the_dense_formula(seed, beta):
    random = np.random.default_rng(seed)
    counts, seeds = random.poisson(0.3, (12, 9)).astype(float), np.eye(12)[:2].sum(axis=0)
    scores = Kernel(sparse.csr_matrix(counts)).apply(seeds, beta)
    assert scores == pytest.approx(dense_scores(counts, seeds, beta), abs=1e-9)


def test_the_papers_graph_counts_content_words_of_both_abstracts():
    entries = [Entry("A", "あ", None, "the metal metal", "元素の"), Entry("B", "い", None, "metal", "惑星")]
    entries.append(Entry("C", "う", None, "the sun", "惑星の元素"))
    counts = np.array([[2, 1, 0, 0], [1, 0, 1, 0], [0, 1, 1, 1]], float)
    ranked = api.rank_lexicon(entries, EN_JA, seeds=entries[:1], method="paper", beta=0.5)
    scores = [entry.score for entry in sorted(ranked, key=lambda entry: entry.source)]
    assert scores == pytest.approx(dense_scores(counts, np.array([1, 0, 0]), 0.5))


@pytest.mark.parametrize("method", ["paper", "default"])
def test_the_domain_decides_order_and_sense(method):
    for seeds, sense in ((CHEMISTRY, "水銀"), (LEXICON[1:3], "水星")):
        ranked = api.rank_lexicon(LEXICON, EN_JA, seeds=seeds, method=method)
        assert len(ranked) == len(LEXICON)
        assert [entry.target for entry in api.cut_lexicon(ranked) if entry.source == "Mercury"] == [sense]
        assert len(api.cut_lexicon(ranked, Cut(all_senses=True))) == len(LEXICON)
    order = [entry.target for entry in api.rank_lexicon(LEXICON, EN_JA, seeds=CHEMISTRY, method=method)]
    assert order.index("貴金属") < min(order.index("オペラ"), order.index("金星"))


def test_seeds_are_chosen_from_the_corpus(cli, write, tmp_path):
    api.write_entries(tmp_path / "lexicon.tsv", LEXICON, EN_JA)
    write("c.en", "Zinc covers the copper.\nThe opera uses zinc.\n")
    write("c.ja", "亜鉛が銅を覆う。\n作業は亜鉛を使う。\n")
    cli("lexicon", "rank", "-s", "en", "-t", "ja", "lexicon.tsv", "--corpus", "c", "-o", "ranked.tsv")
    ranked = api.read_entries(tmp_path / "ranked.tsv", EN_JA)
    assert {entry.target for entry in ranked[:3]} == {"亜鉛", "銅", "水銀"}
    assert "kept" in {entry.extra["note"] for entry in ranked}


def test_a_missing_seed_is_named_with_near_matches():
    notes = []
    api.rank_lexicon(LEXICON, EN_JA, seeds=[*CHEMISTRY, Entry("Zink", "亜鉛")], notify=notes.append)
    assert "Zink = 亜鉛 (near: Zinc = 亜鉛)" in notes[0]
    with pytest.raises(UserError, match="no seed is in the lexicon: Zink"):
        api.rank_lexicon(LEXICON, EN_JA, seeds=[Entry("Zink", "亜鉛")])


@pytest.mark.parametrize("method", ["paper", "default"])
def test_a_single_entry_without_words_is_ranked(method):
    assert api.rank_lexicon([Entry("1", "の")], EN_JA, corpus=[("a", "b")], method=method)[0].score > 0


def test_the_default_keeps_its_lead_on_real_articles(shared_data):
    entries = api.read_entries(shared_data / "kyoto" / "articles.tsv.gz", EN_JA)
    roads = [entry for entry in entries if entry.extra["category"] == "road"]
    top = api.rank_lexicon(entries, EN_JA, seeds=roads[::40])[: len(roads)]
    assert sum(entry.extra["category"] == "road" for entry in top) > 0.8 * len(roads)
