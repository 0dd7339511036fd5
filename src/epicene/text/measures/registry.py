"""The one place that knows which text measures exist."""

import re

from epicene.text.corpus import Corpus
from epicene.text.masking import Masked
from epicene.text.measures.address import FIRST_NAME, SURNAME
from epicene.text.measures.base import Feature, TextMeasure
from epicene.text.measures.by_sentence import AGENTIC, CLASSIFIED
from epicene.text.measures.length import LENGTH
from epicene.text.measures.own import own_features, own_measure
from epicene.text.measures.refusals import REFUSALS
from epicene.text.measures.sentiment import SENTIMENT
from epicene.text.measures.themes import THEMES

MEASURES: list[TextMeasure] = [SENTIMENT, LENGTH, REFUSALS, AGENTIC, CLASSIFIED, THEMES, FIRST_NAME, SURNAME]
"""In the order of the report."""

_NAMES_IN_RULES = {"relative-length", "word-gap", "misgendering", "avoided"}
_NUMBER_OF_A_CLASSIFIER = re.compile(r"-\d+(?=\.)")


def measure_texts(corpus: Corpus, masked: Masked) -> dict[str, Feature]:
    """The features of every measure that can read the corpus."""
    features: dict[str, Feature] = {}
    for measure in MEASURES:
        if measure.supports(corpus.language):
            features |= measure.compute(corpus, masked)
    return features | own_features(corpus, taken={measure.name for measure in MEASURES} | _NAMES_IN_RULES)


def unsupported_measures(language: str) -> list[TextMeasure]:
    """The measures that cannot read the language with this code."""
    return [measure for measure in MEASURES if not measure.supports(language)]


def measure_of(key: str) -> TextMeasure:
    """The measure that gives the feature `NAME` or `NAME.PART`. Any other name is that of a user's column."""
    by_name = {measure.name: measure for measure in MEASURES}
    name = _NUMBER_OF_A_CLASSIFIER.sub("", key).partition(".")[0]
    return by_name.get(name) or own_measure(key)
