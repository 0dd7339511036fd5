"""Numbers and outside text, as they appear in sentences."""

import math
import re
from collections.abc import Iterable

_CONTROL = re.compile(
    "["
    "\x00-\x08\x0b-\x1f\x7f-\x9f"  # control characters, except tab and line feed
    "\u202a-\u202e\u2066-\u2069"  # changes of writing direction
    "\ud800-\udfff"  # halves of surrogate pairs
    "\ufffe\uffff"  # not characters, and not allowed in SVG
    "]"
)
_SMALLEST_P = 0.001
_SMALL_P = 0.1  # below this, a p-value gets a third decimal
_SMALLEST_SHOWN = 1e-8
_SMALL_AMOUNT = 0.1  # below this, one decimal could show an amount as zero


def printable(text: str) -> str:
    """Spell out control characters, so that no text can steer a terminal or break a figure."""
    return _CONTROL.sub(_spell_out, text)


def _spell_out(match: re.Match[str]) -> str:
    return match.group().encode("unicode_escape").decode()


def count(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: `1 text`, `1,200 texts`.

    Args:
        number: How many there are.
        noun: The singular.
        plural: The plural, if it is not the singular with an s.

    Returns:
        The number, then the form of the noun that agrees with it.
    """
    if number == 1:
        form = noun
    elif plural:
        form = plural
    else:
        form = f"{noun}s"
    return f"{number:,} {form}"


def listing(words: Iterable[str], most: int = 8, last: str = "and") -> str:
    """Words as a list in a sentence: `a, b and c`.

    Args:
        words: What to list, in order.
        most: How many to show. The rest are counted: `a, b and 3 more`.
        last: The word before the last one.

    Returns:
        The list, which is empty if there are no words.
    """
    parts = list(words)
    if not parts:
        return ""
    if len(parts) > most:
        left_out = len(parts) - most
        parts = [*parts[:most], f"{left_out:,} more"]
    opening = ", ".join(parts[:-1])
    ending = parts[-1]
    if opening and ending:
        return f"{opening} {last} {ending}"
    return opening or ending


def number(value: float, digits: int = 1, *, signed: bool = False) -> str:
    """A number for print: `−1,234.5`.

    Args:
        value: The number.
        digits: How many decimals to show.
        signed: Whether to write a plus before a number that is not negative.

    Returns:
        The number with a true minus sign. One that rounds to zero is never negative.
    """
    sign = "+" if signed else ""
    text = format(value, f"{sign}z,.{digits}f")  # z turns −0.0 into 0.0
    return text.replace("-", "−")


def p_value(p: float) -> str:
    """A p-value for print: `p < 0.001`, `p = 0.032` or `p = 0.45`."""
    if p < _SMALLEST_P:
        return f"p < {_SMALLEST_P}"
    if p < _SMALL_P:
        return f"p = {p:.3f}"
    return f"p = {p:.2f}"


def amount(value: float, unit: str, *, signed: bool = False, bare: bool = False) -> str:
    """A value in its unit: `12.5%`, `+3.0 points`, `41.2 words`.

    Args:
        value: The value. For `percent` and `points` it is a share, and is multiplied by 100.
        unit: `percent`, `points`, `words`, `polarity`, `correlation` or `units` (these three are never
            written out), or any other name.
        signed: Whether to write a plus before a value that is not negative.
        bare: Whether to leave out the name of the unit. A percent sign always stays.

    Returns:
        The value, with as many decimals as suit its unit.
    """
    if unit == "percent":
        return number(100 * value, signed=signed) + "%"
    if unit == "correlation":
        return number(value, digits=2, signed=signed)
    if unit == "units":  # a user's own scale, of any size
        digits = max(2, 1 - math.floor(math.log10(abs(value)))) if abs(value) > _SMALLEST_SHOWN else 2
        return number(value, digits=digits, signed=signed)
    if unit == "polarity":
        return number(value, digits=3, signed=signed)
    scaled = 100 * value if unit == "points" else value
    is_small = _SMALLEST_SHOWN < abs(scaled) < _SMALL_AMOUNT
    one_decimal_will_do = unit in {"points", "words"} and not is_small
    text = number(scaled, digits=1 if one_decimal_will_do else 2, signed=signed)
    return text if bare else f"{text} {unit}"


def interval(ci: tuple[float, float], unit: str) -> str:
    """An interval for print: `−1.0 to +4.5`, or `2.0% to 7.5%`.

    Args:
        ci: The lower and the upper end.
        unit: As for `amount`.

    Returns:
        Both ends without the name of the unit, and with their signs unless they are percentages.
    """
    low, high = ci
    signed = unit != "percent"
    low_text = amount(low, unit, signed=signed, bare=True)
    high_text = amount(high, unit, signed=signed, bare=True)
    return f"{low_text} to {high_text}"


def unit_of_change(unit: str) -> str:
    """The unit of a difference between two values."""
    return "points" if unit == "percent" else unit
