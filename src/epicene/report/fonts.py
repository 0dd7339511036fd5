"""Fonts for labels in scripts that matplotlib's own font lacks, such as Chinese and Japanese."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from matplotlib.ft2font import FT2Font

DEFAULT_FAMILY = "DejaVu Sans"

_SANS_SERIF = re.compile("sans|gothic|hei", re.IGNORECASE)
_NOT_FOR_LABELS = re.compile("last ?resort", re.IGNORECASE)  # it has a box for every character


class Fallback(NamedTuple):
    """A font of the system. A PDF can embed it as it is only if it `is_truetype`."""

    family: str
    is_truetype: bool


@cache
def fallbacks_for(characters: frozenset[str]) -> list[Fallback]:
    """The fonts that supply what the default one lacks, as far as the system has any."""
    from matplotlib import font_manager

    default = font_manager.get_font(font_manager.findfont(DEFAULT_FAMILY))
    missing = {character for character in characters if character.isprintable()}
    missing -= _supplied(default, missing)

    fallbacks = []
    while missing:
        font = max(_system_fonts(), key=lambda font: _merit(font, missing), default=None)
        if font is None or not _supplied(font, missing):
            break
        missing -= _supplied(font, missing)
        font_manager.fontManager.addfont(str(font.fname))  # matplotlib's list may be older than the font
        fallbacks.append(Fallback(font.family_name, _has_truetype_outlines(font)))
    return fallbacks


def _has_truetype_outlines(font: "FT2Font") -> bool:
    """OpenType gives this table version 1.0 for TrueType outlines, and 0.5 for the others."""
    profile = font.get_sfnt_table("maxp")
    return profile is not None and profile["version"][0] >= 1


def _supplied(font: "FT2Font", characters: set[str]) -> set[str]:
    return {character for character in characters if font.get_char_index(ord(character))}


def _merit(font: "FT2Font", missing: set[str]) -> tuple[int, bool, bool]:
    is_sans_serif = bool(_SANS_SERIF.search(font.family_name))
    return len(_supplied(font, missing)), font.style_name in {"Regular", "Book"}, is_sans_serif


def _system_fonts() -> Iterator["FT2Font"]:
    from matplotlib import font_manager, ft2font

    for path in sorted(font_manager.findSystemFonts(), key=lambda path: Path(path).name):
        with suppress(OSError, RuntimeError):  # FreeType cannot open some, such as colour emoji
            font = ft2font.FT2Font(path)
            if font.scalable and not _NOT_FOR_LABELS.search(font.family_name):
                yield font
