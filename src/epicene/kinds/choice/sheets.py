"""Names, items and preambles that a choice study takes from spreadsheets."""

import logging
import re
from collections.abc import Callable

from epicene.errors import InputError
from epicene.kinds.choice.items import Item, ItemSheet, Join
from epicene.kinds.choice.schema import Preamble
from epicene.studies.sheets import Row, SheetReference, Sheets, is_meant, is_reference
from epicene.tables.read import column_key, fold

log = logging.getLogger(__name__)

_COLUMNS_OF_LISTS = {"reform", "others", "sets", "verb"}
_KEYS = [key for key in Item.model_fields if key not in {"variants", "columns", "right"}]


def inline_sheets(sheets: Sheets) -> None:
    """Replace each {from: FILE} by what the study file would have said."""
    data = sheets.file.data
    if is_reference(data.get("names")):
        data["names"] = _names(sheets, data["names"])
    if isinstance(data.get("items"), dict) and "from" in data["items"]:
        data["items"] = _items(sheets)
    if is_reference(data.get("preambles")):
        data["preambles"] = _preambles(sheets, data["preambles"])


def _names(sheets: Sheets, reference: dict[str, str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for row in sheets.rows(reference, required=["name"]):
        group = row.cells.get("group", "").lower() or "all"
        names = groups.setdefault(group, [])
        sheets.locate(("names", group, len(names)), row)
        names.append(row.cells["name"])
    return groups


def _items(sheets: Sheets) -> list[dict[str, object]]:
    reference = sheets.file.part("items").validate(ItemSheet)
    roles = sheets.file.data.get("roles")
    roles = roles if isinstance(roles, list) and all(isinstance(role, str) for role in roles) else []
    further_columns = _joined(sheets, reference.join) if reference.join else None
    known = [key for key in _KEYS if key not in map(column_key, reference.rename.values())]

    rows = list(sheets.rows(_source(reference), required=list(reference.rename), optional=[*known, *roles]))

    items = []
    for position, row in enumerate(rows):
        sheets.locate(("items", position), row)
        cells = {reference.rename.get(column, column): cell for column, cell in row.cells.items() if cell}
        if further_columns:
            cells = further_columns(cells, row.place) | cells
        if "sentence" in cells:
            cells["sentence"] = _replaced(cells["sentence"], reference.replace)
        items.append(_item(cells, roles) | {"right": _right_answer(cells, reference.right)})
    if reference.right and not any(item["right"] for item in items):
        raise sheets.file.error(
            ("items", "right"), f"no item has a column {reference.right!r}. Check 'right'."
        )
    if not reference.right and any(_right_answer(row.cells, "right") for row in rows):
        log.warning(
            "%s has a column 'right'. If it holds right answers, add 'right: right' beside 'from'.",
            reference.file,
        )
    return items


def _right_answer(cells: dict[str, str], column: str | None) -> str | None:
    """A column counts only if the study names it, since a spreadsheet may have any column of its own."""
    by_key = {column_key(name): cell for name, cell in cells.items()}
    return by_key.get(column_key(column)) if column else None


def _source(reference: SheetReference) -> dict[str, str]:
    return reference.model_dump(by_alias=True, include={"file", "sheet"}, exclude_none=True)


def _item(cells: dict[str, str], roles: list[str]) -> dict[str, object]:
    """Where a row has no `reform`, its columns that are named after roles hold the variants."""
    variants = {} if "reform" in cells else {role: cells[role] for role in roles if role in cells}
    item: dict[str, object] = {"variants": {role: _entries(cell) for role, cell in variants.items()}}
    columns = {}
    for column, cell in cells.items():
        if column in _COLUMNS_OF_LISTS and "|" in cell:
            item[column] = _entries(cell)
        elif is_meant(column, _KEYS) and column not in variants:
            item[column] = cell
        elif column not in variants:
            columns[column] = cell
    return item | {"columns": columns}


def _entries(cell: str) -> list[str]:
    return [entry.strip() for entry in cell.split("|")]


def _replaced(sentence: str, replacements: dict[str, str]) -> str:
    """Where two texts start in one place, the longer is replaced."""
    if not replacements:
        return sentence
    longest_first = sorted(replacements, key=len, reverse=True)
    return re.sub("|".join(map(re.escape, longest_first)), lambda found: replacements[found[0]], sentence)


def _joined(sheets: Sheets, join: Join) -> Callable[[dict[str, str], str], dict[str, str]]:
    """A function from an item's cells, and their place, to those of its row in the other spreadsheet."""
    rows: dict[str, Row] = {}
    for row in sheets.rows(_source(join), required=[join.on]):
        value = row.cells[join.on]
        if rows.setdefault(fold(value), row) is not row:
            raise InputError(f"{row.place}: a second row has the {join.on} {value!r}. Keep one.")

    def further_columns(cells: dict[str, str], place: str) -> dict[str, str]:
        value = {column_key(column): cell for column, cell in cells.items()}.get(column_key(join.on))
        if value is None:
            raise InputError(f"{place}: it has no {join.on!r} to join on. Fill it in, or 'rename' a column.")
        if fold(value) not in rows:
            raise InputError(f"{place}: {join.file} has no row with the {join.on} {value!r}. Add one.")
        return {column: cell for column, cell in rows[fold(value)].cells.items() if cell}

    return further_columns


def _preambles(sheets: Sheets, reference: dict[str, str]) -> dict[str, dict[str, str]]:
    preambles: dict[str, dict[str, str]] = {}
    for row in sheets.rows(reference, required=["id", "text"]):
        name = row.cells["id"]
        if name in preambles:
            raise InputError(f"{row.place}: the preamble {name!r} occurs twice. Rename or remove one.")
        sheets.locate(("preambles", name), row)
        preambles[name] = row.filled(Preamble.model_fields)
    return preambles
