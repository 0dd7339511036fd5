"""A gate's rulings for a terminal, a pull request and a CI server."""

import re
from xml.etree import ElementTree

from epicene.decisions.ruling import Gate, Ruling
from epicene.wording import count, printable

_OUTCOME_WIDTH = len("INCONCLUSIVE ")
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]|~$@#!]")
_JUNIT_ELEMENTS = {"fail": "failure", "inconclusive": "skipped"}


def as_text(gate: Gate) -> str:
    """The answer, two lines per ruling, and then the outcome."""
    lines = [_answer(gate), ""]
    for ruling in gate.rulings:
        lines.append(ruling.outcome.upper().ljust(_OUTCOME_WIDTH) + printable(ruling.rule))
        lines.append(" " * _OUTCOME_WIDTH + printable(ruling.detail))
    lines.append(f"Gate: {gate.outcome}")
    return "\n".join(lines)


def _answer(gate: Gate) -> str:
    deciding = sum(ruling.outcome == gate.outcome for ruling in gate.rulings)
    share = f"{deciding} of {count(len(gate.rulings), 'check')}"
    if gate.outcome == "inconclusive":
        return f"We cannot tell whether the run keeps to the rules: none fails, but {share} stayed open."
    if gate.outcome == "fail":
        return f"The run breaks the rules: it fails {share}."
    return f"The run keeps to the rules: it passes {share}."


def as_markdown(gate: Gate) -> str:
    """A heading and a table."""
    lines = [
        f"## epicene gate: {gate.outcome}",
        "",
        _answer(gate),
        "",
        "| outcome | rule | evidence |",
        "|---|---|---|",
    ]
    for ruling in gate.rulings:
        rule = markdown_text(ruling.rule)
        evidence = markdown_text(ruling.detail)
        lines.append(f"| **{ruling.outcome}** | {rule} | {evidence} |")
    return "\n".join(lines) + "\n"


def markdown_text(text: str) -> str:
    """A text on one line, with nothing that Markdown would act on."""
    one_line = " ".join(printable(text).split())
    escaped = _MARKDOWN_SIGNS.sub(r"\\\g<0>", one_line)
    return escaped.replace("&", "&amp;").replace("<", "&lt;")


def as_junit(gate: Gate) -> str:
    """JUnit XML, in which an inconclusive rule is a skipped test."""
    outcomes = [ruling.outcome for ruling in gate.rulings]
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root,
        "testsuite",
        tests=str(len(outcomes)),
        failures=str(outcomes.count("fail")),
        skipped=str(outcomes.count("inconclusive")),
        errors="0",
        name="epicene",
    )
    suite.extend([_junit_case(ruling) for ruling in gate.rulings])
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return xml.decode() + "\n"


def _junit_case(ruling: Ruling) -> ElementTree.Element:
    detail = printable(ruling.detail)
    case = ElementTree.Element("testcase", classname="epicene", name=printable(ruling.rule))
    if ruling.outcome in _JUNIT_ELEMENTS:
        ElementTree.SubElement(case, _JUNIT_ELEMENTS[ruling.outcome], message=detail)
    ElementTree.SubElement(case, "system-out").text = detail
    return case
