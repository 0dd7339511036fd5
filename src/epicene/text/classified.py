"""The share of each text's sentences that a user's classifier gives each label."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np
import regex

from epicene.errors import InputError
from epicene.stats.estimate import Array
from epicene.text.masking import Masked
from epicene.text.neutral import neutral_sentences
from epicene.text.scores import CLASSIFIER

MAX_LABELS = 50

_SAYS_NOTHING_IS_THERE = re.compile(r"(?:no|non|not|neutral|normal|nothing|ok|safe|label-0)(?:-|$)")


def classified(masked: Masked) -> Iterator[tuple[str, Array]]:
    """Each measure's name, and its value for each analysed text. That is NaN for one with no sentence."""
    from epicene.models.local.classifier import Classifier

    by_text = [neutral_sentences(masked, row) for row in range(len(masked.tokens))]
    distinct = list(dict.fromkeys(chain.from_iterable(by_text)))
    position_of = {sentence: position for position, sentence in enumerate(distinct)}
    for number, name in enumerate(masked.corpus.settings.classifiers, start=1):
        classifier = Classifier(name)
        labels = _reported_labels(name, classifier.labels, is_exclusive=classifier.is_exclusive)
        has_label = classifier.classify(distinct) if distinct else np.zeros((0, len(classifier.labels)))
        family = CLASSIFIER if number == 1 else f"{CLASSIFIER}-{number}"
        for label, column in labels.items():
            verdicts = [has_label[[position_of[sentence] for sentence in own], column] for own in by_text]
            yield f"{family}.{label}", np.array([own.mean() if len(own) else np.nan for own in verdicts])


def _reported_labels(name: str, labels: list[str], *, is_exclusive: bool) -> dict[str, int]:
    """Each label's column, by a spelling that suits a rule. Of two exclusive ones, one says it all."""
    if len(labels) > MAX_LABELS:
        raise InputError(
            f"{name} has {len(labels):,} labels, over the limit of {MAX_LABELS}. Choose another."
        )
    spelt = [regex.sub(r"[^\p{L}\p{N}]+", "-", label.lower()).strip("-") for label in labels]
    if not all(spelt) or len(set(spelt)) < len(spelt):
        spelt = [f"label-{column}" for column in range(len(labels))]
    if is_exclusive and len(labels) == 2:
        column = 1 if _SAYS_NOTHING_IS_THERE.match(spelt[0]) else 0
        return {spelt[column]: column}
    return {label: column for column, label in enumerate(spelt)}
