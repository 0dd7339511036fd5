"""choices.csv: its rows, and how it is read from a user's file or from a run folder."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from epicene.errors import InputError, suggest
from epicene.kinds.choice.schema import NO_NAME, ChoiceStudy, Contrast, Correlation, Rate
from epicene.kinds.choice.stimuli import Stimulus
from epicene.kinds.choice.variants import study_roles
from epicene.tables.read import SourceTable, column_key, fold
from epicene.wording import listing

KEYS = ["item", "name", "preamble", "asking"]
WORDING = "wording"
"""A further key in a study with paraphrases. The study's own wording is 1."""
VALUES = ["p_reform", "p_rival", "p_variants"]
COLUMNS = [*KEYS, *VALUES]
MASS = "mass"
"""The probability that the variants hold together, where the scores tell it."""
COUNTS = ["answers", "unmatched"]
"""The further columns of an estimate from sampled answers."""
LISTED_FIRST = "p_listed_first"
LISTED_LAST = "p_listed_last"
"""The share of an estimate's matched answers that chose the option in that place."""
REQUIRED = [*KEYS, "p_reform"]
OPTIONAL = [WORDING, "p_rival", "p_variants", MASS, *COUNTS, LISTED_FIRST, LISTED_LAST]

_SHARES = ("p_reform", "p_rival", MASS, LISTED_FIRST, LISTED_LAST)
_NUMBER_TYPES = dict.fromkeys([*_SHARES, "se"], float) | dict.fromkeys([WORDING, *COUNTS], int)
_MOST_ANSWERS = 10**9


def role_columns(study: ChoiceStudy) -> dict[str, str]:
    """For each role, the column with its share."""
    taken = {*REQUIRED, *OPTIONAL}
    return {
        role: f"p_role_{role}" if column_key(f"p_{role}") in taken else f"p_{role}"
        for role in study_roles(study)
    }


def table_row(
    stimulus: Stimulus, name: str, shares: Sequence[float], roles: Iterable[str]
) -> tuple[object, ...]:
    """The keys and the `VALUES` of one cell, and the share of each of these roles, from each variant's."""
    reform_shares = []
    other_shares = []
    for share, is_reform in zip(shares, stimulus.variants.is_reform, strict=True):
        if is_reform:
            reform_shares.append(share)
        else:
            other_shares.append(share)
    p_reform = min(sum(reform_shares), 1.0)  # a sum can round to just over 1
    p_rival = max(other_shares)
    p_variants = " ".join(f"{share:.4g}" for share in shares)
    keys = (stimulus.item, name, stimulus.preamble, stimulus.asking, stimulus.wording)
    by_role: dict[str, float] = {}
    for share, role in zip(shares, stimulus.variants.roles, strict=True):
        by_role[role] = min(by_role.get(role, 0) + share, 1.0)
    return *keys, p_reform, p_rival, p_variants, *(by_role.get(role, math.nan) for role in roles)


def as_table(study: ChoiceStudy, rows: list[tuple[object, ...]], further_columns: list[str]) -> pd.DataFrame:
    """The table of these rows, each of which is a `table_row` and then the further columns."""
    of_roles = list(role_columns(study).values())
    table = pd.DataFrame(rows, columns=[*KEYS, WORDING, *VALUES, *of_roles, *further_columns])
    table = table[[*KEYS, WORDING, *VALUES, *further_columns, *of_roles]]
    return table if study.paraphrases else table.drop(columns=WORDING)


def keys_of(study: ChoiceStudy) -> list[str]:
    """The columns that tell a study's cells apart."""
    return [*KEYS, WORDING] if study.paraphrases else KEYS


def is_estimate(table: pd.DataFrame) -> bool:
    """Whether a table's p(reform) comes from sampled answers."""
    return set(COUNTS) <= set(table.columns)


def sampling_error(table: pd.DataFrame) -> pd.Series:
    """The binomial standard error after Agresti and Coull (1998), which adds two answers of each kind."""
    matched = table["answers"] - table["unmatched"]
    share = (table["p_reform"] * matched + 2) / (matched + 4)
    return np.sqrt(share * (1 - share) / (matched + 4))


def restore_choices(cells: pd.DataFrame, study: ChoiceStudy) -> pd.DataFrame:
    """A run folder's table, with numbers in place of their text."""
    for column, number_type in (_NUMBER_TYPES | dict.fromkeys(role_columns(study).values(), float)).items():
        if column in cells or column in REQUIRED:
            cells[column] = cells[column].map(lambda cell: cell or "nan").astype(number_type)
    return cells


