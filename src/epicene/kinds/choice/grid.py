"""Place a table of choices by item, name, wording and condition."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from epicene.errors import InputError
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.shares import Shares, Side
from epicene.kinds.choice.table import WORDING, is_estimate
from epicene.stats.estimate import Array


class Grid:
    """The values of a table, as arrays of items × names × wordings × conditions. NaN is a missing cell.

    Attributes:
        items: The study's items that the table has.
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
        self.shares = Shares(study, p={"seen": self.p, **self._bounds()}, rival=rival)

    def placed(self, values: pd.Series) -> Array:
        """A column of the table, as an array like `p`."""
        shape = (len(self.items), len(self.names), self.study.wording_count, len(self.study.conditions))
        array = np.full(shape, np.nan)
        array[self._places] = values.to_numpy(float)
        return array

    def _bounds(self) -> dict[Side, Array]:
        """p(reform) if no unmatched answer meant the reform variant, and if each one did."""
        if not self.estimated:
            return {}
        unmatched = self.placed(self.table["unmatched"] / self.table["answers"])
        least = np.nan_to_num(self.p) * (1 - unmatched)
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


def _present(levels: Iterable[str], column: pd.Series) -> list[str]:
    in_table = set(column.unique())
    return [level for level in levels if level in in_table]


def _positions(column: pd.Series, levels: Iterable[str]) -> Array:
    return np.asarray(pd.Index(list(levels)).get_indexer(column))
