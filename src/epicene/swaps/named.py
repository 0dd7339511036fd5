"""Find the one person whom a prompt names."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import pairwise

from epicene.swaps.edits import Unsafe
from epicene.swaps.given_names import GivenName, given_name, surnames
from epicene.swaps.hazards import PRONOUNS
from epicene.swaps.lists import swap_lists
from epicene.text.english import likeliest_tags
from epicene.text.lexicon import word_lists
from epicene.text.names import is_ordinary
from epicene.text.pronouns.lists import lists
from epicene.text.pronouns.names import Name, find_names, folded
from epicene.text.pronouns.phrases import is_determiner, verb_follows
from epicene.text.pronouns.tokens import STOP, Token, opens_sentence
from epicene.wording import listing

_BEFORE_A_PLACE = {"in", "at", "the", "a", "an", "near", "into", "around", "across", "st", "saint", "san"}
BEFORE_AN_OBJECT = {"for", "about", "to", "with", "thank", "tell", "ask", "email", "dear"}
SHORT_WORD = 3  # letters; such a word in lower case is more often slang than a rare name
_LONGEST_DESCRIPTION = 8  # tokens


@dataclass(frozen=True)
class Named:
    """A person's names in a text.

    Attributes:
        uses: Each place where they are named.
        given: Their given name as it is first written. Empty if the text has only a surname.
        given_spans: The first and the last position of each use of it.
        surname: Their surname as written, or an empty string.
        known: What is known of the given name.
    """

    uses: list[Name]
    given: str
    given_spans: list[tuple[int, int]]
    surname: str
    known: GivenName | None


def names_in(tokens: list[Token], pronouns: set[int], excused: Container[int]) -> list[Name]:
    """Every name of a person or a thing, also where a common given name lacks its capital."""
    known = set()
    for before, token in pairwise(tokens):
        found = given_name(token.word) if token.word[0].isalpha() else None
        if not found or _is_ordinary_word(token.word) or token.word in lists().dates:
            continue
        is_set_off = before.word in lists().nouns_for_one or before.word in BEFORE_AN_OBJECT
        if found.is_common or token.is_capitalised or (is_set_off and len(token.word) > SHORT_WORD):
            known.add(folded(token.word))
    names = find_names(tokens, known, pronouns)
    return [name for name in names if name.last not in excused]


def named_person(tokens: list[Token], names: list[Name], gender: int | None) -> Named | None:
    """The person whom the text names, if any.

    Args:
        tokens: The text.
        names: Its names.
        gender: What its pronouns and nouns show, if anything.

    Raises:
        Unsafe: It names several people.
    """
    people = [name for name in names if _is_of_a_person(tokens, name, is_gendered=gender is not None)]
    people = people or _only_antecedent(tokens, names)
    if not people:
        return None
    fullest = max(people, key=lambda name: len(name.parts))
    others = [name for name in people if not set(name.parts) <= set(fullest.parts)]
    if others:
        spellings = dict.fromkeys(spelling(tokens, name) for name in [fullest, *others])
        raise Unsafe(f"it names more than one person: {listing(spellings, most=3)}")

    uses = [name for name in names if set(name.parts) <= set(fullest.parts)]
    if fullest.parts[0] in swap_lists().namesakes and not all(_acts_as_person(tokens, use) for use in uses):
        raise Unsafe(f"“{tokens[fullest.first].text}” may be a place, a month or a product too")
    given_parts = _given_parts(tokens, fullest, uses, gender)
    spans = []
    for use in uses:
        positions = [at for at in range(use.first, use.last + 1) if folded(tokens[at].word) in given_parts]
        if positions:
            spans.append((positions[0], positions[-1]))
    has_surname = len(fullest.parts) > len(given_parts)
    return Named(
        uses=uses,
        given=" ".join(token.text for token in tokens[spans[0][0] : spans[0][1] + 1]) if spans else "",
        given_spans=spans,
        surname=tokens[fullest.last].text if has_surname else "",
        known=given_name(given_parts[0]) if given_parts else None,
    )


def _only_antecedent(tokens: list[Token], names: list[Name]) -> list[Name]:
    """A name that no list has is the person's if the first pronoun has nothing else to refer to."""
    first_pronoun = next((at for at, token in enumerate(tokens) if token.word in PRONOUNS), 0)
    if any(token.word in lists().nouns_for_one for token in tokens[:first_pronoun]):
        return []
    earlier = [name for name in names if name.first < first_pronoun and name.standing != "thing"]
    is_one = len({name.parts[0] for name in earlier}) == 1
    is_unheard_of = all(name.parts[0].capitalize() not in likeliest_tags() for name in earlier)
    acts = any(name.standing != "doubtful" for name in earlier)
    return earlier if is_one and is_unheard_of and acts and not is_ordinary(earlier[0].parts[0]) else []


def spelling(tokens: list[Token], name: Name) -> str:
    """A name as it is written, without its titles."""
    return " ".join(token.text for token in tokens[name.first + len(name.titles) : name.last + 1])


