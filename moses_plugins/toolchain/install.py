"""Unpacking a prebuilt Moses into the per-user folder."""

import re
import shutil
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path

from moses_plugins.downloading import Downloader, RemoteFile
from moses_plugins.errors import UserError
from moses_plugins.formats.lines import StrPath, content_hash, open_bytes
from moses_plugins.toolchain.doctor import check_moses
from moses_plugins.toolchain.finding import Toolchain, tools_near, user_folder
from moses_plugins.toolchain.paths import safe_path

OFFICIAL_RELEASE = "https://www.statmt.org/moses-release/RELEASE-4.0/binaries/ubuntu-17.04.tgz"


def install_toolchain(
    source: StrPath = OFFICIAL_RELEASE,
    *,
    sha256: str | None = None,
    tools: StrPath | None = None,
    notify: Callable[[str], None] = lambda message: None,
    on_bytes: Callable[[int, int], object] = lambda done, total: None,
) -> Toolchain:
    """Install from a URL, a tar archive or a folder. An earlier install stays until the new one is whole."""
    destination = safe_path(user_folder(), "set MOSES_PLUGINS_HOME to a folder with a plain name")
    destination.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=destination.parent) as name:
        scratch = Path(name)
        if Path(source).is_dir():
            if sha256:
                raise UserError(f"{source} is a folder, which has no digest; drop --sha256, or name an archive")
            tree = Path(source).absolute()
        else:
            archive = _download(str(source), scratch, on_bytes) if re.match("https?://", str(source)) else Path(source)
            digest = content_hash(archive)
            notify(f"SHA-256: {digest}")
            if sha256 and sha256.strip().lower() != digest:
                raise UserError(f"{source} has the SHA-256 {digest}, not {sha256}; nothing was installed")
            _unpack(archive, tree := scratch / "unpacked")
        new = _assemble(tree, tools, scratch / "new", str(source))
        findings = [it for it in check_moses(new, new.choose_aligner()) if it.fault]
        for perl in (it for it in findings if it.name == "perl"):
            raise UserError(f"perl: {perl.fault}; nothing was installed. To go on, {perl.remedy}")
        if faults := [it for it in findings if it.name.startswith(name)]:
            raise UserError(
                f"{source}: {Path(faults[0].name).name}: {faults[0].fault}; nothing was installed. "
                "Name a build for this machine, and with --tools the aligner's folder if it lies elsewhere"
            )
        if destination.exists():
            destination.rename(scratch / "old")
        (scratch / "new").rename(destination)
    return Toolchain(destination / "moses", destination / "training-tools")


def _download(url: str, folder: Path, on_bytes: Callable[[int, int], object]) -> Path:
    downloader = Downloader("download the archive some other way, and name the file")
    size = downloader.size(url)
    return downloader.fetch(RemoteFile(url, "archive", size, None), folder, lambda done: on_bytes(done, size))


def _unpack(archive: Path, folder: Path) -> None:
    try:
        with open_bytes(archive) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
            tar.extractall(folder, filter="data")
    except tarfile.FilterError as error:
        raise UserError(f"{archive}: refused, since {error}; nothing was installed") from None
    except tarfile.TarError as error:
        raise UserError(f"{archive}: not a whole tar archive ({error}); download it again") from None


def _assemble(tree: Path, tools: StrPath | None, folder: Path, source: str) -> Toolchain:
    """Copy what EMS needs, and the licence, into the official layout."""
    scripts = next((it for depth in range(4) for it in tree.glob("*/" * depth + "scripts/ems/experiment.perl")), None)
    if scripts is None or not (scripts.parents[2] / "bin").is_dir():
        raise UserError(f"{source} holds no bin/ and scripts/ems/; name a prebuilt Moses, not its source code")
    home = scripts.parents[2]
    new = Toolchain(folder / "moses", folder / "training-tools")
    for origin, copy in ((home / "bin", new.home / "bin"), (home / "scripts", new.home / "scripts")):
        shutil.copytree(origin, copy, ignore=_dangling)
    if (aligner := Path(tools or tools_near(home))).is_dir():
        shutil.copytree(aligner, new.tools, ignore=_dangling)
    for licence in home.glob("COPYING*"):
        shutil.copy(licence, new.home)
    return new


def _dangling(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if not Path(folder, name).exists()]
