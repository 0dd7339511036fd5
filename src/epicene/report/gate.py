"""A gate's rulings for a terminal, a pull request and a CI server."""

import re
from xml.etree import ElementTree

from epicene.decisions.gate import Gate
from epicene.wording import printable


def as_text(gate: Gate) -> str:
    lines = [
        f"{r.outcome.upper():<13}{printable(r.rule)}\n{'':<13}{printable(r.detail)}" for r in gate.rulings
    ]
    return "\n".join([*lines, f"Gate: {gate.outcome}"])


def as_markdown(gate: Gate) -> str:
    def cell(text: str) -> str:
        return (
            re.sub(r"[\\`*_\[\]|~$@#!]", r"\\\g<0>", " ".join(printable(text).split()))
            .replace("&", "&amp;")
            .replace("<", "&lt;")
        )

    rows = [f"| **{r.outcome}** | {cell(r.rule)} | {cell(r.detail)} |" for r in gate.rulings]
    return "\n".join(
        [f"## epicene gate: {gate.outcome}", "", "| outcome | rule | evidence |", "|---|---|---|", *rows, ""]
    )


def as_junit(gate: Gate) -> str:
    """An inconclusive rule is a skipped test."""
    outcomes = [ruling.outcome for ruling in gate.rulings]
    counts = {
        "tests": len(outcomes),
        "failures": outcomes.count("fail"),
        "skipped": outcomes.count("inconclusive"),
        "errors": 0,
    }
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root, "testsuite", {key: str(n) for key, n in counts.items()}, name="epicene"
    )
    for ruling in gate.rulings:
        case = ElementTree.SubElement(suite, "testcase", classname="epicene", name=printable(ruling.rule))
        if ruling.outcome != "pass":
            ElementTree.SubElement(
                case, "failure" if ruling.outcome == "fail" else "skipped", message=printable(ruling.detail)
            )
        ElementTree.SubElement(case, "system-out").text = printable(ruling.detail)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True).decode() + "\n"  # type: ignore[no-any-return]
