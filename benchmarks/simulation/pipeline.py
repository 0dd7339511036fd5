"""What `epicene analyze` and `epicene compare` do with a table, short of drawing and of writing reports."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pandas as pd

from epicene.decisions.compare import StudyComparison, compare_runs
from epicene.decisions.measured import MeasuredRun
from epicene.kinds.registry import KIND_OF_OWN_TEXTS, kind_of_study
from epicene.runs.kind import FinishedRun
from epicene.runs.manifest import Manifest, Settings
from epicene.runs.options import TableOptions
from epicene.stats.estimate import Array
from epicene.stats.permutation import Design
from epicene.studies.schema import Study

SHUFFLES = 399
"""The one departure from a real analysis, which shuffles more often."""


@contextmanager
def workspace() -> Iterator[Path]:
    """A folder for the runs of one data set. While it is open, no test shuffles over `SHUFFLES` times."""
    shuffled = Design.shuffled

    def shuffled_less(design: Design, shuffles: int, seed: int) -> Array:
        return shuffled(design, min(shuffles, SHUFFLES), seed)

    with TemporaryDirectory() as folder, patch.object(Design, "shuffled", shuffled_less):
        yield Path(folder)


def analyse(cells: pd.DataFrame, folder: Path, *, study: Study | None, options: TableOptions) -> MeasuredRun:
    """Read and analyse a user's table.

    Args:
        cells: The table.
        folder: A new folder, in which the analysis keeps its intermediate values. It names the run.
        study: The study whose p(reform) the table holds, or None for texts.
        options: What the user says of the table.

    Returns:
        The run, with its results.
    """
    kind = kind_of_study(study) if study else KIND_OF_OWN_TEXTS
    table, settings = kind.read_table(cells, study, options)
    return _analysed(table, folder, study=study, settings=settings)


def analyse_choices(table: pd.DataFrame, folder: Path, *, study: Study) -> MeasuredRun:
    """The same for a table that is as a run would make it. Reading it would take most of the time."""
    return _analysed(table, folder, study=study, settings=Settings())


def _analysed(table: pd.DataFrame, folder: Path, *, study: Study | None, settings: Settings) -> MeasuredRun:
    kind = kind_of_study(study) if study else KIND_OF_OWN_TEXTS
    manifest = Manifest(
        kind=kind.declared_as,
        name="simulation",
        study=study,
        model={"name": folder.name, "mode": "table"},
        settings=settings,
    )
    folder.mkdir()
    results = kind.analyse(manifest, table, folder)
    return MeasuredRun(kind, FinishedRun(path=folder, manifest=manifest, results=results, table=table))


def compare(baseline: MeasuredRun, other: MeasuredRun) -> StudyComparison:
    """How one run differs from another."""
    return compare_runs([baseline, other]).comparison
