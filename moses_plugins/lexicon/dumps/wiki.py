"""What one Wikipedia's dumps say about the pages that link to another."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from moses_plugins.errors import UserError
from moses_plugins.formats.lines import StrPath
from moses_plugins.lexicon.dumps import articles, wikitext
from moses_plugins.lexicon.dumps.identify import Dump
from moses_plugins.lexicon.dumps.sql import Ints, Rows, decode_titles, read_table
from moses_plugins.lexicon.filters import split_qualifier

# After 2013 a few inline links remain, and say nothing about the other pages.
_MIN_SHARE_WITH_INLINE_LINKS = 0.02


def language_links(path: StrPath, *wikis: str) -> list[dict[int, str]]:
    """For each of the wikis, the title that each page number links to."""
    links: list[dict[int, str]] = [{} for _ in wikis]
    for rows in read_table(path, "ll_from", "ll_lang", "ll_title"):
        for found, wiki in zip(links, wikis, strict=True):
            chosen = rows[rows.equals("ll_lang", wiki)]
            found.update(zip(chosen.integers("ll_from").tolist(), chosen.titles("ll_title"), strict=True))
    return links


def _positions(known: Ints, numbers: Ints) -> tuple[np.ndarray, Ints]:
    """Which of the numbers are in the sorted array `known`, and where."""
    positions = known.searchsorted(numbers)
    found = np.append(known, -1)[positions] == numbers
    return found, positions[found]


@dataclass
class Wiki:
    """`links` maps a title here to a title there. `redirects` has only those that `read_titles` was asked for."""

    code: str
    other: str
    dumps: Sequence[Dump]
    links: dict[str, str] = field(default_factory=dict)
    redirects: dict[str, str] = field(default_factory=dict)
    disambiguations: set[str] = field(default_factory=set)
    abstracts: dict[str, str] = field(default_factory=dict)
    other_namespaces: int = 0
    numbered_links: dict[int, str] = field(default_factory=dict)
    _searched: Collection[str] | None = None

    def paths(self, kind: str) -> list[StrPath]:
        return [dump.path for dump in self.dumps if dump.kind == kind]

    def read_links(self) -> None:
        if self.paths("langlinks") and not self.paths("page") and not self.paths("articles"):
            raise UserError(f"{self.paths('langlinks')[0]} names pages by number; add {self.code}wiki's page.sql")
        for path in self.paths("langlinks"):
            self.numbered_links.update(language_links(path, self.other)[0])

    def read_titles(self, wanted: Collection[str], every_redirect: bool, inline_links: bool) -> None:
        """`wanted` are the titles that other files point to."""
        flagged: set[int] = set()
        for path in self.paths("page_props"):
            for rows in read_table(path, "pp_page", "pp_propname"):
                flagged.update(rows[rows.equals("pp_propname", "disambiguation")].integers("pp_page").tolist())
        if self.paths("page") and (self.numbered_links or not inline_links):
            self._read_page_table(wanted, flagged, every_redirect)
        else:
            self._read_articles(wanted, flagged, inline_links)
        self.numbered_links = {}

    def read_abstracts(self, wanted: Collection[str]) -> None:
        """Leads come first and abstract.xml last, since it is the noisiest."""
        if self._searched is None or any(title not in self._searched and title not in self.links for title in wanted):
            for page in self._articles():
                if page.title in wanted and page.title not in self.abstracts:
                    self._read_text(page)
        for kind, read in (("search", articles.read_search_index), ("abstracts", articles.read_abstracts)):
            for path in self.paths(kind):
                for title, abstract in read(path):
                    if title in wanted and not self.abstracts.get(title):
                        self.abstracts[title] = abstract

    def _read_page_table(self, wanted: Collection[str], flagged: set[int], every_redirect: bool) -> None:
        needed = np.array(sorted(self.numbered_links.keys() | flagged), np.int64)
        redirect_pages = []  # kept as bytes: English Wikipedia has over ten million
        for path in self.paths("page"):
            for rows in read_table(path, "page_id", "page_namespace", "page_title", "page_is_redirect"):
                is_needed, _ = _positions(needed, rows.integers("page_id"))
                is_article, is_redirect = (
                    rows.integers("page_namespace") == 0,
                    rows.integers("page_is_redirect") != 0,
                )
                self.other_namespaces += int((is_needed & ~is_article).sum())
                if self.paths("redirect"):
                    chosen = rows[is_article & is_redirect]
                    redirect_pages.append((chosen.integers("page_id"), chosen.joined("page_title")))
                chosen = rows[is_needed & is_article & ~is_redirect]
                for number, title in zip(chosen.integers("page_id").tolist(), chosen.titles("page_title"), strict=True):
                    if number in flagged:
                        self.disambiguations.add(title)
                    if number in self.numbered_links:
                        self.links[title] = self.numbered_links.pop(number)
        self._read_redirect_table(redirect_pages, wanted, every_redirect)

    def _read_redirect_table(self, pages: list[tuple[Ints, bytes]], wanted: Collection[str], every: bool) -> None:
        titles = list(self.links or wanted)
        index_of = {title: index for index, title in enumerate(titles)}
        found = [np.zeros((2, 0), np.int64)]
        for path in self.paths("redirect"):
            for rows in map(_whole_articles, read_table(path, "rd_from", "rd_namespace", "rd_title")):
                targets = np.array([index_of.get(title, -1) for title in rows.titles("rd_title")], np.int64)
                found.append(np.stack([rows.integers("rd_from"), targets])[:, targets >= 0])
        origins, targets = np.concatenate(found, axis=1)
        order = origins.argsort()
        origins, targets = origins[order], targets[order]
        ambiguous = {split_qualifier(title)[0] for title in titles if title.endswith(")")}
        for numbers, joined in pages:
            is_relevant, positions = _positions(origins, numbers)
            aliases = np.array(decode_titles(joined), object)[is_relevant]
            for alias, target in zip(aliases, targets[positions].tolist(), strict=True):
                if every or alias.endswith(")") or alias in wanted or alias in ambiguous:
                    self.redirects[alias] = titles[target]

    def _articles(self) -> Iterator[articles.Page]:
        return (page for path in self.paths("articles") for page in articles.read_pages(path) if page.is_article)

    def _read_articles(self, wanted: Collection[str], flagged: set[int], inline_links: bool) -> None:
        count = 0
        for page in self._articles():
            if target := wikitext.redirect_target(page.text):
                if "#" not in target:
                    self.redirects[page.title] = target
                continue
            count += 1
            link = (
                wikitext.language_link(page.text, self.other) if inline_links else self.numbered_links.get(page.number)
            )
            if link is not None:
                self.links[page.title] = link
            if page.number in flagged:
                self.disambiguations.add(page.title)
            if link is not None or page.title in wanted:
                self._read_text(page)
        if inline_links and wanted and len(self.links) < _MIN_SHARE_WITH_INLINE_LINKS * count:
            self.links = {}
        self._searched = wanted

    def _read_text(self, page: articles.Page) -> None:
        self.abstracts[page.title] = wikitext.lead(page.text)
        if wikitext.is_disambiguation(page.text):
            self.disambiguations.add(page.title)


def _whole_articles(redirects: Rows) -> Rows:
    """A redirect to a section or to another wiki is no synonym of the page."""
    chosen = redirects.integers("rd_namespace") == 0
    for column in {"rd_fragment", "rd_interwiki"}.intersection(redirects.columns):
        chosen &= redirects.is_empty(column)
    return redirects[chosen]
