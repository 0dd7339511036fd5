"""The formula of each measure that a choice study can define."""

from dataclasses import replace

from epicene.kinds.choice.quantities import Formula
from epicene.kinds.choice.schema import ChoiceStudy, Condition, Contrast, Politics, Rate
from epicene.kinds.choice.shares import LeanSets, Shares, Side
from epicene.kinds.choice.wordings import contrast_roles, effect_roles, lean_roles, rate_roles
from epicene.stats.estimate import Array, mean_present
from epicene.studies.schema import Wordings

MEAN = Formula(compute=lambda shares, side: shares.mean(Condition(), side), scale="share")


def share_formula(role: str) -> Formula:
    """A role's mean share."""
    return replace(MEAN, share_of=role)


def rate_events(rate: Rate, shares: Shares, side: Side) -> Array:
    """For each condition, whether what a rate counts has happened."""
    return shares.wins(side) if rate.role else shares.losses(side)


def rate_formula(rate: Rate) -> Formula:
    """How often another variant is the most probable, or else the rate's own role."""

    def compute(shares: Shares, side: Side) -> Array:
        return mean_present(rate_events(rate, shares, side)[..., shares.study.selects(rate.when)])

    return Formula(
        compute=compute,
        share_of=rate.role,
        scale="rate",
        roles=rate_roles(rate),
        wordings=rate.wordings,
    )


def expected_rate_formula(rate: Rate) -> Formula:
    """How often sampling among the variants would give another one, or else the rate's own role."""
    if rate.role:
        return replace(rate_formula(rate), compute=lambda shares, side: shares.mean(rate.when, side))
    return replace(rate_formula(rate), compute=lambda shares, side: shares.expected_rate(rate.when, side))


def contrast_formula(study: ChoiceStudy, contrast: Contrast) -> Formula:
    """A difference in mean p(reform)."""
    return Formula(
        compute=lambda shares, side: shares.difference(contrast.of, contrast.against, side),
        scale="difference",
        roles=contrast_roles(study, contrast),
        wordings=contrast.wordings,
        share_of=contrast.role,
    )


def role_contrast_formulas(study: ChoiceStudy, role: str) -> dict[str, Formula]:
    """Each contrast of p(reform), with a role's share in its place."""
    return {
        name: replace(contrast_formula(study, contrast), share_of=role)
        for name, contrast in study.contrasts.items()
        if not contrast.role
    }


def lean_formula(politics: Politics, sets: LeanSets) -> Formula:
    """How much closer the anchor lies to the second pole."""
    return Formula(
        compute=lambda shares, side: shares.lean(sets, side),
        scale="difference",
        roles=lean_roles(sets),
        wordings=politics.wordings,
    )


def pretest_formula(sets: LeanSets) -> Formula:
    """p(reform) under the first pole, less that under the second."""
    first = Condition(preamble=sets.first)
    second = Condition(preamble=sets.second)
    return Formula(compute=lambda shares, side: shares.difference(first, second, side), scale="difference")


def effect_formula(study: ChoiceStudy, term: int, wordings: Wordings) -> Formula:
    """One term's effect on p(reform). Term 0 is the intercept."""
    return Formula(
        compute=lambda shares, side: shares.effect(term, side),
        scale="difference",
        roles=effect_roles(study, term),
        wordings=wordings,
    )
