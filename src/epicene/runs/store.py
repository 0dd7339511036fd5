"""responses.db: every answer, committed as it arrives."""

import hashlib
import json
import math
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from pydantic import JsonValue, TypeAdapter

from epicene.runs.answers import Answers
from epicene.runs.database import connect
from epicene.studies.requests import Failure, Request, ScoreRequest, Text, WriteRequest

_SCHEMA = """
CREATE TABLE IF NOT EXISTS responses (
    key BLOB NOT NULL UNIQUE, request TEXT NOT NULL, response TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS failures (key BLOB NOT NULL UNIQUE, request TEXT NOT NULL, reason TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""


class Store:
    """The answers of one model. Its identity is part of every key, so no other model finds them."""

    def __init__(self, connection: sqlite3.Connection, identity: Mapping[str, str]) -> None:
        self._db = connection
        self._salt = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).digest()

    def get(self, requests: Sequence[Request]) -> Answers:
        """The stored answers to those of the requests that have one."""
        answers = Answers()
        if self.is_empty():
            return answers
        wanted = {self._key(request.to_json()): request for request in requests}
        with _decoding():
            for key, response in self._db.execute("SELECT key, response FROM responses"):
                request = wanted.get(key)
                if isinstance(request, ScoreRequest):
                    answers.scores[request] = _scores(response, request)
                elif isinstance(request, WriteRequest):
                    answers.texts[request] = _text(response)
        return answers

    def failures(self, requests: Sequence[Request]) -> dict[Request, Failure]:
        """How those of the requests that have ever failed did so last. They may have an answer since."""
        if not self._has_table("failures"):
            return {}
        wanted = {self._key(request.to_json()): request for request in requests}
        rows = self._db.execute("SELECT key, reason FROM failures")
        with _decoding():
            return {wanted[key]: Failure(json.loads(reason)) for key, reason in rows if key in wanted}

    def put(self, answers: Answers, usage: Mapping[str, int]) -> None:
        """Commit answers, together with the run's `usage` so far, which paid for them."""
        rows = [self._row(request, scores) for request, scores in answers.scores.items()]
        rows += [self._row(request, _text_fields(text)) for request, text in answers.texts.items()]
        failed = [self._row(request, failure.reason) for request, failure in answers.failures.items()]
        with self._db:
            self._db.executemany("INSERT OR IGNORE INTO responses VALUES (?, ?, ?)", rows)
            self._db.executemany("REPLACE INTO failures VALUES (?, ?, ?)", failed)
            self._db.execute("REPLACE INTO facts VALUES ('usage', ?)", [json.dumps(usage)])

    def is_empty(self) -> bool:
        """Whether no answer is stored."""
        if not self._has_table("responses"):
            return True
        return self._db.execute("SELECT 1 FROM responses LIMIT 1").fetchone() is None

    def usage(self) -> dict[str, int]:
        """The requests and tokens that the stored answers took."""
        with _decoding():
            return TypeAdapter(dict[str, int]).validate_python(self._fact("usage"))

    def details(self) -> dict[str, JsonValue]:
        """How the model said that it would do its job, when it last got ready for one."""
        return self._fact("details")

    def set_details(self, details: Mapping[str, JsonValue]) -> None:
        """Commit what `details` will give."""
        with self._db:
            self._db.execute("REPLACE INTO facts VALUES ('details', ?)", [json.dumps(details)])

    def _has_table(self, name: str) -> bool:
        return self._db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone() is not None

    def _fact(self, name: str) -> dict[str, JsonValue]:
        row = self._db.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
        with _decoding():
            return dict(json.loads(row[0])) if row else {}

    def _row(self, request: Request, response: object) -> tuple[bytes, str, str]:
        request_json = request.to_json()
        return self._key(request_json), request_json, json.dumps(response)

    def _key(self, request_json: str) -> bytes:
        return hashlib.blake2b(request_json.encode(), digest_size=16, key=self._salt).digest()


@contextmanager
def open_store(path: Path, identity: Mapping[str, str], *, write: bool) -> Iterator[Store]:
    """Open the store of the model with this `identity`. SQLite's errors become `StorageError`s."""
    with connect(path, write=write) as connection:
        if write:
            connection.executescript(_SCHEMA)
        yield Store(connection, identity)


def _scores(stored: str, request: ScoreRequest) -> list[float]:
    scores = json.loads(stored)
    is_one_each = isinstance(scores, list) and len(scores) == len(request.variants)
    if not (is_one_each and all(map(math.isfinite, scores))):
        raise ValueError("not one finite score per variant")
    return list(scores)


def _text_fields(text: Text) -> dict[str, object]:
    fields = asdict(text)
    if not text.shares:
        del fields["shares"]
    return fields


def _text(stored: str) -> Text:
    fields = dict(json.loads(stored))
    shares = tuple(map(float, fields.pop("shares", ())))
    text = Text(**fields, shares=shares)
    if not all(isinstance(value, str) for value in fields.values()):
        raise ValueError("not a text")
    return text


@contextmanager
def _decoding() -> Iterator[None]:
    """What cannot have been stored by a run is damage, as much as what SQLite cannot read."""
    try:
        yield
    except (ValueError, TypeError, OverflowError) as error:
        raise sqlite3.DatabaseError("a stored value is unreadable") from error
