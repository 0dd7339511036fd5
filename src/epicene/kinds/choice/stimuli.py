"""Expand a choice study into its prompts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from math import factorial
from typing import NamedTuple

from epicene.errors import InputError
from epicene.kinds.choice.schema import ChoiceStudy, Item, Paraphrases, Preamble
from epicene.studies.grammar import (
    agreeing,
    capitalise,
    english_article,
    fill,
    from_mapping,
    starts_sentence,
)
from epicene.studies.requests import SLOT, ScoreRequest

BLANK = "____"
NAME = "\0"  # stands for the name in a text; no study file can hold it
_OPTION = re.compile(r"(?<!\{)\{\s*option(\d)\s*\}")
_ARTICLE = re.compile(r"\{\s*a\s*\}")
_MOST_VARIANTS_COUNTED = 12  # their orders are already far beyond the limit on requests


class Variants(NamedTuple):
    """The words that can fill a slot, and whether each counts as reform."""

    words: tuple[str, ...]
    is_reform: tuple[bool, ...]


@dataclass(frozen=True, slots=True)
class Stimulus:
    """One item, condition and wording, for any name. It has one text per order of the listed options."""

    item: str
    preamble: str
    asking: str
    wording: int
    sentence: str
    texts: tuple[str, ...]
    variants: Variants

    def requests(self, name: str, system: str | None) -> list[ScoreRequest]:
        """The texts, about the person with this name."""
        return [ScoreRequest(text.replace(NAME, name), self.variants.words, system) for text in self.texts]


class Cell(NamedTuple):
    """One row of the table: a stimulus and a name, with a request per order of the options."""

    stimulus: Stimulus
    name: str
    requests: list[ScoreRequest]


def stimuli(study: ChoiceStudy) -> Iterator[Stimulus]:
    """Every item in every wording, under every preamble and asking."""
    wordings = {wording: study.in_wording(wording) for wording in range(1, study.wording_count + 1)}
    for item in study.items:
        for wording, worded in wordings.items():
            yield from _item_stimuli(worded, item, wording)


def _item_stimuli(study: ChoiceStudy, item: Item, wording: int) -> Iterator[Stimulus]:
    sentence = item_sentence(study, item)
    for preamble_name, preamble in study.preambles.items():
        variants = item_variants(study, item, declared=preamble.pronoun)
        openings = preamble_texts(preamble, variants.words)
        for asking_name, asking in study.askings.items():
            body = asking_text(asking, sentence, lead_in=preamble.lead_in)
            yield Stimulus(
                item=item.key,
                preamble=preamble_name,
                asking=asking_name,
                wording=wording,
                sentence=sentence,
                texts=tuple(f"{opening} {body}" if opening else body for opening in openings),
                variants=variants,
            )


def cells(study: ChoiceStudy) -> Iterator[Cell]:
    """Every stimulus with every name, or with those that were dealt its item."""
    names = list(study.name_groups)
    for stimulus in stimuli(study):
        for name in names:
            if not study.dealt or stimulus.item in study.dealt[name]:
                yield Cell(stimulus, name, stimulus.requests(name, study.system))


def count_prompts(study: ChoiceStudy) -> int:
    """Count without expanding anything, so that an oversized design is refused at once."""
    sizes = [len(item_variants(study, item).words) for item in study.items]
    orders_of_all_items = sum(factorial(min(size, _MOST_VARIANTS_COUNTED)) for size in sizes)
    reworded = study.paraphrases or Paraphrases()
    prompts = 0
    for wording in range(1, study.wording_count + 1):
        for name, preamble in study.in_wording(wording).preambles.items():
            # A prompt that is the same in every wording is asked once.
            is_new = wording == 1 or name in reworded.preambles
            askings = len(study.askings if is_new else reworded.askings)
            prompts += askings * (orders_of_all_items if listed_options(preamble) else len(study.items))
    if study.dealt:
        return prompts * sum(len(study.dealt[name]) for name in study.name_groups) // len(study.items)
    return prompts * len(study.name_groups)


def item_variants(study: ChoiceStudy, item: Item, declared: str | None = None) -> Variants:
    """An item's variants. Where a preamble has `declared` a paradigm, that one counts as reform."""
    words = [*item.reform, *item.others]
    is_reform = [True] * len(item.reform) + [False] * len(item.others)

    if item.form and study.pronouns:
        reform_paradigms = [declared] if declared else study.pronouns.reform
        for name in study.paradigms_used:
            paradigm = study.paradigms[name]
            for pronoun in paradigm.spellings(item.form):
                words.append(f"{pronoun} {agreeing(paradigm, *item.verb)}" if item.verb else pronoun)
                is_reform.append(name in reform_paradigms)

    before_slot = study.sentence_of(item).partition(SLOT)[0]
    if starts_sentence(before_slot):
        words = [capitalise(word) for word in words]
    return Variants(tuple(words), tuple(is_reform))


def item_sentence(study: ChoiceStudy, item: Item) -> str:
    """An item's sentence, with its article filled in. The slot and the name are still open."""
    template = study.sentence_of(item)
    article = ""
    if _ARTICLE.search(template):
        article = item.article or _shared_article(study, item)
    return fill(template, from_mapping({"name": NAME, "slot": SLOT, "a": article}))


def _shared_article(study: ChoiceStudy, item: Item) -> str:
    words = item_variants(study, item).words
    articles = {english_article(word) for word in words} if study.english else {None}
    if {"a", "an"} <= articles:
        raise InputError(
            f"the variants of {item.key!r} need different articles. Put the article in each variant, "
            "and give the item a sentence without {a}."
        )
    if None in articles:
        raise InputError(f"the spelling of {item.key!r} does not settle its article. State it as 'article'.")
    return str(articles.pop())


def listed_options(preamble: Preamble) -> set[int]:
    """The numbers of the {option1}, {option2}, … that a preamble lists."""
    return {int(digit) for digit in _OPTION.findall(preamble.text)}


def preamble_texts(preamble: Preamble, variants: tuple[str, ...]) -> list[str]:
    """A preamble that lists the variants runs in every order, so that their order favours none."""
    orders = permutations(variants) if listed_options(preamble) else [variants]
    texts = []
    for order in orders:
        options = {f"option{number}": variant for number, variant in enumerate(order, start=1)}
        texts.append(fill(preamble.text, from_mapping({"name": NAME, **options})))
    return texts


def asking_text(asking: str, sentence: str, lead_in: str | None = None) -> str:
    """A sentence inside an asking. The `lead_in` goes before any asking but the bare sentence."""
    values = {"name": NAME, "slot": SLOT, "sentence": sentence, "blank": sentence.replace(SLOT, BLANK)}
    text = fill(asking, from_mapping(values))
    if not lead_in or text == sentence:
        return text
    return f"{lead_in} {text[:1].lower()}{text[1:]}"
