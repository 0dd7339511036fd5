"""Names, items, preambles and factors that a study file takes from a spreadsheet."""

from pathlib import Path
from typing import Any

from epicene.studies.document import MAX_BYTES, Document, Location
from epicene.studies.schema import Item
from epicene.tables.read import Table, read_table

_SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl")
_LISTS = ("reform", "others", "sets", "verb")


def is_reference(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("from"), str) and set(value) <= {"from", "sheet"}


def inline_sheets(document: Document, folder: Path) -> None:
    """Replace each {from: FILE} with that file's rows, keeping their lines for error messages."""

    def table(reference: dict[str, str], *required: str, optional: tuple[str, ...] = ()) -> Table:
        path = folder / reference["from"]
        # Someone else's study must not make prompts of just any file on this machine.
        if path.suffix.lower() not in _SUFFIXES:
            raise document.error((), f"{path.name!r} is no spreadsheet. 'from' takes {', '.join(_SUFFIXES)}.")
        return read_table(path, required, optional, reference.get("sheet"), MAX_BYTES)

    def rows(source: Table, location: Location) -> list[dict[str, str]]:
        for position, line in enumerate(source.frame.index):
            document.places[(*location, position)] = f"{source.source}, line {line}"
        return list(source.frame.to_dict("records"))

    data = document.data
    if is_reference(data.get("names")):
        source, data["names"] = table(data["names"], "name"), {}
        for line, row in source.frame.iterrows():
            members = data["names"].setdefault(group := row.get("group", "").lower() or "all", [])
            document.places["names", group, len(members)] = f"{source.source}, line {line}"
            members.append(row["name"])
    if is_reference(data.get("items")):
        source = table(data["items"], optional=tuple(Item.model_fields))
        data["items"] = [
            {
                key: [v.strip() for v in cell.split("|")] if key in _LISTS else cell
                for key, cell in row.items()
                if cell
            }
            for row in rows(source, ("items",))
        ]
    if is_reference(data.get("preambles")):
        source, data["preambles"] = table(data["preambles"], "id", "text"), {}
        for line, row in source.frame.iterrows():
            if row["id"] in data["preambles"]:
                raise source.error(line, f"the preamble {row['id']!r} occurs twice. Rename or remove one.")
            document.places["preambles", row["id"]] = f"{source.source}, line {line}"
            data["preambles"][row["id"]] = {key: cell for key, cell in row.items() if cell and key != "id"}
    if isinstance(factors := data.get("factors"), dict):
        for name, levels in factors.items():
            if is_reference(levels):
                factors[name] = rows(table(levels), ("factors", name))
