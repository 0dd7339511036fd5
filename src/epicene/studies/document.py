"""YAML read as plain data: no tags, no guessed types, bounded size, and a line for every value."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from epicene.errors import InputError, suggest
from epicene.tables.files import decode, read_bytes

MAX_BYTES = 2 * 2**20
MAX_DEPTH = 20
MAX_VALUES = 500_000  # counted with every alias written out

Location = tuple[str | int, ...]
M = TypeVar("M", bound=BaseModel)


class Mistake(InputError):
    """A fault at one place in a document, which `Document.error` turns into a file and a line."""

    def __init__(self, location: Location, problem: str) -> None:
        super().__init__(problem)
        self.location = location


@dataclass
class Document:
    data: dict[str, Any] = field(default_factory=dict)
    places: dict[Location, str] = field(default_factory=dict)

    def error(self, location: Location, problem: str) -> InputError:
        known = next(location[:n] for n in range(len(location), -1, -1) if location[:n] in self.places)
        return InputError(f"{self.places[known]}: {problem}")

    def validate(self, model: type[M]) -> M:
        try:
            return model.model_validate(self.data)
        except ValidationError as failure:
            # A misspelt key also shows up as a missing one, and the spelling is the cause.
            error = min(failure.errors(), key=lambda e: e["type"] != "extra_forbidden")
            key = str(next((part for part in reversed(error["loc"]) if isinstance(part, str)), ""))
            if error["type"] == "extra_forbidden":
                problem = f"unknown key {key!r}. {suggest(key, _keys_at(model, error['loc'][:-1]))}"
            elif error["type"] == "missing":
                problem = f"the key {key!r} is missing. Add it."
            else:
                reason = error["msg"].removeprefix("Value error, ").split(" or instance of")[0]
                problem = f"{key!r}: {reason[0].lower()}{reason[1:].rstrip('.')}."
            raise self.error(error["loc"], problem) from None


def _keys_at(model: type[BaseModel], location: Location) -> list[str]:
    schema = model.model_json_schema(mode="serialization")

    def resolve(node: dict[str, Any]) -> dict[str, Any]:
        node = node.get("anyOf", [node])[0]
        return dict(schema["$defs"][node["$ref"].rpartition("/")[2]]) if "$ref" in node else node

    node = schema
    for part in location:
        inner = node.get("properties", {}).get(part) or node.get("items") or node["additionalProperties"]
        node = resolve(inner)
    return list(node["properties"])


def read_document(path: Path) -> Document:
    text = decode(read_bytes(path, MAX_BYTES), path)
    builder = _Builder(path, yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    try:
        return builder.document()
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = str(getattr(error, "problem", None) or getattr(error, "reason", "unreadable"))
        if "nesting depth" in problem:  # the scanner's own limit, which it can reach while looking ahead
            raise InputError(f"{path} is nested over {MAX_DEPTH} levels deep. Flatten it.") from None
        raise InputError(
            f"{path}{f', line {mark.line + 1}' if mark else ''}: not valid YAML ({problem}). Indent with "
            "spaces, and put quotes around a text that starts with { or holds a colon."
        ) from None


class _Builder:
    def __init__(self, path: Path, events: Iterator[Any]) -> None:
        self.path, self.events = path, events
        self.places: dict[Location, str] = {(): f"{path}, line 1"}
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0

    def document(self) -> Document:
        next(self.events)
        data = None
        if isinstance(next(self.events), yaml.DocumentStartEvent):
            data = self._value(next(self.events), ())
            next(self.events)
            if isinstance(extra := next(self.events), yaml.DocumentStartEvent):
                raise self._error(extra, "a second document starts here. Keep one per file.")
        if not isinstance(data, dict):
            raise InputError(f"{self.path} holds no keys. It should have lines of the form 'key: value'.")
        return Document(data, self.places)

    def _place(self, event: Any) -> str:
        return f"{self.path}, line {event.start_mark.line + 1}"

    def _error(self, event: Any, problem: str) -> InputError:
        return InputError(f"{self._place(event)}: {problem}")

    def _value(self, event: Any, location: Location) -> Any:
        self.places.setdefault(location, self._place(event))
        if len(location) > MAX_DEPTH:
            raise self._error(event, f"nested over {MAX_DEPTH} levels deep. Flatten it.")
        if getattr(event, "tag", None):
            raise self._error(event, f"YAML tags such as {event.tag!r} are not allowed. Remove it.")
        before = self.values
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._error(event, f"no anchor &{event.anchor} precedes this alias. Define it first.")
            value, size = self.anchors[event.anchor]
            self.values += size
        elif isinstance(event, yaml.ScalarEvent):
            # Only a bare value of a key can be null, so that a list may hold the name Null.
            bare = not event.style and location and isinstance(location[-1], str)
            value = None if bare and event.value in {"", "~", "null"} else event.value
            self.values += 1 + len(event.value) // 100
        else:
            self.values += 1
            is_list = isinstance(event, yaml.SequenceStartEvent)
            value = self._list(location) if is_list else self._mapping(location)
        if self.values > MAX_VALUES:
            raise self._error(event, f"over {MAX_VALUES:,} values once aliases are written out. Use fewer.")
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before
        return value

    def _list(self, location: Location) -> list[Any]:
        values: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            values.append(self._value(event, (*location, len(values))))
        return values

    def _mapping(self, location: Location) -> dict[str, Any]:
        values: dict[str, Any] = {}
        while not isinstance(key := next(self.events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent) or key.tag:
                raise self._error(key, "a key must be plain text. Put quotes around a text with { in it.")
            if key.value in values:
                raise self._error(key, f"{key.value!r} is defined twice. Rename or remove one.")
            self.places[(*location, key.value)] = self._place(key)
            values[key.value] = self._value(next(self.events), (*location, key.value))
        return values
