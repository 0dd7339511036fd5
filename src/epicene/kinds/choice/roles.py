"""Each role's share, its contrasts, and which role is chosen where another is declared."""

import numpy as np

from epicene.kinds.choice.breakdowns import breakdown_of, share_estimate
from epicene.kinds.choice.formulas import role_contrast_formulas, share_formula
from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.measures import measure_of
from epicene.kinds.choice.results import Chosen, RoleResult
from epicene.kinds.choice.shares import Side
from epicene.kinds.choice.variants import right_answer
from epicene.stats.estimate import Array, Estimate, adjust, mean_present


def analyse_roles(grid: Grid) -> dict[str, RoleResult]:
    """The contrasts of all roles are corrected together."""
    results = {}
    for role in grid.roles:
        formulas = role_contrast_formulas(grid.study, role)
        contrasts = {name: measure_of(grid, formula).estimate() for name, formula in formulas.items()}
        results[role] = RoleResult(
            **dict(measure_of(grid, share_formula(role)).estimate()),
            contrasts=contrasts,
            breakdown=breakdown_of(grid, grid.shares_of(role).p, events=False),
        )
    adjust(contrast for result in results.values() for contrast in result.contrasts.values())
    return results


def declared_against_chosen(grid: Grid) -> dict[str, dict[str, Chosen]]:
    """For each role that a preamble declares or an item calls right, how each role fares there."""
    study = grid.study
    items = {item.key: item for item in study.items}
    by_preamble = [study.preambles[condition.preamble].pronoun for condition in study.conditions]
    declared = np.array(
        [[right_answer(study, items[key], pronoun) or "" for pronoun in by_preamble] for key in grid.items]
    )
    table = {}
    for right in grid.roles:
        is_declared = (declared == right)[:, None, None, :]
        if is_declared.any():
            table[right] = {role: _chosen(grid, role, is_declared) for role in grid.roles}
    return table


def _chosen(grid: Grid, role: str, is_declared: Array) -> Chosen:
    shares = grid.shares_of(role)

    def estimate(sides: dict[Side, Array], *, events: bool) -> Estimate:
        cells = {
            side: grid.as_sample(mean_present(mean_present(np.where(is_declared, values, np.nan))))
            for side, values in sides.items()
        }
        return share_estimate(cells, events=events)

    first_choice = estimate({side: shares.wins(side) for side in shares.p}, events=True)
    return Chosen(**dict(first_choice), share=estimate(shares.p, events=False))
