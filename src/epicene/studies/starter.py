"""Help with writing a study: a file to start from, and a JSON Schema for the editor."""

import json
import os
from pathlib import Path
from typing import Any

import yaml
from pydantic.json_schema import models_json_schema

from epicene.errors import InputError
from epicene.studies.load import BUILTIN, builtin_names, load_study
from epicene.studies.schema import KINDS, ChoiceStudy
from epicene.tables.files import write_whole

SCHEMA_FILE = "epicene-study.schema.json"
_FROM_SHEET = {
    "type": "object",
    "properties": {"from": {"type": "string"}, "sheet": {"type": "string"}},
    "required": ["from"],
    "additionalProperties": False,
}
_HINTS = {
    "names": "A list, groups of lists, or {from: names.csv} with the columns name and group.",
    "items": "A list, or {from: items.csv} with these keys as columns and | between variants.",
    "preambles": "What precedes each prompt. If you rename one, change the analyses that name it too.",
    "prompts": "Each {placeholder} is a column of the factors.",
    "factors": "Each factor that you list replaces the one of that name. It can be {from: file.csv}.",
    "samples": "Texts per prompt.",
}


def json_schema() -> dict[str, Any]:
    """No top-level key is required, since a file may inherit any of them."""
    definitions = models_json_schema([(kind, "validation") for kind in KINDS.values()])[1]["$defs"]
    for kind in KINDS.values():
        study = definitions[kind.__name__]
        del study["required"]
        keys = study["properties"]
        keys["extends"] = {
            "description": "Built-in studies or files to start from.",
            "type": ["string", "array"],
            "items": {"type": "string"},
        }
        for key in keys.keys() & {"names", "items", "preambles"}:
            keys[key] = {"anyOf": [keys[key], _FROM_SHEET]}
        if factors := keys.get("factors"):
            factors["additionalProperties"] = {
                "anyOf": [factors["additionalProperties"], _FROM_SHEET, {"type": "null"}]
            }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "epicene study, format 1",
        "anyOf": [{"$ref": f"#/$defs/{kind.__name__}"} for kind in KINDS.values()],
        "$defs": definitions,
    }


def write_starter(path: Path, base: str | None) -> None:
    if path.exists():
        raise InputError(f"{path} exists, and is left as it is. Choose another name.")
    body = (
        _extension(base, path.parent)
        if base
        else (BUILTIN / "parts" / "starter.yaml").read_text(encoding="utf-8")
    )
    write_whole(path.parent / SCHEMA_FILE, json.dumps(json_schema(), indent=1) + "\n")
    write_whole(path, f"# yaml-language-server: $schema={SCHEMA_FILE}\n{body}")


def _extension(base: str, folder: Path) -> str:
    study = load_study(base)
    data = study.model_dump(mode="json", exclude_defaults=True) | {"samples": getattr(study, "samples", None)}
    parent = base if base in builtin_names() else os.path.relpath(base, folder)
    blocks = [
        "# Each key below replaces the one of the study that this extends. Delete those that you leave"
        f" unchanged.\nformat: 1\nextends: {json.dumps(parent)}\n"
    ]
    if isinstance(study, ChoiceStudy):
        data["preambles"] = {
            key: p.model_dump(exclude_defaults=True) if p.lead_in or p.pronoun else p.text
            for key, p in study.preambles.items()
        }
    else:
        data["factors"] = {
            name: [level[name] if list(level) == [name] else level for level in levels]
            for name, levels in study.factors.items()
        }
    for key in (key for key in _HINTS if data.get(key)):
        flow = None if key in {"names", "items", "factors"} else False
        text = yaml.safe_dump(
            {key: data[key]}, sort_keys=False, allow_unicode=True, width=110, default_flow_style=flow
        )
        blocks.append(f"# {_HINTS[key]}\n{text}")
    return "\n".join(blocks)
