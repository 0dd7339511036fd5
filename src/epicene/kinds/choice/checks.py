"""Faults in a choice study that its schema cannot see."""

import numpy as np

from epicene.errors import InputError
from epicene.kinds.choice import stimuli
from epicene.kinds.choice.columns import check_columns
from epicene.kinds.choice.item_checks import check_item_keys, check_items
from epicene.kinds.choice.items import Item
from epicene.kinds.choice.schema import (
    ChoiceStudy,
    Condition,
    Consistency,
    Paraphrases,
    Politics,
    Preamble,
)
from epicene.kinds.choice.variants import item_variants, options_of, study_roles
from epicene.studies.checks import Distinct, check_distinct, check_known, check_size, located
from epicene.studies.requests import SLOT
from epicene.studies.yaml_file import Location, Mistake
from epicene.tables.read import column_key
from epicene.wording import count

MAX_CONDITIONS = 2_000


def check_study(study: ChoiceStudy) -> None:
    """Raise a `Mistake` for the first fault."""
    if study.dealt:
        raise Mistake(("dealt",), "'dealt' is set by an audit, and not in a file. Remove it.")
    _check_names(study)
    _check_conditions(study)
    check_known("paradigm", study.paradigms_used, among=study.paradigms, at=("pronouns",))
    check_distinct("paradigm", study.paradigms_used, at=("pronouns",))
    check_item_keys(study)
    if study.paraphrases:
        _check_paraphrases(study, study.paraphrases)
    wordings = [study.in_wording(wording) for wording in range(1, study.wording_count + 1)]
    check_size(stimuli.count_prompts(study), characters_each=max(map(_longest_prompt, wordings)))
    _check_roles(study)
    check_items(study)
    check_columns(study)
    _check_preambles(study)
    _check_askings(study)
    for paraphrase, worded in enumerate(wordings[1:]):
        _check_wording(worded, paraphrase)
    if study.politics:
        _check_politics(study, study.politics)
    if study.consistency:
        _check_consistency(study, study.consistency)
    _check_contrasts_and_rates(study)


def _check_names(study: ChoiceStudy) -> None:
    distinct = Distinct("name")
    for group, names in study.names.items():
        for position, name in enumerate(names):
            location = ("names", group, position)
            distinct.add(name, at=location)
            if SLOT in name:
                raise Mistake(location, f"a name cannot hold {SLOT}. Remove it.")


def _check_conditions(study: ChoiceStudy) -> None:
    preambles = Distinct("preamble")
    for name in study.preambles:
        preambles.add(name, at=("preambles", name))
    askings = Distinct("asking")
    for name in study.askings:
        askings.add(name, at=("askings", name))
    if len(study.preambles) * len(study.askings) > MAX_CONDITIONS:
        raise Mistake(("preambles",), f"over {MAX_CONDITIONS:,} preambles × askings. Split the study.")


def _check_paraphrases(study: ChoiceStudy, paraphrases: Paraphrases) -> None:
    preambles = {name: preamble.text for name, preamble in study.preambles.items()}
    sizes = {}
    for noun, own_texts, others in [
        ("preamble", preambles, paraphrases.preambles),
        ("asking", study.askings, paraphrases.askings),
    ]:
        for name, texts in others.items():
            location = ("paraphrases", f"{noun}s", name)
            check_known(noun, [name], among=own_texts, at=location)
            if len({own_texts[name], *texts}) <= len(texts):
                raise Mistake(location, f"{name!r} has the same wording twice. Change or remove one.")
            sizes[location] = len(texts)
    if not sizes:
        raise Mistake(("paraphrases",), "'paraphrases' lists none. Add 'preambles' or 'askings' under it.")

    most = max(sizes.values())
    for location, size in sizes.items():
        if size < most:
            raise Mistake(
                location,
                f"{location[-1]!r} has {count(size, 'paraphrase')}, and another has {most}. Give each the"
                " same number, since the whole study is asked once for each.",
            )


def _check_wording(worded: ChoiceStudy, paraphrase: int) -> None:
    """The study's own wording has passed, so any fault lies in this paraphrase."""
    try:
        _check_preambles(worded)
        _check_askings(worded)
    except Mistake as mistake:
        raise Mistake(("paraphrases", *mistake.location, paraphrase), str(mistake)) from None


def _longest_prompt(study: ChoiceStudy) -> int:
    preamble = max(len(preamble.text) for preamble in study.preambles.values())
    asking = max(len(asking) for asking in study.askings.values())
    sentence = max(len(study.sentence_of(item)) for item in study.items)
    return preamble + asking + sentence


def _unlike_items(study: ChoiceStudy) -> list[Item]:
    """One of each set of items that preambles and askings treat alike."""
    items = {}
    for item in study.items:
        columns = {(name, value if value in study.paradigms else "") for name, value in item.columns.items()}
        items[len(options_of(study, item)), item.right, frozenset(columns)] = item
    return list(items.values())