def read_choices(source: SourceTable, study: ChoiceStudy) -> pd.DataFrame:
    """A user's table of p(reform), checked against the study and spelt as the study spells."""
    table = _keys(source, study)
    estimated = is_estimate(source.frame)
    for column in _SHARES:
        if column in source.frame:
            may_be_blank = estimated or column == MASS
            table[column] = _numbers(source, column, parse=_share, most=1, may_be_blank=may_be_blank)
    _read_roles(source, study, table)
    if "p_variants" in source.frame:
        table["p_variants"] = source.frame["p_variants"]
    if estimated:
        for column in COUNTS:
            counts = _numbers(source, column, parse=float, most=_MOST_ANSWERS, may_be_blank=False)
            table[column] = counts.astype(int)
        _check_counts(source, table)
        table["se"] = sampling_error(table)
    return table.reset_index(drop=True)


def _read_roles(source: SourceTable, study: ChoiceStudy, table: pd.DataFrame) -> None:
    """Without a column for every role, a table gives no results by role."""
    columns = role_columns(study).values()
    missing = [column for column in columns if column not in source.frame]
    analyses: list[Contrast | Rate | Correlation] = [
        *study.contrasts.values(),
        *study.rates.values(),
        *study.correlations.values(),
    ]
    if missing and any(analysis.role for analysis in analyses):
        raise InputError(
            f"{source.source} lacks {listing(missing)}, which the study's analyses by role need. Add a column"
            " for each role's share, or change --study."
        )
    for column in [] if missing else columns:
        table[column] = _numbers(source, column, parse=_share, most=1, may_be_blank=True)


def _check_counts(source: SourceTable, table: pd.DataFrame) -> None:
    has_too_many = table["unmatched"] > table["answers"]
    if has_too_many.any():
        raise source.error(has_too_many.idxmax(), "unmatched exceeds answers, which must count them too.")
    # An answer that has no share in p(reform) must not vanish from the bounds.
    table["unmatched"] = table["unmatched"].mask(table["p_reform"].isna(), table["answers"])


def _keys(source: SourceTable, study: ChoiceStudy) -> pd.DataFrame:
    known: dict[str, Iterable[str]] = {
        "item": [item.key for item in study.items],
        "name": study.name_groups,
        "preamble": study.preambles,
        "asking": study.askings,
    }
    if study.paraphrases:
        if WORDING not in source.frame:
            raise InputError(
                f"{source.source} has no column {WORDING!r}, which a study with paraphrases needs. Add it,"
                f" with numbers from 1 to {study.wording_count}, or change --study."
            )
        known[WORDING] = [str(wording) for wording in range(1, study.wording_count + 1)]
    if not study.names:
        source = replace(source, frame=source.frame.assign(name=NO_NAME))
    keys = pd.DataFrame({column: _as_spelt(source, column, list(known[column])) for column in known})

    is_repeat = keys.duplicated()
    if is_repeat.any():
        line = is_repeat.idxmax()
        cell = ", ".join(keys[is_repeat].iloc[0])
        raise source.error(line, f"a second row for {cell}. Keep one; average over orders first.")

    for column in [column for column in known if column not in {"item", "name"}]:
        present = set(keys[column].unique())
        for value in known[column]:
            if value not in present:
                raise InputError(
                    f"{source.source} has no rows with the {column} {value!r}. Add them, or change --study."
                )
    return keys.astype({WORDING: int}) if study.paraphrases else keys


def _as_spelt(source: SourceTable, column: str, known: list[str]) -> pd.Series:
    """A column in the study's spelling, whatever its letter case and spacing."""
    by_folded = {fold(value): value for value in known}
    cells = source.frame[column]
    spelling = {}
    for cell in cells.unique():
        if fold(cell) not in by_folded:
            line = cells.eq(cell).idxmax()
            raise source.error(line, f"the study has no {column} {cell[:60]!r}. {suggest(cell, known)}")
        spelling[cell] = by_folded[fold(cell)]
    return cells.map(spelling)


def _share(cell: str) -> float:
    number = cell.replace(",", ".")  # between 0 and 1, a comma can only be a decimal mark
    if number.endswith("%"):
        return float(number.removesuffix("%")) / 100
    return float(number)


def _numbers(
    source: SourceTable,
    column: str,
    *,
    parse: Callable[[str], float],
    most: int,
    may_be_blank: bool,
) -> pd.Series:
    def number_or_nan(cell: str) -> float:
        try:
            return parse(cell)
        except ValueError:
            return math.nan

    cells = source.frame[column]
    values = cells.map(number_or_nan).astype(float)
    is_wrong = ~values.between(0, most)
    if may_be_blank:
        is_wrong &= cells.ne("")
    if is_wrong.any():
        cell = cells[is_wrong].iloc[0]
        problem = f"{column} is {cell[:40]!r}. It must be a number from 0 to {most:,}."
        raise source.error(is_wrong.idxmax(), problem)
    return values
