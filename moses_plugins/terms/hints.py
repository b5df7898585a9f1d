"""What the decoder is told about the terms of its input, as Moses' XML markup."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from moses_plugins.formats.corpus import Pair
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import UNSPACED, base_language
from moses_plugins.parallel import map_items
from moses_plugins.terms.dates import date_placeholder
from moses_plugins.terms.people import PERSON, english_names
from moses_plugins.terms.placeholders import Masker, blanked, placeholder
from moses_plugins.terms.unknown import UnknownWords
from moses_plugins.text import xmlinput
from moses_plugins.text.detokenize import join_unspaced
from moses_plugins.text.matching import PhraseMatcher, Span, longest_first, phrase_key
from moses_plugins.text.normalize import fold
from moses_plugins.text.subwords import join_subwords
from moses_plugins.text.tokenize import tokenizer
from moses_plugins.text.xmlinput import tokens_of


def hint(
    lines: Sequence[str], corpus: Iterable[Pair], terms: Iterable[Entry], masker: Masker, jobs: int | None = None
) -> list[str]:
    """Offer each term's translation, mask dates and names, and respell unknown words.

    `lines` are tokenized like the training `corpus`, which is read twice. Spans that the lexicon
    has annotated keep its translation.
    """
    unknown = UnknownWords((source for source, _ in corpus), masker.languages)
    offers = _offers(lines, corpus, terms, masker.languages[1], jobs)
    matcher = PhraseMatcher(offers)

    def marked_up(tokens: list[str]) -> Iterator[str]:
        spans = _masks(tokens, masker, offers)
        for start, end, key in longest_first(matcher.find(blanked(tokens, spans))):
            spans[start, end] = xmlinput.translated(" ".join(tokens[start:end]), offers[key])
        markups = {start: (end, markup) for (start, end), markup in spans.items()}
        position = 0
        while position < len(tokens):
            word = tokens[position]
            position, markup = markups.get(position, (position + 1, ""))
            respelt = not markup and unknown.respelt(word)
            yield markup or (xmlinput.translated(word, respelt) if respelt else word)

    def hinted(line: str) -> Iterator[str]:
        for index, text in enumerate(xmlinput.TRANSLATED_SPAN.split(line)):
            yield from (
                [_lexicon_entry(text, masker)]
                if index % 2
                else marked_up([it for word in xmlinput.input_tokens(text) for it in unknown.parts(word)])
            )

    return [" ".join(hinted(line)) for line in lines]


def _masks(tokens: list[str], masker: Masker, offers: dict[str, str]) -> dict[Span, str]:
    masks = {}
    if rules := masker.dates:
        for start, end, date in rules.in_source(tokens):
            masks[start, end] = xmlinput.masked(date_placeholder(date), rules.translation(date))
    if masker.people:
        for start, end, name in masker.people.in_source(blanked(tokens, masks)):
            key = phrase_key(tokens[start:end])
            is_guess = key not in masker.people.names
            masks[start, end] = xmlinput.masked(PERSON, offers.get(key, name) if is_guess else name)
    for start, end in masker.spans(blanked(tokens, masks)):
        masks[start, end] = xmlinput.masked(placeholder(tokens[start:end]), _as_copied(tokens[start:end], masker))
    return masks


def _lexicon_entry(markup: str, masker: Masker) -> str:
    """A person gets the placeholder that the others have."""
    words = tokens_of(xmlinput.translation_in(markup))
    is_person = masker.people and english_names(words) == [(0, len(words))]
    return xmlinput.masked(PERSON, " ".join(words)) if is_person else markup


def _as_copied(tokens: list[str], masker: Masker) -> str:
    """A language with spaces would keep those that a segmenter put into `1.5`."""
    text = join_subwords(" ".join(tokens))
    source, target = (base_language(code) in UNSPACED for code in masker.languages)
    return join_unspaced(text.split()) if source and not target else text.replace(" @-@ ", "-")


def _offers(
    lines: Sequence[str], corpus: Iterable[Pair], terms: Iterable[Entry], language: str, jobs: int | None
) -> dict[str, str]:
    """The first translation of each term in `lines`, in the tokens and the case that it mostly has in training."""
    targets: dict[str, str] = {}
    for term in terms:
        targets.setdefault(fold(term.source), term.target)
    sources = PhraseMatcher(targets)
    needed = {key: targets[key] for line in lines for _, _, key in sources.find(tokens_of(line))}
    matcher = PhraseMatcher(needed.values())

    def spellings_in(pair: Pair) -> list[tuple[str, str]]:
        tokens = tokens_of(pair[1])
        return [(key, " ".join(tokens[start:end])) for start, end, key in matcher.find(tokens)]

    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for found in map_items(spellings_in, corpus, jobs):
        for key, text in found:
            spellings[key][text] += 1
    offers = {
        key: seen.most_common(1)[0][0] if (seen := spellings.get(fold(target))) else tokenizer(language)(target)
        for key, target in needed.items()
    }
    return {key: text for key, text in offers.items() if xmlinput.is_quotable(text)}
