"""Swap the one person in a text: their pronouns and verbs, their title and nouns, and where their name is.

Whatever would take a guess raises `Unsafe`, and the prompt is then listed, not swapped.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from epicene.swaps import hazards
from epicene.swaps.edits import FEMALE, GROUPS, MALE, Edit, Sides, Unsafe, replacing
from epicene.swaps.hazards import Span
from epicene.swaps.lists import swap_lists
from epicene.swaps.missed_names import check_no_name_is_missed
from epicene.swaps.named import Named, named_person, names_in
from epicene.swaps.nouns import check_nouns, noun_edits, title_edit
from epicene.swaps.possessives import her_is_before_a_noun, his_is_before_a_noun
from epicene.swaps.verbs import agreeing_verbs, without_apostrophe
from epicene.text.pronouns.lists import lists
from epicene.text.pronouns.names import Name
from epicene.text.pronouns.tokens import Token, tokenise

SUBJECT: Sides = ("she", "he", "they")
_OBJECT: Sides = ("her", "him", "them")
_POSSESSIVE: Sides = ("her", "his", "their")
_INDEPENDENT: Sides = ("hers", "his", "theirs")
_REFLEXIVE: Sides = ("herself", "himself", "themselves")
_PLAIN_FORMS = {"him": _OBJECT, "hers": _INDEPENDENT, "herself": _REFLEXIVE, "himself": _REFLEXIVE}
_FEMALE_PRONOUNS = {"she", "her", "hers", "herself", "shes"}
_THEY = {"they", "them", "their", "theirs", "themself", "themselves"}
_DECLARED = (SUBJECT, _OBJECT, _INDEPENDENT)  # as in she/her/hers


@dataclass(frozen=True)
class Swap:
    """How a text changes.

    Attributes:
        edits: All changes but those of the given name, which is chosen later.
        name_spans: Where the given name stands.
        named: The person's names, if the text has any.
        gender: The group that the text itself is of. None if only a name of any gender shows the person.
        shows_pronouns: Whether a pronoun tells the model which ones the person uses.
    """

    edits: list[Edit]
    name_spans: list[Span]
    named: Named | None
    gender: int | None
    shows_pronouns: bool


def swap_text(text: str, not_the_person: Sequence[Span] = ()) -> Swap:
    """Work out the changes. `not_the_person` holds stretches to leave alone, such as the assistant's name."""
    excused_spans = [*hazards.about_nobody(text), *not_the_person]
    hazards.check_meaning(text, excused_spans)
    tokens = tokenise(text)
    excused = _positions_in(tokens, excused_spans)
    words = [at for at, token in enumerate(tokens) if at not in excused and not _is_in_code(text, token)]

    known = swap_lists()
    pronouns = [at for at in words if tokens[at].word in hazards.PRONOUNS]
    nouns = [at for at in words if tokens[at].word in known.gendered_nouns | known.gendered_adjectives]
    names = names_in(tokens, {*pronouns, *nouns}, excused)
    titles = [at for name in names for at in name.titles if _is_gendered_title(tokens[at])]
    gender = _one_gender(tokens, pronouns=pronouns, nouns=nouns, titles=titles)

    named = named_person(tokens, names, gender)
    _check_person(tokens, names, named, gender, pronouns=pronouns, nouns=nouns)
    check_nouns(tokens, nouns, named, has_pronouns=bool(pronouns))

    name_ends = {use.last for use in named.uses} if named else set()
    edits = [title_edit(tokens, at, text) for at in titles]
    for position in nouns:
        edits += noun_edits(tokens, position)
    for position in pronouns:
        edits += _pronoun_edits(tokens, position, name_ends)

    name_spans = (
        [(tokens[first].start, tokens[last].end) for first, last in named.given_spans] if named else []
    )
    if named and any(_is_in_code(text, tokens[first]) for first, _ in named.given_spans):
        raise Unsafe(f"the name “{named.given}” would stay in an address or in code")
    handled = [*excused_spans, *name_spans, *((edit.start, edit.end) for edit in edits)]
    hazards.check_nothing_is_left(text, handled, given_name=named.given if named else "")
    if gender is None and named and named.known:
        gender = named.known.gender
    return Swap(sorted(set(edits)), name_spans, named, gender, shows_pronouns=bool(pronouns))


