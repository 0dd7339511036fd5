"""The forms of English verbs, and the words that stand around them."""

import re

from epicene.swaps.lists import swap_lists
from epicene.text.pronouns.phrases import ADVERBS
from epicene.text.pronouns.tokens import Token

AUXILIARIES = {
    "is": "are",
    "isn": "aren",
    "isnt": "arent",
    "was": "were",
    "wasn": "weren",
    "wasnt": "werent",
    "has": "have",
    "hasn": "haven",
    "hasnt": "havent",
    "does": "do",
    "doesn": "don",
    "doesnt": "dont",
}
QUESTION_WORDS = {"what", "why", "how", "where", "when", "who", "whom", "which", "whose"}
CONJUNCTIONS = {"and", "but", "or", "yet", "then"}
RELATIVES = {"that", "which", "who"}
SUBORDINATING = {
    *RELATIVES,
    *QUESTION_WORDS,
    "because",
    "whenever",
    "if",
    "while",
    "although",
    "though",
    "as",
    "since",
    "sure",
}
OPENING_AN_OBJECT = {"DT", "PRP", "PRP$"}
_ENDING_IN_ES = re.compile(r"(?:ss|sh|ch|x|zz|o|focus|bias)es$")
LONGEST_SCAN = 120  # tokens
_LONGEST_ASIDE = 8


def is_singular(token: Token) -> bool:
    """Whether a word has the form of a verb that goes with "she"."""
    if token.word in AUXILIARIES:
        return True
    ends_in_s = token.word.endswith("s") and not token.word.endswith(("ss", "us", "'s"))
    return ends_in_s and token.tag in {"VBZ", "NNS", "JJ", "NN"}


def without_s(verb: str) -> str:
    """The form of a regular verb that goes with "they"."""
    if verb.endswith("ies") and len(verb) > len("dies") and not verb.endswith(("unties", "belies")):
        return verb.removesuffix("ies") + "y"
    if _ENDING_IN_ES.search(verb) and verb not in {"aches", "caches", "canoes", "tiptoes"}:
        return verb.removesuffix("es")
    return verb.removesuffix("s")


def after_asides(tokens: list[Token], position: int) -> int:
    """Past adverbs, and past a few words between commas or brackets."""
    position = after_adverbs(tokens, position)
    closing = {",": ",", "(": ")"}.get(tokens[position].word)
    words = [token.word for token in tokens[position + 1 : position + 1 + _LONGEST_ASIDE]]
    if closing in words:
        return after_adverbs(tokens, position + 2 + words.index(closing))
    return position


def after_adverbs(tokens: list[Token], position: int) -> int:
    """The first position from here on whose word does not merely come before a verb."""
    while tokens[position].tag in ADVERBS or tokens[position].word in swap_lists().before_verbs:
        position += 1
    return position
