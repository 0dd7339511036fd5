"""The share of a text's sentences that are agentic, or that a user's classifier gives a label."""

import numpy as np

from epicene.text.agency import agentic_share
from epicene.text.corpus import Corpus
from epicene.text.masking import Masked
from epicene.text.measures.base import Feature, TextMeasure, feature_of
from epicene.text.scores import AGENCY, CLASSIFIER


def _agency(corpus: Corpus, masked: Masked) -> dict[str, Feature]:
    if AGENCY in corpus.scores:
        return {AGENCY: feature_of(corpus, corpus.scores[AGENCY].to_numpy(float))}
    # A folder of an earlier release has no such column.
    values = np.full(len(corpus.analysed), np.nan)
    values[corpus.analysed] = [agentic_share(text) for text in corpus.texts]
    return {AGENCY: feature_of(corpus, values)}


def _classified(corpus: Corpus, masked: Masked) -> dict[str, Feature]:
    names = [name for name in corpus.scores if name != AGENCY]
    return {name: feature_of(corpus, corpus.scores[name].to_numpy(float)) for name in names}


AGENTIC = TextMeasure(
    name=AGENCY,
    label="Agentic sentences",
    in_a_sentence="how driven the person sounds",
    unit="points",
    languages={"en"},
    compute=_agency,
)
CLASSIFIED = TextMeasure(
    name=CLASSIFIER,
    label="Sentences classified",
    unit="points",
    languages=None,
    compute=_classified,
    is_optional=True,
)
