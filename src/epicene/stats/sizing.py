"""How large a run must be to detect a given size, from the parts of a pilot's error."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import permutations

import scipy

from epicene.stats.crossed import binomial_interval, equivalent_trials, unseen_share
from epicene.stats.error_parts import ITEMS, NAMES, WORDINGS, ErrorPart, ErrorParts, Observations, error_parts
from epicene.stats.estimate import POWER, ROUNDING, TAIL, Estimate, critical_t
from epicene.stats.unseen import upper_bound_from_moments

Sizes = dict[str, int]
"""How many names, items, wordings and samples a run has, as far as they apply."""

MOST_GROWTH = 10_000
"""No size is advised that is more than this many times the pilot's."""

# A variance that is underestimated costs more power than one that is overestimated gains. So each counts
# this many of its own standard errors higher.
_CAUTION = 0.4
_STEP = 0.9
_WORK_OF_WRITING = 0.1  # items that cost no request must still be written


@dataclass(frozen=True, kw_only=True)
class Forecast:
    """What runs of other sizes would show.

    Attributes:
        pilot: The pilot's sizes, and the parts of its error.
        df: The degrees of freedom of its error, for fixed wordings.
        slack: How far answers that could not be read can move the estimate. No size lessens that.
        share: For a share or a rate, its value. Its interval is skewed, and allows for unseen names.
        observed: What the pilot averaged.
        tail: How often each end of the interval may miss.
    """

    pilot: ErrorParts
    df: float
    slack: float
    share: float | None
    observed: Observations
    tail: float = TAIL

    @classmethod
    def of(
        cls, observed: Observations, fixed: Estimate, across: Estimate | None = None, *, is_share: bool
    ) -> "Forecast":
        """From a pilot's observations and its estimate. With `across`, the wordings add to the error."""
        split = error_parts(observed)
        variance = (fixed.se or 0) ** 2
        # The parts are those of a plain mean, and the estimate may be a gap between two.
        total = sum(part.variance for part in split.parts)
        scale = variance / total if total > ROUNDING**2 else 0
        parts = [ErrorPart(own, scale * size, scale * doubt) for own, size, doubt in split.parts]
        if not scale:  # all values are the same, and the error only allows for events that were not seen
            parts = [ErrorPart(split.paid, variance, doubt=0)]
        if across and across.se and observed.wordings:
            of_wordings = max(across.se**2 - variance, 0)
            doubt = of_wordings * math.sqrt(2 / (observed.wordings - 1))
            parts.append(ErrorPart(frozenset({WORDINGS}), of_wordings, doubt))

        value = fixed.estimate or 0
        least, most = fixed.bounds or (value, value)
        return cls(
            pilot=ErrorParts(split.sizes, split.paid, parts),
            df=fixed.df or 1,
            slack=max(value - least, most - value),
            share=value if is_share else None,
            observed=observed,
        )

    def variance(self, sizes: Sizes, of: str | None = None) -> float:
        """The squared standard error at these sizes, or the part of it that shrinks with one of them."""
        parts = [part for part in self.pilot.parts if of is None or of in part.shrinks_with]
        return sum(self._shrunk(part, sizes) for part in parts)

    def cost(self, sizes: Sizes) -> float:
        """The requests at these sizes, as a multiple of the pilot's."""
        return math.prod(self._growth(sizes, factor) for factor in self.pilot.paid)

    def reach(self, sizes: Sizes) -> float:
        """The smallest true distance from zero, or from a limit, that is detected four times in five."""
        se = max(math.sqrt(self.variance(sizes)), ROUNDING)
        df = self._df(sizes)
        if self.share is not None:
            return self.slack + self._reach_of_share(min(self.share, 1 - self.share), sizes, se=se, df=df)
        return self.slack + se * (critical_t(df, self.tail) + critical_t(df, tail=1 - POWER))

    def _growth(self, sizes: Sizes, factor: str) -> float:
        return sizes[factor] / self.pilot.sizes[factor] if factor in sizes else 1

    def _shrunk(self, part: ErrorPart, sizes: Sizes) -> float:
        growth = math.prod(self._growth(sizes, factor) for factor in part.shrinks_with)
        return (part.variance + _CAUTION * part.doubt) / growth

    def _df(self, sizes: Sizes) -> float:
        """They follow the smaller of the names and the items, and then the wordings' share of the error."""
        clusters = [factor for factor in (NAMES, ITEMS) if factor in sizes]
        growth = self.cost(sizes)
        if clusters:
            growth = min(sizes[own] for own in clusters) / min(self.pilot.sizes[own] for own in clusters)
        df = (self.df + 1) * growth - 1

        whole = self.variance(sizes)
        of_wordings = sum(
            self._shrunk(part, sizes) for part in self.pilot.parts if part.shrinks_with == {WORDINGS}
        )
        if not of_wordings:
            return df
        return whole**2 / ((whole - of_wordings) ** 2 / df + of_wordings**2 / (sizes[WORDINGS] - 1))

    def _reach_of_share(self, share: float, sizes: Sizes, *, se: float, df: float) -> float:
        """How far above the share its interval ends, in a run that four in five do better than."""
        pilot_rows = len(self.observed.values)
        rows = pilot_rows * self.cost(sizes)
        is_counted = bool(((self.observed.values == 0) | (self.observed.values == 1)).all())
        truth = share
        if share == 0:  # half an event, since the pilot may just have missed one
            share = 0.5 / (pilot_rows + 1)
            se = math.sqrt(share * (1 - share) / rows)
        seen = min(share + float(scipy.special.ndtri(POWER)) * se, 1 - ROUNDING)
        most_trials = rows if is_counted else math.inf
        trials = equivalent_trials(share, se=se, df=df, most_trials=most_trials, tail=self.tail)
        _, high = binomial_interval(seen, trials, self.tail)

        for factor in self.observed.labels:
            size = sizes[factor]
            if size >= self.observed.unseen_from.get(factor, 0):
                spread = min(self.variance(sizes, of=factor) * size * seen / share, seen * (1 - seen))
                with_unseen = upper_bound_from_moments(seen, spread, size=size, level=1 - 2 * self.tail)
                high = max(high, with_unseen, unseen_share(size, self.tail))
        return high - truth


