"""Title pairs from the dumps of two wikis, or of one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from moses_plugins.errors import UserError
from moses_plugins.formats.entries import Entry
from moses_plugins.formats.languages import Languages
from moses_plugins.lexicon.dumps.identify import Dump, wiki_code
from moses_plugins.lexicon.dumps.wiki import Wiki, language_links
from moses_plugins.lexicon.filters import DISAMBIGUATION, NAMESPACE, Rejects, split_qualifier
from moses_plugins.text.normalize import fold

ONE_WAY = "linked one way only"


def join_dumps(
    dumps: Sequence[Dump],
    listed: list[Entry],
    languages: Languages,
    rejects: Rejects,
    every_redirect: bool = False,
) -> Iterator[Entry]:
    """The linked pairs and the `listed` ones, with abstracts, and after them the redirects that add a sense."""
    codes = [wiki_code(language) for language in languages]
    listed = listed + [entry for dump in dumps if dump.wiki not in codes for entry in _through_third_wiki(dump, codes)]
    source, target = (Wiki(code, other, [d for d in dumps if d.wiki == code]) for code, other in (codes, codes[::-1]))
    source.read_links()
    target.read_links()
    inline_links = not any(dump.kind == "langlinks" for dump in dumps)
    wanted = {entry.source for entry in listed}.union(target.numbered_links.values())
    source.read_titles(wanted, every_redirect, inline_links)
    wanted = {entry.target for entry in listed}.union(source.links.values())
    target.read_titles(wanted, False, inline_links)
    rejects.counts[NAMESPACE] += source.other_namespaces if source.links else target.other_namespaces

    entries = [*_linked_pairs(source, target, rejects), *listed]
    source.read_abstracts({entry.source for entry in entries})
    target.read_abstracts({entry.target for entry in entries})
    for entry in entries:
        entry.source_abstract = entry.source_abstract or source.abstracts.get(entry.source, "")
        entry.target_abstract = entry.target_abstract or target.abstracts.get(entry.target, "")
    is_page = [it.source not in source.disambiguations and it.target not in target.disambiguations for it in entries]
    for entry in (entry for entry, keep in zip(entries, is_page, strict=True) if not keep):
        rejects.add(entry, DISAMBIGUATION)
    entries = [entry for entry, keep in zip(entries, is_page, strict=True) if keep]
    return chain(entries, _redirect_senses(entries, source.redirects, every_redirect))


def _through_third_wiki(dump: Dump, codes: list[str]) -> list[Entry]:
    """A page of any wiki that links to both languages gives a pair."""
    if dump.kind != "langlinks":
        raise UserError(f"{dump.path} is from {dump.wiki}wiki, not {codes[0]}wiki or {codes[1]}wiki; leave it out")
    sources, targets = language_links(dump.path, *codes)
    return [Entry(title, targets[number]) for number, title in sources.items() if number in targets]


def _linked_pairs(source: Wiki, target: Wiki, rejects: Rejects) -> Iterator[Entry]:
    both = bool(source.links and target.links)
    for title, link in source.links.items():
        entry = Entry(title, target.redirects.get(link, link))
        back = target.links.get(entry.target, "")
        if not both or source.redirects.get(back, back) == title:
            yield entry
        else:
            rejects.add(entry, ONE_WAY)
    for title, link in target.links.items():
        entry = Entry(source.redirects.get(link, link), title)
        forth = source.links.get(entry.source, "")
        if not source.links:
            yield entry
        elif target.redirects.get(forth, forth) != title:
            rejects.add(entry, ONE_WAY)


def _redirect_senses(entries: list[Entry], redirects: dict[str, str], every: bool) -> list[Entry]:
    """Most redirects are misspellings and subtopics, so by default only those that compete for a title count."""
    destinations = set(redirects.values())
    by_title = {entry.source: entry for entry in entries if entry.source in destinations}
    aliases = [
        Entry(alias, entry.target, None, entry.source_abstract, entry.target_abstract)
        for alias, title in redirects.items()
        if (entry := by_title.get(title))
    ]
    if every or not aliases:
        return aliases

    def bare(entry: Entry) -> str:
        return fold(split_qualifier(entry.source)[0])

    senses = defaultdict(set)
    for alias in aliases:
        senses[bare(alias)].add(alias.target)
    for entry in entries:
        if (key := bare(entry)) in senses:
            senses[key].add(entry.target)
    return [alias for alias in aliases if len(senses[bare(alias)]) > 1]
