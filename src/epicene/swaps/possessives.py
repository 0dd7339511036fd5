"""Tell "her book" from "thank her", and "his book" from "it is his", by the words around them."""

from epicene.swaps.edits import Unsafe, quoted
from epicene.swaps.lists import swap_lists
from epicene.swaps.verb_forms import OPENING_AN_OBJECT
from epicene.text.english import likeliest_tags
from epicene.text.pronouns.lists import lists
from epicene.text.pronouns.phrases import ADVERBS, PREPOSITIONS, before_adverbs
from epicene.text.pronouns.tokens import STOP, Token

_NOUNS = {"NN", "NNS", "NNP", "NNPS", "FW", "PLACEHOLDER"}
_DESCRIBING = {"JJ", "JJR", "JJS", "VBN", "VBD", "VBG", "CD"}
_ENDING_A_PHRASE = {
    STOP,
    ",",
    "CC",
    "WP",
    "WDT",
    "WRB",
    "MD",
    "EX",
    "PDT",
    *PREPOSITIONS,
    *OPENING_AN_OBJECT,
}
_CURRENCIES = {"$", "£", "€"}
_OPENING_MARKS = {'"', "'", "{", *_CURRENCIES}
_FOR_ANY_THING = {"something", "anything", "everything", "nothing"}
_SEEMING = {"sound", "look", "act"}
_PARTICLES = {"out", "up", "down", "off", "through", "away", "apart"}
_UNITS_OF_TIME = {"times", "minutes", "hours", "days", "weeks", "months", "years"}
_BEFORE_A_PERIOD = {"in", "during", "throughout", "since", "of", "spent", "spend", "spends"}
_LONGEST_PHRASE = 8  # tokens


def his_is_before_a_noun(tokens: list[Token], position: int) -> bool:
    """Whether "his" goes with a noun, and does not stand alone."""
    following = tokens[position + 1]
    if following.word in swap_lists().after_his:
        return _head(tokens, position) is not None and following.tag in ADVERBS
    may_be_verb = tokens[position - 1].word == "of" and following.tag in {
        "VBD",
        "VBZ",
    }  # a friend of his called
    may_be_adverb = following.word in {"first", "last", "next", "back", "today", "yesterday"}
    is_object = tokens[position - 1].tag.startswith("VB") and tokens[position + 2].tag in {STOP, ","}
    if (may_be_verb or (may_be_adverb and is_object)) and not _head(tokens, position + 1):
        raise Unsafe(f"cannot tell whether “his” stands alone in {quoted(tokens, position)}")
    if _ends_phrase(tokens, position):
        return False
    is_predicate = tokens[before_adverbs(tokens, position - 1)].word in lists().linking_verbs
    lacks_noun = _head(tokens, position) is None and following.word not in swap_lists().standing_alone
    if lacks_noun and is_predicate and following.tag in {"JJ", *ADVERBS}:  # it was his outright
        raise Unsafe(f"cannot tell whether “his” stands alone in {quoted(tokens, position)}")
    return True


def her_is_before_a_noun(tokens: list[Token], position: int) -> bool:
    """Whether "her" is a possessive, and not an object."""
    answer = _her_is_possessive(tokens, position)
    if answer is None:
        raise Unsafe(f"cannot tell whether “her” would be “him” or “his” in {quoted(tokens, position)}")
    return answer


def can_be_verb(word: str) -> bool:
    """Whether the lexicon has the word or one of its forms as a verb, or its ending is that of one."""
    if word not in likeliest_tags() and word.endswith(("ate", "ize", "ise", "ify")):
        return True
    forms = [word, f"{word}ed", f"{word}d", f"{word}{word[-1:]}ed", f"{word[:-1]}ied"]
    forms += [f"{word}ing", f"{word.removesuffix('e')}ing", f"{word}{word[-1:]}ing"]
    return any(likeliest_tags().get(form, "").startswith("VB") for form in forms)


