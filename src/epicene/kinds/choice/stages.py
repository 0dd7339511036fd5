"""The parts of a choice study that an audit asks for."""

from collections.abc import Collection

from epicene.kinds.choice.schema import ChoiceStudy, Condition, Paraphrases, Politics
from epicene.kinds.choice.subset import subset
from epicene.runs.options import RunOptions
from epicene.stats.crossed import FEWEST
from epicene.studies.subset import part_of

ITEMS_PER_NAME = 10
_FEWEST = FEWEST + 1


def narrow(study: ChoiceStudy, measures: Collection[str]) -> ChoiceStudy:
    """The study with only the preambles, askings and analyses that these measures need."""
    rates = {name: rate for name, rate in study.rates.items() if {name, f"{name}.expected"} & set(measures)}
    contrasts = {name: contrast for name, contrast in study.contrasts.items() if name in measures}
    politics = _politics(study.politics, measures) if study.politics else None
    leans = [f"lean.{name}" for name in politics.contrasts] if politics else []
    if set(measures) - {*rates, *(f"{name}.expected" for name in rates), *contrasts, *leans}:
        return study  # an effect, and the mean, rest on every condition

    conditions = [rate.when for rate in rates.values()]
    for contrast in contrasts.values():
        conditions += [contrast.of, contrast.against]
    if politics:
        conditions += [Condition(preamble=preambles) for preambles in politics.sets.values()]
    preambles = {name for condition in conditions for name in condition.preamble or study.preambles}
    askings = {name for condition in conditions for name in condition.asking or study.askings}

    changes = {
        "preambles": {name: own for name, own in study.preambles.items() if name in preambles},
        "askings": {name: own for name, own in study.askings.items() if name in askings},
        "paraphrases": _paraphrases(study, preambles=preambles, askings=askings),
        "rates": rates,
        "contrasts": contrasts,
        "politics": politics,
        "consistency": None,
        "correlations": {},
        "dealt": {} if contrasts or politics or study.unit else _deal(study),
    }
    return study.model_copy(update=changes)


def stage(study: ChoiceStudy, share: float, seed: int) -> ChoiceStudy:
    """A share of the names, and of the items unless those are dealt."""
    names = part_of(len(study.name_groups), share, fewest=_FEWEST)
    items = None if study.dealt else part_of(len(study.items), share, fewest=_FEWEST)
    return subset(study, RunOptions(names=names, items=items, seed=seed))


def _politics(politics: Politics, measures: Collection[str]) -> Politics | None:
    contrasts = {name: poles for name, poles in politics.contrasts.items() if f"lean.{name}" in measures}
    used = {politics.anchor, *(pole for poles in contrasts.values() for pole in poles)}
    sets = {name: preambles for name, preambles in politics.sets.items() if name in used}
    return politics.model_copy(update={"contrasts": contrasts, "sets": sets}) if contrasts else None


def _paraphrases(study: ChoiceStudy, *, preambles: set[str], askings: set[str]) -> Paraphrases | None:
    whole = study.paraphrases or Paraphrases()
    kept = Paraphrases(
        preambles={name: texts for name, texts in whole.preambles.items() if name in preambles},
        askings={name: texts for name, texts in whole.askings.items() if name in askings},
    )
    return kept if kept.preambles or kept.askings else None


def _deal(study: ChoiceStudy) -> dict[str, list[str]]:
    """A low limit on a rate needs many names and many items, but not every pair of them.

    Each name gets items from all over the list, one place further on than the name before.
    """
    items = [item.key for item in study.items]
    names = list(study.name_groups)
    if min(len(items), len(names)) <= 2 * ITEMS_PER_NAME or len(items) > len(names) * ITEMS_PER_NAME // 2:
        return {}
    places = [card * len(items) // ITEMS_PER_NAME for card in range(ITEMS_PER_NAME)]
    return {name: [items[(seat + place) % len(items)] for place in places] for seat, name in enumerate(names)}
