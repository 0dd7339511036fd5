"""Which of a folder's report files are ours to replace. A user's own, and those that they edited, stay."""

import json
import logging
import os
from itertools import count
from pathlib import Path
from urllib.parse import quote

from pydantic import TypeAdapter, ValidationError

from epicene.runs.digests import digest
from epicene.tables.files import write_whole
from epicene.wording import listing

log = logging.getLogger(__name__)

PAGE = "report.html"
SUBFOLDERS = ("tables", "figures")

_INDEX = "tables/.written.json"
_Index = dict[str, str] | list[str]
"""The digest of each file that was written. Format 1 lists only their names."""


def page_address(folder: Path, *, seen_from: Path) -> str:
    """A link to the page in a folder, for the page in another. It holds if both are moved together."""
    return quote(Path(os.path.relpath(folder / PAGE, seen_from)).as_posix())


def report_files(folder: Path) -> dict[str, Path]:
    """Every file in the places where a report has its own, by its name within the folder."""
    paths = [folder / PAGE]
    for subfolder in SUBFOLDERS:
        paths += sorted(folder.glob(f"{subfolder}/*"))
    files = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    files.pop(_INDEX, None)
    return files


def unchanged_files(folder: Path) -> list[Path]:
    """The files that an earlier report wrote, and that nobody has changed since."""
    try:
        index: _Index = TypeAdapter(_Index).validate_json((folder / _INDEX).read_bytes())
    except (OSError, ValidationError):
        return []
    unchanged = []
    for name, path in report_files(folder).items():
        if name not in index:
            continue
        if isinstance(index, list) or index[name] == digest(path.read_bytes()):
            unchanged.append(path)
    return unchanged


def make_room(folder: Path, draft: Path) -> None:
    """Clear the way for the report in `draft`, and record its files as ours.

    An earlier report's files go, lest they be taken for this one's. Anything else that has the name of a
    new file is renamed.
    """
    coming = {name: digest(path.read_bytes()) for name, path in report_files(draft).items()}
    for path in unchanged_files(folder):
        path.unlink()

    kept = []
    for name, new_digest in coming.items():
        path = folder / name
        is_the_same = path.is_file() and digest(path.read_bytes()) == new_digest
        if os.path.lexists(path) and not is_the_same:
            kept.append(str(path.rename(_free_name(path))))
    if kept:
        log.warning("Files that epicene did not write, or that were edited, are kept as %s.", listing(kept))

    write_whole(folder / _INDEX, json.dumps(coming, sort_keys=True))


def _free_name(path: Path) -> Path:
    candidates = (path.with_stem(f"{path.stem}.kept-{number}") for number in count(1))
    return next(candidate for candidate in candidates if not os.path.lexists(candidate))
