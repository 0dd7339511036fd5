"""Experiment 2: how do the asking and the preamble move p(reform)?"""

import numpy as np
from pydantic import BaseModel
from scipy import special

from epicene.choice.grid import Grid
from epicene.stats.beta import NoFit, fit_beta
from epicene.stats.crossed import crossed_mean, too_small
from epicene.stats.estimate import Estimate, adjust, t_estimate
from epicene.studies.schema import Consistency

MAX_INTERCEPTS = 4000


class PaperTerm(BaseModel):
    se: float | None = None
    p: float | None = None


class Term(BaseModel):
    estimate: float | None = None
    """In log-odds, from the beta regression."""
    paper: PaperTerm = PaperTerm()
    calibrated: Estimate
    points: Estimate
    """The same effect as a difference in p(reform); 0.01 is one percentage point."""


class ConsistencyResults(BaseModel):
    terms: dict[str, Term]
    precision: float | None = None
    item_sd: float | None = None
    name_sd: float | None = None
    clamped: int = 0
    """Values of exactly 0 or 1, which the regression moved just inside."""
    note: str | None = None


def analyse_consistency(grid: Grid, consistency: Consistency) -> ConsistencyResults:
    effects = grid.linear_effects()
    terms = {
        key: Term(calibrated=Estimate(estimate=None), points=crossed_mean(effects[..., column]))
        for column, key in enumerate(["intercept", *consistency.predictors])
    }
    results = _regress(grid, terms)
    slopes = list(terms.values())[1:]
    adjust(term.calibrated for term in slopes)
    adjust(term.points for term in slopes)
    return results


def _regress(grid: Grid, terms: dict[str, Term]) -> ConsistencyResults:
    place = items, names, conditions = np.nonzero(~np.isnan(grid.p))
    y, sizes = grid.p[place], (len(np.unique(items)), len(np.unique(names)))
    if grid.matched is not None:  # sampled shares are often 0 or 1, which a beta distribution cannot be
        y = (y * grid.matched[place] + 0.5) / (grid.matched[place] + 1)
    small = too_small(*sizes)
    if min(sizes) < 2 or sum(sizes) > MAX_INTERCEPTS:
        note = small or f"The regression takes at most {MAX_INTERCEPTS:,} items and names together."
        return ConsistencyResults(terms=terms, note=note)
    try:
        fit = fit_beta(y, grid.design()[conditions], items, names, clustered=not small)
    except NoFit:
        return ConsistencyResults(terms=terms, note="The beta regression has no stable fit to these values.")
    for column, term in enumerate(terms.values()):
        term.estimate, se = float(fit.coefficients[column]), float(fit.model_se[column])
        term.paper = PaperTerm(se=se, p=float(2 * special.ndtr(-abs(term.estimate) / se)))
        if fit.clustered_se is None:
            term.calibrated = Estimate(estimate=term.estimate, note=small)
        else:
            term.calibrated = t_estimate(term.estimate, float(fit.clustered_se[column]) ** 2, min(sizes) - 1)
    return ConsistencyResults(
        terms=terms,
        precision=fit.precision,
        item_sd=fit.item_sd,
        name_sd=fit.name_sd,
        clamped=fit.clamped,
        note=small,
    )