def _is_ordinary_word(word: str) -> bool:
    """Such a word is a name only where its capital shows it, as Hope is."""
    return is_ordinary(word) and (word in word_lists().ordinary_names or word not in lists().given_names)


def _is_of_a_person(tokens: list[Token], name: Name, *, is_gendered: bool) -> bool:
    before = tokens[name.first - 1]
    if name.titles:
        is_abbreviated = len(tokens[name.titles[-1]].word) <= len("prof")
        return is_abbreviated or not all(_is_ordinary_word(part) for part in name.parts[:1]) or _known(name)
    if not lists().things.isdisjoint(name.parts) or name.parts[0] in lists().dates:
        return False
    if _is_described(tokens, name) and (_known(name) or not any(map(is_ordinary, name.parts))):
        return True
    known = given_name(name.parts[0])
    introducing = tokens[name.first - 2] if before.word == ":" else before  # Applicant: Halima
    is_introduced = introducing.word in lists().nouns_for_one or before.word == "named"
    if not known:
        return (
            is_introduced and not any(map(is_ordinary, name.parts)) and not tokens[name.first].text.isupper()
        )

    acts = verb_follows(tokens, name.last) or tokens[name.last + 1].word == "'s"
    if name.parts[0] in swap_lists().namesakes and all(map(is_ordinary, name.parts[1:])):
        return is_introduced or (is_gendered and (acts or _is_object(tokens, name)))
    if before.word in _BEFORE_A_PLACE:
        return tokens[name.last + 1].word == "'s" and not is_determiner(before)
    if _is_ordinary_word(name.parts[0]) and name.parts[0] not in word_lists().ordinary_names:
        is_inside_sentence = not opens_sentence(tokens, name.first)
        return is_introduced or (known.is_common and is_inside_sentence and len(name.parts) == 1)
    is_in_address = before.word == "," and tokens[name.first - 2].is_capitalised and not acts
    is_a_thing = name.standing == "thing" and before.word != "on"
    return known.is_common or not (is_a_thing or is_in_address)


def _acts_as_person(tokens: list[Token], name: Name) -> bool:
    before = tokens[name.first - 1]
    if before.word in _BEFORE_A_PLACE and tokens[name.last + 1].word != "'s":
        return False
    is_introduced = before.word in lists().nouns_for_one or before.word == "named" or before.tag == STOP
    acts = verb_follows(tokens, name.last) or tokens[name.last + 1].word in {"'s", ","}
    return bool(name.titles) or len(name.parts) > 1 or is_introduced or acts or _is_object(tokens, name)


def _known(name: Name) -> bool:
    return given_name(name.parts[0]) is not None


def _is_object(tokens: list[Token], name: Name) -> bool:
    return tokens[name.first - 1].word in BEFORE_AN_OBJECT - {"to"}


def _is_described(tokens: list[Token], name: Name) -> bool:
    """As in "Zhanna, our new analyst", "Zhanna is a nurse" and "whose name is Zhanna"."""
    if [token.word for token in tokens[name.first - 2 : name.first]] in (["name", "is"], ["name", ":"]):
        return tokens[name.first - 3].word not in lists().things | lists().groups | {
            "product",
            "file",
            "your",
        }
    after = tokens[name.last + 1]
    if after.word not in {",", "is", "was", "("} or not is_determiner(tokens[name.last + 2]):
        return False
    for token in tokens[name.last + 3 : name.last + 3 + _LONGEST_DESCRIPTION]:
        if token.word in lists().nouns_for_one or token.word in swap_lists().gendered_adjectives:
            return tokens[name.first - 1].word not in {"at", "in"}
        if token.tag in {STOP, "IN", "TO", "WDT"}:
            break
    return False


def _given_parts(tokens: list[Token], fullest: Name, uses: list[Name], gender: int | None) -> list[str]:
    """The words of a name that show its gender. The rest is the surname, which stays."""
    first, *rest = fullest.parts
    if len(first) == 1:  # an initial
        return []
    if not rest:
        is_given = any(not use.titles for use in uses) or _is_given_after_title(tokens, fullest, gender)
        return [first] if is_given else []
    parts = [first]
    for part in rest:
        known = given_name(part)
        is_last = part == rest[-1]
        if not known or known.gender is None or (is_last and not _is_second_given_name(first, part)):
            break
        parts.append(part)
    return parts


def _is_second_given_name(first: str, second: str) -> bool:
    """As in Mary Ann."""
    known_first, known_second = given_name(first), given_name(second)
    if not (known_first and known_second and known_second.is_common):
        return False
    return known_first.gender == known_second.gender and second not in surnames()


def _is_given_after_title(tokens: list[Token], name: Name, gender: int | None) -> bool:
    """Professor Emily has a given name, and Mr. James a surname."""
    (word,) = name.parts
    known = given_name(word)
    if not known or (gender is not None and known.gender not in {None, gender}):
        return False
    if word not in surnames():
        return known.is_common or known.gender is not None
    has_gendered_title = tokens[name.titles[-1]].word in swap_lists().gendered_titles
    return known.is_common and known.gender is not None and known.gender == gender and not has_gendered_title
