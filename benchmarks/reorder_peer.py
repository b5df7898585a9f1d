"""Our word order against that of top-down BTG parsing (Nakagawa, 2015), from the same alignment, on one core.

    python benchmarks/reorder_peer.py SRC TGT STEM ALIGNMENT CLASSES PEER-FOLDER

STEM is tokenized, and its last 1,000 pairs are held out. CLASSES is the output of mkcls for the source.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from common import PROGRAM, measure, show

from moses_plugins import api
from moses_plugins.alignment.bitext import read_sides
from moses_plugins.alignment.links import parse_links
from moses_plugins.formats.atomic import write_lines
from moses_plugins.formats.lines import read_lines
from moses_plugins.reorder.agreement import judged, places_of
from moses_plugins.reorder.orders import parse_order
from moses_plugins.text.sentence import Sentence

HELD_OUT, REPEATS = 1000, 5


def annotated(sources, language, classes):
    (side,) = read_sides(([line] for line in sources), [language], tokenized=True, tagged=[None])
    for line, tags in zip(sources, np.split(side.tags, side.starts[1:-1]), strict=True):
        yield "\t".join([line, " ".join(map(chr, tags)), " ".join(classes.get(word, "0") for word in line.split())])


def main(folder, source, target, stem, alignment, classes, peer):
    rows = [row for row in zip(api.Corpus(stem, (source, target)), read_lines(alignment), strict=True) if row[1]]
    pairs, links = zip(*rows, strict=True)
    sources = [line for line, _ in pairs]
    notes = list(annotated(sources, source, dict(map(str.split, read_lines(classes)))))
    api.write_corpus(folder / "train", (source, target), pairs[:-HELD_OUT])
    for name, lines in {
        "links": links[:-HELD_OUT],
        "annot": notes[:-HELD_OUT],
        "align": (f"{len(a.split())}-{len(b.split())} ||| {it}" for (a, b), it in rows[:-HELD_OUT]),
        "test": sources[-HELD_OUT:] * REPEATS,
        "test.annot": notes[-HELD_OUT:] * REPEATS,
    }.items():
        write_lines(folder / name, lines)

    train = ["train", "-s", source, "-t", target, "--corpus", folder / "train", "--tokenized", "-j", 1]
    show("ours, training", measure([*PROGRAM, "reorder", *train, "--alignment", folder / "links", "-o", folder / "m"]))
    show("ours, reordering", measure([*PROGRAM, "reorder", "apply", folder / "m", "-j", 1], folder / "test"))
    files = ["-input_annot", folder / "annot", "-input_align", folder / "align", "-output_model", folder / "p"]
    show(
        "peer, training",
        measure([f"{peer}/tdbtg_preorderer_train", *files, "-beam_width", 10, "-training_iterations", 6]),
    )
    files = ["-input_model", folder / "p", "-input_annot", folder / "test.annot", "-output_result", folder / "orders"]
    show("peer, reordering", measure([f"{peer}/tdbtg_preorderer_parse", *files, "-beam_width", 10]))

    model = api.read_reorderer(folder / "m")
    places = [places_of(parse_links(it), len(line.split())) for (line, _), it in rows[-HELD_OUT:]]
    print("ours:", judged(places, [model.order(Sentence.from_tokens(line, source)) for line in sources[-HELD_OUT:]]))
    print("peer:", judged(places, list(map(parse_order, read_lines(folder / "orders")))[:HELD_OUT]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), *sys.argv[1:])
