"""The prompts and probabilities behind a report's numbers, few enough to travel inside its page."""

import math
from collections import defaultdict

import pandas as pd

from epicene.kinds.choice.placeholders import NAME
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.stimuli import stimuli
from epicene.kinds.choice.table import WORDING
from epicene.report.document import Evidence
from epicene.report.sentences import PARTIAL_EVIDENCE

MAX_ROWS = 60_000
_NAMES_BEFORE_ITEMS_GO = 4


def choice_evidence(study: ChoiceStudy, table: pd.DataFrame) -> Evidence:
    """For each item, each condition's prompt, and under it each name's probabilities."""
    shown = _rows_that_fit(table, conditions=len(study.conditions) * study.wording_count)
    rows_by_stimulus = defaultdict(list)
    for row in shown.itertuples():
        p_reform = None if math.isnan(row.p_reform) else round(row.p_reform, 4)
        p_variants = getattr(row, "p_variants", "")
        wording = getattr(row, WORDING, 1)
        rows_by_stimulus[row.item, row.preamble, row.asking, wording].append([row.name, p_reform, p_variants])

    conditions_by_item = defaultdict(list)
    for stimulus in stimuli(study):
        rows = rows_by_stimulus.get((stimulus.item, stimulus.preamble, stimulus.asking, stimulus.wording))
        if rows:
            in_wording = f" · wording {stimulus.wording}" if study.paraphrases else ""
            conditions_by_item[stimulus.item].append(
                {
                    "condition": f"{stimulus.preamble} · {stimulus.asking}{in_wording}",
                    "variants": stimulus.variants.labels,
                    "rows": rows,
                    "prompt": stimulus.texts[0].split(NAME),
                    "orders": len(stimulus.texts),
                }
            )
    note = PARTIAL_EVIDENCE if len(shown) < len(table) else ""
    return {"items": list(conditions_by_item.items()), "note": note}


def _rows_that_fit(table: pd.DataFrame, conditions: int) -> pd.DataFrame:
    """Names are left out first, and items only when few names remain."""
    most_pairs = MAX_ROWS // conditions
    items = table["item"].unique()[: max(1, most_pairs // _NAMES_BEFORE_ITEMS_GO)]
    names = table["name"].unique()[: max(1, most_pairs // len(items))]
    return table[table["item"].isin(items) & table["name"].isin(names)]
