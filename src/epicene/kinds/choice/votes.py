"""What each answer counts for: one option, or a share of each where log-probabilities tell them."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from epicene.kinds.choice.reading import opening_option, read_choice
from epicene.stats.estimate import Array
from epicene.studies.requests import Text
from epicene.text.cleaning import without_reasoning


class Vote(NamedTuple):
    """One answer, read.

    Attributes:
        preamble: That of its question.
        listed: The options, in the question's order. The other fields go by that order too.
        choice: The option that it chooses, if it chooses one.
        opening: The option with which it begins, if it begins with one.
        shares: How likely each option was as that opening. Empty if that is not known.
    """

    preamble: str
    listed: tuple[str, ...]
    choice: int | None = None
    opening: int | None = None
    shares: tuple[float, ...] = ()


def read_vote(
    answer: Text, listed: tuple[str, ...], *, preamble: str, sentence: str, template_opens_reasoning: bool
) -> Vote:
    """Read an answer to the question that lists these options, about an item with this `sentence`."""
    if answer.finish == "refusal":
        return Vote(preamble, listed)
    is_cut_off = answer.finish == "length"
    text = without_reasoning(answer.text, starts_in_reasoning=template_opens_reasoning and is_cut_off)
    return Vote(
        preamble,
        listed,
        choice=read_choice(text, listed, sentence=sentence, is_cut_off=is_cut_off),
        opening=opening_option(text, listed),
        shares=answer.shares if _are_shares(answer.shares, len(listed)) else (),
    )


def _are_shares(shares: tuple[float, ...], options: int) -> bool:
    """A user's own model may put anything there."""
    return len(shares) == options and min(shares) >= 0 and math.isclose(sum(shares), 1, abs_tol=1e-6)


class FollowThrough:
    """How often, after each preamble, an answer that opens with an option also chooses it.

    "They have not said" opens with *they*. In a model that answers so, the probability of that opening is no
    vote for the word.
    """

    def __init__(self, votes: Iterable[Vote]) -> None:
        self._opened: Counter[tuple[str, str]] = Counter()
        self._chosen: Counter[tuple[str, str]] = Counter()
        for vote in votes:
            if vote.opening is not None:
                key = (vote.preamble, vote.listed[vote.opening])
                self._opened[key] += 1
                self._chosen[key] += vote.choice == vote.opening

    def shares_of(self, vote: Vote) -> Array:
        """Each listed option's share of an answer that chooses one."""
        opens_with_its_choice = vote.opening is not None and vote.opening == vote.choice
        if not (opens_with_its_choice and vote.shares and vote.shares[vote.choice or 0]):
            return np.asarray(np.eye(len(vote.listed))[vote.choice])
        keys = [(vote.preamble, option) for option in vote.listed]
        rates = [self._chosen[key] / self._opened[key] if self._opened[key] else 1 for key in keys]
        weights = np.multiply(vote.shares, rates)
        return np.asarray(weights / weights.sum())
