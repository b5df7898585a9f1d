import json
import shutil
from dataclasses import replace

import pytest

from moses_plugins import api
from moses_plugins.api import Entry, SystemOutput, UserError
from moses_plugins.report.answer import answer, warnings
from moses_plugins.report.results import Background
from moses_plugins.report.significance import Difference
from tests.conftest import ROOT

MARKUP = "</script><script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\">"
LONG = "a system with a very long name that goes on and on and only differs at its end "
GLOSSARY = [Entry("齿轮", "gear"), Entry("齿轮", "cog", extra={"status": "forbidden"}), Entry("标识", "id")]
TERMS = [Entry("继电器", "relay"), Entry(MARKUP, "("), *(Entry(f"件{at}号", f"part x{at}") for at in range(300))]


@pytest.fixture
def comparison(example):
    sources, reference = ((example / f"test.{code}").read_text().splitlines() for code in ("zh", "en"))
    sources += ["𠮷，有效的标识", "H2SO4", *(term.source for term in TERMS[2:])]
    reference += ["𠮷 a valid id", "H2SO4", *(term.target for term in TERMS[2:])]

    def output(name, *edits, **background):
        lines = reference
        for old, new in edits:
            lines = [line.replace(old, new) for line in lines]
        return SystemOutput(name, [lines], Background(**background))

    def swept(top, dev, *edits):
        on_dev = {"dev_bleu": dev, "dev_difference": Difference(dev, dev - 1, dev + 1, 0.5)}
        return output(LONG + top, *edits, family="lexicon", swept={"top": top}, entries=int(top[:-1]), **on_dev)

    systems = [
        output("baseline", ("gear", "cog"), ("relay", "继电器"), ("H2SO4", "H 2 SO 4"), ("spring", MARKUP)),
        swept("50%", 2, ("clutch", "x")),
        swept("5%", 1),
        output(MARKUP, ("relay", "x"), ablates=(LONG + "50%", "lexicon")),
    ]
    options = {"sources": sources, "source_language": "zh", "terms": TERMS, "glossaries": {"client": [GLOSSARY]}}
    return api.compare([reference], systems, "en", **options)


@pytest.fixture
def page(comparison, write):
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the PATH")
    address = write("report.html", api.html_page(comparison)).as_uri()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        problems, requests = [], []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: requests.append(request.url.partition("#")[0]))
        page.goto(address)
        yield page
        assert (problems, set(requests), page.title()) == ([], {address}, "Which system to ship")


def test_the_page_holds_no_markup_of_the_users(comparison):
    text = api.html_page(comparison)
    assert text.count("<script") == 2 and "<img" not in text


def test_the_answer_is_the_system_that_dev_chose_and_that_obeys(comparison):
    assert answer(comparison).startswith(f"Ship {LONG}50%: it obeys the glossary in 100.0% of ")
    assert "one tuning run" in warnings(comparison)[0]
    for system in comparison.systems:
        system.obedience, system.verdict = [], "no detectable difference"
    assert answer(comparison).startswith(f"Ship {LONG}50%: it keeps all values in 100.0% of sentences")
    for system in comparison.systems:
        system.values = None
    assert answer(comparison).startswith("Keep baseline: no system is detectably better")
    assert "no other system" in answer(replace(comparison, systems=comparison.systems[:1]))


def test_the_top_of_the_page_on_a_phone_and_in_print(page):
    page.set_viewport_size({"width": 400, "height": 700})
    assert page.locator("#warnings").bounding_box()["y"] < 500 and page.inner_text("#answer").startswith("Ship")
    assert page.evaluate("document.documentElement.scrollWidth") == 400
    assert page.locator("#differences span").all_inner_texts()[:2] == [LONG + "50%", LONG + "5%"]
    assert page.inner_text("#worth span").startswith("lexicon: ") and MARKUP in page.inner_text("#scores")
    assert page.locator("#sweeps .setting").all_text_contents() == ["5%", "50% ★"]
    assert [page.locator(f"#sweeps .{part} line").count() for part in ("dev", "test")] == [2, 2]
    verdict = page.locator("#scores .verdict").last
    assert verdict.inner_text() and verdict.bounding_box()["x"] + verdict.bounding_box()["width"] <= 400
    page.set_viewport_size({"width": 700, "height": 1000})
    page.emulate_media(media="print")
    last_cell = page.locator("#scores td").last.bounding_box()
    assert last_cell["x"] + last_cell["width"] <= 700


