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
