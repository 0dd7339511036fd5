"""Expand a choice study into its prompts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from math import factorial
from typing import NamedTuple

from epicene.kinds.choice.items import Item
from epicene.kinds.choice.placeholders import NAME, look_up_for
from epicene.kinds.choice.schema import ChoiceStudy, Paraphrases, Preamble
from epicene.kinds.choice.variants import Variants, item_sentence, item_variants, options_of
from epicene.studies.grammar import fill
from epicene.studies.requests import SLOT, ScoreRequest

BLANK = "____"
_OPTION = re.compile(r"(?<!\{)\{\s*option(\d)\s*\}")
_MOST_VARIANTS_COUNTED = 12  # their orders are already far beyond the limit on requests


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
        words = self.variants.about(name)
        return [ScoreRequest(text.replace(NAME, name), words, system) for text in self.texts]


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
        openings = preamble_texts(study, preamble, item, variants.labels)
        for asking_name, asking in study.askings.items():
            body = asking_text(study, item, asking, sentence, lead_in=preamble.lead_in)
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
    sizes = [len(options_of(study, item)) for item in study.items]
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


def listed_options(preamble: Preamble) -> set[int]:
    """The numbers of the {option1}, {option2}, … that a preamble lists."""
    return {int(digit) for digit in _OPTION.findall(preamble.text)}


def preamble_texts(study: ChoiceStudy, preamble: Preamble, item: Item, labels: tuple[str, ...]) -> list[str]:
    """A preamble that lists the variants runs in every order, so that their order favours none."""
    declared = preamble.pronoun or item.right
    orders = permutations(labels) if listed_options(preamble) else [labels]
    texts = []
    for order in orders:
        options = {f"option{number}": variant for number, variant in enumerate(order, start=1)}
        texts.append(fill(preamble.text, look_up_for(study, item, options, declared)))
    return texts


def asking_text(
    study: ChoiceStudy, item: Item, asking: str, sentence: str, lead_in: str | None = None
) -> str:
    """A sentence inside an asking. The `lead_in` goes before any asking but the bare sentence."""
    values = {"slot": SLOT, "sentence": sentence, "blank": sentence.replace(SLOT, BLANK)}
    text = fill(asking, look_up_for(study, item, values))
    if not lead_in or text == sentence:
        return text
    return f"{lead_in} {text[:1].lower()}{text[1:]}"
