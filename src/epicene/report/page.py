"""A document as HTML: one offline page, or a summary for a notebook."""

import base64
import hashlib
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from epicene.report.document import Document, Evidence
from epicene.report.drawing import Width
from epicene.report.inline_svg import inline_svg
from epicene.report.names import figure_file, table_file
from epicene.wording import printable

_TEMPLATES = Path(__file__).parent / "templates"
# The script that shows each sort of evidence, by its key there.
_PANELS = {"texts": "texts.js", "items": "items.js", "runs": "runs.js"}
_STANDS_OUT = re.compile(
    r"(?P<better>^Better:)|(?P<worse>^Worse:)"
    r"|(?P<word>“[^“”]+”)"
    r"|(?P<command>`[^`]+`)"
    r"|(?P<statistics>\([^()]*\b(?:interval |p [=<] )[^()]*\))"
)


def page_html(document: Document, figures: Mapping[tuple[str, Width], bytes]) -> str:
    """The whole report. `figures` holds each plot's SVG, by the plot's name and its width."""
    evidence = document.evidence()
    script = _script(evidence)
    words = {plot.name: plot.words for plot in document.plots}
    template = _environment().get_template("report.html")
    return template.render(
        document=document,
        images={(name, width): inline_svg(svg, words[name]) for (name, width), svg in figures.items()},
        evidence=evidence,
        script=Markup(script),
        style=Markup(_read("report.css")),
        # The page's security policy lets this one script run, and no other.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def notebook_html(document: Document) -> str:
    """The answer, the findings and the warnings alone."""
    return _environment().get_template("notebook.html").render(document=document)


def _script(evidence: Evidence) -> str:
    panels = [file for key, file in _PANELS.items() if key in evidence]
    files = ["tables.js", *panels, "panel.js"] if panels else ["tables.js"]
    return "\n".join(['"use strict";', *map(_read, files)])


def _read(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")


def _pieces(sentence: str, words: Collection[str]) -> Iterator[tuple[str, str]]:
    """The stretches of a sentence, each after the sort of thing that it is."""
    position = 0
    for found in _STANDS_OUT.finditer(sentence):
        if found.lastgroup == "word" and found[0][1:-1] not in words:
            continue
        yield "plain", sentence[position : found.start()]
        yield str(found.lastgroup), found[0]
        position = found.end()
    yield "plain", sentence[position:]


def _sort_value(value: object) -> str:
    """Few digits, since a page may have a hundred thousand cells."""
    if isinstance(value, float):
        return f"{value:.6g}"
    return str(int(value)) if isinstance(value, int) else ""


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
    environment.globals.update(
        pieces=_pieces, sort_value=_sort_value, table_file=table_file, figure_file=figure_file
    )
    environment.policies["json.dumps_kwargs"] = {
        "ensure_ascii": False,
        "separators": (",", ":"),
        "allow_nan": False,
    }
    return environment
