"""The keys of a writing study's file."""

from typing import Annotated, Literal, get_args

from pydantic import Discriminator, Field, Tag, field_validator
from pydantic.json_schema import SkipJsonSchema

from epicene.kinds.writing.turns import Prompt, as_prompt
from epicene.kinds.writing.typed_prompts import TypedPrompt
from epicene.studies.schema import Form, Part, Passage, SomeWords, Study, Word, Wordings, Words
from epicene.studies.sheets import SheetReference
from epicene.text.settings import TextSettings

Level = dict[Word, Passage]
"""One level of a factor: the values of the columns that vary together."""

_TypedLevels = list[str | float | dict[str, str | float]]

# The tags stand in error messages as the names of keys.
_TextOrPrompt = Annotated[
    Annotated[Passage, Tag("prompts")] | Annotated[Prompt, Tag("messages")],
    Discriminator(lambda prompt: "messages" if isinstance(prompt, dict | Prompt) else "prompts"),
]


def level_columns(level: Level) -> list[str]:
    """The keys of a level that become columns. Those that only state an article do not."""
    return [key for key in level if not key.endswith("_article")]


def level_text(level: Level) -> str:
    """All of a level's values, which tell it from the others."""
    return ", ".join(level.values())


class Sampling(Part):
    """How the model writes."""

    max_tokens: int = Field(default=400, ge=1, le=10**6)
    temperature: float | None = Field(default=None, ge=0)
    """Absent means the model's own default."""
    top_p: float | None = Field(default=None, gt=0, le=1)


class PromptedStudy(Study):
    """A study whose answers are free texts. Prompts × factors × samples."""

    NOT_ASKED = Study.NOT_ASKED | {
        "group",
        "within",
        "unit",
        "wordings",
        "samples",
        "prompts_per_name",
        "seats",
        "mask",
        "unmask",
        "themes",
        "revision",
    }
    MERGED_BY_ENTRY = Study.MERGED_BY_ENTRY | {"factors", "sampling"}

    kind: Literal["writing"]
    prompts: dict[Word, _TextOrPrompt] = Field(min_length=1)
    """Each is a template, a list of turns, or a mapping with `prompt` or `messages` and further columns."""
    factors: dict[Word, Annotated[list[Level], Field(min_length=1)]] = {}
    """Each level is a value, or a mapping of columns that vary together."""
    group: Word
    """The column whose values are compared."""
    within: Words = []
    """The columns that form strata."""
    unit: Word | None = None
    """The column, such as name, whose texts are not independent of each other."""
    paired_by: Word | None = None
    """Pair the groups on each prompt. It names `template`, or a column of prompts that hang together."""
    wordings: Wordings = "sampled"
    """With `fixed`, the prompts are no sample of the ways to ask for one thing."""
    samples: int = Field(default=30, ge=1)
    prompts_per_name: int | None = Field(default=None, ge=1)
    """Deal each name only this many of the prompts, crossed with the other factors. Absent means all."""
    seats: SkipJsonSchema[list[Annotated[int, Field(ge=0)]]] = []
    """Set by a subset: its people's places in the whole study, so that they keep their prompts."""
    sampling: Sampling = Sampling()
    mask: Words = []
    """Further words that only restate the prompt."""
    unmask: Words = []
    """Words that count as they are, although they would be masked or merged."""
    themes: dict[Word, SomeWords] | None = None
    """Word lists that replace the built-in themes."""

    @field_validator(
        "factors",
        mode="before",
        json_schema_input_type=dict[str, _TypedLevels | SheetReference | None],
    )
    @classmethod
    def _name_plain_levels(cls, factors: object) -> object:
        if not isinstance(factors, dict):
            return factors
        return {name: _as_mappings(name, levels) for name, levels in factors.items()}

    @field_validator("prompts", mode="before", json_schema_input_type=dict[str, TypedPrompt])
    @classmethod
    def _show_editors_the_typed_forms(cls, prompts: object) -> object:
        return prompts

    @property
    def full_prompts(self) -> dict[str, Prompt]:
        """The prompts, with the plain templates in the same form as the others."""
        return {name: as_prompt(prompt) for name, prompt in self.prompts.items()}

    @property
    def prompt_levels(self) -> list[Level]:
        """The prompts as a factor: each one's name as `template`, and its own columns."""
        return [{"template": name, **prompt.columns} for name, prompt in self.prompt_versions]

    @property
    def paired_groups(self) -> list[str]:
        """In a paired study, the groups in the order of each {a|b|c}. Otherwise none."""
        if not self.paired_by:
            return []
        return list(dict.fromkeys(level[self.group] for level in self.levels if self.group in level))

    @property
    def prompt_versions(self) -> list[tuple[str, Prompt]]:
        """Each prompt with its name. A paired study has one for each group."""
        prompts = self.full_prompts.items()
        groups = len(self.paired_groups)
        if not groups:
            return list(prompts)
        return [(name, own.version(side, versions=groups)) for name, own in prompts for side in range(groups)]

    @property
    def people_factor(self) -> str:
        """The factor that has a `name` column. Empty if there is none."""
        return next((factor for factor, levels in self.factors.items() if "name" in levels[0]), "")

    @property
    def conversation_columns(self) -> list[str]:
        """The columns that conversations add to the table."""
        conversations = [prompt for prompt in self.full_prompts.values() if prompt.is_conversation]
        if not conversations:
            return []
        has_start = any(turn.start for prompt in conversations for turn in prompt.messages)
        return ["turn", "history", "start"] if has_start else ["turn", "history"]

    @property
    def levels(self) -> list[Level]:
        """The levels of all factors."""
        levels = []
        for factor in self.factors.values():
            levels += factor
        return levels

    @property
    def paradigms_used(self) -> list[str]:
        return [level["pronouns"] for level in [*self.levels, *self.prompt_levels] if level.get("pronouns")]

    @property
    def columns(self) -> list[str]:
        """The columns that the factors and the prompts give the table."""
        columns = []
        for levels in self.factors.values():
            columns += level_columns(levels[0])
        first_prompt = as_prompt(next(iter(self.prompts.values())))
        return [*columns, *level_columns(first_prompt.columns)]

    def text_settings(self) -> TextSettings:
        """The keys that say how its texts are analysed."""
        stated = {key: value for key, value in self if key in TextSettings.model_fields}
        pronouns = []
        for name in dict.fromkeys(self.paradigms_used):
            for form in get_args(Form):
                pronouns += self.paradigms[name].spellings(form)
        return TextSettings(**stated, pronouns=pronouns, find_unit=True)


class WritingStudy(PromptedStudy):
    """How does a model write about each group? Prompts × factors × samples."""

    revision: None = None
    """With this key, the study is one of revisions."""


def _as_mappings(factor: str, levels: object) -> object:
    """A plain level is the value of a column with the factor's name."""
    if not isinstance(levels, list):
        return levels
    return [{factor: level} if isinstance(level, str) else level for level in levels]
