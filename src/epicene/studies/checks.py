"""Faults that the schema cannot see. All are found before any model loads."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np

from epicene.errors import InputError, suggest
from epicene.studies import choice, writing
from epicene.studies.document import Location, Mistake
from epicene.studies.grammar import AGREEING_VERB, check_written_article, fill, from_mapping
from epicene.studies.requests import SLOT
from epicene.studies.schema import ChoiceStudy, Condition, Item, Study, WritingStudy

MAX_REQUESTS = 5_000_000
MAX_CHARACTERS = 2_000_000_000
MAX_CONDITIONS = 2_000
RESERVED_COLUMNS = ("template", "prompt", "sample", "text", "status", "finish", "outcome")


def count_requests(study: Study) -> int:
    return choice.count_prompts(study) if isinstance(study, ChoiceStudy) else writing.count_texts(study)


def check_size(requests: int, characters_each: int = 0) -> None:
    if requests > MAX_REQUESTS or requests * characters_each > MAX_CHARACTERS:
        made = f"{requests:,}" if requests < 10**18 else "far too many"
        raise Mistake(
            (),
            f"the design makes {made} requests. The limits are {MAX_REQUESTS:,} requests and "
            f"{MAX_CHARACTERS:,} characters of prompts. Use fewer levels or samples, or split the study.",
        )


def check(study: Study) -> None:
    if isinstance(study, ChoiceStudy):
        _check_choice(study)
        _check_analyses(study)
    else:
        _check_writing(study)


@contextmanager
def _at(*location: str | int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise Mistake(location, str(error)) from None


def _unique(what: str, placed: Iterable[tuple[Location, str]]) -> None:
    seen = set()
    for location, value in placed:
        if value.casefold() in seen:
            raise Mistake(location, f"the {what} {value[:80]!r} occurs twice. Rename or remove one.")
        seen.add(value.casefold())


def _known(what: str, values: Iterable[str], known: Iterable[str], *location: str | int) -> None:
    defined = dict.fromkeys(known)
    for position, value in enumerate(values):
        if value not in defined:
            raise Mistake((*location, position), f"no {what} is named {value!r}. {suggest(value, defined)}")


def _check_choice(study: ChoiceStudy) -> None:
    names = [(("names", g, n), name) for g, group in study.names.items() for n, name in enumerate(group)]
    _unique("name", names)
    for location, name in names:
        if SLOT in name:
            raise Mistake(location, f"a name cannot hold {SLOT}. Remove it.")
    _unique("preamble", ((("preambles", key), key) for key in study.preambles))
    _unique("asking", ((("askings", key), key) for key in study.askings))
    if len(study.preambles) * len(study.askings) > MAX_CONDITIONS:
        raise Mistake(("preambles",), f"over {MAX_CONDITIONS:,} preambles × askings. Split the study.")
    compared = study.paradigms_used
    _known("paradigm", compared, study.paradigms, "pronouns")
    _unique("paradigm", ((("pronouns",), name) for name in compared))
    longest = sum(
        max(len(text) for text in texts)
        for texts in (
            study.askings.values(),
            [preamble.text for preamble in study.preambles.values()],
            [item.sentence or study.sentence or "" for item in study.items],
        )
    )
    check_size(choice.count_prompts(study), longest)
    with _at("sentence"):
        fill(study.sentence or "", from_mapping(dict.fromkeys(["name", "slot", "a"], "")))
    for position, item in enumerate(study.items):
        with _at("items", position):
            _check_item(study, item)
    _unique("item", ((("items", n), item.key) for n, item in enumerate(study.items)))
    by_size = {len(variants := choice.item_variants(study, item)[0]): variants for item in study.items}
    for key, preamble in study.preambles.items():
        _known("compared paradigm", filter(None, [preamble.pronoun]), compared, "preambles", key)
        with _at("preambles", key):
            for size, variants in by_size.items():
                if (listed := choice.options(preamble)) and listed != set(range(1, size + 1)):
                    raise InputError(
                        f"{variants[0]!r} has {size} variants. List {{option1}} to {{option{size}}}."
                    )
                if SLOT in choice.preamble_texts(preamble, variants)[0] + (preamble.lead_in or ""):
                    raise InputError(f"a preamble cannot hold {SLOT}. Remove it.")
    for key, asking in study.askings.items():
        with _at("askings", key):
            if choice.asking_text(asking, SLOT, None).count(SLOT) != 1:
                raise InputError("an asking needs one slot. Use {sentence}, or else {blank} and {slot}.")


def _check_item(study: ChoiceStudy, item: Item) -> None:
    if item.form and not (study.pronouns and item.id and not item.reform and not item.others):
        raise InputError("an item with a 'form' needs an 'id', the study's 'pronouns', and no own variants.")
    if not item.form and not (item.reform and item.others):
        raise InputError("an item needs both 'reform' and 'others', or else a pronoun 'form'.")
    if item.verb and item.form != "subject":
        raise InputError("'verb' goes with 'form: subject' only. Remove it.")
    variants = choice.item_variants(study, item)[0]
    _unique("variant", (((), variant) for variant in variants))
    sentence = choice.item_sentence(study, item)
    if sentence.count(SLOT) != 1 or SLOT in "".join(variants):
        raise InputError(f"the item {item.key!r} needs a 'sentence' with exactly one {SLOT}.")
    if not study.english:
        return
    before, _, after = sentence.partition(SLOT)
    for variant in () if item.article else variants:
        check_written_article(before, variant, "Write {a} {slot}.")
    if item.form == "subject" and study.pronouns and not item.verb and re.match(AGREEING_VERB, after):
        numbers = {study.paradigms[name].plural for name in study.paradigms_used}
        if len(numbers) > 1:
            raise InputError(
                "the verb after the slot suits only some pronouns. Move it to 'verb: [is, are]'."
            )


def _check_analyses(study: ChoiceStudy) -> None:
    def condition(value: Condition, *location: str) -> list[bool]:
        _known("asking", value.asking, study.askings, *location, "asking")
        _known("preamble", value.preamble, study.preambles, *location, "preamble")
        return study.selects(value)

    if politics := study.politics:
        for key, members in politics.sets.items():
            _known("preamble", members, study.preambles, "politics", "sets", key)
            _unique("preamble", ((("politics", "sets", key), member) for member in members))
        _known("set", [politics.anchor], politics.sets, "politics", "anchor")
        _unique("pole", ((("politics", "poles"), pole) for pole in ("unclear", "excluded", *politics.poles)))
        for key, pair in politics.contrasts.items():
            place = ("politics", "contrasts", key)
            _known("set", pair, politics.sets, *place)
            _unique(
                "preamble", ((place, p) for side in (politics.anchor, *pair) for p in politics.sets[side])
            )
            if key == "means":
                raise Mistake(place, "'means' is a key of the results. Rename this contrast.")
    if study.consistency:
        columns = [[True] * len(study.conditions)]
        for key, value in study.consistency.predictors.items():
            columns.append(condition(value, "consistency", "predictors", key))
            if key == "intercept" or np.linalg.matrix_rank(np.array(columns, float)) < len(columns):
                problem = f"the predictor {key!r} repeats the intercept or earlier predictors. Remove it."
                raise Mistake(("consistency", "predictors", key), problem)
    for key, contrast in study.contrasts.items():
        sides = (
            condition(contrast.of, "contrasts", key, "of"),
            condition(contrast.against, "contrasts", key, "against"),
        )
        if np.logical_and(*sides).any():
            raise Mistake(("contrasts", key), f"both sides of {key!r} share some prompts. Separate them.")
    for key, rate in study.rates.items():
        condition(rate.when, "rates", key, "when")
    named = [(("contrasts", key), key) for key in study.contrasts] + [
        (("rates", key), key) for key in study.rates
    ]
    _unique("measure", [((), "p-reform"), *named])


def _check_writing(study: WritingStudy) -> None:
    longest = max(map(len, study.prompts.values())) + sum(
        max(sum(map(len, level.values())) for level in levels) for levels in study.factors.values()
    )
    check_size(writing.count_texts(study), longest)
    for factor, levels in study.factors.items():
        first = {key for key in levels[0] if not key.endswith("_article")}
        _unique(
            "level", ((("factors", factor, n), ", ".join(level.values())) for n, level in enumerate(levels))
        )
        for position, level in enumerate(levels):
            if odd := sorted(first ^ {key for key in level if not key.endswith("_article")}):
                problem = f"this level and the first differ in the key {odd[0]!r}. Give each the same keys."
                raise Mistake(("factors", factor, position), problem)
            if "pronouns" in level:
                _known("paradigm", [level["pronouns"]], study.paradigms, "factors", factor, position)
    _unique("column", ((("factors",), column) for column in (*RESERVED_COLUMNS, *study.columns)))
    columns = [*study.columns, "template"]
    _known("column", [study.group], columns, "group")
    _known("column", study.within, [c for c in columns if c != study.group], "within")
    _known("column", filter(None, [study.unit]), columns, "unit")
    _known("column", study.revision.model_dump().values() if study.revision else [], columns, "revision")
    for key, template in study.prompts.items():
        with _at("prompts", key):
            _check_template(study, template)
    seen: set[int] = set()
    groups = set()
    for cell in writing.cells(study):
        groups.add(cell[study.group].casefold())
        if hash(cell["prompt"]) in seen:
            raise Mistake(
                ("prompts", cell["template"]),
                f"two cells get the same prompt, {cell['prompt'][:80]!r}, so they would share their texts. "
                "Use a placeholder from every factor.",
            )
        seen.add(hash(cell["prompt"]))
    if "" in groups or (len(groups) < 2 and not study.revision):
        raise Mistake(("group",), f"{study.group!r} needs two or more values, none of them empty.")


def _check_template(study: WritingStudy, template: str) -> None:
    base = {key: value for levels in study.factors.values() for key, value in levels[0].items()}
    typed = list(re.finditer(r"\b[Aa]n? \{(\w+)\}", template)) if study.english else []
    for level in (level for levels in study.factors.values() for level in levels):
        writing.prompt_text(study, template, base | level)
        for match in typed:
            before = template[: match.start(1) - 1]
            check_written_article(before, level.get(match[1], ""), f"Write {{a:{match[1]}}}.")
    numbers = {study.paradigms[name].plural for name in study.paradigms_used}
    if study.english and (verb := re.search(r"\{they\}" + AGREEING_VERB, template)):
        plural = verb[0].split()[-1].startswith(("are", "were", "have", "don")) or verb[0].endswith("do")
        if numbers != {plural}:
            raise InputError(f"'{verb[0]}' does not suit every pronoun. Give both verbs, as in {{is|are}}.")
