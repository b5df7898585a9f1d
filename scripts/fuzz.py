"""Coverage-guided fuzzing of the parsers that we wrote. Anything but a UserError is a finding.

pip install atheris
python scripts/fuzz.py TARGET -max_total_time=600
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris

# Compiled code cannot be instrumented; with bounds checks, a stray index in it raises instead.
import numba

numba.config.BOUNDSCHECK = 1
FOLDER = Path(tempfile.mkdtemp(prefix="fuzz-"))
numba.config.CACHE_DIR = str(FOLDER / "compiled")

from moses_plugins.lexicon.dumps import sql  # noqa: E402

with atheris.instrument_imports(include=["moses_plugins"], enable_loader_override=False):
    from moses_plugins.ems import plugins
    from moses_plugins.ems.config import EmsConfig
    from moses_plugins.ems.meta import Meta
    from moses_plugins.ems.templates import template_text
    from moses_plugins.errors import UserError
    from moses_plugins.experiment.recipe_file import read_recipe
    from moses_plugins.formats.corpus import Corpus
    from moses_plugins.formats.glossary import read_entries
    from moses_plugins.lexicon.dumps import wikitext
    from moses_plugins.settings import Plugins, TermScoring
    from moses_plugins.text.usertags import user_tagger


def saved(name, data):
    (FOLDER / name).write_bytes(data)
    return FOLDER / name


def fuzz_sql(data):
    head = b"CREATE TABLE `t` (\n  `a` int,\n  `b` blob\n);\n"
    for rows in sql.read_table(saved("t.sql", head + data), "a", "b"):
        assert len(rows.titles("b")) == len(rows.integers("a")) == len(rows.equals("b", "ja") | rows.is_empty("b"))


def fuzz_wikitext(data):
    text = data.decode("utf-8", "ignore")
    assert "\n" not in wikitext.lead(text)
    wikitext.language_link(text, "ja"), wikitext.redirect_target(text), wikitext.is_disambiguation(text)


def fuzz_ems(data):
    text = data.decode("utf-8", "surrogateescape")
    with contextlib.suppress(UserError):
        Meta(text).with_plugins(EmsConfig(""))
    config = EmsConfig(text)
    assert str(config) == text
    for key in config.settings():
        config.get(key)
    plugins.refuse_unsupported(config)
    plugins.add_steps(config, Plugins(treatments=("values", "terms"), scoring=TermScoring()))
    assert config.get("TRAINING:treatments") == "values,terms"


def fuzz_lists(data):
    for read in (
        lambda: read_entries(saved("list.tbx" if data.startswith(b"<") else "list.txt", data), ("en", "ja")),
        lambda: list(Corpus(saved("c.tmx" if data.startswith(b"<") else "c.csv", data), ("en", "ja"))),
        lambda: user_tagger(saved("tagged", data))(["a", "b"]),
    ):
        with contextlib.suppress(UserError):
            read()


def fuzz_recipe(data):
    read_recipe(saved("recipe.yaml", data))


LANGUAGES = '<{0} xml:lang="en"><{1}>a</{1}></{0}><{0} xml:lang="ja"><{1}>あ</{1}></{0}>'
TARGETS = {
    "sql": (fuzz_sql, ["INSERT INTO `t` VALUES (1,'a\\'b'),\n(2,NULL),(3,'x''y');\n"]),
    "wikitext": (
        fuzz_wikitext,
        ["{{a|[[b]]}}\n{|\n|}\n'''A''' <ref>x</ref>[[b|c]] &amp;<!-- -->[//x y]\n==H\n[[ja:亜]]"],
    ),
    "ems": (
        fuzz_ems,
        [
            "input-extension = a\noutput-extension = $input-extension\n[CORPUS:x]\nb = \\\n c\n",
            template_text("plugins.meta")[:600],
        ],
    ),
    "lists": (
        fuzz_lists,
        [
            'Title\nen;ja;score\n"a;b";あ;0.5\n',
            "source\ttarget\na\tあ\n",
            "a#NN b#NN\n",
            "a a a 名詞 6 普通名詞 1\nb\t名詞,一般\nEOS\n",
            f"<m><termEntry>{LANGUAGES.format('langSet', 'term')}</termEntry>"
            f"<tu>{LANGUAGES.format('tuv', 'seg')}</tu></m>",
        ],
    ),
    "recipe": (
        fuzz_recipe,
        [
            "source: zh\ntarget: ja\ntrain: a\ndev: b\ntest: c\nems: {LM: {order: 3}}\n"
            "systems:\n  a:\n    terms: {threshold: [0.1, 1]}\n    lexicon: {files: recipe.yaml, top: 5%}\n"
        ],
    ),
}


def main(name, *options):
    function, seeds = TARGETS[name]
    (corpus := FOLDER / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_text(seed, encoding="utf-8")

    @atheris.instrument_func
    def run(data):
        with contextlib.suppress(UserError):
            function(data)

    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={FOLDER}/", "-timeout=20", *options], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
