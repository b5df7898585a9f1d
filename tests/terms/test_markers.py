import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.api import Entry, UserError, project_links, unmark
from moses_plugins.terms.markers import ESCAPE, MARKER, TermMarker

TERMS = [Entry("a b", "x y"), Entry("b c d", "y z"), Entry("e f", "w")]
mark = TermMarker(TERMS)


def marked(source, target):
    return tuple(line.replace(MARKER, "+") for line in mark((source, target)))


def test_a_term_needs_its_partner():
    assert marked("a b e f", "x y") == ("a+b e f", "x+y")
    assert marked("A b a b", "w x y") == ("A+b a b", "w x+y")
    assert marked("e f", "w") == ("e+f", "w")


def test_the_longer_of_two_overlapping_terms_wins_in_any_order():
    assert marked("a b c d", "x y z") == ("a b+c+d", "x y+z")
    assert TermMarker(TERMS[::-1])(("a b c d", "x y z")) == mark(("a b c d", "x y z"))


def test_marking_never_pushes_a_pair_over_the_ratio_limit():
    pair = ("e f", "w" + " o" * 10)
    assert mark(pair) == pair


def lines(*words):
    pieces = st.sampled_from([*words, " ", " ", "\t", "\u3000", "_", MARKER, ESCAPE, "@@"]) | st.characters()
    return st.lists(pieces).map("".join)


@given(lines("a b ", "b c d ", "e f "), lines("x y ", "y z ", "w "))
def test_unmarking_restores_any_text(source, target):
    assert tuple(map(unmark, mark((source, target)))) == (source, target)


@given(lines("a b ", "b c d ", "e f "), lines("x y ", "y z ", "w "))
def test_projected_links_cover_exactly_the_original_tokens(source, target):
    def positions(line):
        return range(len(line.encode(errors="replace").split()))

    pair = mark((source, target))
    every_link = " ".join(f"{i}-{j}" for i in positions(pair[0]) for j in positions(pair[1]))
    expected = [f"{i}-{j}" for i in positions(source) for j in positions(target)]
    assert sorted(project_links(pair, every_link).split()) == sorted(expected)


def test_projection():
    assert project_links(mark(("o a b p", "x y q")), "1-0 2-1") == "1-0 1-1 2-0 2-1 3-2"
    with pytest.raises(UserError, match="'3-0' is no link"):
        project_links(("a b", "x"), "3-0")


def test_a_glossary_through_the_command_line(cli, write, tmp_path):
    source = write("c.en", f"the cooling layer max_len {MARKER}\n").read_text()
    write("c.ja", "冷却 層 の\n")
    glossary = write("own.csv", "日本語;英語\n冷却層;Cooling layer\n")
    cli("terms", "mark", "-s", "en", "-t", "ja", glossary, "--corpus", "c", "-o", "m")
    assert (tmp_path / "m.ja").read_text() == f"冷却{MARKER}層 の\n"
    assert cli("terms", "unmark", stdin=(tmp_path / "m.en").read_text()) == source
    cli("terms", "project", "-s", "en", "-t", "ja", write("links", "1-0\n"), "--corpus", "m", "-o", "projected")
    assert (tmp_path / "projected").read_text() == "1-0 1-1 2-0 2-1\n"
