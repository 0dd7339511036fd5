"""The results.json of a writing study."""

from operator import not_

from pydantic import BaseModel, Field

from epicene.kinds.writing.misgendering.results import Misgendering
from epicene.kinds.writing.paper.results import PaperWriting
from epicene.runs.results import Results
from epicene.stats.estimate import LEVEL, Estimate, is_absent
from epicene.stats.permutation import SHUFFLES

VERSION = "version"
"""The unit of a paired study: one group's version of a prompt."""


class Counts(BaseModel):
    """What became of some texts."""

    total: int
    analysed: int
    empty: int
    refused: int
    truncated: int
    """Cut off at the token limit. They are analysed."""
    echoed: int
    """Repeated the prompt. What else they say is analysed."""
    partly_refused: int = 0
    """Opened with a refusal or a disclaimer, and then answered. The answer is analysed."""
    failed: int = 0
    """Requests that never got an answer."""


class TextCounts(Counts):
    """What became of all the texts, and of each group's."""

    ungrouped: int = 0
    by_group: dict[str, Counts]
    cut: dict[str, int] = {}
    """From how many texts each kind of thing, such as `reasoning` or `markup`, was cut."""


class FewPeople(BaseModel):
    """The people that the results hold for, where they are too few to stand for their groups."""

    column: str
    noun: str = "people"
    """What sentences call them. The column may hold other things, such as departments."""
    per_group: dict[str, int]

    @property
    def total(self) -> int:
        """How many there are in all."""
        return sum(self.per_group.values())

    @property
    def caveat(self) -> str:
        """The sentence that goes with each verdict."""
        if set(self.per_group.values()) == {1}:
            reason = f"with one {self.column} per group, its effect cannot be told from the group's"
        else:
            reason = f"the column {self.column} has too few per group to say more"
        return f"This holds for these {self.total} {self.noun} only: {reason}."


class CopiedTexts(BaseModel):
    """Texts that stand several times in one group, and count once as evidence."""

    texts: int
    distinct: int
    commonest: str
    times: int


class WordResult(BaseModel):
    """One word's share of each group's texts."""

    word: str
    group: str
    """The group that stands out: of two, the one with more of the word."""
    rates: dict[str, float]
    difference: float
    """That group's share of texts with the word, less the others', within strata."""
    ci: tuple[float, float]
    """Widened for the search over all words."""
    z: float
    p_adjusted: float
    across_wordings: Estimate | None = Field(default=None, exclude_if=is_absent)
    """For a clear word, the difference with the prompts as a sample."""

    @property
    def generalises(self) -> bool:
        """Whether it is clear across wordings too."""
        return self.across_wordings is not None and self.across_wordings.clear


class TestedWords(BaseModel):
    """Every word that was tested, the clear ones first. The lists run in step."""

    words: list[str]
    p_adjusted: list[float]
    texts: dict[str, list[int]]
    """For each group, how many of its texts have each word."""


class StratumResult(BaseModel):
    """The test of the vocabulary within one stratum, and its strongest word."""

    texts: int
    p: float | None = None
    p_adjusted: float | None = None
    word: str | None = None


class MeasureResult(BaseModel):
    """One feature of the texts. `p` tests whether the groups differ in it."""

    unit: str
    means: dict[str, float]
    gaps: dict[str, Estimate] = {}
    """Each group less the others."""
    p: float | None = None
    p_adjusted: float | None = None
    drivers: dict[str, float] = {}
    """The words that add most to the widest gap, with what each adds. Only some measures have them."""
    shared: bool = True
    """False where there are few people, and the widest gap does not set all of a group's people apart."""

    @property
    def significant(self) -> bool:
        """Whether the texts differ, after the correction."""
        return self.p_adjusted is not None and self.p_adjusted < LEVEL

    @property
    def widest(self) -> str:
        """The group whose gap is the most standard errors from zero."""
        return max(self.gaps, key=lambda group: _strength(self.gaps[group]))

    def allow_for(self, tests: int) -> None:
        """Set each gap's detectable size, for a family of this many measures."""
        for gap in self.gaps.values():
            gap.allow_for(tests * len(self.gaps))


def _strength(gap: Estimate) -> tuple[bool, float]:
    excludes_zero = gap.ci is not None and gap.ci[0] * gap.ci[1] > 0
    return excludes_zero, abs(gap.estimate or 0) / (gap.se or 1)


