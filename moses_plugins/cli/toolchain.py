"""`toolchain install` and `doctor`."""

from moses_plugins.cli import common
from moses_plugins.cli.common import Arguments, Commands
from moses_plugins.errors import UserError


def register(commands: Commands) -> None:
    install = common.command(common.group(commands, "toolchain", "Get a prebuilt Moses."), "install", _install)
    install.add_argument("source", nargs="?", metavar="SOURCE", help="a URL, archive or folder (default: release 4.0)")
    install.add_argument("--sha256", metavar="DIGEST", help="refuse an archive with any other digest")
    install.add_argument("--tools", metavar="DIR", help="the folder with GIZA++ or MGIZA, if SOURCE lacks it")
    common.command(commands, "doctor", _doctor)


def _install(arguments: Arguments) -> None:
    """Unpack a prebuilt Moses where every command finds it."""
    from tqdm import tqdm

    from moses_plugins.toolchain.install import OFFICIAL_RELEASE, install_toolchain

    with tqdm(unit="B", unit_scale=True, disable=None, delay=1, leave=False) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        toolchain = install_toolchain(
            arguments.source or OFFICIAL_RELEASE,
            sha256=arguments.sha256,
            tools=arguments.tools,
            notify=lambda line: common.emit([line]),
            on_bytes=show,
        )
    common.emit([f"Moses: {toolchain.home}", f"aligner: {toolchain.tools}"])


def _doctor(arguments: Arguments) -> None:
    """Start every program that we need, and say how to get what is missing."""
    from moses_plugins.toolchain import doctor
    from moses_plugins.toolchain.finding import find_toolchain

    findings = list(doctor.check_libraries())
    if toolchain := find_toolchain():
        for aligner in toolchain.aligners() or [toolchain.choose_aligner()]:
            findings += doctor.check_moses(toolchain, aligner)
    else:
        findings.append(doctor.Finding("Moses", "not found, so recipes run on Thot, a preview", doctor.GET_MOSES))
    common.emit(f"FAULT {it.name}: {it.fault}" if it.fault else f"ok    {it.name}" for it in dict.fromkeys(findings))
    if remedies := dict.fromkeys(finding.remedy for finding in findings if finding.fault):
        raise UserError(f"not everything is in place; {'; '.join(remedies)}")
