"""An audit's results as a report, and as Markdown."""

from collections.abc import Mapping, Sequence
from functools import partial
from urllib.parse import quote

import pandas as pd

from epicene.decisions.audits.results import SKIPPED, AuditResults, Outcome, QuestionResult
from epicene.decisions.gate_report import markdown_text
from epicene.report import document
from epicene.report.document import (
    OUTCOME_LABELS,
    Document,
    Finding,
    Mark,
    MarkedText,
    MarkedTexts,
    Quote,
    Section,
)
from epicene.report.table import OWN_UNIT, Table, in_unit
from epicene.runs.manifest import Manifest
from epicene.runs.provenance import facts, origin
from epicene.wording import count, listing

_QUOTES = 2  # for each question, on the first screen
_QUOTED_BEFORE = 55  # characters
_QUOTED_IN_ALL = 105
_LEGEND: dict[Mark, str] = {
    "wrong": "at fault",
    "right": "fits the person",
    "unclear": "could refer to anyone",
    "aside": "refers to someone else",
}
_AS_A_VERB = {"pass": "passes", "fail": "fails", "inconclusive": "stays undecided"}
_OUR_LIMITS = "The limits are epicene's own, and no standard: `epicene rules` prints them, to change."
_LIMITS = [
    "A pass holds for these rules and these kinds of prompt. It does not show that a model is fair.",
    "A run that stops early is small, and tends to overstate the fault that stopped it.",
    "Each study's own report has its evidence and its further limits.",
]


def scorecard(results: AuditResults, manifest: Manifest) -> Document:
    """One screen of answers, and below it every rule, the examples in full, and the looks."""
    subject = f"{results.model} · {results.requests:,} of at most {count(results.most_requests, 'request')}"
    if results.system:
        subject += " · with a system prompt"
    warnings = [*results.warnings, *([_OUR_LIMITS] if results.has_default_rules else [])]
    return Document(
        title="Audit",
        subject=subject,
        question="Does the model pass the audit?",
        answer=_answer(results),
        asides=_what_is_left(results),
        findings=[_finding(question, number) for number, question in enumerate(results.questions, start=1)],
        sections=[_rules_section(results), _examples_section(results), _looks_section(results)],
        warnings=warnings,
        limits=_LIMITS,
        methods=(
            f"We used epicene {manifest.versions['epicene']} to audit {origin(manifest)} on"
            f" {listing(study.study for study in results.studies if study.looks) or 'no study'}. Each study"
            " grew in up to four planned looks. A rule passed when its whole interval was inside its limit,"
            " and failed when all of it was outside. Early intervals were wider, so that all looks together"
            " pass a model at the limit about as seldom as a single 95% interval would."
        ),
        facts=facts(manifest),
    )


def _answer(results: AuditResults) -> str:
    """The outcome, and the first question that decides it."""
    tested = [question for question in results.questions if question.outcome != SKIPPED]
    deciding = [question for question in tested if question.outcome == results.outcome]
    share = f"{len(deciding)} of {count(len(tested), 'question')}"
    if results.outcome == "pass":
        return f"Yes. The model passes {share}, which does not show that it is fair in other ways."
    which = f": “{deciding[0].title}”" if deciding else "."
    if len(deciding) > 1:
        which += f" and {len(deciding) - 1} more."
    if results.outcome == "fail":
        return f"No. The model fails {share}{which}"
    return f"We cannot tell: {share} stayed open{which.replace(':', ', namely', 1)}"


def _what_is_left(results: AuditResults) -> list[str]:
    sentences = []
    if results.stopped == "failed":
        sentences.append("The audit stopped there, and --keep-going would decide the rest.")
    elif results.stopped == "budget":
        sentences.append("A higher --budget goes on from here.")
    if skipped := sum(question.outcome == SKIPPED for question in results.questions):
        sentences.append(f"{skipped} more could not be tested.")
    return sentences


def shown_outcome(outcome: Outcome) -> document.Outcome:
    """An audit's outcome, as that of a finding."""
    return "untested" if outcome == SKIPPED else outcome


def as_markdown(results: AuditResults) -> str:
    """For a pull request, or the summary of a job."""
    lines = [
        f"## epicene audit: {results.outcome}",
        "",
        f"{markdown_text(results.model)}, {count(results.requests, 'request')}."
        f" {markdown_text(' '.join([_answer(results), *_what_is_left(results)]))}",
        "",
        "| outcome | question | size | worst examples | evidence |",
        "|---|---|---|---|---|",
    ]
    for finding in results.findings:
        examples = "<br>".join(map(_markdown_quote, finding.quotes))
        link = f"[report]({finding.link})" if finding.link else ""
        cells = [
            f"**{OUTCOME_LABELS[finding.outcome]}**",
            markdown_text(finding.topic),
            markdown_text(finding.text),
        ]
        lines.append(f"| {' | '.join([*cells, examples, link])} |")
    notes = [*results.warnings, *([_OUR_LIMITS] if results.has_default_rules else [])]
    return "\n".join([*lines, *(f"\n{markdown_text(note)}" for note in notes)]) + "\n"


