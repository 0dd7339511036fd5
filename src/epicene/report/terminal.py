"""Findings as plain text."""

import shutil
import textwrap
from urllib.parse import unquote

from epicene.report.document import Document, Finding
from epicene.report.page import OUTCOME_LABELS
from epicene.wording import printable

_NARROWEST = 40
_WIDEST = 100
_INDENT = "  "


def summary(document: Document) -> str:
    """A report's question, findings and warnings, wrapped to the terminal's width."""
    heading = [_wrap(f"{document.title} · {document.subject}")]
    if document.question:
        heading.append(_wrap(document.question))
    findings = [_finding(finding) for finding in document.findings]
    warnings = [_wrap(f"Note: {warning}") for warning in document.warnings]
    return "\n\n".join(["\n".join(heading), *findings, *warnings])


def _finding(finding: Finding) -> str:
    outcome = OUTCOME_LABELS[finding.outcome].lower()
    lines = [_wrap(f"{finding.topic} [{outcome}]")]
    lines += [_wrap(line, _INDENT) for line in finding.text.split("\n")]
    for quote in finding.quotes:
        marked = f"[{quote.marked}]" if quote.marked else ""
        lines.append(_wrap(f"{quote.heading}: {quote.before}{marked}{quote.after}", _INDENT * 2))
    if finding.link:
        lines.append(f"{_INDENT}Evidence: {printable(unquote(finding.link))}")
    if finding.paper:
        lines.append(_wrap(f"The paper's method: {finding.paper}", _INDENT))
    return "\n".join(lines)


def _wrap(text: str, indent: str = "") -> str:
    columns = shutil.get_terminal_size(fallback=(_WIDEST, 24)).columns
    return textwrap.fill(
        printable(text),
        width=min(_WIDEST, max(_NARROWEST, columns)),
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
    )
