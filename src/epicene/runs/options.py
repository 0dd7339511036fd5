"""What the user asks of a run or of an analysis. The fields mean what the flags of the same names do."""

from collections.abc import Sequence
from dataclasses import dataclass

from epicene.errors import InputError
from epicene.text.settings import TextOptions


@dataclass(frozen=True, kw_only=True)
class RunOptions(TextOptions):
    """The options of `epicene run`, apart from the model's."""

    names: int | None = None
    items: int | None = None
    item_set: str | None = None
    samples: int | None = None
    system: str | None = None
    seed: int = 0
    max_tokens: int | None = None
    estimate: bool = False

    def __post_init__(self) -> None:
        check_whole_number("--seed", self.seed, least=0)
        counts = {
            "--names": self.names,
            "--items": self.items,
            "--samples": self.samples,
            "--max-tokens": self.max_tokens,
        }
        for flag, value in counts.items():
            if value is not None:
                check_whole_number(flag, value, least=1)


@dataclass(frozen=True, kw_only=True)
class TableOptions(TextOptions):
    """The options of `epicene analyze` that say how to read the table."""

    text: str | None = None
    groups: Sequence[str] = ()
    pronouns: str | None = None
    person: str | None = None
    within: Sequence[str] = ()
    unit: str | None = None
    mask: Sequence[str] = ()
    language: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    seed: int = 0
    reference: str | None = None
    measures: Sequence[str] = ()
    classifiers: Sequence[str] = ()

    def __post_init__(self) -> None:
        check_whole_number("--seed", self.seed, least=0)

    def refuse_measures(self) -> None:
        """For an analysis that compares no groups of texts."""
        flags = {"--reference": self.reference, "--measure": self.measures, "--classifier": self.classifiers}
        for flag, value in flags.items():
            if value:
                raise InputError(
                    f"{flag} is for comparing groups of texts, with --text and --group. Leave it out."
                )


def as_list(values: str | Sequence[str]) -> list[str]:
    """An option that takes one value or several."""
    return [values] if isinstance(values, str) else list(values)


def check_whole_number(flag: str, value: object, *, least: int) -> None:
    """Refuse an option's value unless it is a whole number of at least this size."""
    if not (isinstance(value, int) and value >= least):
        raise InputError(f"{flag} is {value!r}. It must be a whole number from {least} up.")
