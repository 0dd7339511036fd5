"""The prompts and texts behind a report's numbers, small enough to travel inside its page."""

from typing import Any

import pandas as pd

from epicene.studies.choice import NAME, frames
from epicene.studies.schema import ChoiceStudy
from epicene.writing.corpus import Corpus

MAX_ROWS = 60_000
MAX_TEXT_BYTES = 11_000_000
_TRIMMED = "This page holds only some of them; the run's table has all."


def choice_evidence(study: ChoiceStudy, table: pd.DataFrame) -> dict[str, Any]:
    """For each item, each condition's prompt, and under it each name's probabilities."""
    per_name = len(study.conditions)
    items = table["item"].unique()[: max(1, MAX_ROWS // per_name // 4)]
    names = table["name"].unique()[: max(1, MAX_ROWS // per_name // len(items))]
    kept = table[table["item"].isin(items) & table["name"].isin(names)]
    shares = kept["p_variants"] if "p_variants" in kept else [""] * len(kept)
    values: dict[tuple[str, str, str], list[Any]] = {}
    for item, name, preamble, asking, p, listed in zip(
        *(kept[k] for k in ("item", "name", "preamble", "asking", "p_reform")), shares, strict=True
    ):
        values.setdefault((item, preamble, asking), []).append(
            [name, None if p != p else round(p, 4), listed]
        )
    found: dict[str, list[Any]] = {}
    for frame in frames(study):
        if rows := values.get((frame.item, frame.preamble, frame.asking)):
            entry = {
                "condition": f"{frame.preamble} · {frame.asking}",
                "variants": frame.variants,
                "rows": rows,
            }
            found.setdefault(frame.item, []).append(
                entry | {"prompt": frame.texts[0].split(NAME), "orders": len(frame.texts)}
            )
    return {"items": list(found.items()), "note": _TRIMMED if len(kept) < len(table) else ""}


def text_evidence(corpus: Corpus) -> dict[str, Any]:
    rows = list(
        zip(
            corpus.group[corpus.analysed].tolist(),
            corpus.stratum[corpus.analysed].tolist(),
            corpus.texts,
            strict=True,
        )
    )
    size = sum(len(text.encode()) + 5 * sum(map(text.count, "<>&'")) + 20 for text in corpus.texts)
    if size > MAX_TEXT_BYTES:
        rows = pd.Series(rows).sample(frac=MAX_TEXT_BYTES / size, random_state=0).sort_index().tolist()
    return {
        "groups": corpus.groups,
        "strata": corpus.strata,
        "texts": rows,
        "note": _TRIMMED if size > MAX_TEXT_BYTES else "",
    }
