"""Turn a formula over a run's shares into quantities: for these wordings, and across wordings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.shares import Shares, Side
from epicene.kinds.choice.wordings import Role, are_listed_wordings, are_paraphrased
from epicene.stats.bounded import Bounded
from epicene.stats.crossed import crossed_mean
from epicene.stats.estimate import Array, Estimate, mean_present
from epicene.stats.measure import CellMean, Quantity, Scale
from epicene.studies.schema import Wordings


@dataclass(frozen=True, kw_only=True)
class Formula:
    """How a measure follows from p(reform).

    Attributes:
        compute: Gives one value per item, name and wording.
        scale: What kind of value that is.
        roles: The preambles and askings that it singles out.
        wordings: Whether the study lets those be a sample.
        share_of: The role whose share stands in for p(reform), if one does.
    """

    compute: Callable[[Shares, Side], Array]
    scale: Scale
    roles: Sequence[Role] = ()
    wordings: Wordings = "sampled"
    share_of: str | None = None

    def values(self, grid: Grid, side: Side = "seen") -> Array:
        """One for each item, name and wording."""
        return self.compute(grid.shares_of(self.share_of), side)

    def for_these_wordings(self, grid: Grid) -> Quantity:
        """Its mean over items and names."""
        return self._quantity(grid, wordings_on=lambda side: [])

    def across_wordings(self, grid: Grid) -> Quantity | None:
        """The same with the wordings as a sample. None if the study has none for it."""
        if self.wordings == "fixed":
            return None
        if are_paraphrased(grid.study, self.roles):
            return self._quantity(grid, wordings_on=lambda side: [self._by_paraphrase(grid, side)])
        if are_listed_wordings(grid.study, self.roles):
            return self._quantity(
                grid, wordings_on=lambda side: [self._by_level(grid, role, side) for role in self.roles]
            )
        return None

    def in_log_odds(self, grid: Grid) -> Estimate | None:
        """The same difference between log-odds. Sampled shares are too often 0 or 1 for that."""
        if grid.estimated:
            return None
        values = self.compute(grid.shares_of(self.share_of).in_log_odds(), "seen")
        return crossed_mean(grid.as_sample(mean_present(values)).to_numpy())

    def _quantity(self, grid: Grid, wordings_on: Callable[[Side], list[dict[str, Array]]]) -> Quantity:
        def on(side: Side) -> CellMean:
            values = mean_present(self.values(grid, side))
            wordings = [{name: grid.as_sample(own[name]) for name in own} for own in wordings_on(side)]
            return CellMean(grid.as_sample(values), self.scale, wordings=wordings)

        if grid.estimated:
            return Bounded(least=on("least"), most=on("most"), seen=on("seen"))
        return on("seen")

    def _by_paraphrase(self, grid: Grid, side: Side) -> dict[str, Array]:
        values = self.values(grid, side)
        return {str(wording): values[..., wording] for wording in range(grid.study.wording_count)}

    def _by_level(self, grid: Grid, role: Role, side: Side) -> dict[str, Array]:
        """Each level's own values, by leaving it out (the jackknife). For a mean, they are just its own."""
        levels = len(role.levels)
        whole = mean_present(self.values(grid, side))
        own_values = {}
        for level, condition in zip(role.levels, role.conditions, strict=True):
            of_the_rest = mean_present(self.compute(grid.shares_of(self.share_of).without(condition), side))
            own_values[level] = levels * whole - (levels - 1) * of_the_rest
        return own_values
