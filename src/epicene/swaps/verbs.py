"""Make verbs agree with "they": the pronoun's own, and those that are joined to it."""

from collections.abc import Container

from epicene.swaps.edits import Edit, Unsafe, in_case_of, quoted, replacing
from epicene.swaps.joined_verbs import joined_verbs, list_goes_on, whose_verb
from epicene.swaps.lists import swap_lists
from epicene.swaps.verb_forms import (
    AUXILIARIES,
    CONJUNCTIONS,
    LONGEST_SCAN,
    OPENING_AN_OBJECT,
    QUESTION_WORDS,
    SUBORDINATING,
    after_adverbs,
    after_asides,
    is_singular,
    without_s,
)
from epicene.text.pronouns.lists import lists
from epicene.text.pronouns.tokens import STOP, Token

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
_BEFORE_INVERSION = {"so", "nor", "neither", "only", "and", "but", "or", ",", "rarely", "never", "seldom"}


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
    verbs = [verb] if is_singular(tokens[verb]) or tokens[verb].word == "'s" else []
    is_inside_clause = _is_inside_clause_of_noun(tokens, subject, name_ends)
    for joined in joined_verbs(tokens, max(verb, subject), is_present=bool(verbs)):
        ends_clause = tokens[subject - 1].word in SUBORDINATING and tokens[joined - 1].word == ","
        if (is_inside_clause and joined > verb + 2) or (ends_clause and not list_goes_on(tokens, joined)):
            raise whose_verb(tokens, joined)
        verbs.append(joined)
    return [_plural(tokens, position, after=max(position, subject)) for position in verbs]


def without_apostrophe(tokens: list[Token], position: int) -> list[Edit]:
    """The edits of "shes" or "hes", as people type them."""
    plural = "theyve" if _means_has(tokens, position) else "theyre"
    joined = [_plural(tokens, at, after=at) for at in joined_verbs(tokens, position, is_present=True)]
    return [replacing(tokens[position], ("shes", "hes", plural)), *joined]


def _own_verb(tokens: list[Token], subject: int) -> int | None:
    """The position of the pronoun's finite verb. None if it has none, as in "taller than she"."""
    verb = after_asides(tokens, subject + 1)
    token = tokens[verb]
    is_surely_finite = token.tag in {"VBZ", "MD"} or token.word in {*AUXILIARIES, *_UNCHANGING, "'s"}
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


def _is_inverted(tokens: list[Token], auxiliary: int) -> bool:
    """Whether the verb before the pronoun is its own, as in "is she?" but not in "the truth is she left"."""
    token = tokens[auxiliary]
    before = tokens[auxiliary - 1]
    if token.tag == "MD" or token.word in _UNCHANGING:
        return True
    if token.word == "'s":
        return before.word in QUESTION_WORDS
    if token.word not in AUXILIARIES:
        return False
    earlier = [own.word for own in _sentence_before(tokens, auxiliary)]
    is_a_question = not QUESTION_WORDS.isdisjoint(earlier[:4])
    return before.tag in {STOP, "MARK"} or before.word in _BEFORE_INVERSION or is_a_question


def _sentence_before(tokens: list[Token], position: int) -> list[Token]:
    """The tokens of a sentence up to here, back to the last colon, semicolon or quotation mark."""
    start = position
    while tokens[start - 1].tag != STOP and tokens[start - 1].word not in {";", ":", '"'}:
        start -= 1
        if position - start > LONGEST_SCAN:
            break
    return tokens[start:position]


def _is_inside_clause_of_noun(tokens: list[Token], subject: int, name_ends: Container[int]) -> bool:
    """As in "Sam knows what she wants and works hard", where the last verb is Sam's."""
    if tokens[subject - 1].word in {*CONJUNCTIONS, ",", "so"}:
        return False
    reporting = subject - 2 if tokens[subject - 1].word == "that" else subject - 1
    if tokens[reporting].word in lists().speech_verbs and is_singular(tokens[reporting]):
        return tokens[reporting - 1].word not in {"she", "he"}
    first = subject - len(_sentence_before(tokens, subject))
    return any(
        position in name_ends and is_singular(tokens[after_adverbs(tokens, position + 1)])
        for position in range(first, subject - 1)
    )


def _plural(tokens: list[Token], position: int, *, after: int) -> Edit:
    token = tokens[position]
    if token.word == "'s":
        apostrophe = token.text[0]
        plural = apostrophe + in_case_of(token.text, "ve" if _means_has(tokens, after) else "re")
    else:
        plural = in_case_of(token.text, AUXILIARIES.get(token.word) or without_s(token.word))
    return Edit(token.start, token.end, (token.text, token.text, plural))


def _means_has(tokens: list[Token], position: int) -> bool:
    """Whether the 's of "she's" is "has", by the words after this position."""
    at = after_adverbs(tokens, position + 1)
    token, after = tokens[at], tokens[at + 1]
    has_object = after.tag in {*OPENING_AN_OBJECT, "NN", "NNS", "CD"} or (
        after.tag == "JJ" and token.word == "done"
    )
    if token.word in swap_lists().perfects:
        return True
    if token.word in {"since", "long"} and after.tag in {"VBN", "VBD"}:
        return True
    if token.tag not in {"VBN", "VBD"}:
        return token.tag in {"VB", "VBP", "NN"} and after.tag in OPENING_AN_OBJECT  # she's reset it
    if token.word in swap_lists().states:
        return has_object and token.word in {"known", "organised", "organized", "scheduled", "prepared"}
    if has_object or after.word == "by":
        return has_object
    raise Unsafe(f"cannot tell whether “'s” is “is” or “has” in {quoted(tokens, position)}")
