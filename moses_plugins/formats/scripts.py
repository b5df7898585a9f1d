"""The characters of each script, to be put inside a pattern's square brackets."""

COMMON_HAN = range(0x4E00, 0xA000)
HAN = f"{chr(COMMON_HAN[0])}-{chr(COMMON_HAN[-1])}\u3400-\u4dbf\uf900-\ufaff\U00020000-\U0003ffff"
HIRAGANA = "ぁ-ゖゝ-ゟ"
KATAKANA = "ァ-ヺｦ-ﾝ"
LONG_VOWEL = "ー"
HANGUL = "\uac00-\ud7ff"
# With the punctuation and the full-width forms.
CJK = f"{HAN}\u2e80-\u33ff\uff00-\uffef"
# Technical text mixes Greek into its Latin.
LATIN = "A-Za-zÀ-ÖØ-öø-ɏΑ-ω"
# Superscripts, subscripts, fractions, enclosed numbers and units with an exponent.
NUMERIC_FORMS = "²³¹¼-¾⁰-₎⅐-⅟↉①-⒛⓪㉑-㉟㊱-㊿㎟-㎦㎨㎯\U0001f100-\U0001f10a"
HYPHENS = r"\-‐‑–−"
WIDE_ALPHANUMERIC = "０-９Ａ-Ｚａ-ｚ"
# Accents, variation selectors and the voicing marks of kana.
COMBINING = "\u0300-\u036f\ufe00-\ufe0f\U000e0100-\U000e01ef\u3099-\u309cﾞﾟ"
# Signs that stand for letters: µ, ℃, Ω, Ⅲ, ㎜.
LETTER_FORMS = "µ℃℉ℓ\u2126\u212bⅠ-ⅿ㍱-㍺㎀-㏟"
