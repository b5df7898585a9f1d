import pytest

from moses_plugins.api import extract_lexicon, read_entries

EN_JA = ("en", "ja")
# Samples of Tables 1 and 2 in Komachi, Nagata and Matsumoto (2008).
KEPT_IN_THE_PAPER = """thermal spray|溶射;epoxy|エポキシ樹脂;single crystal|単結晶;laser cooling|レーザー冷却
centrifugal compressor|遠心式圧縮機;natural selection|自然選択説;scrabble|スクラブル;phase transition|相転移
diamond|ダイアモンド;videocassette recorder|ビデオテープレコーダ
movement for multiparty democracy|複数政党制民主主義運動
fentanyl|フェンタニル;sigma sagittarii|ヌンキ;shintaro abe|安倍晋太郎;nippon television|日本テレビ放送網
pride final conflict 2003|pride grandprix 2003 決勝戦;uglyness|醜;palma il vecchio|パルマ・イル・ヴェッキオ
jean gilles|ジャン・ジル;amiloride|アミロライド
brilliant corners|ブリリアント・コーナーズ;charly mottet|シャーリー・モテ
deep purple in rock|ディープ・パープル・イン・ロック;june 2003|「最近の出来事」2003年6月;moanin'|モーニン"""
FILTERED_IN_THE_PAPER = {
    "1|1 年": "year or date",
    "UTC+9|UTC+9": "identical sides",
    "Aera|AERA": "identical sides",
    "大岡越前|大岡越前": "identical sides",
    "image:himeji castle frontview.jpg|himeji castle frontview.jpg": "not an article",
    "user:eririnrinrin|eririnrinrin": "not an article",
}
ALSO_FILTERED = {
    "1453|1453年": "year or date",
    "March 3|3月3日": "year or date",
    "3rd century BC|紀元前3世紀": "year or date",
    "Mercury|水銀 (曖昧さ回避)": "disambiguation page",
    "List of alloys|合金の一覧": "list page",
    "Moscow Москва|モスクワ": "wrong script",
    "Compact disc|CD": "wrong script",
    "Alloy|": "an empty side",
    "Epoxy|エポキシ樹脂": "duplicate",
}


def tsv(rows):
    return "source\ttarget\n" + "".join(row.replace("|", "\t") + "\n" for row in rows)


def pairs(entries):
    return [f"{entry.source}|{entry.target}" for entry in entries]


def test_the_papers_samples_and_other_noise(cli, write, tmp_path):
    kept, filtered = KEPT_IN_THE_PAPER.replace("\n", ";").split(";"), FILTERED_IN_THE_PAPER | ALSO_FILTERED
    titles = write("titles.tsv", tsv([*kept, "Mercury (element)|水銀", "F(x)|関数f(x)", *filtered]))
    cli("lexicon", "extract", "-s", "en", "-t", "ja", titles, "-o", "out.tsv", "--rejects", "rejects.tsv")
    assert pairs(read_entries(tmp_path / "out.tsv", EN_JA)) == [*kept, "Mercury|水銀", "F(x)|関数f(x)"]
    rejects = read_entries(tmp_path / "rejects.tsv", EN_JA)
    assert dict(zip(pairs(rejects), (entry.extra["reason"] for entry in rejects), strict=True)) == filtered
    assert "year or date: 4" in cli.stderr


@pytest.mark.parametrize(
    ("language", "expected"), [("zh", "半导体"), ("zh-TW", "半導體"), ("cht", "半導體"), ("zh-Hans-HK", "半导体")]
)
def test_chinese_titles_get_one_script(write, language, expected):
    titles = write(
        "titles.tsv", tsv(["半導體|半導体", "半导体|半導体", "日本|日本", "LED|LED", "东京タワー|東京タワー"])
    )
    found = extract_lexicon([titles], (language, "ja"), kind="titles")
    assert pairs(found.entries) == [f"{expected}|半導体", "日本|日本"]


def test_a_glossary_is_not_filtered(write):
    rows = ["LED|LED", "List of parts|部品一覧", "Printed circuit board (PCB)|プリント基板", "2024|令和6年"]
    rows.insert(0, "spring (mechanical)|ばね")
    found = extract_lexicon([write("own.tsv", tsv(rows))], EN_JA)
    assert (pairs(found.entries), found.from_glossaries) == (rows, len(rows))
