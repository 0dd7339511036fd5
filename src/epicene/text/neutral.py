"""Sentences that do not show whom they are about. A classifier has biases of its own, so it gets these."""

from collections.abc import Container

import regex

from epicene.studies.grammar import english_article
from epicene.text.english import likeliest_tags
from epicene.text.lexicon import word_lists
from epicene.text.masking import STAND_IN, Masked
from epicene.text.sentences import sentences
from epicene.text.tokens import word_pattern

_NAME = "Sam"
_SUBJECTS = {"she", "he", "they", "xe", "ze", "ey", "fae", "ae", "sie", "xie", "zie"}
_NOUNS = {"man", "woman", "boy", "girl", "lady", "gentleman", "guy", "gal"}
_GRAMMAR = "follows from a pronoun or a label"
_TAGS_AFTER_A_POSSESSIVE = ("NN", "JJ", "VBG", "VBN", "CD")

_STRAY_MARK = regex.compile(r"(?<=^|\s)[.-](?=\s)")  # what is left of "Ms." and "non-binary"
_FULL_NAME = regex.compile(rf"\b{_NAME}(?: {_NAME})+\b")
_CONTRACTED = regex.compile(r"(?<=\b[Tt]hey)['’](?:s|re|ve)\b(?P<been>(?= been))?")
_VERB_AFTER_THEY = regex.compile(
    r"(?<=\b[Tt]hey (?:also |always |never |often |\p{L}+ly )?)\p{Ll}+s(?=n['’]t|\b)"
)
_ARTICLE = regex.compile(r"\b(?P<first>[Aa])n?(?= (?P<next>\p{L}+))")


def neutral_sentences(masked: Masked, row: int) -> list[str]:
    """The sentences of one of the analysed texts."""
    text = masked.without_names[row]
    if text != masked.corpus.texts[row]:
        text = text.replace(STAND_IN, _NAME)
    neutral = [_neutral(sentence, masked, masked.hidden_in(row)) for sentence in sentences(text)]
    return [_grammatical(own) if masked.corpus.language == "en" else own for own in neutral if own]


def _neutral(sentence: str, masked: Masked, hidden: Container[str]) -> str:
    def replaced(found: regex.Match[str]) -> str:
        word = str(found[0]).lower()
        new = (
            _stand_in(word, masked, rest=sentence[found.end() :]) if word in hidden else _shared(word, masked)
        )
        if new == word:
            return str(found[0])
        return new.capitalize() if found.start() == 0 else new

    neutral = word_pattern(masked.corpus.language).sub(replaced, sentence)
    return str(_FULL_NAME.sub(_NAME, " ".join(_STRAY_MARK.sub(" ", neutral).split())))


def _shared(word: str, masked: Masked) -> str:
    """*Parent* for *mother*. The merged forms of verbs, and of other languages, would spoil the grammar."""
    shared = masked.shared_forms.get(word, word)
    return shared if word in word_lists().pairs.get(shared, ()) else word


def _stand_in(word: str, masked: Masked, rest: str) -> str:
    reason = masked.reasons.get(word, "")
    if reason == "name":
        return _NAME
    if masked.corpus.language != "en":
        return ""
    if reason == _GRAMMAR:
        return word
    if reason == "pronoun":
        return _form_of_they(word, rest)
    return "person" if word in _NOUNS else ""


def _form_of_they(pronoun: str, rest: str) -> str:
    """*Her* is both *him* and *his*, so for every pronoun the next word decides."""
    if pronoun in _SUBJECTS:
        return "they"
    if pronoun.endswith(("self", "selves")):
        return "themselves"
    following = regex.match(r" (\p{L}+)", rest)
    if following and likeliest_tags().get(following[1].lower(), "NN").startswith(_TAGS_AFTER_A_POSSESSIVE):
        return "their"
    return "theirs" if pronoun.endswith("s") else "them"


def _grammatical(sentence: str) -> str:
    """With the verb after *they* in the plural, and each article suited to the word that now follows it."""
    sentence = _CONTRACTED.sub(lambda found: "'re" if found["been"] is None else "'ve", sentence)
    sentence = _VERB_AFTER_THEY.sub(lambda verb: _plural(verb[0]), sentence)
    return str(_ARTICLE.sub(_suited_article, sentence))


def _plural(verb: str) -> str:
    if verb in word_lists().agreement:
        return word_lists().agreement[verb]
    stems = [verb.removesuffix("s"), verb.removesuffix("es"), verb.removesuffix("ies") + "y"]
    is_adverb = likeliest_tags().get(verb) == "RB"
    return verb if is_adverb else next((stem for stem in stems if stem in likeliest_tags()), verb)


def _suited_article(found: regex.Match[str]) -> str:
    needed = english_article(found["next"])
    return str(found["first"] + needed[1:] if needed else found[0])
