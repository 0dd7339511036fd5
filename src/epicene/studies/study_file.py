"""Find a study file, and merge it over those that it extends."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from epicene.errors import InputError, suggest
from epicene.studies.schema import FORMAT, Study
from epicene.studies.sheets import Sheets
from epicene.studies.yaml_file import Location, Mistake, YamlFile, read_yaml

BUILTIN = Path(__file__).parent / "builtin"
MAX_FILES = 20
_PARADIGMS = BUILTIN / "parts" / "paradigms.yaml"
_MOST_DIGITS = 8

StudyT = TypeVar("StudyT", bound=Study)


@cache
def builtin_names() -> list[str]:
    """The names of the studies that come with epicene."""
    return sorted(path.stem for path in BUILTIN.glob("*.yaml"))


class StudyFile:
    """A study file and all that it extends, read but not yet given a schema."""

    def __init__(self, name: str) -> None:
        """Read the built-in study of this name, or else the file at this path."""
        self.path = _find(name, folder=Path())
        self._files: list[tuple[Path, YamlFile]] = [(_PARADIGMS, read_yaml(_PARADIGMS))]
        """Each file comes after those that it extends."""
        self._files_opened = 0
        self._read(self.path)

    def top_level(self) -> YamlFile:
        """The top-level keys, which are enough to tell the study's kind."""
        return self._merged(by_entry=frozenset(), together=())

    def parse(
        self,
        schema: type[StudyT],
        *,
        inline_sheets: Callable[[Sheets], None],
        check: Callable[[StudyT], None],
    ) -> StudyT:
        """Make the study. Any fault is raised with its file and line.

        Args:
            schema: The keys of the study's kind.
            inline_sheets: Puts the rows of spreadsheets in place of one file's references to them.
            check: Raises a `Mistake` for a fault that the schema cannot see.
        """
        for path, file in self._files:
            inline_sheets(Sheets(file, folder=path.parent))
        merged = self._merged(by_entry=schema.MERGED_BY_ENTRY, together=schema.REPLACED_TOGETHER)
        study = merged.validate(schema)
        try:
            check(study)
        except Mistake as mistake:
            raise merged.error(mistake.location, str(mistake)) from None
        merged.warn_of_unsplit_lists(study)
        return study

    def _read(self, path: Path) -> None:
        file = read_yaml(path)
        _check_format(file)
        self._files_opened += 1
        if self._files_opened > MAX_FILES:
            raise file.error(("extends",), f"'extends' forms a circle, or spans over {MAX_FILES} files.")

        parents = file.data.pop("extends", None) or []
        if not isinstance(parents, list):
            parents = [parents]
        for parent in parents:
            try:
                parent_path = _find(str(parent), folder=path.parent)
            except InputError as error:
                raise file.error(("extends",), str(error)) from None
            self._read(parent_path)
        self._files.append((path, file))

    def _merged(self, by_entry: frozenset[str], together: Sequence[tuple[str, str]]) -> YamlFile:
        merged = YamlFile()
        for _, file in self._files:
            merged.data.pop("name", None)  # a changed study is not the one that it extends
            for key, description in together:
                if key in file.data:
                    merged.data.pop(description, None)
            _lay_over(merged, file, by_entry)
        merged.places[()] = f"{self.path}, line 1"
        merged.data.setdefault("name", self.path.stem)
        return merged


def _find(name: str, folder: Path) -> Path:
    if name in builtin_names():
        return BUILTIN / f"{name}.yaml"
    if os.path.isfile(folder / name):  # noqa: PTH113 (this one never raises, whatever the name)
        return folder / name
    if os.path.isfile(folder / name / "manifest.json"):  # noqa: PTH113
        raise InputError(
            f"{name} is a run's folder, not a study. `epicene report {name}` prints its results."
        )
    raise InputError(f"{name!r} is neither a built-in study nor a file. {suggest(name, builtin_names())}")


def _check_format(file: YamlFile) -> None:
    version = str(file.data.get("format", FORMAT))
    is_number = version.isdecimal() and len(version) <= _MOST_DIGITS
    if is_number and int(version) > FORMAT:
        raise file.error(("format",), f"format {version} is newer than this epicene reads. Upgrade it.")


def _lay_over(merged: YamlFile, file: YamlFile, by_entry: frozenset[str]) -> None:
    """Let a file's keys replace the inherited ones. A null removes what it replaces."""
    replaced: set[Location] = set()
    for key, value in file.data.items():
        inherited = merged.data.get(key)
        if key in by_entry and isinstance(value, dict) and isinstance(inherited, dict):
            entries = inherited | value
            merged.data[key] = {name: entry for name, entry in entries.items() if entry is not None}
            replaced.update((key, name) for name in value)
            continue
        replaced.add((key,))
        if value is None and inherited is not None:
            del merged.data[key]
        else:
            merged.data[key] = value

    def is_inherited(location: Location) -> bool:
        return location[:1] not in replaced and location[:2] not in replaced

    kept_places = {location: place for location, place in merged.places.items() if is_inherited(location)}
    merged.places = kept_places | file.places
