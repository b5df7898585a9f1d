"""A terminologist's loop: extract, review in a workbook, check against the corpus, use as a glossary."""

import openpyxl

from moses_plugins import api

ZH_EN = ("-s", "zh", "-t", "en")


def test_a_reviewed_workbook_is_a_glossary_and_shortens_the_next_list(cli, example, tmp_path):
    extract = ["terms", "extract", *ZH_EN, "--corpus", example / "train"]
    cli(*extract, "-o", "terms.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "terms.xlsx")
    header, *rows = workbook.active.rows
    cells = {row[0].value: {name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows}
    assert workbook.active.auto_filter.ref and isinstance(cells["齿轮"]["count"].value, int)
    assert "gear" in cells["齿轮"]["target_example_3"].value
    cells["齿轮"]["status"].value, cells["齿轮"]["target"].value = "approved", "cog"
    cells["活塞"]["status"].value = "rejected"
    workbook.save(tmp_path / "terms.xlsx")

    recipe = example / "r.yaml"
    recipe.write_text(
        "{source: zh, target: en, train: train, dev: dev, test: test, engine: thot, tuning_runs: 0, "
        "systems: {reviewed: {glossary: ../terms.xlsx}}}"
    )
    baseline, reviewed = (it.obedience[0] for it in api.run_recipe(api.read_recipe(recipe)).systems)
    assert reviewed.matches == (example / "test.zh").read_text().count("齿轮")
    assert (baseline.rate, reviewed.rate, reviewed.forbidden) == (0, 1, 0) and baseline.forbidden > 0

    cli(*extract, "--known", "terms.xlsx", "-o", "next.tsv")
    sources = {entry.source for entry in api.read_entries(tmp_path / "next.tsv", ("zh", "en"))}
    assert sources == cells.keys() - {"齿轮", "活塞"}


def test_terms_come_in_dictionary_form_with_their_rivals_and_before_free_phrases():
    corpus = [
        *[("使用 备用 服务器", "use standby servers")] * 3,
        *[("备用 服务器 停止", "the standby server stops"), ("使用 备用 服务器", "use the backup server")],
        *[("使用 默认 名称", "use the default name"), ("默认 名称 停止", "the default name stops")] * 5,
        *[("使用 索引", "use indexes"), ("索引 停止", "the index stops")] * 3,
        *[("服务器 停止", "the server stops"), ("名称", "name"), ("备用", "standby"), ("备用", "backup")] * 2,
    ]
    terms = {entry.target: entry for entry in api.extract_terms(corpus, ("zh", "en"), tokenized=True)}
    assert terms["standby server"].extra["rivals"] == "backup server (1)" and terms["index"].source == "索引"
    assert terms["standby server"].score > terms["default name"].score


def test_a_check_shows_conflicts_first_with_what_the_corpus_writes(cli, example, write):
    glossary = write("g.csv", "zh,en,status\n活塞,piston,\n控制装置,controller,\n弹簧,spring,forbidden\n滑轮,pulley,\n")
    header, *rows = (
        it.split("\t") for it in cli("terms", "check", *ZH_EN, glossary, "--corpus", example / "train").splitlines()
    )
    count = (example / "train.zh").read_text().count
    assert header == ["source", "target", "matches", "followed", "forbidden_uses", "instead"]
    assert {row[0]: row[2:5] for row in rows} == {
        "活塞": [str(count("活塞"))] * 2 + ["0"],
        "控制装置": [str(count("控制装置")), "0", "0"],
        "弹簧": [str(count("弹簧")), "0", str(count("弹簧"))],
        "滑轮": ["0"] * 3,
    }
    assert [row[0] for row in rows[2:]] == ["活塞", "滑轮"]
    assert any(row[5].startswith("control device (") for row in rows[:2])
