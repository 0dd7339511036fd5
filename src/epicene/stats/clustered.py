"""The rate of an event among texts that share people and prompts. Any pair may have no texts, or many."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from epicene.stats.crossed import (
    FEWEST,
    binomial_interval,
    equivalent_trials,
    possible_change,
    two_way_variance,
    unseen_share,
    with_unseen,
)
from epicene.stats.error_parts import ITEMS, NAMES, Observations
from epicene.stats.estimate import ROUNDING, TAIL, USUAL, Array, Coverage, Estimate, t_estimate
from epicene.stats.unseen import change_with_unseen, rate_with_unseen

MANY_PROMPTS = 36
"""From this many, an interval allows for prompts that were not seen. That then takes under ten points."""


class _Clustering(NamedTuple):
    """One way to cluster the texts.

    Attributes:
        influence: By its label, each cluster's part in the error. Their squares add up to the variance.
        size: How many clusters of equal size they are worth (Kish, 1965).
    """

    influence: pd.Series
    size: float

    @property
    def df(self) -> float:
        return max(self.size, FEWEST) - 1

    @property
    def variance(self) -> float:
        return float((self.influence**2).sum())

    def plus(self, other: "_Clustering", sign: Literal[1, -1]) -> "_Clustering":
        """Paired on the clusters that both have."""
        influence = self.influence.add(sign * other.influence, fill_value=0)
        return _Clustering(influence, size=min(self.size, other.size))


class _Error(NamedTuple):
    """The parts of a rate's error. `by_prompt` has no clusters where the prompts are too few to vary."""

    by_person: _Clustering
    by_prompt: _Clustering
    by_pair: _Clustering

    def varying(self) -> list[_Clustering]:
        """The people, and the prompts too if they differ at all."""
        prompts_differ = self.by_prompt.variance > ROUNDING**2
        return [self.by_person, self.by_prompt] if prompts_differ else [self.by_person]

    def variance_and_df(self) -> tuple[float, float]:
        """The two-way variance, with Satterthwaite's degrees of freedom."""
        people, prompts, pairs = self
        if len(self.varying()) == 1:
            return people.variance, people.df
        variance = float(two_way_variance(prompts.variance, people.variance, pairs.variance))
        df = variance**2 / (people.variance**2 / people.df + prompts.variance**2 / prompts.df)
        return variance, float(np.clip(df, min(people.df, prompts.df), max(people.df, prompts.df)))


_NOT_CLUSTERED = _Clustering(pd.Series(dtype=float), size=np.inf)


