"""A comparison as one HTML page that needs no network."""

import base64
import hashlib
import json
from importlib.resources import files
from string import Template

from moses_plugins.report.answer import answer, chosen_system, warnings
from moses_plugins.report.results import Comparison
from moses_plugins.report.tables import cause_rows, footnotes, score_rows

_SCRIPTS = "dom address plots answer sweeps terms diff sentences record main".split()


def html_page(comparison: Comparison) -> str:
    page, style, *scripts = (
        files("moses_plugins.report").joinpath(f"page/{name}").read_text(encoding="utf-8")
        for name in ("report.html", "report.css", *(f"{name}.js" for name in _SCRIPTS))
    )
    script, data = "\n".join(['"use strict";', *scripts]), comparison.as_json()
    data.update(score_rows=score_rows(comparison), cause_rows=cause_rows(comparison), notes=footnotes(comparison))
    data.update(answer=answer(comparison), warnings=warnings(comparison), chosen=chosen_system(comparison).name)
    data.update(evidence=comparison.evidence)
    return Template(page).substitute(
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # With no < left, users' text cannot end the element; the script only ever makes text nodes of it.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=vars).replace("<", "\\u003c"),
    )
