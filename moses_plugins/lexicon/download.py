"""Choosing the dump files of a language pair on Wikimedia's server or a mirror."""

import re
from collections.abc import Callable, Sequence
from urllib.parse import unquote, urlsplit

from moses_plugins.downloading import Downloader, RemoteFile
from moses_plugins.errors import UserError
from moses_plugins.lexicon.dumps.identify import TABLES, wiki_code

WIKIMEDIA = "https://dumps.wikimedia.org"


class DumpServer(Downloader):
    def __init__(
        self, mirror: str = WIKIMEDIA, contact: str = "", first_wait: float = 1.0, notify: Callable[[str], object] = str
    ) -> None:
        if not re.match("https?://[^/]", mirror):
            raise UserError(f"'{mirror}' is not a mirror's address; begin it with https://")
        if not contact.strip() and urlsplit(mirror).hostname == urlsplit(WIKIMEDIA).hostname:
            raise UserError("Wikimedia asks who is downloading; give your e-mail or web address with --contact")
        super().__init__("name yourself with --contact, or try another --mirror or --date", contact, first_wait, notify)
        self._mirror = mirror.rstrip("/")

    def plan(
        self,
        languages: Sequence[str],
        *,
        one_wiki: str | None = None,
        abstracts: str = "none",
        date: str | None = None,
    ) -> list[RemoteFile]:
        """The files of each wiki's newest complete run. `abstracts` is none, articles or search."""
        files = []
        for language in languages:
            wiki = f"{wiki_code(language).replace('-', '_')}wiki"
            parts = [f"{table}.sql.gz" for table in TABLES] if one_wiki in (None, language) else []
            parts += ["pages-articles.xml.bz2"] * (abstracts == "articles")
            files += self._run_files(wiki, parts, date) if parts else []
            files += self._search_files(wiki, date) if abstracts == "search" else []
        return files

    def _run_files(self, wiki: str, parts: list[str], date: str | None) -> list[RemoteFile]:
        for run in [date] if date else [*self._dates(f"{self._mirror}/{wiki}/"), "latest"]:
            base = f"{self._mirror}/{wiki}/{run}/{wiki}-{run}-"
            listed = re.findall(r"([0-9a-f]{40})\s+\*?(\w+-\w+-([\w.-]+))", self.text(f"{base}sha1sums.txt"))
            sums = {part: (name, sha1) for sha1, name, part in listed}
            if all(part in sums for part in parts):
                return [RemoteFile(base + part, sums[part][0], self.size(base + part), sums[part][1]) for part in parts]
        raise UserError(
            f"{self._mirror}/{wiki}/ has no complete dump{f' of {date}' * bool(date)}; check the language and --date"
        )

    def _search_files(self, wiki: str, date: str | None) -> list[RemoteFile]:
        """The index is dumped on other days than the wiki, so it is the last one up to `date`."""
        root = f"{self._mirror}/other/cirrus_search_index/"
        for run in (run for run in self._dates(root) if run <= (date or run)):
            base = f"{root}{run}/index_name={wiki}_content/"
            listing = unquote(self.text(base))
            if "_SUCCESS" in listing:
                names = sorted(set(re.findall(rf"{wiki}_content-\d+-\d+\.json\.bz2", listing)))
                return [RemoteFile(base + name, name, self.size(base + name), None) for name in names]
        until = f" up to {date}" if date else ""
        raise UserError(f"{root} has no complete search index of {wiki}{until}; use --abstracts articles")

    def _dates(self, url: str) -> list[str]:
        return sorted(set(re.findall(r'href="[^"]*?(\d{8})/?"', self.text(url))), reverse=True)
