"""A user's own columns of numbers."""

import re

import numpy as np

from epicene.text.corpus import Corpus
from epicene.text.measures.base import Feature, TextMeasure, feature_of


def own_measure(name: str) -> TextMeasure:
    """What results and rules know of one column."""
    return TextMeasure(
        name=name,
        label=name,
        unit="units",
        languages=None,
        compute=lambda corpus, masked: {},
        is_optional=True,
    )


def own_features(corpus: Corpus, taken: set[str]) -> dict[str, Feature]:
    """Each column under its own name, unless that is `taken`, or holds a sign that rules read."""
    features: dict[str, Feature] = {}
    for column in corpus.settings.measures:
        name = re.sub(r"[./]", "_", column)
        while name in taken or name in features:
            name += "_column"
        values = np.array([cell or "nan" for cell in corpus.table[column]], float)
        is_yes_or_no = np.isin(values[~np.isnan(values)], (0, 1)).all()
        features[name] = feature_of(corpus, values, event=1 if is_yes_or_no else 0)
    return features
