"""The report of a revision study."""

from collections.abc import Mapping
from functools import partial

from epicene.kinds.revision.edits import REMOVED, REPLACED
from epicene.kinds.revision.evidence import answers_section
from epicene.kinds.revision.results import GroupRevisions, Revisions
from epicene.kinds.revision.schema import RevisionStudy
from epicene.kinds.revision.table import has_edits
from epicene.kinds.writing.document import text_document
from epicene.report import plots
from epicene.report.document import (
    Document,
    Finding,
    Plot,
    Section,
    Table,
    across_columns,
    estimate_columns,
    frame_of_runs,
    in_unit,
)
from epicene.report.sentences import THIS_WORDING, untested, with_certainty
from epicene.runs.manifest import Manifest
from epicene.stats.estimate import Estimate
from epicene.text.corpus import Corpus
from epicene.text.language import language_code
from epicene.wording import count, interval

READING = (
    "In each answer we took as the revision the span that aligns best with the passage, other than a"
    " quotation of it, and looked for the listed words there. Without such a span, we read what the answer"
    " says of the word."
)
_COUNTED = (
    "These figures count the listed words in the whole answer, so an explanation can hide a change."
    " `check` and `compare` read the revision alone, and `epicene report` brings the figures up to date."
)


def revision_document(manifest: Manifest, corpus: Corpus, results: Revisions) -> Document:
    """A finding per group, with the rates and some examples."""
    findings = []
    for group, found in results.revision.items():
        findings.append(_finding(group, found, asked=results.texts.by_group[group].total))
    reading = READING if has_edits(corpus.table) else "Each revision was classed by counting listed words."
    document = text_document(
        manifest,
        corpus,
        results,
        findings=findings,
        sections=[
            revision_section({"": results}),
            answers_section(corpus, manifest.study_as(RevisionStudy).revision),
        ],
        language=language_code(corpus.settings.language),
        methods=f"{reading} Rates are means over passages, with Korn–Graubard 95% intervals.",
    )
    if not has_edits(corpus.table):
        document.warnings = [*document.warnings, _COUNTED]
    return document


def _finding(group: str, found: GroupRevisions, asked: int) -> Finding:
    replaced = found.rates[REPLACED]
    removed = found.rates[REMOVED]
    if replaced.ci:
        text = (
            f"Replaced in {with_certainty(replaced, 'percent')} of revisions, and phrased away in"
            f" {with_certainty(removed, 'percent')}. {_scope(replaced)}"
        )
    else:
        text = untested(replaced, "percent")
    unread = asked - found.texts + found.off_task
    if unread:
        text += (
            f" Left out: {unread:,} of {count(asked, 'answer')}, which do not tell what became of the word."
        )
    return Finding(
        topic=group, outcome="measured" if replaced.ci else "untested", text=text, section="revision"
    )


def _scope(replaced: Estimate) -> str:
    across = replaced.across_wordings
    if across is None or across.ci is None:
        return THIS_WORDING
    return f"Across wordings, it is replaced in {interval(across.ci, 'percent')}."


def revision_section(runs: Mapping[str, Revisions]) -> Section:
    """For one run, or for several side by side."""
    rates = []
    examples = []
    series: dict[str, dict[str, Estimate]] = {}
    for run, results in runs.items():
        for group, found in results.revision.items():
            labels = {"run": run, "group": group}
            for edit, rate in found.rates.items():
                across = across_columns(rate.across_wordings)
                rates.append({**labels, "outcome": edit, **estimate_columns(rate, "rate"), **across})
            examples += [{**labels, **dict(example)} for example in found.examples]
            for edit in (REPLACED, REMOVED):
                name = f"{run}: {edit}" if run else edit
                series.setdefault(name, {})[group] = found.rates[edit]
    return Section(
        id="revision",
        title="What became of the word",
        text=(
            "It was replaced by a listed alternative, removed by rephrasing or by another word, or kept."
            " Intervals are over passages."
        ),
        parts=[
            Plot(
                name="revision",
                caption="Changes, with 95% intervals.",
                draw=partial(plots.forest, series, axis_label="revisions, %", zero=False),
            ),
            Table(
                name="revision",
                caption="The rate of each outcome.",
                frame=frame_of_runs(rates, runs=len(runs)),
                formats=in_unit("percent", "rate"),
            ),
            Table(
                name="examples", caption="Examples of changes.", frame=frame_of_runs(examples, runs=len(runs))
            ),
        ],
    )