def test_from_a_fault_or_a_term_to_its_sentences(page, example):
    count = (example / "test.zh").read_text().count
    assert page.inner_text("#sentence-count") == "452 of 452"
    page.select_option("#change", "loss")
    assert set(page.locator("#sentences ins").all_inner_texts()) >= {"x", "clutch"}
    page.select_option("#change", "")
    page.select_option("#system", "baseline")
    for fault, words in (("forbidden term", "cog"), ("value lost", "H2SO4"), ("unknown word", "继电器")):
        page.select_option("#fault", fault)
        assert f"{fault}: {words}" in page.locator(".fault").all_inner_texts()
        assert page.inner_text("#sentence-count") == f"{count({'cog': '齿轮'}.get(words, words)) or 1} of 452"
    page.fill("#search", "ｒｅｌａｙ")
    page.click("#term-table td button")
    assert page.inner_text("#sentence-count") == f"{count('继电器')} of 452"
    assert page.inner_text(".fault >> nth=0").startswith("term missed")
    page.click("#term")
    page.fill("#text", "VALID")
    assert page.locator("#sentences mark").all_inner_texts() == ["标识", "id"]
    page.fill("#text", "onerror")
    assert MARKUP in page.inner_text("#sentences")


def test_the_term_table_sorts_and_has_every_row(page):
    page.click("#term-table th >> text=change")
    assert page.inner_text("#term-table td >> nth=0") in ("齿轮", "继电器")
    while page.is_visible("#term-table .more"):
        page.locator("#term-table .more").dispatch_event("click")
    assert page.locator("#term-table td button").count() == 303


def test_back_and_reload_show_what_the_address_names(page):
    def shown():
        return page.input_value("#system"), page.inner_text(".sentence > .quiet >> nth=3")

    for name in (MARKUP, LONG + "5%"):
        page.select_option("#system", name)
    page.go_back()
    assert shown() == (MARKUP, MARKUP)
    page.reload()
    assert shown() == (MARKUP, MARKUP)
    page.go_back()
    assert shown() == (LONG + "50%",) * 2


def test_two_systems_with_one_name_are_refused():
    with pytest.raises(UserError, match="2 systems are named 'a'"):
        api.compare([["x"]], [SystemOutput("a", [["x"]])] * 2, "en")


def test_results_name_no_folder_and_keep_every_field_of_format_1(cli, example, tmp_path):
    for name in ("a", "b"):
        (example / name).mkdir()
        (example / name / "g.tsv").write_text("齿轮\tギア\n")
        shutil.copy(example / "test.ja", example / name / "out")
    systems = f"{{g: {{terms: {{glossary: [{example}/a/g.tsv, {example}/b/g.tsv]}}}}}}"
    (example / "r.yaml").write_text(
        f"{{source: zh, target: ja, train: {example}/train, dev: dev, test: test, tuning_runs: 0, systems: {systems}}}"
    )
    cli("run", example / "r.yaml", "--engine", "thot")
    printed = cli("compare", "-l", "ja", "-r", example / "test.ja", example / "a/out", example / "b/out", "--json")
    assert [system["name"] for system in json.loads(printed)["systems"]] == ["a/out", "b/out"]
    stored, page = ((example / "r.work" / name).read_text() for name in ("results.json", "report.html"))
    assert all(tmp_path.name not in text for text in (printed, stored, page))

    old, new = json.loads((ROOT / "tests" / "stored" / "results-1.json").read_text()), json.loads(stored)
    assert old.keys() <= new.keys() and old["systems"][1].keys() <= new["systems"][1].keys()
    assert new["format_version"] == 1
    baseline, first, _ = new["systems"]
    assert first["dev_difference"]["delta"] == pytest.approx(first["dev_bleu"] - baseline["dev_bleu"])