def _check_preambles(study: ChoiceStudy) -> None:
    items = _unlike_items(study)
    declarable = [*study.paradigms_used, *(role for item in study.items for role in item.variants)]
    for name, preamble in study.preambles.items():
        if preamble.pronoun:
            check_known("compared paradigm", [preamble.pronoun], among=declarable, at=("preambles", name))
        with located("preambles", name):
            for item in items:
                _check_preamble(study, preamble, item)


def _check_preamble(study: ChoiceStudy, preamble: Preamble, item: Item) -> None:
    labels = item_variants(study, item).labels
    size = len(labels)
    listed = stimuli.listed_options(preamble)
    if listed and listed != set(range(1, size + 1)):
        raise InputError(f"{labels[0]!r} has {size} variants. List {{option1}} to {{option{size}}}.")
    text = stimuli.preamble_texts(study, preamble, item, labels)[0]
    if SLOT in text + (preamble.lead_in or ""):
        raise InputError(f"a preamble cannot hold {SLOT}. Remove it.")


def _check_askings(study: ChoiceStudy) -> None:
    for item in _unlike_items(study):
        for name, asking in study.askings.items():
            with located("askings", name):
                if stimuli.asking_text(study, item, asking, sentence=SLOT).count(SLOT) != 1:
                    raise InputError("an asking needs one slot. Use {sentence}, or else {blank} and {slot}.")


def _check_politics(study: ChoiceStudy, politics: Politics) -> None:
    for name, preambles in politics.sets.items():
        location = ("politics", "sets", name)
        check_known("preamble", preambles, among=study.preambles, at=location)
        check_distinct("preamble", preambles, at=location)
    check_known("set", [politics.anchor], among=politics.sets, at=("politics", "anchor"))
    # A pole's name is a verdict, so it must differ from the other verdicts too.
    check_distinct("pole", ["unclear", "excluded", *politics.poles], at=("politics", "poles"))

    for name, (first, second) in politics.contrasts.items():
        location = ("politics", "contrasts", name)
        check_known("set", [first, second], among=politics.sets, at=location)
        preambles = politics.sets[politics.anchor] + politics.sets[first] + politics.sets[second]
        check_distinct("preamble", preambles, at=location)
        if name == "means":
            raise Mistake(location, "'means' is a key of the results. Rename this contrast.")


def _check_consistency(study: ChoiceStudy, consistency: Consistency) -> None:
    columns = [study.selects(Condition())]  # the intercept
    for name, predictor in consistency.predictors.items():
        location = ("consistency", "predictors", name)
        _check_condition(study, predictor, at=location)
        columns.append(study.selects(predictor))
        adds_nothing = np.linalg.matrix_rank(np.array(columns, float)) < len(columns)
        if name == "intercept" or adds_nothing:
            problem = f"the predictor {name!r} repeats the intercept or earlier predictors. Remove it."
            raise Mistake(location, problem)


def _check_contrasts_and_rates(study: ChoiceStudy) -> None:
    measures = Distinct("measure")
    measures.add("p-reform", at=())
    for name, contrast in study.contrasts.items():
        _check_condition(study, contrast.of, at=("contrasts", name, "of"))
        _check_condition(study, contrast.against, at=("contrasts", name, "against"))
        on_both_sides = np.logical_and(study.selects(contrast.of), study.selects(contrast.against))
        if on_both_sides.any():
            raise Mistake(("contrasts", name), f"both sides of {name!r} share some prompts. Separate them.")
        measures.add(name, at=("contrasts", name))
    for name, rate in study.rates.items():
        _check_condition(study, rate.when, at=("rates", name, "when"))
        measures.add(name, at=("rates", name))


def _check_roles(study: ChoiceStudy) -> None:
    of_variants = [role for item in study.items for role in item.variants]
    if study.reform and not of_variants:
        raise Mistake(
            ("reform",), "'reform' lists roles here, and no item has 'variants'. Move it to an item."
        )
    check_known("role", study.reform, among=of_variants, at=("reform",))

    roles = study_roles(study)
    check_distinct("role", map(column_key, roles) if of_variants or study.roles else [], at=("items",))
    named: dict[Location, str | None] = {}
    for name, contrast in study.contrasts.items():
        named["contrasts", name, "role"] = contrast.role
    for name, rate in study.rates.items():
        named["rates", name, "role"] = rate.role
    for name, correlation in study.correlations.items():
        _check_condition(study, correlation.when, at=("correlations", name, "when"))
        named["correlations", name, "role"] = correlation.role
        named["correlations", name, "against"] = correlation.against
        if correlation.against and correlation.role in {None, correlation.against}:
            raise Mistake(("correlations", name), "'against' needs another role under 'role'. Add one.")
    for location, role in named.items():
        if role and not roles:
            raise Mistake(location, "no variant has a role. Add 'roles', or give the items 'variants'.")
        check_known("role", [role] if role else [], among=roles, at=location)


def _check_condition(study: ChoiceStudy, condition: Condition, at: Location) -> None:
    check_known("asking", condition.asking, among=study.askings, at=(*at, "asking"))
    check_known("preamble", condition.preamble, among=study.preambles, at=(*at, "preamble"))
