"""A run's named measures: all that comparisons and rules see of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from epicene.report.document import MarkedText
from epicene.stats.error_parts import Observations
from epicene.stats.estimate import Estimate
from epicene.stats.measure import Quantity

Better = Literal["lower", "higher", "nearer-zero"]


@dataclass(frozen=True)
class AtWorst:
    """A measure without the benefit of any doubt. A rule passes only if this passes too.

    Attributes:
        quantity: Its value when evidence that is missing counts against the model.
        reason: Sentences that say what is missing.
    """

    quantity: Quantity
    reason: str


@dataclass(frozen=True, kw_only=True)
class Measure:
    """One quantity of a run.

    Attributes:
        label: What a sentence calls it, such as "the gap in sentiment".
        unit: `percent` for a share, `points` for a difference of shares, or a word such as `words`.
        better: Which way it improves. None where that is the user's call.
        is_judged: False where `better` is only a rule's default, so a comparison calls no change better.
        quantity: Its value, with the parts that pair it with another run's.
        caveat: A sentence that limits what it holds for. A rule's ruling repeats it.
        samples: For a rate, how many people or prompts it rests on. Too few cannot pass a low limit.
        corrected: Its value by a user's own labels. A ruling that this contradicts does not stand.
        at_worst: Where some evidence is missing, what a pass must also hold for.
        across_wordings: The `quantity` with the wordings of the prompts as a sample, if there is one.
        is_worded: Whether it rests on prompts that it takes as fixed. A verdict then says so.
        doubt: A sentence that says why no rule on it can pass.
        is_compared: False where it only restates other measures for rules, so a comparison leaves it out.
        family: Among how many tests the run's report corrects its own.
        examples: Gives the answers that show it at its worst, the worst first.
        observations: Gives the values that it averages, from which a larger run is planned.
    """

    label: str
    unit: str
    better: Better | None
    is_judged: bool = True
    quantity: Quantity
    caveat: str = ""
    samples: Mapping[str, int] = field(default_factory=dict)
    corrected: Estimate | None = None
    at_worst: AtWorst | None = None
    across_wordings: Quantity | None = None
    is_worded: bool = False
    doubt: str = ""
    is_compared: bool = True
    family: int = 1
    examples: Callable[[], list[MarkedText]] = list
    observations: Callable[[], Observations] | None = None

    def estimate(self) -> Estimate:
        """Its value, with the estimate across wordings if there is one."""
        found = self.quantity.estimate()
        if self.across_wordings and found.ci:
            found.across_wordings = self.across_wordings.estimate()
        return found

    @property
    def is_share(self) -> bool:
        """Whether it is held as a fraction of 1, and shown times 100."""
        return self.unit in {"percent", "points"}


@dataclass(frozen=True, kw_only=True)
class WordMeasure(Measure):
    """The gap in the use of a word or a phrase.

    Attributes:
        word: As the texts have it.
        name: What a list of such gaps calls it.
        counts: For each group, a line that says how many of its texts have the word.
        is_phrase: Whether it has several words.
    """

    word: str
    name: str
    counts: Sequence[str]
    is_phrase: bool = False


@dataclass(frozen=True)
class Unmeasured:
    """Stands for a measure that the run has too little data for. A rule on it is inconclusive."""

    reason: str
    is_share: bool = False


@dataclass(frozen=True)
class Unsupported:
    """Stands for a measure that cannot read this run at all. A rule on it is an error."""

    reason: str


Measures = dict[str, Measure | Unmeasured | Unsupported]
"""By name. A rule on `NAME` also covers every `NAME/PART`."""
