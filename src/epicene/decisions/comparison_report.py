"""The report of several runs."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from epicene.decisions.change_section import change_section
from epicene.decisions.compare import Compared
from epicene.decisions.comparison_answer import comparison_answer, have_the_same_runs
from epicene.decisions.comparison_findings import comparison_findings
from epicene.decisions.measured import ReportedRun
from epicene.report.document import Document, Evidence, Finding, Section
from epicene.report.sentences import NOT_PROOF
from epicene.runs.provenance import origin
from epicene.runs.report_files import page_address
from epicene.wording import count, listing

_MOST_MODELS_NAMED = 20


class _RunPage(NamedTuple):
    """One run's own report, as a comparison links to it."""

    compared: Compared
    label: str
    heading: str
    address: str


def comparison_document(studies: Sequence[Compared], folder: Path) -> Document:
    """One report for the runs of one or more studies, to be written into `folder`."""
    findings = []
    sections = _across_studies(studies)
    warnings = []
    for number, compared in enumerate(studies, start=1):
        own_findings = comparison_findings(compared)
        own_sections = [change_section(compared), *compared.side_by_side.sections]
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
    question = f"How does each run differ from the baseline, {baseline}?"
    if not have_the_same_runs(studies):
        question = "How does each run differ from the first of its study?"
    study_names = listing(compared.comparison.study for compared in studies)
    pages = _run_pages(studies, folder)
    answer, asides = comparison_answer(studies)
    primers = [text for own in studies for text in (own.side_by_side.primer, own.side_by_side.sign)]
    return Document(
        title="Comparison" if has_baseline else "Several studies",
        subject=f"{count(len(runs), 'run')} · {study_names}",
        question=question if has_baseline else "What do these studies find?",
        answer=answer,
        asides=asides,
        primer=" ".join(dict.fromkeys(filter(None, primers))),
        words={
            own.words[change.measure].word for own in studies for change in own.comparison.changes_of_words
        },
        links={page.heading: page.address for page in pages},
        findings=findings,
        sections=sections,
        warnings=warnings,
        limits=[*limits, "Each run's own report has its evidence and its further limits.", NOT_PROOF],
        methods=_methods(studies, runs),
        sources=sources,
        facts={str(run.path): origin(run.manifest) for run in runs},
        evidence=partial(_word_evidence, pages),
    )


def _across_studies(studies: Sequence[Compared]) -> list[Section]:
    sections = []
    for kind in dict.fromkeys(compared.runs[0].kind for compared in studies):
        own = [(each.runs[0].manifest, each.comparison.runs) for each in studies if each.runs[0].kind is kind]
        sections += kind.across_studies(own)
    return sections


def _run_pages(studies: Sequence[Compared], folder: Path) -> list[_RunPage]:
    pages = []
    for compared in studies:
        for label, run in zip(compared.comparison.runs, compared.runs, strict=True):
            title = f"{compared.comparison.study}: {label}" if len(studies) > 1 else label
            pages.append(_RunPage(compared, label, title, page_address(run.path, seen_from=folder)))
    return pages


def _word_evidence(pages: Sequence[_RunPage]) -> Evidence:
    """For each listed word, how often each run has it, and where its uses are. Tables use its gap's name."""
    runs_by_word: dict[str, dict[str, tuple[str, str, str, Sequence[str]]]] = {}
    for compared, label, title, address in pages:
        for change in compared.comparison.changes_of_words:
            if own := compared.words_by_run[label].get(change.measure):
                for key in (own.word, change.measure):
                    runs_by_word.setdefault(key, {})[title] = (title, address, own.word, own.counts)
    if not runs_by_word:
        return {}
    return {"runs": [(key, list(runs.values())) for key, runs in runs_by_word.items()]}


def _mark_with_study(findings: list[Finding], sections: list[Section], *, study: str, number: int) -> None:
    """Keep the titles, links and files of several studies apart."""
    for finding in findings:
        finding.rename(before=f"{study}: ")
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