@dataclass(frozen=True)
class ClusteredRate:
    """The share of texts with an event, where both the people and the prompts are samples.

    Fewer than three people or prompts are no sample. The interval then holds for those alone. Below
    `MANY_PROMPTS` it allows for how the prompts differ, but not for a fault that none of them brings out.

    Attributes:
        events: Whether each text has the event.
        people: A label for each text's person.
        prompts: A label for each text's prompt.
        for_anyone: Whether the interval must hold for other people, however few these are.
    """

    events: Array
    people: Array
    prompts: Array
    for_anyone: bool = False

    def among(self, rows: Array) -> "ClusteredRate":
        """The rate among the chosen texts."""
        return replace(self, events=self.events[rows], people=self.people[rows], prompts=self.prompts[rows])

    @property
    def people_count(self) -> int:
        """How many different people the texts are about."""
        return len(set(self.people))

    @property
    def prompts_count(self) -> int:
        """How many different prompts they answer."""
        return len(set(self.prompts))

    @property
    def samples(self) -> dict[str, int]:
        """The sizes of the samples that could have missed a fault, by what each is a sample of."""
        samples = {"texts": len(self.events)}
        if self.for_anyone or self.people_count >= FEWEST:
            samples = {"people": self.people_count}
        if self.prompts_count >= MANY_PROMPTS:
            samples["prompts"] = self.prompts_count
        return samples

    def unseen(self, tail: float = TAIL) -> float:
        """The share of people or prompts that could always have the event, although none of these has."""
        return unseen_share(min(self.samples.values()), tail)

    def estimate(self, coverage: Coverage = USUAL) -> Estimate:
        """The rate, with a Korn–Graubard interval that reaches at least `unseen` from either end."""
        if len(self.events) < FEWEST:
            return self._too_small()
        found = self.estimate_with(*self.variance_and_df(), tail=coverage.tail)
        if coverage.worst_unseen and found.ci:
            samples = [self._rates_by(sample) for sample in self.samples]
            found.ci = rate_with_unseen(found.ci, float(self.events.mean()), samples, coverage.tail)
        return found

    def variance_and_df(self) -> tuple[float, float]:
        """The squared standard error and its degrees of freedom. There must be three texts or more."""
        return self._error.variance_and_df()

    def estimate_with(self, variance: float, df: float, tail: float = TAIL) -> Estimate:
        """As `estimate`, for a variance that is known from elsewhere."""
        share = float(self.events.mean())
        se = max(variance**0.5, ROUNDING)
        trials = equivalent_trials(share, se=se, df=df, most_trials=len(self.events), tail=tail)
        # Even if all texts of a cluster were alike, each cluster would be worth one.
        clusters = min(clustering.size for clustering in self._error.varying())
        ci = with_unseen(binomial_interval(share, max(trials, clusters), tail), self.unseen(tail))
        return Estimate(estimate=share, se=se, df=df, ci=ci)

    def observations(self) -> Observations:
        """The texts' events, by person and by prompt as far as those are samples."""
        labels = {NAMES: self.people, ITEMS: self.prompts}
        sampled = {factor: own for factor, own in labels.items() if len(set(own)) >= FEWEST}
        return Observations(
            values=self.events,
            labels=sampled,
            cells=self.people + "\n" + self.prompts,
            unseen_from={ITEMS: MANY_PROMPTS},
        )

    def shared_with(self, other: "ClusteredRate") -> "ClusteredRate":
        """Two runs never share a text, so each keeps all of its own."""
        return self

    def plus(self, other: "ClusteredRate", sign: Literal[1, -1], coverage: Coverage = USUAL) -> Estimate:
        """Paired on the people and the prompts that both runs have."""
        for rate in (self, other):
            if len(rate.events) < FEWEST:
                return Estimate(estimate=None, note=rate._too_small().note)
        parts = zip(self._error, other._error, strict=True)
        variance, df = _Error(*(ours.plus(theirs, sign) for ours, theirs in parts)).variance_and_df()
        # One more event is allowed for on each side, as by Agresti and Caffo (2000).
        variance += sum(1 / (len(rate.events) + 2) ** 2 for rate in (self, other))
        change = float(self.events.mean() + sign * other.events.mean())
        found = t_estimate(change, variance, df, coverage.tail)
        if sign == -1 and found.ci:
            texts = min(len(self.events), len(other.events))
            ci = _skewed_near_the_ends(
                found.ci, change, se=variance**0.5, df=df, texts=texts, tail=coverage.tail
            )
            found.ci = self._change_from(other, ci, coverage)
        return found

    def _change_from(
        self, old: "ClusteredRate", ci: tuple[float, float], coverage: Coverage
    ) -> tuple[float, float]:
        """The interval of a change, with room for events that neither run saw."""
        ci = possible_change(ci, unseen=max(self.unseen(coverage.tail), old.unseen(coverage.tail)))
        if not coverage.worst_unseen:
            return ci
        return change_with_unseen(
            ci,
            new=float(self.events.mean()),
            old=float(old.events.mean()),
            samples=[(self._rates_by(sample), old._rates_by(sample)) for sample in self.samples],
            tail=coverage.tail,
        )

    def _rates_by(self, sample: str) -> pd.Series:
        """The rate of each member of one of the `samples`."""
        members = {"people": self.people, "prompts": self.prompts, "texts": np.arange(len(self.events))}
        return pd.Series(self.events).groupby(members[sample]).mean()

    def _too_small(self) -> Estimate:
        texts = len(self.events)
        return Estimate(
            estimate=float(self.events.mean()) if texts else None,
            note=f"Too small for an interval: it needs {FEWEST} texts, and has {texts}.",
        )

    @cached_property
    def _error(self) -> _Error:
        people = self.people
        if self.people_count < FEWEST:
            people = np.arange(len(people)).astype(str).astype(object)
        by_person = _jackknife(self.events, people)
        if self.prompts_count < FEWEST:
            return _Error(by_person, _NOT_CLUSTERED, _NOT_CLUSTERED)
        pairs = people + "\n" + self.prompts
        return _Error(by_person, _jackknife(self.events, self.prompts), _jackknife(self.events, pairs))


def _jackknife(events: Array, labels: Array) -> _Clustering:
    """Leave out each cluster in turn, which stays right where one holds most of the texts."""
    cluster, names = pd.factorize(labels)
    sizes = np.bincount(cluster)
    excess = np.bincount(cluster, weights=events - events.mean())
    clusters = len(sizes)
    influence = excess / (len(events) - sizes) * np.sqrt((clusters - 1) / clusters)
    return _Clustering(pd.Series(influence, index=names), size=float(sizes.sum() ** 2 / (sizes**2).sum()))


def _skewed_near_the_ends(
    ci: tuple[float, float], change: float, *, se: float, df: float, texts: int, tail: float
) -> tuple[float, float]:
    """A change near 100 points errs as a share near 100% does: more often towards the middle."""
    size = abs(change)
    if not 0.5 < size <= 1:
        return ci
    trials = equivalent_trials(size, se=se, df=df, most_trials=texts, tail=tail)
    least, _ = binomial_interval(size, trials, tail)
    low, high = ci
    return (min(low, least), high) if change > 0 else (low, max(high, -least))
