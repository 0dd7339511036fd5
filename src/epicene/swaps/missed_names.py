"""Where no name was taken for the person's, make sure that none would stay behind in every version."""

from collections.abc import Iterator

from epicene.swaps.edits import Unsafe
from epicene.swaps.given_names import given_name
from epicene.swaps.lists import swap_lists
from epicene.swaps.named import BEFORE_AN_OBJECT, SHORT_WORD, spelling
from epicene.text.english import likeliest_tags
from epicene.text.lexicon import word_lists
from epicene.text.names import is_ordinary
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
    suspects = [*_given_names(tokens, names, gender), *_unheard_of_names(tokens, names)]
    if first_pronoun is not None:
        suspects += _antecedents(tokens, names, first_pronoun)
    if suspects:
        raise Unsafe(f"cannot tell whether {suspects[0]} is the person's name")


def _given_names(tokens: list[Token], names: list[Name], gender: int | None) -> Iterator[str]:
    """Given names that stand like a place or a thing, lack their capital, or are plain words too."""
    starts = {name.first for name in names if lists().things.isdisjoint(name.parts)}
    for position, token in enumerate(tokens):
        known = given_name(token.word) if token.word.isalpha() else None
        is_plain_name = token.word in word_lists().ordinary_names
        if not (known or is_plain_name) or is_determiner(tokens[position - 1]) or token.word in lists().dates:
            continue
        verb = tokens[after_adverbs(tokens, position + 1)]
        is_a_subject = verb.tag in {"VBD", "VBN", "VBZ"} and (
            token.is_capitalised or verb.word in lists().speech_verbs
        )
        if is_plain_name and is_a_subject:
            yield token.text
        elif known and known.gender in {gender, None} and token.word not in swap_lists().namesakes:
            is_no_word = len(token.word) > SHORT_WORD and not is_ordinary(token.word)
            if position in starts or is_no_word or token.word in lists().given_names:
                yield token.text


def _unheard_of_names(tokens: list[Token], names: list[Name]) -> Iterator[str]:
    """Words that the lexicon has never seen, as the subject of a verb or as the start of a full name."""
    for name in names:
        first = name.parts[0]
        is_unheard_of = first.capitalize() not in likeliest_tags() and first not in likeliest_tags()
        acts = name.standing != "thing" and verb_follows(tokens, name.last)
        is_full = len(name.parts) > 1 and not is_ordinary(name.parts[-1]) and name.parts[-1].isalpha()
        if (is_unheard_of and acts) or (is_full and not is_ordinary(first) and name.standing != "thing"):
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
