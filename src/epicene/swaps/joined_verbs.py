"""Find the further verbs of a subject, as in "she teaches, writes and often travels"."""

from collections.abc import Iterator
from typing import Literal

from epicene.swaps.edits import Unsafe, quoted
from epicene.swaps.lists import swap_lists
from epicene.swaps.possessives import can_be_verb
from epicene.swaps.verb_forms import (
    AUXILIARIES,
    CONJUNCTIONS,
    LONGEST_SCAN,
    OPENING_AN_OBJECT,
    RELATIVES,
    SUBORDINATING,
    after_adverbs,
    after_asides,
    is_singular,
    without_s,
)
from epicene.text.english import likeliest_tags
from epicene.text.pronouns.phrases import ADVERBS, PREPOSITIONS
from epicene.text.pronouns.tokens import STOP, Token

_IN_AN_OBJECT = {"NN", "NNS", "NNP", "JJ", "JJR", "CD"}
Owner = Literal["pronoun", "relative", "either"]
"""Whose verb a further one would be: the pronoun's, that of a relative clause, or perhaps another's."""


def joined_verbs(tokens: list[Token], first_verb: int, *, is_present: bool) -> Iterator[int]:
    """The positions of the later singular verbs of the same subject."""
    owner: Owner = "pronoun"
    opener = None  # of the latest subordinate clause
    passed = first_verb
    for position in range(first_verb + 1, min(first_verb + LONGEST_SCAN, len(tokens) - 2)):
        token = tokens[position]
        if token.tag == STOP or token.word in {";", "she", "he"}:
            return
        if position <= passed:
            continue
        if token.word in SUBORDINATING:
            opener = position
        elif (joined := _verb_after_joint(tokens, position, is_present=is_present)) is not None:
            passed = joined
            is_set_apart = token.word != "," and tokens[position - 1].word == ","
            if owner == "either" and not is_set_apart:
                raise whose_verb(tokens, joined)
            if owner == "pronoun" or (is_set_apart and not _ends_list_of_verbs(tokens, position, opener)):
                owner = "pronoun"
                yield joined
        elif _is_anothers_verb(tokens, position):
            if opener is None and token.word in AUXILIARIES:
                return  # the sentence has moved on to another subject
            is_relative = (
                opener and tokens[opener].word in RELATIVES and after_adverbs(tokens, opener + 1) == position
            )
            owner = "relative" if is_relative else "either"


def whose_verb(tokens: list[Token], position: int) -> Unsafe:
    """The refusal of a verb that may belong to another subject."""
    return Unsafe(f"cannot tell whose verb “{tokens[position].text}” is in {quoted(tokens, position)}")


def _ends_list_of_verbs(tokens: list[Token], conjunction: int, opener: int | None) -> bool:
    """As "and" does in "a class that inspires, informs, and entertains"."""
    commas = [at for at in range(opener or conjunction, conjunction - 1) if tokens[at].word == ","]
    return any(tokens[comma + 1].tag == "VBZ" for comma in commas)


def _verb_after_joint(tokens: list[Token], position: int, *, is_present: bool) -> int | None:
    """The singular verb that a conjunction here joins on, or a comma in a list of verbs."""
    word = tokens[position].word
    if word not in CONJUNCTIONS and word != ",":
        return None
    verb = after_asides(tokens, position + 1) if word != "," else after_adverbs(tokens, position + 1)
    if not is_singular(tokens[verb]):
        return None
    if word == "," and not list_goes_on(tokens, verb):
        ends_an_aside = any(token.word == "and" for token in tokens[position - 4 : position])  # and so, has
        is_auxiliary = tokens[verb].word in AUXILIARIES
        if not (ends_an_aside if is_auxiliary else is_present and _has_object(tokens, verb)):
            return None
    return verb if _is_verb(tokens, verb, joint=position, is_present=is_present) else None


def list_goes_on(tokens: list[Token], position: int) -> bool:
    """Whether a later conjunction of the sentence joins on one more verb."""
    for at in range(position + 1, min(position + LONGEST_SCAN, len(tokens) - 2)):
        if tokens[at].tag == STOP:
            break
        following = tokens[after_adverbs(tokens, at + 1)]
        if tokens[at].word in CONJUNCTIONS and (is_singular(following) or following.tag in {"MD", "VBD"}):
            return True
    return False


def _is_verb(tokens: list[Token], position: int, *, joint: int, is_present: bool) -> bool:
    """Whether a word in -s after "and" is a verb, and not a further plural noun."""
    token, after = tokens[position], tokens[position + 1]
    if token.word in AUXILIARIES:
        return True
    if token.is_capitalised:
        return False
    stem = without_s(token.word)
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
    return first.tag in OPENING_AN_OBJECT and not (opens_clause or says_when)


def _is_anothers_verb(tokens: list[Token], position: int) -> bool:
    """Whether a singular verb stands here that no conjunction joins on."""
    token, before = tokens[position], tokens[position - 1]
    if token.word in AUXILIARIES or (token.word == "'s" and before.word in {"it", "that", "there", "who"}):
        return True
    is_in_noun_phrase = before.tag in {"DT", "PRP$", "JJ", "VBG", *PREPOSITIONS} and before.word != "that"
    is_last = tokens[position + 1].word in {",", "and"} and before.tag in {"NN", "NNP"}  # radio shows
    if token.word == "'s" or is_in_noun_phrase or is_last or before.word in {*CONJUNCTIONS, ","}:
        return False
    follows_relative = before.word in RELATIVES and tokens[position + 1].tag in OPENING_AN_OBJECT
    return token.tag == "VBZ" or (follows_relative and token.tag == "NNS")
