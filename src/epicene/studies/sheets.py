"""Parts of a study that its file takes from a spreadsheet, by writing {from: FILE}."""

import logging
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import TypeGuard

from pydantic import Field, GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema

from epicene.studies.schema import Part
from epicene.studies.yaml_file import MAX_BYTES, Location, YamlFile
from epicene.tables.read import read_table

log = logging.getLogger(__name__)

_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".jsonl", ".parquet")
_LIKE_A_MISSPELLING = 0.8


class SheetReference(Part):
    """Takes the rows of a spreadsheet."""

    file: str = Field(alias="from")
    sheet: str | None = None


@dataclass(frozen=True)
class OrSheet:
    """Marks a key that a file may give as {from: FILE}, so that editors accept that too."""

    reference: type[SheetReference] = SheetReference

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return {"anyOf": [handler(schema), handler(self.reference.__pydantic_core_schema__)]}


def is_reference(value: object) -> TypeGuard[dict[str, str]]:
    """Whether a value of a study file has the form {from: FILE} or {from: FILE, sheet: NAME}."""
    if not isinstance(value, dict):
        return False
    return isinstance(value.get("from"), str) and set(value) <= {"from", "sheet"}


@dataclass(frozen=True)
class Row:
    """A spreadsheet's row: its cells by column, and its place for error messages."""

    cells: dict[str, str]
    place: str

    def filled(self, keys: Collection[str]) -> dict[str, str]:
        """The cells that are not empty, under columns that are among the `keys`.

        Other columns, such as one of notes, are passed over. One that is nearly a key stays, so that it is
        refused as a misspelling.
        """
        return {column: cell for column, cell in self.cells.items() if cell and is_meant(column, keys)}


def is_meant(column: str, keys: Collection[str]) -> bool:
    """Whether a column is one of the keys, or looks like a misspelling of one."""
    if "_" in column and column.partition("_")[0] in keys:  # such as sentence_id
        return column in keys
    return column in keys or bool(get_close_matches(column, keys, cutoff=_LIKE_A_MISSPELLING))


def with_further_keys_under(key: str, mapping: object, known: Collection[str], *, or_nearly: bool) -> object:
    """A mapping in which the keys that are not `known`, or perhaps nearly so, have moved under one key."""
    if not isinstance(mapping, dict) or not isinstance(mapping.get(key, {}), dict):
        return mapping
    rest = {
        name: own for name, own in mapping.items() if name in known or (or_nearly and is_meant(name, known))
    }
    further = {name: own for name, own in mapping.items() if name not in rest}
    return rest | {key: further | mapping.get(key, {})}


@dataclass(frozen=True)
class Sheets:
    """The spreadsheets that one study file refers to. Their paths start from `folder`."""

    file: YamlFile
    folder: Path

    def rows(
        self,
        reference: dict[str, str],
        *,
        required: Sequence[str] = (),
        optional: Sequence[str] = (),
    ) -> Iterator[Row]:
        """The rows of the spreadsheet that a reference names, which must have the `required` columns."""
        path = self.folder / reference["from"]
        # Someone else's study must not make prompts of just any file on this machine.
        if path.suffix.lower() not in _SUFFIXES:
            raise self.file.error(
                (), f"{path.name!r} is no spreadsheet. 'from' takes {', '.join(_SUFFIXES)}."
            )
        table = read_table(path, required, optional, sheet=reference.get("sheet"), limit=MAX_BYTES)
        for note in table.notes:
            log.info("%s: %s", table.source, note)
        for line, cells in zip(table.frame.index, table.frame.to_dict("records"), strict=True):
            yield Row(cells, place=f"{table.source}, line {line}")

    def locate(self, location: Location, row: Row) -> None:
        """Record that a value came from a row, so that a fault in it names the spreadsheet's line."""
        self.file.places[location] = row.place
