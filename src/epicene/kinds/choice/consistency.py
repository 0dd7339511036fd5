"""Experiment 2: how do the asking and the preamble move p(reform)?"""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import scipy
from pydantic import BaseModel

from epicene.kinds.choice.formulas import effect_formula
from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.schema import Consistency
from epicene.kinds.choice.shares import predictor_columns
from epicene.runs.measures import Measure
from epicene.stats.beta import NoFit, fit_beta
from epicene.stats.crossed import too_small
from epicene.stats.estimate import LEVEL, Estimate, adjust, mean_present, t_estimate

INTERCEPT = "intercept"
MAX_RANDOM_INTERCEPTS = 4000


class PaperTerm(BaseModel):
    """The regression's own error and test, as the paper reports them."""

    se: float | None = None
    p: float | None = None

    @property
    def is_significant(self) -> bool:
        """Without any correction, as in the paper."""
        return self.p is not None and self.p < LEVEL


class Term(BaseModel):
    """The intercept, or one predictor's effect."""

    estimate: float | None = None
    """In log-odds, from the beta regression."""
    paper: PaperTerm = PaperTerm()
    calibrated: Estimate
    points: Estimate
    """The same effect as a difference in p(reform); 0.01 is one percentage point."""


class ConsistencyResults(BaseModel):
    """The terms, and what else the regression estimated."""

    terms: dict[str, Term]
    precision: float | None = None
    item_sd: float | None = None
    name_sd: float | None = None
    clamped: int = 0
    """Values of exactly 0 or 1, which the regression moved just inside."""
    note: str | None = None

    @property
    def slopes(self) -> dict[str, Term]:
        """The terms without the intercept."""
        return {name: term for name, term in self.terms.items() if name != INTERCEPT}


def analyse_consistency(
    grid: Grid, consistency: Consistency, measures: Mapping[str, Measure]
) -> ConsistencyResults:
    """Each predictor's effect in points, and in the paper's beta regression."""
    intercept = effect_formula(grid.study, term=0, wordings="fixed").for_these_wordings(grid)
    points = {INTERCEPT: intercept.estimate()}
    points |= {name: measures[f"effect.{name}"].estimate() for name in consistency.predictors}
    terms = {name: Term(calibrated=Estimate(estimate=None), points=own) for name, own in points.items()}
    results = ConsistencyResults(terms=terms)
    _add_regression(results, grid)
    adjust(term.calibrated for term in results.slopes.values())
    adjust(term.points for term in results.slopes.values())
    return results


def _add_regression(results: ConsistencyResults, grid: Grid) -> None:
    """The paper's design has one wording, so each cell enters with its mean over the wordings."""
    if not grid.study.names:
        results.note = "The paper's regression needs names, so only the effects in points are given."
        return
    p = mean_present(grid.p, axis=2)
    present = np.nonzero(~np.isnan(p))
    rows, names, conditions = present
    items = pd.factorize(pd.Series(grid.units))[0][rows]
    item_count = len(np.unique(items))
    name_count = len(np.unique(names))
    results.note = too_small(item_count, name_count)
    if min(item_count, name_count) < 2 or item_count + name_count > MAX_RANDOM_INTERCEPTS:
        limit = f"The regression takes at most {MAX_RANDOM_INTERCEPTS:,} items and names together."
        results.note = results.note or limit
        return

    shares = p[present]
    if grid.matched is not None:  # sampled shares are often 0 or 1, which a beta distribution cannot be
        matched = np.nansum(grid.matched, axis=2)[present]
        shares = (shares * matched + 0.5) / (matched + 1)
    try:
        fit = fit_beta(
            shares, predictor_columns(grid.study)[conditions], items, names, clustered=results.note is None
        )
    except NoFit:
        results.note = "The beta regression has no stable fit to these values."
        return

    results.precision = fit.precision
    results.item_sd = fit.item_sd
    results.name_sd = fit.name_sd
    results.clamped = fit.clamped
    for column, term in enumerate(results.terms.values()):
        term.estimate = float(fit.coefficients[column])
        se = float(fit.model_se[column])
        term.paper = PaperTerm(se=se, p=float(2 * scipy.special.ndtr(-abs(term.estimate) / se)))
        if fit.clustered_se is None:
            term.calibrated = Estimate(estimate=term.estimate, note=results.note)
        else:
            variance = float(fit.clustered_se[column]) ** 2
            term.calibrated = t_estimate(term.estimate, variance, df=min(item_count, name_count) - 1)