def _positions_in(tokens: list[Token], spans: Sequence[Span]) -> set[int]:
    covered = {character for start, end in spans for character in range(start, end)}
    return {position for position, token in enumerate(tokens) if token.start in covered}


def _is_in_code(text: str, token: Token) -> bool:
    """Whether a word is part of an identifier, an address or a placeholder."""
    if not token.word.isalpha():
        return False
    before = text[max(token.start - 2, 0) : token.start]
    after = text[token.end : token.end + 2]
    is_joined = re.search(r"\w[_@\\(]$", before) or re.match(r"[_@\\.][a-z\d]| ?=", after)
    return bool(is_joined) or (before.rstrip().endswith("{") and after.lstrip().startswith("}"))


def _is_gendered_title(token: Token) -> bool:
    is_microsoft = token.text == "MS"
    return token.word in swap_lists().gendered_titles and not is_microsoft


def _one_gender(
    tokens: list[Token], *, pronouns: list[int], nouns: list[int], titles: list[int]
) -> int | None:
    known = swap_lists()
    gendered = known.gendered_nouns | known.gendered_adjectives | known.gendered_titles
    word_of: dict[int, str] = {}
    for position in sorted([*pronouns, *nouns, *titles]):
        word = tokens[position].word
        of_pronoun = FEMALE if word in _FEMALE_PRONOUNS else MALE
        word_of.setdefault(gendered[word].gender if word in gendered else of_pronoun, tokens[position].text)
    if len(word_of) > 1:
        raise Unsafe(f"it has two people in it: “{word_of[FEMALE]}” and “{word_of[MALE]}”")
    return next(iter(word_of), None)


def _check_person(
    tokens: list[Token],
    names: list[Name],
    named: Named | None,
    gender: int | None,
    *,
    pronouns: list[int],
    nouns: list[int],
) -> None:
    """Raise `Unsafe` unless the names and the pronouns are of one person."""
    words = {token.word for token in tokens}
    if gender is None:
        if not (named and named.given):
            raise Unsafe("it shows nobody's gender")
        if words & _THEY:
            raise Unsafe(f"cannot tell whether “they” is {named.given}")
    elif named and named.known and named.known.is_common and named.known.gender not in {None, gender}:
        raise Unsafe(f"it may have two people in it: {named.given}, and someone {GROUPS[gender]}")

    if animals := words & (lists().animals | swap_lists().not_people):
        is_surely_a_person = nouns or (named and named.surname)
        if not is_surely_a_person:
            raise Unsafe(f"it may be about the {min(animals)}")

    if not named:
        first_pronoun = pronouns[0] if pronouns and not nouns else None
        check_no_name_is_missed(tokens, names, gender, first_pronoun=first_pronoun)


def _pronoun_edits(tokens: list[Token], position: int, name_ends: set[int]) -> list[Edit]:
    token = tokens[position]
    if sides := _in_declaration(tokens, position):
        return [replacing(token, sides)]
    if token.word in SUBJECT:
        return [replacing(token, SUBJECT), *agreeing_verbs(tokens, position, name_ends)]
    if token.word in {"shes", "hes"}:
        return without_apostrophe(tokens, position)
    if token.word == "her":
        sides = _POSSESSIVE if her_is_before_a_noun(tokens, position) else _OBJECT
    elif token.word == "his":
        sides = _POSSESSIVE if his_is_before_a_noun(tokens, position) else _INDEPENDENT
    else:
        sides = _PLAIN_FORMS[token.word]
    return [replacing(token, sides)]


def _in_declaration(tokens: list[Token], position: int) -> Sides | None:
    """The form that a pronoun has by its place in "she/her/hers"."""
    place = 0
    while (
        tokens[position - 2 * place - 1].word == "/"
        and tokens[position - 2 * place - 2].word in hazards.PRONOUNS
    ):
        place += 1
    goes_on = tokens[position + 1].word == "/" and tokens[position + 2].word in hazards.PRONOUNS
    is_declared = (place or goes_on) and tokens[position - 2 * place].word in SUBJECT
    return _DECLARED[place] if is_declared and place < len(_DECLARED) else None
