"""The intervals of single words, which allow for the search over all words."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from epicene.kinds.registry import KIND_OF_OWN_TEXTS
from epicene.kinds.writing.results import WordResult
from epicene.kinds.writing.vocabulary import vocabulary_test
from epicene.runs.options import TableOptions
from epicene.text.corpus import Corpus
from epicene.text.masking import Masked
from simulation.outcomes import Column, Outcome, rejects
from simulation.pipeline import workspace
from simulation.review_words import PLANTED_WORD
from simulation.reviews import NO_EFFECTS, PLANTED_GROUP, Effects, Layout, draw_people, review_table
from simulation.words_only import count_words_only

_OPTIONS = TableOptions(text="text", groups=["gender"], within=["course"], vectors="none")


def word_intervals(rng: np.random.Generator, *, layout: Layout, word_share: float) -> Iterator[Outcome]:
    """A table in which the groups do not differ, and one in which a group has a word in this share."""
    people = draw_people(rng, layout)
    null = _listed_words(review_table(rng, layout, people=people, effects=NO_EFFECTS))
    real = _listed_words(review_table(rng, layout, people=people, effects=Effects(word_share=word_share)))

    yield Outcome("any word's interval", Column.FALSE_POSITIVES, any(map(_excludes_zero, null)))
    planted = [word for word in real if (word.word, word.group) == (PLANTED_WORD, PLANTED_GROUP)]
    yield Outcome("any word's interval", Column.POWER, any(map(_excludes_zero, planted)))
    for word in planted:
        low, high = word.ci
        yield Outcome(
            "any word's interval", Column.COVERAGE, low <= word_share - NO_EFFECTS.word_share <= high
        )
    for word in null + real:
        assert _excludes_zero(word) == rejects(word.p_adjusted), word


def _listed_words(table: pd.DataFrame) -> list[WordResult]:
    read, settings = KIND_OF_OWN_TEXTS.read_table(table, None, _OPTIONS)
    corpus = Corpus(read, settings.writing)
    with workspace():
        return vocabulary_test(corpus, count_words_only(Masked(corpus)), seed=0).words


def _excludes_zero(word: WordResult) -> bool:
    low, high = word.ci
    return low > 0 or high < 0
