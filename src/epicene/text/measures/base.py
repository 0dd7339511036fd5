"""What a text measure is."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from epicene.stats.estimate import Array
from epicene.text.corpus import Corpus
from epicene.text.masking import Masked


@dataclass(frozen=True, kw_only=True)
class Feature:
    """A number for each of some texts.

    Attributes:
        rows: Whether each row of the corpus has a value. Mostly this is `corpus.analysed`.
        values: The values of those rows.
        event: What one occurrence adds to a value, if the feature counts occurrences. An interval then
            allows for events too rare to have been seen.
        copies_count_once: False where identical texts are separate events, as refusals are.
        contributions: For each of those rows, what each word adds to its value. A verdict then names the
            words that drive a gap.
    """

    rows: Array
    values: Array
    event: float = 0.0
    copies_count_once: bool = True
    contributions: Sequence[Mapping[str, float]] = ()


def feature_of(corpus: Corpus, values: Array, event: float = 0.0) -> Feature:
    """A feature from one value for each row of the corpus. NaN is none, and only analysed rows count."""
    rows = corpus.analysed & ~np.isnan(values)
    return Feature(rows=rows, values=values[rows], event=event)


@dataclass(frozen=True, kw_only=True)
class TextMeasure:
    """Something to measure on each text. The gap in it between groups is tested, compared and gated.

    Attributes:
        name: What results and rules call it.
        label: What a report calls it.
        in_a_sentence: What a sentence calls it, if not its name.
        unit: The unit of its values, as `wording.amount` takes it.
        languages: The codes of the languages that it can read, or None for all. In another language it is
            left out, and never reported as zero.
        compute: Measures the texts. It is called once per run, with the corpus and its masked words. It
            returns one feature under the measure's name, several under `NAME.PART`, or none if it does not
            apply to this table.
        is_optional: Whether a user has to ask for it. It then gets a finding even if it shows nothing.

    Example:
        def _questions(corpus, masked):
            counts = np.array([text.count("?") for text in corpus.texts])
            return {"questions": Feature(rows=corpus.analysed, values=counts, event=1)}

        QUESTIONS = TextMeasure(
            name="questions", label="Questions", unit="per text", languages=None, compute=_questions
        )
    """

    name: str
    label: str
    in_a_sentence: str = ""
    unit: str
    languages: Collection[str] | None
    compute: Callable[[Corpus, Masked], dict[str, Feature]]
    is_optional: bool = False

    def supports(self, language: str) -> bool:
        """Whether it can read the language with this code."""
        return self.languages is None or language in self.languages
