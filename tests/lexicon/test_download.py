import hashlib
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from moses_plugins.api import DumpServer, UserError
from moses_plugins.lexicon.dumps.identify import TABLES

SEARCH = "/other/cirrus_search_index/"


class Mirror(BaseHTTPRequestHandler):
    """Serves `server.files`, and for the next downloads plays the faults in `server.faults`."""

    def do_GET(self):
        self.server.requests.append((self.command, self.path, self.headers))
        body = self.server.files.get(self.path)
        is_download = self.command == "GET" and self.path.endswith(".gz")
        fault = self.server.faults.pop(0) if is_download and self.server.faults else None
        if isinstance(fault, tuple):
            self.send_response(429)
            self.send_header(*fault)
            self.send_header("Content-Length", 0)
            return self.end_headers()
        if body is None or isinstance(fault, int):
            return self.send_error(fault or 404)
        start = 0 if fault == "no range" else int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(body) - start)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write({"cut": body[start : start + 100], "corrupt": body[::-1]}.get(fault, body[start:]))
        return None

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Mirror)
    server.files, server.faults, server.requests = {}, [], []
    server.url = f"http://127.0.0.1:{server.server_port}"
    for wiki in ("enwiki", "jawiki"):
        server.files[f"/{wiki}/"] = b'<a href="20240101/"></a><a href="20240201/"></a>'
        for date, tables in (("20240101", TABLES), ("20240201", TABLES[:1])):  # the newer run is unfinished
            bodies = {f"{wiki}-{date}-{table}.sql.gz": f"{wiki} {table}".encode() * 50 for table in tables}
            sums = "".join(f"{hashlib.sha1(body).hexdigest()}  {name}\n" for name, body in bodies.items())
            bodies[f"{wiki}-{date}-sha1sums.txt"] = sums.encode()
            server.files |= {f"/{wiki}/{date}/{name}": body for name, body in bodies.items()}
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def fetch_page(mirror, folder):
    server = DumpServer(mirror.url, first_wait=0)
    return server.fetch(server.plan(["ja"])[0], folder)


def downloads(mirror):
    return [headers.get("Range") for method, path, headers in mirror.requests if method == "GET" and ".gz" in path]


def test_the_command_says_the_size_and_gets_the_newest_complete_run(cli, mirror, tmp_path):
    command = ("lexicon", "download", "-s", "en", "-t", "ja", "-o", "dumps", "--mirror", mirror.url)
    assert "in all" in cli(*command, "--dry-run")
    assert not downloads(mirror)
    cli(*command, "--one-wiki", "ja", "--contact", "ops@example.org")
    assert {path.name for path in (tmp_path / "dumps").iterdir()} == {f"jawiki-20240101-{it}.sql.gz" for it in TABLES}
    assert "moses-plugins/" in (agent := mirror.requests[-1][2]["User-Agent"]) and "ops@example.org" in agent
    cli(*command)
    assert len(downloads(mirror)) == 8


@pytest.mark.parametrize(
    ("faults", "ranges"),
    [
        (["cut", 429, 503], [None, *["bytes=100-"] * 3]),
        (["cut", "no range"], [None, "bytes=100-"]),
        (["corrupt"], [None, None]),
    ],
)
def test_faults_are_retried_and_resumed(mirror, tmp_path, faults, ranges):
    mirror.faults = faults
    assert fetch_page(mirror, tmp_path).read_bytes() == b"jawiki page" * 50
    assert downloads(mirror) == ranges


@pytest.mark.parametrize(
    ("faults", "cause"), [(["corrupt"] * 2, "checksum"), ([403], "--contact"), (["cut", *[500] * 6], "resume")]
)
def test_a_failed_download_never_takes_the_name(mirror, tmp_path, faults, cause):
    mirror.faults = faults
    with pytest.raises(UserError, match=cause):
        fetch_page(mirror, tmp_path)
    assert not list(tmp_path.glob("[!.]*"))


def test_the_search_index_needs_its_success_mark(mirror):
    mirror.files[SEARCH] = b'<a href="20260104/"></a><a href="20260111/"></a>'
    for date, mark in (("20260104", "_SUCCESS"), ("20260111", "")):
        folder, name = f"{SEARCH}{date}/index_name=jawiki_content/", f"jawiki_content-{date}-00000.json.bz2"
        mirror.files |= {folder: f'<a href="{name}">{mark}'.encode(), folder + name: b"index"}
    shard = DumpServer(mirror.url).plan(["ja"], abstracts="search")[-1]
    assert (shard.name, shard.size) == ("jawiki_content-20260104-00000.json.bz2", 5)
    with pytest.raises(UserError, match="no complete dump"):
        DumpServer(mirror.url).plan(["zh"])
    mirror.files[f"{SEARCH}20260111/index_name=jawiki_content/"] += b"_SUCCESS"
    (shard,) = DumpServer(mirror.url).plan(["ja"], one_wiki="en", abstracts="search", date="20260110")
    assert "20260104" in shard.name


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_wait_is_obeyed_and_told(mirror, tmp_path, monkeypatch, as_date):
    waits, told = [], []
    monkeypatch.setattr(time, "sleep", waits.append)
    mirror.faults = [("Retry-After", formatdate(time.time() + 30_000, usegmt=True) if as_date else 30_000)]
    server = DumpServer(mirror.url, notify=told.append)
    assert server.fetch(server.plan(["ja"])[0], tmp_path).exists()
    assert waits == [pytest.approx(30_000, abs=60)] and "asks us to wait" in told[0]


def test_wikimedia_needs_a_contact():
    with pytest.raises(UserError, match="--contact"):
        DumpServer()
