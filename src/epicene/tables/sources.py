"""The rows of each file format, as numbered lists of strings."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from epicene.errors import InputError, first_line, suggest
from epicene.tables.files import decode, read_bytes

MAX_BYTES = 2**30
MAX_CELLS = 50_000_000

Rows = Iterator[tuple[int, list[str]]]


def readings(path: Path, sheet: str | None, limit: int) -> dict[str, Rows]:
    """Each way to read the file: one per separator, or one per sheet. The header decides among them."""
    data = read_bytes(path, limit)
    if data.startswith(b"PK\x03\x04"):
        return _sheets(data, path, sheet)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path} is an old or encrypted Excel file. Save it as .xlsx or CSV.")
    text = decode(data, path)
    if path.suffix.lower() in {".jsonl", ".ndjson", ".json"} or re.match(r'\s*(\[\s*)?\{\s*"', text):
        return {"JSON": _json_rows(text, path)}
    csv.field_size_limit(MAX_BYTES)
    separators = {"commas": ",", "semicolons": ";", "tabs": "\t", "bars": "|"}
    return {name: _Delimited(text, mark, path) for name, mark in separators.items()}


def json_records(text: str, path: Path) -> list[tuple[int, dict[str, Any]]]:
    """The objects of a JSONL file or a JSON array, each with the line on which it starts."""
    decoder, gap = json.JSONDecoder(), re.compile(r"[\s,]*")
    records: list[tuple[int, dict[str, Any]]] = []
    body = text.rstrip()
    position = counted = 0
    line = 1
    if body.lstrip().startswith("[") and body.endswith("]"):
        position, body = body.index("[") + 1, body[:-1]
    while (skipped := gap.match(body, position)) and (position := skipped.end()) < len(body):
        line, counted = line + body.count("\n", counted, position), position
        try:
            record, position = decoder.raw_decode(body, position)
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", "nested too deeply or too large")
            raise InputError(f"{path}, line {line}: not valid JSON ({reason}). Correct it.") from error
        if not isinstance(record, dict):
            raise InputError(f'{path}, line {line}: expected an object such as {{"text": "…"}}.')
        records.append((line, record))
    return records


def _json_rows(text: str, path: Path) -> Rows:
    records = json_records(text, path)
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    if len(keys) * len(records) > MAX_CELLS:
        raise _too_many_cells(path)
    yield 0, keys
    for line, record in records:
        yield line, [_cell(record.get(key)) for key in keys]


class _Delimited:
    """Not a generator, so that reading can go on after a title line that is not valid CSV."""

    def __init__(self, text: str, separator: str, path: Path) -> None:
        lines = (match[0] for match in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
        # Tab-separated files are often written without quoting, so a quote may simply start a cell.
        quoted = separator != "\t" or _quotes_balance(text)
        quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        self.reader = csv.reader(
            lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
        )
        self.path = path

    def __iter__(self) -> Rows:
        return self

    def __next__(self) -> tuple[int, list[str]]:
        line = self.reader.line_num + 1
        try:
            return line, next(self.reader)
        except csv.Error as error:
            raise InputError(
                f"{self.path}, line {line}: a quotation mark is not closed where its cell ends ({error}). "
                'Put the whole cell in quotes, and double each quote ("") inside it.'
            ) from error


def _quotes_balance(text: str) -> bool:
    try:
        for _ in csv.reader(io.StringIO(text, newline=""), delimiter="\t", strict=True):
            pass
    except csv.Error:
        return False
    return True


def _sheets(data: bytes, path: Path, sheet: str | None) -> dict[str, Rows]:
    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_BYTES:
            raise _too_many_cells(path)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we never read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            names = [page.title for page in book.worksheets]
            if sheet is not None and sheet not in names:
                raise InputError(f"{path} has no sheet {sheet!r}. {suggest(sheet, names)}")
            wanted = names if sheet is None else [sheet]
            return {f"sheet {name!r}": iter(_sheet_rows(book[name], path)) for name in wanted}
    except InputError:
        raise
    except Exception as error:  # openpyxl raises many kinds on a damaged archive
        raise InputError(
            f"{path} is not a readable Excel workbook ({first_line(error)}). Save it as .xlsx or CSV."
        ) from error


def _sheet_rows(page: Any, path: Path) -> list[tuple[int, list[str]]]:
    page.reset_dimensions()  # some writers record a wrong size, which would cut the sheet short
    rows, cells = [], 0
    for line, row in enumerate(page.iter_rows(values_only=True), 1):
        cells += len(row) + 1
        if cells > MAX_CELLS:
            raise _too_many_cells(path)
        rows.append((line, [_cell(value).replace("_x000D_", "") for value in row]))
    return rows


def _too_many_cells(path: Path) -> InputError:
    return InputError(f"{path} unpacks to over {MAX_CELLS:,} cells or 1 GB. Split it or cut it down.")


def _cell(value: object) -> str:
    if isinstance(value, float) and (value != value or value.is_integer()):
        return "" if value != value else str(int(value))
    return "" if value is None else str(value).encode(errors="replace").decode()
