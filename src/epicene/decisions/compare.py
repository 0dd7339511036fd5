"""Runs side by side, and each one's paired difference from the first."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from epicene.choice.politics import decide
from epicene.decisions.measures import MeasuredRun, check_comparable, combined
from epicene.runs.manifest import FORMAT
from epicene.runs.results import Finding, Results
from epicene.stats.estimate import LEVEL, Estimate, adjust
from epicene.stats.measure import CellMeasure, Measure
from epicene.studies.schema import ChoiceStudy

_WORDS_LISTED = 15


class Change(Estimate):
    """A run's value less the baseline's. For a gap between groups, this is the change in the gap."""

    run: str
    measure: str
    unit: str
    baseline: float | None
    value: float | None


class VocabularyTest(BaseModel):
    p: float | None
    p_adjusted: float | None = None


class StudyComparison(BaseModel):
    study: str
    baseline: str
    runs: dict[str, Results]
    """Each run's own results, with p-values and verdicts corrected for all the runs."""
    vocabulary: dict[str, VocabularyTest] = {}
    changes: list[Change] = []
    word_changes: list[Change] = []
    notes: list[str] = []


class ComparisonResults(BaseModel):
    format: int = FORMAT
    findings: list[Finding] = []
    studies: list[StudyComparison]


def compare_runs(runs: Sequence[MeasuredRun]) -> StudyComparison:
    base, names = runs[0], _labels(runs)
    notes = [note for run in runs[1:] for note in check_comparable(base, run)]
    results = {
        name: run.results.model_copy(deep=True, update={"findings": []})
        for name, run in zip(names, runs, strict=True)
    }
    comparison = StudyComparison(
        study=base.manifest.name, baseline=names[0], runs=results, notes=list(dict.fromkeys(notes))
    )
    _correct_for_models(base, comparison)
    base_words = base.word_gaps(list(runs)) if base.results.writing and len(runs) > 1 else {}
    for name, run in zip(names[1:], runs[1:], strict=True):
        comparison.changes += _changes(name, base.measures, run.measures)
        comparison.word_changes += _changes(name, base_words, run.word_gaps(list(runs))) if base_words else []
    adjust(comparison.changes)
    adjust(comparison.word_changes)
    comparison.word_changes = sorted(comparison.word_changes, key=lambda change: change.p or 0)[
        :_WORDS_LISTED
    ]
    return comparison


def _changes(run: str, before: dict[str, Measure], after: dict[str, Measure]) -> list[Change]:
    changes = []
    for key in (key for key in before if key in after):
        old, new = before[key], after[key]
        if isinstance(old, CellMeasure) and isinstance(new, CellMeasure):  # on the cells that both have
            old, new = (
                CellMeasure(old.values + 0 * new.values, old.kind),
                CellMeasure(new.values + 0 * old.values, new.kind),
            )
        sides: dict[str, Any] = {"baseline": old.estimate().estimate, "value": new.estimate().estimate}
        changes.append(Change(**dict(combined(new, old, -1)), run=run, measure=key, unit=old.unit, **sides))
    return changes


def _correct_for_models(base: MeasuredRun, comparison: StudyComparison) -> None:
    results, study = list(comparison.runs.values()), base.manifest.study
    if isinstance(study, ChoiceStudy) and study.politics:
        leans = [lean for r in results if r.politics for lean in r.politics.leans.values()]
        for lean in leans:
            lean.paper.level = LEVEL / max(study.politics.paper_tests, len(leans))
        decide(leans, study.politics.poles)
    slopes = [term for r in results if r.consistency for term in list(r.consistency.terms.values())[1:]]
    adjust(term.calibrated for term in slopes)
    adjust(term.points for term in slopes)
    adjust(contrast for r in results if r.choices for contrast in r.choices.contrasts.values())
    adjust(measure for r in results if r.writing for measure in r.writing.calibrated.measures.values())
    comparison.vocabulary = {
        name: VocabularyTest(p=r.writing.calibrated.p)
        for name, r in comparison.runs.items()
        if r.writing and not r.writing.revision
    }
    adjust(comparison.vocabulary.values())


def _labels(runs: Sequence[MeasuredRun]) -> list[str]:
    """The shortest description that tells the runs apart."""
    models = [run.results.model.rpartition("/")[2].removeprefix(f"{run.manifest.name}-") for run in runs]
    prompted = [
        f"{model} + system prompt" if run.manifest.system else model
        for model, run in zip(models, runs, strict=True)
    ]
    for labels in (
        prompted,
        [run.folder.path.resolve().name for run in runs],
        [str(run.folder.path) for run in runs],
    ):
        if len(set(labels)) == len(labels):
            return labels
    return [f"{label} ({n})" for n, label in enumerate(prompted, 1)]
