import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.api import UserError, add_to_config
from moses_plugins.ems.config import EmsConfig
from moses_plugins.ems.meta import Meta
from moses_plugins.ems.plugins import add_steps
from moses_plugins.ems.templates import TEMPLATES, template_text
from moses_plugins.settings import Plugins
from tests.conftest import NO_MOSES, ROOT

CONFIG = """# My system
[GENERAL]
input-extension = zh   # a remark
output-extension = ja
root = /nowhere
srilm-dir = $root/srilm
moses-script-dir = ${root}/scripts

[CORPUS]
max-sentence-length = 80

[CORPUS:old] IGNORE
raw-stem = $unknown

[CORPUS:main]
raw-stem = $root/train
input-tokenizer = "segment -l \\
    $input-extension"
output-tokenizer = mecab
"""


def test_settings_resolve_as_in_ems():
    config = EmsConfig(CONFIG)
    assert config.get("CORPUS:main:input-tokenizer") == "segment -l zh"
    assert config.get("CORPUS:main:max-sentence-length") == "80"
    assert config.get("TRAINING:moses-script-dir") == "/nowhere/scripts"
    assert config.sections("CORPUS") == ["CORPUS:main"]


def test_an_edit_touches_one_setting():
    config = EmsConfig(CONFIG)
    config.set("GENERAL:input-extension", "en")
    assert str(config) == CONFIG.replace("= zh   #", "= en #")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a=b", "line 1"), ("\na = $b", "line 2: .b is not"), ("a = x$a", "never"), ("a = \\", "backslash")],
)
def test_what_ems_would_reject_is_named(text, cause):
    with pytest.raises(UserError, match=cause):
        EmsConfig(text).get("GENERAL:a")


words = st.text('ab$-/\\"é', min_size=1)
config_lines = st.one_of(
    st.sampled_from(["", " \t", "[LM]", "[LM:x] IGNORE", "[TUNING] # note"]),
    st.builds("{} = {}".format, words, words.filter(lambda value: value.strip("\\"))),
    st.text(st.characters(exclude_characters="\n")).map("#{}".format),
)


@given(st.lists(config_lines), st.sampled_from(["\n", "\r\n"]))
def test_a_config_is_written_back_unchanged(lines, line_end):
    text = line_end.join([*lines, "[END]"])
    config = EmsConfig(text)
    assert str(config) == text
    if not any(line.endswith("\\") for line in lines):
        before = {key: config.raw(key) for key in config.settings()}
        config.set("LM:new", "two words")
        assert {key: config.raw(key) for key in config.settings()} == {**before, "LM:new": "two words"}


def test_lexicon_lines_need_no_meta_and_keep_the_users_text(cli, write, tmp_path):
    original = write("config", CONFIG.encode() + b"# caf\xe9\n")
    lexicon = write("My glossary; $(date).csv", "zh,ja\n齿轮,ギア\n")
    command = cli(
        "ems", "add", original, "--lexicon", lexicon, "--inject", "lines", "--top", "50%", "-o", "new", env=NO_MOSES
    )
    assert command == f"/nowhere/scripts/ems/experiment.perl -config {tmp_path}/new -exec -no-graph\n"
    assert not (tmp_path / "new.meta").exists()
    kept = iter((tmp_path / "new").read_bytes().replace(b"#srilm", b"srilm").splitlines())
    assert all(line in kept for line in original.read_bytes().splitlines())
    config = EmsConfig.read(tmp_path / "new")
    assert "GENERAL:srilm-dir" not in config
    assert config.get("CORPUS:plugin-lexicon:input-tokenizer") == "segment -l zh"
    assert config.get("CORPUS:plugin-lexicon:raw-stem") == f"{tmp_path}/new.lexicon.csv"
    assert (tmp_path / "new.lexicon.csv").samefile(lexicon)
    assert "already has our steps" in cli("ems", "add", "new", "--lexicon", lexicon, "-o", "again", fails=True)


@pytest.mark.parametrize(
    ("text", "output", "cause"),
    [
        (CONFIG + "[TRAINING]\ninput-factors = word pos\n", "new", "line 21.*factored"),
        (CONFIG + "[GENERAL]\noutput-parser = parse\n", "new", "syntactic"),
        (CONFIG + "[TRAINING]\nword-alignment = /x\n", "new", "skips the training"),
        (CONFIG.replace("tokenizer", "other"), "new", "no tokenizer"),
        (CONFIG, "config", "also an input"),
        (CONFIG, "my runs/new", "cannot work with ' '"),
    ],
)
def test_what_cannot_be_extended_is_refused(write, tmp_path, text, output, cause):
    files = {write("config", text), write("lexicon.tsv", "齿轮\tギア\n")}
    with pytest.raises(UserError, match=cause):
        add_to_config(tmp_path / "config", tmp_path / output, lexicon=tmp_path / "lexicon.tsv")
    assert set(tmp_path.iterdir()) == files


def test_terms_need_a_tagger(write, tmp_path):
    with pytest.raises(UserError, match="no built-in tagger for 'fr'"):
        add_to_config(write("config", CONFIG.replace("= zh", "= fr")), tmp_path / "new", terms=True)


def test_the_derived_templates_are_current(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts" / "make-templates", tmp_path], check=True)
    for name in TEMPLATES[1:]:
        assert (tmp_path / f"config.{name}").read_text() == template_text(f"config.{name}")


def test_a_config_with_the_steps_of_an_earlier_release_is_named():
    stock = "[TRAINING] single\nprepare-data\n\tin: corpus\n"
    with pytest.raises(UserError, match="line 21.*run 'ems add' again"):
        Meta(stock).with_plugins(EmsConfig(CONFIG + "[TRAINING]\nterm-xml = yes\n"))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("TRAINING:include-word-alignment-in-rules", "no"),
        ("TUNING:decoder-settings", "-threads 2 -drop-unknown"),
        ("EVALUATION:decoder-settings", "-lminimum-bayes-risk"),
    ],
)
def test_a_setting_that_loses_placeholders_is_refused_by_name(key, value):
    config = EmsConfig(template_text("config.baseline"))
    config.set(key, value)
    add_steps(EmsConfig(str(config)), Plugins(treatments=("lexicon", "reorder")))
    with pytest.raises(UserError, match=f"{key.partition(':')[2]} has '{value.split()[-1]}'"):
        add_steps(config, Plugins(treatments=("values",)))
