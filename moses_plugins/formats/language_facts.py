"""The names and scripts of the languages in which technical text is most often translated."""

from typing import NamedTuple


class Language(NamedTuple):
    """`scripts` are Unicode's. `names` are those in English and in the language itself, in lower case."""

    scripts: list[str]
    names: list[str]


_ROWS = """
zh Han chinese 中文 汉语 中国語
ja Han+Hiragana+Katakana japanese 日本語 日文 日语 和文
en Latin english 英文 英语 英語
ko Hangul+Han korean 한국어 韩语 韓国語
de Latin german deutsch 德语 ドイツ語
fr Latin french français 法语 フランス語
es Latin spanish español 西班牙语 スペイン語
ru Cyrillic russian русский 俄语 ロシア語
pt Latin portuguese português
it Latin italian italiano
nl Latin dutch nederlands
sv Latin swedish svenska
da Latin danish dansk
no Latin norwegian norsk
fi Latin finnish suomi
is Latin icelandic íslenska
pl Latin polish polski
cs Latin czech čeština
sk Latin slovak slovenčina
sl Latin slovenian slovenščina
hr Latin croatian hrvatski
hu Latin hungarian magyar
ro Latin romanian română
et Latin estonian eesti
lv Latin latvian latviešu
lt Latin lithuanian lietuvių
tr Latin turkish türkçe
id Latin indonesian indonesia
ms Latin malay melayu
vi Latin vietnamese việt
uk Cyrillic ukrainian українська
bg Cyrillic bulgarian български
el Greek greek ελληνικά
ar Arabic arabic العربية
fa Arabic persian فارسی
ur Arabic urdu اردو
he Hebrew hebrew עברית
hi Devanagari hindi हिन्दी
bn Bengali bengali বাংলা
ta Tamil tamil தமிழ்
th Thai thai ไทย
"""
LANGUAGES = {
    code: Language(scripts.split("+"), names) for code, scripts, *names in map(str.split, _ROWS.strip().split("\n"))
}
