"""Faults in a choice study's items that their schema cannot see."""

import re

from epicene.errors import InputError, suggest
from epicene.kinds.choice.items import Item
from epicene.kinds.choice.placeholders import look_up_for
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.variants import (
    MAX_SLOTS,
    between_slots,
    is_linked,
    item_sentence,
    item_variants,
    options_of,
    slot_cases,
)
from epicene.studies.checks import Distinct, check_distinct, located
from epicene.studies.grammar import AGREEING_VERB, check_typed_article, fill
from epicene.studies.requests import SLOT
from epicene.wording import count, listing


def check_item_keys(study: ChoiceStudy) -> None:
    """Whether each item says what its variants are. Nothing else can be read of it before that."""
    for position, item in enumerate(study.items):
        with located("items", position):
            _check_source_of_variants(study, item)
            _check_slots(study, item)
            options_of(study, item)


def check_items(study: ChoiceStudy) -> None:
    """Whether each item makes good sentences, and has a reform variant and another."""
    if study.sentence and not any(item.columns or is_linked(study, item) for item in study.items):
        with located("sentence"):
            fill(study.sentence, look_up_for(study, study.items[0], {"slot": "", "a": ""}))
    distinct = Distinct("item")
    for position, item in enumerate(study.items):
        with located("items", position):
            _check_sentence(study, item)
            _check_right_answer(study, item)
            _check_sides(study, item)
            if study.english:
                _check_english(study, item)
        distinct.add(item.key, at=("items", position))


def _check_source_of_variants(study: ChoiceStudy, item: Item) -> None:
    has_listed_variants = bool(item.reform or item.others)
    cases = slot_cases(study, item)
    if item.form or any(cases):
        if has_listed_variants or item.variants or not study.pronouns:
            raise InputError(
                "an item with a 'form' or a {slot:CASE} needs the study's 'pronouns', and no own variants."
            )
        if any(cases) and (item.form or not all(cases)):
            raise InputError("one slot names its case, so each must, as in {slot:object}, with no 'form'.")
    elif item.variants:
        if has_listed_variants or len(item.variants) < 2:
            raise InputError("'variants' needs two or more roles, and goes without 'reform' and 'others'.")
    elif not (item.reform and item.others):
        raise InputError("an item needs both 'reform' and 'others', or 'variants', or else a pronoun 'form'.")
    elif study.roles and len(study.roles) != (size := len(item.reform) + len(item.others)):
        raise InputError(
            f"{item.key!r} has {size} variants, and 'roles' names {len(study.roles)}. Give the item"
            " 'variants' by role, or change 'roles'."
        )
    if item.verb and item.form != "subject":
        raise InputError("'verb' goes with 'form: subject' only. Remove it.")


def _check_slots(study: ChoiceStudy, item: Item) -> None:
    slots = len(slot_cases(study, item))
    if slots > MAX_SLOTS:
        raise InputError(f"the sentence of {item.key!r} has over {MAX_SLOTS} slots. Split it.")
    for role, words in item.variants.items():
        if len(words) != slots:
            raise InputError(
                f"{role!r} has {count(len(words), 'word')}, and the sentence has {count(slots, 'slot')}. Give"
                " one for each, as in [Die, Lehrerin], or in a spreadsheet with | between them."
            )


def _check_sentence(study: ChoiceStudy, item: Item) -> None:
    variants = item_variants(study, item).words
    check_distinct("variant", variants, at=())
    if not all(variant.strip() for variant in variants):
        raise InputError(f"a variant of {item.key!r} is empty. Let the slot take in a word beside it.")
    if item_sentence(study, item).count(SLOT) != 1 or SLOT in "".join(variants):
        raise InputError(
            f"the item {item.key!r} needs a 'sentence' with exactly one {SLOT}. For several, give it"
            " 'variants', or write {slot:CASE}."
        )


def _check_right_answer(study: ChoiceStudy, item: Item) -> None:
    if not item.right:
        return
    options = options_of(study, item)
    answers = [option.role for option in options if option.role]
    if not is_linked(study, item):
        answers += [option.fillings[0].strip() for option in options]
    if item.right not in answers:
        raise InputError(f"the right answer {item.right!r} is not offered. {suggest(item.right, answers)}")
    for name, preamble in study.preambles.items():
        if preamble.pronoun not in {None, item.right} and preamble.pronoun in answers:
            raise InputError(
                f"the right answer is {item.right!r}, but the preamble {name!r} declares"
                f" {preamble.pronoun!r}. Remove one of them."
            )


def _check_sides(study: ChoiceStudy, item: Item) -> None:
    for declared in {preamble.pronoun for preamble in study.preambles.values()} if item.variants else ():
        is_reform = item_variants(study, item, declared).is_reform
        if all(is_reform) or not any(is_reform):
            raise InputError(
                f"some of the roles {listing(item.variants)} must count as reform, and some not. List the"
                " first under the study's 'reform', or state the item's 'right' answer."
            )


def _check_english(study: ChoiceStudy, item: Item) -> None:
    parts = between_slots(study, item)
    if not item.article:
        remedy = "Write {a} {slot}." if len(parts) == 2 else "Give the article a slot of its own."
        for option in options_of(study, item):
            for before, word in zip(parts, option.fillings, strict=False):
                check_typed_article(before, word, remedy=remedy)

    if item.verb or len({study.paradigms[name].plural for name in study.paradigms_used}) < 2:
        return
    for case, after in zip(slot_cases(study, item), parts[1:], strict=False):
        if (case or item.form) in {"subject", "they"} and re.match(AGREEING_VERB, after):
            remedy = "Write it as {slot:is|are}." if case else "Move it to 'verb: [is, are]'."
            raise InputError(f"the verb after the slot suits only some pronouns. {remedy}")
