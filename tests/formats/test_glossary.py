import gzip

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.api import Entry, UserError, read_entries, write_entries

EN_JA = ("en", "ja")
PAIRS = [("epoxy resin", "エポキシ樹脂"), ("single crystal", "単結晶")]
BODY = "epoxy resin{0}エポキシ樹脂\nsingle crystal{0}単結晶\n"
SWAPPED = "エポキシ樹脂,epoxy resin\n単結晶,single crystal\n"


def pairs(path, languages=EN_JA, **options):
    return [(entry.source, entry.target) for entry in read_entries(path, languages, **options)]


@pytest.mark.parametrize(
    "text",
    [
        "source\ttarget\n" + BODY.format("\t"),
        "\ufeffSOURCE;Target\r\n" + BODY.format(";").replace("\n", "\r\n"),
        "source,target\r" + BODY.format(",").replace("\n", "\r"),
        "My glossary\n\nEnglish,Japanese\n,\n" + BODY.format(", ") + "\n\n",
        "Glossary,2024\nen-US,ja-JP\n" + BODY.format(","),
        "sep=;\nterm;translation\n" + BODY.format(";"),
        "日本語,英語\n" + SWAPPED,
        "source,target\n" + SWAPPED,
        SWAPPED,
        BODY.format("\t"),
        '"source"\t"target"\n"epoxy resin"\t"エポキシ樹脂"\n"single crystal"\t"単結晶"\n',
        'id,ja,note,en\n1,エポキシ樹脂,"two\nlines",epoxy resin\n2,単結晶,,single crystal\n',
        ",source,target,\n,epoxy resin,エポキシ樹脂,\n,single crystal,単結晶,\n",
    ],
)
@pytest.mark.parametrize("name", ["list.csv", "list.txt"])
def test_saved_forms_give_the_same_entries(write, name, text):
    assert pairs(write(name, text)) == PAIRS


def test_quotation_marks_are_syntax_only_where_a_spreadsheet_put_them(write):
    saved = '"bolt, hex"\t六角ボルト\n"3.5"" disk"\t"円\n盤"\n'
    assert pairs(write("list.txt", saved)) == [("bolt, hex", "六角ボルト"), ('3.5" disk', "円 盤")]
    for sources in (['"Heroes"', "x"], ['"Hello, you"', 'a "b"'], ['"Go, he said.', 'Now."']):
        text = "".join(f"{source}\t語\n" for source in sources)
        assert pairs(write("list.tsv", text)) == [(source, "語") for source in sources]


def test_compression_and_encoding(write):
    data = gzip.compress(BODY.format("\t").encode("shift_jis"))
    assert pairs(write("list.tsv.gz", data), encoding="shift_jis") == PAIRS
    with pytest.raises(UserError, match="list.tsv.gz: cut short"):
        pairs(write("list.tsv.gz", data[:-9]), encoding="shift_jis")


def test_chinese_and_japanese_are_told_apart_by_kana(write):
    assert pairs(write("list.tsv", "メモリ\t存储器\n基板\t基板\n"), ("zh", "ja"))[0] == ("存储器", "メモリ")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("one\ntwo\n", "no row has two columns"),
        ("a,b,c\nd,e,f\n", "cannot tell which columns"),
        ("source,target\nresin, epoxy,樹脂\nx,y\n", "line 2: 3 cells"),
        ('source,target\n"open,樹脂\nx,y\n', "line 2.*quotation"),
        ("source,target,score\nx,y,high\n", "line 2: the score 'high'"),
        ("target,score\n語,1\n", "cannot tell which columns"),
        ("source,target,source\nx,y,z\n", "two columns"),
    ],
)
def test_ambiguous_files_name_the_cause(write, text, cause):
    with pytest.raises(UserError, match=cause):
        pairs(write("list.csv", text))


@pytest.mark.parametrize("suffix", ["tsv", "tsv.gz", "tbx", "xlsx"])
def test_written_lists_are_read_back(tmp_path, suffix):
    entries = [Entry('"Heroes" <&>', "ヒーローズ", 0.5, extra={"note": "x"}), Entry("=1+1", "二", 0.25)]
    write_entries(tmp_path / f"list.{suffix}", entries, EN_JA)
    assert pairs(tmp_path / f"list.{suffix}") == [(entry.source, entry.target) for entry in entries]


def test_a_line_break_in_a_cell_cannot_shift_a_corpus(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["Terms"], ["English", "日本語"], ["epoxy\nresin", "エポキシ樹脂"], [], ["single crystal", "単結晶"]):
        workbook.active.append(row)
    workbook.create_sheet("empty")
    workbook.save(tmp_path / "list.xlsx")
    assert pairs(tmp_path / "list.xlsx") == PAIRS


def test_a_workbook_holds_no_formula(tmp_path):
    write_entries(tmp_path / "list.xlsx", [Entry("=1+1", "二")], EN_JA)
    assert openpyxl.load_workbook(tmp_path / "list.xlsx").active["A2"].data_type == "s"


def test_an_example_is_no_formula_in_tsv(tmp_path):
    entries = [Entry("sum", "合計", -0.5, extra={"source_example": "=SUM(A1) adds"})]
    write_entries(tmp_path / "list.tsv", entries, EN_JA)
    assert (tmp_path / "list.tsv").read_text().endswith("sum\t合計\t-0.5\t =SUM(A1) adds\n")
    assert read_entries(tmp_path / "list.tsv", EN_JA) == entries


cells = st.text(st.characters(categories=["L", "N", "P", "S"], max_codepoint=0x24F), min_size=1)


@given(st.lists(st.tuples(cells, cells, cells), min_size=1))
def test_our_format_round_trips(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "round-trip.tsv"
    entries = [Entry(source, target, 0.5, extra={"note": note}) for source, target, note in rows]
    write_entries(path, entries, ("en", "fr"))
    assert read_entries(path, ("en", "fr")) == entries


def test_xml_entities_are_neither_fetched_nor_expanded(write):
    secret = write("secret", "hidden")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    body = '<martif><termEntry><langSet xml:lang="en"><term>a{}</term></langSet>'
    body += '<langSet xml:lang="ja"><term>亜</term></langSet></termEntry></martif>'
    outside = write("a.tbx", f'<!DOCTYPE martif [<!ENTITY x SYSTEM "{secret.as_uri()}">]>' + body.format("&x;"))
    assert "hidden" not in pairs(outside)[0][0]
    for text in (f'<!DOCTYPE martif [<!ENTITY e0 "ha">{laughs}]>' + body.format("&e9;"), "<a>" * 5000):
        with pytest.raises(UserError, match="b.tbx"):
            pairs(write("b.tbx", text))


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("kyoto_lexicon.csv", ("the 102nd head priest, Nikko TOSHIDA", "102世吉田日厚貫首")),
        ("tico19-g_en_ja.csv", ("contagious", "接触感染（性）")),
        ("weblate-ja.tbx", ("subscribe", "加入")),
    ],
)
def test_real_glossaries(shared_data, name, first):
    assert pairs(shared_data / "glossaries" / name)[0] == first
    assert pairs(shared_data / "glossaries" / name, ("ja", "en"))[0] == first[::-1]
