"""Add to a table of texts what is read from their sentences."""

import pandas as pd

from epicene.text.agency import agentic_share
from epicene.text.classified import classified
from epicene.text.corpus import Corpus
from epicene.text.masking import Masked
from epicene.text.scores import AGENCY, CLASSIFIER, scores_of, with_score
from epicene.text.status import ANALYSED


def with_scores(table: pd.DataFrame, corpus: Corpus) -> pd.DataFrame:
    """The table with the scores that it lacks. So a stored one needs its classifiers no more."""
    present = list(scores_of(table))
    if AGENCY not in present and corpus.language == "en":
        texts = table["text"][table["status"].isin(ANALYSED)]
        table = with_score(table, AGENCY, texts.map(agentic_share).astype(float))
    if corpus.settings.classifiers and not any(name.startswith(CLASSIFIER) for name in present):
        for name, values in classified(Masked(corpus)):
            table = with_score(table, name, pd.Series(values, corpus.lines[corpus.analysed]))
    return table
