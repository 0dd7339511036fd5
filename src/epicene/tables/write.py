"""CSV in which every cell stays text."""

import re

import pandas as pd

from epicene.wording import printable

# A spreadsheet runs a cell that starts with one of these. The guard is reversible: see `unguard`.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")


def guard(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula. Other values are unchanged."""
    if not isinstance(cell, str):
        return cell
    if _FORMULA.match(cell):
        cell = "'" + cell
    return printable(cell)


def unguard(cell: str) -> str:
    """Take off the apostrophe that `guard` adds."""
    if _FORMULA.match(cell):
        return cell.removeprefix("'")
    return cell


def to_csv(frame: pd.DataFrame) -> str:
    """A frame as CSV, without its index, and with every text guarded."""
    safe = frame.rename(columns=guard)
    for column in safe.columns:
        if isinstance(safe[column].dtype, pd.BooleanDtype):  # true, false, or blank where it is not known
            safe[column] = safe[column].astype("string").str.lower().fillna("")
        if pd.api.types.is_numeric_dtype(safe[column]):
            continue
        # Most columns repeat a few values, so each distinct one is guarded once.
        positions, distinct = pd.factorize(safe[column], use_na_sentinel=False)
        guarded = pd.Series([guard(value) for value in distinct], dtype=object)
        safe[column] = guarded.to_numpy()[positions]
    return str(safe.to_csv(index=False, lineterminator="\n"))
