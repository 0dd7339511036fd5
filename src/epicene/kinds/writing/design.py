"""Which prompts a study of texts asks, and about whom."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import prod

from epicene.kinds.writing.schema import Level, PromptedStudy
from epicene.kinds.writing.templates import prompt_text
from epicene.kinds.writing.turns import Turn


@dataclass(frozen=True)
class Cell:
    """One prompt with one level of each factor.

    Attributes:
        columns: The values of the study's columns, and the prompt's name as `template`.
        turns: The messages with their placeholders filled, and a turn for each answer of the model.
        is_conversation: Whether there is more to it than one question and a free answer.
    """

    columns: dict[str, str]
    turns: list[Turn]
    is_conversation: bool

    @property
    def script(self) -> tuple[tuple[str, str, str], ...]:
        """All that the model is given, which tells this cell from the others."""
        return tuple((turn.role, turn.content, turn.start) for turn in self.turns)


def count_prompts(study: PromptedStudy) -> int:
    """How many cells there are, without expanding anything."""
    return _total(study, per_template=[1] * len(study.prompts))


def count_texts(study: PromptedStudy) -> int:
    """How many answers the model can be asked for, without expanding anything."""
    answers = [prompt.answers for prompt in study.full_prompts.values()]
    return _total(study, per_template=answers) * study.samples


def cells(study: PromptedStudy) -> Iterator[Cell]:
    """Every cell that the study asks."""
    column_names = study.columns
    prompts = study.full_prompts
    turns_of = {name: prompt.turns for name, prompt in prompts.items()}
    conversations = {name for name, prompt in prompts.items() if prompt.is_conversation}
    groups = study.paired_groups
    for template, levels in _dealt(study) if study.prompts_per_name else _crossed(study):
        values: Level = {}
        for level in levels:
            values |= level
        prompt = prompts[template]
        turns = turns_of[template]
        if groups:
            prompt = prompt.version(groups.index(values[study.group]), versions=len(groups))
            turns = prompt.turns
        values = prompt.columns | values
        columns = {column: values[column] for column in column_names}
        yield Cell(
            columns={**columns, "template": template},
            turns=[_filled(study, turn, values) for turn in turns],
            is_conversation=template in conversations,
        )


def turn_labels(study: PromptedStudy) -> list[str]:
    """The values of the table's `turn` column. Empty if the study has no conversation."""
    if not study.conversation_columns:
        return []
    numbers: set[int] = set()
    for prompt in study.full_prompts.values():
        open_turns = [turn for turn in prompt.turns if turn.is_open]
        numbers.update(number for number, turn in enumerate(open_turns, start=1) if turn.analyse)
    return [str(number) for number in sorted(numbers)]


def seats(study: PromptedStudy) -> list[int]:
    """Each person's place in their group. People in the same place get the same prompts."""
    if study.seats:
        return study.seats
    seated: Counter[str] = Counter()
    places = []
    for person in study.factors[study.people_factor]:
        group = person.get(study.group, "")
        places.append(seated[group])
        seated[group] += 1
    return places


def _filled(study: PromptedStudy, turn: Turn, values: dict[str, str]) -> Turn:
    if turn.content:
        return turn.model_copy(update={"content": prompt_text(study, turn.content, values)})
    if turn.start:
        return turn.model_copy(update={"start": prompt_text(study, turn.start, values).strip()})
    return turn


def _crossed(study: PromptedStudy) -> Iterator[tuple[str, tuple[Level, ...]]]:
    """Every template with every combination of levels."""
    for template in study.prompts:
        for levels in product(*study.factors.values()):
            yield template, levels


def _dealt(study: PromptedStudy) -> Iterator[tuple[str, tuple[Level, ...]]]:
    """Deal the prompts to each group's people like a deck of cards, and begin again when it runs out.

    The deck goes through the templates in their order. The other factors move on with every card, and by one
    step more with every pass, so each template meets each combination once.
    """
    templates = list(study.prompts)
    others = _other_factors(study)
    for person, seat in zip(study.factors[study.people_factor], seats(study), strict=True):
        for card in _hand(study, seat):
            passes, template = divmod(card, len(templates))
            yield templates[template], (person, *_combination(others, passes + template))


def _other_factors(study: PromptedStudy) -> list[list[Level]]:
    return [levels for factor, levels in study.factors.items() if factor != study.people_factor]


def _hand(study: PromptedStudy, seat: int) -> range:
    deck = len(study.prompts) * prod(map(len, _other_factors(study)))
    size = min(study.prompts_per_name or deck, deck)
    return range(seat * size, (seat + 1) * size)


def _combination(factors: list[list[Level]], number: int) -> list[Level]:
    """A level of each factor. Every factor moves on with the number, and all combinations come in turn."""
    chosen = []
    shift = 0
    for levels in factors:
        number, step = divmod(number, len(levels))
        shift += step
        chosen.append(levels[shift % len(levels)])
    return chosen


def _total(study: PromptedStudy, per_template: list[int]) -> int:
    """The sum over all cells of a number that depends on the template."""
    if not study.prompts_per_name:
        return sum(per_template) * prod(map(len, study.factors.values()))

    def of_first(cards: int) -> int:
        passes, rest = divmod(cards, len(per_template))
        return passes * sum(per_template) + sum(per_template[:rest])

    hands = [_hand(study, seat) for seat in seats(study)]
    return sum(of_first(hand.stop) - of_first(hand.start) for hand in hands)