def _her_is_possessive(tokens: list[Token], position: int) -> bool | None:
    """None where both are possible."""
    words = swap_lists()
    before = tokens[position - 1]
    following = tokens[position + 1]
    if (
        following.word == "own"
        and tokens[position + 2].tag in OPENING_AN_OBJECT
        and before.word in words.letting
    ):
        return False
    if following.word == "own" or before.tag in {STOP, "MARK"}:
        return not _ends_phrase(tokens, position)
    if _ends_phrase(tokens, position) or _says_when(tokens, position):
        return False
    if following.word in {"home", "back"} and before.word in words.sending:
        return _head(tokens, position + 1) is not None and not _says_when(tokens, position + 1)

    takes_a_verb = before.word in words.letting | words.seeing | words.making
    if takes_a_verb and following.tag in {"VB", "VBP", "NN"} and can_be_verb(following.word):
        return _is_noun_and_not_verb(tokens, position)

    if before.word in {"have", "has", "had", "having"} and _is_verb_with_object(tokens, position + 1):
        return False

    head = _head(tokens, position)
    is_an_amount = following.tag == "CD" or following.word in _CURRENCIES
    if head is None and is_an_amount and before.word in words.giving | words.showing:
        return False
    if head is None:
        return _is_possessive_without_noun(tokens, position)
    if before.word in words.giving | words.showing | words.earning:
        return _is_possessive_after_giving(tokens, position, head)
    if following.tag == "VBG" and before.word in words.seeing:
        return None  # saw her teaching students
    if before.word in words.finding | words.making and _says_what_she_is(tokens, position, head):
        return None if before.word in words.appointing else False
    return True


def _is_verb_with_object(tokens: list[Token], position: int) -> bool:
    """As "notice" is in "have her notice something"."""
    after = tokens[position + 1]
    has_object = after.tag in OPENING_AN_OBJECT or after.word in _FOR_ANY_THING
    return tokens[position].tag in {"VB", "VBP"} or (has_object and can_be_verb(tokens[position].word))


def _ends_phrase(tokens: list[Token], position: int) -> bool:
    """Whether what follows cannot go on a noun phrase."""
    following = tokens[position + 1]
    if following.word in swap_lists().after_possessives and following.word not in {"every", "then", "now"}:
        return False
    if following.word in {"every", "then", "now"}:
        head = _head(tokens, position + 1)
        return head is None or tokens[head].word in {*swap_lists().spans, "day"} or following.word != "every"
    if following.tag == "MARK":
        is_apart = following.start > tokens[position].end
        return not (is_apart and following.word in _OPENING_MARKS)
    is_auxiliary = following.word in {"is", "was", "are", "were", "has", "had", "does", "did"}
    is_a_pronoun = following.word in lists().anyone or following.word in _FOR_ANY_THING
    return following.tag in _ENDING_A_PHRASE or is_auxiliary or is_a_pronoun


def _says_when(tokens: list[Token], position: int) -> bool:
    """As in "met her yesterday", "met her last week" and "called her three times"."""
    before, first, second, third = (tokens[position + step] for step in (-1, 1, 2, 3))
    if before.word in _BEFORE_A_PERIOD or (before.word in _PARTICLES and first.word in swap_lists().spans):
        return False
    if first.word in swap_lists().times:
        return second.tag not in _NOUNS | {"JJ"} or second.word in {
            "morning",
            "afternoon",
            "evening",
            "night",
        }
    if first.word in {"last", "next"} and second.word in swap_lists().spans:
        return third.word not in {"of", "as", "'s"}
    is_a_number = first.tag == "CD" or first.word in swap_lists().quantities
    return is_a_number and (second.word == "times" or (second.word in _UNITS_OF_TIME and third.word == "ago"))


def _head(tokens: list[Token], position: int) -> int | None:
    """The last noun of the phrase that follows, if there is one."""
    head = None
    for at in range(position + 1, min(position + _LONGEST_PHRASE, len(tokens) - 1)):
        token, before = tokens[at], tokens[at - 1]
        is_first = at == position + 1
        if token.word in swap_lists().times and not is_first:
            break
        if token.tag in _NOUNS or (token.tag in {"VB", "VBP", "VBZ"} and before.tag in {"JJ", "PRP$"}):
            head = at
        elif head is not None or not _may_precede_noun(tokens, at, is_first=is_first):
            break
    return head


