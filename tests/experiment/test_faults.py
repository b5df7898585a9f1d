"""Writes that fail and programs that die. scripts/check-kills does the same to every program of a run."""

import gzip
import json
import os
import resource
import signal
import subprocess
import sys
from importlib.resources import files

import pytest

from moses_plugins import api
from moses_plugins.formats.atomic import write_text
from moses_plugins.parallel import map_items

RECIPE = "{source: zh, target: ja, train: train, dev: dev, test: test, tuning_runs: 0, pop_limit: 20, engine: %s}"


def with_small_files(*arguments):
    """The message of a command that may write no file of over 20 kB."""
    result = subprocess.run(
        [sys.executable, "-m", "moses_plugins", *map(str, arguments)],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert result.returncode == 1 and result.stderr.splitlines()[-1].startswith("error: ")
    assert "Traceback" not in result.stderr
    return result.stderr


@pytest.mark.parametrize("engine", ["thot", "moses"])
def test_a_model_that_was_cut_short_is_never_used(cli, request, example, engine):
    if engine == "moses":
        request.getfixturevalue("moses")
    (recipe := example / "r.yaml").write_text(RECIPE % engine)
    expected = json.loads(cli("run", recipe, "--json", "--work-dir", "undisturbed"))["systems"]
    with_small_files("run", recipe)
    assert json.loads(cli("run", recipe, "--json"))["systems"] == expected
    if engine == "moses":
        steps = set(example.glob("r.work/ems/steps/*/*.DONE"))
        cli("run", recipe, "-j", 1)
        assert set(example.glob("r.work/ems/steps/*/*.DONE")) == steps
        (table,) = example.glob("r.work/ems/model/phrase-table.*.gz")
        table.write_bytes(gzip.compress(gzip.decompress(table.read_bytes())[:3000]))
        assert json.loads(cli("run", recipe, "--json"))["systems"] == expected
        assert len(list(example.glob("r.work/ems/model/phrase-table.*.gz"))) == 2


@pytest.mark.parametrize(
    ("command", "is_done"),
    [
        ("yes | head -1; perl -e '`false`; system(q(yes | head -1))'", True),
        ("sh -c 'kill -KILL $$' | cat", False),
        ("perl -e '`perl -e \"kill 9, \\\\\\$\\\\\\$\" | cat`'", False),
        ("perl -e 'fork ? wait : kill 9, $$'", False),
        ("perl -e 'open IN, q(-|), qw(perl -e), q(kill 9, $$); <IN>'", False),
        ("echo broken | gzip | head -c 20 | gunzip | cat", False),
    ],
)
def test_a_step_is_done_only_if_none_of_its_programs_died(write, command, is_done):
    step = write("step", "")
    step.write_text(f"{command}\ntouch {step}.DONE\n")
    with open(f"{step}.STDERR", "w") as log:
        status = subprocess.call(["bash", files("ems_templates") / "run-step", step], stderr=log)
    assert (status == 0, os.path.exists(f"{step}.DONE")) == (is_done, is_done)


def test_a_workbook_that_cannot_be_written_is_one_message(write, tmp_path):
    source = write("big.tsv", "".join(f"甲{number}\tb{number}\n" for number in range(3000)))
    assert "o.xlsx" in with_small_files("lexicon", "extract", "-s", "zh", "-t", "en", source, "-o", tmp_path / "o.xlsx")
    assert [path.name for path in tmp_path.iterdir()] == ["big.tsv"]


def test_an_output_that_cannot_be_written_shows_before_the_work(cli, write):
    for name in ("file", "c.zh", "c.ja"):
        write(name, b"\xff")
    message = cli("terms", "extract", "-s", "zh", "-t", "ja", "--corpus", "c", "-o", "file/out.tsv", fails=True)
    assert "out.tsv cannot be written" in message


def test_a_killed_worker_is_an_error():
    parent = os.getpid()

    def work(_):
        return sum(range(9999)) if os.getpid() == parent else os.kill(os.getpid(), signal.SIGKILL)

    with pytest.raises(api.UserError, match="a worker was ended"):
        list(map_items(work, range(10**6), jobs=2))


def test_what_a_killed_command_left_goes_with_the_next_write(write, tmp_path):
    with subprocess.Popen(["true"]) as ended:
        pass
    kept = [write(f".partial-{os.getppid()}-out", ""), write(f".partial-{ended.pid}-other", "")]
    write(f".partial-{ended.pid}-out", "")
    write_text(tmp_path / "out", "")
    assert set(tmp_path.iterdir()) == {*kept, tmp_path / "out"}
