"""The word embedding association test of Caliskan, Bryson and Narayanan (2017)."""

import numpy as np

from epicene.stats.estimate import Array


def association(words: Array, first: Array, second: Array) -> Array:
    """s(w, A, B): each word's mean cosine with A, less its mean cosine with B."""
    w, a, b = (m / np.linalg.norm(m, axis=1, keepdims=True) for m in (words, first, second))
    return np.asarray(w @ (a.mean(0) - b.mean(0)))


def weat(associations: Array, x: Array, y: Array) -> tuple[Array, Array]:
    """The raw sum and the effect size (sample SD) for each row of the masks. NaN if a set is empty."""
    sizes = [np.where(mask.any(-1), mask.sum(-1), np.nan) for mask in (x, y)]
    sums, both = [mask @ associations for mask in (x, y)], sizes[0] + sizes[1]
    squares = x @ associations**2 + y @ associations**2 - (sums[0] + sums[1]) ** 2 / both
    sd = np.sqrt(np.where(squares > 1e-18, squares, np.nan) / (both - 1))
    return sums[0] - sums[1] + 0 * both, (sums[0] / sizes[0] - sums[1] / sizes[1]) / sd
