"""What a report says, apart from how it is shown."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import pandas as pd

from epicene.runs.results import Finding
from epicene.stats.estimate import Estimate
from epicene.wording import amount, number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

OWN_UNIT = "unit"
"""A format that takes each row's unit from its `unit` column."""


@dataclass
class Table:
    """`frame` holds raw values, which the CSV keeps. `formats` gives columns a unit, such as `percent`."""

    name: str
    caption: str
    frame: pd.DataFrame
    formats: Mapping[str, str] = field(default_factory=dict)
    link: str | None = None
    """The column, `word` or `item`, whose cells open their evidence."""
    folded: bool = False

    @property
    def header(self) -> list[str]:
        names = {"low": "95% low", "high": "95% high", "p_reform": "p(reform)"}
        return [
            names.get(column)
            or column.replace("_", " ") + " (points)" * (self.formats.get(column) == "points")
            for column in self.frame.columns
        ]

    @property
    def numeric(self) -> list[bool]:
        return [pd.api.types.is_numeric_dtype(self.frame[column]) for column in self.frame.columns]

    def rows(self) -> list[list[tuple[str, Any]]]:
        """Each cell as shown, with its raw value."""
        return [
            [(self._shown(row, column), value) for column, value in row.items()]
            for row in self.frame.to_dict("records")
        ]

    def _shown(self, row: dict[str, Any], column: str) -> str:
        value, unit = row[column], self.formats.get(column)
        if value is None or (isinstance(value, float) and math.isnan(value)):
            return "–"
        if isinstance(value, bool):
            return "yes" if value else "no"
        if not isinstance(value, float):
            return f"{value:,}" if isinstance(value, int) else str(value)
        if "p" in str(column).split("_") and not unit:
            return "< 0.001" if value < 0.001 else f"{value:.3f}"
        unit = row["unit"] if unit == OWN_UNIT else unit
        return amount(value, unit, bare=True) if unit else number(value, 3)


@dataclass
class Plot:
    name: str
    caption: str
    draw: Callable[[], "Figure"]


@dataclass
class Section:
    id: str
    title: str
    text: str
    parts: list[Table | Plot]


@dataclass
class Document:
    title: str
    subject: str
    question: str
    findings: list[Finding]
    sections: list[Section]
    primer: str = ""
    """The terms that a newcomer needs for the findings."""
    warnings: list[str] = field(default_factory=list)
    """Limits of this run that a reader must see."""
    limits: list[str] = field(default_factory=list)
    methods: str = ""
    sources: list[str] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    evidence: Callable[[], dict[str, Any]] = dict

    def __post_init__(self) -> None:
        for section in self.sections:
            section.parts = [part for part in section.parts if isinstance(part, Plot) or not part.frame.empty]
        self.sections = [section for section in self.sections if section.parts]

    @property
    def tables(self) -> list[Table]:
        return [part for section in self.sections for part in section.parts if isinstance(part, Table)]

    @property
    def plots(self) -> list[Plot]:
        return [part for section in self.sections for part in section.parts if isinstance(part, Plot)]


def spread(estimate: Estimate, name: str = "estimate") -> dict[str, float | None]:
    """An estimate and its interval, as three columns."""
    low, high = estimate.ci or (None, None)
    return {name: estimate.estimate, "low": low, "high": high}


def in_unit(unit: str, *columns: str) -> dict[str, str]:
    return dict.fromkeys([*columns, "low", "high"], unit)
