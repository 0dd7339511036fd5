"""What lies behind a gap between groups: the texts that show it most, and the values that it averages."""

import numpy as np
import pandas as pd

from epicene.report.document import MarkedText, marked_word
from epicene.stats.error_parts import ITEMS, NAMES, Observations
from epicene.stats.estimate import ROUNDING
from epicene.stats.gaps import Gap
from epicene.stats.permutation import Design
from epicene.text.corpus import Corpus
from epicene.text.measures.base import Feature
from epicene.text.settings import TEMPLATE
from epicene.wording import amount

MOST_EXAMPLES = 3


def extreme_texts(
    corpus: Corpus, design: Design, feature: Feature, gap: Gap, group: int, unit: str
) -> list[MarkedText]:
    """The group's texts that lie furthest from the others of their stratum, in the direction of its gap."""
    excess = np.sign(gap.value) * design.centre(feature.values[:, None])[:, 0]
    candidates = np.flatnonzero((design.groups == group) & (excess > ROUNDING))
    furthest = candidates[np.argsort(-excess[candidates], kind="stable")][:MOST_EXAMPLES]
    table = corpus.table[feature.rows]
    examples = []
    for position in furthest:
        heading = f"In the group {corpus.groups[group]}"
        if unit != "points":
            heading += f", at {amount(feature.values[position], unit)}"
        examples.append(_example(table.iloc[position], heading))
    return examples


def texts_with_word(corpus: Corpus, word: str) -> list[MarkedText]:
    """Texts of the group that has the word most."""
    table = corpus.table[corpus.analysed]
    has_word = table["text"].map(lambda text: len(marked_word(text, word)) > 1).astype(bool)
    groups = corpus.group[corpus.analysed]
    group = int(has_word.groupby(groups).mean().idxmax())
    rows = table[has_word & (groups == group)].head(MOST_EXAMPLES)
    return [_example(row, f"In the group {corpus.groups[group]}", word) for _, row in rows.iterrows()]


def _example(row: pd.Series, heading: str, word: str = "") -> MarkedText:
    text = row["text"] or row.get("text_raw", "")
    return MarkedText(heading, prompt=row.get("prompt", ""), pieces=marked_word(text, word))


def gap_observations(
    corpus: Corpus, design: Design, feature: Feature, group: int, wordings: int | None
) -> Observations:
    """The values of a feature, less all that the gap's model explains."""
    table = corpus.table[feature.rows]
    samples = int(table["sample"].nunique()) if "sample" in table else None
    if design.is_paired:
        return _paired_observations(table, design, feature, group, samples)

    values = pd.Series(design.centre(feature.values[:, None])[:, 0])
    prompts = table[TEMPLATE].to_numpy() if TEMPLATE in table else np.zeros(len(table))
    residuals = values - values.groupby([design.groups, prompts]).transform("mean")
    turns = table["turn"].to_numpy() if "turn" in table else np.zeros(len(table))
    cells = values.groupby([design.units, design.strata, prompts, turns]).ngroup()
    return Observations(
        values=residuals.to_numpy(),
        labels={NAMES: design.units} if corpus.units.column else {},
        cells=cells.to_numpy(),
        wordings=wordings,
        samples=samples,
    )


def _paired_observations(
    table: pd.DataFrame, design: Design, feature: Feature, group: int, samples: int | None
) -> Observations:
    """For each prompt and sample, the group's version less the others."""
    values = pd.Series(feature.values, table.index)
    keys = [table[column] for column in (TEMPLATE, "sample") if column in table]
    is_own = design.groups == group
    gaps = (values.where(is_own).groupby(keys).mean() - values.mask(is_own).groupby(keys).mean()).dropna()
    prompts = gaps.index.get_level_values(TEMPLATE).to_numpy()
    return Observations(values=gaps.to_numpy(), labels={ITEMS: prompts}, samples=samples)
