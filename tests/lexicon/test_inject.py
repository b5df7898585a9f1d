import pytest

from moses_plugins.api import Cut, Entry, UserError, annotate, cut_lexicon

LANGUAGES = ("-s", "en", "-t", "ja")
SCORED = [Entry(f"word{number}", "語", number / 10) for number in range(10)]


@pytest.fixture
def files(write):
    write("c.en", "the resin hardens\n")
    write("c.ja", "樹脂 が 硬化 する\n")
    write("lexicon.tsv", "source\ttarget\nEpoxy resin\tエポキシ樹脂\nR&D\t研究開発\nx\t一、二、三、四、五、\n")


@pytest.mark.parametrize(
    ("cut", "numbers"), [(Cut("30%"), "987"), (Cut("1%"), "9"), (Cut("2"), "98"), (Cut(min_score=0.6), "9876")]
)
def test_cuts(cut, numbers):
    assert "".join(entry.source[-1] for entry in cut_lexicon(SCORED, cut)) == numbers


def test_unclear_cuts_are_refused():
    with pytest.raises(UserError, match="neither a share nor a count"):
        cut_lexicon(SCORED, Cut("0.1"))
    with pytest.raises(UserError, match="no scores"):
        cut_lexicon([Entry("a", "b")], Cut(min_score=0))


def test_entries_take_the_form_of_the_corpus(cli, files, tmp_path):
    cli("lexicon", "inject", *LANGUAGES, "lexicon.tsv", "--corpus", "c", "-o", "raw")
    assert (tmp_path / "raw.en").read_text() == "the resin hardens\nEpoxy resin\nR&D\n"
    assert "2 entries added; left out: 1 with a length ratio over 9" in cli.stderr
    cli("lexicon", "inject", *LANGUAGES, "lexicon.tsv", "--corpus", "c", "--tokenized", "--lowercase", "-o", "tok")
    assert (tmp_path / "tok.en").read_text() == "the resin hardens\nepoxy resin\nr ￭&amp;￭ d\n"
    assert (tmp_path / "tok.ja").read_text().endswith("\nエポキシ 樹脂\n研究 開発\n")
    assert "also an input" in cli(
        "lexicon", "inject", *LANGUAGES, "lexicon.tsv", "--corpus", "c", "-o", "c", fails=True
    )


def test_only_unseen_spans_are_forced(cli, files):
    lexicon = [("resin", "レジン"), ("epoxy", "x"), ("epoxy glue", "接着 剤"), ("glue", '"')]
    assert annotate(["resin and epoxy glue", ""], lexicon, ["the resin"]) == [
        'resin and <term translation="接着 剤"> epoxy glue </term>',
        "",
    ]
    output = cli("lexicon", "annotate", *LANGUAGES, "lexicon.tsv", "--corpus", "c", stdin="Our R&D lab\n")
    assert output == 'Our <term translation="研究 開発"> R ￭&amp;￭ D </term> lab\n'


def test_bare_angle_brackets_cannot_pass_for_markup():
    assert annotate(["x < y <b>"], [], []) == ["x &lt; y &lt;b&gt;"]


def test_coverage_of_each_cut(cli, files, write):
    test = write("test.en", "the epoxy resin x melts\n")
    options = ("--corpus", "c", "--test", test, "--lowercase", "--top", "1", "100%")
    assert cli("lexicon", "coverage", *LANGUAGES, "lexicon.tsv", *options).splitlines()[1:] == [
        "1\t1\t3\t1\t33.3%",
        "100%\t3\t3\t2\t66.7%",
    ]
