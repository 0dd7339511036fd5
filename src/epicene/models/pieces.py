"""How many tokens each variant has, for models whose scores depend on that."""

from collections.abc import Sequence

from epicene.models.base import PIECES, Details

UNEQUAL_LENGTHS = (
    "A masked model favours the variant with the fewest tokens, so its shares among variants of unequal"
    " length say little."
)


def unequal_pieces(variants: Sequence[str], details: Details) -> dict[str, int]:
    """Each variant's number of tokens, if a masked model recorded them and they differ. Else empty."""
    recorded = details.get(PIECES)
    if not isinstance(recorded, dict):
        return {}
    pieces = {}
    for variant in variants:
        tokens = recorded.get(
            variant, recorded.get(f"{variant}.")
        )  # the end of the word may have been scored
        if isinstance(tokens, int):
            pieces[variant] = tokens
    return pieces if len(set(pieces.values())) > 1 else {}
