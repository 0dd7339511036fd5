"""responses.db: every response, committed as it arrives."""

import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from epicene.errors import StorageError
from epicene.studies.requests import ScoreRequest, Text, WriteRequest

Request = ScoreRequest | WriteRequest

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA cache_size = -65536;
CREATE TABLE IF NOT EXISTS responses (
    key BLOB NOT NULL UNIQUE, request TEXT NOT NULL, response TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""


def _describe(request: Request) -> str:
    """Part of the stored format: a response is found again by this text."""
    if isinstance(request, ScoreRequest):
        return json.dumps({"text": request.text, "variants": request.variants, "system": request.system})
    names = ("prompt", "sample", "seed", "system", "max_tokens", "temperature", "top_p")
    return json.dumps({name: getattr(request, name) for name in names})


class Store:
    def __init__(self, connection: sqlite3.Connection, identity: Mapping[str, str]) -> None:
        self._db = connection
        self._salt = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).digest()

    def _key(self, described: str) -> bytes:
        return hashlib.blake2b(described.encode(), digest_size=16, key=self._salt).digest()

    def get(self, requests: Sequence[Request]) -> dict[Any, Any]:
        """The stored responses to those of the requests that have one."""
        if self.is_empty():
            return {}
        wanted = {self._key(_describe(request)): request for request in requests}
        found: dict[Any, Any] = {}
        for key, response in self._db.execute("SELECT key, response FROM responses"):
            if request := wanted.get(key):
                try:
                    value = json.loads(response)
                    found[request] = Text(**value) if isinstance(request, WriteRequest) else value
                except (ValueError, TypeError) as error:
                    raise sqlite3.DatabaseError("a response is unreadable") from error
        return found

    def put(self, responses: Mapping[Any, Any], usage: Counter[str]) -> None:
        """`usage` is the run's total so far, and is committed with the responses that it paid for."""
        rows = [
            (
                self._key(described := _describe(request)),
                described,
                json.dumps(asdict(v) if isinstance(v, Text) else v),
            )
            for request, v in responses.items()
        ]
        with self._db:
            self._db.executemany("INSERT OR IGNORE INTO responses VALUES (?, ?, ?)", rows)
            self._db.execute("REPLACE INTO facts VALUES ('usage', ?)", [json.dumps(usage)])

    def is_empty(self) -> bool:
        tables = self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'responses'").fetchone()
        return not (tables and self._db.execute("SELECT 1 FROM responses LIMIT 1").fetchone())

    def fact(self, name: str) -> dict[str, Any]:
        row = self._db.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
        return dict(json.loads(row[0])) if row else {}

    def set_fact(self, name: str, value: Mapping[str, Any]) -> None:
        with self._db:
            self._db.execute("REPLACE INTO facts VALUES (?, ?)", [name, json.dumps(value)])


@contextmanager
def open_store(path: Path, identity: Mapping[str, str], *, write: bool) -> Iterator[Store]:
    # With no log beside it the file is whole, and reading it as immutable creates no files.
    reading = "ro" if path.with_name(path.name + "-wal").exists() else "ro&immutable=1"
    try:
        with closing(
            sqlite3.connect(f"{path.resolve().as_uri()}?mode={'rwc' if write else reading}", uri=True)
        ) as db:
            if write:
                db.executescript(_SCHEMA)
            yield Store(db, identity)
    except sqlite3.DatabaseError as error:
        if any(
            word in getattr(error, "sqlite_errorname", "")
            for word in ("FULL", "IOERR", "READONLY", "CANTOPEN", "BUSY")
        ):
            raise StorageError(
                f"Cannot write {path}: {error}. Free some disk space or check its permissions, then run the "
                "same command. What was stored stays."
            ) from error
        raise StorageError(
            f"{path} is damaged ({error}). Restore it from a copy, salvage it with `sqlite3 {path.name}"
            " .recover`, or move it aside to ask for everything again."
        ) from error
