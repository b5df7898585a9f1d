"""Exported systems at work, on each engine. The text is model-written."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from moses_plugins import api
from moses_plugins.delivery.folder import read_manifest, write_manifest
from moses_plugins.example import write_example
from tests.conftest import ROOT

RECIPE = """{source: zh, target: en, train: train, dev: dev, test: test, tuning_runs: 0, pop_limit: 50, engine: %s,
systems: {client: {glossary: client.tsv, reorder: yes}}}"""
PARAGRAPH = "齿轮与活塞连接。弹簧比活塞小。"


@pytest.fixture(scope="module", params=["thot", "moses"])
def trained(request, tmp_path_factory):
    """A recipe's folder, moved after training. Both systems are exported beside it."""
    if request.param == "moses":
        request.getfixturevalue("moses")
    folder = write_example(tmp_path_factory.mktemp("case") / "first").parent
    for language, line in (("zh", PARAGRAPH), ("en", "Two sentences.")):
        train, test = (folder / f"{part}.{language}" for part in ("train", "test"))
        again = [it for it in train.read_text().splitlines(keepends=True) if re.search("活塞|piston", it)][:8]
        train.write_text(train.read_text() + "".join(again).replace("piston", "plunger"))
        test.write_text(f"{test.read_text()}{line}\n")
    (folder / "client.tsv").write_text("齿轮\tcog\n弹簧\tspring\n")
    (folder / "r.yaml").write_text(RECIPE % request.param)
    api.run_recipe(api.read_recipe(folder / "r.yaml"))
    folder = folder.rename(folder.with_name("second"))
    for name in ("baseline", "client"):
        api.export_system(api.read_recipe(folder / "r.yaml"), folder.parent / "made", name)
        (folder.parent / "made").rename(folder.parent / f"{name}; moved")
    return folder


@pytest.fixture(params=["baseline", "client"])
def system(request, trained):
    return trained.parent / f"{request.param}; moved"


def test_an_export_stands_alone_and_gives_the_output_of_the_run(cli, trained, system):
    expected = (trained / "r.work/systems" / system.name.partition(";")[0] / "test.1.en").read_text()
    files = {path: path.read_bytes() for path in system.rglob("*") if path.is_file()}
    assert not [path for path, content in files.items() if re.search(rb"/(tmp|work|home|usr)/", content)]
    hidden = trained.rename(trained.with_name("hidden"))
    try:
        assert cli("translate", system, stdin=(hidden / "test.zh").read_text()) == expected
    finally:
        hidden.rename(trained)
    assert {path: path.read_bytes() for path in system.rglob("*") if path.is_file()} == files
    assert re.fullmatch(r".+ connected .+\. The spring .+\.", expected.splitlines()[-1])


def test_each_line_is_answered_before_the_next_is_sent(system):
    command = [sys.executable, "-m", "moses_plugins", "translate", system]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        for line, word in (("活塞比齿轮小。", "piston"), ("", "\n"), ("弹簧比齿轮小。", "spring")):
            print(line, file=process.stdin, flush=True)
            assert word in process.stdout.readline()
    assert process.returncode == 0


def test_whatever_a_line_holds_it_gives_one_line(system):
    typed = ['<term translation="x"> 活塞 </term>', "a | b ||| |0-1|", "⟦name⟧", "<b>活塞</b>", "[x] &amp; \\"]
    others = ["", " \t", "\x00\x01", "活\u2028塞\r", "\ud800", "A" * 5000, "_ " * 3000, "（" * 900, "活塞" * 600]
    with api.Translator(system) as translator:
        lines = translator.translate([*typed, *others])
    assert len(lines) == len(typed + others) and all(len(line.splitlines()) <= 1 for line in lines)
    for line, output in zip(typed, lines, strict=False):
        assert sorted(re.findall(r"[<>|⟦⟧\[\]&\\]", output)) == sorted(re.findall(r"[<>|⟦⟧\[\]&\\]", line))
    assert lines[5:8] == ["", "", ""] and lines[10] == "A" * 5000 and "⟦" not in "".join(lines[3:])


def test_a_long_claim_keeps_its_number_and_its_numerals(trained):
    claim = "7.该齿轮包括：" + "".join(f"活塞（{number}a）与弹簧连接；" for number in range(10, 90))
    with api.Translator(trained.parent / "client; moved") as translator:
        output = translator.translate(claim)
    assert output.startswith("7. ") and re.findall(r"\((\d+)a\)", output) == list(map(str, range(10, 90)))


def test_another_glossary_is_obeyed_without_training(cli, write, system):
    glossary = write("new.csv", "source,target,status\n弹簧,I/O coil,\n活塞,piston,forbidden\n")
    output = cli("translate", system, "--glossary", glossary, stdin="齿轮与弹簧连接。\n活塞比齿轮小。\n")
    assert re.findall("gear|cog|I/O coil|spring|piston|plunger", output.replace("Pl", "pl")) == [
        "gear",
        "I/O coil",
        "plunger",
        "gear",
    ]
    assert "no entries" in cli("translate", system, "--glossary", write("empty.csv", "zh,en\n"), fails=True)


