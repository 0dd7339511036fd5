"""Where no name was taken for the person's, make sure that none would stay behind in every version."""

from collections.abc import Iterator

from epicene.swaps.edits import Unsafe
from epicene.swaps.given_names import given_name
from epicene.swaps.lists import swap_lists
from epicene.swaps.named import BEFORE_AN_OBJECT, spelling
from epicene.text.english import likeliest_tags
from epicene.text.lexicon import word_lists
from epicene.text.pronouns.lists import lists
from epicene.text.pronouns.names import Name
from epicene.text.pronouns.phrases import after_adverbs, is_determiner, verb_follows
from epicene.text.pronouns.tokens import Token


def check_no_name_is_missed(
    tokens: list[Token], names: list[Name], gender: int | None, *, first_pronoun: int | None
) -> None:
    """Raise `Unsafe` if some word could be the person's name.

    Args:
        tokens: The text.
        names: Its names of things, and those of which that is not known.
        gender: The person's.
        first_pronoun: Where that stands, unless a gendered noun says whom it refers to.
    """
    suspects = [*_given_names(tokens, names, gender), *_acting_names(tokens, names)]
    if first_pronoun is not None:
        suspects += _antecedents(tokens, names, first_pronoun)
    if suspects:
        raise Unsafe(f"cannot tell whether {suspects[0]} is the person's name")


def _given_names(tokens: list[Token], names: list[Name], gender: int | None) -> Iterator[str]:
    """Given names of the person's gender, which stand like a place, a plain word or a thing."""
    starts = {name.first for name in names if lists().things.isdisjoint(name.parts)}
    for position, token in enumerate(tokens):
        known = given_name(token.word) if token.word.isalpha() else None
        if not known or known.gender != gender or is_determiner(tokens[position - 1]):
            continue
        if token.word in swap_lists().namesakes or token.word in lists().dates:
            continue
        is_before_verb = tokens[after_adverbs(tokens, position + 1)].tag in {"VBD", "VBN", "VBZ"}
        is_a_subject = token.is_capitalised and token.word in word_lists().ordinary_names and is_before_verb
        if position in starts or is_a_subject or token.word in lists().given_names:
            yield token.text


def _acting_names(tokens: list[Token], names: list[Name]) -> Iterator[str]:
    """Words that the lexicon has never seen, as the subject of a verb."""
    for name in names:
        is_unheard_of = (
            name.parts[0].capitalize() not in likeliest_tags() and name.parts[0] not in likeliest_tags()
        )
        if is_unheard_of and name.standing != "thing" and verb_follows(tokens, name.last):
            yield spelling(tokens, name)


def _antecedents(tokens: list[Token], names: list[Name], first_pronoun: int) -> Iterator[str]:
    """Names before the first pronoun, and unknown words in lower case that stand where a name would."""
    has_role = any(token.word in lists().roles for token in tokens[:first_pronoun])
    for name in names:
        is_a_place = name.standing == "doubtful" and has_role and len(name.parts) == 1
        is_a_verb = tokens[name.last + 1].word == "'t"
        if name.first < first_pronoun and not (name.standing == "thing" or is_a_place or is_a_verb):
            yield spelling(tokens, name)

    for position, token in enumerate(tokens[:first_pronoun]):
        is_unknown = token.text.islower() and likeliest_tags().get(token.word, "FW") in {"FW", "NNP"}
        is_a_verb = token.word.endswith(("ed", "ing", "sn", "dn"))
        before = tokens[position - 1].word
        stands_as_name = before in lists().nouns_for_one or before in {*BEFORE_AN_OBJECT, "and"}
        if token.word.isalpha() and is_unknown and stands_as_name and not is_a_verb:
            yield token.text
