import json
import shutil

import pytest

from moses_plugins.api import Cut, UserError, dry_run, read_recipe
from moses_plugins.decoding.copies import NUMBER
from moses_plugins.terms.markers import MARKER, unmark
from tests.conftest import NO_MOSES, ROOT

BASE = "source: zh\ntarget: ja\ntrain: train\ndev: dev\ntest: test\n"


@pytest.fixture
def recipe(example):
    def write(text, base=BASE):
        (example / "r.yaml").write_text(base + text)
        return read_recipe(example / "r.yaml")

    return write


def test_lists_make_a_sweep(recipe, example):
    systems = recipe(
        "systems:\n  both:\n    terms: {threshold: [0.3, 0.60]}\n    lexicon: {files: [lexicon.tsv], top: [10%, 5]}"
    ).systems
    assert [system.name for system in systems] == [
        "baseline",
        *(f"both threshold={threshold} top={top}" for threshold in ("0.3", "0.60") for top in ("10%", "5")),
    ]
    assert (systems[4].terms.selection.threshold, systems[4].lexicon.cut) == (0.6, Cut("5"))
    assert systems[4].lexicon.files == (example / "lexicon.tsv",)


def test_values_stay_as_typed(recipe):
    parsed = recipe("systems:\r\n  on:\r\n  0.60: {terms: on}\r\n", "\ufeff" + BASE.replace("zh", "no"))
    assert (parsed.languages, [system.name for system in parsed.systems]) == (("no", "ja"), ["on", "0.60"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sytems:", "line 6: unknown key 'sytems'; did you mean 'systems'"),
        ("systems:\n  a:\n    terms: {treshold: 1}", "line 8.*did you mean 'threshold'"),
        ("systems:\n  a:\n    terms: {threshold: 6}", "line 8: threshold: '6' is not between"),
        ("systems:\n  a:\n    lexicon: missing.tsv", "missing.tsv not found"),
        ("systems:\n  a:\n  b:", "'b' has no plugin"),
        ("systems:\n  a b: {terms: yes}\n  a/b: {terms: yes}", "too alike"),
        ("systems:\n  a:\n    terms: {seed: &a [1,2,3,4,5,6,7,8], samples: *a, max_ratio: *a}", "more than 200"),
        ("test: other", "given twice"),
        ("tuning_runs: [1, 2]", "one value"),
        ("systems:\n\ta:", "line 7.*indent with spaces"),
        ("ems: {max-phrase-length: 7}", "not an EMS setting"),
        ("ems: {'LM:order': \"3\\nx = y\"}", "line break"),
        ("encoding: !!python/object/apply:os.getcwd []", "one value"),
        ("ems: " + "[" * 5000, "nesting"),
        ("#" * 200_000, "larger than"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes_are_named(recipe, text, cause):
    with pytest.raises(UserError, match=cause):
        recipe(text)


def test_a_dry_run_shows_the_markup_and_the_placeholders(recipe, example):
    dry_run(recipe("systems: {both: {terms: yes, lexicon: lexicon.tsv}}"))
    folder = example / "r.work/systems/both"
    assert NUMBER in (folder / "masked.ja").read_text()
    assert all(it in (folder / "input.zh").read_text() for it in ('"クラッチ"> 离合器', '"冷却 層"> 冷却 层', NUMBER))


def test_a_share_of_the_corpus_is_spread_and_a_count_is_its_head(recipe):
    assert list(recipe("train_pairs: 30%").training_pairs(range(10))) == [0, 4, 7]
    assert list(recipe("train_pairs: 3").training_pairs(range(10))) == [0, 1, 2]


def test_a_dry_run_of_the_papers_methods_needs_no_moses(cli, recipe, example):
    lexicon = "{lexicon: {files: lexicon.tsv, method: paper}}"
    path = recipe(f"work_dir: recipe.work\nsystems: {{terms: {{terms: {{method: paper}}}}, lexicon: {lexicon}}}").path
    systems = json.loads(cli("run", path, "--dry-run", "--json", env=NO_MOSES))["systems"]
    assert [(system["name"], system["pairs"]) for system in systems] == [
        ("baseline", 300),
        ("terms", 300),
        ("lexicon", 312),
    ]
    folder = example / "recipe.work" / "systems"
    marked = (folder / "terms/marked.ja").read_text()
    assert MARKER in marked and unmark(marked) == (folder / "baseline/train.ja").read_text()
    baseline = set((folder / "baseline/config").read_text().splitlines())
    for name in ("terms", "lexicon"):
        assert baseline < set((folder / name / "config").read_text().splitlines())


def test_limits_and_other_settings_reach_the_config(recipe, example):
    dry_run(recipe("max_sentence_length: 300\ndistortion_limit: 20\nems:\n  LM: {order: 3}\n  TUNING:nbest: 50\n"))
    config = (example / "r.work/systems/baseline/config").read_text().splitlines()
    assert {"max-sentence-length = 300", "distortion-limit = 20", "order = 3", "nbest = 50"} < set(config)


@pytest.mark.parametrize("name", ["a b", "a#b", "a$b", "a;b", "error-analysis"])
def test_a_folder_that_ems_cannot_use_is_refused_before_anything_runs(recipe, example, name):
    with pytest.raises(UserError, match="set work_dir"):
        dry_run(recipe(f"work_dir: '{name}'"))
    assert not (example / name).exists()


@pytest.mark.parametrize(
    ("files", "text", "cause"),
    [
        ({"dev.ja": "一。\n"}, "", "dev.zh has 40 lines but .*dev.ja has 1"),
        ({"test.zh": "これは。\n", "test.ja": "这是。\n"}, "", "look swapped"),
        ({"test.zh": "English.\n", "test.ja": "これ。\n"}, "", "script of 'zh'"),
        ({"dev.zh": "", "dev.ja": ""}, "", "no sentence pair"),
        ({"lexicon.tsv": "source\ttarget\n"}, "systems: {a: {lexicon: lexicon.tsv}}", "no zh-ja entries"),
        ({"train.zh": "是。\n", "train.ja": "はい。\n"}, "systems: {a: {terms: yes}}", "no term of 'a'"),
    ],
)
def test_what_would_spoil_the_result_is_named(recipe, example, files, text, cause):
    for name, content in files.items():
        (example / name).write_text(content)
    with pytest.raises(UserError, match=cause):
        dry_run(recipe(text))


def test_test_sentences_in_training_are_counted(recipe):
    notes = []
    dry_run(recipe("", BASE.replace("test: test", "test: train")), notify=notes.append)
    assert "300 of 300 test sentences are also in training" in notes[0]


def test_references_never_reach_the_plugins(example):
    def augmented():
        dry_run(read_recipe(example / "recipe.yaml"))
        return {path: path.read_bytes() for path in example.glob("recipe.work/systems/*/[tm]*")}

    before = augmented()
    for part in ("dev", "test"):
        (example / f"{part}.zh").write_text("别的齿轮箱。\n" * 5)
        (example / f"{part}.ja").write_text("別のギアボックス。\n" * 5)
    assert augmented() == before != {}


def test_a_users_own_senses_all_stay(recipe, example):
    (example / "own.csv").write_text("zh,ja\n齿轮,ギア\n齿轮,歯車\n")
    assert dry_run(recipe("systems: {a: {lexicon: {files: own.csv, inject: lines}}}"))[1]["pairs"] == 302


@pytest.mark.parametrize(("name", "systems"), [("jpo", 14), ("ntcir", 6), ("yang-lepage", 13)])
def test_the_papers_recipes_are_valid(tmp_path, name, systems):
    shutil.copytree(ROOT / "examples" / "papers", tmp_path / "papers", ignore=shutil.ignore_patterns("*.work"))
    (tmp_path / "papers" / "dumps").mkdir()
    assert len(read_recipe(tmp_path / "papers" / f"{name}.yaml").systems) == systems


@pytest.mark.parametrize(
    ("system", "treatments", "layers"),
    [
        ("terms: {glossary: lexicon.tsv}", "glossary values names unknown_words", 1),
        ("glossary: [lexicon.tsv, dev.zh], terms: yes, names: no", "glossary values terms unknown_words", 2),
        ("glossary: {files: lexicon.tsv, encoding: gbk}, values: no, lexicon: no", "glossary names unknown_words", 1),
        ("terms: {glossary: lexicon.tsv, inject: markers}", "", 0),
        ("lexicon: lexicon.tsv", "lexicon", 0),
        ("values: yes", "values", 0),
    ],
)
def test_each_treatment_has_its_switch(recipe, system, treatments, layers):
    parsed = recipe(f"systems: {{a: {{{system}}}}}")
    _, found = parsed.systems
    assert (found.treatments(parsed.languages), len(found.glossaries)) == (tuple(treatments.split()), layers)


def test_a_list_of_glossaries_under_terms_is_a_sweep(recipe):
    systems = recipe("systems: {a: {terms: {glossary: [lexicon.tsv, dev.zh]}}}").systems
    assert [system.name for system in systems[1:]] == ["a glossary=lexicon.tsv", "a glossary=dev.zh"]
