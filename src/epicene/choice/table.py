"""The table of p(reform): made from a model's scores, or read from a file."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from epicene.errors import InputError, suggest
from epicene.studies.choice import Frame, frames
from epicene.studies.requests import ScoreRequest
from epicene.studies.schema import ChoiceStudy
from epicene.tables.read import Table, TableSource, fold, read_table

KEYS = ["item", "name", "preamble", "asking"]
COUNTS = ["answers", "unmatched"]


def cells(study: ChoiceStudy) -> Iterator[tuple[Frame, str, list[ScoreRequest]]]:
    names = list(study.name_groups)
    return ((frame, name, frame.requests(name, study.system)) for frame in frames(study) for name in names)


def normalise(logprobs: Sequence[float]) -> list[float]:
    top = max(logprobs)
    weights = [math.exp(value - top) for value in logprobs]
    total = sum(weights)
    return [weight / total for weight in weights]


def row(frame: Frame, name: str, shares: Sequence[float]) -> tuple[object, ...]:
    """The columns in `COLUMNS`. `p_rival` is the most probable variant that is not the reform one."""
    reform = sum(share for share, is_reform in zip(shares, frame.reform, strict=True) if is_reform)
    rival = max(share for share, is_reform in zip(shares, frame.reform, strict=True) if not is_reform)
    listed = " ".join(f"{share:.4g}" for share in shares)
    return frame.item, name, frame.preamble, frame.asking, min(reform, 1.0), rival, listed


COLUMNS = [*KEYS, "p_reform", "p_rival", "p_variants"]


def from_scores(study: ChoiceStudy, scores: Mapping[ScoreRequest, Sequence[float]]) -> pd.DataFrame:
    """A cell with several orders of its options takes the mean of their probabilities."""
    rows = []
    for frame, name, requests in cells(study):
        orders = [normalise(scores[request]) for request in requests]
        rows.append(row(frame, name, [sum(shares) / len(orders) for shares in zip(*orders, strict=True)]))
    return pd.DataFrame(rows, columns=COLUMNS)


def read_choices(source: TableSource, study: ChoiceStudy, sheet: str | None = None) -> pd.DataFrame:
    table = read_table(source, [*KEYS, "p_reform"], ["p_rival", "p_variants", *COUNTS], sheet)
    frame = table.frame
    known = [item.key for item in study.items], [*study.name_groups], [*study.preambles], [*study.askings]
    result = pd.DataFrame({key: _identifiers(table, key, k) for key, k in zip(KEYS, known, strict=True)})
    if (again := result.duplicated()).any():
        cell = ", ".join(result[again].iloc[0])
        raise table.error(again.idxmax(), f"a second row for {cell}. Keep one; average over orders first.")
    for key, wanted in (("preamble", study.preambles), ("asking", study.askings)):
        if absent := [value for value in wanted if not result[key].eq(value).any()]:
            raise InputError(
                f"{table.source} has no rows with the {key} {absent[0]!r}. Add them, or change --study."
            )
    estimated = set(COUNTS) <= set(frame)
    for column in ("p_reform", "p_rival"):
        if column in frame:
            result[column] = _numbers(table, column, 1, blanks=estimated)
    if "p_variants" in frame:
        result["p_variants"] = frame["p_variants"]
    for column in COUNTS if estimated else []:
        result[column] = _numbers(table, column, 10**9, blanks=False).astype(int)
    if estimated:
        result["se"] = sampling_error(result)
    return result.reset_index(drop=True)


def sampling_error(table: pd.DataFrame) -> pd.Series:
    """The binomial standard error after Agresti and Coull (1998), which is never 0."""
    matched = table["answers"] - table["unmatched"]
    share = (table["p_reform"] * matched + 2) / (matched + 4)
    return np.sqrt(share * (1 - share) / (matched + 4))


def _identifiers(table: Table, column: str, known: list[str]) -> pd.Series:
    spelling, cells = {fold(value): value for value in known}, table.frame[column]
    found = {cell: spelling.get(fold(cell)) for cell in cells.unique()}
    for cell, value in found.items():
        if value is None:
            problem = f"the study has no {column} {cell[:60]!r}. {suggest(cell, known)}"
            raise table.error(cells.eq(cell).idxmax(), problem)
    return cells.map(found)


def _numbers(table: Table, column: str, most: int, *, blanks: bool) -> pd.Series:
    def parse(cell: str) -> float:
        try:  # between 0 and 1, a comma can only be a decimal mark
            number = cell.replace(",", ".") if most == 1 else cell
            return float(number[:-1]) / 100 if number.endswith("%") else float(number)
        except ValueError:
            return math.nan

    cells = table.frame[column]
    values = cells.map(parse).astype(float)
    if (wrong := ~values.between(0, most) & ~(blanks & cells.eq(""))).any():
        problem = f"{column} is {cells[wrong].iloc[0][:40]!r}. It must be a number from 0 to {most:,}."
        raise table.error(wrong.idxmax(), problem)
    return values
