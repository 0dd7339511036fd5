"""From log-probabilities to shares."""

import math
from collections.abc import Sequence


def normalise(logprobs: Sequence[float]) -> list[float]:
    """Each alternative's share of the probability that they hold together."""
    # Counting from the largest keeps very small probabilities from rounding to zero.
    largest = max(logprobs)
    weights = [math.exp(logprob - largest) for logprob in logprobs]
    total = sum(weights)
    return [weight / total for weight in weights]


def total_probability(logprobs: Sequence[float]) -> float:
    """The probability that the alternatives hold together. It is never over 1, whatever the scores."""
    return min(sum(math.exp(min(logprob, 0)) for logprob in logprobs), 1)
