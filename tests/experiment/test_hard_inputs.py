"""One corpus with every kind of awkward line, through a whole run on each engine."""

import gzip
import json

import pytest

from moses_plugins.terms.markers import MARKER

AWKWARD = [
    "c | d",
    "see [0012] x < y",
    "a <s> b </s> R&D",
    "｜［］＜＞ 10² m³ ①",
    "電極\u3000基板",
    "ab\u2028cd a\rb a\x0bb a\x85b",
    "電極\x00基板",
    f"max_len a{MARKER}b {MARKER}",
    "error: killed, abort, Exception",
    "$(touch ran) `touch ran`; touch ran",
]
LONG_CLAIM = ("冷却层与齿轮连接，" * 50, "冷却層はギアに接続され、" * 43)
TRAINING, DECODING = ("markers", "lines"), ("xml", "both")
RECIPE = """source: zh
target: ja
train: train
dev: dev
test: test
max_sentence_length: 400
tuning_runs: 1
tuning_iterations: 1
encoding: gb18030
systems:
  "<script>$(touch ran); no":
    terms: {glossary: "own; $(touch ran).csv", inject: %s}
    lexicon: {files: "own; $(touch ran).csv", inject: %s}
"""


@pytest.mark.parametrize(
    ("engine", "injections"),
    [("thot", TRAINING), ("thot", DECODING), ("giza", TRAINING), ("mgiza", TRAINING), ("giza", DECODING)],
)
def test_awkward_lines_shift_nothing_and_drops_are_counted(cli, request, example, engine, injections):
    if engine != "thot" and engine not in request.getfixturevalue("moses").aligners():
        pytest.skip(f"needs {engine} in MOSES_TOOLS")
    dropped = [("", ""), ("空", ""), ("電極と基板。" * 2000,) * 2, ("一", "一、二、三、四、五、")]
    first = {"train": [*zip(AWKWARD, AWKWARD, strict=True), LONG_CLAIM, *dropped]}
    for part in ("train", "dev", "test"):
        for side, language in enumerate(("zh", "ja")):
            path = example / f"{part}.{language}"
            extra = [pair[side] for pair in first[part]] if part in first else [*AWKWARD, ""]
            text = "\ufeff" + "".join(f"{line}\r\n" for line in [*extra, *path.read_text().splitlines()])
            path.write_bytes(text.encode("gb18030"))
    entries = "冷却层,冷却層\n离合器,クラッチ\nerror killed,$(touch ran) | <s>\n零,一・二・三・四・五・\n"
    (example / "own; $(touch ran).csv").write_text(entries)
    recipe = example / "r.yaml"
    recipe.write_text(RECIPE % injections + ("engine: thot\n" if engine == "thot" else f"aligner: {engine}\n"))

    result = json.loads(cli("run", recipe, "--json"))
    assert all(system["bleu"] > 40 for system in result["systems"])
    notes = " ".join(result["notes"])
    assert "311 pairs; left out: 2 with an empty side, 1 with over 400 tokens, 1 with a length ratio over 9" in notes
    assert "4 entries added; left out: 1 with a length ratio over 9" in notes  # a bar parts synonyms
    assert not list(example.parent.rglob("ran"))
    assert "<script>$" not in (example / "r.work/report.html").read_text()
    for path in example.glob("r.work/systems/*/test.1.ja"):
        lines = path.read_text().splitlines()
        assert len(lines) == 161 and lines[10] == ""
        assert (
            "|" in lines[0]
            and "10" in lines[3]
            and "102" not in lines[3]
            and "基板" in lines[6]
            and "&#" not in "".join(lines)
        )
    for path in example.glob("r.work/ems/model/phrase-table.*.gz"):
        assert f"冷却{MARKER}" not in gzip.decompress(path.read_bytes()).decode()
