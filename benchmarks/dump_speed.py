"""Our dump readers against mwsql, and against mwxml with mwparserfromhell. CPU time in one process.

Needs: pip install mwsql mwxml mwparserfromhell
"""

import bz2
import difflib
import gzip
import statistics
import tempfile
from pathlib import Path

import mwparserfromhell
import mwsql
import mwxml
from common import DATA, best_time

from moses_plugins.lexicon.dumps.articles import read_pages
from moses_plugins.lexicon.dumps.sql import read_table
from moses_plugins.lexicon.dumps.wiki import language_links
from moses_plugins.lexicon.dumps.wikitext import lead, redirect_target


def our_rows(path):
    return [
        row
        for rows in read_table(path)
        for row in zip(rows.integers("ll_from").tolist(), rows.titles("ll_lang"), rows.titles("ll_title"), strict=True)
    ]


def peer_rows(path):
    return list(mwsql.Dump.from_file(path).rows())


def our_links(path):
    return language_links(path, "ja")[0]


def peer_links(path):
    return {int(page): title for page, language, title in mwsql.Dump.from_file(path).rows() if language == "ja"}


def our_leads(path):
    return {it.title: lead(it.text) for it in read_pages(path) if it.is_article and not redirect_target(it.text)}


def peer_leads(path):
    """The peer too parses only the text before the first heading."""
    leads = {}
    with (bz2.open if path.suffix == ".bz2" else open)(path, "rb") as stream:
        for page in mwxml.Dump.from_file(stream):
            text = next(iter(page)).text or ""
            if page.namespace == 0 and not page.redirect:
                code = mwparserfromhell.parse(text.partition("\n==")[0])
                leads[page.title] = " ".join(code.strip_code().strip().partition("\n\n")[0].split())
    return leads


def race(name, ours, peer, path):
    (our_time, our_result), (peer_time, peer_result) = (best_time(lambda f=f: f(path)) for f in (ours, peer))
    print(f"{name}: {our_time:.3f} s against {peer_time:.3f} s, {peer_time / our_time:.1f} times as fast")
    return our_result, peer_result


def main(folder):
    packed = DATA / "dumps" / "avwiki-latest-langlinks.sql.gz"
    plain = folder / "langlinks.sql"
    plain.write_bytes(gzip.decompress(packed.read_bytes()))
    for name, path in (("SQL, every field, gzip", packed), ("SQL, every field, plain", plain)):
        ours, theirs = race(name, our_rows, peer_rows, path)
    race("SQL, the links to one language, gzip", our_links, peer_links, packed)
    differing = sum(a[2] != b[2].replace("_", " ") for a, b in zip(ours, theirs, strict=True))
    print(f"  {len(ours)} rows, {differing} titles differ")

    closed = bz2.decompress((DATA / "dumps" / "jawiki-2022-pages-articles-slice.xml.bz2").read_bytes())
    closed += b"</mediawiki>\n"
    (folder / "pages.xml").write_bytes(closed)
    (folder / "pages.xml.bz2").write_bytes(bz2.compress(closed))
    for name, path in (("XML, bzip2", folder / "pages.xml.bz2"), ("XML, plain", folder / "pages.xml")):
        ours, theirs = race(name, our_leads, peer_leads, path)
    likeness = [difflib.SequenceMatcher(None, ours[title], theirs[title], False).ratio() for title in ours]
    print(f"  {len(ours)} leads, median likeness {statistics.median(likeness):.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
