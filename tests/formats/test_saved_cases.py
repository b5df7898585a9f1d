"""Glossaries and memories as CAT tools save them, each with its right result."""

import csv

from moses_plugins import api

MAY_BE_REFUSED = ("f11-control-character.tmx", "f11-cp932.tmx")


def read(path, languages):
    try:
        if path.name.startswith("f4") or path.name in MAY_BE_REFUSED:
            pairs = [pair for pair in api.Corpus(path, languages) if all(pair)]
        else:
            pairs = [(entry.source, entry.target) for entry in api.extract_lexicon([path], languages).entries]
    except api.UserError as error:
        return "error" if path.name not in MAY_BE_REFUSED or ", line " in str(error) else str(error)
    return " | ".join(map(" => ".join, pairs))


def test_each_file_gives_its_entries_or_an_error(shared_data):
    folder = shared_data.parent / "cases" / "glossaries"
    with open(folder / "expected.tsv") as table:
        _, *rows = csv.reader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
    for name, source, target, expected in rows:
        is_refused = expected.startswith("error") or name in MAY_BE_REFUSED
        assert read(folder / name, (source, target)) == ("error" if is_refused else expected), name
    assert len(rows) > 30