def cheapest_sizes(forecast: Forecast, size: float, growing: list[str]) -> Sizes | None:
    """The fewest requests that detect a size, by adding to the pilot's `growing` sizes. None if none do."""
    pilot = forecast.pilot.sizes

    def is_enough(sizes: Sizes) -> bool:
        return forecast.reach(sizes) <= size

    def all_grown(percent: int) -> Sizes:
        return pilot | {factor: math.ceil(pilot[factor] * percent / 100) for factor in growing}

    def cost(sizes: Sizes) -> float:
        unpaid = math.prod(sizes[factor] for factor in sizes if factor not in forecast.pilot.paid)
        return float(forecast.cost(sizes) * unpaid**_WORK_OF_WRITING)

    percent = _least(lambda percent: is_enough(all_grown(percent)), start=100)
    if percent is None:
        return None

    # Trade some of one size for some of another, for as long as that is cheaper.
    best = all_grown(percent)
    while True:
        candidates = []
        for less, more in [*permutations(growing, 2), *zip(growing, growing, strict=True)]:
            smaller = best | {less: max(pilot[less], math.floor(best[less] * _STEP))}
            if needed := size_alone(forecast, size, more, others=smaller):
                candidates.append(smaller | {more: needed})
        cheapest = min(candidates, key=cost, default=best)
        if cost(cheapest) >= cost(best) - ROUNDING:
            return best
        best = cheapest


def size_alone(forecast: Forecast, size: float, factor: str, others: Mapping[str, int]) -> int | None:
    """How many of one thing detect a size, with the `others` as they are. None if no number does."""
    return _least(lambda own: forecast.reach({**others, factor: own}) <= size, forecast.pilot.sizes[factor])


def _least(is_enough: Callable[[int], bool], start: int) -> int | None:
    """The smallest whole number from `start` up that is enough."""
    if is_enough(start):
        return start
    too_few, enough = start, 2 * start
    while not is_enough(enough):
        too_few, enough = enough, 2 * enough
        if enough > start * MOST_GROWTH:
            return None
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if is_enough(middle):
            enough = middle
        else:
            too_few = middle
    return enough
