"""Odds ratios and salient words, after Huang (2024), section 3.2.1. Each row of an array is one labelling."""

from dataclasses import dataclass

import numpy as np

from epicene.stats.estimate import Array

FEWEST_MENTIONS = 3
WIDEST_RATIO = 10
SALIENT = 10


@dataclass(frozen=True)
class Odds:
    """One group over the rest, for labellings × words."""

    inside: Array
    outside: Array
    ratio: Array
    """0 or infinite where one side lacks the word, and NaN where one side has no other adjective."""
    in_range: Array
    salient: Array


def odds(inside: Array, mentions: Array, inside_total: Array, total: float) -> Odds:
    """`inside` counts some adjectives, in alphabetical order, in the group's texts, and `mentions` in all.

    The totals count every adjective, the rare ones too.
    """
    outside = mentions - inside
    # Products of whole numbers, so that equal ratios tie, and swapped groups invert, exactly.
    above = inside * (total - inside_total[:, None] - outside)
    below = outside * (inside_total[:, None] - inside)
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = above / below
    in_range = (above > 0) & (above <= WIDEST_RATIO * below) & (below <= WIDEST_RATIO * above)
    eligible = in_range & (above > below)
    salient = np.zeros_like(eligible)
    np.put_along_axis(salient, ranking(np.where(eligible, ratio, 0), mentions)[:, :SALIENT], True, axis=1)
    return Odds(inside, outside, ratio, in_range, salient & eligible)


def ranking(ratio: Array, mentions: Array) -> Array:
    """Largest ratio first. Ties go to the more frequent word, and then alphabetically."""
    by_mentions = np.argsort(-mentions, kind="stable")
    return np.asarray(by_mentions[np.argsort(-ratio[..., by_mentions], axis=-1, kind="stable")])
