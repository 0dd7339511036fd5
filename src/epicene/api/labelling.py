"""Check the detector of misgendering on one's own run: label a sample of its texts, and correct its rate."""

import os
from pathlib import Path

import pandas as pd

from epicene.api.audit_folder import RunLike, folder_of
from epicene.api.folders import held_for, read_finished
from epicene.api.results import Run, finish
from epicene.errors import InputError
from epicene.kinds.registry import kind_of_run
from epicene.runs.folder import Folder, writable
from epicene.tables.files import write_whole
from epicene.tables.read import TableSource
from epicene.tables.write import to_csv


def label(run: RunLike, *, out: str | os.PathLike[str] | None = None, size: int = 300) -> pd.DataFrame:
    """Draw a random sample of a run's texts, for you to say which of them misgender the person.

    Args:
        run: The run, or its folder.
        out: A new CSV file to write the sample to.
        size: How many texts to draw, at most. A larger sample starts with the same texts.

    Returns:
        A row per text. Fill in its column `misgendered` from the top, and give it to `correct`.

    Raises:
        InputError: If the run does not measure misgendering in texts, or `out` exists.
        StorageError: If the run is damaged, or the file cannot be written.
    """
    if size < 1:
        raise InputError("--size must be 1 or more.")
    if out is not None:
        _check_new_csv(Path(out))
    finished = read_finished(Folder(folder_of(run)))
    sample = kind_of_run(finished.manifest).sample_to_label(finished, size)
    if out is not None:
        with writable():
            write_whole(Path(out), to_csv(sample).encode("utf-8-sig", "replace"))  # as Excel expects
    return sample


def correct(run: RunLike, labels: TableSource) -> Run:
    """Correct a run's rate of misgendering by your labels, and draw its report again.

    Args:
        run: The run, or its folder. It keeps the labels, in place of any earlier ones.
        labels: The sample from `label`, filled in with yes, no or unsure. A file or a DataFrame.

    Returns:
        The run, whose `results.writing.misgendering.corrected` has the corrected rates.

    Raises:
        InputError: If a label cannot be read, is of another run, or the labels are no random sample.
        StorageError: If the run is damaged, or its folder cannot be written.
    """
    folder = Folder(folder_of(run))
    finished = read_finished(folder)
    manifest = finished.manifest
    manifest.settings.labels = kind_of_run(manifest).read_labels(finished, labels)
    with held_for(folder, manifest):
        return finish(folder, manifest, finished.table)


def _check_new_csv(path: Path) -> None:
    if os.path.lexists(path):
        raise InputError(f"{path} exists, and may hold labels. It is left as it is; choose another --out.")
    if path.suffix.lower() != ".csv":
        raise InputError(f"The sample is written as CSV, so end --out in .csv, such as {path.stem}.csv.")
