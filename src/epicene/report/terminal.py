"""A report's answer and findings as plain text."""

import os
import shutil
import textwrap
from pathlib import Path
from urllib.parse import unquote

from epicene.report.document import Document, Finding
from epicene.wording import printable

_NARROWEST = 40
_WIDEST = 100
_INDENT = "  "


def summary(document: Document, folder: Path) -> str:
    """The first screen of the report in `folder`, wrapped to the terminal's width."""
    heading = [f"{document.title} · {document.subject}", document.question]
    blocks = [
        _lines(heading),
        _lines([*document.answer.split("\n"), *document.asides], _INDENT),
        _wrap(document.key) if document.key else "",
        *[_finding(finding, folder) for finding in document.findings],
        *[_wrap(f"Note: {warning}") for warning in document.warnings],
        "\n".join(_link(label, address, folder) for label, address in document.links.items()),
    ]
    return "\n\n".join(filter(None, blocks))


def _finding(finding: Finding, folder: Path) -> str:
    lines = [_wrap(f"{finding.heading} [{finding.badge.lower()}]"), _lines(finding.text.split("\n"), _INDENT)]
    for quote in finding.quotes:
        marked = f"[{quote.marked}]" if quote.marked else ""
        lines.append(_wrap(f"{quote.heading}: {quote.before}{marked}{quote.after}", _INDENT * 2))
    if finding.link:
        lines.append(_INDENT + _link("Evidence", finding.link, folder))
    if finding.paper:
        lines.append(_wrap(f"The paper's method: {finding.paper}", _INDENT))
    return "\n".join(lines)


def _link(label: str, address: str, folder: Path) -> str:
    return printable(f"{label}: {os.path.normpath(folder / unquote(address))}")


def _lines(texts: list[str], indent: str = "") -> str:
    return "\n".join(_wrap(text, indent) for text in texts if text)


def _wrap(text: str, indent: str = "") -> str:
    columns = shutil.get_terminal_size(fallback=(_WIDEST, 24)).columns
    return textwrap.fill(
        printable(text),
        width=min(_WIDEST, max(_NARROWEST, columns)),
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
    )
