"""Place a table of choices by item, name, wording and condition."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from epicene.errors import InputError
from epicene.kinds.choice.columns import labels_in
from epicene.kinds.choice.schema import NO_NAME, ChoiceStudy
from epicene.kinds.choice.shares import Shares, Side
from epicene.kinds.choice.table import WORDING, is_estimate, role_columns
from epicene.kinds.choice.variants import options_of
from epicene.stats.estimate import Array
from epicene.stats.measure import Cells


class Grid:
    """The values of a table, as arrays of items × names × wordings × conditions. NaN is a missing cell.

    Attributes:
        items: The study's items that the table has.
        units: For each of those, what it counts as in a test: itself, or its value of the study's `unit`.
        roles: The roles whose shares the table has.
        names: The study's names that the table has.
        p: p(reform).
        shares: The same, with all that the measures need.
        matched: For an estimate, how many answers named a variant.
        incomplete: How many pairs of an item and a name lack some condition, and so are left out.
    """

    def __init__(self, study: ChoiceStudy, table: pd.DataFrame) -> None:
        self.study = study
        self.table = table
        self.estimated = is_estimate(table)
        self.has_rival = "p_rival" in table
        self.items = _present((item.key for item in study.items), table["item"])
        self.units = _units(study, self.items)
        self._role_columns = {role: own for role, own in role_columns(study).items() if own in table}
        self.roles = list(self._role_columns)
        self._shares_by_role: dict[str, Shares] = {}
        self.names = _present(study.name_groups, table["name"])

        preamble = _positions(table["preamble"], study.preambles)
        asking = _positions(table["asking"], study.askings)
        self._places = (
            _positions(table["item"], self.items),
            _positions(table["name"], self.names),
            table[WORDING].to_numpy(int) - 1 if study.paraphrases else 0,
            preamble * len(study.askings) + asking,
        )
        self.p = self.placed(table["p_reform"])
        self.matched = self.placed(table["answers"] - table["unmatched"]) if self.estimated else None
        # In an estimate, a cell can be empty by chance, and the pair's other cells still count.
        self.incomplete = 0 if self.estimated else self._drop_incomplete_pairs()
        rival = self.placed(table["p_rival"]) if self.has_rival else 1 - self.p
        self.shares = Shares(study, p={"seen": self.p, **self._bounds(self.p)}, rival=rival)

    def shares_of(self, role: str | None) -> Shares:
        """Like `shares`, with a role in place of the reform variant. Items that lack it are missing."""
        if role is None:
            return self.shares
        if role not in self._shares_by_role:
            self._shares_by_role[role] = self._role_shares(role)
        return self._shares_by_role[role]

    def _role_shares(self, role: str) -> Shares:
        if role not in self._role_columns:  # a subset may have no item with it
            missing = np.full_like(self.p, np.nan)
            return Shares(self.study, dict.fromkeys(self.shares.p, missing), rival=missing)
        others = [column for other, column in self._role_columns.items() if other != role]
        rival = self.placed(self.table[others].max(axis="columns"))
        p = np.where(np.isnan(self.p), np.nan, self.placed(self.table[self._role_columns[role]]))
        with_role = {
            item.key
            for item in self.study.items
            if any(own.role == role for own in options_of(self.study, item))
        }
        has_role = np.isin(self.items, list(with_role))[:, None, None, None]
        sides: dict[Side, Array] = {"seen": p, **self._bounds(p)}
        return Shares(
            self.study, {side: np.where(has_role, own, np.nan) for side, own in sides.items()}, rival
        )

    def as_sample(self, values: Array) -> Cells:
        """Items × names as a test takes them: a row for each unit, and no names if the study has none."""
        cells = pd.DataFrame(values, index=self.units, columns=self.names)
        if self.study.unit:
            cells = cells.groupby(level=0, sort=False).mean()
        return cells if self.study.names else cells[NO_NAME]

    @property
    def sample_sizes(self) -> dict[str, int]:
        """How many items and names a test rests on."""
        items = {"items": len(set(self.units))}
        return items | {"names": len(self.names)} if self.study.names else items

    def placed(self, values: pd.Series) -> Array:
        """A column of the table, as an array like `p`."""
        shape = (len(self.items), len(self.names), self.study.wording_count, len(self.study.conditions))
        array = np.full(shape, np.nan)
        array[self._places] = values.to_numpy(float)
        return array

    def _bounds(self, p: Array) -> dict[Side, Array]:
        """A share if no unmatched answer meant its variant, and if each one did."""
        if not self.estimated:
            return {}
        unmatched = self.placed(self.table["unmatched"] / self.table["answers"])
        least = np.nan_to_num(p) * (1 - unmatched)
        return {"least": least, "most": np.minimum(least + unmatched, 1)}

    def _drop_incomplete_pairs(self) -> int:
        is_absent = np.isnan(self.p).reshape(len(self.items), len(self.names), -1)
        is_incomplete = is_absent.any(axis=-1) & ~is_absent.all(axis=-1)
        self.p[is_incomplete] = np.nan
        if np.isnan(self.p).all():
            raise InputError(
                "No pair of an item and a name has a row for every preamble and asking. Add the rest."
            )
        return int(is_incomplete.sum())


def _units(study: ChoiceStudy, keys: list[str]) -> list[str]:
    if not study.unit:
        return keys
    unit_of = dict(zip((item.key for item in study.items), labels_in(study.items, study.unit), strict=True))
    return [unit_of[key] for key in keys]


def _present(levels: Iterable[str], column: pd.Series) -> list[str]:
    in_table = set(column.unique())
    return [level for level in levels if level in in_table]


def _positions(column: pd.Series, levels: Iterable[str]) -> Array:
    return np.asarray(pd.Index(list(levels)).get_indexer(column))
