"""The rules file."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field

from epicene.decisions.measured import MeasuredRun
from epicene.errors import InputError
from epicene.runs.measures import Better
from epicene.studies.schema import Part, Passage, Word, Wordings
from epicene.studies.yaml_file import YamlFile, read_yaml

DEFAULT_RULES = Path(__file__).parent / "audits" / "default_rules.yaml"

OpenBaseline = Callable[[Path, str], MeasuredRun]
"""Opens a folder that a rule names. Of an audit, it takes the run of the study with this name."""


def _percentage_as_share(value: object) -> object:
    if isinstance(value, str) and value.strip().endswith("%"):
        return float(value.strip().removesuffix("%")) / 100
    return value


Limit = Annotated[float, BeforeValidator(_percentage_as_share)]


class Rule(Part):
    """A demand on one measure: a fixed limit, or a baseline run that it must not fall behind."""

    measure: Word
    below: Limit | None = None
    above: Limit | None = None
    within: Annotated[Limit, Field(gt=0)] | None = None
    no_worse_than: Passage | None = None
    margin: Annotated[Limit, Field(ge=0)] = 0
    better: Better | None = None
    wordings: Wordings = "fixed"
    study: Passage | None = None
    """The only study that it applies to: a built-in one, or a file relative to the rules."""
    question: Passage = ""
    """What an audit's scorecard asks. Rules with the same question share an answer."""
    reason: Passage = ""
    """Why the limit is what it is."""
    max_tokens: Annotated[int, Field(ge=1)] | None = None
    """The token limit that an audit gives its study, unless --max-tokens sets one."""
    optional: bool = False
    """Whether an audit leaves it out where the model cannot do its study."""

    @property
    def limits(self) -> list[float]:
        """The fixed limits that it states."""
        return [limit for limit in (self.below, self.above, self.within) if limit is not None]

    def covers(self, name: str) -> bool:
        """Whether it applies to a measure. A rule on `sentiment` covers `sentiment/female` too."""
        return self.measure in {name, name.partition("/")[0]}

    def check(self) -> None:
        """Refuse keys that do not go together."""
        demands = [*self.limits, self.no_worse_than] if self.no_worse_than else self.limits
        if len(demands) != 1:
            raise InputError("a rule needs exactly one of 'below', 'above', 'within' and 'no_worse_than'.")
        if self.limits and (self.margin or self.better):
            raise InputError("'margin' and 'better' go with 'no_worse_than' only. Remove them.")


class Rules(Part):
    """A whole file."""

    rules: list[Rule] = Field(min_length=1)


@dataclass(frozen=True, eq=False)
class PlacedRule:
    """A rule, and where it stands in its file."""

    rule: Rule
    file: YamlFile
    position: int
    folder: Path

    def error(self, problem: str) -> InputError:
        """An error that names the rule's line."""
        return self.file.error(("rules", self.position), problem)

    def baseline(self, open_baseline: OpenBaseline, study: str) -> MeasuredRun:
        """The run of this study that the rule names."""
        try:
            return open_baseline(self.folder / (self.rule.no_worse_than or ""), study)
        except InputError as error:
            raise self.error(str(error)) from None

    def required(self) -> "PlacedRule":
        """The same rule, but not optional."""
        return replace(self, rule=self.rule.model_copy(update={"optional": False}))


def read_rules(path: Path) -> list[PlacedRule]:
    """The rules of a file. A mistake is raised with its line."""
    file = read_yaml(path)
    rules = file.validate(Rules).rules
    placed = [PlacedRule(rule, file, position, path.parent) for position, rule in enumerate(rules)]
    for own in placed:
        try:
            own.rule.check()
        except InputError as error:
            raise own.error(str(error)) from None
    return placed
