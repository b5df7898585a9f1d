"""Pairs the paragraphs of LibreOffice's Chinese and Japanese help by their HTML id, and splits them by page.

The help is the work of the LibreOffice contributors, under MPL-2.0.
"""

import re
import sys
import zlib
from pathlib import Path

from lxml import html

from moses_plugins.api import write_corpus
from moses_plugins.formats import scripts

HAN, KANA = re.compile(f"[{scripts.HAN}]"), re.compile(f"[{scripts.HIRAGANA}{scripts.KATAKANA}]")
PAGES_PER_HELD_OUT_PAGE = 25


def paragraphs(page):
    tree = html.fromstring(page.read_bytes(), parser=html.HTMLParser(encoding="utf-8"))
    # Text for other platforms and applications is in the page too, hidden.
    for hidden in tree.xpath("//span[@hidden][not(starts-with(@id, 'default'))]"):
        hidden.drop_tree()
    found = tree.xpath("//*[self::p or self::h1 or self::h2 or self::h3 or self::h4][@id]")
    return {element.get("id"): " ".join(element.text_content().split()) for element in found}


def main(help_folder, output):
    parts, seen = {"train": [], "dev": [], "test": []}, set()
    for page in sorted((help_folder / "zh-CN" / "text").rglob("*.html")):
        name = page.relative_to(help_folder / "zh-CN")
        if not (help_folder / "ja" / name).exists():
            continue
        japanese = paragraphs(help_folder / "ja" / name)
        part = {0: "dev", 1: "test"}.get(zlib.crc32(name.as_posix().encode()) % PAGES_PER_HELD_OUT_PAGE, "train")
        for key, chinese in paragraphs(page).items():
            # Untranslated paragraphs are still English, and many are repeated on other pages.
            if HAN.search(chinese) and KANA.search(japanese.get(key, "")) and chinese not in seen:
                seen.add(chinese)
                parts[part].append((chinese, japanese[key]))
    write_corpus(output / "dev-short", ("zh", "ja"), parts["dev"][::6])
    for part, pairs in parts.items():
        write_corpus(output / part, ("zh", "ja"), pairs)
    print("corpus:", ", ".join(f"{len(pairs)} {part} pairs" for part, pairs in parts.items()), file=sys.stderr)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
