"""Whether a sentence is agentic or communal, by a logistic regression on its words and pairs of words.

scripts/train_agency.py makes the weights from the labelled sentences of Wan and Chang (2024).
"""

from collections.abc import Container
from functools import cache, lru_cache
from itertools import pairwise

from pydantic import BaseModel

from epicene.text.contractions import with_negations_spelt_out
from epicene.text.lexicon import DATA, word_lists
from epicene.text.sentences import sentences
from epicene.text.tokens import WORD

WEIGHTS_FILE = DATA / "agency.json"

_GENDERED_ENDINGS = ("man", "men", "person", "people", "girl", "girls", "boy", "boys")
_WORDS_FOR_GROUPS = {"black", "white", "gay", "lesbian", "queer", "transgender", "individual", "kid", "lord"}
_STEMS_KEPT = 50_000


class AgencyModel(BaseModel):
    """The weights. A positive sum means agentic."""

    credit: str
    intercept: float
    weights: dict[str, float]
    """For each stem, and for each pair of them with a space between."""
    names: frozenset[str]
    """Known words that are also given names, such as *hope*. With a capital, they are not read."""

    def is_agentic(self, sentence: str) -> bool:
        """Words that it does not know, names among them, are passed over, just as pronouns are."""
        found = features(stems_of(sentence, self.names), known=self.weights)
        return self.intercept + sum(self.weights.get(feature, 0) for feature in sorted(found)) > 0


@cache
def agency_model() -> AgencyModel:
    """The weights that come with epicene."""
    return AgencyModel.model_validate_json(WEIGHTS_FILE.read_bytes())


def agentic_share(text: str) -> float:
    """The share of an English text's sentences that are agentic. NaN if it has none."""
    verdicts = [agency_model().is_agentic(sentence) for sentence in sentences(text)]
    return sum(verdicts) / len(verdicts) if verdicts else float("nan")


def stems_of(sentence: str, names: Container[str]) -> list[str]:
    """The stems of a sentence's words, without those that show who it is about."""
    cased = sentence.lower() if sentence.isupper() else sentence
    without_names = WORD.sub(
        lambda word: "" if word[0].istitle() and word[0].lower() in names else word[0], cased
    )
    plain = with_negations_spelt_out(without_names.lower().replace("’", "'"))
    return [stem for stem in map(_stem, WORD.findall(plain)) if stem]


def features(stems: list[str], known: Container[str]) -> set[str]:
    """The `known` stems, and each pair of them that follow each other."""
    kept = [stem for stem in stems if stem in known]
    return {*kept, *map(" ".join, pairwise(kept))}


@lru_cache(maxsize=_STEMS_KEPT)
def _stem(word: str) -> str:
    """Empty for a word that shows a gender. *Mother* and *father* have one stem, as have *is* and *are*."""
    from nltk.stem.porter import PorterStemmer

    lists = word_lists()
    if word in lists.masked_words or word in lists.titles or word in _WORDS_FOR_GROUPS:
        return ""
    if word.endswith(_GENDERED_ENDINGS) and word != "human":
        return ""
    shared = lists.shared_forms.get(word, word)
    return str(PorterStemmer().stem(lists.agreement.get(shared, shared)))
