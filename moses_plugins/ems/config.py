"""An EMS config that can be queried as EMS reads it, and edited without disturbing the rest."""

import re
from dataclasses import dataclass
from pathlib import Path

from moses_plugins.errors import UserError
from moses_plugins.formats.atomic import atomic_paths
from moses_plugins.formats.lines import StrPath

_VARIABLE = re.compile(r"\$(?:([a-z][a-z\-:\d]*)|\{([a-z][a-z\-:\d]*)\})", re.IGNORECASE | re.ASCII)
_MAX_VALUE_CHARACTERS = 100_000


@dataclass(frozen=True)
class _Setting:
    value: str
    start: int
    end: int


class EmsConfig:
    """Settings are named as in EMS: `TRAINING:script`, `CORPUS:train:raw-stem`."""

    def __init__(self, text: str, name: str = "config") -> None:
        self.name = name
        self._lines = text.split("\n")
        self._parse()

    @classmethod
    def read(cls, path: StrPath) -> EmsConfig:
        # EMS reads bytes, so a comment in any encoding must survive.
        return cls(Path(path).read_bytes().decode("utf-8-sig", "surrogateescape"), str(path))

    def write(self, path: StrPath) -> None:
        with atomic_paths(path) as (partial,):
            partial.write_bytes(str(self).encode("utf-8", "surrogateescape"))

    def __str__(self) -> str:
        return "\n".join(self._lines)

    def __contains__(self, key: str) -> bool:
        return key in self._settings

    def settings(self) -> list[str]:
        return list(self._settings)

    def sections(self, module: str) -> list[str]:
        """The active sections of a module that has several, such as `CORPUS:train`."""
        return [section for section in self._section_ends if section.startswith(f"{module}:")]

    def find(self, key: str) -> str | None:
        """The setting that EMS would use for `key`: its own, its module's or the general one."""
        module, *_, name = key.split(":")
        return next((known for known in (key, f"{module}:{name}", f"GENERAL:{name}") if known in self), None)

    def raw(self, key: str) -> str:
        """The value as it is written, without its quotation marks. Empty if there is none."""
        found = self.find(key)
        value = self._settings[found].value if found else ""
        return value[1:-1] if len(value) > 1 and value[0] == value[-1] == '"' else value

    def get(self, key: str) -> str:
        """The value with its variables filled in. Empty if there is none."""
        found = self.find(key) or key
        section = found.rpartition(":")[0]

        def substitute(variable: re.Match[str]) -> str:
            name = variable[1] or variable[2]
            other = self.find(name if ":" in name else f"{section}:{name}")
            if other is None:
                raise UserError(f"{self.where(found)}: ${name} is not defined; define it under [GENERAL]")
            return self.get(other)

        if found not in self._resolved:
            self._resolved[found] = None
            self._resolved[found] = _VARIABLE.sub(substitute, self.raw(found))
        value = self._resolved[found]
        if value is None or len(value) > _MAX_VALUE_CHARACTERS:
            raise UserError(f"{self.where(found)}: the variables of {found} never resolve; write its value out")
        return value

    def where(self, key: str) -> str:
        return f"{self.name}, line {self._settings[key].start + 1}"

    def set(self, key: str, value: object, comment: str = "") -> None:
        """Replace a setting in place, or add it at the end of its section."""
        section, _, name = key.rpartition(":")
        text = str(value)
        lines = [f'{name} = "{text}"' if " " in text or not text else f"{name} = {text}"]
        if comment:
            lines.insert(0, f"# {comment}")
        if key in self:
            old = self._settings[key]
            _, hash_sign, remark = self._lines[old.start].partition("#")
            lines[-1] += f" #{remark}" if hash_sign else ""
            self._lines[old.start : old.end] = lines
        elif section in self._section_ends:
            end = self._section_ends[section]
            self._lines[end:end] = [""] * bool(comment) + lines
        else:
            self._lines += [""] * bool(self._lines[-1]) + [f"[{section}]", "", *lines, ""]
        self._parse()

    def disable(self, key: str, reason: str = "") -> None:
        """Turn a setting into a comment."""
        while key in self:
            old = self._settings[key]
            lines = [f"#{line}" for line in self._lines[old.start : old.end]]
            self._lines[old.start : old.end] = [f"# {reason}"] * bool(reason) + lines
            self._parse()

    def _parse(self) -> None:
        self._settings: dict[str, _Setting] = {}
        self._section_ends: dict[str, int] = {}
        self._resolved: dict[str, str | None] = {}
        section, active, end = "GENERAL", True, 0
        while end < len(self._lines):
            start, end = end, end + 1
            line = self._lines[start].partition("#")[0]
            if not line.strip():
                continue
            while line.rstrip().endswith("\\"):
                if end == len(self._lines):  # whatever we added would become part of it
                    raise UserError(f"{self.name}, line {start + 1}: the last line is continued; remove the backslash")
                line, end = f"{line.rstrip()[:-1].rstrip()} {self._lines[end]}", end + 1
            if header := re.match(r"\[(.+)\]", line):
                section, active = header[1], "ignore" not in line.lower()
            elif active:
                setting = re.match(r"(\S+) = (.+)", line)
                if setting is None:
                    raise UserError(
                        f"{self.name}, line {start + 1}: EMS cannot read this line; "
                        "write it as 'name = value', not indented and with both spaces"
                    )
                self._settings[f"{section}:{setting[1]}"] = _Setting(" ".join(setting[2].split()), start, end)
            if active:
                self._section_ends[section] = end
