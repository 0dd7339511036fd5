"""Find a study, merge it over those that it extends, and check it."""

import os
from functools import cache
from pathlib import Path

from epicene.errors import InputError, suggest
from epicene.studies.checks import check
from epicene.studies.document import Document, Mistake, read_document
from epicene.studies.schema import FORMAT, KINDS, Study
from epicene.studies.sheets import inline_sheets

BUILTIN = Path(__file__).parent / "builtin"
MAX_FILES = 20
_MERGED_BY_KEY = ("factors", "sampling", "paradigms")


@cache
def builtin_names() -> list[str]:
    return sorted(path.stem for path in BUILTIN.glob("*.yaml"))


def load_study(study: str | os.PathLike[str] | Study) -> Study:
    """Load a built-in study by its name, or a study file by its path."""
    if isinstance(study, Study):
        return study
    path = find(os.fspath(study), Path())
    document = read_document(BUILTIN / "parts" / "paradigms.yaml")
    _merge(document, path, [])
    document.places[()] = f"{path}, line 1"
    document.data.setdefault("name", path.stem)
    kind = str(document.data.get("kind"))
    if kind not in KINDS:
        raise document.error(("kind",), "a study needs 'kind: choice' or 'kind: writing', or 'extends'.")
    loaded: Study = document.validate(KINDS[kind])
    try:
        check(loaded)
    except Mistake as mistake:
        raise document.error(mistake.location, str(mistake)) from None
    return loaded


def find(name: str, folder: Path) -> Path:
    if name in builtin_names():
        return BUILTIN / f"{name}.yaml"
    if os.path.isfile(folder / name):  # noqa: PTH113 (this one never raises, whatever the name)
        return folder / name
    raise InputError(f"{name!r} is neither a built-in study nor a file. {suggest(name, builtin_names())}")


def _merge(merged: Document, path: Path, visited: list[Path]) -> None:
    document = read_document(path)
    version = str(document.data.get("format", FORMAT))
    if version.isdecimal() and len(version) < 9 and int(version) > FORMAT:
        raise document.error(("format",), f"format {version} is newer than this epicene reads. Upgrade it.")
    visited.append(path)
    if len(visited) > MAX_FILES:
        raise document.error(("extends",), f"'extends' forms a circle, or spans over {MAX_FILES} files.")
    parents = document.data.pop("extends", None) or []
    for parent in parents if isinstance(parents, list) else [parents]:
        try:
            parent_path = find(str(parent), path.parent)
        except InputError as error:
            raise document.error(("extends",), str(error)) from None
        _merge(merged, parent_path, visited)
    inline_sheets(document, path.parent)
    merged.data.pop("name", None)  # a changed study is not the one that it extends
    for key, value in document.data.items():
        inherited = merged.data.get(key)
        if key in _MERGED_BY_KEY and isinstance(value, dict) and isinstance(inherited, dict):
            replaced = {(key, inner) for inner in value}
            value = {inner: v for inner, v in (inherited | value).items() if v is not None}
        else:
            replaced = {(key,)}  # type: ignore[arg-type]
        merged.places = {at: p for at, p in merged.places.items() if not {at[:1], at[:2]} & replaced}
        merged.data[key] = value
        if value is None and inherited is not None:
            del merged.data[key]
    merged.places |= document.places