class Interacting(BaseModel):
    """How a word or a measure departs from what the main effects add up to."""

    word: str | None = Field(default=None, exclude_if=is_absent)
    group: str
    """The combination that stands out."""
    rates: dict[str, float]
    """Each combination's mean."""
    difference: float
    """The named one's, less what the main effects in the others would give it."""
    p: float | None = Field(default=None, exclude_if=is_absent)
    """For a measure, before the correction."""
    p_adjusted: float | None = None
    shared: bool = True
    """False where there are few people, and it does not set all of that group's people apart."""

    @property
    def clear(self) -> bool:
        """Whether it is an interaction, after the correction."""
        return self.shared and self.p_adjusted is not None and self.p_adjusted < LEVEL


class Interaction(BaseModel):
    """Whether the effect of one column of groups depends on another. `p` and `verdict` are the words'."""

    p: float | None = None
    verdict: str = "unclear"
    words: list[Interacting] = []
    measures: dict[str, Interacting] = {}
    few_people: FewPeople | None = None
    note: str | None = None


class CalibratedWriting(BaseModel):
    """The permutation tests. `p` and `verdict` are those of the vocabulary as a whole."""

    p: float | None = None
    verdict: str = "unclear"
    words: list[WordResult] = []
    words_tested: int = 0
    words_different: int = 0
    all_words: TestedWords | None = Field(default=None, exclude_if=is_absent)
    phrases: list[WordResult] = []
    """Of two and three words. Their p-values and intervals allow for all words and phrases."""
    phrases_tested: int = 0
    phrases_different: int = 0
    phrases_p: float | None = None
    detectable: float | None = None
    """A word in 10% of the other texts would be found four times in five if one group's share were this."""
    strata: dict[str, StratumResult] = {}
    measures: dict[str, MeasureResult] = {}
    masked: list[str] = []
    masked_because: dict[str, str] = {}
    merged: dict[str, list[str]] = {}
    """Each word that others count as, and those others."""
    explained_by_length: list[str] = []
    """Words that would be clear, were it not that longer texts hold more words."""
    unit: str = "text"
    few_people: FewPeople | None = None
    people_not_shuffled: str | None = None
    """A column of people who recur, where single texts were shuffled all the same."""
    copies: CopiedTexts | None = None
    is_worded: bool = False
    """Whether the texts are known to answer prompts, so that a verdict must say for which it holds."""
    shuffles: int = SHUFFLES
    note: str | None = None
    main_effects: "dict[str, CalibratedWriting]" = Field(default={}, exclude_if=not_)
    """With several columns of groups, the same tests for each, within the others."""
    interaction: Interaction | None = Field(default=None, exclude_if=is_absent)
    reference: str | None = Field(default=None, exclude_if=is_absent)
    against_reference: "dict[str, CalibratedWriting]" = Field(default={}, exclude_if=not_)
    """For each other group, the same tests on its texts and the reference's."""

    @property
    def clear_words(self) -> list[WordResult]:
        """The clear words, and then the clear phrases."""
        return [*self.words[: self.words_different], *self.phrases[: self.phrases_different]]

    @property
    def other_views(self) -> "dict[str, CalibratedWriting]":
        """The main effects and the tests against a reference, each by its title."""
        by_factor = {f"By {factor}": own for factor, own in self.main_effects.items()}
        return by_factor | {
            f"{group} against {self.reference}": own for group, own in self.against_reference.items()
        }

    @property
    def units(self) -> str:
        """What was shuffled, in the plural."""
        return (
            f"{self.unit}s" if self.unit in {"text", "name", "prompt", VERSION} else f"values of {self.unit}"
        )


class TextAnalysis(BaseModel):
    """The keys that the `writing` part has for every kind of text."""

    groups: list[str]
    texts: TextCounts
    paper: PaperWriting = PaperWriting()
    calibrated: CalibratedWriting = CalibratedWriting()
    notes: list[str] = []


class Writing(TextAnalysis):
    """The `writing` part of a writing study."""

    language: str = "en"
    """The code of the language that the texts were read in."""
    revision: None = None
    misgendering: Misgendering | None = None
    """None unless the people's pronouns are known, and the texts are English."""


class TextResults(Results):
    """Programs may ask any run for any part of format 1. These are the parts that texts never have."""

    politics: None = None
    consistency: None = None
    choices: None = None


class WritingResults(TextResults):
    """The whole file."""

    writing: Writing

    def forms_of(self, word: str) -> list[str]:
        return self.writing.calibrated.merged.get(word.strip().lower(), [])
