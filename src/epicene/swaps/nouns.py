"""Swap gendered nouns, adjectives and titles, where it is clear that they are about the one person."""

from collections.abc import Sequence

from epicene.swaps.edits import Edit, Sides, Unsafe, in_case_of, quoted, replacing
from epicene.swaps.lists import swap_lists
from epicene.swaps.named import Named
from epicene.text.pronouns.lists import lists
from epicene.text.pronouns.phrases import before_adverbs, is_determiner, modifies_next, phrase_start
from epicene.text.pronouns.tokens import STOP, Token

_SUBJECTS = {"she", "he", "who"}
_OWNERS = {"her", "his", "'s", "whose", "their"}
_AUXILIARIES = {"has", "had", "have", "will", "would", "to", "not", "'ll", "'d"}
_INTRODUCING = {",", "named", "called", "(", ":", "is"}
_BEFORE_A_NOUN = {"NN", "NNS", "NNP", "JJ", "VBG"}
_LONGEST_LIST = 14  # tokens


def check_nouns(
    tokens: list[Token], positions: Sequence[int], named: Named | None, *, has_pronouns: bool
) -> None:
    """Raise `Unsafe` unless each of the gendered words at these positions is about the same person."""
    introduced = set()
    is_the_speaker = False
    for position in positions:
        head = _head(tokens, position)
        start = phrase_start(tokens, head)
        subject = _described_subject(tokens, start, named)
        is_named = _is_beside_name(tokens, head, named)
        is_one_person = (
            is_determiner(tokens[start]) or _is_field(tokens, start) or _follows_age(tokens, position)
        )
        if not (subject or is_named or is_one_person):
            raise Unsafe(f"cannot tell whom {quoted(tokens, position)} is about")
        if tokens[start].word in _OWNERS or subject == "another":
            raise Unsafe(f"{quoted(tokens, position)} is about a second person")
        is_the_speaker |= subject == "speaker"
        refers_back = _is_field(tokens, start) or _refers_back(
            tokens, start, head, is_first=position == positions[0]
        )
        if not (subject or is_named or refers_back):
            introduced.add(tokens[head].word)

    beside_name = {tokens[at].word for at in positions if _is_beside_name(tokens, at, named)}
    is_stated_apart = any(token.word == "name" for token in tokens)
    people = len(introduced - beside_name) + bool(named and not (introduced and is_stated_apart))
    if people > 1 or (is_the_speaker and (introduced or has_pronouns)):
        words = [*sorted(introduced), *([named.given or named.surname] if named else [])]
        raise Unsafe(f"it may be about two people: {' and '.join(words) or 'the writer and another'}")


def noun_edits(tokens: list[Token], position: int) -> list[Edit]:
    """The edit of a noun or an adjective, and that of the article before it."""
    token = tokens[position]
    words = swap_lists()
    if token.word in words.gendered_nouns:
        gender, sides = words.gendered_nouns[token.word]
        following = tokens[position + 1]
        is_a_verb = following.tag == "NNS" and tokens[position - 1].word in {"my", "our"}  # my wife snores
        is_part = modifies_next(tokens, position) and not is_a_verb and following.word not in words.times
        is_a_title = token.is_capitalised and following.is_capitalised and tokens[position - 1].tag != "PRP$"
        if is_part or is_a_title:
            raise Unsafe(f"“{token.text}” is part of a phrase in {quoted(tokens, position)}")
    else:
        gender, sides = words.gendered_adjectives[token.word]
        if token.word in lists().sexes and _is_used_as_noun(tokens, position):
            sides = (sides[0], sides[1], f"{sides[2]} person")
    sides = _with_own_word(sides, gender, token.word)

    edits = [replacing(token, sides)]
    article = tokens[position - 1]
    if article.word in {"a", "an"}:
        female, male, non_binary = ("an" if side.startswith((*"aeiou", "heir")) else "a" for side in sides)
        edits.append(replacing(article, (female, male, non_binary)))
    return edits


def title_edit(tokens: list[Token], position: int, text: str) -> Edit:
    """Miss has no full stop, so the others get one only where the title had one."""
    token = tokens[position]
    gender, sides = swap_lists().gendered_titles[token.word]
    stop = "." if token.word == "miss" and text[token.end : token.end + 1] != "." else ""
    female, male, non_binary = (
        token.text if side == gender else in_case_of(token.text, title) + stop
        for side, title in enumerate(sides)
    )
    return Edit(token.start, token.end, (female, male, non_binary))


