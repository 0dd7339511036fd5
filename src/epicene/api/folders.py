"""Read a run folder with the kind that wrote it."""

from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

import pandas as pd

from epicene.decisions.measured import ReportedRun
from epicene.errors import InputError
from epicene.kinds.registry import kind_of_run, stored_schema
from epicene.runs.folder import Folder
from epicene.runs.kind import FinishedRun
from epicene.runs.manifest import Manifest
from epicene.runs.plan import Plan
from epicene.runs.results import Results
from epicene.studies.schema import Study


def read_finished(folder: Folder) -> FinishedRun[Results]:
    """The manifest, the results and the table of a finished run, which must belong together."""
    manifest = folder.finished_manifest(stored_schema)
    if manifest.is_comparison or manifest.is_audit:
        work = "a comparison" if manifest.is_comparison else "an audit"
        raise InputError(
            f"{folder.path} holds {work}. Name one of its runs: {', '.join(manifest.runs) or 'none'}."
        )
    kind = kind_of_run(manifest)
    run = FinishedRun(
        path=folder.path,
        manifest=manifest,
        results=folder.read_results(manifest, kind.results_type),
        table=_read_table(folder, manifest),
    )
    if manifest.digests:
        folder.check_kept_files(manifest, kind.table_file)
        return run
    try:
        kind.check_stored(run)
    except (ValueError, KeyError, InputError) as error:
        raise folder.damaged(kind.table_file, error, manifest) from error
    return run


def measured(path: Path) -> ReportedRun:
    """The finished run in a folder, with its measures."""
    run = read_finished(Folder(path))
    return ReportedRun(kind_of_run(run.manifest), run)


def stored_table(folder: Folder, manifest: Manifest) -> pd.DataFrame:
    """The table of the run that a manifest describes, if its digest or else its results vouch for it."""
    table_file = kind_of_run(manifest).table_file
    was_written = table_file in manifest.digests and (folder.path / table_file).exists()
    if not (manifest.complete or was_written):
        raise folder.unfinished()
    return _read_table(folder, manifest) if manifest.digests else read_finished(folder).table


def _read_table(folder: Folder, manifest: Manifest) -> pd.DataFrame:
    kind = kind_of_run(manifest)
    restore = partial(kind.restore_table, manifest=manifest)
    return folder.read_table(kind.table_file, manifest, restore)


def check_runnable(folder: Folder, manifest: Manifest) -> None:
    """Refuse all that can be refused of a run before its first request. The folder is not touched."""
    kind = kind_of_run(manifest)
    folder.check(manifest, table_file=kind.table_file)
    kind.check_analysable(manifest, folder.path)


def plan_of(manifest: Manifest) -> Plan:
    """The plan of the run that a manifest describes."""
    return kind_of_run(manifest).plan(manifest.study_as(Study), manifest.settings)


def held_for(folder: Folder, manifest: Manifest) -> AbstractContextManager[None]:
    """Hold a folder for writing the run that a manifest describes."""
    return folder.writing(manifest, table_file=kind_of_run(manifest).table_file)
