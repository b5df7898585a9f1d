import hashlib
import io
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.conftest import NO_MOSES


@pytest.fixture
def user(tmp_path):
    return {**NO_MOSES, "MOSES_PLUGINS_HOME": str(tmp_path / "home"), "no_proxy": "127.0.0.1"}


def archive(path, members):
    """A member whose value is text is a link to it."""
    with tarfile.open(path, "w:gz") as tar:
        for name, value in members.items():
            info = tarfile.TarInfo(name)
            if isinstance(value, str):
                info.type, info.linkname, value = tarfile.SYMTYPE, value, b""
            info.size = len(value)
            tar.addfile(info, io.BytesIO(value))
    return path


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"../../../escaped": b"x"}, "refused"),
        ({"{tmp}/escaped": b"x"}, "holds no bin/"),  # unpacked inside, without the leading slash
        ({"link": "../../..", "link/escaped": b"x"}, "refused"),
        ({"README": b"x"}, "holds no bin/"),
        ({"m/bin/moses": b"x", "m/scripts/ems/experiment.perl": b"1;"}, "missing; nothing was installed"),
    ],
)
def test_a_bad_archive_installs_nothing(cli, user, tmp_path, members, cause):
    path = archive(tmp_path / "a.tgz", {name.format(tmp=tmp_path): value for name, value in members.items()})
    assert cause in cli("toolchain", "install", path, env=user, fails=True)
    assert sorted(it.name for it in tmp_path.rglob("*")) == ["a.tgz", "home"]


def test_a_wrong_digest_or_a_cut_archive_is_refused(cli, user, tmp_path, write):
    path = archive(tmp_path / "a.tgz", {"README": bytes(range(256)) * 400})
    message = cli("toolchain", "install", path, "--sha256", "0" * 64, env=user, fails=True)
    assert hashlib.sha256(path.read_bytes()).hexdigest() in message
    assert "cut.tgz" in cli("toolchain", "install", write("cut.tgz", path.read_bytes()[:300]), env=user, fails=True)


def test_the_doctor_says_how_to_get_moses(cli, user):
    assert "toolchain install" in cli("doctor", env=user, fails=True)


def test_real_moses_from_a_folder_and_from_a_url(cli, moses, user, example, tmp_path):
    cli("toolchain", "install", moses.home, "--tools", moses.tools, env=user)
    installed = tmp_path / "home" / "toolchain"
    with tarfile.open(tmp_path / "release.tgz", "w:gz", compresslevel=1) as tar:
        tar.add(installed, "ubuntu-17.04")
    digest = hashlib.sha256((tmp_path / "release.tgz").read_bytes()).hexdigest()

    (installed / "moses/bin/kbmira").write_bytes(b"\x7fELF for another machine")
    assert "toolchain install" in cli("doctor", env=user, fails=True)
    assert "kbmira: it does not start" in cli("run", example / "recipe.yaml", env=user, fails=True)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/release.tgz"
        assert digest in cli("toolchain", "install", url, "--sha256", digest, env=user)
        server.shutdown()
    assert "FAULT" not in cli("doctor", env=user)
    (example / "r.yaml").write_text("{source: zh, target: ja, train: train, dev: dev, test: test, tuning_runs: 0}")
    assert cli("run", example / "r.yaml", env=user).startswith("engine: Moses")
