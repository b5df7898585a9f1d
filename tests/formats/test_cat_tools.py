"""Glossaries and memories as CAT tools and people save them. The text is model-written."""

import openpyxl
import pytest

from moses_plugins import api
from moses_plugins.api import Corpus, Entry, UserError, read_entries, read_glossary, write_entries
from moses_plugins.formats.status import Status, status_in

EN_JA = ("en", "ja")
TBX_MIN = """<TBX dialect="TBX-Min"><body><termEntry><langSet xml:lang="en"><tig><term>pump</term></tig></langSet>
<langSet xml:lang="ja-JP"><tig><term>喞筒</term><termStatus>notRecommended</termStatus></tig>
<tig><term>ポンプ</term></tig></langSet></termEntry></body></TBX>"""
MULTITERM = """<mtf><conceptGrp><languageGrp><language lang="EN-GB"/><termGrp><term>pump</term></termGrp></languageGrp>
<languageGrp><language lang="JA"/><termGrp><term>喞筒</term><descripGrp><descrip type="Status">Do not use</descrip>
</descripGrp></termGrp><termGrp><term>ポンプ</term></termGrp></languageGrp></conceptGrp></mtf>"""
XLIFF = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="ja" trgLang="en-US"><file><unit>
<segment><source>ポンプ</source><target><pc id="1">pump</pc></target></segment></unit></file></xliff>"""


def usable(path, languages=EN_JA):
    return [f"{entry.source}={entry.target}" for entry in api.extract_lexicon([path], languages).entries]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", TBX_MIN),
        ("a.xml", MULTITERM.encode("utf-16")),
        ("a.sdlxliff", XLIFF),
        ("a.csv", "ポンプ,pump,ja,en-US\npump,泵,en,zh\n"),
        ("a.csv", "pump,ポンプ,EN,JA,\npump,泵,EN,ZH,\n"),
        ("a.csv", "ID,English_United_States,Japanese,Term_Info,Japanese,Term_Info\n1,pump,喞筒,NonTerm,ポンプ,\n"),
        ("a.csv", "英語,日本語,ステータス\npump,喞筒,使用禁止\npump,ポンプ,承認\n"),
        ("a.csv", "English;Japanese;Forbidden term\npump;ポンプ;喞筒\npump;喞筒;\n"),
        ("a.csv", "English,Japanese\npump [n.],ポンプ（機械）\nvalve,#N/A\n"),
        ("a.txt", "# my terms\npump\tポンプ\tnever in kanji\n"),
        ("a.utx", "#UTX 1.20; lang: ja/en;\n#term:ja\tterm:en\tterm status\nポンプ\tpump\t\nポンプ\tpomp\tforbidden\n"),
    ],
)
def test_each_form_gives_the_usable_entry(write, name, content):
    assert usable(write(name, content)) == ["pump=ポンプ"]


@pytest.mark.parametrize(
    ("row", "entries"),
    [
        ("lid; cap,蓋、キャップ", "lid=蓋 lid=キャップ cap=蓋 cap=キャップ"),
        ("input/output,入力／出力", "input/output=入力／出力"),
        ("poly(styrene),ポリ（スチレン）", "poly(styrene)=ポリ（スチレン）"),
        ("iron,鉄（III）", "iron=鉄（III）"),
        ("processor,処理装置（CPU）", "processor=処理装置（CPU）"),
        ('"1,2-diol","1,2-ジオール"', "1,2-diol=1,2-ジオール"),
    ],
)
def test_synonyms_and_notes_in_a_cell(write, row, entries):
    assert usable(write("a.csv", f"English,Japanese\n{row}\n")) == entries.split()


def test_our_own_format_is_literal_and_any_other_reading_is_reported(write):
    notes = []
    for name in ("ours.tsv", "theirs.csv"):
        path = write(name, "source\ttarget\ninet (type)\t甲；乙\n")
        notes.append(len(read_glossary(path, EN_JA, notify=notes.append)))
    assert notes[0] == 1 and "2 cells were read as synonyms or without a note" in notes[1] and notes[2] == 2


@pytest.mark.parametrize(
    ("text", "languages", "cause"),
    [
        ("pump,泵\nvalve,阀门\ngear,齿轮\n", EN_JA, "holds Chinese"),
        ("pump,ポンプ\nvalve,バルブ\n", ("en", "zh"), "holds Japanese"),
        ("English,German\npump,Pumpe\n", EN_JA, "no column is headed ja"),
        ("Ours,Theirs\npump,ポンプ\nvalve,弁\n", EN_JA, "line 1.*looks like a header"),
        ('English,Japanese\nlid,"蓋\nキャップ"\n', EN_JA, "line 2: a term has two lines"),
        ("pump,泵,EN,ZH\n", EN_JA, "no row has both"),
        ("English,Chinese_PRC,Chinese_Taiwan\nvalve,阀,閥\n", ("en", "zh"), "name zh-CN or zh-TW"),
    ],
)
def test_what_is_unclear_is_named(write, text, languages, cause):
    with pytest.raises(UserError, match=cause):
        read_glossary(write("a.csv", text), languages)


def test_a_workbook_with_a_cover_merged_cells_and_errors(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Version", "3"])
    first, second = workbook.create_sheet("a"), workbook.create_sheet("b")
    for row in (["English", "Japanese"], ["lid", "蓋"], ["cap"], ["gear", "#REF!"], ["air_x000D_\ngap", "空隙"]):
        first.append(row)
    first.merge_cells("B2:B3")
    for row in (["日本語", "英語"], ["弁", "valve"]):
        second.append(row)
    workbook.save(tmp_path / "a.xlsx")
    assert usable(tmp_path / "a.xlsx") == ["lid=蓋", "cap=蓋", "air gap=空隙", "valve=弁"]


@pytest.mark.parametrize("suffix", ["tsv", "tbx", "xlsx"])
def test_a_status_survives_being_written(tmp_path, suffix):
    entries = [Entry(f"pump_x0041_{at}", "ポンプ", extra={"status": str(status)}) for at, status in enumerate(Status)]
    write_entries(tmp_path / f"a.{suffix}", entries, EN_JA)
    read = read_entries(tmp_path / f"a.{suffix}", EN_JA)
    assert [(it.source, it.status) for it in read] == [(it.source, it.status) for it in entries]


@pytest.mark.parametrize("words", ["Not approved", "deprecatedTerm-admn-sts", "non-standard", "NG", "弃用", "rejected"])
def test_words_that_forbid(words):
    assert status_in(words) is Status.FORBIDDEN


def test_no_command_uses_a_forbidden_target():
    entries = [Entry("a b", "x y", extra={"Status": "forbidden"}), Entry("a b", "x y"), Entry("c", "z")]
    assert api.cut_lexicon(entries) == entries[2:]
    assert list(api.mark_terms([("a b", "x y")], entries)) == [("a b", "x y")]


@pytest.mark.parametrize(
    ("segment", "text"),
    [
        (r'2×10<bpt i="1">{\super </bpt>-4<ept i="1">}</ept> m', "2×10⁻⁴ m"),
        ('H<bpt i="1">&lt;cf subscript=on></bpt>2<ept i="1"/>O', "H₂O"),
        ('m<hi type="superscript">2</hi>', "m²"),
        ('a <bpt i="1">&lt;supplier></bpt>12<ept i="1"/>', "a 12"),
        ('open<ph>&lt;br></ph>the <bpt i="1">&lt;b></bpt>l<ept i="1"/>id<ph/>.', "open the lid."),
    ],
)
def test_inline_codes_leave_the_meaning(write, segment, text):
    unit = f'<tu><tuv xml:lang="en"><seg>{segment}</seg></tuv><tuv xml:lang="ja"><seg>蓋<ph/>を</seg></tuv></tu>'
    assert list(Corpus(write("memory.xml", f"<tmx><body>{unit}</body></tmx>"), EN_JA)) == [(text, "蓋を")]


def test_a_list_as_a_data_structure_is_no_list_page(write):
    rows = "邻接列表\tAdjacency list\n分散式散列表\tDistributed hash table\n合金列表\tAlloys\n"
    found = api.extract_lexicon([write("a.tsv", rows)], ("zh", "en"), kind="titles").entries
    assert [entry.target for entry in found] == ["Adjacency list", "Distributed hash table"]
