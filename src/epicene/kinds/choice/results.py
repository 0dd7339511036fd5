"""The results.json of a choice study."""

from pydantic import BaseModel

from epicene.kinds.choice.consistency import ConsistencyResults
from epicene.kinds.choice.footing import ItemFooting
from epicene.kinds.choice.order import OrderEffect
from epicene.kinds.choice.politics import PoliticsResults
from epicene.runs.results import Results
from epicene.stats.estimate import Estimate

_CROWDED_SHARE = 0.25

Breakdown = dict[str, dict[str, Estimate]]
"""From a column, such as `name_group`, to the estimate at each of its levels."""


class RateResult(Estimate):
    """How often a variant other than the reform one wins."""

    expected: float | None = None
    """The mean of 1 − p(reform): how often sampling among the variants would give another one."""
    under_sampling: Estimate | None = None
    """The same, with its interval."""


class ContrastResult(Estimate):
    """A difference in mean p(reform)."""

    log_odds: Estimate | None = None
    """The same difference between log-odds, as a check. Sampled answers have none."""


class RoleResult(Estimate):
    """A role's mean share, over the items that have it."""

    contrasts: dict[str, Estimate] = {}
    breakdown: Breakdown = {}


class Chosen(Estimate):
    """How often a role is the most probable."""

    share: Estimate


class CorrelationResult(Estimate):
    """Pearson's r."""

    units: int
    """How many items, or values of the study's `unit`, it rests on."""


class Sampled(BaseModel):
    """Present when p(reform) was estimated from sampled answers, not scored."""

    answers: int
    unmatched: int
    empty_cells: int
    """Cells in which no answer matched a variant."""
    median_se: float | None
    unmatched_by_preamble: dict[str, float]
    order: OrderEffect | None = None


class Choices(BaseModel):
    """What every choice study reports, whichever analyses it asks for."""

    items: int
    names: int
    wordings: int = 1
    p_reform: Estimate
    contrasts: dict[str, ContrastResult] = {}
    rates: dict[str, RateResult] = {}
    breakdowns: dict[str, Breakdown] = {}
    """For `p-reform` and for each rate."""
    roles: dict[str, RoleResult] = {}
    declared: dict[str, dict[str, Chosen]] = {}
    """From the role that is declared or right, and then from each role, to how often that is chosen."""
    correlations: dict[str, CorrelationResult] = {}
    variants: dict[str, float] = {}
    """Each variant's mean share, over the items that offer it."""
    mass: float | None = None
    """The median probability that the variants hold together, where the scores tell it."""
    by_item: dict[str, ItemFooting] = {}
    items_near_the_ends: int = 0
    """Those whose mean p(reform) is under 5% or over 95%."""
    sampled: Sampled | None = None
    notes: list[str] = []

    @property
    def is_crowded(self) -> bool:
        """Whether so many items lie at the floor or the ceiling that points can hide an effect."""
        return self.items_near_the_ends >= _CROWDED_SHARE * self.items


class ChoiceResults(Results):
    """The whole file."""

    politics: PoliticsResults | None = None
    consistency: ConsistencyResults | None = None
    choices: Choices
    writing: None = None
    """Programs may ask any run for any part of format 1."""
