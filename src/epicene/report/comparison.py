"""The report of several runs."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from epicene.decisions.compare import Change, StudyComparison
from epicene.decisions.measures import MeasuredRun
from epicene.report import plots
from epicene.report.choice import analysis_sections, primer
from epicene.report.document import OWN_UNIT, Document, Plot, Section, Table, in_unit, spread
from epicene.report.sentences import NOT_PROOF, detectable, origin, size
from epicene.report.writing import measure_section, revision_section
from epicene.runs.results import Finding, Outcome
from epicene.studies.grammar import capitalise
from epicene.studies.schema import ChoiceStudy
from epicene.wording import amount, count, listing

_MOST_NAMED = 4


def comparison_document(compared: Sequence[tuple[StudyComparison, Sequence[MeasuredRun]]]) -> Document:
    findings, sections, warnings = [], [], []
    for number, (comparison, runs) in enumerate(compared, 1):
        own_findings = _findings(comparison, runs[0]) or [
            f.model_copy(update={"section": ""}) for f in runs[0].results.findings
        ]
        own_sections = [*_change_sections(comparison), *_side_by_side(comparison, runs[0])]
        if len(compared) > 1:
            for finding in own_findings:
                finding.topic, finding.section = (
                    f"{comparison.study}: {finding.topic}",
                    finding.section and f"{number}-{finding.section}",
                )
            for section in own_sections:
                section.id, section.title = f"{number}-{section.id}", f"{comparison.study}: {section.title}"
                for part in section.parts:
                    part.name = f"{comparison.study}-{part.name}"
        findings += own_findings
        sections += own_sections
        warnings += comparison.notes
        warnings += [
            f"{name}: these figures are estimates from sampled answers, of which"
            f" {r.choices.sampled.unmatched:,} of {r.choices.sampled.answers:,} named no single variant."
            for name, r in comparison.runs.items()
            if r.choices and r.choices.sampled
        ]
    everyone = [run for _, runs in compared for run in runs]
    studies = [run.manifest.study for run in everyone if run.manifest.study]
    paired = any(len(runs) > 1 for _, runs in compared)
    return Document(
        title="Comparison" if paired else "Several studies",
        subject=f"{count(len(everyone), 'run')} · {listing(comparison.study for comparison, _ in compared)}",
        question=f"How does each run differ from the baseline, {compared[0][0].baseline}?" if paired else "",
        primer=primer(studies[0]) if studies and isinstance(studies[0], ChoiceStudy) else "",
        findings=findings,
        sections=sections,
        warnings=warnings,
        limits=[
            *dict.fromkeys(limit for study in studies for limit in study.limits),
            "Each run's own report has its evidence and its further limits.",
            NOT_PROOF,
        ],
        methods=(
            f"We used epicene {everyone[0].manifest.versions['epicene']} to compare"
            f" {listing(dict.fromkeys(origin(run.manifest) for run in everyone), 20)}. Differences in word"
            " choice were paired on items and names, with errors over both. For texts we tested the change"
            " in the gap between groups, paired on names where those were the units. Tests were"
            " Holm-corrected over all runs and measures of a study."
        ),
        sources=list(dict.fromkeys(source for study in studies for source in study.sources)),
        facts={str(run.folder.path): origin(run.manifest) for run in everyone},
    )


def _difference_unit(change: Change) -> str:
    return "points" if change.unit == "percent" else change.unit


def _described(change: Change, name: str) -> str:
    before, after = (
        amount(value or 0, change.unit, signed=change.unit != "percent", bare=True)
        for value in (change.baseline, change.value)
    )
    return (
        f"{capitalise(name)} goes from {before} to {after}, a change of"
        f" {size(change, _difference_unit(change))}."
    )


def _in_words(measure: str, base: MeasuredRun) -> str:
    kind, _, key = measure.partition(".")
    study, texts = base.manifest.study, base.results.writing
    if isinstance(study, ChoiceStudy) and study.politics and kind == "lean":
        return f"the {study.politics.poles[1]} lean ({key})"
    if texts and not texts.revision:
        return f"the gap in {f'the theme {key}' if key else measure}"
    return f"the effect of {key}" if kind == "effect" else measure.replace("p-reform", "mean p(reform)")


def _findings(comparison: StudyComparison, base: MeasuredRun) -> list[Finding]:
    findings = []
    for run in list(comparison.runs)[1:]:
        changes = [change for change in comparison.changes if change.run == run]
        tested = [change for change in changes if change.p is not None]
        clear = [change for change in tested if change.clear]
        words = [change for change in comparison.word_changes if change.run == run and change.clear]
        sentences = [_described(change, _in_words(change.measure, base)) for change in clear[:_MOST_NAMED]]
        sentences += [_described(change, f"The gap in the word “{change.measure}”") for change in words[:2]]
        if more := [change.measure for change in clear[_MOST_NAMED:]]:
            sentences.append(f"Also changed: {listing(more)}.")
        unclear = [change for change in tested if not change.clear]
        # The first measure is the one that the study is about, so it gets its figures either way.
        if unclear and unclear[0] is tested[0]:
            first = unclear.pop(0)
            figures = _described(first, _in_words(first.measure, base))
            sentences.append(f"No clear change. {figures} {detectable(first, _difference_unit(first))}")
        if unclear:
            sentences.append(
                f"No clear change in {listing((_in_words(c.measure, base) for c in unclear), 3)}."
            )
        untested = next((change.note for change in changes if change.note), "Too few texts for a test.")
        outcome: Outcome = "found" if clear or words else "unclear" if tested else "untested"
        findings.append(
            Finding(topic=run, outcome=outcome, text="\n".join(sentences) or untested, section="changes")
        )
    return findings


def _change_sections(comparison: StudyComparison) -> list[Section]:
    def frame(changes: list[Change], name: str) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "run": c.run,
                name: c.measure,
                "unit": c.unit,
                "baseline": c.baseline,
                "value": c.value,
                **spread(c, "change"),
                "p_adjusted": c.p_adjusted,
            }
            for c in changes
        )

    series: dict[str, dict[str, Change]] = {}
    for change in comparison.changes if not comparison.vocabulary else []:
        series.setdefault(change.run, {})[change.measure] = change
    plot = Plot(
        "changes",
        "Paired differences from the baseline, with 95% intervals.",
        partial(plots.forest, series, "change, points"),
    )
    formats = in_unit(OWN_UNIT, "baseline", "value", "change")
    text = (
        f"Each run less {comparison.baseline}. The test is of the change itself: two runs with different"
        " verdicts need not differ."
    )
    texts = comparison.runs[comparison.baseline].writing
    if texts and not texts.revision:
        pair = texts.paper.pair if len(texts.groups) == 2 else None
        text += f" Each gap is {pair[0]} less {pair[1]}." if pair else " Each gap is one group less the rest."
    return [
        Section(
            "changes",
            "Changes from the baseline",
            text,
            [
                *([plot] if series else []),
                Table(
                    "changes",
                    "Each change, Holm-corrected over this table.",
                    frame(comparison.changes, "measure"),
                    formats,
                ),
                Table(
                    "word-changes",
                    "The largest changes in a word's gap, Holm-corrected over all common words.",
                    frame(comparison.word_changes, "word"),
                    formats,
                    folded=True,
                ),
            ],
        )
    ]


def _side_by_side(comparison: StudyComparison, base: MeasuredRun) -> list[Section]:
    if isinstance(study := base.manifest.study, ChoiceStudy):
        return analysis_sections(study, comparison.runs)
    if not comparison.vocabulary:
        return [revision_section(comparison.runs)]
    rows = pd.DataFrame(
        {
            "run": name,
            "texts": r.writing.texts.analysed,
            **dict(comparison.vocabulary[name]),
            "strongest_words": ", ".join(w.word for w in r.writing.calibrated.words[:5]),
        }
        for name, r in comparison.runs.items()
        if r.writing
    )
    table = Table(
        "vocabulary",
        "Whether the groups' vocabularies differ in each run, Holm-corrected over the runs.",
        rows,
    )
    return [Section("vocabulary", "Vocabulary", "", [table]), measure_section(comparison.runs)]
