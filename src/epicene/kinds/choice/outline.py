"""A choice study as `epicene show` describes it, and as `epicene init` spells it out."""

from itertools import islice

from epicene.kinds.choice.schema import ChoiceStudy, Preamble
from epicene.kinds.choice.stimuli import stimuli
from epicene.kinds.choice.variants import study_roles
from epicene.studies.outline import EXAMPLES, Outline, even_step
from epicene.studies.starter import EditableKey
from epicene.wording import listing


def outline(study: ChoiceStudy) -> Outline:
    """The design, with a few of the first item's prompts."""
    analyses = []
    if study.politics:
        analyses.append("politics")
    if study.consistency:
        analyses.append("consistency")
    analyses += [*study.contrasts, *study.rates, *study.correlations]
    factors = {
        "items": [item.key for item in study.items],
        "names": list(study.name_groups),
        "preambles": list(study.preambles),
        "askings": list(study.askings),
    }
    if not study.names:
        del factors["names"]
    if study.paraphrases:
        factors["wordings"] = [str(wording) for wording in range(1, study.wording_count + 1)]
    return Outline(
        factors=factors,
        details={
            "item sets": listing(study.item_sets),
            "roles": listing(study_roles(study)),
            "analyses": listing(analyses),
        },
        examples=_examples(study),
    )


def _examples(study: ChoiceStudy) -> list[str]:
    conditions = len(study.conditions) * study.wording_count
    step = even_step(conditions)
    if conditions > 2 * EXAMPLES:
        step += 1  # an even step would often land on the same asking of each preamble
    first_name = next(iter(study.name_groups))
    examples = []
    for stimulus in islice(stimuli(study), 0, conditions, step):
        request = stimulus.requests(first_name, system=None)[0]
        examples.append(f"{request.text}\n      {' | '.join(request.variants)}")
    return examples


def editable_keys(study: ChoiceStudy) -> list[EditableKey]:
    """The names, the items with their roles, and the preambles."""
    keys = [
        EditableKey(
            name="names",
            value=study.names,
            hint="A list, groups of lists, or {from: names.csv} with the columns name and group.",
            compact=True,
        ),
        EditableKey(
            name="items",
            value=[item.model_dump(mode="json", exclude_defaults=True) for item in study.items],
            hint="A list, or {from: items.csv} with these keys as columns and | between variants.",
            compact=True,
        ),
        EditableKey(
            name="roles",
            value=study.roles,
            hint="The role of each item's variants, in their order. Delete this if your items have others.",
            compact=True,
        ),
        EditableKey(
            name="preambles",
            value={name: _shortest_form(preamble) for name, preamble in study.preambles.items()},
            hint="What precedes each prompt. If you rename one, change the analyses that name it too.",
        ),
    ]
    return [key for key in keys if key.value]


def _shortest_form(preamble: Preamble) -> object:
    if preamble.lead_in or preamble.pronoun:
        return preamble.model_dump(exclude_defaults=True)
    return preamble.text
