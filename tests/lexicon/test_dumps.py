import bz2
import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.api import UserError, extract_lexicon
from moses_plugins.lexicon.dumps import sql as sql_reader
from moses_plugins.lexicon.dumps.articles import read_abstracts, read_pages
from moses_plugins.lexicon.dumps.wikitext import language_link, lead
from tests.lexicon.dumps import sql, xml

EN_JA = ("en", "ja")
EN_PAGES = [
    "Mercury_(element)",
    "Mercury_(planet)",
    "Plant",
    "Factory",
    "Bank",
    "Solder",
    "Plant_(works)",
    "Factories",
    "Plant_(part)",
]
JA_PAGES = ["水銀", "水星", "植物", "工場", "バンク", "はんだ", "プラント"]
TABLES = {
    "enwiki-page": [(n, 0, title, int(n > 6), None) for n, title in enumerate(EN_PAGES, 1)]
    + [(20, 14, "Metals", 0, None)],
    "enwiki-langlinks": [
        *((n, "ja", title) for n, title in enumerate(["水銀", "水星", "植物", "プラント", "バンク", "はんだ"], 1)),
        *[(20, "ja", "Category:金属"), (1, "zh", "汞"), (1, "ja-x", "違う")],
    ],
    "enwiki-redirect": [(7, 0, "Factory", "", None), (8, 0, "Factory", "", ""), (9, 0, "Solder", "", "Flux")],
    "enwiki-page_props": [(5, "disambiguation", ""), (1, "wikibase_item", "Q925")],
    "jawiki-page": [(n, 0, title, int(n > 6), None) for n, title in enumerate(JA_PAGES, 1)],
    "jawiki-langlinks": [
        (n, "en", title)
        for n, title in enumerate(
            ["Mercury (element)", "Mercury (planet)", "Plant", "Factories", "Bank", "Soldering"], 1
        )
    ],
    "jawiki-redirect": [(7, 0, "工場", "", "")],
}


@pytest.fixture
def tables(write):
    return {
        name: write(f"{name}.sql.gz", gzip.compress(sql(name.split("-")[1], rows).encode()))
        for name, rows in TABLES.items()
    }


def pairs(files, languages=EN_JA, **options):
    return [(entry.source, entry.target) for entry in extract_lexicon(list(files), languages, **options).entries]


def titles(path, column="ll_title"):
    return [title for rows in sql_reader.read_table(path) for title in rows.titles(column)]


def test_both_wikis_keep_what_links_both_ways(tables):
    found = extract_lexicon(list(tables.values()), EN_JA)
    assert [(entry.source, entry.target) for entry in found.entries] == [
        ("Mercury", "水銀"),
        ("Mercury", "水星"),
        ("Plant", "植物"),
        ("Factory", "工場"),  # through a redirect in each direction
        ("Plant", "工場"),  # a rival sense from a redirect
    ]
    assert +found.rejects.counts == {"linked one way only": 2, "disambiguation page": 1, "not an article": 1}
    assert ("Factories", "工場") in pairs(tables.values(), every_redirect=True)


def test_one_wiki_is_enough(tables):
    assert ("Solder", "はんだ") in pairs([tables["enwiki-page"], tables["enwiki-langlinks"]])
    assert ("Soldering", "はんだ") in pairs([tables["jawiki-page"], tables["jawiki-langlinks"]])
    assert pairs([tables["enwiki-langlinks"]], ("zh", "ja")) == [("汞", "水銀")]
    with pytest.raises(UserError, match="add enwiki's page.sql"):
        pairs([tables["enwiki-langlinks"]])


def test_abstracts_from_every_source(tables, write):
    documents = [
        {"index": {}},
        {"namespace": 0, "title": "水銀", "opening_text": "金属元素。"},
        {"index": {}},
        {"title": "水星"},
    ]
    feed = "<feed><doc><title>Wikipedia: Plant</title><abstract>A living thing.</abstract></doc>"
    feed += "<doc><title>Wikipedia: Factory</title><abstract>| image = x.jpg</abstract></doc></feed>"
    texts = [
        write("jawiki_content-1-00000.json.bz2", bz2.compress("\n".join(map(json.dumps, documents)).encode())),
        write("enwiki-abstract.xml", feed),
        write("enwiki-pages-articles.xml", xml({"Mercury (element)": "A '''metal'''.", "Other": "Unlinked."})),
    ]
    mercury, planet, plant, factory, _ = extract_lexicon([*tables.values(), *texts], EN_JA).entries
    assert (mercury.source_abstract, mercury.target_abstract) == ("A metal.", "金属元素。")
    assert (planet.source_abstract, plant.source_abstract, factory.source_abstract) == ("planet", "A living thing.", "")


