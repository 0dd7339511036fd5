"""A run folder: who may write to it, and how its files are read."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import filelock
import pandas as pd
from pydantic import ValidationError

from epicene.errors import InputError, StorageError, first_line
from epicene.runs.manifest import FORMAT, Manifest
from epicene.runs.results import Results
from epicene.runs.store import open_store
from epicene.tables.files import write_whole
from epicene.tables.write import to_csv, unguard

_TABLES = {"choice": "choices.csv", "writing": "texts.csv"}
_OURS = ("responses.db", "results.json", "report.html", "tables", "figures", *_TABLES.values())
_TYPES = {"p_reform": float, "p_rival": float, "se": float, "answers": int, "unmatched": int}


class Folder:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.store = self.path / "responses.db"
        self.vectors = self.path / "vectors.npz"

    def find_manifest(self) -> Manifest | None:
        path = self.path / "manifest.json"
        if not path.is_file():
            return None
        try:
            data = json.loads(path.read_bytes())
            if data["format"] > FORMAT:
                raise InputError(
                    f"{self.path} has format {data['format']}, and this epicene reads up to {FORMAT}. Upgrade"
                    " epicene."
                )
            return Manifest.model_validate(data)
        except (ValueError, KeyError, TypeError, OSError) as error:
            raise _damaged(path, error, "Restore it from a copy, or use another folder.") from error

    @cached_property
    def manifest(self) -> Manifest:
        """Of a finished run."""
        if not (found := self.find_manifest()):
            raise InputError(
                f"{self.path} is not a run folder: it has no manifest.json. Name the --out of a run."
            )
        if not found.complete:
            raise InputError(f"The run in {self.path} is not finished. Run its command again to resume it.")
        return found

    @cached_property
    def results(self) -> Results:
        path = self.path / "results.json"
        if self.manifest.kind == "comparison":
            raise InputError(
                f"{self.path} holds a comparison. Name one of its runs: {', '.join(self.manifest.runs)}."
            )
        try:
            return Results.model_validate_json(path.read_bytes())
        except (OSError, ValidationError) as error:
            raise _damaged(path, error, f"Rebuild it with `epicene report {self.path}`.") from error

    @cached_property
    def table(self) -> pd.DataFrame:
        path = self.path / _TABLES[self.manifest.kind]
        try:
            table = pd.read_csv(path, dtype=object, na_filter=False).rename(columns=unguard).map(unguard)
            if self.manifest.kind == "writing":
                numbered = {"sample": table["sample"].astype(int)} if self.manifest.design else {}
                return table.assign(echo=table["echo"].str.lower().eq("true"), **numbered)
            for column in {"p_reform", *(_TYPES.keys() & set(table))}:
                table[column] = table[column].map(lambda cell: cell or "nan").astype(_TYPES[column])
            return table
        except (OSError, ValueError, KeyError) as error:
            remedy = (
                f"Rebuild it with `epicene report {self.path}`."
                if self.manifest.design
                else "Analyse the source again."
            )
            raise _damaged(path, error, remedy) from error

    def check(self, wanted: Manifest) -> None:
        """Refuse a folder that holds something else, without touching it."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file. Give --out a folder.")
        found = self.find_manifest()
        if not found:
            held = next(
                (f"a {name} that is not from a run" for name in _OURS if (self.path / name).exists()), None
            )
        elif (held := found.conflict(wanted)) and not self._has_content(found):
            held = None
        if held:
            raise InputError(f"{self.path} holds {held}. It is left as it is; choose another --out.")

    def _has_content(self, manifest: Manifest) -> bool:
        if manifest.complete or manifest.runs or not self.store.exists():
            return manifest.complete or bool(manifest.runs)
        with open_store(self.store, manifest.model, write=False) as store:
            return not store.is_empty()

    @contextmanager
    def writing(self, wanted: Manifest) -> Iterator[None]:
        """Hold the folder. The system drops the lock when the process dies, so a kill leaves none behind."""
        self.check(wanted)
        with writable():
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                held = filelock.FileLock(self.path / ".lock").acquire(blocking=False)
            except filelock.Timeout:
                raise InputError(
                    f"Another process is writing to {self.path}. Wait for it, or choose another --out."
                ) from None
            with held:
                self.check(wanted)
                # A finished run stays readable as it was until its successor has finished too.
                if not ((found := self.find_manifest()) and found.complete):
                    self.save_manifest(wanted)
                yield

    def save_manifest(self, manifest: Manifest) -> None:
        write_whole(self.path / "manifest.json", manifest.model_dump_json(indent=1) + "\n")

    def save_table(self, manifest: Manifest, table: pd.DataFrame) -> None:
        write_whole(self.path / _TABLES[manifest.kind], to_csv(table))


@contextmanager
def writable() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if not error.filename:
            raise
        raise StorageError(
            f"Cannot write {error.filename}: {error.strerror}. Free some disk space, check the permissions or"
            " choose another place, then run the same command. What was stored stays."
        ) from error


def _damaged(path: Path, error: Exception, remedy: str) -> StorageError:
    return StorageError(f"{path} is missing or damaged ({first_line(error)[:80]}). {remedy}")
