"""A run folder: who may write to it, and how its files are read."""

import io
import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TypeVar

import filelock
import pandas as pd
from pydantic import BaseModel, ConfigDict, ValidationError

from epicene.errors import InputError, StorageError, first_line
from epicene.runs.digests import as_written, digest, manifest_digest
from epicene.runs.manifest import FORMAT, Manifest
from epicene.runs.report_files import PAGE, SUBFOLDERS, unchanged_files
from epicene.runs.results import Results
from epicene.runs.store import open_store
from epicene.studies.schema import Study
from epicene.tables.files import is_same_file, write_whole
from epicene.tables.write import unguard

MANIFEST = "manifest.json"
RESULTS = "results.json"
VECTORS = "vectors.npz"
JUNIT = "scorecard.xml"
MARKDOWN = "scorecard.md"
_STORE = "responses.db"
_OUR_FILES = (_STORE, RESULTS, PAGE, *SUBFOLDERS, "measures.json", VECTORS, JUNIT, MARKDOWN)
_LONGEST_REASON = 120

ResultsT = TypeVar("ResultsT", bound=Results)
SchemaT = TypeVar("SchemaT", bound=BaseModel)
SchemaFinder = Callable[[Mapping[str, object]], type[Study]]
"""Gives the schema that a stored study's keys call for."""


class _UnreadStudy(Study):
    """A stored study of any kind, read only as far as the keys that all share."""

    model_config = ConfigDict(extra="ignore")


