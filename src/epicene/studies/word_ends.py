"""Variants of which one is the start of another.

Whatever begins with *stewardess* also begins with *steward*. Unless the end of the word is scored too, the
shorter one can never lose.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from epicene.studies.requests import ScoreRequest


def has_prefix(variants: Sequence[str]) -> bool:
    """Whether one variant is the start of another."""
    return any(later.startswith(earlier) for earlier, later in pairwise(sorted(variants)))


def with_word_ends(request: ScoreRequest) -> ScoreRequest:
    """The request with a full stop after each variant, if it needs one and nothing follows the slot."""
    if request.after or not has_prefix(request.variants):
        return request
    return replace(request, variants=tuple(f"{variant}." for variant in request.variants))
