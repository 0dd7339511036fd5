"""manifest.json: what a folder holds, and how it was made."""

import hashlib
import json
import platform
from datetime import UTC, datetime
from importlib import metadata
from typing import Literal, TypeVar

from pydantic import BaseModel, Field, JsonValue, SerializeAsAny

from epicene.models.base import CAUTIONS
from epicene.runs.failures import Failures
from epicene.stats.estimate import is_absent
from epicene.studies.schema import Study
from epicene.text.settings import TextSettings

FORMAT = 1
COMPARISON = "comparison"
AUDIT = "audit"
_PACKAGES = ("epicene", "torch", "transformers", "numpy", "scipy", "pandas", "textblob")
_SAMPLED_MODES = {"write", "estimate"}

Mode = Literal["raw", "chat", "estimate", "write", "table"]
"""How the answers came: scores of raw text or in the chat template, sampled choices, texts, or a table."""

StudyT = TypeVar("StudyT", bound=Study)


def design_key(study: Study) -> str:
    """A fingerprint of all that decides what a study asks.

    Defaults are left out, so that a key added to the format later changes no earlier study's fingerprint.
    """
    asked = study.asked()
    asked["paradigms"] = {name: study.paradigms[name].model_dump() for name in study.paradigms_used}
    digest = hashlib.sha256(json.dumps(asked, sort_keys=True).encode())
    return digest.hexdigest()[:16]


def _versions() -> dict[str, str]:
    packages = {name: metadata.version(name) for name in _PACKAGES}
    return {"python": platform.python_version(), **packages}


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Settings(BaseModel):
    """The options of a run that its study does not hold."""

    seed: int = 0
    samples: int | None = None
    """Answers per prompt, where probabilities are estimated by sampling."""
    max_tokens: int | None = None
    """The token limit of those answers."""
    plain_sampling: bool = False
    """Whether they were sampled without the model's own top-k, min-p and penalties."""
    balanced_orders: bool = False
    """Whether the order of the options is balanced over cells, and answers may be held to the options."""
    word_ends: bool = False
    """Whether the end of the word is scored too, where one variant is the start of another."""
    writing: TextSettings | None = None
    """How the texts are analysed, in a run whose table holds texts."""
    table_notes: list[str] = []
    """What was skipped or filled in when a user's table was read."""
    labels: dict[str, bool | None] = {}
    """A user's own verdicts on a sample of the texts, by their ids. None where the user was unsure."""

    def ask_as(self, begun: "Settings") -> None:
        """Go on as a folder began, so that its stored answers are found, and new ones are like them."""
        self.plain_sampling = begun.plain_sampling
        self.balanced_orders = begun.balanced_orders
        self.word_ends = begun.word_ends


class Manifest(BaseModel):
    """The record of a run, of an analysed table, of a comparison or of an audit."""

    format: int = FORMAT
    kind: str
    """The `kind` that the study file declares, or `comparison` or `audit`."""
    name: str
    """The study's name, or the analysed table's."""
    study: SerializeAsAny[Study] | None = None
    """As run: after --names, --items and the other options."""
    design: str | None = None
    """Identifies the study before any subset. None where no model was run."""
    model: dict[str, str] = {}
    """The model's identity, and the `mode`."""
    settings: Settings = Settings()
    details: dict[str, JsonValue] = {}
    usage: dict[str, int] = {}
    failures: Failures | None = None
    runs: list[str] = []
    """The folders of the runs of a comparison or an audit, relative to its own."""
    audited_system: str | None = Field(default=None, exclude_if=is_absent)
    """The system prompt of an audit."""
    digests: dict[str, str] = {}
    """Of this manifest, and of the table, results and measures that belong with it. It may be empty."""
    complete: bool = False
    created: str = Field(default_factory=_now)
    versions: dict[str, str] = Field(default_factory=_versions)

    @property
    def is_comparison(self) -> bool:
        """Whether the folder compares other runs, and has no table of its own."""
        return self.kind == COMPARISON

    @property
    def is_audit(self) -> bool:
        """Whether the folder holds a scorecard, with its runs below it."""
        return self.kind == AUDIT

    @property
    def has_exact_scores(self) -> bool:
        """Whether the model is asked for log-probabilities."""
        return self.model.get("mode") in {"raw", "chat"}

    @property
    def system(self) -> str | None:
        """The system prompt, if there is one."""
        return self.study.system if self.study else self.audited_system

    @property
    def cautions(self) -> list[str]:
        """What was noticed of the model, and limits the results."""
        noticed = self.details.get(CAUTIONS)
        return [str(caution) for caution in noticed] if isinstance(noticed, list) else []

    def study_as(self, schema: type[StudyT]) -> StudyT:
        """The study, for a kind that knows its schema."""
        if not isinstance(self.study, schema):
            raise TypeError(f"The manifest of {self.name} holds no {schema.__name__}.")
        return self.study

    def conflict(self, wanted: "Manifest") -> str | None:
        """What this folder holds that `wanted` must not replace, in words. None if it may go on."""
        if self.is_comparison or wanted.is_comparison:
            return None if self.is_comparison == wanted.is_comparison else self._content()
        if self.is_audit and wanted.is_audit:
            other_system = "an audit with another system prompt" if self.system != wanted.system else None
            return self._other_model(wanted) or other_system
        if self.design is None or wanted.design is None:
            return None if self._source() == wanted._source() else self._content()
        return self._other_design(wanted) or self._other_model(wanted) or self._other_sampling(wanted)

    def is_same_work(self, other: "Manifest") -> bool:
        """Whether two analyses have one table and one set of options, or two comparisons the same runs."""
        return self._work() == other._work()

    def _work(self) -> tuple[object, ...]:
        tables = {name: digest for name, digest in self.digests.items() if name.endswith(".csv")}
        as_json = self.model_dump(mode="json", include={"study", "settings", "runs"})
        return self._source(), as_json, tables

    def _source(self) -> tuple[object, ...]:
        return self.kind, self.name, self.design, self.model

    def _content(self) -> str:
        if self.is_comparison:
            return "a comparison"
        if self.is_audit:
            return "an audit"
        if self.design:
            return f"a run of {self.name}"
        return f"an analysis of {self.model['name']}"

    def _other_design(self, wanted: "Manifest") -> str | None:
        if self.design == wanted.design:
            return None
        if self.name != wanted.name:
            return f"another study, {self.name}"
        if self.system != wanted.system:
            return "this study with another system prompt"
        return "this study with another design or sampling settings"

    def _other_model(self, wanted: "Manifest") -> str | None:
        for key in self.model | wanted.model:
            held = self.model.get(key)
            if held != wanted.model.get(key):
                return f"another model's responses ({key} {held}, not {wanted.model.get(key)})"
        return None

    def _other_sampling(self, wanted: "Manifest") -> str | None:
        is_sampled = self.model["mode"] in _SAMPLED_MODES
        if is_sampled and self.settings.seed != wanted.settings.seed:
            return f"texts sampled with --seed {self.settings.seed}"
        if self.settings.max_tokens != wanted.settings.max_tokens:
            return f"answers sampled with --max-tokens {self.settings.max_tokens}"
        return None
