"""What is written the same in every language: numbers, formulas, identifiers, URLs and format fields."""

import re
from collections.abc import Iterator

from moses_plugins.formats.scripts import HYPHENS, LATIN, LETTER_FORMS, NUMERIC_FORMS
from moses_plugins.text.sentence import BLANK, Place, Sentence

_ALNUM = f"{LATIN}{LETTER_FORMS}0-9{NUMERIC_FORMS}"
_WORD = f"[{_ALNUM}_]++"
_FIXED = re.compile(
    rf"""(?<![{_ALNUM}]) (?: [a-z]{{2,8}}:// | www\. ) (?: [!#-&*-;=?-Z_a-z~] | \([\w-]*\) )* [\w/=)]   # a URL
    | (?<![0-9]) % (?: \(\w+\) | [0-9]\$ )? [-+#0]? [0-9*]* (?:\.[0-9*]+)? (?:hh?|ll?|z)? [A-Za-z@] (?![A-Za-z])
    | (?<![0-9]) % [0-9] (?![0-9])
    | \{{\{{ [ ]?[\w.]+[ ]? \}}\}} | \$? \{{ [\w.\[\]]* (?: [!:] [\w.,<>^#%+-]+ )? \}}
    | ⟦ [^ ⟦⟧]+ ⟧                                                                 # typed like our placeholders
    | [\[【] [0-9]+ [\]】]                                                           # a paragraph number
    """,
    re.VERBOSE | re.ASCII,
)
_RUN = re.compile(
    rf"""(?: (?<![{_ALNUM}_)%{HYPHENS}/.\\{BLANK}])
        (?: [{HYPHENS}+±](?=\.?[0-9]) | --?(?=[A-Za-z]) | (?:~|\.\.?)?/(?=[a-z]) | [\\$\#@](?=[{_ALNUM}_])
          | (?<!\w)\.(?=[0-9]) | \.(?=[a-z]) | \((?:[A-Z][a-z]?[0-9₀-₉]*)+\)(?=[0-9₀-₉]) ) )?
    {_WORD}
    (?: (?: [{HYPHENS}/:\\@=+·*±°] | \^[{HYPHENS}+]? | :: | -> | (?<![0-9])\. | \.(?![A-Z][ ]?[A-Za-z])
          | (?<=[0-9]),(?=[0-9]) | (?<=[0-9])[ ]?[×x*][ ]?(?=10[\^{HYPHENS}{NUMERIC_FORMS}]) | × ) {_WORD}
      | \( [{_ALNUM}_,.*+-]* \) (?:{_WORD})? )*+
    (?: (?<=[0-9])[%‰°] | [+\#]{{1,2}}(?![{_ALNUM}(+]) | [′™®]+ | (?<=[a-z])/(?![{_ALNUM}]) )?""",
    re.VERBOSE,
)
_IDENTIFIER = re.compile(r"_|\\|::|\(\)|[A-Za-z]@|^--|^[~.]*/|[A-Za-z]{2}\.[a-z]|\.(?<=[A-Za-z]\.)[a-z]{2}")
# In a language with spaces these are words, even where they touch a digit.
_ORDINARY = re.compile(
    rf"""(?<![{_ALNUM}])
        (?: [A-Z]?[a-z]{{3,}} | [A-Z][a-z]{{2}} | of|to|or|by|is|on | [0-9]+(?:st|nd|rd|th) | [0-9]+0s )
        (?![{_ALNUM}™®])
    | (?<![{_ALNUM}]) [A-Z][A-Za-z]+\.(?=[0-9]) | (?<=[0-9])[a-z]{{4,}}(?![{_ALNUM}])""",
    re.VERBOSE,
)
_UNBROKEN = re.compile(rf"{_WORD}(?:(?<=[0-9])[.,](?=[0-9]){_WORD})*")
has_digit = re.compile(f"[0-9{NUMERIC_FORMS}]").search


def fixed_forms(text: str) -> list[Place]:
    """URLs, format fields and paragraph numbers."""
    return [match.span() for match in _FIXED.finditer(text)]


def is_identifier(run: str) -> bool:
    """Code, a path or an address: whatever words it holds are not to be translated."""
    return _IDENTIFIER.search(run) is not None


def latin_runs(sentence: Sentence) -> Iterator[Place]:
    """Letters and digits, with the signs that tie them together. Ordinary words of the language are left out."""
    text = sentence.text
    for run in _RUN.finditer(text):
        if not run[0].strip("_"):
            continue
        if sentence.is_unspaced or is_identifier(run[0]):
            yield _with_prime(text, *run.span())
        elif not (run[0].isalpha() and run[0][1:].islower()):
            rest = _ORDINARY.sub(lambda word: BLANK * len(word[0]), run[0])
            yield from (
                _with_prime(text, run.start() + it.start(), run.start() + it.end()) for it in _RUN.finditer(rest)
            )


def _with_prime(text: str, start: int, end: int) -> Place:
    """The reference numeral 10', unless the mark closes a quotation."""
    after = text[end : end + 2]
    is_prime = text[start].isdigit() and after[:1] in ("'", "’") and not re.match("[A-Za-z]", after[1:])
    return start, end + (is_prime and not re.search(r"(?<![A-Za-z0-9])['‘][^'’]*$", text[max(start - 40, 0) : start]))


def inside_literals(text: str) -> set[int]:
    """The offsets at which no term may start or end: CO is not in H2CO3, nor index in pg_index."""
    places = [match.span() for match in _UNBROKEN.finditer(text)] + fixed_forms(text)
    places += [run.span() for run in _RUN.finditer(text) if is_identifier(run[0].removesuffix("()"))]
    return {at for start, end in places for at in range(start + 1, end)}
