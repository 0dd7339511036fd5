"""A document as HTML: one offline page, or a summary for a notebook."""

import base64
import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from epicene.report.document import Document, Outcome
from epicene.wording import printable

OUTCOME_LABELS: dict[Outcome, str] = {
    "found": "Clear",
    "unclear": "Unclear",
    "untested": "Not tested",
    "measured": "Measured",
    "pass": "Pass",
    "fail": "Fail",
    "inconclusive": "Cannot tell",
}
_TEMPLATES = Path(__file__).parent / "templates"


def page_html(document: Document, figures: Mapping[str, bytes]) -> str:
    """The whole report. `figures` holds each plot's SVG, by the plot's name."""
    script = (_TEMPLATES / "report.js").read_text(encoding="utf-8")
    style = (_TEMPLATES / "report.css").read_text(encoding="utf-8")
    template = _environment().get_template("report.html")
    return template.render(
        document=document,
        images={name: _base64(svg) for name, svg in figures.items()},
        evidence=document.evidence(),
        script=Markup(script),
        style=Markup(style),
        # The page's security policy lets this one script run, and no other.
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
    )


def notebook_html(document: Document) -> str:
    """The findings and warnings alone."""
    template = _environment().get_template("notebook.html")
    return template.render(
        title=f"{document.title} · {document.subject}",
        findings=document.findings,
        warnings=document.warnings,
    )


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _without_control_characters(value: object) -> object:
    # `Markup` is a subclass of str, and must pass unchanged.
    return printable(value) if type(value) is str else value


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_without_control_characters,
    )
    environment.globals["outcomes"] = OUTCOME_LABELS
    environment.policies["json.dumps_kwargs"] = {
        "ensure_ascii": False,
        "separators": (",", ":"),
        "allow_nan": False,
    }
    return environment
