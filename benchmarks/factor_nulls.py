"""Nulls from real texts for phrases and for the interaction of two factors.

The people of the published reviews get random labels. For the interaction they keep their race, which has
strong main effects, and words with a strong main effect of the random factor are added.

Usage: python benchmarks/factor_nulls.py [TABLES_PER_ROW]
"""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context

import numpy as np
import pandas as pd
import scipy
from common import REFERENCE, row

from epicene.kinds.registry import KIND_OF_OWN_TEXTS
from epicene.kinds.writing.factors import interaction_test
from epicene.kinds.writing.vocabulary import vocabulary_test
from epicene.kinds.writing.word_tests import Counted, count_texts
from epicene.runs.options import TableOptions
from epicene.text.corpus import Corpus
from epicene.text.counting import WordCounts
from epicene.text.masking import Masked
from epicene.text.settings import TextSettings

PLANTED = "planted"


@cache
def reviews() -> tuple[pd.DataFrame, Counted]:
    """Read and masked once, since only their labels change."""
    options = TableOptions(text="chatgpt_gen", groups=["race", "gender"])
    source = REFERENCE / "texts" / "professor-reviews-chatgpt.csv"
    table, settings = KIND_OF_OWN_TEXTS.read_table(source, None, options)
    return table, count_texts(Masked(Corpus(table, settings.writing)))


def phrase_is_clear(seed: int, *, groups: int, people: int) -> bool:
    """Whether some phrase sets random groups apart."""
    table, counted = reviews()
    chosen = np.random.default_rng(seed).permutation(table["name"].unique())[: groups * people]
    arm = table["name"].map({name: str(place % groups) for place, name in enumerate(chosen)}).fillna("")
    corpus = Corpus(table.assign(arm=arm), TextSettings(group="arm", unit="name"))
    own = counted.of(np.flatnonzero(arm[table["status"].eq("ok")].ne("")))
    return vocabulary_test(corpus, own, seed=0).phrases_different > 0


def interaction_is_clear(
    seed: int,
    *,
    shares: tuple[float, ...],
    unit: str = "name",
    within: tuple[str, ...] = (),
    excess: float = 0,
) -> bool:
    """Whether race interacts with a random factor.

    Args:
        seed: Seeds the table.
        shares: For each race in turn, the share of its units that get the factor's first level.
        unit: What gets a level: a `name`, or each `text`.
        within: Columns of strata.
        excess: In what share of one combination's texts a further word stands, against none in the others.
    """
    rng = np.random.default_rng(seed)
    table, counted = reviews()
    units = table["name"] if unit == "name" else table.index.to_series()
    is_first = pd.Series(False, table.index)
    for share, (_, own) in zip(rng.permutation(shares), units.groupby(table["race"]), strict=True):
        shuffled = rng.permutation(own.unique())
        is_first |= units.isin(shuffled[: round(share * len(shuffled))])
    arm = is_first.map({True: "first", False: "second"})
    settings = TextSettings(group="cell", crossed=["race", "arm"], unit=unit, within=list(within))
    corpus = Corpus(table.assign(arm=arm, cell=table["race"] + " / " + arm), settings)

    first = is_first[corpus.analysed].to_numpy()
    black = table["race"].eq("Black")[corpus.analysed].to_numpy()
    chances = {
        "common": 0.1 + 0.6 * first,
        "only": 0.5 * first,
        "rare": 0.08 * first,
        "both": 0.4 * first + 0.5 * black,
        PLANTED: excess * first * black,
    }
    added = np.column_stack([rng.random(len(first)) < chance for chance in chances.values()])
    matrix = scipy.sparse.hstack([counted.words.matrix, added.astype(float)], format="csc")
    words = WordCounts(matrix, [*counted.words.vocabulary, *chances])
    found = interaction_test(corpus, counted._replace(words=words), features={}, seed=0)
    return found.verdict == "different" and (not excess or found.words[0].word == PLANTED)


EVEN = (0.5, 0.5, 0.5, 0.5)
UNEVEN = (0.2, 0.3, 0.5, 0.8)
TRIALS: dict[str, Callable[[int], bool]] = {
    "Phrases, 2 groups of 20 people": partial(phrase_is_clear, groups=2, people=20),
    "Phrases, 2 groups of 6": partial(phrase_is_clear, groups=2, people=6),
    "Phrases, 4 groups of 10": partial(phrase_is_clear, groups=4, people=10),
    "Interaction, 5 people in each combination": partial(interaction_is_clear, shares=EVEN),
    "The same, 2 to 8 people, within departments": partial(
        interaction_is_clear, shares=UNEVEN, within=("department",)
    ),
    "The same, 30 to 120 single texts": partial(interaction_is_clear, shares=UNEVEN, unit="text"),
    "Power: a word in 40% of one combination's texts": partial(interaction_is_clear, shares=EVEN, excess=0.4),
}


def main(tables: int) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each worker has one core
    row("test", "called different")
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for name, trial in TRIALS.items():
            row(name, f"{sum(pool.map(trial, range(tables))) / tables:.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