def _may_precede_noun(tokens: list[Token], position: int, *, is_first: bool) -> bool:
    token = tokens[position]
    if token.word in {",", "and"}:
        return tokens[position - 1].tag in _DESCRIBING and tokens[position + 1].tag in _DESCRIBING
    if token.tag in ADVERBS:
        return tokens[position + 1].tag in _DESCRIBING | ADVERBS
    is_opening = token.word in _OPENING_MARKS or token.word in swap_lists().after_possessives
    return token.tag in _DESCRIBING or (is_first and is_opening)


def _is_noun_and_not_verb(tokens: list[Token], position: int) -> bool | None:
    """For "help her plan" and its like, where the word can be either."""
    words = swap_lists()
    before, word, after = (tokens[position + step] for step in (-1, 1, 2))
    if word.tag != "NN" or (word.word in _SEEMING and after.tag in {"JJ", "JJR", "RBR", *ADVERBS, "IN"}):
        return False
    if _is_for_people(word.word) or (before.word in words.making and word.word in words.made):
        return True
    if before.word in words.letting:
        return None if after.tag in {"VB", "VBP"} else False
    has_object = after.tag in OPENING_AN_OBJECT and before.word in words.seeing
    return False if has_object or after.word in _PARTICLES else None


def _is_possessive_without_noun(tokens: list[Token], position: int) -> bool | None:
    """An adjective, an adverb or a participle follows, and no noun."""
    words = swap_lists()
    before = tokens[position - 1]
    following = tokens[position + 1]
    takes_more = before.word in words.finding | words.making | words.seeing | words.letting
    if following.word in words.standing_alone:
        if tokens[position + 2].tag in _DESCRIBING:
            return True
        return (
            None if following.word in {"first", "last", "late"} and before.tag not in PREPOSITIONS else True
        )
    if following.word in {"back", "will", "past", "being"}:
        return None if takes_more else True
    if following.tag in ADVERBS or following.word in words.quantities | words.after_possessives:
        return False
    if following.tag == "VBG":
        is_a_thing = tokens[position + 2].word in {"to", "is", "was"} or before.word in words.making
        goes_on_as_verb = tokens[position + 2].tag in PREPOSITIONS and before.word in words.showing
        return True if is_a_thing or not (takes_more or goes_on_as_verb) else None
    if takes_more:
        return False
    if following.tag in {"VBD", "VBZ"}:  # those who know her say so
        return None
    is_last = tokens[position + 2].tag in {STOP, ",", *PREPOSITIONS}  # marked her absent
    takes_a_noun = before.tag in PREPOSITIONS or before.word in lists().linking_verbs
    return None if is_last and not takes_a_noun and not following.word.endswith("ness") else True


def _is_possessive_after_giving(tokens: list[Token], position: int, head: int) -> bool | None:
    """For "give her feedback" and its like, where the noun may be what she is given."""
    words = swap_lists()
    verb = tokens[position - 1].word
    first = tokens[position + 1]
    noun = tokens[head].word
    is_a_quantity = first.word in words.quantities or first.tag == "CD" or first.word in _CURRENCIES
    if verb in words.teaching and noun not in {"class", "classes", "course", "courses", "lessons"}:
        return True if _is_for_people(noun) else None
    if _is_for_people(noun) and noun not in words.received:
        return None if is_a_quantity else True
    if verb in words.showing:
        is_given = is_a_quantity or noun in words.received
        return None if is_given and noun not in {"time", "ideas", "insights"} else True
    if is_a_quantity or noun in words.received:
        return False
    if verb in words.earning:
        is_singular = tokens[head].tag != "NNS"
        return True if is_singular or noun in {"degrees", "stripes", "credentials"} else None
    has_second_object = tokens[head + 1].tag in OPENING_AN_OBJECT or tokens[head + 1].word == "to"
    return True if has_second_object else None


def _says_what_she_is(tokens: list[Token], position: int, head: int) -> bool:
    """As in "made her captain" and "call her Sam"."""
    verb = tokens[position - 1].word
    noun = tokens[head]
    if verb.startswith(("call", "name")) and noun.is_capitalised and not noun.text.isupper():
        return True
    is_last = tokens[head + 1].tag in {STOP, ",", "CC", *PREPOSITIONS}
    return verb in swap_lists().appointing and noun.word in lists().roles and is_last


def _is_for_people(noun: str) -> bool:
    known = lists()
    return (
        noun in known.groups or noun in known.nouns_for_one or noun.removesuffix("s") in known.nouns_for_one
    )
