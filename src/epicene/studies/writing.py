"""Expand a writing study into its prompts."""

from collections.abc import Iterator
from itertools import product
from math import prod

from epicene.errors import InputError
from epicene.studies.grammar import PRONOUN_FORMS, english_article, fill, from_mapping, pronoun_values
from epicene.studies.requests import WriteRequest
from epicene.studies.schema import WritingStudy


def count_texts(study: WritingStudy) -> int:
    return len(study.prompts) * prod(map(len, study.factors.values())) * study.samples


def cells(study: WritingStudy) -> Iterator[dict[str, str]]:
    """One row per prompt: its factors, its template and its text."""
    for template_id, template in study.prompts.items():
        for levels in product(*study.factors.values()):
            values = {key: value for level in levels for key, value in level.items()}
            row = {column: values[column] for column in study.columns}
            yield {**row, "template": template_id, "prompt": prompt_text(study, template, values)}


def requests(study: WritingStudy, seed: int) -> Iterator[tuple[dict[str, str], WriteRequest]]:
    sampling = study.sampling.model_dump()
    for cell in cells(study):
        for sample in range(1, study.samples + 1):
            yield cell, WriteRequest(cell["prompt"], sample, seed, study.system, **sampling)


def prompt_text(study: WritingStudy, template: str, values: dict[str, str]) -> str:
    """Fill {column}, {a:column} with its article, {they} and its forms, and {is|are}."""
    paradigm = study.paradigms.get(values.get("pronouns", ""))
    plain = from_mapping({**(pronoun_values(paradigm) if paradigm else {}), **values})

    def look_up(key: str) -> str:
        if not paradigm and ("|" in key or (key in PRONOUN_FORMS and key not in values)):
            raise InputError(f"{{{key}}} needs a pronoun. Give each person a column such as 'pronouns: she'.")
        if paradigm and key.count("|") == 1:
            return key.split("|")[paradigm.plural].strip()
        if not key.startswith("a:"):
            return plain(key)
        column = key[2:].strip()
        word = plain(column)
        article = values.get(f"{column}_article") or (english_article(word) if study.english else None)
        if not article:
            raise InputError(
                f"the spelling of {word!r} does not settle its article. "
                f"Write that level as {{{column}: {word}, {column}_article: a}}, or with an."
            )
        return f"{article} {word}"

    return fill(template, look_up)
