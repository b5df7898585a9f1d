"""From dumps, title lists and glossaries to one filtered lexicon."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from moses_plugins.errors import UserError
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.glossary import read_entries, read_glossary
from moses_plugins.formats.languages import Languages, base_language, is_traditional
from moses_plugins.formats.lines import StrPath
from moses_plugins.formats.status import Status
from moses_plugins.lexicon import filters
from moses_plugins.lexicon.dumps.identify import identify
from moses_plugins.lexicon.filters import Rejects
from moses_plugins.settings import LIST_KINDS, one_of
from moses_plugins.text.hanzi import converter
from moses_plugins.text.normalize import fold


@dataclass
class Extraction:
    """The first `from_glossaries` entries are the user's own."""

    entries: list[Entry]
    from_glossaries: int
    rejects: Rejects
    notes: Sequence[str] = ()

    def summary(self) -> str:
        own = f" ({self.from_glossaries} from glossaries, which are not filtered)" if self.from_glossaries else ""
        counts = [f"{reason}: {count}" for reason, count in self.rejects.counts.most_common() if count]
        left_out = f"; left out: {', '.join(counts)}" if counts else ""
        return "\n".join([f"{len(self.entries)} entries kept{own}{left_out}", *self.notes])


def extract_lexicon(
    files: Sequence[StrPath],
    languages: Languages,
    *,
    kind: str = "auto",
    encoding: str = "utf-8",
    chinese_script: str | None = None,
    every_redirect: bool = False,
    keep_rejects: bool = False,
) -> Extraction:
    """`kind` says whether lists are Wikipedia `titles`, which are filtered, or a `glossary`, which is not.

    `chinese_script` is simplified, traditional or keep. By default the language code decides.
    """
    one_of(*LIST_KINDS)(kind)
    rejects = Rejects([] if keep_rejects else None)
    dumps = []
    notes: list[str] = []
    own: list[Entry] = []
    listed: list[Entry] = []
    for path in files:
        if dump := identify(path):
            dumps.append(dump)
            continue
        entries = read_entries(path, languages, encoding)
        is_titles = filters.look_like_titles(entries) if kind == "auto" else kind == "titles"
        if not is_titles and os.path.isfile(path):  # a pipe can be read only once
            entries = read_glossary(path, languages, encoding, notes.append)
        (listed if is_titles else own).extend(entries)
    forbidden = {_key(entry) for entry in chain(own, listed) if entry.extra and entry.status is Status.FORBIDDEN}
    titles: Iterable[Entry] = listed
    if dumps:
        from moses_plugins.lexicon.dumps.join import join_dumps

        titles = join_dumps(dumps, listed, languages, rejects, every_redirect)

    seen: dict[str, Entry] = {}
    _add_new(own, seen, forbidden, rejects)
    from_glossaries = len(seen)
    _add_new(_articles(titles, languages, chinese_script, rejects), seen, forbidden, rejects)
    result = Extraction(list(seen.values()), from_glossaries, rejects, notes)
    if not seen:
        raise UserError(
            f"{', '.join(map(str, files))}: no {'-'.join(languages)} entries ({result.summary()}); "
            "check the languages, and note that dumps since 2013 need page.sql and langlinks.sql"
        )
    return result


def _key(entry: Entry) -> str:
    return f"{fold(entry.source)}\t{fold(entry.target)}"


def _add_new(entries: Iterable[Entry], seen: dict[str, Entry], forbidden: set[str], rejects: Rejects) -> None:
    for entry in entries:
        if "" in (key := _key(entry)).split("\t"):
            rejects.add(entry, filters.EMPTY)
        elif key in forbidden:
            rejects.add(entry, filters.FORBIDDEN)
        elif (first := seen.setdefault(key, entry)) is not entry:
            first.source_abstract = first.source_abstract or entry.source_abstract
            first.target_abstract = first.target_abstract or entry.target_abstract
            rejects.add(entry, filters.DUPLICATE)


def _articles(titles: Iterable[Entry], languages: Languages, script: str | None, rejects: Rejects) -> Iterator[Entry]:
    convert_source, convert_target = (_script_converter(language, script) for language in languages)
    for original in titles:
        entry = filters.without_qualifiers(original)
        if entry.source and entry.target:
            if reason := filters.page_reason(original) or filters.title_reason(entry, languages):
                rejects.add(original, reason)
                continue
            entry.source, entry.source_abstract = (
                convert_source(entry.source),
                convert_source(entry.source_abstract),
            )
            entry.target, entry.target_abstract = (
                convert_target(entry.target),
                convert_target(entry.target_abstract),
            )
        yield entry


def _script_converter(language: str, script: str | None) -> Callable[[str], str]:
    """Chinese Wikipedia mixes both scripts, and a corpus has one."""
    if base_language(language) != "zh" or script == "keep":
        return str
    traditional = script == "traditional" if script else is_traditional(language)
    return converter("s2t" if traditional else "t2s")
