import bz2
import gzip
import lzma

import pytest

from moses_plugins.api import Corpus, UserError, write_corpus
from moses_plugins.formats.lines import MAX_LINE_CHARACTERS, open_bytes, read_lines

ZH_JA = ("zh", "ja")


def open_and_read(path):
    with open_bytes(path) as stream:
        return stream.read()


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_sides(write, tmp_path, suffix, module):
    write(f"c.zh.{suffix}", module.compress("电极\n\n".encode()))
    write("c.ja", "\ufeff電極\r\n空")
    assert list(Corpus(tmp_path / "c", ZH_JA)) == [("电极", "電極"), ("", "空")]
    packed = module.compress("".join(f"{number}\n" for number in range(50_000)).encode())
    for damaged in (packed[:-5], packed[:99] + bytes(99) + packed[198:]):
        with pytest.raises(UserError, match=f"cut.{suffix}: cut short or damaged"):
            open_and_read(write(f"cut.{suffix}", damaged))


@pytest.mark.parametrize("count", [2, 400_000])
def test_carriage_returns_end_the_lines_of_a_file_without_line_feeds(write, tmp_path, count):
    write("c.zh", "电极\r" * count)
    write("c.ja", "電\r極\n" * count)
    assert list(Corpus(tmp_path / "c", ZH_JA)) == [("电极", "電\r極")] * count


def test_unequal_sides_are_refused_with_both_counts(write, tmp_path):
    write("c.zh", "a\n" * 7)
    write("c.ja", "a\n" * 3)
    with pytest.raises(UserError, match="c.zh has 7 lines but .*c.ja has 3"):
        list(Corpus(tmp_path / "c", ZH_JA))


def test_a_bad_byte_is_placed_exactly(write):
    with pytest.raises(UserError, match="line 50001: not valid utf-8"):
        list(read_lines(write("text", "電極\n".encode() * 50_000 + b"\xff\n")))


def test_an_endless_line_is_refused(write):
    with pytest.raises(UserError, match="line 2: longer than"):
        list(read_lines(write("text", "ok\n" + "x" * 2 * MAX_LINE_CHARACTERS)))


def test_a_failed_write_leaves_the_old_corpus(tmp_path):
    def failing():
        yield "new", "new"
        raise UserError("stopped")

    write_corpus(tmp_path / "c", ZH_JA, [("old", "old")])
    with pytest.raises(UserError):
        write_corpus(tmp_path / "c", ZH_JA, failing())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["c.ja", "c.zh"]
    assert list(Corpus(tmp_path / "c", ZH_JA)) == [("old", "old")]


def test_an_output_neither_replaces_nor_hides_an_input(write, tmp_path):
    for name in ("plain.zh", "packed.zh.gz"):
        with pytest.raises(UserError, match="also an input"):
            write_corpus(tmp_path / name.split(".")[0], ZH_JA, [], [write(name, "")])


PAIRS = [('"电极"与基板', '"電極"と基板'), ("空", ""), ("按 按钮", "ボタンを押す")]
TMX = """<tmx version="1.4"><body>
<tu><tuv xml:lang="ja-JP"><seg>"電極"と基板</seg></tuv><tuv xml:lang="ZH-CN"><seg>"电极"与基板</seg></tuv></tu>
<tu><tuv lang="zh-CN"><note>no</note><seg>空</seg></tuv></tu>
<tu><tuv xml:lang="zh-CN"><seg>按
<bpt i="1">&lt;b></bpt>按钮<ept i="1">&lt;/b></ept></seg></tuv>
<tuv xml:lang="ja"><seg><hi>ボタン</hi>を押す</seg></tuv></tu>
</body></tmx>"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.tsv", "".join(f"{source}\t{target}\n" for source, target in PAIRS)),
        ("c.tsv", "id\tja\tzh\r\n" + "".join(f"1\t{target}\t{source}\r\n" for source, target in PAIRS)),
        ("c.tmx", TMX.encode("utf-16")),
        ("c.tmx.gz", gzip.compress(TMX.encode())),
    ],
    ids=["plain", "header", "tmx", "packed"],
)
def test_a_corpus_in_one_file(write, name, content):
    assert list(Corpus(write(name, content), ZH_JA)) == PAIRS


def test_unclear_languages_in_a_memory_are_named(write):
    with pytest.raises(UserError, match="its languages are: ja, ja-jp, zh-cn"):
        list(Corpus(write("c.tmx", TMX), ("en", "ja")))
    with pytest.raises(UserError, match="has zh-CN and zh-TW; name one"):
        list(Corpus(write("c.tmx", TMX.replace("<tu>", '<tu><tuv xml:lang="zh-TW"><seg>電極</seg></tuv>')), ZH_JA))


def test_an_endless_xml_record_is_refused(write, monkeypatch):
    monkeypatch.setattr("moses_plugins.formats.xmlstream.MAX_RECORD_BYTES", 1 << 20)
    with pytest.raises(UserError, match="1 MB without a whole <tu>"):
        list(Corpus(write("c.tmx", "<tmx><tu>" + "<a/>" * 300_000), ZH_JA))
