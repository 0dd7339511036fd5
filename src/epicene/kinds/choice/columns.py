"""The further columns of a choice study's items: their numbers, and faults in the keys that name them."""

import math

from epicene.errors import InputError, suggest
from epicene.kinds.choice.items import Item
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.studies.checks import check_distinct
from epicene.studies.yaml_file import Location, Mistake
from epicene.tables.numbers import read_numbers
from epicene.tables.read import column_key, fold

MAX_LEVELS = 200
RIGHT = "right"
_ALWAYS_BROKEN_DOWN = {"set", "preamble", "asking", "name_group", "form", "item", "wording"}


def labels_in(items: list[Item], column: str) -> list[str]:
    """Each item's value. Values that differ only in letter case or spacing get their first spelling."""
    first_spelling: dict[str, str] = {}
    values = [(item.right or "") if column == RIGHT else item.column(column) for item in items]
    return [first_spelling.setdefault(fold(value), value) for value in values]


def numbers_in(items: list[Item], column: str) -> list[float]:
    """Each item's number, or NaN where it has none."""

    def error(position: int, problem: str) -> InputError:
        return Mistake(("items", position), f"{column} of {items[position].key!r} {problem}")

    return read_numbers([item.column(column) for item in items], error)


def check_columns(study: ChoiceStudy) -> None:
    """Raise a `Mistake` for a fault in `by`, `unit`, or the column of a correlation."""
    check_distinct("column", map(column_key, study.by), at=("by",))
    for position, column in enumerate(study.by):
        if column_key(column) in _ALWAYS_BROKEN_DOWN:
            raise Mistake(
                ("by", position), f"results are always broken down by {column!r}. Remove or rename it."
            )
        if len(set(_values(study, column, at=("by", position)))) > MAX_LEVELS:
            raise Mistake(("by", position), f"{column!r} has over {MAX_LEVELS} values. Group them.")

    if study.unit:
        units = _values(study, study.unit, at=("unit",))
        if "" in units:
            raise Mistake(
                ("items", units.index("")), f"the item has no {study.unit!r}, the unit. Fill it in."
            )

    for name, correlation in study.correlations.items():
        _values(study, correlation.column, at=("correlations", name, "column"))
        numbers = {number for number in numbers_in(study.items, correlation.column) if not math.isnan(number)}
        if len(numbers) < 2:
            problem = f"{correlation.column!r} is the same for every item. Choose a column that varies."
            raise Mistake(("correlations", name, "column"), problem)


def _values(study: ChoiceStudy, column: str, at: Location) -> list[str]:
    values = labels_in(study.items, column)
    if not any(values):
        known = dict.fromkeys(name for item in study.items for name in item.columns)
        remedy = suggest(column, known) if known else "Add it to the items."
        raise Mistake(at, f"no item has a column {column!r}. {remedy}")
    return values
