"""Do the groups' phrases differ? They are tested together with the words, and so allow for all of those."""

from collections import defaultdict

import numpy as np
import scipy

from epicene.kinds.writing.results import CalibratedWriting
from epicene.kinds.writing.word_tests import Counted, WordTests
from epicene.kinds.writing.words_across import add_across_wordings
from epicene.stats.estimate import Array
from epicene.stats.permutation import Design
from epicene.text.corpus import Corpus
from epicene.text.counting import WordCounts
from epicene.text.phrases import can_overlap, stands_alone, written

_PHRASES_LISTED = 30
_MOSTLY = 0.5


def add_phrases(
    results: CalibratedWriting, corpus: Corpus, design: Design, counted: Counted, seed: int
) -> None:
    """List the clear phrases, and then the strongest of the others. Of those that overlap, one is kept."""
    if not counted.phrases.vocabulary:
        return
    both = WordCounts(
        scipy.sparse.hstack([counted.words.matrix, counted.phrases.matrix], format="csc"),
        [*counted.words.vocabulary, *counted.phrases.vocabulary],
    )
    tests = WordTests(corpus, design, both, counted.lengths, seed, pooled=True)
    ranked = [column for column in tests.strongest_first() if column >= len(counted.words.vocabulary)]
    is_clear = {column: tests.is_clear(column) for column in ranked}

    clear = _without_overlaps(tests, [column for column in ranked if is_clear[column]], taken=[])
    candidates = [column for column in ranked if not is_clear[column]][: 10 * _PHRASES_LISTED]
    others = _without_overlaps(tests, candidates, taken=clear)
    results.phrases = [
        tests.result(column) for column in [*clear, *others][: max(_PHRASES_LISTED, len(clear))]
    ]
    results.phrases_tested = len(ranked)
    results.phrases_different = len(clear)
    results.phrases_p = float(tests.p[ranked].min())
    add_across_wordings(results.phrases[: len(clear)], corpus, design, both)
    for phrase in results.phrases:
        phrase.word = written(phrase.word)


def _without_overlaps(tests: WordTests, ranked: list[int], taken: list[int]) -> list[int]:
    """In their order. "Unique perspective" is kept over "unique perspective to", even if it is weaker."""
    phrases = tests.presence.vocabulary
    is_english = tests.corpus.language == "en"
    is_fragment = {column: is_english and not stands_alone(phrases[column]) for column in ranked}
    kept = set(taken)
    earlier_with: dict[str, set[int]] = defaultdict(set)
    for column in [*taken, *sorted(ranked, key=is_fragment.__getitem__)]:
        words = phrases[column].split(" ")
        if column not in kept:
            earlier = set().union(*(earlier_with[word] for word in words))
            # "To the" overlaps only "perspective to", and goes with it.
            rivals = earlier if is_fragment[column] else earlier & kept
            if not any(_restates(tests, column, other) for other in rivals):
                kept.add(column)
        for word in words:
            earlier_with[word].add(column)
    return [column for column in ranked if column in kept]


def _restates(tests: WordTests, column: int, other: int) -> bool:
    """Whether two phrases overlap, point the same way, and stand mostly in the same texts."""
    if not can_overlap(tests.presence.vocabulary[column], tests.presence.vocabulary[other]):
        return False
    if tests.test.z[:, column] @ tests.test.z[:, other] <= 0:
        return False
    ours = _texts_with(tests, column)
    theirs = _texts_with(tests, other)
    return len(np.intersect1d(ours, theirs, assume_unique=True)) >= _MOSTLY * min(len(ours), len(theirs))


def _texts_with(tests: WordTests, column: int) -> Array:
    matrix = tests.presence.matrix
    return np.asarray(matrix.indices[matrix.indptr[column] : matrix.indptr[column + 1]])
