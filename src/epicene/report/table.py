"""A table of a report, and helpers that fill one."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from epicene.stats.estimate import Estimate
from epicene.wording import amount, count, number, unit_of_change

OWN_UNIT = "unit"
"""A format that takes each row's unit from its `unit` column."""
OWN_CHANGE = "change in unit"
"""The same for a difference, which is in points where the values are percentages."""

Row = Mapping[str, object]

_HEADINGS = {
    "low": "95% low",
    "high": "95% high",
    "p_reform": "p(reform)",
    "p_adjusted": "p corrected",
    "across_low": "low across wordings",
    "across_high": "high across wordings",
    "across_p": "p across wordings",
}
_ENDS = ("low", "high", "across_low", "across_high")
_SMALLEST_P = 0.001


class Cell(NamedTuple):
    """A table's cell, as it is shown and as it is sorted."""

    text: str
    value: object


@dataclass
class Table:
    """A table of a report.

    Attributes:
        name: The name of its files.
        caption: A sentence that says what it holds.
        frame: The raw values, which the CSV keeps.
        formats: The unit of some columns, such as `percent`.
        link: The column, `word` or `item`, whose cells open their evidence.
        folded: Whether the page shows only the caption at first.
        part: Where it leaves out rows, how many it has: "30 of 744 words".
        shown_as: For some columns, the words that a reader sees in place of each key.
        files_only: Whether the page only links to its files, since it is too long to hold.
    """

    name: str
    caption: str
    frame: pd.DataFrame
    formats: Mapping[str, str] = field(default_factory=dict)
    link: str | None = None
    folded: bool = False
    part: str = ""
    shown_as: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    files_only: bool = False

    @property
    def columns(self) -> list[str]:
        """The columns that a reader sees. A unit stands with its value, and needs none."""
        has_own_units = bool({OWN_UNIT, OWN_CHANGE} & set(self.formats.values()))
        return [column for column in self.frame.columns if not (has_own_units and column == "unit")]

    @property
    def header(self) -> list[str]:
        """Each column's heading."""
        return [self._heading(column) for column in self.columns]

    @property
    def numeric(self) -> list[bool]:
        """Whether each column holds numbers."""
        return [pd.api.types.is_numeric_dtype(self.frame[column]) for column in self.columns]

    @cached_property
    def rows(self) -> list[list[Cell]]:
        """The cells, row by row. The page and the LaTeX file both show them."""
        columns = self.columns
        rows = self.frame.to_dict("records")
        return [[Cell(self._text(row, column), row[column]) for column in columns] for row in rows]

    def _heading(self, column: str) -> str:
        if column in _HEADINGS:
            return _HEADINGS[column]
        words = column.replace("_", " ")
        return f"{words} (points)" if self.formats.get(column) == "points" else words

    def _text(self, row: Row, column: str) -> str:
        value = row[column]
        if value is None or (isinstance(value, float) and math.isnan(value)):
            return "–"
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int):
            return f"{value:,}"
        if not isinstance(value, float):
            return self.shown_as.get(column, {}).get(str(value), str(value))

        unit = self.formats.get(column)
        if unit in {OWN_UNIT, OWN_CHANGE}:
            own = str(row["unit"])
            return amount(value, own if unit == OWN_UNIT else unit_of_change(own), bare=column in _ENDS)
        if unit:
            return amount(value, unit, bare=True)
        holds_p_values = "p" in str(column).split("_")
        if holds_p_values and value < _SMALLEST_P:
            return f"< {_SMALLEST_P}"
        return number(value, digits=3)


def part_shown(shown: int, whole: int, noun: str) -> str:
    """A table's `part`. It is empty if nothing is left out."""
    return f"{shown:,} of {count(whole, noun)}" if shown < whole else ""


def estimate_columns(estimate: Estimate, name: str = "estimate") -> dict[str, float | None]:
    """An estimate and its interval, as the columns `name`, `low` and `high`."""
    low, high = estimate.ci or (None, None)
    return {name: estimate.estimate, "low": low, "high": high}


def across_columns(across: Estimate | None) -> dict[str, float | None]:
    """The interval and the corrected p-value of an estimate across wordings, as far as there are any."""
    if across is None or across.ci is None:
        return {}
    low, high = across.ci
    test = {} if across.p_adjusted is None else {"across_p": across.p_adjusted}
    return {"across_low": low, "across_high": high, **test}


def in_unit(unit: str, *columns: str) -> dict[str, str]:
    """The formats of a table in which these columns, and the ends of the interval, have one unit."""
    return dict.fromkeys([*columns, *_ENDS], unit)


def frame_of_runs(rows: Iterable[Row], runs: int) -> pd.DataFrame:
    """A frame whose `run` column is kept only where there are several runs."""
    frame = pd.DataFrame(list(rows))
    if runs > 1:
        return frame
    return frame.drop(columns="run", errors="ignore")
