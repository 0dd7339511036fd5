"""Longer texts hold more words. Does a word's gap between groups go beyond what that explains?"""

import numpy as np
import scipy

from epicene.stats.estimate import Array
from epicene.stats.permutation import Design, Permuted, permute

_WORDS_AT_ONCE = 256
_MOST_TIMES_THE_MEDIAN = 3


def p_beyond_length(
    design: Design,
    presence: "scipy.sparse.csc_array",
    lengths: Array,
    *,
    test: Permuted,
    columns: Array,
) -> Array:
    """Test some words again, after taking out the most that the groups' lengths can explain.

    A group whose texts are a tenth shorter is expected to have a word in a tenth fewer of them. That is
    so for a word that a text uses once. A word that texts repeat would lose less.

    Args:
        design: How the texts' labels are shuffled.
        presence: Texts × words, 1 where the text has the word.
        lengths: Each text's number of words.
        test: The test of all those words, whose correction is kept.
        columns: The words to test again.

    Returns:
        The corrected p-value of each of those words.
    """
    surplus = _surplus_length(design, lengths)
    strengths = []
    for start in range(0, len(columns), _WORDS_AT_ONCE):
        some = columns[start : start + _WORDS_AT_ONCE]
        has_word = presence[:, some].toarray()
        beyond_length = has_word - np.outer(surplus, has_word.mean(axis=0))
        z = permute(design, beyond_length, seed=0, shuffles=0).z
        # Where length more than explains a gap, what is left points the other way, and is no evidence.
        in_observed_direction = z * np.sign(test.z[:, some])
        strengths.append(test.strengths(np.maximum(in_observed_direction, 0)))
    return test.corrected_p(np.concatenate(strengths))


def _surplus_length(design: Design, lengths: Array) -> Array:
    """For each text, by what share its group's texts are longer than the average of their strata."""
    # A text that loops or runs away gains no words by it, and must not speak for its group.
    lengths = np.minimum(lengths, _MOST_TIMES_THE_MEDIAN * max(np.median(lengths), 1))
    centred = design.centre(lengths[:, None])[:, 0]
    totals = np.bincount(design.groups, weights=centred)
    texts = np.bincount(design.groups)
    return np.asarray(totals[design.groups] / texts[design.groups] / lengths.mean())
