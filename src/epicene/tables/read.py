"""Find the header in a table as people save it, and return its cells as text."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from epicene.errors import InputError, suggest
from epicene.tables.sources import MAX_BYTES, Rows, readings
from epicene.tables.write import unguard
from epicene.wording import listing

TableSource: TypeAlias = str | PathLike[str] | pd.DataFrame

_HEADER_WITHIN = 50


@dataclass(frozen=True)
class Table:
    """Every cell is a string, and the index is the line in the source."""

    frame: pd.DataFrame
    source: str

    def error(self, line: object, problem: str) -> InputError:
        return InputError(f"{self.source}, line {line}: {problem}")


def fold(label: str) -> str:
    """The form in which labels are compared: `Female`, `female ` and `FEMALE` are one."""
    return " ".join(unicodedata.normalize("NFKC", label).replace("\u200b", "").casefold().split())


def read_table(
    source: TableSource,
    required: Sequence[str],
    optional: Sequence[str] = (),
    sheet: str | None = None,
    limit: int = MAX_BYTES,
) -> Table:
    """Read CSV, TSV, Excel or JSONL. Columns that were asked for take the spelling that was asked for."""
    if isinstance(source, pd.DataFrame):
        name, candidates = "the DataFrame", {"DataFrame": _frame_rows(source)}
    else:
        name, candidates = str(source), readings(Path(source), sheet, limit)
    header, rows = _find_header(candidates, required, name)
    columns = _name_columns(header, [*required, *optional], name)
    lines, cells = [], []
    for line, row in rows:
        if row == header or not "".join(row).strip():
            continue
        if "".join(row[len(header) :]).strip():
            raise InputError(
                f"{name}, line {line}: {len(row)} cells, but the header has {len(header)}. "
                "Put quotes around each cell that holds the separator."
            )
        lines.append(line)
        cells.append(row if len(row) == len(header) else (row + [""] * len(header))[: len(header)])
    if not cells:
        raise InputError(f"{name} has a header but no rows. Add the data below it.")
    frame = pd.DataFrame(cells, index=lines, dtype=object)[list(columns)].rename(columns=columns)
    return Table(frame.map(_tidy), name)


def _tidy(cell: str) -> str:
    if "\r" in cell:
        cell = re.sub(r"\r\n?", "\n", cell)
    return unguard(unicodedata.normalize("NFC", cell).strip())


def column_key(header: str) -> str:
    return re.sub(r"[\s_-]+", "_", fold(unguard(header)))


def _frame_rows(frame: pd.DataFrame) -> Rows:
    yield 0, [str(column) for column in frame.columns]
    for line, row in enumerate(frame.astype(object).where(frame.notna(), "").itertuples(index=False), 1):
        yield line, [str(cell) for cell in row]


def _find_header(candidates: dict[str, Rows], required: Sequence[str], name: str) -> tuple[list[str], Rows]:
    wanted = {column_key(column) for column in required}
    found: dict[str, list[str]] = {}
    closest: list[str] = []
    best, failure = (0, 0), None
    for reading, rows in candidates.items():
        for position in range(_HEADER_WITHIN):
            try:
                _, row = next(rows, (0, []))
            except InputError as error:
                failure = failure or error
                continue
            keys = {column_key(cell) for cell in row if 0 < len(cell) < 200}
            if keys and wanted <= keys:
                found[reading] = row
                break
            if (likeness := (len(wanted & keys), len(keys) if position == 0 else 0)) > best:
                best, closest = likeness, row
    if len(found) > 1 and all(reading.startswith("sheet") for reading in found):
        raise InputError(f"{name} has these columns in {listing(found)}. Choose one with --sheet.")
    if found:
        reading = max(found, key=lambda option: len(found[option]))
        return found[reading], candidates[reading]
    if not closest:
        raise failure or InputError(f"{name} is empty. It needs a header with {listing(required)}.")
    present = [cell.strip() for cell in closest if cell.strip()]
    absent = (column for column in required if column_key(column) not in map(column_key, present))
    missing = next(absent, required[0])
    raise InputError(f"{name} has no column {missing!r}. {suggest(missing, present)}")


def _name_columns(header: list[str], asked: Sequence[str], name: str) -> dict[int, str]:
    spelling = {column_key(column): column for column in reversed(asked)}
    columns: dict[int, str] = {}
    for position, cell in enumerate(header):
        column = spelling.get(column_key(cell), column_key(cell))
        if column in columns.values():
            if column in asked:
                raise InputError(f"{name} has two columns named {column!r}. Rename or remove one.")
        elif column:
            columns[position] = column
    return columns
