"""The rules file."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from epicene.errors import InputError
from epicene.runs.measures import Better
from epicene.studies.schema import Part, Passage, Word, Wordings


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
