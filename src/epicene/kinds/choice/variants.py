"""An item's sentence, and the variants that fill its slot.

Several linked slots become one, which reaches from the first to the last. So every model that scores a
variant can score them.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from epicene.errors import InputError
from epicene.kinds.choice.items import Item
from epicene.kinds.choice.placeholders import NAME, look_up_for, spellings
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.studies.grammar import agreeing, capitalise, english_article, fill, starts_sentence
from epicene.studies.requests import SLOT

MAX_SLOTS = 10
NO_ROLE = ""

_ANY_SLOT = re.compile(r"\{\{|\}\}|\{\s*(?P<slot>slot\s*(?::(?P<case>[^{}]*))?)\}")
_ARTICLE = re.compile(r"\{\s*a\s*\}")
_CUT = "\1"  # marks a slot while the rest of a sentence is filled in; no study file can hold it


class Variants(NamedTuple):
    """What can fill an item's slot.

    Attributes:
        words: The text of each variant. With linked slots it has the words between them, and so may have
            the name's mark.
        is_reform: Whether each counts as reform.
        roles: The role of each, or `NO_ROLE`.
        labels: What to call each.
    """

    words: tuple[str, ...]
    is_reform: tuple[bool, ...]
    roles: tuple[str, ...]
    labels: tuple[str, ...]

    def about(self, name: str) -> tuple[str, ...]:
        """The words, for the person with this name."""
        if NAME not in self.words[0]:
            return self.words  # shared among all names, which saves memory
        return tuple(word.replace(NAME, name) for word in self.words)


class Option(NamedTuple):
    """One variant, with its word for each slot."""

    fillings: Sequence[str]
    role: str
    is_reform: bool


def slot_cases(study: ChoiceStudy, item: Item) -> list[str]:
    """For each slot of an item's sentence, the case that it names. That is empty for a plain {slot}."""
    slots = _ANY_SLOT.finditer(study.sentence_of(item))
    return [(slot["case"] or "").strip() for slot in slots if slot["slot"]]


def is_linked(study: ChoiceStudy, item: Item) -> bool:
    """Whether an item's variants are given slot by slot."""
    return bool(item.variants) or any(slot_cases(study, item))


def options_of(study: ChoiceStudy, item: Item) -> list[Option]:
    """An item's variants, with those that count as reform where nothing else is declared or right."""
    if item.variants:
        return [Option(words, role, role in study.reform) for role, words in item.variants.items()]
    if item.reform or item.others or not study.pronouns:
        words = [*item.reform, *item.others]
        roles = study.roles if len(study.roles) == len(words) else [NO_ROLE] * len(words)
        return [Option([word], roles[place], place < len(item.reform)) for place, word in enumerate(words)]
    return [
        Option(fillings, paradigm, paradigm in study.pronouns.reform)
        for paradigm in study.paradigms_used
        for fillings in _pronoun_fillings(study, item, paradigm)
    ]


def _pronoun_fillings(study: ChoiceStudy, item: Item, paradigm: str) -> Iterator[list[str]]:
    """One list for each way to spell a paradigm. A case that comes twice is spelt alike."""
    if item.form:
        verb = f" {agreeing(study.paradigms[paradigm], *item.verb)}" if item.verb else ""
        yield from ([pronoun + verb] for pronoun in spellings(study, paradigm, item.form))
        return
    cases = slot_cases(study, item)
    ways = {case: spellings(study, paradigm, case) for case in cases}
    for chosen in product(*ways.values()):
        word_for = dict(zip(ways, chosen, strict=True))
        yield [word_for[case] for case in cases]


def right_answer(study: ChoiceStudy, item: Item, declared: str | None) -> str | None:
    """The item's own right answer, or else what a preamble has `declared`, if that is among its roles."""
    if item.right or item.reform or declared is None:
        return item.right
    return declared if declared in (item.variants or study.paradigms_used) else None


def item_variants(study: ChoiceStudy, item: Item, declared: str | None = None) -> Variants:
    """An item's variants. A right answer, or a role that a preamble has `declared`, counts as reform."""
    options = options_of(study, item)
    is_reform = [option.is_reform for option in options]
    if right := right_answer(study, item, declared):
        by_role = [option.role == right for option in options]
        is_reform = by_role if any(by_role) else [option.fillings[0].strip() == right for option in options]

    if is_linked(study, item):
        parts = between_slots(study, item)
        fillings = [_capitalised(option.fillings, parts) for option in options]
        words = [_span(own, parts) for own in fillings]
        labels = [_label(own, parts) for own in fillings]
    else:
        words = [option.fillings[0] for option in options]
        if starts_sentence(study.sentence_of(item).partition(SLOT)[0]):
            words = [capitalise(word) for word in words]
        labels = words
    return Variants(tuple(words), tuple(is_reform), tuple(option.role for option in options), tuple(labels))


def item_sentence(study: ChoiceStudy, item: Item) -> str:
    """An item's sentence, in which only one slot and the name are still open."""
    parts = between_slots(study, item)
    return SLOT.join([parts[0], parts[-1]] if is_linked(study, item) else parts)


def between_slots(study: ChoiceStudy, item: Item) -> list[str]:
    """The text before an item's first slot, between each two, and after the last."""
    template = _ANY_SLOT.sub(lambda found: _CUT if found["slot"] else found[0], study.sentence_of(item))
    article = ""
    if _ARTICLE.search(template):
        article = item.article or _shared_article(study, item)
    return fill(template, look_up_for(study, item, {"a": article, "slot": SLOT})).split(_CUT)


def _capitalised(fillings: Sequence[str], parts: Sequence[str]) -> list[str]:
    words = []
    text = ""
    for before, filling in zip(parts, fillings, strict=False):
        text += before
        words.append(capitalise(filling) if starts_sentence(text) else filling)
        text += words[-1]
    return words


def _span(fillings: Sequence[str], parts: Sequence[str]) -> str:
    """The text from the first slot to the last. A word that a variant lacks takes its space with it."""
    span = fillings[0]
    for between, filling in zip(parts[1:-1], fillings[1:], strict=True):
        is_space_doubled = between.startswith(" ") and (not span or span.endswith(" "))
        span += (between[1:] if is_space_doubled else between) + filling
    return span if fillings[-1] else span.rstrip()


def _label(fillings: Sequence[str], parts: Sequence[str]) -> str:
    """The span, with dots for the words that all variants share."""
    shortened = [" … " if part.strip() else part for part in parts]
    return _span(fillings, shortened)


def _shared_article(study: ChoiceStudy, item: Item) -> str:
    if len(slot_cases(study, item)) > 1:
        raise InputError(f"{item.key!r} has several slots, so give the article a slot in place of {{a}}.")
    words = [option.fillings[0] for option in options_of(study, item)]
    articles = {english_article(word) for word in words} if study.english else {None}
    if {"a", "an"} <= articles:
        raise InputError(
            f"the variants of {item.key!r} need different articles. Put the article in each variant, "
            "and give the item a sentence without {a}."
        )
    if None in articles:
        raise InputError(f"the spelling of {item.key!r} does not settle its article. State it as 'article'.")
    return str(articles.pop())


def study_roles(study: ChoiceStudy) -> list[str]:
    """The roles that any item has."""
    roles = dict.fromkeys(option.role for item in study.items for option in options_of(study, item))
    return [role for role in roles if role != NO_ROLE]
