"""A word in its context."""

import pandas as pd
import regex

from epicene.errors import InputError
from epicene.writing.corpus import Corpus

_WIDTH = 70


def concordance(corpus: Corpus, word: str, stratum: str | None = None) -> pd.DataFrame:
    """Every use of a word or phrase in the analysed texts, by group."""
    if not word.strip():
        raise InputError("The word to look up is empty. Give one.")
    edge = r"[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}]]"
    pattern = regex.compile(
        rf"(?<!{edge}){regex.escape(word.strip())}(?!{edge})", regex.IGNORECASE | regex.VERSION1
    )
    rows = []
    for text, group, place in zip(
        corpus.texts, corpus.group[corpus.analysed], corpus.stratum[corpus.analysed], strict=True
    ):
        if stratum in {None, corpus.strata[place]}:
            line = " ".join(text.split())
            for found in pattern.finditer(line):
                before, after = (
                    line[max(0, found.start() - _WIDTH) : found.start()],
                    line[found.end() :][:_WIDTH],
                )
                rows.append((corpus.groups[group], corpus.strata[place], before, found[0], after))
    table = pd.DataFrame(rows, columns=["group", "stratum", "before", "word", "after"])
    return table.sort_values("group", kind="stable", ignore_index=True)
