"""A column of numbers, as people type and save them."""

import math
import re
from collections.abc import Callable, Sequence

from epicene.errors import InputError

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "."}
_YES_OR_NO = {"true": "1", "yes": "1", "false": "0", "no": "0"}
_SIGN = r"[-+]?"
_EXPONENT = r"(?:e[-+]?\d{1,2})?"
_WITH_POINT = re.compile(rf"{_SIGN}(?:(?:\d+|[1-9]\d{{0,2}}(?:,\d{{3}})+)(?:\.\d*)?|\.\d+){_EXPONENT}")
_WITH_COMMA = re.compile(rf"{_SIGN}(?:\d+|[1-9]\d{{0,2}}(?:\.\d{{3}})+)(?:,\d+)?{_EXPONENT}")
_LONGEST = 40

Blame = Callable[[int, str], InputError]
"""Makes the error for a cell, from its position and the rest of a sentence about it."""


def read_numbers(cells: Sequence[str], error: Blame) -> list[float]:
    """The numbers of a column, with NaN for a missing one.

    The decimal mark is a point or a comma, and the same in all cells. Yes and true are 1, and no and false 0.
    A percent sign is dropped, if every number has one.
    """
    texts = {position: _plain(cell) for position, cell in enumerate(cells) if _plain(cell) not in _MISSING}
    in_percent = [position for position, text in texts.items() if text.endswith("%")]
    if 0 < len(in_percent) < len(texts):
        raise error(in_percent[0], "has a percent sign, and other cells have none. Write all in one way.")
    texts = {position: text.removesuffix("%") for position, text in texts.items()}

    for position, text in texts.items():
        if len(text) > _LONGEST or not (_WITH_POINT.fullmatch(text) or _WITH_COMMA.fullmatch(text)):
            raise error(position, f"is {cells[position][:_LONGEST]!r}. It must be a number, or empty.")
    if _has_decimal_comma(texts, error):
        texts = {position: text.replace(".", "").replace(",", ".") for position, text in texts.items()}
    return [
        float(texts[place].replace(",", "")) if place in texts else math.nan for place in range(len(cells))
    ]


def _plain(cell: str) -> str:
    text = "".join(cell.lower().replace("−", "-").split())
    return _YES_OR_NO.get(text, text)


def _has_decimal_comma(texts: dict[int, str], error: Blame) -> bool:
    needs_comma = [position for position, text in texts.items() if not _WITH_POINT.fullmatch(text)]
    needs_point = [position for position, text in texts.items() if not _WITH_COMMA.fullmatch(text)]
    if needs_comma and needs_point:
        problem = f"is {texts[needs_comma[0]]!r}, and another cell is {texts[needs_point[0]]!r}."
        raise error(needs_comma[0], f"{problem} Use one decimal mark throughout.")
    with_comma = [position for position, text in texts.items() if "," in text]
    if with_comma and not needs_comma and not needs_point:
        problem = f"is {texts[with_comma[0]]!r}, whose comma may mark thousands or decimals."
        raise error(with_comma[0], f"{problem} Write the numbers with a decimal point and no commas.")
    return bool(needs_comma)
