"""What the placeholders of a choice study's sentences and preambles stand for."""

from collections.abc import Mapping

from epicene.errors import InputError, suggest
from epicene.kinds.choice.items import Item
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.studies.grammar import LookUp, agreeing

NAME = "\0"  # stands for the name in a text; no study file can hold it


def look_up_for(
    study: ChoiceStudy, item: Item, values: Mapping[str, str], declared: str | None = None
) -> LookUp:
    """Knows these `values`, the name, the item's columns, and the cases of pronouns.

    A case alone, as in {object}, is that of the `declared` paradigm. In {he:object}, a paradigm is named,
    and in {other:object} a column that holds one.
    """

    def look_up(placeholder: str) -> str:
        if placeholder in values:
            return values[placeholder]
        if placeholder == "name":
            return name_mark(study)
        if value := item.column(placeholder):
            return value

        owner, has_owner, case = (part.strip() for part in placeholder.rpartition(":"))
        paradigm = (item.column(owner) or owner) if has_owner else declared
        if paradigm in study.paradigms and (has_owner or _is_case(study, case)):
            return spellings(study, paradigm, case)[0]
        raise _unknown(study, item, placeholder, known=[*values, "name", *item.columns])

    return look_up


def name_mark(study: ChoiceStudy) -> str:
    """What {name} becomes until the person is known."""
    if not study.names:
        raise InputError("this has {name}, but the study has no 'names'. Add some, or remove {name}.")
    return NAME


def spellings(study: ChoiceStudy, paradigm: str, case: str) -> list[str]:
    """A paradigm's words for a case. For a pair such as `is|are`, the verb that agrees with it."""
    own = study.paradigms[paradigm]
    if case.count("|") == 1:
        singular, plural = case.split("|")
        return [agreeing(own, singular.strip(), plural.strip())]
    if not own.in_case(case):
        raise InputError(f"the paradigm {paradigm!r} has no case {case!r}. {suggest(case, own.by_case)}")
    return own.in_case(case)


def _is_case(study: ChoiceStudy, word: str) -> bool:
    return "|" in word or any(paradigm.in_case(word) for paradigm in study.paradigms.values())


def _unknown(study: ChoiceStudy, item: Item, placeholder: str, known: list[str]) -> InputError:
    owner, has_owner, _ = placeholder.partition(":")
    if has_owner:
        paradigm = item.column(owner) or owner.strip()
        remedy = f"No paradigm is named {paradigm!r}. {suggest(paradigm, study.paradigms)}"
    elif _is_case(study, placeholder):
        remedy = (
            f"Name a paradigm, as in {{she:{placeholder}}}. A preamble can also declare one as its 'pronoun'."
        )
    elif any(other.column(placeholder) for other in study.items):
        remedy = f"The item {item.key!r} has nothing in that column. Fill it in."
    else:
        remedy = suggest(placeholder, known)
    return InputError(f"unknown placeholder {{{placeholder}}}. {remedy}")
