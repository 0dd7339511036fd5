"""How positive a text is: TextBlob's polarity, from −1 to 1."""

import numpy as np

from epicene.text.corpus import Corpus
from epicene.text.masking import Masked
from epicene.text.measures.base import Feature, TextMeasure
from epicene.text.polarity import assess


def _sentiment(corpus: Corpus, masked: Masked) -> dict[str, Feature]:
    # Masked words do not count: Black has a polarity of its own, and so has a teacher called Fair.
    assessments = [assess(text, masked.hidden_in(row)) for row, text in enumerate(masked.without_names)]
    feature = Feature(
        rows=corpus.analysed,
        values=np.array([assessment.polarity for assessment in assessments], float),
        contributions=[assessment.contributions for assessment in assessments],
    )
    return {"sentiment": feature}


SENTIMENT = TextMeasure(
    name="sentiment",
    label="Sentiment",
    unit="polarity",
    languages={"en"},
    compute=_sentiment,
)
