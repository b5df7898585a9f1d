"""HTTP downloads that resume, retry and are checked before they take their name."""

import http.client
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from moses_plugins import __version__
from moses_plugins.errors import UserError
from moses_plugins.formats.lines import content_hash

_ATTEMPTS = 6
_TIMEOUT_SECONDS = 60
_LONGEST_WAIT_SECONDS = 120


@dataclass(frozen=True)
class RemoteFile:
    """A file that is published without a checksum is checked by size alone."""

    url: str
    name: str
    size: int
    sha1: str | None


class _NotFound(UserError):
    pass


class Downloader:
    """One connection at a time, since Wikimedia refuses more than a few. `remedy` ends each message."""

    def __init__(self, remedy: str, contact: str = "", first_wait: float = 1.0) -> None:
        if not contact.isascii() or not contact.isprintable():
            raise UserError("the contact goes into an HTTP header; give an e-mail or web address in ASCII")
        self._remedy = remedy
        self._agent = f"moses-plugins/{__version__} ({contact or 'plugins for Moses'}) Python-urllib"
        self._first_wait = first_wait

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
        raise UserError(f"{file.url}: the checksum is wrong twice over; {self._remedy}")

    def _open(self, url: str, method: str = "GET", **headers: str) -> Any:
        request = urllib.request.Request(url, headers={"User-Agent": self._agent, **headers}, method=method)
        return urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS)

    def text(self, url: str) -> str:
        """A listing, or nothing if the server has none there."""

        def read() -> str:
            with self._open(url) as response:
                return str(response.read(1 << 24).decode("utf-8", "replace"))

        try:
            return self._retrying(url, read)
        except _NotFound:
            return ""

    def size(self, url: str) -> int:
        def ask() -> int:
            with self._open(url, "HEAD") as response:
                if not response.headers.get("Content-Length", "").isdecimal():
                    raise UserError(f"{url}: the server gives no size; {self._remedy}")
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

    def _retrying[T](self, url: str, action: Callable[[], T], progress: Callable[[], int] = int) -> T:
        """Attempts that got further than any before do not count."""
        failures, furthest = 0, progress()
        while True:
            wait = self._first_wait * 2**failures
            try:
                return action()
            except urllib.error.HTTPError as error:
                error.close()
                if error.code < 500 and error.code not in (408, 429):
                    kind = _NotFound if error.code == 404 else UserError
                    raise kind(f"{url}: HTTP {error.code}; {self._remedy}") from None
                asked = error.headers.get("Retry-After", "")
                cause, wait = f"HTTP {error.code}", int(asked) if asked.isdecimal() else wait
            except (urllib.error.URLError, http.client.HTTPException, ConnectionError, TimeoutError) as error:
                cause = str(getattr(error, "reason", error))
            failures, furthest = (0, progress()) if progress() > furthest else (failures + 1, furthest)
            if failures == _ATTEMPTS:
                raise UserError(f"{url}: {cause}; run the command again to resume, or {self._remedy}")
            time.sleep(min(wait, _LONGEST_WAIT_SECONDS))


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _is_intact(path: Path, file: RemoteFile) -> bool:
    return _size(path) == file.size and (file.sha1 is None or content_hash(path, algorithm="sha1") == file.sha1)
