"""Tell a file's format, and hand it to the reader of that format."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from epicene.tables.delimited import delimited_readings
from epicene.tables.encoding import WINDOWS_1252, decode, detect_encoding
from epicene.tables.files import MAX_BYTES, read_bytes, unpack
from epicene.tables.formats import ZIP_SIGNATURE, refuse_other_formats
from epicene.tables.records import json_reading, json_records, parquet_reading
from epicene.tables.rows import Reading
from epicene.tables.workbooks import workbook_readings

__all__ = ["MAX_BYTES", "file_readings", "file_records", "json_records"]

_OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"
_PARQUET_SIGNATURE = b"PAR1\x15"  # with the byte that follows, since a CSV may have a column PAR1
_JSON_SUFFIXES = {".jsonl", ".ndjson", ".json"}
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')


def file_readings(
    path: Path,
    *,
    asked: Sequence[str],
    sheet: str | None,
    limit: int,
    encoding: str | None,
) -> list[Reading]:
    """Each way to read a file: one for each separator, or one for each sheet.

    Args:
        path: The file. Its content tells its format, since files are often misnamed.
        asked: The columns that are wanted. Dotted paths among them are followed.
        sheet: The only sheet to read, in a workbook.
        limit: The most bytes that the file may have, before and after it is unpacked.
        encoding: The encoding of a text file, or None to detect it.
    """
    data = unpack(read_bytes(path, limit), path, limit)
    refuse_other_formats(data, path)
    if data.startswith((ZIP_SIGNATURE, _OLD_EXCEL_SIGNATURE)):
        return workbook_readings(data, path, sheet)
    if data.startswith(_PARQUET_SIGNATURE):
        return [parquet_reading(data, path, asked=asked, limit=limit)]

    used_encoding = detect_encoding(data, path) if encoding is None else encoding
    text = decode(data, path, used_encoding)
    readings = [json_reading(text, path, asked)] if _is_json(text, path) else delimited_readings(text)

    # Other old encodings look just like this one, so the guess is said.
    if encoding is None and used_encoding == WINDOWS_1252 and not text.isascii():
        for reading in readings:
            reading.notes.append(
                "The file is not UTF-8, and was read as Windows-1252. "
                "If its letters look wrong, name its encoding with --encoding."
            )
    return readings


def file_records(path: Path, limit: int) -> list[tuple[int, dict[str, Any]]] | None:
    """The objects of a JSON or JSONL file, each with its line. None if the file has another format."""
    data = unpack(read_bytes(path, limit), path, limit)
    refuse_other_formats(data, path)
    if data.startswith((ZIP_SIGNATURE, _OLD_EXCEL_SIGNATURE, _PARQUET_SIGNATURE)):
        return None
    text = decode(data, path)
    return json_records(text, path) if _is_json(text, path) else None


def _is_json(text: str, path: Path) -> bool:
    return path.suffix.lower() in _JSON_SUFFIXES or bool(_JSON_START.match(text))
