"""A comparison as a table: for the terminal, in Markdown and in LaTeX."""

import re
from collections.abc import Callable

from tabulate import tabulate

from moses_plugins.report.answer import answer, warnings
from moses_plugins.report.results import METRIC_NAMES, Comparison, Score, SystemResult, TermChange
from moses_plugins.report.significance import Difference

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "±": r"$\pm$",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
}


def _score(score: Score) -> str:
    return f"{score.mean:.2f}" + ("" if score.spread is None else f" ±{score.spread:.2f}")


def _interval(change: Difference | None) -> str:
    return f"{change.delta:+.2f} [{change.low:+.2f}, {change.high:+.2f}]" if change else ""


def _counted(part: float, whole: int) -> str:
    return f"{_share(part, whole) or 'none'} ({round(part, 1):.10g} of {whole})"


def _p_value(system: SystemResult) -> str:
    return "" if system.p_value is None else "<0.001" if system.p_value < 0.001 else f"{system.p_value:.3f}"


def _share(part: float, whole: float) -> str:
    return f"{part / whole:.1%}" if whole else ""


def _plain(value: object) -> str:
    return "" if value is None else f"{value:.2f}" if isinstance(value, float) else str(value)


def _rows(comparison: Comparison, columns: dict[str, Callable[[SystemResult], str]]) -> list[list[str]]:
    """A header and a row for each system, without the columns that are empty."""
    cells = {title: [cell(system) for system in comparison.systems] for title, cell in columns.items()}
    names = [_printable(system.name) + " *" * system.best_of_sweep for system in comparison.systems]
    filled = [["system", *names], *([title, *values] for title, values in cells.items() if any(values))]
    return [list(row) for row in zip(*filled, strict=True)]


def score_rows(comparison: Comparison) -> list[list[str]]:
    def metric(name: str) -> Callable[[SystemResult], str]:
        return lambda system: _score(system.scores[name])

    def obeyed(index: int) -> Callable[[SystemResult], str]:
        return lambda system: _counted(system.obedience[index].obeyed, system.obedience[index].matches)

    def forbidden(index: int) -> Callable[[SystemResult], str]:
        return lambda system: "" if (count := system.obedience[index].forbidden) is None else f"{round(count, 1):.10g}"

    names = [_printable(it.glossary) for it in comparison.systems[0].obedience]
    columns = {}
    for index, name in enumerate(names):
        columns[f"{name if len(names) > 1 else 'glossary'} obeyed"] = obeyed(index)
        columns[f"forbidden by {name}" if len(names) > 1 else "forbidden terms"] = forbidden(index)
    columns["values intact"] = lambda it: _counted(it.values.intact, it.values.sentences) if it.values else ""
    if comparison.signatures:
        columns = {
            **{METRIC_NAMES[name]: metric(name) for name in comparison.signatures},
            **columns,
            "length": lambda system: f"{system.length_ratio:.3f}",
            "BLEU change [95%]": lambda system: _interval(system.scores["bleu"].difference),
            "p": _p_value,
            "verdict": lambda system: "" if system.p_value is None else system.verdict,
        }
    return _rows(comparison, columns)


def cause_rows(comparison: Comparison) -> list[list[str]]:
    def unknown(system: SystemResult) -> str:
        found = system.background.coverage
        return _share(found.unknown_tokens, found.tokens) if found else ""

    def covered(system: SystemResult) -> str:
        found = system.background.coverage
        return _share(found.covered_types, found.unknown_types) if found and system.background.entries else ""

    return _rows(
        comparison,
        {
            "terms": lambda system: _plain(system.background.terms),
            "entries": lambda system: _plain(system.background.entries),
            "unknown tokens": unknown,
            "unknown words covered": covered,
            "term accuracy": lambda system: "" if system.term_accuracy is None else _share(system.term_accuracy, 1),
            "BLEU lost without it [95%]": lambda system: _interval(system.worth),
            "dev BLEU": lambda system: _plain(system.background.dev_bleu),
        },
    )


def footnotes(comparison: Comparison) -> list[str]:
    notes = list(comparison.notes)
    if not comparison.signatures:
        return notes
    if any(system.scores["bleu"].spread is not None for system in comparison.systems):
        notes.append("Scores are means over tuning runs, ± their standard deviation.")
    ablations = sum(system.background.ablates is not None for system in comparison.systems)
    if (compared := len(comparison.systems) - 1 - ablations) > 1:
        notes.append(f"p is corrected for {compared} comparisons (Holm); the intervals are not.")
    if ablations:
        notes.append(f"The p of the {ablations} ablations is corrected among themselves.")
    if any(system.best_of_sweep for system in comparison.systems):
        notes.append("* marks the best of a sweep, chosen on dev.")
    return notes + [f"{METRIC_NAMES[name]}: {signature}" for name, signature in comparison.signatures.items()]


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _aligned(rows: list[list[str]], style: str = "plain") -> list[str]:
    return str(tabulate(rows[1:], rows[0], style, disable_numparse=True)).split("\n")


def _terms(changes: list[TermChange]) -> str:
    return _printable(", ".join(f"{term.source} = {term.target} ({term.change:+.2g})" for term in changes[:3]))


def terminal_table(comparison: Comparison) -> list[str]:
    lines = _aligned(score_rows(comparison))
    if len((causes := cause_rows(comparison))[0]) > 1:
        lines += ["", *_aligned(causes)]
    changes = [
        f"{_printable(system.name)} {verb}: {_terms(terms)}"
        for system in comparison.systems
        if system.best_of_sweep or not (system.background.swept or system.background.ablates)
        for verb, terms in (("fixed", system.fixed), ("broke", system.broken))
        if terms
    ]
    return [*lines, *[""] * bool(changes), *changes, "", *map(_printable, _closing_lines(comparison))]


def markdown_table(comparison: Comparison) -> list[str]:
    def text(cell: str) -> str:
        return re.sub(r"[\\`*_\[\]|~$]", r"\\\g<0>", cell).replace("&", "&amp;").replace("<", "&lt;")

    table = _aligned([list(map(text, row)) for row in score_rows(comparison)], "github")
    return [*table, "", *(f"- {text(note)}" for note in _with_engine(comparison))]


def latex_table(comparison: Comparison) -> list[str]:
    """A booktabs tabular. Tabulate's own leaves [, * and |, which LaTeX would read as commands or misprint."""
    cells = score_rows(comparison)
    header, *rows = (" & ".join(cell.translate(str.maketrans(_LATEX)) for cell in row) + r" \\" for row in cells)
    begin = rf"\begin{{tabular}}{{l{'r' * (len(cells[0]) - 1)}}}"
    notes = (f"% {note}" for note in _with_engine(comparison))
    return [*notes, begin, r"\toprule", header, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}"]


def _with_engine(comparison: Comparison) -> list[str]:
    return [f"Engine: {comparison.engine}"] * bool(comparison.engine) + [*map(_printable, _closing_lines(comparison))]


def _closing_lines(comparison: Comparison) -> list[str]:
    opening = [answer(comparison), *warnings(comparison)] if comparison.signatures else []
    return opening + footnotes(comparison)
