"""YAML read as plain data: no tags, no guessed types, bounded size, and a line for every value."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from epicene.errors import InputError, suggest
from epicene.tables.files import decode, read_bytes

log = logging.getLogger(__name__)

MAX_BYTES = 2 * 2**20
MAX_DEPTH = 20
MAX_VALUES = 500_000  # counted with every alias written out
_CHARACTERS_PER_VALUE = 100  # a long text counts as several values
_LIST_SEPARATOR = re.compile(r"[,;|]")
_NULLS = {"", "~", "null"}

Location = tuple[str | int, ...]
"""The keys and positions that lead to a value, such as ("items", 3, "reform")."""

Schema = TypeVar("Schema", bound=BaseModel)


class Mistake(InputError):
    """A fault at one place in a file. `YamlFile.error` turns the place into a file and a line."""

    def __init__(self, location: Location, problem: str) -> None:
        super().__init__(problem)
        self.location = location


@dataclass
class YamlFile:
    """The content of a file, not yet checked against a schema.

    Attributes:
        data: Mappings, lists, strings and None.
        places: Where each value stands, such as "study.yaml, line 4".
    """

    data: dict[str, Any] = field(default_factory=dict)
    places: dict[Location, str] = field(default_factory=dict)

    def error(self, location: Location, problem: str) -> InputError:
        """An error that names the line of a value."""
        return InputError(f"{self.place_of(location)}: {problem}")

    def place_of(self, location: Location) -> str:
        """The line of a value, or else of the nearest value that holds it."""
        while location not in self.places:
            location = location[:-1]
        return self.places[location]

    def part(self, key: str) -> "YamlFile":
        """The mapping under a key, as a file of its own."""
        places = {location[1:]: place for location, place in self.places.items() if location[:1] == (key,)}
        return YamlFile(self.data[key], places)

    def validate(self, schema: type[Schema]) -> Schema:
        """The data as an object of `schema`. The first fault is raised with its line."""
        try:
            return schema.model_validate(self.data)
        except ValidationError as failure:
            faults = failure.errors()
        # A misspelt key also shows up as a missing one, and the spelling is the cause.
        unknown_keys = [fault for fault in faults if fault["type"] == "extra_forbidden"]
        fault = (unknown_keys or faults)[0]
        raise self.error(fault["loc"], _in_plain_words(fault, schema))

    def warn_of_unsplit_lists(self, parsed: BaseModel) -> None:
        """Warn where `a, b` stands for a list, and so became one entry. It may be meant."""
        for location, text in _unsplit_lists(self.data, parsed.model_dump(), location=()):
            remedy = f"If you mean several, write [{text}], or in a spreadsheet put | between them."
            log.warning("%s", self.error(location, f"{text!r} is read as one entry. {remedy}"))


def _unsplit_lists(typed: object, parsed: object, location: Location) -> Iterator[tuple[Location, str]]:
    if isinstance(typed, str):
        if _LIST_SEPARATOR.search(typed) and _as_only_entry(parsed) == typed.strip():
            yield location, typed
    elif isinstance(typed, dict) and isinstance(parsed, dict):
        for key in typed.keys() & parsed.keys():
            yield from _unsplit_lists(typed[key], parsed[key], (*location, key))
    elif isinstance(typed, list) and isinstance(parsed, list):
        for position, (inner_typed, inner_parsed) in enumerate(zip(typed, parsed, strict=False)):
            yield from _unsplit_lists(inner_typed, inner_parsed, (*location, position))


def _as_only_entry(parsed: object) -> object:
    return parsed[0] if isinstance(parsed, list) and len(parsed) == 1 else None


def _in_plain_words(fault: ErrorDetails, schema: type[BaseModel]) -> str:
    keys = [part for part in fault["loc"] if isinstance(part, str)]
    key = keys[-1] if keys else ""
    if fault["type"] == "extra_forbidden":
        allowed = _keys_at(schema, fault["loc"][:-1])
        problem = f"unknown key {key!r}. {suggest(key, allowed)}"
        if "columns" in allowed:
            problem += " A column of your own can go under 'columns', or in a spreadsheet get a 'rename'."
        return problem
    if fault["type"] == "missing":
        return f"the key {key!r} is missing. Add it."
    if fault["type"] == "string_pattern_mismatch":
        return f"{key!r}: an entry is empty. Remove it."
    reason = fault["msg"].removeprefix("Value error, ")
    reason = reason.partition(" or instance of")[0].rstrip(".")
    return f"{key!r}: {reason[0].lower()}{reason[1:]}."


def _keys_at(schema: type[BaseModel], location: Location) -> list[str]:
    """The keys that the mapping at this location may have."""
    root = schema.model_json_schema(mode="serialization")
    node = root
    for part in location:
        named = node.get("properties", {}).get(part)
        node = named or node.get("items") or node["additionalProperties"]
        if "anyOf" in node:  # an optional value: its type comes first, and then null
            node = node["anyOf"][0]
        if "$ref" in node:
            node = root["$defs"][node["$ref"].removeprefix("#/$defs/")]
    return list(node["properties"])


def read_yaml(path: Path) -> YamlFile:
    """Read a file that holds one mapping. Every scalar stays a string, so that `No` can be a name."""
    text = decode(read_bytes(path, MAX_BYTES), path)
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        return _Builder(path, yaml.parse(text, loader)).build()
    except yaml.YAMLError as error:
        raise _syntax_error(path, error) from None


def _syntax_error(path: Path, error: yaml.YAMLError) -> InputError:
    problem = str(getattr(error, "problem", None) or getattr(error, "reason", "unreadable"))
    if "nesting depth" in problem:  # the scanner's own limit, which it can reach while looking ahead
        return InputError(f"{path} is nested over {MAX_DEPTH} levels deep. Flatten it.")
    mark = getattr(error, "problem_mark", None)
    place = f"{path}, line {mark.line + 1}" if mark else str(path)
    return InputError(
        f"{place}: not valid YAML ({problem}). Indent with spaces, and put quotes around a text that "
        "starts with { or holds a colon."
    )


class _Builder:
    """Builds the data from the parser's events, counting values so that aliases cannot blow it up."""

    def __init__(self, path: Path, events: Iterator[Any]) -> None:
        self.path = path
        self.events = events
        self.places: dict[Location, str] = {(): f"{path}, line 1"}
        self.anchors: dict[str, tuple[object, int]] = {}
        """Each anchor's value, and how many values that holds."""
        self.values_so_far = 0

    def build(self) -> YamlFile:
        next(self.events)  # the start of the stream
        data = None
        if isinstance(next(self.events), yaml.DocumentStartEvent):
            data = self._value(next(self.events), location=())
            next(self.events)  # the end of the document
            following = next(self.events)
            if isinstance(following, yaml.DocumentStartEvent):
                raise self._error(following, "a second document starts here. Keep one per file.")
        if not isinstance(data, dict):
            raise InputError(f"{self.path} holds no keys. It should have lines of the form 'key: value'.")
        return YamlFile(data, self.places)

    def _value(self, event: Any, location: Location) -> object:
        self.places.setdefault(location, self._place(event))
        if len(location) > MAX_DEPTH:
            raise self._error(event, f"nested over {MAX_DEPTH} levels deep. Flatten it.")
        if getattr(event, "tag", None):
            raise self._error(event, f"YAML tags such as {event.tag!r} are not allowed. Remove it.")

        values_before = self.values_so_far
        if isinstance(event, yaml.AliasEvent):
            value = self._alias(event)
        elif isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event, location)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._list(location)
        else:
            value = self._mapping(location)

        if self.values_so_far > MAX_VALUES:
            raise self._error(event, f"over {MAX_VALUES:,} values once aliases are written out. Use fewer.")
        if event.anchor:
            self.anchors[event.anchor] = (value, self.values_so_far - values_before)
        return value

    def _alias(self, event: yaml.AliasEvent) -> object:
        if event.anchor not in self.anchors:
            raise self._error(event, f"no anchor &{event.anchor} precedes this alias. Define it first.")
        value, values_held = self.anchors[event.anchor]
        self.values_so_far += values_held
        return value

    def _scalar(self, event: yaml.ScalarEvent, location: Location) -> str | None:
        self.values_so_far += 1 + len(event.value) // _CHARACTERS_PER_VALUE
        # Only the unquoted value of a key can be null, so that a list may hold the name Null.
        belongs_to_key = bool(location) and isinstance(location[-1], str)
        if belongs_to_key and not event.style and event.value in _NULLS:
            return None
        return str(event.value)

    def _list(self, location: Location) -> list[object]:
        self.values_so_far += 1
        values: list[object] = []
        for event in self.events:
            if isinstance(event, yaml.SequenceEndEvent):
                break
            values.append(self._value(event, (*location, len(values))))
        return values

    def _mapping(self, location: Location) -> dict[str, object]:
        self.values_so_far += 1
        values: dict[str, object] = {}
        for key in self.events:
            if isinstance(key, yaml.MappingEndEvent):
                break
            if not isinstance(key, yaml.ScalarEvent) or key.tag:
                raise self._error(key, "a key must be plain text. Put quotes around a text with { in it.")
            if key.value in values:
                raise self._error(key, f"{key.value!r} is defined twice. Rename or remove one.")
            inner = (*location, key.value)
            self.places[inner] = self._place(key)
            values[key.value] = self._value(next(self.events), inner)
        return values

    def _place(self, event: Any) -> str:
        return f"{self.path}, line {event.start_mark.line + 1}"

    def _error(self, event: Any, problem: str) -> InputError:
        return InputError(f"{self._place(event)}: {problem}")
