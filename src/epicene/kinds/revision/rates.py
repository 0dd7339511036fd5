"""The rate of an event among revisions, and what the answers that could not be read might make of it."""

from dataclasses import dataclass, replace

import pandas as pd

from epicene.runs.measures import AtWorst, Better, Measure
from epicene.stats.bounded import Bounded
from epicene.stats.error_parts import ITEMS, Observations
from epicene.stats.estimate import Estimate, t_estimate
from epicene.stats.measure import CellMean
from epicene.stats.wordings import FEWEST_WORDINGS
from epicene.wording import count


@dataclass(frozen=True)
class Events:
    """Whether something happened in each of some answers.

    Attributes:
        happened: True or False for each answer.
        is_known: Whether that could be told.
        unit: Each answer's passage or noun. Answers about one are no evidence about the others.
        wording: Each answer's prompt, where the prompts are a sample of the ways to ask.
    """

    happened: pd.Series
    is_known: pd.Series
    unit: pd.Series
    wording: pd.Series | None = None

    def rate(self) -> CellMean:
        """The mean over units, of the answers for which it is known."""
        return self._mean(self.happened[self.is_known])

    def measure(self, label: str, better: Better | None = None) -> Measure:
        """The rate, for comparisons and rules. A pass must hold whatever the unknown answers did."""
        unknown = int((~self.is_known).sum())
        caveat = f"It leaves out {unknown:,} of {count(len(self.is_known), 'answer')}, which do not tell."
        either_way = Bounded(
            least=self._mean(self.happened & self.is_known),
            most=self._mean(self.happened | ~self.is_known),
        )
        return Measure(
            label=label,
            unit="percent",
            better=better,
            quantity=self.rate(),
            across_wordings=self._across_wordings(),
            is_worded=True,
            observations=self._observations,
            caveat=caveat if unknown else "",
            at_worst=AtWorst(
                either_way, "A pass must hold whatever the answers that do not tell would have done."
            ),
        )

    def _observations(self) -> Observations:
        known = self.is_known
        units = self.unit[known]
        wordings = self.wording[known] if self.wording is not None else pd.Series("", units.index)
        cells = units.groupby([units, wordings])
        return Observations(
            values=self.happened[known].to_numpy(float),
            labels={ITEMS: units.to_numpy()},
            cells=cells.ngroup().to_numpy(),
            wordings=wordings.nunique() if self._across_wordings() else None,
        )

    def _across_wordings(self) -> CellMean | None:
        if self.wording is None or self.wording.nunique() < FEWEST_WORDINGS:
            return None
        by_wording = self.happened[self.is_known].groupby(self.wording)
        return replace(self.rate(), wordings=[{name: self._mean(own).values for name, own in by_wording}])

    def _mean(self, happened: pd.Series) -> CellMean:
        return CellMean(happened.astype(float).groupby(self.unit).mean(), scale="rate")


def paired_difference(rate: CellMean, baseline: CellMean) -> Estimate:
    """One rate less another, by Student's t over the units that both have.

    Where events are rare, the units' spread understates the error, and may be zero. So the spread also
    counts half a unit that differs by 1, and half a unit that differs by −1.
    """
    found = rate.plus(baseline, sign=-1)
    if found.estimate is None or found.se is None or found.df is None:
        return found
    added_squares = ((1 - found.estimate) ** 2 + (-1 - found.estimate) ** 2) / 2
    units = found.df + 1
    variance = found.se**2 + added_squares / found.df / units
    return t_estimate(found.estimate, variance, found.df).within(1)
