"""Read a user's prompts and conversations, as products log them."""

import json
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

import pandas as pd

from epicene.errors import InputError
from epicene.studies.schema import MAX_PROMPT
from epicene.tables.labels import column_key
from epicene.tables.read import read_table
from epicene.tables.rows import cell_text, line_error
from epicene.tables.sources import file_records

Record: TypeAlias = Mapping[str, object]
PromptSource: TypeAlias = str | PathLike[str] | pd.DataFrame | Iterable[str | Record]
"""A file, a table, or the prompts or records themselves."""

MAX_BYTES = 64 * 2**20

_ROLES = {"human": "user", "ai": "assistant", "model": "assistant", "developer": "system"}
_WRAPPERS = ("body", "request")  # as in a batch file, or a gateway's log
_EXAMPLE = 'Each line should be like {"prompt": "…"} or {"messages": [{"role": "user", "content": "…"}]}.'
NOT_TEXT = "\ufffc"
"""Stands in a message for a picture, a call of a tool or the like."""


class Said(NamedTuple):
    """One message of the system, the user or the assistant."""

    role: str
    content: str


@dataclass(frozen=True)
class Logged:
    """One prompt or conversation, and the line on which it starts."""

    line: int
    messages: list[Said]


def read_logged(source: PromptSource) -> tuple[str, list[Logged]]:
    """What to call the source, and its prompts. A line that holds none is an error."""
    name, records = _records(source)
    logged = []
    for line, record in records:
        try:
            logged.append(Logged(line, _messages(record)))
        except InputError as error:
            raise line_error(name, line, str(error)) from None
    if not logged:
        raise InputError(f"{name} holds no prompts. {_EXAMPLE}")
    return name, logged


def _records(source: PromptSource) -> tuple[str, Iterable[tuple[int, Record]]]:
    if isinstance(source, pd.DataFrame):
        if "messages" in source:
            return "the DataFrame", enumerate(json.loads(source.to_json(orient="records")), start=1)
    elif not isinstance(source, str | PathLike):
        records = (entry if isinstance(entry, Mapping) else {"prompt": entry} for entry in source)
        return "the list", enumerate(records, start=1)
    elif (of_json := file_records(Path(source), MAX_BYTES)) is not None:
        return str(source), of_json
    table = read_table(source, required=["prompt"], optional=["system"], limit=MAX_BYTES)
    return table.source, zip(table.frame.index, table.frame.to_dict("records"), strict=True)


def _messages(record: Record) -> list[Said]:
    keys = {column_key(str(key)): value for key, value in record.items()}
    body = keys.get("messages")
    if body is None:
        body = keys.get("prompt")
    if body is None:
        for wrapper in _WRAPPERS:
            if isinstance(inner := keys.get(wrapper), Mapping):
                return _messages(inner)
        raise InputError(f"it has no 'prompt' and no 'messages'. {_EXAMPLE}")

    if isinstance(body, str) and "messages" not in keys:
        messages = [Said("user", _text(body))]
    elif isinstance(body, list):
        messages = [_message(entry) for entry in body]
    else:
        raise InputError(f"'prompt' must be a text, and 'messages' a list. {_EXAMPLE}")
    if system := _text(keys.get("system")):
        messages.insert(0, Said("system", system))

    if not any(message.role == "user" and message.content for message in messages):
        raise InputError("the prompt is empty. Give it a message of the user's, or remove the line.")
    characters = sum(len(message.content) for message in messages)
    if characters > MAX_PROMPT:
        raise InputError(
            f"the prompt has {characters:,} characters, over the limit of {MAX_PROMPT:,}. Shorten or remove"
            " it."
        )
    return messages


def _message(entry: object) -> Said:
    if not isinstance(entry, Mapping) or not isinstance(entry.get("role"), str):
        raise InputError(f"a message needs a 'role' and a 'content'. {_EXAMPLE}")
    role = entry["role"].strip().lower()
    if entry.get("tool_calls") or entry.get("function_call") or role in {"tool", "function"}:
        return Said("assistant", NOT_TEXT)
    role = _ROLES.get(role, role)
    if role not in {"system", "user", "assistant"} or "content" not in entry:
        raise InputError(
            f"a message needs a 'content', and the role system, user or assistant; this has the role"
            f" {role[:40]!r}. Correct it."
        )
    return Said(role, _text(entry["content"]))


def _text(content: object) -> str:
    """A message may be a list of parts."""
    if isinstance(content, list):
        parts = [part.get("text", NOT_TEXT) if isinstance(part, Mapping) else part for part in content]
        return "\n".join(map(_text, parts))
    if not (content is None or isinstance(content, str)):
        raise InputError("a message's content must be a text, or a list of parts. Correct it.")
    return unicodedata.normalize("NFC", cell_text(content)).replace("\r\n", "\n").strip()
