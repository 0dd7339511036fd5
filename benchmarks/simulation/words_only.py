"""The test of the vocabulary without its phrases, where only the words' verdict is counted."""

import numpy as np

from epicene.kinds.writing.word_tests import FEWEST_TEXTS, Counted
from epicene.text.masking import Masked


def count_words_only(masked: Masked) -> Counted:
    lengths = np.array([len(tokens) for tokens in masked.tokens], float)
    return Counted(
        masked.presence.at_least(FEWEST_TEXTS), phrases=masked.presence.at_least(np.inf), lengths=lengths
    )
