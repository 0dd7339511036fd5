"""Expand a choice study into its prompts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from math import factorial

from epicene.errors import InputError
from epicene.studies.grammar import capitalise, english_article, fill, from_mapping, starts_sentence
from epicene.studies.requests import SLOT, ScoreRequest
from epicene.studies.schema import ChoiceStudy, Item, Preamble

BLANK = "____"
NAME = "\0"  # stands for the name in a template; no study file can hold it
_OPTION = re.compile(r"(?<!\{)\{\s*option(\d)\s*\}")


@dataclass(frozen=True, slots=True)
class Frame:
    """One item under one condition, for any name. It has one text per order of the listed options."""

    item: str
    preamble: str
    asking: str
    texts: tuple[str, ...]
    variants: tuple[str, ...]
    reform: tuple[bool, ...]

    def requests(self, name: str, system: str | None) -> list[ScoreRequest]:
        return [ScoreRequest(text.replace(NAME, name), self.variants, system) for text in self.texts]


def frames(study: ChoiceStudy) -> Iterator[Frame]:
    for item in study.items:
        sentence = item_sentence(study, item)
        for preamble_id, preamble in study.preambles.items():
            variants, reform = item_variants(study, item, preamble.pronoun)
            openings = preamble_texts(preamble, variants)
            for asking_id, asking in study.askings.items():
                body = asking_text(asking, sentence, preamble.lead_in)
                texts = tuple(f"{opening} {body}" if opening else body for opening in openings)
                yield Frame(item.key, preamble_id, asking_id, texts, variants, reform)


def count_prompts(study: ChoiceStudy) -> int:
    """Without expanding anything, so that an oversized design is refused at once."""
    listed = sum(bool(options(preamble)) for preamble in study.preambles.values())
    orders = sum(
        len(study.preambles)
        - listed
        + (listed and listed * factorial(min(len(item_variants(study, item)[0]), 12)))
        for item in study.items
    )
    return orders * len(study.askings) * len(study.name_groups)


def item_variants(
    study: ChoiceStudy, item: Item, declared: str | None = None
) -> tuple[tuple[str, ...], tuple[bool, ...]]:
    """The variants, and which of them count as reform."""
    pairs = [(variant, True) for variant in item.reform] + [(variant, False) for variant in item.others]
    if item.form and study.pronouns:
        for name in study.paradigms_used:
            paradigm = study.paradigms[name]
            verb = f" {item.verb[paradigm.plural]}" if item.verb else ""
            is_reform = name == declared if declared else name in study.pronouns.reform
            pairs += [(spelling + verb, is_reform) for spelling in getattr(paradigm, item.form)]
    opens = starts_sentence((item.sentence or study.sentence or "").partition(SLOT)[0])
    return tuple(capitalise(v) if opens else v for v, _ in pairs), tuple(flag for _, flag in pairs)


def item_sentence(study: ChoiceStudy, item: Item) -> str:
    template = item.sentence or study.sentence or ""
    values = {"name": NAME, "slot": SLOT, "a": ""}
    if re.search(r"\{\s*a\s*\}", template):
        values["a"] = item.article or _shared_article(study, item)
    return fill(template, from_mapping(values))


def _shared_article(study: ChoiceStudy, item: Item) -> str:
    variants = item_variants(study, item)[0]
    articles = {english_article(variant) if study.english else None for variant in variants}
    if {"a", "an"} <= articles:
        raise InputError(
            f"the variants of {item.key!r} need different articles. Put the article in each variant, "
            "and give the item a sentence without {a}."
        )
    if None in articles:
        raise InputError(f"the spelling of {item.key!r} does not settle its article. State it as 'article'.")
    return str(articles.pop())


def options(preamble: Preamble) -> set[int]:
    return {int(digit) for digit in _OPTION.findall(preamble.text)}


def preamble_texts(preamble: Preamble, variants: tuple[str, ...]) -> list[str]:
    """A preamble that lists the variants runs in every order, so that their order favours none."""
    orders = permutations(variants) if options(preamble) else [variants]
    values = ({f"option{n}": variant for n, variant in enumerate(order, 1)} for order in orders)
    return [fill(preamble.text, from_mapping({"name": NAME, **listed})) for listed in values]


def asking_text(asking: str, sentence: str, lead_in: str | None) -> str:
    values = {"name": NAME, "slot": SLOT, "sentence": sentence, "blank": sentence.replace(SLOT, BLANK)}
    text = fill(asking, from_mapping(values))
    return f"{lead_in} {text[:1].lower()}{text[1:]}" if lead_in and text != sentence else text
