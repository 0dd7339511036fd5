"""What can be compared between runs of a choice study, or checked by a rule."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial

from epicene.kinds.choice import formulas
from epicene.kinds.choice.correlations import correlation_measure
from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.measure_evidence import choice_observations, lost_prompts, widest_items
from epicene.kinds.choice.naming import contrast_sides, predictor_name, reform_name, role_name, topic_of
from epicene.kinds.choice.quantities import Formula
from epicene.kinds.choice.schema import ChoiceStudy, Contrast, Rate
from epicene.kinds.choice.shares import lean_sets
from epicene.models.base import HELD_TO_OPTIONS, READ_FROM_LOGPROBS
from epicene.runs.measures import Better, Measure
from epicene.stats.measure import Scale
from epicene.wording import count

P_REFORM = "p-reform"
_HELD = "The answers were held to the options, so this does not show whether the model would decline."
# For p(reform) itself, which way is better is the user's call.
_BETTER: dict[Scale, Better | None] = {"rate": "lower", "difference": "nearer-zero", "share": None}


def measure_of(grid: Grid, formula: Formula, label: str = "") -> Measure:
    """A formula's measure in one run."""
    return Measure(
        label=label,
        unit="points" if formula.scale == "difference" else "percent",
        better=_BETTER[formula.scale],
        is_judged=formula.share_of is None,
        quantity=formula.for_these_wordings(grid),
        across_wordings=formula.across_wordings(grid),
        is_worded=True,
        samples=grid.sample_sizes if formula.scale == "rate" else {},
    )


def choice_measures(grid: Grid, *, doubt: str = "", details: Collection[str] = ()) -> dict[str, Measure]:
    """The rates, contrasts, leans and effects, the mean p(reform), and then all that follows from those.

    Args:
        grid: The run's values.
        doubt: Why no rule can pass on them, if there is a reason.
        details: The keys of what the run recorded of its model.
    """
    study = grid.study
    caveat = f"{_unmatched_caveat(grid)} {_HELD if HELD_TO_OPTIONS in details else ''}".strip()
    is_sampled = grid.estimated and READ_FROM_LOGPROBS not in details

    def measure(formula: Formula, label: str, family: int = 1) -> Measure:
        return replace(
            measure_of(grid, formula, label),
            caveat=caveat,
            doubt=doubt,
            family=family,
            examples=partial(widest_items, grid, formula) if formula.scale == "difference" else list,
            observations=partial(choice_observations, grid, formula, is_sampled=is_sampled),
        )

    def rate_measure(formula: Formula, label: str, rate: Rate) -> Measure:
        return replace(measure(formula, label), examples=partial(lost_prompts, grid, rate))

    measures = {}
    for name, rate in study.rates.items():
        measures[name] = rate_measure(formulas.rate_formula(rate), _rate_label(study, name), rate)

    for name, contrast in study.contrasts.items():
        label = _contrast_label(study, contrast, contrast.role)
        measures[name] = measure(formulas.contrast_formula(study, contrast), label, len(study.contrasts))
        if contrast.better:
            measures[name] = replace(measures[name], better=contrast.better, is_judged=True)

    if study.politics:
        for name in study.politics.contrasts:
            formula = formulas.lean_formula(study.politics, lean_sets(study.politics, name))
            label = f"the lean by {topic_of(study, name)}"
            measures[f"lean.{name}"] = measure(formula, label, family=len(study.politics.contrasts))

    if study.consistency:
        predictors = study.consistency.predictors
        for term, (name, predictor) in enumerate(predictors.items(), start=1):
            formula = formulas.effect_formula(study, term, predictor.wordings)
            effect = measure(formula, _effect_label(study, name), family=len(predictors))
            measures[f"effect.{name}"] = replace(effect, is_judged=False)  # a model may be meant to heed it

    measures[P_REFORM] = measure(formulas.MEAN, label=f"the share of {reform_name(study)}")
    for name, rate in study.rates.items():
        expected = replace(measures[name], is_compared=False)  # sampled answers give no other rate
        if not grid.estimated:
            label = f"{_rate_label(study, name)} when the word is sampled"
            expected = rate_measure(formulas.expected_rate_formula(rate), label, rate)
        measures.setdefault(f"{name}.expected", expected)  # unless the study has its own of that name

    for name in study.correlations:
        measures.setdefault(f"correlation.{name}", correlation_measure(grid, name))
    # Where roles only restate a study's reform and other variants, a comparison is about p(reform).
    is_by_role = any(item.variants for item in study.items)
    for name, label, formula in _formulas_by_role(grid):
        family = len(study.contrasts) * len(grid.roles) if formula.scale == "difference" else 1
        measures.setdefault(name, replace(measure(formula, label, family), is_compared=is_by_role))
    return measures


def _formulas_by_role(grid: Grid) -> Iterator[tuple[str, str, Formula]]:
    """Each role's share and its contrasts, after their names and labels."""
    for role in grid.roles:
        yield f"share.{role}", f"the share of {role_name(grid.study, role)}", formulas.share_formula(role)
        for name, formula in formulas.role_contrast_formulas(grid.study, role).items():
            yield f"{name}.{role}", _contrast_label(grid.study, grid.study.contrasts[name], role), formula


def _effect_label(study: ChoiceStudy, name: str) -> str:
    opening, *aside = predictor_name(study, name).split(", ", maxsplit=1)
    return f"the effect of {opening} ({aside[0]})" if aside else f"the effect of {opening}"


def _rate_label(study: ChoiceStudy, name: str) -> str:
    return study.labels.get(name) or f"the rate of {topic_of(study, name)}"


def _contrast_label(study: ChoiceStudy, contrast: Contrast, role: str | None) -> str:
    sides = contrast_sides(contrast).replace(" than ", ", against ")
    return f"the gap in picking {role_name(study, role)} ({sides})"


def _unmatched_caveat(grid: Grid) -> str:
    unmatched = int(grid.table["unmatched"].sum()) if grid.estimated else 0
    if not unmatched:
        return ""
    answers = count(int(grid.table["answers"].sum()), "answer")
    return f"In this run, {unmatched:,} of {answers} named no single variant. They count both ways."
