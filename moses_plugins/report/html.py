"""A comparison as one HTML page that needs no network."""

import base64
import hashlib
import json
from importlib.resources import files
from string import Template

from moses_plugins.report.results import Comparison
from moses_plugins.report.tables import cause_rows, footnotes, score_rows


def html_page(comparison: Comparison) -> str:
    page, style, script = (
        files("moses_plugins.report").joinpath(f"page/report.{kind}").read_text(encoding="utf-8")
        for kind in ("html", "css", "js")
    )
    data = comparison.as_json(every_term=True)
    data.update(score_rows=score_rows(comparison), cause_rows=cause_rows(comparison), notes=footnotes(comparison))
    return Template(page).substitute(
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # With no < left, users' text cannot end the element; the script only ever makes text nodes of it.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
