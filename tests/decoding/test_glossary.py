import csv

import pytest

from moses_plugins.api import Entry, moses_input
from moses_plugins.decoding.treatment import Use
from tests.decoding.pipelines import demanded, pipeline, prepared


@pytest.mark.parametrize(
    ("pair", "glossary", "text", "targets"),
    [
        ("en ja", "Si=甲, SI=乙, kW=丙, PIN=丁", "Si, SI, si, KW, kW, the pin and two PINs", "甲乙丙丁"),
        ("en ja", "In=甲, as=乙", "In this alloy In is As rich.", "甲"),
        ("en ja", "Relief valve=甲, index=乙", "A relief valve, Relief Valves and CREATE INDEX", "甲甲"),
        ("en ja", "relief valve=甲", "THE RELIEF VALVE", "甲"),
        ("en ja", "another=甲, into=乙, 12=丙", "an other part goes in to 1-2", ""),
        ("en ja", "assembly=甲, matrix=乙, boxes=丙, means=丁", "assemblies, matrices, a box and a mean", "甲乙丙"),
        ("en ja", "rate of flow=甲, heat pipe=乙, non-linear=丙", "rates of flow, a heat‑pipe, nonlinear", "甲乙丙"),
        ("en ja", "Poisson's ratio=甲, polymer=乙", "Poisson’s ratio of the poly\u00admer's film", "甲乙"),
        ("en ja", "woven fabric=甲, lead=乙", "a non-woven fabric, lead-free", ""),
        (
            "ja en",
            "モータ=a, コンピューター=b, ルビ=c, モータユニット=d",
            "モーターとコンピュータとルビーとモーターユニット",
            "abd",
        ),
        ("ja en", "揮発性メモリ=a, 磁性体=b, SO=c, センサ=d", "不揮発性メモリと非磁性体とH2SO4と温度センサ", "d"),
        ("zh en", "规则=a, 函数=b, 数据=c, 参数=d, index=e", "违反规则的函数调用、数据库、此参数和pg_index", "abd"),
        ("zh en", "更新=a, 挥发性=b, 初始化=c, 挥发=d", "它不更新表，也不初始化，有不挥发性存储器，未初始化", "ac"),
    ],
)
def test_what_matches(pair, glossary, text, targets):
    learnt = pipeline(pair, glossary, switches={"values": False, "names": False})
    assert "".join(demanded(learnt, text)) == targets


def test_precedence():
    lexicon, terms = [("USB 端子", "x"), ("汞", "planet"), ("锌", "zinc")], [Entry("第2电极", "x"), Entry("锌", "Zn")]
    learnt = pipeline("zh en", "第2电极=second electrode, GPU=processor, 汞=mercury", lexicon=lexicon, terms=terms)
    found = prepared(learnt, "第2电极、GPU、汞、USB端子、锌和2个")
    assert [demand.forms[0] for demand in found.demands] == ["second electrode", "processor", "mercury", "USB", "2"]
    assert [unit.options for unit in found.units if unit.use is Use.OFFER] == [["Zn"]]


def test_the_first_glossary_wins_and_can_forbid():
    learnt = pipeline("en ja", "valve=甲, gear=乙=forbidden", "valve=丙, check valve=丁, gear=乙, gear=戊, pin=己")
    assert demanded(learnt, "a check valve, a gear and a pin") == ["甲", "戊", "己"]


def test_the_decoder_chooses_among_targets_and_known_numbers():
    corpus = [("函数和函数", "a routine and routines"), ("过程", "procedures")]
    learnt = pipeline("zh en", "函数=routine, 函数=procedure, 连接=join=suggestion", corpus=corpus)
    assert moses_input(prepared(learnt, "连接函数")) == (
        '<term translation="join"> 连接 </term> '
        '<term translation="routine||routines||procedure"> ⟦函数→routine/procedure⟧ </term>'
    )


def test_training_has_the_symbol_only_where_it_obeys():
    masker = pipeline("zh en", "共享内存=shared memory").masker
    obeying, other = ("的 共享 内存", "of Shared memories"), ("的 共享 内存", "of common storage")
    links = [(0, 0), (1, 1), (2, 2), (2, 0)]
    assert list(masker.mask_corpus([(obeying, links), (other, links)])) == [
        (("的 ⟦共享内存→shared_memory⟧", obeying[1]), [(0, 0), (1, 1), (1, 2)]),
        (other, links),
        (("共享 内存", "Shared memories"), ((0, 0), (1, 1))),
    ]


@pytest.mark.parametrize(
    ("glossary", "text", "output", "finished"),
    [
        ("端口=I/O port", "端口", "Two I / O ports.", "Two I/O ports."),
        ("端口=datatype", "端口", "the data type and the Datatype", "the data type and the datatype"),
        ("端口=IS", "端口", "It is the IS.", "It is the IS."),
        ("端口=port, 核酸=mRNA", "端口和核酸", "port. MRNA too", "Port. mRNA too"),
        ("端口=Serial Port", "端口", "a serial-port", "a Serial Port"),
        ("", "pg_dump和%s和1.5×10⁻³", "Pg _ dump has% s at 1.5 × 10⁻³.", "pg_dump has %s at 1.5×10⁻³."),
    ],
)
def test_a_translation_is_finished_as_the_glossary_and_the_source_write(glossary, text, output, finished):
    assert prepared(pipeline("zh en", glossary), text).finish(output) == finished


def test_a_japanese_sentence_starts_with_no_capital():
    assert prepared(pipeline("zh ja", "框架=iframe"), "框架").finish("iframeです") == "iframeです"


def test_a_lowercased_system_still_tells_case_apart():
    learnt = pipeline("en ja", "Co=コバルト, CO=一酸化炭素")
    found = learnt.prepare("co and co", "CO and Co")
    assert [demand.forms for demand in found.demands] == [["一酸化炭素"], ["コバルト"]]


def test_targets_stay_text_in_the_markup():
    line = moses_input(prepared(pipeline("zh en", '端口=a "b" || <c>\\'), "端口"))
    assert line.startswith('<term translation="a &quot; b &quot; &#124; &#124; &lt; c &gt; \\ "> ⟦')
    assert (line.count("<"), line.count('"'), line.count("|")) == (2, 2, 0)


def test_the_known_cases_with_a_glossary(shared_data):
    with open(shared_data.parent / "cases" / "decoding.tsv") as table:
        rows = [row for row in csv.reader(table, delimiter="\t", quoting=csv.QUOTE_NONE) if "=>" in row[3]]
    for source, target, text, listed, _, right, _ in rows:
        pairs = [item.split(" => ") for item in listed.split(" | ") if not item.startswith("lexicon")]
        learnt = pipeline(f"{source} {target}", ", ".join(map("=".join, pairs)))
        found = [it for it in demanded(learnt, text) if it in {wanted for _, wanted in pairs}]
        assert sorted(found) == sorted(it for _, it in pairs if not right.startswith("No offer")), text
    assert len(rows) > 20


def test_a_forbidden_translation_is_neither_trained_nor_offered():
    learnt = pipeline("zh en", "齿轮=gear=forbidden", terms=[Entry("齿轮", "gear")])
    rows = [(("齿轮", "gears"), [(0, 0)]), (("齿轮", "cog"), [(0, 0)])]
    assert list(learnt.masker.mask_corpus(rows)) == [(("⟦forbidden⟧", "gears"), [(0, 0)]), rows[1]]
    assert moses_input(prepared(learnt, "齿轮")) == "齿轮"
