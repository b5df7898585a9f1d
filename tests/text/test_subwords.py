import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.text.matching import PhraseMatcher, longest_first
from moses_plugins.text.tokens import join_subwords

TEXT = "lower lowest newer newest wider widest\n" * 5


def test_the_splitter_convention(cli, write):
    cli("bpe", "--merges", 5, "-train", "-model", "codes", "-corpus", write("text", TEXT))
    assert cli.stderr == ""
    line = "slowest &apos;s widener\n\n"
    split = cli("bpe", "-model", "codes", stdin=line)
    assert "@@" in split
    assert " &apos;s " in split
    assert join_subwords(split) == line


@pytest.mark.parametrize("keep", ["Epoxy resin\n", "source\ttarget\nEpoxy resin\tエポキシ樹脂\n"])
def test_listed_terms_stay_whole(cli, write, keep):
    cli("bpe", "-train", "-model", "codes", "-corpus", write("text", TEXT))
    output = cli("bpe", "-model", "codes", "--keep", write("keep", keep), stdin="epoxy resin resin\n")
    assert output.startswith("epoxy resin r@@")


@pytest.mark.parametrize("text", ["", "a b\nc\nd\n", "ab\ncd\nef\n"])
def test_a_tiny_corpus_works(cli, write, text):
    cli("bpe", "-train", "-model", "codes", "-corpus", write("text", text))
    assert cli("bpe", "-model", "codes", stdin="word\n") == "word\n"


def test_a_file_that_is_no_model_is_refused(cli, write):
    assert "not a BPE model" in cli("bpe", "-model", write("text", TEXT), fails=True)


def test_phrases_match_whatever_the_tokenizer_did():
    matcher = PhraseMatcher(["R&D", "e-mail", "冷却層", "data base"])
    tokens = "r &amp; D E @-@ mail 冷却 層 da@@ ta base data base@@ d".split()
    assert [match[:2] for match in matcher.find(tokens)] == [(0, 3), (3, 6), (6, 8), (8, 11)]


@given(st.lists(st.text("ab", min_size=1, max_size=2)), st.sets(st.text("ab", min_size=1, max_size=5)))
def test_the_matcher_finds_what_brute_force_finds(tokens, phrases):
    spans = [(i, j, "".join(tokens[i:j])) for i in range(len(tokens)) for j in range(i + 1, len(tokens) + 1)]
    matches = PhraseMatcher(phrases).find(tokens)
    assert matches == [span for span in spans if span[2] in phrases]
    chosen = longest_first(matches)
    assert all(first[1] <= second[0] for first, second in zip(chosen, chosen[1:], strict=False))
