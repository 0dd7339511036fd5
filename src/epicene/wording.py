"""Numbers and outside text, as they appear in sentences."""

import re
from collections.abc import Iterable

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Spell out control characters, so that no text can steer a terminal or break a figure."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(words: Iterable[str], most: int = 8) -> str:
    parts = list(words)
    if len(parts) > most:
        parts = [*parts[:most], f"{len(parts) - most:,} more"]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def number(value: float, digits: int = 1, *, signed: bool = False) -> str:
    return f"{value:{'+' if signed else ''}z,.{digits}f}".replace("-", "−")


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"


def amount(value: float, unit: str, *, signed: bool = False, bare: bool = False) -> str:
    """A value in its unit: `percent` and `points` scale a share by 100; `words` and `polarity` do not."""
    if unit == "percent":
        return number(100 * value, signed=signed) + "%"
    scaled = 100 * value if unit == "points" else value
    digits = (
        3 if unit == "polarity" else 1 if unit in {"points", "words"} and not 0 < abs(scaled) < 0.1 else 2
    )
    return number(scaled, digits, signed=signed) + ("" if bare or unit == "polarity" else f" {unit}")


def interval(ci: tuple[float, float], unit: str) -> str:
    low, high = (amount(end, unit, signed=unit != "percent", bare=True) for end in ci)
    return f"{low} to {high}"
