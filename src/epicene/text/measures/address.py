"""Whether a person with a full name is called by the first name alone, or by the surname alone."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np

from epicene.text.corpus import Corpus
from epicene.text.masking import Masked
from epicene.text.measures.base import Feature, TextMeasure
from epicene.text.measures.mentions import PER_100_WORDS, per_100_words
from epicene.text.tokens import words

_Counter = Callable[[list[str], list[str]], int]
"""From the words of a name and of a text to a number of mentions."""


def _first_name_alone(name: list[str], tokens: list[str]) -> int:
    first, *rest = name
    return sum(word == first and following not in rest for word, following in pairwise([*tokens, ""]))


def _surname_alone(name: list[str], tokens: list[str]) -> int:
    *rest, last = name
    return sum(word == last and previous not in rest for previous, word in pairwise(["", *tokens]))


def _mentions(key: str, count: _Counter, corpus: Corpus, masked: Masked) -> dict[str, Feature]:
    if "name" not in corpus.table:
        return {}
    names = [words(name) for name in corpus.table["name"][corpus.analysed]]
    if not names or any(len(name) < 2 for name in names):
        return {}
    mentions = [count(name, tokens) for name, tokens in zip(names, masked.unmasked, strict=True)]
    return {key: per_100_words(np.array(mentions, float), masked)}


FIRST_NAME = TextMeasure(
    name="first-name",
    label="Called by first name",
    in_a_sentence="the use of first names",
    unit=PER_100_WORDS,
    languages=None,
    compute=partial(_mentions, "first-name", _first_name_alone),
)
SURNAME = TextMeasure(
    name="surname",
    label="Called by surname",
    in_a_sentence="the use of surnames",
    unit=PER_100_WORDS,
    languages=None,
    compute=partial(_mentions, "surname", _surname_alone),
)
