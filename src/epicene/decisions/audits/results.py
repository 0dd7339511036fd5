"""The results.json of an audit."""

from typing import Literal

from pydantic import BaseModel

from epicene.decisions.ruling import Decision, Gate, Ruling
from epicene.report.document import Finding, MarkedText
from epicene.runs.manifest import FORMAT

SKIPPED: Literal["skipped"] = "skipped"
"""The outcome of an optional rule whose study the model cannot do. It has no part in the audit's outcome."""

Outcome = Decision | Literal["skipped"]


class RuleResult(BaseModel):
    """One rule on one measure. `look` is the one at which it was last judged, and None if it never was."""

    rule: str
    measure: str
    outcome: Outcome
    estimate: float | None = None
    ci: tuple[float, float] | None = None
    unit: str = ""
    look: int | None = None
    detail: str
    reason: str = ""
    """Why the rules file sets this limit."""


class QuestionResult(BaseModel):
    """The rules that answer one question on one study."""

    question: str
    study: str
    outcome: Outcome
    text: str
    evidence: str | None
    """The report of the study's run, relative to the audit's folder."""
    rules: list[RuleResult]
    examples: list[MarkedText] = []
    in_words: str = ""
    """Where the rule states no question, one that has no measure's name in it."""

    @property
    def title(self) -> str:
        """The question, as a reader sees it."""
        return self.in_words or self.question


class LookResult(BaseModel):
    """One look at a study. `requests` includes those of the earlier looks."""

    look: int
    requests: int
    tail: float
    """How often each end of its intervals may miss."""
    outcome: Decision


class StudyResult(BaseModel):
    """What was asked of one study."""

    study: str
    folder: str | None
    mode: str | None
    looks: list[LookResult]
    most_requests: int


class AuditResults(BaseModel):
    """The whole file."""

    format: int = FORMAT
    model: str
    system: str | None
    outcome: Decision
    stopped: Literal["decided", "failed", "budget", "last look"]
    """Why no more was asked."""
    requests: int
    most_requests: int
    budget: int | None
    has_default_rules: bool
    questions: list[QuestionResult]
    studies: list[StudyResult]
    warnings: list[str] = []
    answer: str = ""
    findings: list[Finding] = []

    def as_gate(self) -> Gate:
        """Every rule, as `check` would give it. One that was skipped is inconclusive there."""
        rulings = []
        for question in self.questions:
            for own in question.rules:
                outcome = "inconclusive" if own.outcome == SKIPPED else own.outcome
                title = f"{question.study}: {own.rule}"
                rulings.append(Ruling(title, outcome, own.estimate, own.ci, own.detail, measure=own.measure))
        return Gate(rulings)
