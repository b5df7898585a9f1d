"""HTTP downloads that resume, retry and are checked before they take their name."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError
from urllib3.util import Retry

from moses_plugins import __version__
from moses_plugins.errors import UserError
from moses_plugins.formats.lines import content_hash

_RETRIES = 5
_TIMEOUT_SECONDS = 60
_PASSING_FAULTS = (408, 429, *range(500, 600))
_WAIT_WORTH_TELLING = 30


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

    def __init__(
        self, remedy: str, contact: str = "", first_wait: float = 1.0, notify: Callable[[str], object] = str
    ) -> None:
        if not contact.isascii() or not contact.isprintable():
            raise UserError("the contact goes into an HTTP header; give an e-mail or web address in ASCII")

        class Telling(Retry):
            def get_retry_after(self, response: Any) -> float | None:
                if (seconds := super().get_retry_after(response)) and seconds > _WAIT_WORTH_TELLING:
                    notify(f"the server asks us to wait {seconds:.0f} s")
                return seconds

        retry = Telling(
            _RETRIES,
            backoff_factor=first_wait,
            status_forcelist=_PASSING_FAULTS,
            raise_on_status=False,
            retry_after_max=sys.maxsize,
        )
        self._remedy, self._session = remedy, requests.Session()
        agent = f"moses-plugins/{__version__}{f' ({contact})' if contact else ''} {requests.utils.default_user_agent()}"
        self._session.headers.update({"User-Agent": agent, "Accept-Encoding": "identity"})
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=retry))

    def fetch(self, file: RemoteFile, folder: Path, on_bytes: Callable[[int], object] = lambda done: None) -> Path:
        """Download or resume one file. It takes its name only once it has been checked."""
        final, partial = folder / file.name, folder / f".{file.name}.part"
        if final.exists() and _is_intact(final, file):
            return final
        folder.mkdir(parents=True, exist_ok=True)
        for _ in range(2):  # a resumed file may have been damaged on disk
            partial.touch()
            furthest = stalls = 0
            while (done := partial.stat().st_size) < file.size:
                furthest, stalls = (done, 0) if done > furthest else (furthest, stalls + 1)
                if stalls > _RETRIES:
                    raise self._gave_up(file.url, "the connection keeps closing early")
                self._append(file, partial, on_bytes)
            if _is_intact(partial, file):
                return partial.replace(final)
            partial.unlink()
        raise UserError(f"{file.url}: the checksum is wrong twice over; {self._remedy}")

    def text(self, url: str) -> str:
        """A listing, or nothing if the server has none there."""
        try:
            with self._open(url) as response:
                return str(response.raw.read(1 << 24), "utf-8", "replace")
        except _NotFound:
            return ""

    def size(self, url: str) -> int:
        with self._open(url, "HEAD") as response:
            if not response.headers.get("Content-Length", "").isdecimal():
                raise UserError(f"{url}: the server gives no size; {self._remedy}")
            return int(response.headers["Content-Length"])

    def _append(self, file: RemoteFile, partial: Path, on_bytes: Callable[[int], object]) -> None:
        done = partial.stat().st_size
        with (
            self._open(file.url, **({"Range": f"bytes={done}-"} if done else {})) as response,
            open(partial, "ab" if response.status_code == 206 else "wb") as stream,
            suppress(HTTPError),  # the next request goes on from here
        ):
            while stream.tell() <= file.size and (block := response.raw.read1(1 << 20)):
                stream.write(block)
                on_bytes(stream.tell())

    @contextmanager
    def _open(self, url: str, method: str = "GET", /, **headers: str) -> Iterator[requests.Response]:
        try:
            with self._session.request(method, url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
                if (status := response.status_code) in _PASSING_FAULTS:
                    raise self._gave_up(url, f"HTTP {status}")
                if not response.ok:
                    raise (_NotFound if status == 404 else UserError)(f"{url}: HTTP {status}; {self._remedy}")
                yield response
        except (requests.RequestException, HTTPError) as error:
            raise self._gave_up(url, str(error).rpartition("Caused by ")[2]) from None

    def _gave_up(self, url: str, cause: str) -> UserError:
        return UserError(f"{url}: {cause}; run the command again to resume, or {self._remedy}")


def _is_intact(path: Path, file: RemoteFile) -> bool:
    return path.stat().st_size == file.size and (not file.sha1 or content_hash(path, algorithm="sha1") == file.sha1)
