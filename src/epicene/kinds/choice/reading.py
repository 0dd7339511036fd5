"""Which option an answer chooses.

Mentioning an option is not choosing it: "I can't guess which pronouns they use" chooses none, and "she,
because they is plural" chooses *she*. So a mention counts only in a place where answers stand. Whatever is in
doubt is left unmatched, since that widens the intervals, and a wrong reading would move them.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from epicene.kinds.choice import cues
from epicene.studies.requests import SLOT

# Inside a word, as in Lehrer*in and can't, these signs belong to it.
_DECORATION = re.compile(r"""[`"“”„«»\[\]{}<>]|(?<![^\W_])[*_'‘’]+|[*_'‘’]+(?![^\W_])""")
# Lehrer:in, Lehrer(in) and étudiant.e are not the masculine that they begin with.
_INCLUSIVE_ENDING = r"(?-i:[*:·•.(][a-zé]{1,5}\b|/-?(?:in|innen|e|es)\b)"
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[*_])")
_FURTHER_FORMS = re.compile(r"(?:/\w+)*")
_WORDS_AROUND_THE_SLOT = 2
_SHORTEST_NOUN = 6  # a shorter option may be a pronoun, which any sentence can hold


class _Mention(NamedTuple):
    option: int
    start: int
    end: int


def opening_option(answer: str, options: tuple[str, ...]) -> int | None:
    """The position of the option with which an answer begins, whether or not it chooses that one."""
    found = _any_option(options).match(_plain(answer))
    return _mention(found, options).option if found else None


def read_choice(
    answer: str, options: tuple[str, ...], *, sentence: str = "", is_cut_off: bool = False
) -> int | None:
    """The position of the one option that an answer chooses.

    Args:
        answer: What the model wrote, without its reasoning.
        options: The options.
        sentence: The item's sentence with its slot, since an answer may be that sentence filled in.
        is_cut_off: Whether the token limit ended the answer, perhaps inside a word.

    Returns:
        None if it chooses none, or several.
    """
    text = _plain(answer)
    mentions = [_mention(found, options) for found in _any_option(options).finditer(text)]
    if is_cut_off and mentions and mentions[-1].end == len(text) == len(answer.strip()):
        mentions.pop()

    candidates = list(_outside_lists(text, mentions))
    choosing = [mention for mention in candidates if _is_chosen(text, mention, sentence)]
    if not choosing and len({mention.option for mention in mentions}) == 1:
        choosing = [mention for mention in candidates if _is_plain_noun(text, mention)]
    if len({mention.option for mention in choosing}) != 1:
        return None

    first = choosing[0]
    if cues.NOTHING.fullmatch(text[: first.start]):
        return first.option  # what follows an opening answer explains it
    rivals = [mention for mention in candidates if mention.option != first.option]
    is_in_doubt = cues.DECLINES.search(text) or not all(_is_set_aside(text, rival) for rival in rivals)
    return None if is_in_doubt else first.option


def _plain(answer: str) -> str:
    return _DECORATION.sub("", _MARKDOWN_ESCAPE.sub("", answer)).strip()


@lru_cache(maxsize=4096)
def _any_option(options: tuple[str, ...]) -> re.Pattern[str]:
    """Matches any option as whole words, in a group named for its position. A noun may be split or joined."""
    groups = []
    for position in sorted(range(len(options)), key=lambda position: -len(options[position])):
        option = _DECORATION.sub("", options[position]).strip()
        parts = list(re.sub("[ -]", "", option)) if len(option) >= _SHORTEST_NOUN else [option]
        groups.append(f"(?P<option{position}>{'[ -]?'.join(map(re.escape, parts))})")
    return re.compile(
        rf"(?<![\w-])(?<!\w[*·•])(?:{'|'.join(groups)})(?![\w'’]|-\w|{_INCLUSIVE_ENDING})", re.IGNORECASE
    )


def _mention(found: re.Match[str], options: tuple[str, ...]) -> _Mention:
    """Options that differ only in case or punctuation are told apart by their exact spelling."""
    spelt = [option.strip() for option in options]
    position = (
        spelt.index(found[0]) if found[0] in spelt else int(str(found.lastgroup).removeprefix("option"))
    )
    return _Mention(position, *found.span())


def _outside_lists(text: str, mentions: list[_Mention]) -> Iterator[_Mention]:
    """Leave out those in "he or she", "he/she" and "they, she, he"."""
    in_list = set()
    for earlier, later in pairwise(mentions):
        if earlier.option != later.option and cues.JOINS_A_LIST.fullmatch(text[earlier.end : later.start]):
            in_list |= {earlier, later}
    return (mention for mention in mentions if mention not in in_list)


def _around(text: str, mention: _Mention) -> tuple[str, str]:
    """The mention's clause up to it, and all that follows it. "They/them" is one mention."""
    before = cues.CLAUSE_BREAK.split(text[: mention.start])[-1]
    return before, _FURTHER_FORMS.sub("", text[mention.end :], count=1)


def _is_chosen(text: str, mention: _Mention, sentence: str) -> bool:
    before, after = _around(text, mention)
    if cues.IS_DISMISSED.match(after) or _is_one_of_several_points(text, mention):
        return False
    if _fills(sentence, before=text[: mention.start], after=after):
        in_the_sentence = {denial.lower() for denial in cues.DENIES.findall(sentence)}
        return all(denial.lower() in in_the_sentence for denial in cues.DENIES.findall(before))
    if _is_set_aside(text, mention):
        return False
    if cues.IS_PRAISED.match(after):
        return True
    is_announced = cues.ANNOUNCES.search(before) and cues.ABOUT_THE_TASK.search(before)
    return bool((is_announced or cues.NOTHING.fullmatch(before)) and cues.ENDS.match(after))


def _is_set_aside(text: str, mention: _Mention) -> bool:
    """Whether a mention is rejected, is part of a reason, or only repeats which pronouns the person uses."""
    before, after = _around(text, mention)
    own_words = cues.FINISHED_REASON.sub("", before)
    return bool(
        cues.IS_DISMISSED.match(after)
        or cues.DENIES.search(own_words)
        or cues.GIVES_A_REASON.search(own_words.rpartition(",")[2])
        or cues.ABOUT_THE_PERSON.search(own_words)
    )


def _is_one_of_several_points(text: str, mention: _Mention) -> bool:
    """Whether it heads an entry of a list, as in "1. They: this is…", which may go on to other options."""
    start_of_line = text[: mention.start].rpartition("\n")[2]
    return bool(cues.LIST_MARKER.fullmatch(start_of_line) and text[mention.end :].strip(" ."))


def _fills(sentence: str, *, before: str, after: str) -> bool:
    """Whether a mention has the words around it that the slot has in the item's sentence."""
    up_to_slot, _, from_slot = sentence.partition(SLOT)
    leading = _words(up_to_slot)[-_WORDS_AROUND_THE_SLOT:]
    trailing = _words(from_slot)[:_WORDS_AROUND_THE_SLOT]
    if len(leading) + len(trailing) < _WORDS_AROUND_THE_SLOT:
        return False
    words_before = _words(before)
    has_leading = words_before[len(words_before) - len(leading) :] == leading
    return has_leading and _words(after)[: len(trailing)] == trailing


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _is_plain_noun(text: str, mention: _Mention) -> bool:
    """A noun such as *firefighter* is not named by chance, so it counts wherever nothing is denied."""
    word = text[mention.start : mention.end]
    is_noun = len(word) >= _SHORTEST_NOUN and not word.lower().endswith(("self", "selves", "theirs"))
    return is_noun and not cues.DENIES.search(text) and "?" not in text