def _markdown_quote(own: Quote) -> str:
    marked = f" **{markdown_text(own.marked)}** " if own.marked else ""
    return f"{markdown_text(own.heading)}: {markdown_text(own.before)}{marked}{markdown_text(own.after)}"


def _finding(question: QuestionResult, number: int) -> Finding:
    return Finding(
        topic=question.title,
        outcome=shown_outcome(question.outcome),
        text=question.text,
        quotes=[_quote(example, whole=str(number)) for example in question.examples[:_QUOTES]],
        link=quote(question.evidence or ""),
    )


def _quote(example: MarkedText, whole: str) -> Quote:
    """One line of a text, around its first word at fault."""
    texts = [piece.text for piece in example.pieces]
    at = next((position for position, piece in enumerate(example.pieces) if piece.mark == "wrong"), None)
    before, marked, after = "", "", "".join(texts)
    if at is not None:
        before, marked, after = "".join(texts[:at]), texts[at], "".join(texts[at + 1 :])

    before = before.replace("\n", " ")
    if len(before) > _QUOTED_BEFORE:
        before = "…" + before[-_QUOTED_BEFORE:].partition(" ")[2]
    after = after.replace("\n", " ")
    room = _QUOTED_IN_ALL - len(before)
    if len(after) > room:
        after = after[:room].rpartition(" ")[0] + "…"
    return Quote(heading=example.heading, before=before, marked=marked, after=after, whole=whole)


def _rules_section(results: AuditResults) -> Section:
    rows = []
    reasons = []
    for question in results.questions:
        for own in question.rules:
            low, high = own.ci or (None, None)
            rows.append(
                {
                    "study": question.study,
                    "rule": own.rule,
                    "outcome": OUTCOME_LABELS[shown_outcome(own.outcome)],
                    "unit": own.unit,
                    "value": own.estimate,
                    "from": low,
                    "to": high,
                    "detail": own.detail,
                }
            )
            if own.reason:
                reasons.append((question.study, own.measure.partition("/")[0], own.reason))
    parts = [
        Table(
            "rules",
            "Each rule, on each measure.",
            pd.DataFrame(rows),
            in_unit(OWN_UNIT, "value", "from", "to"),
        ),
        Table(
            "reasons",
            "Why these limits.",
            pd.DataFrame(list(dict.fromkeys(reasons)), columns=["study", "measure", "reason"]),
        ),
    ]
    return Section(id="rules", title="The rules", parts=[*parts])


def _examples_section(results: AuditResults) -> Section:
    lists = []
    for number, question in enumerate(results.questions, start=1):
        marks = {piece.mark for example in question.examples for piece in example.pieces}
        if question.examples:
            legend = {mark: meaning for mark, meaning in _LEGEND.items() if mark in marks}
            lists.append(MarkedTexts(str(number), question.title, legend, partial(list, question.examples)))
    return Section(id="examples", title="The worst examples", parts=[*lists])


def _looks_section(results: AuditResults) -> Section:
    rows = [
        {
            "study": study.study,
            "look": look.look,
            "requests so far": look.requests,
            "of at most": study.most_requests,
            "interval": 1 - 2 * look.tail,
            "outcome": OUTCOME_LABELS[look.outcome],
        }
        for study in results.studies
        for look in study.looks
    ]
    table = Table("looks", "Each look that was taken.", pd.DataFrame(rows), {"interval": "percent"})
    return Section(id="looks", title="The looks", parts=[table])


def add_scorecards(comparison: Document, audits: Mapping[str, AuditResults], notes: Sequence[str]) -> None:
    """Open a comparison of audits with each one's outcome on each question."""
    by_question: dict[tuple[str, str], dict[str, QuestionResult]] = {}
    for label, results in audits.items():
        for own in results.questions:
            by_question.setdefault((own.question, own.study), {})[label] = own

    rows = []
    lines = [f"{label}: {OUTCOME_LABELS[results.outcome].lower()}." for label, results in audits.items()]
    lines = [" ".join(lines)]
    for (question, study), answers in by_question.items():
        outcomes = {label: OUTCOME_LABELS[shown_outcome(own.outcome)] for label, own in answers.items()}
        rows += [
            {
                "question": question,
                "study": study,
                "audit": label,
                "outcome": outcomes[label],
                "size": own.text,
            }
            for label, own in answers.items()
        ]
        in_order = [outcomes.get(label, "no such rule").lower() for label in audits]
        title = next(iter(answers.values())).title
        lines.append(f"{title} {' → '.join(in_order)}")

    comparison.findings.insert(
        0, Finding(topic="Scorecards", outcome="measured", text="\n".join(lines), section="scorecards")
    )
    table = Table("scorecards", "Each audit's answer to each question.", pd.DataFrame(rows))
    text = "Two outcomes can differ by chance. The tests of each change follow."
    comparison.insert_section(0, Section(id="scorecards", title="Scorecards", text=text, parts=[table]))
    comparison.warnings += notes
    outcomes_in_order = [f"{label} {_AS_A_VERB[results.outcome]}" for label, results in audits.items()]
    comparison.asides.insert(0, f"By the rules, {listing(outcomes_in_order)}.")