def test_old_dumps_have_their_links_in_the_text(write):
    english = xml({"Manga": "Comics. [[ja:まんが]]", "Tin": "[[ja:スズ]]", "Lead": "<!-- [[ja:鉛]] --> [[:ja:鉛]]"})
    japanese = xml(
        {"漫画": "絵。[[en:manga]]", "まんが": "#REDIRECT [[漫画]]", "スズ": "{{aimai}} [[en:Tin]]", "鉛": ""}
    )
    (entry,) = extract_lexicon([write("enwiki-a.xml", english), write("jawiki-a.xml", japanese)], EN_JA).entries
    assert (entry.source, entry.target, entry.source_abstract, entry.target_abstract) == (
        "Manga",
        "漫画",
        "Comics.",
        "絵。",
    )


def test_a_title_list_takes_abstracts_from_a_dump(write):
    files = [write("list.tsv", "Tin\tスズ\n"), write("jawiki-a.xml", xml({"スズ": "金属。"}))]
    assert extract_lexicon(files, EN_JA, kind="titles").entries[0].target_abstract == "金属。"


def test_old_column_order_and_one_row_to_a_line(write, tables):
    columns = ["page_id", "page_namespace", "page_title", "page_restrictions", "page_counter", "page_is_redirect"]
    old = write("enwiki-old.sql", sql("page", [(3, 0, "Plant", "", 1, 0), (6, 0, "Solder", "", 0, 1)], columns, "\n"))
    assert pairs([old, tables["enwiki-langlinks"], write("enwiki-empty.sql", sql("redirect", []))]) == [
        ("Plant", "植物")
    ]


@given(
    st.lists(st.text(st.characters(min_codepoint=32, codec="utf-8", exclude_characters="_")) | st.text("(),';\\x")),
    st.sampled_from(["", "\n"]),
    st.integers(250, 400),
)
def test_any_title_survives_at_any_block_boundary(tmp_path_factory, texts, gap, block):
    texts = ["f(a),(b)", "O'Brien", "');INSERT INTO `x` VALUES (", *texts]
    path = tmp_path_factory.getbasetemp() / "links.sql"
    path.write_bytes(sql("langlinks", [(1, "ja", text) for text in texts], gap=gap).encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sql_reader, "_BLOCK_BYTES", block)
        assert titles(path) == texts


def test_a_cut_or_damaged_dump_is_named(write):
    text = sql("langlinks", [(1, "ja", "水銀")] * 50)
    for damaged in (text[:-200], text.partition("-- Dump")[0], text.replace("(1,", "(1,2,", 1)):
        with pytest.raises(UserError, match="links.sql.*download"):
            titles(write("links.sql", damaged))
    with pytest.raises(UserError, match="jawiki.xml, line .*cut short"):
        list(read_pages(write("jawiki.xml", xml({"鉛": "金属"})[:-14])))


def test_the_lead_is_the_first_paragraph_of_prose():
    text = (
        "{{Infobox|a={{b|[[c]]}}}}\n{|\n|x\n|}\n:''See also'' X\n[[File:A.png|thumb|A [[cap]]tion]]\n\n"
        "'''Tin''' ({{IPA|x}}) is a [[chemical element|metal]]<ref>n</ref> of [[alloy]]s "
        "&amp; [http://example.org cans].<ref name=a/>\n\nMore.\n==History==\nOld. [[ja:スズ]]"
    )
    assert lead(text) == "Tin is a metal of alloys & cans."
    assert language_link(text, "ja") == "スズ"


def test_real_dumps(shared_data):
    folder = shared_data / "dumps"
    rows = list(sql_reader.read_table(folder / "avwiki-latest-langlinks.sql.gz"))
    assert (sum(map(len, rows)), sum(part.equals("ll_lang", "ja").sum() for part in rows)) == (350_320, 2643)
    assert "Gandalf" in titles(folder / "enwiki-20210701-page.sql.gz", "page_title")
    assert titles(folder / "page-2024-schema.sql", "page_title")[0] == "Main Page"
    assert next(read_abstracts(folder / "enwiki-abstract-slice.xml.gz"))[0] == "Anarchism"
    (entry, *_) = extract_lexicon([folder / "enwiki-20090902-pages-articles-sample.xml"], EN_JA).entries
    assert (entry.source, entry.target, entry.source_abstract[:12]) == ("Anarchism", "アナキズム", "Anarchism is")
    with pytest.raises(UserError, match="jawiki-2006.*cut short"):
        pairs([folder / "jawiki-2006-pages-articles-slice.xml.bz2"])
