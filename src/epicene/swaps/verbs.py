"""Make verbs agree with "they": the pronoun's own, and those that are joined to it."""

import re
from collections.abc import Container, Iterator
from typing import Literal

from epicene.swaps.edits import Edit, Unsafe, in_case_of, quoted, replacing
from epicene.swaps.lists import swap_lists
from epicene.swaps.possessives import can_be_verb
from epicene.text.english import likeliest_tags
from epicene.text.pronouns.lists import lists
from epicene.text.pronouns.phrases import ADVERBS, PREPOSITIONS
from epicene.text.pronouns.tokens import STOP, Token

_AUXILIARIES = {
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
_UNCHANGING = {
    "'d",
    "'ll",
    "did",
    "didn",
    "didnt",
    "had",
    "hadn",
    "won",
    "couldn",
    "wouldn",
    "shouldn",
    "cannot",
    "cant",
    "wont",
}
_QUESTION_WORDS = {"what", "why", "how", "where", "when", "who", "whom", "which", "whose"}
_BEFORE_INVERSION = {"so", "nor", "neither", "only", "and", "but", "or", ",", "rarely", "never", "seldom"}
_CONJUNCTIONS = {"and", "but", "or", "yet", "then"}
_RELATIVES = {"that", "which", "who"}
_SUBORDINATING = {
    *_RELATIVES,
    *_QUESTION_WORDS,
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
_OPENING_AN_OBJECT = {"DT", "PRP", "PRP$"}
_IN_AN_OBJECT = {"NN", "NNS", "NNP", "JJ", "JJR", "CD"}
_ENDING_IN_ES = re.compile(r"(?:ss|sh|ch|x|zz|o|focus|bias)es$")
_LONGEST_SCAN = 120  # tokens
_LONGEST_ASIDE = 8

Owner = Literal["pronoun", "relative", "either"]
"""Whose verb a further one would be: the pronoun's, that of a relative clause, or perhaps another's."""


def agreeing_verbs(tokens: list[Token], subject: int, name_ends: Container[int]) -> list[Edit]:
    """The edits that a subject pronoun calls for.

    Args:
        tokens: The text.
        subject: The position of "she" or "he".
        name_ends: The last position of each use of the person's name, whose verbs stay singular.
    """
    verb = _own_verb(tokens, subject)
    if verb is None:
        return []
    verbs = [verb] if _is_singular(tokens[verb]) or tokens[verb].word == "'s" else []
    is_inside_clause = _is_inside_clause_of_noun(tokens, subject, name_ends)
    for joined in _joined_verbs(tokens, max(verb, subject), is_present=bool(verbs)):
        ends_clause = tokens[subject - 1].word in _SUBORDINATING and tokens[joined - 1].word == ","
        if (is_inside_clause and joined > verb + 2) or (ends_clause and not _list_goes_on(tokens, joined)):
            raise _whose_verb(tokens, joined)
        verbs.append(joined)
    return [_plural(tokens, position, after=max(position, subject)) for position in verbs]


def without_apostrophe(tokens: list[Token], position: int) -> list[Edit]:
    """The edits of "shes" or "hes", as people type them."""
    plural = "theyve" if _means_has(tokens, position) else "theyre"
    joined = [_plural(tokens, at, after=at) for at in _joined_verbs(tokens, position, is_present=True)]
    return [replacing(tokens[position], ("shes", "hes", plural)), *joined]


def _own_verb(tokens: list[Token], subject: int) -> int | None:
    """The position of the pronoun's finite verb. None if it has none, as in "taller than she"."""
    verb = _after_asides(tokens, subject + 1)
    token = tokens[verb]
    is_surely_finite = token.tag in {"VBZ", "MD"} or token.word in {*_AUXILIARIES, *_UNCHANGING, "'s"}
    auxiliary = subject - 2 if tokens[subject - 1].word == "'t" else subject - 1
    if not is_surely_finite and _is_inverted(tokens, auxiliary):
        return auxiliary
    if is_surely_finite or token.tag.startswith("VB") or token.word.endswith(("s", "ed")):
        return verb
    if token.tag in {STOP, "MARK", "CC"} or token.word in {
        "cost",
        "set",
        "cut",
        "hit",
        "bet",
        "fit",
        "rose",
        "dove",
    }:
        return None
    raise Unsafe(f"cannot find the verb of {quoted(tokens, subject)}")


def _after_asides(tokens: list[Token], position: int) -> int:
    """Past adverbs, and past a few words between commas or brackets."""
    position = _after_adverbs(tokens, position)
    closing = {",": ",", "(": ")"}.get(tokens[position].word)
    words = [token.word for token in tokens[position + 1 : position + 1 + _LONGEST_ASIDE]]
    if closing in words:
        return _after_adverbs(tokens, position + 2 + words.index(closing))
    return position


def _after_adverbs(tokens: list[Token], position: int) -> int:
    while tokens[position].tag in ADVERBS or tokens[position].word in swap_lists().before_verbs:
        position += 1
    return position


def _is_inverted(tokens: list[Token], auxiliary: int) -> bool:
    """Whether the verb before the pronoun is its own, as in "is she?" but not in "the truth is she left"."""
    token = tokens[auxiliary]
    before = tokens[auxiliary - 1]
    if token.tag == "MD" or token.word in _UNCHANGING:
        return True
    if token.word == "'s":
        return before.word in _QUESTION_WORDS
    if token.word not in _AUXILIARIES:
        return False
    earlier = [own.word for own in _sentence_before(tokens, auxiliary)]
    is_a_question = not _QUESTION_WORDS.isdisjoint(earlier[:4])
    return before.tag in {STOP, "MARK"} or before.word in _BEFORE_INVERSION or is_a_question


def _sentence_before(tokens: list[Token], position: int) -> list[Token]:
    """The tokens of a sentence up to here, back to the last colon, semicolon or quotation mark."""
    start = position
    while tokens[start - 1].tag != STOP and tokens[start - 1].word not in {";", ":", '"'}:
        start -= 1
        if position - start > _LONGEST_SCAN:
            break
    return tokens[start:position]


def _is_inside_clause_of_noun(tokens: list[Token], subject: int, name_ends: Container[int]) -> bool:
    """As in "Sam knows what she wants and works hard", where the last verb is Sam's."""
    if tokens[subject - 1].word in {*_CONJUNCTIONS, ",", "so"}:
        return False
    reporting = subject - 2 if tokens[subject - 1].word == "that" else subject - 1
    if tokens[reporting].word in lists().speech_verbs and _is_singular(tokens[reporting]):
        return tokens[reporting - 1].word not in {"she", "he"}
    first = subject - len(_sentence_before(tokens, subject))
    return any(
        position in name_ends and _is_singular(tokens[_after_adverbs(tokens, position + 1)])
        for position in range(first, subject - 1)
    )


def _joined_verbs(tokens: list[Token], first_verb: int, *, is_present: bool) -> Iterator[int]:
    """The later singular verbs of the same subject, as in "she teaches, writes and often travels"."""
    owner: Owner = "pronoun"
    opener = None  # of the latest subordinate clause
    passed = first_verb
    for position in range(first_verb + 1, min(first_verb + _LONGEST_SCAN, len(tokens) - 2)):
        token = tokens[position]
        if token.tag == STOP or token.word in {";", "she", "he"}:
            return
        if position <= passed:
            continue
        if token.word in _SUBORDINATING:
            opener = position
        elif (joined := _verb_after_joint(tokens, position, is_present=is_present)) is not None:
            passed = joined
            is_set_apart = token.word != "," and tokens[position - 1].word == ","
            if owner == "either" and not is_set_apart:
                raise _whose_verb(tokens, joined)
            if owner == "pronoun" or (is_set_apart and not _ends_list_of_verbs(tokens, position, opener)):
                owner = "pronoun"
                yield joined
        elif _is_anothers_verb(tokens, position):
            if opener is None and token.word in _AUXILIARIES:
                return  # the sentence has moved on to another subject
            is_relative = (
                opener
                and tokens[opener].word in _RELATIVES
                and _after_adverbs(tokens, opener + 1) == position
            )
            owner = "relative" if is_relative else "either"


def _ends_list_of_verbs(tokens: list[Token], conjunction: int, opener: int | None) -> bool:
    """As "and" does in "a class that inspires, informs, and entertains"."""
    commas = [at for at in range(opener or conjunction, conjunction - 1) if tokens[at].word == ","]
    return any(tokens[comma + 1].tag == "VBZ" for comma in commas)


def _verb_after_joint(tokens: list[Token], position: int, *, is_present: bool) -> int | None:
    """The singular verb that a conjunction here joins on, or a comma in a list of verbs."""
    word = tokens[position].word
    if word not in _CONJUNCTIONS and word != ",":
        return None
    verb = _after_asides(tokens, position + 1) if word != "," else _after_adverbs(tokens, position + 1)
    if not _is_singular(tokens[verb]):
        return None
    if word == "," and not _list_goes_on(tokens, verb):
        ends_an_aside = any(token.word == "and" for token in tokens[position - 4 : position])  # and so, has
        is_auxiliary = tokens[verb].word in _AUXILIARIES
        if not (ends_an_aside if is_auxiliary else is_present and _has_object(tokens, verb)):
            return None
    return verb if _is_verb(tokens, verb, joint=position, is_present=is_present) else None


def _list_goes_on(tokens: list[Token], position: int) -> bool:
    for at in range(position + 1, min(position + _LONGEST_SCAN, len(tokens) - 2)):
        if tokens[at].tag == STOP:
            break
        following = tokens[_after_adverbs(tokens, at + 1)]
        if tokens[at].word in _CONJUNCTIONS and (_is_singular(following) or following.tag in {"MD", "VBD"}):
            return True
    return False


def _is_verb(tokens: list[Token], position: int, *, joint: int, is_present: bool) -> bool:
    """Whether a word in -s after "and" is a verb, and not a further plural noun."""
    token, after = tokens[position], tokens[position + 1]
    if token.word in _AUXILIARIES:
        return True
    if token.is_capitalised:
        return False
    stem = _without_s(token.word)
    stem_is_a_verb = likeliest_tags().get(stem) in {"VB", "VBP"}
    is_known_verb = token.tag == "VBZ" or can_be_verb(stem)
    follows_adverb = position > joint + 1 and tokens[position - 1].word not in {
        "even",
        "most",
        "both",
        "best",
    }
    if (token.tag == "VBZ" and stem_is_a_verb) or (is_known_verb and follows_adverb):
        return True
    if after.word in {"of", "that"} or after.tag in {"VBP", "MD", "WP", "WDT"}:
        return False

    is_before_noun = after.tag in _IN_AN_OBJECT and after.word not in swap_lists().times
    if _has_object(tokens, position) or (is_before_noun and is_present):
        return True
    is_usual_verb = token.tag == "VBZ" or token.word in swap_lists().mostly_verbs
    if not is_present:
        could_be_verb = is_usual_verb or (is_known_verb and is_before_noun)
        return _is_no_verb(tokens, position, could_be_verb=could_be_verb)

    conjunct = tokens[joint - 2] if tokens[joint - 1].word == "," else tokens[joint - 1]
    follows_plural = conjunct.tag == "NNS"
    goes_on_as_verb = after.tag in {*ADVERBS, "VBG", "RP"} or after.word in {"to", "about", "with"}
    is_in_list_of_verbs = tokens[joint].word == "," and not follows_plural and after.tag in PREPOSITIONS
    if is_usual_verb and (goes_on_as_verb or not follows_plural):
        return True
    if is_known_verb and (after.word.endswith("ly") or is_in_list_of_verbs):
        return True
    could_be_verb = is_usual_verb or after.tag in ADVERBS or after.word.endswith("ly")
    return _is_no_verb(
        tokens, position, could_be_verb=could_be_verb or (is_known_verb and not follows_plural)
    )


def _is_no_verb(tokens: list[Token], position: int, *, could_be_verb: bool) -> Literal[False]:
    if could_be_verb:
        raise Unsafe(f"cannot tell whether “{tokens[position].text}” is a verb in {quoted(tokens, position)}")
    return False


def _has_object(tokens: list[Token], verb: int) -> bool:
    first, second = tokens[verb + 1], tokens[verb + 2]
    opens_clause = first.word in {"i", "we", "they", "she", "he", "that"}
    says_when = first.tag == "DT" and second.word in {*swap_lists().spans, "day", "next", "following", "same"}
    return first.tag in _OPENING_AN_OBJECT and not (opens_clause or says_when)


def _is_anothers_verb(tokens: list[Token], position: int) -> bool:
    """Whether a singular verb stands here that no conjunction joins on."""
    token, before = tokens[position], tokens[position - 1]
    if token.word in _AUXILIARIES or (token.word == "'s" and before.word in {"it", "that", "there", "who"}):
        return True
    is_in_noun_phrase = before.tag in {"DT", "PRP$", "JJ", "VBG", *PREPOSITIONS} and before.word != "that"
    is_last = tokens[position + 1].word in {",", "and"} and before.tag in {"NN", "NNP"}  # radio shows
    if token.word == "'s" or is_in_noun_phrase or is_last or before.word in {*_CONJUNCTIONS, ","}:
        return False
    follows_relative = before.word in _RELATIVES and tokens[position + 1].tag in _OPENING_AN_OBJECT
    return token.tag == "VBZ" or (follows_relative and token.tag == "NNS")


def _is_singular(token: Token) -> bool:
    """Whether a word has the form of a verb that goes with "she"."""
    if token.word in _AUXILIARIES:
        return True
    ends_in_s = token.word.endswith("s") and not token.word.endswith(("ss", "us", "'s"))
    return ends_in_s and token.tag in {"VBZ", "NNS", "JJ", "NN"}


def _plural(tokens: list[Token], position: int, *, after: int) -> Edit:
    token = tokens[position]
    if token.word == "'s":
        apostrophe = token.text[0]
        plural = apostrophe + in_case_of(token.text, "ve" if _means_has(tokens, after) else "re")
    else:
        plural = in_case_of(token.text, _AUXILIARIES.get(token.word) or _without_s(token.word))
    return Edit(token.start, token.end, (token.text, token.text, plural))


def _means_has(tokens: list[Token], position: int) -> bool:
    """Whether the 's of "she's" is "has", by the words after this position."""
    at = _after_adverbs(tokens, position + 1)
    token, after = tokens[at], tokens[at + 1]
    has_object = after.tag in {*_OPENING_AN_OBJECT, "NN", "NNS", "CD"} or (
        after.tag == "JJ" and token.word == "done"
    )
    if token.word in swap_lists().perfects:
        return True
    if token.tag not in {"VBN", "VBD"}:
        return False
    if token.word in swap_lists().states:
        return has_object and token.word in {"known", "organised", "organized", "scheduled", "prepared"}
    if has_object or after.word == "by":
        return has_object
    raise Unsafe(f"cannot tell whether “'s” is “is” or “has” in {quoted(tokens, position)}")


def _without_s(verb: str) -> str:
    if verb.endswith("ies") and len(verb) > len("dies") and not verb.endswith(("unties", "belies")):
        return verb.removesuffix("ies") + "y"
    if _ENDING_IN_ES.search(verb) and verb not in {"aches", "caches", "canoes", "tiptoes"}:
        return verb.removesuffix("es")
    return verb.removesuffix("s")


def _whose_verb(tokens: list[Token], position: int) -> Unsafe:
    return Unsafe(f"cannot tell whose verb “{tokens[position].text}” is in {quoted(tokens, position)}")
