"""Choosing and fetching Wikimedia's dump files."""

import hashlib
import http.client
import re
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

from moses_plugins import __version__
from moses_plugins.errors import UserError
from moses_plugins.lexicon.dumps.identify import TABLES, wiki_code

T = TypeVar("T")

WIKIMEDIA = "https://dumps.wikimedia.org"
_ATTEMPTS = 6
_TIMEOUT_SECONDS = 60
_LONGEST_WAIT_SECONDS = 120


@dataclass(frozen=True)
class RemoteFile:
    """The search index is published without checksums, so its files are checked by size alone."""

    url: str
    name: str
    size: int
    sha1: str | None


class _NotFound(UserError):
    pass


class DumpServer:
    """One connection at a time, since Wikimedia refuses more than a few."""

    def __init__(self, mirror: str = WIKIMEDIA, contact: str = "", first_wait: float = 1.0) -> None:
        if not re.match("https?://[^/]", mirror):
            raise UserError(f"'{mirror}' is not a mirror's address; begin it with https://")
        if not contact.isascii() or not contact.isprintable():
            raise UserError("the contact goes into an HTTP header; give an e-mail or web address in ASCII")
        self._mirror = mirror.rstrip("/")
        self._agent = f"moses-plugins/{__version__} ({contact or 'bilingual lexicons for Moses'}) Python-urllib"
        self._first_wait = first_wait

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
            files += self._search_files(wiki) if abstracts == "search" else []
        return files

    def fetch(self, file: RemoteFile, folder: Path, on_bytes: Callable[[int], object] = lambda done: None) -> Path:
        """Download or resume one file. It takes its name only once it has been checked."""
        final, partial = folder / file.name, folder / f".{file.name}.part"
        if final.exists() and _is_intact(final, file):
            return final
        folder.mkdir(parents=True, exist_ok=True)
        for _ in range(2):  # a resumed file may have been damaged on disk
            self._retrying(file.url, lambda: self._append(file, partial, on_bytes), lambda: _size(partial))
            if _is_intact(partial, file):
                return partial.replace(final)
            partial.unlink()
        raise UserError(f"{file.url}: the checksum is wrong twice over; try another --mirror or --date")

    def _run_files(self, wiki: str, parts: list[str], date: str | None) -> list[RemoteFile]:
        for run in [date] if date else [*self._dates(f"{self._mirror}/{wiki}/"), "latest"]:
            base = f"{self._mirror}/{wiki}/{run}/{wiki}-{run}-"
            listed = re.findall(r"([0-9a-f]{40})\s+\*?(\w+-\w+-([\w.-]+))", self._text(f"{base}sha1sums.txt"))
            sums = {part: (name, sha1) for sha1, name, part in listed}
            if all(part in sums for part in parts):
                return [
                    RemoteFile(base + part, sums[part][0], self._size(base + part), sums[part][1]) for part in parts
                ]
        raise UserError(
            f"{self._mirror}/{wiki}/ has no complete dump{f' of {date}' * bool(date)}; check the language and --date"
        )

    def _search_files(self, wiki: str) -> list[RemoteFile]:
        root = f"{self._mirror}/other/cirrus_search_index/"
        for run in self._dates(root):
            base = f"{root}{run}/index_name={wiki}_content/"
            listing = unquote(self._text(base))
            if "_SUCCESS" in listing:
                names = sorted(set(re.findall(rf"{wiki}_content-\d+-\d+\.json\.bz2", listing)))
                return [RemoteFile(base + name, name, self._size(base + name), None) for name in names]
        raise UserError(f"{root} has no complete search index of {wiki}; use --abstracts articles")

    def _dates(self, url: str) -> list[str]:
        return sorted(set(re.findall(r'href="[^"]*?(\d{8})/?"', self._text(url))), reverse=True)

    def _open(self, url: str, method: str = "GET", **headers: str) -> Any:
        request = urllib.request.Request(url, headers={"User-Agent": self._agent, **headers}, method=method)
        return urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS)

    def _text(self, url: str) -> str:
        """A listing, or nothing if the server has none there."""

        def read() -> str:
            with self._open(url) as response:
                return str(response.read(1 << 24).decode("utf-8", "replace"))

        try:
            return self._retrying(url, read)
        except _NotFound:
            return ""

    def _size(self, url: str) -> int:
        def ask() -> int:
            with self._open(url, "HEAD") as response:
                if not response.headers.get("Content-Length", "").isdecimal():
                    raise UserError(f"{url}: the server gives no size; try another --mirror")
                return int(response.headers["Content-Length"])

        return self._retrying(url, ask)

    def _append(self, file: RemoteFile, partial: Path, on_bytes: Callable[[int], object]) -> None:
        done = _size(partial)
        if done >= file.size and partial.exists():
            return
        with (
            self._open(file.url, **({"Range": f"bytes={done}-"} if done else {})) as response,
            open(partial, "ab" if response.status == 206 else "wb") as stream,
        ):
            while stream.tell() <= file.size and (block := response.read1(1 << 20)):
                stream.write(block)
                on_bytes(stream.tell())
        if _size(partial) < file.size:
            raise ConnectionError("the connection closed early")

    def _retrying(self, url: str, action: Callable[[], T], progress: Callable[[], int] = int) -> T:
        """Attempts that got further than any before do not count."""
        failures, furthest = 0, progress()
        while True:
            wait = self._first_wait * 2**failures
            try:
                return action()
            except urllib.error.HTTPError as error:
                error.close()
                if error.code < 500 and error.code not in (408, 429):
                    remedy = "name yourself with --contact" if error.code == 403 else "check --mirror and --date"
                    kind = _NotFound if error.code == 404 else UserError
                    raise kind(f"{url}: HTTP {error.code}; {remedy}") from None
                asked = error.headers.get("Retry-After", "")
                cause, wait = f"HTTP {error.code}", int(asked) if asked.isdecimal() else wait
            except (urllib.error.URLError, http.client.HTTPException, ConnectionError, TimeoutError) as error:
                cause = str(getattr(error, "reason", error))
            failures, furthest = (0, progress()) if progress() > furthest else (failures + 1, furthest)
            if failures == _ATTEMPTS:
                raise UserError(f"{url}: {cause}; run the command again to resume, or try another --mirror")
            time.sleep(min(wait, _LONGEST_WAIT_SECONDS))


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _is_intact(path: Path, file: RemoteFile) -> bool:
    if _size(path) != file.size or file.sha1 is None:
        return _size(path) == file.size
    digest = hashlib.sha1(usedforsecurity=False)
    with open(path, "rb") as stream:
        while block := stream.read(1 << 20):
            digest.update(block)
    return digest.hexdigest() == file.sha1
