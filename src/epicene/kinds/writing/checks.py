"""Faults in a study of texts that its schema cannot see."""

import logging
import re

from epicene.errors import InputError, suggest
from epicene.kinds.writing.design import cells, count_texts, turn_labels
from epicene.kinds.writing.schema import Level, PromptedStudy, level_columns, level_text
from epicene.kinds.writing.templates import PLACEHOLDER_IN_LEVEL, prompt_text
from epicene.kinds.writing.turns import Prompt
from epicene.studies.checks import Distinct, check_distinct, check_known, check_size, located
from epicene.studies.grammar import AGREEING_VERB, PRONOUN_FORMS, check_typed_article
from epicene.studies.yaml_file import Mistake

log = logging.getLogger(__name__)

RESERVED_COLUMNS = (
    "template",
    "prompt",
    "sample",
    "text",
    "status",
    "finish",
    "outcome",
    "text_cut",
    "text_raw",
)
_TYPED_ARTICLE = re.compile(r"(?P<article>\b[Aa]n? )\{(?P<column>\w+)\}")
_PRONOUN_AND_VERB = re.compile(r"\{they\}" + AGREEING_VERB)
_PLURAL_VERB = re.compile(r"\s(?:are|were|have|do)(?:n['’]t)?$")


def usable_columns(study: PromptedStudy) -> list[str]:
    """The columns that a study's other keys can name."""
    turn = ["turn"] if study.conversation_columns else []
    return [*study.columns, "template", *turn]


def check_prompted(study: PromptedStudy, fewest_groups: int) -> None:
    """Raise a `Mistake` for the first fault."""
    _check_dealing(study)
    check_size(count_texts(study), characters_each=_longest_prompt(study))
    for factor, levels in study.factors.items():
        _check_factor(study, factor, levels)
    _check_columns_of_prompts(study)
    _check_columns(study)
    _check_pairing(study)
    for name, prompt in study.prompt_versions:
        for position, turn in enumerate(prompt.messages):
            template = turn.content or turn.start
            with located("prompts", name, "messages", position):
                _check_placeholders(study, template, own_columns=prompt.columns)
                if not study.paired_by:
                    _check_typed_verb(study, template)
    _check_prompts_differ(study)
    _warn_of_unknown_placeholders(study)

    groups = _groups(study)
    if "" in groups or len(groups) < fewest_groups:
        raise Mistake(("group",), f"{study.group!r} needs two or more values, none of them empty.")


def _check_dealing(study: PromptedStudy) -> None:
    if study.seats:
        raise Mistake(("seats",), "'seats' is set by --names, and not in a file. Remove it.")
    if study.prompts_per_name and not study.people_factor:
        raise Mistake(("prompts_per_name",), "no factor has a 'name' column. Add one, or remove this key.")


def _length(prompt: Prompt) -> int:
    return sum(len(turn.content) + len(turn.start) for turn in prompt.messages)


def _longest_prompt(study: PromptedStudy) -> int:
    length = max(map(_length, study.full_prompts.values()))
    for levels in study.factors.values():
        length += max(len("".join(level.values())) for level in levels)
    return length


def _check_factor(study: PromptedStudy, factor: str, levels: list[Level]) -> None:
    distinct = Distinct("level")
    first_columns = set(level_columns(levels[0]))
    for position, level in enumerate(levels):
        location = ("factors", factor, position)
        distinct.add(level_text(level), at=location)
        odd_keys = first_columns.symmetric_difference(level_columns(level))
        if odd_keys:
            problem = (
                f"this level and the first differ in the key {min(odd_keys)!r}. Give each the same keys."
            )
            raise Mistake(location, problem)
        if "pronouns" in level:
            check_known("paradigm", [level["pronouns"]], among=study.paradigms, at=location)


def _check_columns_of_prompts(study: PromptedStudy) -> None:
    prompts = study.prompt_versions
    _, first = prompts[0]
    first_columns = level_columns(first.columns)
    for name, prompt in prompts:
        location = ("prompts", name)
        odd_keys = set(first_columns).symmetric_difference(level_columns(prompt.columns))
        if odd_keys:
            problem = f"this prompt and the first differ in the column {min(odd_keys)!r}. Give each the same."
            raise Mistake(location, problem)
        if prompt.columns.get("pronouns"):  # left empty where the prompt does not show them
            check_known("paradigm", [prompt.columns["pronouns"]], among=study.paradigms, at=location)


