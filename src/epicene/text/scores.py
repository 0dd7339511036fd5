"""The columns that texts.csv gains from reading each text sentence by sentence."""

import re

import pandas as pd

from epicene.text.status import PRONOUN_COLUMNS

AGENCY = "agency"
CLASSIFIER = "classifier"

_SCORE = re.compile(rf"(?:{AGENCY}|{CLASSIFIER}(?:-\d+)?\..+?)_*")
_LAST_OF_EVERY_TABLE = "echo"


def score_columns(table: pd.DataFrame) -> list[str]:
    """Those that epicene added. A user's own columns, whatever their names, stand before the text's."""
    columns = list(table.columns)
    if _LAST_OF_EVERY_TABLE not in columns:
        return []
    return [column for column in columns[columns.index(_LAST_OF_EVERY_TABLE) :] if _SCORE.fullmatch(column)]


def scores_of(table: pd.DataFrame) -> pd.DataFrame:
    """Those columns, each under the name of its measure."""
    return table[score_columns(table)].rename(columns=lambda column: column.rstrip("_"))


def with_score(table: pd.DataFrame, name: str, values: pd.Series) -> pd.DataFrame:
    """The table with one more score. Its column ends in an underscore if the user has one of that name."""
    while name in table:
        name += "_"
    table = table.copy()
    first_reading = PRONOUN_COLUMNS[0]
    columns = list(table.columns)
    is_read = first_reading in columns[columns.index(_LAST_OF_EVERY_TABLE) :]
    table.insert(columns.index(first_reading) if is_read else len(columns), name, values)
    return table


def restore_scores(cells: pd.DataFrame) -> pd.DataFrame:
    """A stored table, with numbers in place of their text."""
    for column in score_columns(cells):
        cells[column] = cells[column].map(lambda cell: cell or "nan").astype(float)
    return cells
