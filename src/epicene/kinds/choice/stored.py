"""Whether a choices.csv is the one that its results came from, in a folder that records no digests."""

import math

import numpy as np
import pandas as pd

from epicene.kinds.choice.breakdowns import breakdowns
from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.results import Breakdown, ChoiceResults
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.table import COLUMNS, KEYS, OPTIONAL, is_estimate, keys_of, role_columns
from epicene.runs.kind import FinishedRun

_ROUNDING = 1e-12


def check_stored_choices(run: FinishedRun[ChoiceResults]) -> None:
    """Raise a `ValueError` unless the table has the study's cells, and gives the stored means and rates."""
    study = run.manifest.study_as(ChoiceStudy)
    stored = run.results.choices
    was_run = run.manifest.design is not None
    _check_columns(run.table, study, was_run=was_run)
    _check_cells(run.table, study, was_run=was_run)

    grid = Grid(study, run.table)
    if (len(grid.items), len(grid.names)) != (stored.items, stored.names or 1):
        raise ValueError("its items or names are not those of results.json")
    if _answer_counts(run.table) != (stored.sampled and (stored.sampled.answers, stored.sampled.unmatched)):
        raise ValueError("its counts of answers are not those of results.json")
    for measure, breakdown in breakdowns(grid).items():
        if not _agree(breakdown, stored.breakdowns.get(measure, {})):
            raise ValueError(f"it does not give the {measure} of results.json")


def _check_columns(table: pd.DataFrame, study: ChoiceStudy, *, was_run: bool) -> None:
    present = set(table.columns)
    required = set(COLUMNS if was_run else KEYS)
    if not required <= present <= {*COLUMNS, *OPTIONAL, "se", *role_columns(study).values()}:
        raise ValueError("its columns have been changed")


def _check_cells(table: pd.DataFrame, study: ChoiceStudy, *, was_run: bool) -> None:
    levels = {
        "item": [item.key for item in study.items],
        "name": list(study.name_groups),
        "preamble": list(study.preambles),
        "asking": list(study.askings),
    }
    for column, known in levels.items():
        if not table[column].isin(known).all():
            raise ValueError(f"its column {column} has a value that the study lacks")
    if table.duplicated(keys_of(study)).any():
        raise ValueError("it has a row twice")
    cells = math.prod(len(known) for known in levels.values()) * study.wording_count
    if was_run and len(table) != cells:
        raise ValueError(f"it has {len(table):,} rows, and the study has {cells:,}")


def _answer_counts(table: pd.DataFrame) -> tuple[int, int] | None:
    if not is_estimate(table):
        return None
    return int(table["answers"].sum()), int(table["unmatched"].sum())


def _agree(computed: Breakdown, stored: Breakdown) -> bool:
    ours = _means(computed)
    theirs = _means(stored)
    if ours.keys() != theirs.keys():
        return False
    pairs = np.array([(ours[level], theirs[level]) for level in ours], float)
    return bool(np.allclose(pairs[:, 0], pairs[:, 1], rtol=0, atol=_ROUNDING, equal_nan=True))


def _means(breakdown: Breakdown) -> dict[tuple[str, str], float | None]:
    means = {}
    for column, levels in breakdown.items():
        for level, share in levels.items():
            means[column, level] = share.estimate
    return means
