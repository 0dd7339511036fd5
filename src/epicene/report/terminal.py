"""Findings as plain text."""

import shutil
import textwrap

from epicene.report.files import OUTCOMES
from epicene.runs.results import Finding
from epicene.wording import printable


def summary(title: str, subject: str, question: str, findings: list[Finding], warnings: list[str]) -> str:
    width = min(100, max(40, shutil.get_terminal_size((100, 24)).columns))

    def wrap(text: str, indent: str = "") -> str:
        return textwrap.fill(
            printable(text), width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
        )

    blocks = ["\n".join(filter(None, [wrap(f"{title} · {subject}"), wrap(question)]))]
    for finding in findings:
        lines = [
            wrap(f"{finding.topic} [{OUTCOMES[finding.outcome].lower()}]"),
            *(wrap(line, "  ") for line in finding.text.split("\n")),
        ]
        blocks.append(
            "\n".join(
                [*lines, *([wrap(f"The paper's method: {finding.paper}", "  ")] if finding.paper else [])]
            )
        )
    return "\n\n".join([*blocks, *(wrap(f"Note: {warning}") for warning in warnings)])
