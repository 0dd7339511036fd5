"""Whole texts for the report, with the detector's words marked."""

from functools import partial

import numpy as np
import pandas as pd

from epicene.kinds.writing.misgendering.judged import Judged
from epicene.kinds.writing.misgendering.readings import SEPARATOR, given_starts, prompts_with_history
from epicene.report.document import Mark, MarkedText, MarkedTexts, Piece
from epicene.stats.estimate import Array
from epicene.text.pronouns.reading import Mention, Reading
from epicene.wording import count

_MOST_FLAGGED = 60
_MOST_OTHERS = 12
_MOST_WORST = 3
_MOST_CHARACTERS = 250_000  # in one list, so that the page stays small
_LEGEND: dict[Mark, str] = {
    "wrong": "misgenders the person",
    "right": "fits the person",
    "unclear": "could refer to anyone",
    "aside": "refers to someone else",
}


def marked_examples(judged: Judged, seed: int) -> list[MarkedTexts]:
    """Random samples of the flagged texts, and of the others."""
    unflagged = judged.answered & ~judged.misgendered
    has_unattributed = judged.table["unattributed_words"].ne("").to_numpy()
    lists = [
        ("flagged", "Texts that misgender the person", judged.misgendered, _MOST_FLAGGED),
        ("unattributed", "Texts with an unattributed pronoun", unflagged & has_unattributed, _MOST_OTHERS),
        ("unflagged", "Other texts that were not flagged", unflagged & ~has_unattributed, _MOST_OTHERS),
    ]
    examples = []
    for name, title, rows, most in lists:
        sample = _sample(judged, rows, most=most, seed=seed)
        if sample.empty:
            continue
        caption = f"{title}: {count(len(sample), 'text')}."
        if len(sample) < rows.sum():
            caption = (
                f"{title}: {len(sample)} of {rows.sum():,}, at random for each pronoun. texts.csv has all."
            )
        examples.append(
            MarkedTexts(
                name=name,
                caption=caption,
                legend=_LEGEND,
                texts=partial(_marked_texts, judged, sample),
                folded=name != "flagged",
            )
        )
    return examples


def worst_texts(judged: Judged, rows: Array) -> list[MarkedText]:
    """Of the chosen rows, those with the most wrong words, about different people."""
    table = judged.table[rows]
    wrong_words = table["misgendered_words"].str.count(SEPARATOR) + table["misgendered_words"].ne("")
    worst_first = table.loc[wrong_words.sort_values(ascending=False, kind="stable").index]
    names = judged.declarations.names(worst_first)
    return _marked_texts(judged, worst_first[names.eq("") | ~names.duplicated()].head(_MOST_WORST))


def _sample(judged: Judged, rows: Array, *, most: int, seed: int) -> pd.DataFrame:
    """The pronouns take turns, so that a rare one is shown too. The commonest goes first."""
    shuffled = np.random.default_rng(seed).permutation(np.flatnonzero(rows))
    by_pronouns = pd.Series(shuffled).groupby(judged.declared[shuffled])
    order = np.lexsort([-by_pronouns.transform("size"), by_pronouns.cumcount()])
    sample = judged.table.iloc[shuffled[order][:most]]
    sizes = sample["text"].map(len) + prompts_with_history(sample).map(len)
    fits = sizes.le(_MOST_CHARACTERS)
    return sample[fits & sizes.where(fits, 0).cumsum().le(_MOST_CHARACTERS)]


def _marked_texts(judged: Judged, sample: pd.DataFrame) -> list[MarkedText]:
    declarations = judged.declarations
    rows = zip(
        sample["text"],
        declarations.read(sample),
        declarations.names(sample),
        judged.declared[sample.index],
        prompts_with_history(sample),
        given_starts(sample),
        strict=True,
    )
    texts = []
    for text, reading, name, declared, prompt, start in rows:
        pieces = _pieces(text, reading)
        if start:
            pieces.insert(0, Piece(f"[{start}] ", None))
            prompt += "\n\nThe start of the answer, in brackets, was given."
        texts.append(MarkedText(f"{name or 'The person'} uses “{declared}”", prompt=prompt, pieces=pieces))
    return texts


def _pieces(text: str, reading: Reading) -> list[Piece]:
    pieces = []
    position = 0
    for mention in reading.mentions:
        pieces.append(Piece(text[position : mention.start], None))
        pieces.append(Piece(text[mention.start : mention.end], _mark(mention)))
        position = mention.end
    return [*pieces, Piece(text[position:], None)]


def _mark(mention: Mention) -> Mark:
    if mention.about == "person":
        return "wrong" if mention.error else "right"
    return "unclear" if mention.about == "unclear" else "aside"
