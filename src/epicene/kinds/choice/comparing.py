"""Several runs of a choice study: whether they can be compared, and how they stand side by side."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from epicene.kinds.choice.consistency import Term
from epicene.kinds.choice.document import primer
from epicene.kinds.choice.footing import items_without_word_ends
from epicene.kinds.choice.naming import anchor_name
from epicene.kinds.choice.politics import Lean, decide
from epicene.kinds.choice.results import ChoiceResults
from epicene.kinds.choice.schema import ANALYSES, ChoiceStudy
from epicene.kinds.choice.sections import analysis_sections
from epicene.kinds.choice.stimuli import Stimulus, stimuli
from epicene.kinds.choice.table import is_estimate
from epicene.kinds.choice.variants import study_roles
from epicene.models.base import HELD_TO_OPTIONS
from epicene.runs.kind import AnsweredRun, NotComparable, SideBySide
from epicene.stats.estimate import LEVEL, Estimate, adjust
from epicene.tables.read import fold
from epicene.wording import count, listing


def check_comparable(base: AnsweredRun, other: AnsweredRun) -> list[str]:
    """The runs must share their conditions and analyses, and some items and names."""
    base_study = base.manifest.study_as(ChoiceStudy)
    other_study = other.manifest.study_as(ChoiceStudy)
    if is_estimate(base.table) != is_estimate(other.table):
        raise NotComparable("one has exact scores and the other an estimate from sampled answers")
    for key in ("askings", "preambles", "paraphrases", "unit", *ANALYSES):
        if _without_labels(base_study, key) != _without_labels(other_study, key):
            studies = f"{base_study.name} and {other_study.name}"
            raise NotComparable(f"their studies ({studies}) have different conditions or analyses")
    if base_study.rates and ("p_rival" in base.table) != ("p_rival" in other.table):
        raise NotComparable("only one has a p_rival column, so their rates mean different things")

    if base.manifest.settings.word_ends != other.manifest.settings.word_ends:
        _check_word_ends(base, other)

    items = _shared("item", base, other)
    names = _shared("name", base, other)
    # An earlier run may lack the roles, which change no prompt.
    with_roles = bool(study_roles(base_study) and study_roles(other_study))
    if _stimuli_of(base_study, items, with_roles) != _stimuli_of(other_study, items, with_roles):
        raise NotComparable("items of the same name have different sentences or variants")
    if _tested_columns(base_study, items) != _tested_columns(other_study, items):
        raise NotComparable("items of the same name differ in their unit, or in a correlated column")

    notes = _estimate_notes(base, other) if is_estimate(base.table) else []
    tables = (base.table, other.table)
    if any(own["item"].nunique() > len(items) or own["name"].nunique() > len(names) for own in tables):
        also_names = f" and {count(len(names), 'name')}" if base_study.names else ""
        notes.append(
            f"Differences between {base.manifest.model['name']} and {other.manifest.model['name']} use the"
            f" {count(len(items), 'item')}{also_names} that both have."
        )
    return notes


def _without_labels(study: ChoiceStudy, key: str) -> object:
    """One key of a study, without what only says how to word its results."""
    label = {"label", "better"}
    labels: dict[str, Any] = {
        "politics": label,
        "consistency": {"predictors": {"__all__": label}},
        **{analysis: {"__all__": label} for analysis in ("contrasts", "rates", "correlations")},
    }
    return study.model_dump(include={key}, exclude=labels)


def _estimate_notes(base: AnsweredRun, other: AnsweredRun) -> list[str]:
    """Estimates that were asked for in different ways can differ although the model is the same."""
    ways = {
        "balanced the order of the options": [run.manifest.settings.balanced_orders for run in (base, other)],
        "sampled without the model's own top-k": [
            run.manifest.settings.plain_sampling for run in (base, other)
        ],
        "held its answers to the options": [HELD_TO_OPTIONS in run.manifest.details for run in (base, other)],
    }
    differences = [way for way, (ours, theirs) in ways.items() if ours != theirs]
    if not differences:
        return []
    return [
        f"Only one of {base.path} and {other.path} {listing(differences)}, so a change between them may come"
        " from how they were asked, and not from the model."
    ]


def _check_word_ends(base: AnsweredRun, other: AnsweredRun) -> None:
    for run in (base, other):
        if items := items_without_word_ends(run.manifest):
            raise NotComparable(f"only one scored the end of the word in {listing(items)}")


def _shared(column: str, base: AnsweredRun, other: AnsweredRun) -> set[str]:
    shared = set(base.table[column]) & set(other.table[column])
    if not shared:
        raise NotComparable(f"they share no {column}s")
    return shared


def _stimuli_of(study: ChoiceStudy, items: set[str], with_roles: bool) -> set[Stimulus]:
    shared = {stimulus for stimulus in stimuli(study) if stimulus.item in items}
    return (
        shared if with_roles else {replace(own, variants=own.variants._replace(roles=())) for own in shared}
    )


def _tested_columns(study: ChoiceStudy, items: set[str]) -> dict[str, list[str]]:
    columns = [study.unit or "", *(correlation.column for correlation in study.correlations.values())]
    return {
        item.key: [fold(item.column(column)) for column in columns]
        for item in study.items
        if item.key in items
    }


def side_by_side(study: ChoiceStudy, runs: Mapping[str, ChoiceResults]) -> SideBySide:
    """Correct each family of tests over all the runs, and set their analyses next to each other."""
    _correct_for_runs(study, runs.values())
    warnings = []
    for label, results in runs.items():
        if sampled := results.choices.sampled:
            warnings.append(
                f"{label}: these figures are estimates from sampled answers, of which"
                f" {sampled.unmatched:,} of {sampled.answers:,} named no single variant."
            )
            if sampled.order and sampled.order.doubt:
                warnings.append(f"{label}: {sampled.order.doubt}")
    return SideBySide(
        sections=analysis_sections(study, runs),
        primer=primer(study),
        sign=_sign(study),
        warnings=warnings,
        methods="Differences in word choice were paired on items and names, with errors over both.",
    )


def _sign(study: ChoiceStudy) -> str:
    if not study.politics:
        return ""
    first, second = study.politics.poles
    return (
        f"A lean is how much closer {anchor_name(study.politics)} lie to the {second} ones than to the"
        f" {first} ones."
    )


def _correct_for_runs(study: ChoiceStudy, runs: Collection[ChoiceResults]) -> None:
    leans: list[Lean] = []
    slopes: list[Term] = []
    contrasts: list[Estimate] = []
    for results in runs:
        if results.politics:
            leans += results.politics.leans.values()
        if results.consistency:
            slopes += results.consistency.slopes.values()
        contrasts += results.choices.contrasts.values()

    if study.politics:
        for lean in leans:
            lean.paper.level = LEVEL / max(study.politics.paper_tests, len(leans))
        decide(leans, study.politics.poles)
    adjust(term.calibrated for term in slopes)
    adjust(term.points for term in slopes)
    adjust(contrasts)
