"""`lexicon extract` on generated dumps of English Wikipedia's size, and `lexicon rank` on a million entries.

    python benchmarks/lexicon_scale.py FOLDER [generate | extract | rank]...

The files take about 3 GB in FOLDER.
"""

import random
import sys
from pathlib import Path

from common import DATA, PROGRAM, measure, show
from xopen import xopen

from moses_plugins.api import read_entries

PAGES, LINKS, LINKED = 60_000_000, 40_000_000, 1_000_000
JAPANESE_PAGES = 4_000_000
ENTRIES = 1_000_000
ROWS_PER_STATEMENT = 8000
COLUMNS = {
    "page": "page_id page_namespace page_title page_is_redirect page_is_new page_random page_touched "
    "page_links_updated page_latest page_len page_content_model page_lang",
    "langlinks": "ll_from ll_lang ll_title",
    "redirect": "rd_from rd_namespace rd_title rd_interwiki rd_fragment",
    "page_props": "pp_page pp_propname pp_value pp_sortkey",
}


def write_table(folder, wiki, table, count, row):
    with xopen(folder / f"{wiki}wiki-{table}.sql.gz", "wt", compresslevel=1, threads=0) as stream:
        stream.write(
            f"CREATE TABLE `{table}` (\n" + "".join(f"  `{it}` blob,\n" for it in COLUMNS[table].split()) + ");\n"
        )
        for first in range(0, count, ROWS_PER_STATEMENT):
            rows = ",".join(map(row, range(first, min(first + ROWS_PER_STATEMENT, count))))
            stream.write(f"INSERT INTO `{table}` VALUES {rows};\n")


def english(number):
    return f"O\\'Title_of_page_{number}" + "_(kind)" * (number % 9 == 0)


def japanese(number):
    return f"項目の名前{number}号"


def page(number, namespace, title, is_redirect):
    rest = f"0,0.{number * 7919 % 999983}4321,'20240101000000','20240102000000',{10**9 + number},{number % 65521}"
    return f"({number},{namespace},'{title}',{is_redirect:d},{rest},'wikitext',NULL)"


def generate_dumps(folder):
    """Of 60 English pages, 7 are articles and 11 redirects, as in reality. Every 60th links to Japanese."""
    write_table(folder, "en", "page", PAGES, lambda n: page(n, 0 if n % 60 < 18 else 1, english(n), 7 <= n % 60 < 18))
    write_table(
        folder,
        "en",
        "langlinks",
        LINKS,
        lambda n: (
            f"({n * 60},'ja','{japanese(n)}')" if n < LINKED else f"({n % LINKED * 60},'x{n // LINKED}','Titel {n}')"
        ),
    )
    write_table(
        folder,
        "en",
        "redirect",
        11 * LINKED,
        lambda n: f"({n // 11 * 60 + 7 + n % 11},0,'{english(n // 11 * 60 + n % 3)}','','')",
    )
    write_table(
        folder,
        "en",
        "page_props",
        40 * LINKED,
        lambda n: f"({n},'{'wikibase_item' if n % 1201 else 'disambiguation'}','Q{n}',NULL)",
    )
    write_table(folder, "ja", "page", JAPANESE_PAGES, lambda n: page(n, 0, japanese(n), False))
    write_table(folder, "ja", "langlinks", LINKED, lambda n: f"({n},'en','{english(n * 60).replace('_', ' ')}')")


def generate_lexicon(folder):
    """Real Kyoto abstracts, each with the end of another and with words of its own, so the vocabulary grows."""
    real, choose = read_entries(DATA / "kyoto" / "articles.tsv.gz", ("en", "ja")), random.Random(1)
    with open(folder / "million.tsv", "w", encoding="utf-8") as stream:
        stream.write("source\ttarget\tsource_abstract\ttarget_abstract\n")
        for number in range(ENTRIES):
            first, second = real[number % len(real)], choose.choice(real)
            word = "".join(choose.choices("abcdefghijklmnop", k=5))
            mark = f" {word}" * (number >= len(real))
            stream.write(
                f"{first.source}{mark}\t{first.target}{mark}"
                f"\t{first.source_abstract} {second.source_abstract[-40:]} {word}"
                f"\t{first.target_abstract}{second.target_abstract[-15:]}\n"
            )
    (folder / "seeds.tsv").write_text("".join(f"{it.source}\t{it.target}\n" for it in real[:5]), encoding="utf-8")


def main(folder, stages):
    folder.mkdir(exist_ok=True)
    command = [*PROGRAM, "lexicon"]
    options = ["-s", "en", "-t", "ja", "-o", folder / "out.tsv"]
    if "generate" in stages:
        generate_dumps(folder)
        generate_lexicon(folder)
    if "extract" in stages:
        show("extract", measure([*command, "extract", *sorted(folder.glob("*.sql.gz")), *options]))
    for method in ("default", "paper") if "rank" in stages else ():
        ranking = ["rank", folder / "million.tsv", "--seeds", folder / "seeds.tsv", "--method", method]
        show(f"rank, {method}", measure([*command, *ranking, *options]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ["generate", "extract", "rank"])
