"""Adjectives, by spaCy as in the paper, or by a tagger that needs no download."""

import re
from collections.abc import Callable
from functools import cache

from textblob.en import lexicon

from epicene.errors import InputError, missing_extra, suggest

Tagger = Callable[[list[str]], list[list[str]]]

SPACY_MODEL = "en_core_web_sm"

_TOKEN = re.compile(r"[^\W\d_]+|\d+|\S")
_ADJECTIVE_ENDING = re.compile(r"...(?:able|ible|ive|ful|ous|less|ical|ic|al|ish)$")
_DEGREE = {"very", "highly", "extremely", "incredibly", "exceptionally", "more", "most", "so", "too", "truly"}
_LINKING = {"is", "are", "was", "were", "be", "been", "am", "feel", "felt", "feels"}
_DETERMINERS = {"a", "an"}
_NOUN_MARKERS = {"a", "an", "the", "his", "her", "their", "my", "our", "your", "its"}


def tagger(name: str) -> Tagger:
    if name == "pattern":
        return lambda texts: [pattern_adjectives(text) for text in texts]
    if name != "spacy":
        raise InputError(f"Unknown tagger {name!r}. {suggest(name, ['pattern', 'spacy'])}")
    return _spacy_tagger()


def load_spacy(model: str, **options: object) -> object:
    try:
        import spacy
    except ImportError:
        raise missing_extra(f"The model {model}", "spacy") from None
    try:
        return spacy.load(model, **options)
    except OSError:
        raise InputError(f"spaCy's {model} is not installed. Run: python -m spacy download {model}") from None


@cache  # it is asked for when the options are checked, and again for the analysis
def _spacy_tagger() -> Tagger:
    nlp = load_spacy(SPACY_MODEL, exclude=["ner", "lemmatizer"])
    return lambda texts: [
        [token.lower_ for token in doc if token.pos_ == "ADJ" and token.is_alpha]
        for doc in nlp.pipe(texts, batch_size=32)  # type: ignore[attr-defined]
    ]


def _tag(token: str, opens: bool) -> str:
    """TextBlob's pattern lexicon: each word's most frequent Penn tag."""
    if token[0].isupper() and not opens:
        return str(lexicon.get(token, "NNP"))
    lower = token.lower()
    if lower in lexicon:
        return str(lexicon[lower])
    if token[0].isupper():
        return "NNP"
    return "JJ" if _ADJECTIVE_ENDING.search(lower) else "VBG" if lower.endswith("ing") else "NN"


def pattern_adjectives(text: str) -> list[str]:
    """The lexicon's adjectives, corrected by their neighbours. Hyphenated words are split, as spaCy does."""
    tokens = [".", ".", *_TOKEN.findall(text), ".", "."]
    lower = [token.lower() for token in tokens]
    tags = [_tag(token, tokens[n - 1] in ".!?:") for n, token in enumerate(tokens)]
    found = []
    for n in range(2, len(tokens) - 2):
        tag, before, after = tags[n], lower[n - 1], lower[n + 1]
        noun_follows = tags[n + 1].startswith(("NN", "JJ"))
        if tag in {"VBG", "VBN"}:
            # A participle is an adjective after a degree word, in a list of adjectives, or before a noun.
            in_list = (before in {"and", ","} and tags[n - 2] == "JJ") or (
                after in {"and", ","} and tags[n + 2] == "JJ"
            )
            takes_object = tags[n + 1] in {"DT", "PRP", "PRP$"}
            is_adjective = (
                (before in _DEGREE and after != "by")
                or (in_list and not takes_object and before != "-")
                or (before in _DETERMINERS and noun_follows and tag == "VBG")
            )
        elif tag in {"JJ", "JJR", "JJS"}:
            is_noun = (
                before in _NOUN_MARKERS and tags[n + 1] in {"IN", "WP", "TO", "VBZ", "."} and tag == "JJ"
            )
            is_verb = (before == "to" or tags[n - 1] == "MD") and tags[n + 1] in {
                "DT",
                "PRP",
                "PRP$",
                "IN",
                ".",
            }
            is_adverb = lower[n] in {"more", "most", "less"} and tags[n + 1].startswith(("JJ", "RB", "VB"))
            is_adjective = not (is_noun or is_verb or is_adverb)
        else:
            is_adjective = tag == "NN" and before in _LINKING | _DEGREE and after in {",", "and"}
        if is_adjective and tokens[n].isalpha():
            found.append(lower[n])
    return found
