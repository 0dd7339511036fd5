"""What lies behind a measure of a choice study: its worst prompts, and the values that it averages."""

from dataclasses import replace

import numpy as np
import pandas as pd

from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.placeholders import NAME
from epicene.kinds.choice.quantities import Formula
from epicene.kinds.choice.schema import Rate
from epicene.kinds.choice.stimuli import BLANK, stimuli
from epicene.kinds.choice.table import WORDING, role_columns
from epicene.kinds.choice.variants import item_sentence
from epicene.kinds.choice.wordings import are_paraphrased
from epicene.report.document import MarkedText, Piece
from epicene.stats.error_parts import ITEMS, NAMES, Observations
from epicene.stats.estimate import ROUNDING, Array, mean_present
from epicene.studies.requests import SLOT
from epicene.wording import amount

_MOST_EXAMPLES = 3


def lost_prompts(grid: Grid, rate: Rate) -> list[MarkedText]:
    """The prompts that count most plainly towards a rate, each with the variant that wins."""
    table = grid.table
    if "p_variants" not in table or rate.role not in {None, *grid.roles}:
        return []
    study = grid.study
    is_covered = table["preamble"].isin(rate.when.preamble or study.preambles)
    is_covered &= table["asking"].isin(rate.when.asking or study.askings)
    if rate.role:
        others = role_columns(study)
        own = others.pop(rate.role)
        lost = table[is_covered & table[own].gt(table[list(others.values())].max(axis="columns"))]
        lost = lost.sort_values(own, ascending=False, kind="stable")
    else:
        lost = table[is_covered & table["p_rival"].gt(table["p_reform"])].sort_values(
            "p_reform", kind="stable"
        )
    worst = lost.drop_duplicates("item").head(_MOST_EXAMPLES)

    by_key = {(own.item, own.preamble, own.asking, own.wording): own for own in stimuli(study)}
    examples = []
    for row in worst.to_dict("records"):
        stimulus = by_key[row["item"], row["preamble"], row["asking"], row.get(WORDING, 1)]
        shares = [float(share) for share in row["p_variants"].split()]
        winner = stimulus.variants.about(row["name"])[int(np.argmax(shares))]
        before, _, after = stimulus.texts[0].replace(NAME, row["name"]).partition(SLOT)
        pieces = [Piece(before, None), Piece(winner, "wrong"), Piece(after, None)]
        examples.append(MarkedText(f"Its choice, at {amount(max(shares), 'percent')}", "", pieces))
    return examples


def widest_items(grid: Grid, formula: Formula) -> list[MarkedText]:
    """The sentences whose own difference goes furthest in the direction of the mean."""
    by_item = pd.Series(mean_present(_cells(grid, formula)), grid.items).dropna()
    furthest = (by_item * np.sign(by_item.mean())).nlargest(_MOST_EXAMPLES)
    items = {item.key: item for item in grid.study.items}
    examples = []
    for key in furthest[furthest > ROUNDING].index:
        sentence = item_sentence(grid.study, items[key]).replace(NAME, grid.names[0]).replace(SLOT, BLANK)
        heading = f"{key}, at {amount(by_item[key], 'points', signed=True)}"
        examples.append(MarkedText(heading, "", [Piece(sentence, None)]))
    return examples


def choice_observations(grid: Grid, formula: Formula, *, is_sampled: bool) -> Observations:
    """One value per item and name. `is_sampled` says whether more samples would make those steadier."""
    cells = pd.DataFrame(grid.as_sample(_cells(grid, formula))).to_numpy()
    items, names = np.nonzero(~np.isnan(cells))
    wordings = None
    if formula.across_wordings(grid):
        is_paraphrased = are_paraphrased(grid.study, formula.roles)
        wordings = (
            grid.study.wording_count if is_paraphrased else min(len(role.levels) for role in formula.roles)
        )
    samples = int(grid.table["answers"].max()) if is_sampled else None
    return Observations(
        values=cells[items, names],
        labels={NAMES: names, ITEMS: items} if grid.study.names else {ITEMS: items},
        wordings=wordings,
        samples=samples,
        noise=_sampling_noise(grid, formula, samples) if samples and samples > 1 else 0,
    )


def _cells(grid: Grid, formula: Formula) -> Array:
    return mean_present(formula.values(grid))


def _sampling_noise(grid: Grid, formula: Formula, samples: int) -> float:
    """The variance that sampling gives a cell's value, found by drawing the answers again."""
    shares = grid.shares_of(formula.share_of)
    p = shares.p["seen"]
    drawn = np.random.default_rng(0).binomial(samples, np.nan_to_num(p)) / samples
    redrawn = replace(shares, p=shares.p | {"seen": np.where(np.isnan(p), np.nan, drawn)})
    errors = mean_present(formula.compute(redrawn, "seen")) - _cells(grid, formula)
    return float(np.nanmean(errors**2)) * samples / (samples - 1)
