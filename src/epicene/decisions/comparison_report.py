"""The report of several runs."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from epicene.decisions.compare import Change, Compared
from epicene.decisions.comparison_findings import comparison_findings
from epicene.decisions.measured import ReportedRun
from epicene.report import plots
from epicene.report.document import (
    OWN_UNIT,
    Document,
    Finding,
    Plot,
    Section,
    Table,
    across_columns,
    estimate_columns,
    in_unit,
)
from epicene.report.sentences import NOT_PROOF
from epicene.runs.measures import unit_of_change
from epicene.runs.provenance import origin
from epicene.wording import count, listing

_MOST_MODELS_NAMED = 20


def comparison_document(studies: Sequence[Compared]) -> Document:
    """One report for the runs of one or more studies."""
    findings = []
    sections = []
    warnings = []
    for number, compared in enumerate(studies, start=1):
        own_findings = comparison_findings(compared)
        own_sections = [_change_section(compared), *compared.side_by_side.sections]
        if len(studies) > 1:
            _mark_with_study(own_findings, own_sections, study=compared.comparison.study, number=number)
        findings += own_findings
        sections += own_sections
        warnings += compared.comparison.notes + compared.side_by_side.warnings

    runs: list[ReportedRun] = []
    for compared in studies:
        runs += compared.runs
    limits, sources = _limits_and_sources(runs)
    has_baseline = len(runs) > len(studies)
    baseline = studies[0].comparison.baseline
    study_names = listing(compared.comparison.study for compared in studies)
    return Document(
        title="Comparison" if has_baseline else "Several studies",
        subject=f"{count(len(runs), 'run')} · {study_names}",
        question=f"How does each run differ from the baseline, {baseline}?" if has_baseline else "",
        primer=studies[0].side_by_side.primer,
        findings=findings,
        sections=sections,
        warnings=warnings,
        limits=[*limits, "Each run's own report has its evidence and its further limits.", NOT_PROOF],
        methods=_methods(studies, runs),
        sources=sources,
        facts={str(run.path): origin(run.manifest) for run in runs},
    )


def _mark_with_study(findings: list[Finding], sections: list[Section], *, study: str, number: int) -> None:
    """Keep the titles, links and files of several studies apart."""
    for finding in findings:
        finding.topic = f"{study}: {finding.topic}"
        if finding.section:
            finding.section = f"{number}-{finding.section}"
    for section in sections:
        section.id = f"{number}-{section.id}"
        section.title = f"{study}: {section.title}"
        for part in section.parts:
            part.name = f"{study}-{part.name}"


def _limits_and_sources(runs: Sequence[ReportedRun]) -> tuple[list[str], list[str]]:
    limits = []
    sources = []
    for run in runs:
        if run.manifest.study:
            limits += run.manifest.study.limits
            sources += run.manifest.study.sources
    return list(dict.fromkeys(limits)), list(dict.fromkeys(sources))


def _methods(studies: Sequence[Compared], runs: Sequence[ReportedRun]) -> str:
    version = runs[0].manifest.versions["epicene"]
    models = dict.fromkeys(origin(run.manifest) for run in runs)
    pairings = dict.fromkeys(compared.side_by_side.methods for compared in studies)
    sentences = [
        f"We used epicene {version} to compare {listing(models, most=_MOST_MODELS_NAMED)}.",
        *filter(None, pairings),
        "Tests were Holm-corrected over all runs and measures of a study.",
    ]
    return " ".join(sentences)


def _change_section(compared: Compared) -> Section:
    comparison = compared.comparison
    formats = in_unit(OWN_UNIT, "baseline", "value", "change")
    clear_first = sorted(comparison.changes, key=lambda change: not change.clear)
    changes = Table(
        name="changes",
        caption="Each change, Holm-corrected over this table.",
        frame=_frame(clear_first, column="measure"),
        formats=formats,
    )
    word_changes = Table(
        name="word-changes",
        caption="The largest changes in a word's gap, Holm-corrected over all common words.",
        frame=_frame(comparison.word_changes, column="word"),
        formats=formats,
        folded=True,
    )
    text = (
        f"Each run less {comparison.baseline}. The test is of the change itself: two runs with different"
        f" verdicts need not differ. {compared.side_by_side.sign}"
    )
    return Section(
        id="changes",
        title="Changes from the baseline",
        text=text.strip(),
        parts=[*_change_plots(comparison.changes), changes, word_changes],
    )


def _change_plots(changes: Sequence[Change]) -> list[Plot]:
    """Changes can share an axis only where all are in points."""
    units = {unit_of_change(change.unit) for change in changes}
    if units != {"points"}:
        return []
    by_run: dict[str, dict[str, Change]] = {}
    for change in changes:
        by_run.setdefault(change.run, {})[change.measure] = change
    plot = Plot(
        name="changes",
        caption="Paired differences from the baseline, with 95% intervals.",
        draw=partial(plots.forest, by_run, axis_label="change, points"),
    )
    return [plot]


def _frame(changes: Sequence[Change], column: str) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "run": change.run,
            column: change.measure,
            "unit": change.unit,
            "baseline": change.baseline,
            "value": change.value,
            **estimate_columns(change, "change"),
            "p_adjusted": change.p_adjusted,
            **across_columns(change.across_wordings),
        }
        for change in changes
    )
