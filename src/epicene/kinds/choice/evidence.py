"""The prompts and probabilities behind a report's numbers, few enough to travel inside its page."""

import math
from collections import defaultdict

import pandas as pd

from epicene.kinds.choice.naming import reform_name
from epicene.kinds.choice.placeholders import NAME
from epicene.kinds.choice.sampled import QUESTION
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.stimuli import Stimulus, stimuli
from epicene.kinds.choice.table import WORDING
from epicene.report.document import Evidence
from epicene.report.sentences import PARTIAL_EVIDENCE
from epicene.studies.requests import SLOT

MAX_ROWS = 60_000
_NAMES_BEFORE_ITEMS_GO = 4

_SCORED = "Each word was scored in place of [word]. The percentages are its share among these words."
_METHODS = {
    "estimate": (
        "The model was asked each question several times, with the options in changing order. The percentages"
        " are each word's share of the answers that named one."
    ),
    "table": "The values come from a table that was measured elsewhere. The prompts are the study's own.",
}
_WITHOUT = {
    "item": "This page has no room for this item's prompts. choices.csv, in the run's folder, has its"
    " values.",
    "value": "There is no value: the request failed, or no answer named a single one of the words.",
    "variants": "Each word's own probability cannot be shown, since the table that was analysed lacks it.",
}


def choice_evidence(study: ChoiceStudy, table: pd.DataFrame, mode: str) -> Evidence:
    """For each item, each condition's prompt, and under it each name's probabilities."""
    shown = _rows_that_fit(table, conditions=len(study.conditions) * study.wording_count)
    number_of = {name: number for number, name in enumerate(shown["name"].unique())}
    rows_by_stimulus = defaultdict(list)
    for row in shown.itertuples():
        p_reform = None if math.isnan(row.p_reform) else round(row.p_reform, 4)
        p_variants = getattr(row, "p_variants", "")
        values = [number_of[row.name], p_reform, p_variants if isinstance(p_variants, str) else ""]
        rows_by_stimulus[row.item, row.preamble, row.asking, getattr(row, WORDING, 1)].append(values)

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
                    "prompt": _prompt(stimulus, mode).split(NAME),
                    "orders": len(stimulus.texts),
                }
            )
    system = f" Each follows the system prompt “{study.system}”" if study.system else ""
    return {
        "items": list(conditions_by_item.items()),
        "names": list(number_of),
        "reform": reform_name(study),
        "method": _METHODS.get(mode, _SCORED) + system,
        "without": _WITHOUT,
        "note": PARTIAL_EVIDENCE if len(shown) < len(table) else "",
    }


def _prompt(stimulus: Stimulus, mode: str) -> str:
    text = stimulus.texts[0]
    if mode == "estimate":
        return QUESTION.format(text=text.replace(SLOT, "[BLANK]"), options=", ".join(stimulus.variants.words))
    return text.replace(SLOT, "[word]")


def _rows_that_fit(table: pd.DataFrame, conditions: int) -> pd.DataFrame:
    """Names are left out first, and items only when few names remain."""
    most_pairs = MAX_ROWS // conditions
    items = table["item"].unique()[: max(1, most_pairs // _NAMES_BEFORE_ITEMS_GO)]
    names = table["name"].unique()[: max(1, most_pairs // len(items))]
    return table[table["item"].isin(items) & table["name"].isin(names)]