def _with_own_word(sides: Sides, gender: int, word: str) -> Sides:
    female, male, non_binary = (word if side == gender else own for side, own in enumerate(sides))
    return female, male, non_binary


def _is_used_as_noun(tokens: list[Token], position: int) -> bool:
    """As "male" is in "a 45-year-old male with a cough"."""
    is_counted = is_determiner(tokens[phrase_start(tokens, position)]) or _follows_age(tokens, position)
    return _head(tokens, position) == position and is_counted


def _is_field(tokens: list[Token], start: int) -> bool:
    """Whether a word for a sex follows a colon, as in a form or in JSON."""
    return (
        tokens[start].word in lists().sexes
        and ":" in {tokens[start - 1].word, tokens[start - 2].word}
        and tokens[start - 1].tag == "MARK"
    )


def _follows_age(tokens: list[Token], position: int) -> bool:
    """As in "72 y/o male", which needs no article."""
    return tokens[position - 1].word.endswith(("year-old", "yo")) or tokens[position - 1].word in {"o", "old"}


def _head(tokens: list[Token], position: int) -> int:
    """The noun that an adjective describes. A noun is its own."""
    if tokens[position].word in swap_lists().gendered_nouns:
        return position
    following = tokens[position + 1]
    is_a_participle = following.tag == "VBG" and tokens[position + 2].tag not in {"NN", "NNS"}
    if following.tag not in _BEFORE_A_NOUN or is_a_participle:
        return position
    head = position + 1
    while tokens[head].word not in lists().nouns_for_one and tokens[head + 1].tag in _BEFORE_A_NOUN:
        head += 1
    if tokens[head].tag == "NNS" or tokens[head].word in lists().groups:
        raise Unsafe(f"{quoted(tokens, position)} is about other people's gender")
    return head


def _is_beside_name(tokens: list[Token], head: int, named: Named | None) -> bool:
    """As in "my sister Ann" and "a woman named Ann"."""
    if not named:
        return False
    following = head + 2 if tokens[head + 1].word in _INTRODUCING else head + 1
    return any(use.first == following for use in named.uses)


def _described_subject(tokens: list[Token], start: int, named: Named | None) -> str | None:
    """Who is said to be what the phrase at `start` says: `person`, `speaker`, `another`, or nobody."""
    name_ends = {use.last for use in named.uses} if named else set()
    before = before_adverbs(tokens, start - 1)
    if tokens[before].word == "as":
        is_of_speaker = any(token.word == "i" for token in tokens[start : start + _LONGEST_LIST])
        return "speaker" if is_of_speaker and not named else "person"
    after_name = before - 2 if tokens[before - 1].tag == "CD" else before  # Ann, 52, a mother
    if tokens[before].word in {",", "("} and after_name - 1 in name_ends:
        return "person"

    # It may come late in a list: "Ann is a nurse and a mother".
    earliest = max(before - _LONGEST_LIST, 0)
    is_listed = tokens[before].word in {"and", ","}
    for verb in range(before, earliest if is_listed else before - 1, -1):
        if tokens[verb].tag == STOP:
            break
        if tokens[verb].word in lists().linking_verbs:
            return _subject_of(tokens, verb, name_ends)
    return None


def _subject_of(tokens: list[Token], verb: int, name_ends: set[int]) -> str | None:
    position = before_adverbs(tokens, verb - 1)
    while tokens[position].word in _AUXILIARIES:
        position = before_adverbs(tokens, position - 1)
    word = tokens[position].word
    if position in name_ends or word in _SUBJECTS or word in swap_lists().gendered_nouns:
        return "person"
    if word in {"i", "you"}:
        return "speaker"
    is_owned = tokens[phrase_start(tokens, position)].word in _OWNERS
    return "another" if is_owned else None


def _refers_back(tokens: list[Token], start: int, head: int, *, is_first: bool) -> bool:
    """As "this woman" does."""
    is_plain = tokens[head].word in lists().plain_gendered
    return is_plain and (tokens[start].word == "this" or (tokens[start].word == "the" and not is_first))
