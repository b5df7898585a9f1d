import shutil

import pytest

from moses_plugins import api
from moses_plugins.api import Entry, SystemOutput
from moses_plugins.report.results import Background

MARKUP = "</script><script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\">"


@pytest.fixture
def page_file(example, write):
    sources, reference = ((example / f"test.{code}").read_text().splitlines() for code in ("zh", "ja"))
    systems = [SystemOutput("baseline", [[line.replace("ギア", MARKUP) for line in reference]])]
    for top, lost in (("10%", "リレー"), ("50%", "クラッチ")):
        background = Background("lexicon", {"top": top}, entries=int(top[:2]), dev_bleu=len(lost))
        systems.append(SystemOutput(f"{MARKUP} {top}", [[line.replace(lost, "") for line in reference]], background))
    terms = [Entry("齿轮", "ギア"), Entry("继电器", "リレー"), Entry("离合器", "クラッチ"), Entry(MARKUP, "(")]
    return write("report.html", api.html_page(api.compare([reference], systems, "ja", sources=sources, terms=terms)))


def test_the_page_holds_no_markup_of_the_users(page_file):
    assert page_file.read_text().count("<script") == 2
    assert "<img" not in page_file.read_text()


def test_the_page_in_a_browser(page_file):
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        problems, requests = [], []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(page_file.as_uri())
        assert (problems, requests, page.title()) == ([], [page_file.as_uri()], "Did the augmentation help?")
        assert MARKUP in page.inner_text("#scores") and MARKUP in page.inner_text("#examples")
        assert (page.locator("#differences circle").count(), page.locator("#sweeps polyline").count()) == (2, 2)
        assert "ギア" in page.locator("#examples mark").all_inner_texts()
        assert "リレー" in page.inner_text("#changes")
        page.select_option("#system", index=1)
        assert "クラッチ" in page.inner_text("#changes") and "リレー" not in page.inner_text("#changes")
        page.fill("#search", "ｸﾗｯﾁ")
        assert page.locator("#term-table td").first.inner_text() == "离合器"
        assert page.inner_text("#term-count") == "1 of 1 shown"