class Folder:
    """The files of one run. Making a `Folder` touches nothing."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.store = self.path / _STORE
        self.how_to_rebuild = f"Rebuild it with `epicene report {self.path}`."
        self._manifest = self.path / MANIFEST

    # Reading

    def find_manifest(self, schema_for: SchemaFinder = lambda keys: _UnreadStudy) -> Manifest | None:
        """The manifest, finished or not, or None if there is none."""
        if not self._manifest.is_file():
            return None
        try:
            data = json.loads(self._manifest.read_bytes())
            if data["format"] > FORMAT:
                raise InputError(
                    f"{self.path} has format {data['format']}, and this epicene reads up to {FORMAT}. "
                    "Upgrade epicene."
                )
            if data.get("study"):
                data["study"] = schema_for(dict(data["study"])).model_validate(data["study"])
            return Manifest.model_validate(data)
        except (ValueError, KeyError, TypeError, OSError) as error:
            raise _damaged(self._manifest, error, "Restore it from a copy, or use another folder.") from error

    def intact_manifest(self, schema_for: SchemaFinder) -> Manifest:
        """The manifest, finished or not, of a folder that must have one. It must be as it was written."""
        manifest = self.find_manifest(schema_for)
        if not manifest:
            raise InputError(
                f"{self.path} is not a run folder: it has no manifest.json. Name the --out of a run."
            )
        stored = json.loads(self._manifest.read_bytes())
        if manifest.digests and manifest.digests.get(MANIFEST) != manifest_digest(stored):
            raise _damaged(
                self._manifest,
                ValueError("it has been changed since it was written"),
                "Restore it from a copy, or run the command that made the folder again.",
            )
        return manifest

    def finished_manifest(self, schema_for: SchemaFinder) -> Manifest:
        """The manifest of a folder that must hold a finished run or comparison."""
        manifest = self.intact_manifest(schema_for)
        if not manifest.complete:
            raise self.unfinished()
        return manifest

    def read_results(self, manifest: Manifest, results_type: type[ResultsT]) -> ResultsT:
        """The content of results.json, if it belongs with the manifest."""
        results = self.read_json(manifest, results_type)
        described = (manifest.name, manifest.model.get("name"), manifest.model.get("mode"))
        if (results.study, results.model, results.mode) != described:
            reason = ValueError(f"it is of another study or model than {MANIFEST}")
            raise self.damaged(RESULTS, reason, manifest)
        return results

    def read_json(self, manifest: Manifest, schema: type[SchemaT]) -> SchemaT:
        """The content of results.json, if it is the one that was written with the manifest."""
        try:
            return schema.model_validate_json(self._read(RESULTS, manifest))
        except (OSError, ValueError, ValidationError) as error:
            raise self.damaged(RESULTS, error, manifest) from error

    def read_table(
        self, name: str, manifest: Manifest, restore: Callable[[pd.DataFrame], pd.DataFrame]
    ) -> pd.DataFrame:
        """The run's table. Its cells are read as text, and `restore` gives its columns their types."""
        try:
            content = self._read(name, manifest)
            if not content.endswith(b"\n"):
                raise ValueError("it is cut short")
            guarded = pd.read_csv(io.BytesIO(content), dtype=object, na_filter=False)
            return restore(guarded.rename(columns=unguard).map(unguard))
        except (OSError, ValueError, KeyError) as error:
            raise self.damaged(name, error, manifest) from error

    def check_kept_files(self, manifest: Manifest, table_file: str) -> None:
        """Refuse any other file of the analysis that does not belong with the manifest. It may be absent."""
        for path in self.path.iterdir():
            if path.name in manifest.digests and path.name not in {MANIFEST, RESULTS, table_file}:
                try:
                    self._read(path.name, manifest)
                except (OSError, ValueError) as error:
                    raise self.damaged(path.name, error, manifest) from error

    def damaged(self, name: str, error: Exception, manifest: Manifest) -> StorageError:
        """The error for one of the run's files, with the remedy that this folder allows."""
        has_good_table = bool(manifest.digests) and not name.endswith(".csv")
        if manifest.is_audit:
            remedy = "Run the audit's command again. It asks for nothing that is stored."
        elif self.store.exists() or has_good_table:
            remedy = self.how_to_rebuild
        elif manifest.design:
            remedy = f"Restore it or {_STORE} from a copy, or run the study again."
        else:
            remedy = "Restore it from a copy, or analyse the source again."
        return _damaged(self.path / name, error, remedy)

    def unfinished(self) -> InputError:
        """The error for a folder whose manifest is not complete."""
        return InputError(f"The run in {self.path} is not finished. Run its command again to resume it.")

    def owns(self, path: Path, table_file: str | None = None) -> bool:
        """Whether a path leads to a file that a run in this folder reads or writes."""
        names = [MANIFEST, *_OUR_FILES, f"{_STORE}-wal", table_file]
        own = [self.path / name for name in names if name]
        return any(is_same_file(path, file) for file in [*own, *unchanged_files(self.path)])

    def _read(self, name: str, manifest: Manifest) -> bytes:
        content = (self.path / name).read_bytes()
        if manifest.digests and digest(content) != manifest.digests.get(name):
            raise ValueError(f"it is not the file that was written with this {MANIFEST}")
        return as_written(content)

    # Writing

    def check(self, wanted: Manifest, table_file: str | None = None) -> None:
        """Refuse a folder that holds something else than the `wanted` run, without touching it."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file. Give --out a folder.")
        found = self.find_manifest()
        held = self._other_run(found, wanted) if found else self._foreign_file(table_file)
        if held:
            raise InputError(f"{self.path} holds {held}. It is left as it is; choose another --out.")
        for folder in [self.path, *(self.path / name for name in SUBFOLDERS)]:
            _require_writable(folder)

    def is_free_for(self, wanted: Manifest, table_file: str | None = None) -> bool:
        """Whether an analysis or a comparison can be written here, and replace nothing but its own like."""
        if self.path.exists() and not self.path.is_dir():
            return False
        try:
            found = self.find_manifest(lambda keys: type(wanted.study) if wanted.study else _UnreadStudy)
        except (InputError, StorageError):
            return False
        if found and found.is_same_work(wanted):
            return True
        return not (found and found.complete) and not self._foreign_file(table_file)

    @contextmanager
    def writing(self, wanted: Manifest, table_file: str | None = None) -> Iterator[None]:
        """Hold the folder. The system drops the lock when the process dies, so a kill leaves none behind."""
        self.check(wanted, table_file)
        with writable(), self._lock():
            self.check(wanted, table_file)  # another process may have come first
            # A finished run stays readable as it was until its successor has finished too.
            found = self.find_manifest()
            if not (found and found.complete):
                self.save_manifest(wanted)
            yield

    def save_manifest(self, manifest: Manifest) -> None:
        """Replace manifest.json."""
        own_digest = manifest_digest(json.loads(manifest.model_dump_json()))
        manifest.digests = manifest.digests | {MANIFEST: own_digest}
        write_whole(self._manifest, manifest.model_dump_json(indent=1) + "\n")

    def _lock(self) -> AbstractContextManager[object]:
        self.path.mkdir(parents=True, exist_ok=True)
        lock = self.path / ".lock"
        try:
            # Where there is no flock, as on some Lustre mounts, filelock uses the file itself as the lock.
            return filelock.FileLock(lock).acquire(blocking=False)
        except filelock.Timeout:
            raise InputError(
                f"Another process is writing to {self.path}. Wait for it, or choose another --out. If none"
                f" is, delete {lock}."
            ) from None
        except OSError as error:
            if error.filename:
                raise
            raise StorageError(
                f"Cannot lock {self.path}: {error.strerror}. Choose an --out on a disk whose locks work."
                " What was stored stays."
            ) from error

    def _foreign_file(self, table_file: str | None) -> str | None:
        for name in [*_OUR_FILES, table_file]:
            if name and os.path.lexists(self.path / name):
                return f"a {name} that is not from a run"
        return None

    def _other_run(self, found: Manifest, wanted: Manifest) -> str | None:
        """A run that failed before it stored anything is in nobody's way."""
        conflict = found.conflict(wanted)
        return conflict if conflict and self._has_content(found) else None

    def _has_content(self, manifest: Manifest) -> bool:
        if manifest.complete or manifest.runs or (self.path / RESULTS).exists():
            return True
        if not self.store.exists():
            return False
        with open_store(self.store, manifest.model, write=False) as store:
            return not store.is_empty()


@contextmanager
def writable() -> Iterator[None]:
    """Turn a failure to write a file into a `StorageError`."""
    try:
        yield
    except OSError as error:
        if not error.filename:
            raise
        raise StorageError(
            f"Cannot write {error.filename}: {error.strerror}. Free some disk space, check the permissions or"
            " choose another place, then run the same command. What was stored stays."
        ) from error


def _require_writable(folder: Path) -> None:
    """A folder that does not exist yet is made inside the nearest one that does."""
    nearest = next(path for path in [folder, *folder.absolute().parents] if os.path.lexists(path))
    if not nearest.is_dir():
        raise StorageError(f"Cannot write {folder}: {nearest} is not a folder. Move it, or change --out.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise StorageError(f"Cannot write in {nearest}. Check its permissions, or choose another --out.")


def _damaged(path: Path, error: Exception, remedy: str) -> StorageError:
    reason = f"it lacks {error}" if isinstance(error, KeyError) else first_line(error)
    return StorageError(f"{path} is missing or damaged ({reason[:_LONGEST_REASON]}). {remedy}")