def test_a_target_that_its_own_glossary_forbids_is_not_delivered(trained, tmp_path):
    """Here training has left the decoder a way to it."""
    folder = shutil.copytree(trained.parent / "baseline; moved", tmp_path / "system")
    banned = [[api.Entry("活塞", "piston", extra={"status": "forbidden"})]]
    api.write_pipeline(folder / "pipeline.json", api.learn_pipeline([("A", "A")], ("zh", "en"), glossaries=banned))
    write_manifest(folder, read_manifest(trained.parent / "baseline; moved"))
    with api.Translator(folder) as translator:
        assert "plunger" in translator.translate("活塞比齿轮小。").lower()


def test_a_large_glossary_is_obeyed_from_the_cache_and_after_an_edit(cli, write, trained, cache):
    filler = "".join(f"零件{number}号\tpart number {number}\n" for number in range(40_000))
    for target in ("coil", "coil", "helix"):
        glossary = write("large.tsv", f"弹簧\t{target}\n{filler}")
        assert target in cli(
            "translate", trained.parent / "client; moved", "--glossary", glossary, stdin="齿轮与弹簧连接。"
        )
    assert len(list(cache.iterdir())) == 1


def test_tags_and_findings(cli, system, tmp_path):
    lines = '<b id="1">活塞</b>与<code>my.f(x &lt; 1)</code>连接。\n=龘与<i>活塞连接。\n'
    first, second = cli("translate", system, "--tags", "--check", "check.tsv", stdin=lines).splitlines()
    assert '<b id="1">piston</b>' in first and "<code>my.f(x &lt; 1)</code>" in first and "<i>" in second
    header, *rows = (line.split("\t") for line in (tmp_path / "check.tsv").read_text().splitlines())
    assert header == ["line", "problem", "detail", "source", "translation"]
    assert [row[:3] for row in rows] == [["2", "unknown word", "龘"], ["2", "tag without its partner", "<i>"]]
    assert rows[0][3].startswith(" =")


def test_a_recipe_takes_the_present_glossary_and_refuses_other_edits(cli, trained, tmp_path):
    copy = Path(shutil.copytree(trained, tmp_path / "copy", symlinks=True))
    translate = ("translate", copy / "r.yaml", "--system", "client")
    assert "cog" in cli(*translate, stdin=PARAGRAPH).lower()
    (copy / "client.tsv").write_text("齿轮\ttoothed wheel\n")
    assert "toothed wheel" in cli(*translate, stdin=PARAGRAPH).lower()
    cli("export", *translate[1:], "-o", "out")
    assert "toothed wheel" in cli("translate", "out", stdin=PARAGRAPH).lower()
    (copy / "r.yaml").write_text((copy / "r.yaml").read_text().replace("reorder: yes", "reorder: no"))
    (copy / "dev.en").write_text((copy / "dev.en").read_text().upper())
    assert "dev, switches reorder changed since 'client' was trained" in cli(*translate, fails=True)


def test_an_export_replaces_only_an_export_and_a_cut_copy_is_refused(cli, write, trained, tmp_path):
    for _ in range(2):
        cli("export", trained / "r.yaml", "-o", "out")
    write("out/notes.txt", "mine")
    assert "holds more than" in cli("export", trained / "r.yaml", "-o", "out", fails=True)
    os.truncate(max((tmp_path / "out").glob("*/*"), key=lambda path: path.is_file() and path.stat().st_size), 10)
    assert "cut short" in cli("translate", "out", fails=True)
    assert "no whole system.json" in cli("translate", trained, fails=True)


@pytest.mark.parametrize("trained", ["moses"], indirect=True)
def test_a_decoder_that_dies_names_the_line_and_a_log(trained, tmp_path):
    command = [sys.executable, "-m", "moses_plugins", "translate", trained.parent / "client; moved"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes, encoding="utf-8", env=os.environ | {"TMPDIR": str(tmp_path)}) as process:
        print(PARAGRAPH, file=process.stdin, flush=True)
        process.stdout.readline()
        (decoder,) = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(int(decoder), signal.SIGKILL)
        print(PARAGRAPH, file=process.stdin, flush=True)
        message = process.stderr.read()
    found = re.fullmatch(r"error: line 2 is not translated: the decoder was ended by signal 9; see (\S+)\n", message)
    assert process.returncode == 1 and Path(found[1]).exists()


def test_a_stored_export_translates():
    with api.Translator(ROOT / "tests" / "stored" / "export-1") as translator:
        assert translator.translate(["活塞很大。", "齿轮很小。"]) == ["The piston is large.", "Cog is small."]
