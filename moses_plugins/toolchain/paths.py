"""Which paths can be given to EMS, which pastes them into Perl patterns and shell scripts unquoted."""

import os
import re
import sys
from pathlib import Path

from moses_plugins.errors import UserError
from moses_plugins.formats.lines import StrPath

# EMS rewrites VERSION and steps/ in a path, and takes the other words in a log for a crash.
_UNSAFE = re.compile(r"[^\w./+-]|VERSION|steps(?=/|$)|(?i:error|killed|abort|exception)")


def is_safe(path: StrPath) -> bool:
    return _UNSAFE.search(os.path.abspath(path)) is None


def safe_path(path: StrPath, remedy: str) -> Path:
    """The absolute path, if EMS can work with it."""
    absolute = os.path.abspath(path)
    if unsafe := _UNSAFE.search(absolute):
        raise UserError(f"{absolute}: EMS cannot work with '{unsafe[0]}' in a path; {remedy}")
    return Path(absolute)


def plugin_command() -> str:
    """How a step starts this very installation, whatever is on its PATH."""
    return f"{safe_path(sys.executable, 'install moses_plugins somewhere else')} -m moses_plugins"
