"""How a share goes with a number that each item has."""

import numpy as np
import pandas as pd

from epicene.kinds.choice.columns import numbers_in
from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.naming import role_name
from epicene.kinds.choice.schema import ChoiceStudy, Correlation
from epicene.runs.measures import Measure
from epicene.stats.correlation import Correlated
from epicene.stats.estimate import mean_present

UNIT = "correlation"


def correlated_pairs(grid: Grid, correlation: Correlation) -> pd.DataFrame:
    """For each item or unit that has both, its number as `x` and its mean share as `y`."""
    share = grid.shares_of(correlation.role).p["seen"]
    if correlation.against:
        both = share + grid.shares_of(correlation.against).p["seen"]
        share = share / np.where(both > 0, both, np.nan)
    own = share[..., grid.study.selects(correlation.when)].reshape(len(grid.items), -1)

    items = {item.key: item for item in grid.study.items}
    numbers = numbers_in([items[key] for key in grid.items], correlation.column)
    pairs = pd.DataFrame({"x": numbers, "y": mean_present(own)}, index=grid.units)
    return pairs.dropna().groupby(level=0, sort=False).mean()


def correlation_measure(grid: Grid, name: str) -> Measure:
    """One of the study's correlations."""
    correlation = grid.study.correlations[name]
    doubt = (
        "The noise of sampled answers makes a correlation look weaker than it is." if grid.estimated else ""
    )
    return Measure(
        label=f"the correlation with {correlation.label or correlation.column}",
        unit=UNIT,
        better="nearer-zero",
        is_judged=False,
        quantity=Correlated(correlated_pairs(grid, correlation)),
        doubt=doubt,
        is_worded=True,
        family=len(grid.study.correlations),
    )


def share_name(study: ChoiceStudy, correlation: Correlation) -> str:
    """What a sentence calls the share that is correlated."""
    against = f" against {role_name(study, correlation.against)}" if correlation.against else ""
    return f"the share of {role_name(study, correlation.role)}{against}"
