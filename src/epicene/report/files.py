"""Write a report: its page, its tables and its figures."""

import base64
import hashlib
import json
import re
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from epicene.report.document import Document
from epicene.report.plots import render
from epicene.runs.results import Finding
from epicene.tables.files import write_whole
from epicene.tables.write import to_csv, to_latex
from epicene.wording import printable

_TEMPLATES = Path(__file__).parent / "templates"
OUTCOMES = {"found": "Clear", "unclear": "Unclear", "untested": "Not tested", "measured": "Measured"}


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.globals["outcomes"] = OUTCOMES
    environment.policies["json.dumps_kwargs"] = {
        "ensure_ascii": False,
        "separators": (",", ":"),
        "allow_nan": False,
    }
    return environment


def file_name(name: str) -> str:
    """A name that any file system takes, and that cannot leave its folder."""
    return re.sub(r"[^\w.-]+", "-", name).strip(".-")[:80] or "unnamed"


def findings_html(title: str, findings: list[Finding], warnings: list[str]) -> str:
    """For a notebook."""
    return (
        _environment().get_template("notebook.html").render(title=title, findings=findings, warnings=warnings)
    )


def write_report(document: Document, folder: Path) -> None:
    files: dict[str, str | bytes] = {}
    images = {}
    for table in document.tables:
        shown = [[text for text, _ in row] for row in table.rows()]
        files[f"tables/{file_name(table.name)}.csv"] = to_csv(table.frame)
        files[f"tables/{file_name(table.name)}.tex"] = to_latex(table.header, shown, table.numeric)
    for plot in document.plots:
        rendered = render(plot)
        files |= {f"figures/{file_name(plot.name)}.{kind}": content for kind, content in rendered.items()}
        images[plot.name] = base64.b64encode(rendered["svg"]).decode()
    script, style = ((_TEMPLATES / name).read_text(encoding="utf-8") for name in ("report.js", "report.css"))
    files["report.html"] = (
        _environment()
        .get_template("report.html")
        .render(
            document=document,
            images=images,
            evidence=document.evidence(),
            script=Markup(script),
            style=Markup(style),
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )
    _replace_files(folder, files)


def _replace_files(folder: Path, files: dict[str, str | bytes]) -> None:
    """An earlier report's files go, lest they be taken for this one's. A user's own stay."""
    index = folder / "tables" / ".written.json"
    try:
        earlier = set(json.loads(index.read_bytes()))
    except (OSError, ValueError, TypeError):
        earlier = set()
    for name, content in files.items():
        write_whole(folder / name, content)
    for path in [*folder.glob("tables/*"), *folder.glob("figures/*")]:
        if path.relative_to(folder).as_posix() in earlier - set(files):
            path.unlink()
    write_whole(index, json.dumps(sorted(files)))