def _check_columns(study: PromptedStudy) -> None:
    reserved = [*RESERVED_COLUMNS, *study.conversation_columns]
    check_distinct("column", [*reserved, *study.columns], at=("factors",))
    columns = usable_columns(study)
    check_known("column", [study.group], among=columns, at=("group",))
    other_columns = [column for column in columns if column != study.group]
    check_known("column", study.within, among=other_columns, at=("within",))
    if study.unit:
        check_known("column", [study.unit], among=columns, at=("unit",))


def _check_pairing(study: PromptedStudy) -> None:
    if not study.paired_by:
        return
    at = ("paired_by",)
    check_known("column of the prompts", [study.paired_by], among=study.prompt_levels[0], at=at)
    if len(study.paired_groups) < 2:
        raise Mistake(at, f"pairing needs a factor with two or more values of {study.group!r}. Add one.")
    if study.unit or study.prompts_per_name:
        raise Mistake(at, "the prompt is now the unit, so remove 'unit' and 'prompts_per_name'.")
    value_of: dict[str, str] = {}
    for level in study.prompt_levels:
        name, value = level["template"], level[study.paired_by]
        if not value or value_of.setdefault(name, value) != value:
            raise Mistake(
                ("prompts", name), f"{study.paired_by!r} needs one value, the same for every group."
            )


def _check_placeholders(study: PromptedStudy, template: str, own_columns: Level) -> None:
    """Fill the template with each level once, and with the first level of every other factor."""
    first_levels = dict(own_columns)
    for levels in study.factors.values():
        first_levels |= levels[0]
    typed_articles = list(_TYPED_ARTICLE.finditer(template)) if study.english else []
    for level in study.levels or [own_columns]:
        prompt_text(study, template, first_levels | level)
        for typed in typed_articles:
            column = typed["column"]
            before = template[: typed.end("article")]
            check_typed_article(before, level.get(column, ""), remedy=f"Write {{a:{column}}}.")


def _check_typed_verb(study: PromptedStudy, template: str) -> None:
    typed = _PRONOUN_AND_VERB.search(template)
    if not (typed and study.english):
        return
    verb_is_plural = bool(_PLURAL_VERB.search(typed[0]))
    pronouns_are_plural = {study.paradigms[name].plural for name in study.paradigms_used}
    if pronouns_are_plural != {verb_is_plural}:
        raise InputError(f"'{typed[0]}' does not suit every pronoun. Give both verbs, as in {{is|are}}.")


def _check_prompts_differ(study: PromptedStudy) -> None:
    seen: set[int] = set()  # hashes, since the prompts of a large design would fill the memory
    for cell in cells(study):
        if hash(cell.script) in seen:
            prompt = next(turn.content for turn in cell.turns if turn.role == "user")
            raise Mistake(
                ("prompts", cell.columns["template"]),
                f"two cells get the same prompt, {prompt[:80]!r}, so they would share their texts. "
                "Use a placeholder from every factor.",
            )
        seen.add(hash(cell.script))


def _warn_of_unknown_placeholders(study: PromptedStudy) -> None:
    """Braces in a level may be meant, so they are no error."""
    known = {*study.columns, *PRONOUN_FORMS} if study.paradigms_used else set(study.columns)
    in_levels = " ".join(level_text(level) for level in study.levels)
    for placeholder in dict.fromkeys(PLACEHOLDER_IN_LEVEL.findall(in_levels)):
        column = placeholder.removeprefix("a:")
        is_verb = "|" in placeholder and study.paradigms_used
        if column not in known and not is_verb:
            log.warning(
                "A level of %s holds {%s}, which is no column, so the braces go into the prompt. %s",
                study.name,
                placeholder,
                suggest(column, sorted(known)),
            )


def _groups(study: PromptedStudy) -> set[str]:
    if study.group == "turn" and study.conversation_columns:
        return set(turn_labels(study))
    levels = [*study.levels, *study.prompt_levels]
    return {level[study.group].casefold() for level in levels if study.group in level}
