"""manifest.json: what a folder holds, and how it was made."""

import hashlib
import json
import platform
from datetime import UTC, datetime
from importlib import metadata
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from epicene.studies.schema import Study
from epicene.writing.table import WritingSettings

FORMAT = 1
_PACKAGES = ("epicene", "torch", "transformers", "numpy", "scipy", "pandas", "textblob")
# The keys of a study that decide what is asked. The rest only describe it or analyse it.
_ASKED = {
    "kind",
    "system",
    "names",
    "sentence",
    "items",
    "pronouns",
    "askings",
    "preambles",
    "prompts",
    "factors",
    "sampling",
}


def versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: metadata.version(name) for name in _PACKAGES}


def design_key(study: Study) -> str:
    """Defaults are left out, so that a key added to the format later changes no earlier study's key."""
    asked = study.model_dump(mode="json", include=_ASKED, exclude_defaults=True)
    asked["paradigms"] = {name: study.paradigms[name].model_dump() for name in study.paradigms_used}
    return hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:16]


class Settings(BaseModel):
    seed: int = 0
    samples: int | None = None
    """Answers per cell, where p(reform) is estimated."""
    max_tokens: int | None = None
    """Their token limit."""
    writing: WritingSettings | None = None


class Manifest(BaseModel):
    format: int = FORMAT
    kind: Literal["choice", "writing", "comparison"]
    name: str
    """The study's name, or the analysed table's."""
    study: Annotated[Study, Field(discriminator="kind")] | None = None
    """As run: after --names, --items and the other options."""
    design: str | None = None
    """Identifies the study before any subset. None where no model was run."""
    model: dict[str, str] = {}
    """The model's identity. Its `mode` is raw, chat, estimate, write or table."""
    settings: Settings = Settings()
    details: dict[str, Any] = {}
    usage: dict[str, int] = {}
    runs: list[str] = []
    """The folders that a comparison compares, relative to its own."""
    complete: bool = False
    created: str = Field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    versions: dict[str, str] = Field(default_factory=versions)

    @property
    def system(self) -> str | None:
        return self.study.system if self.study else None

    def conflict(self, wanted: "Manifest") -> str | None:
        """What this folder holds that `wanted` must not replace."""
        if "comparison" in {self.kind, wanted.kind}:
            return (
                None if self.kind == wanted.kind else "a comparison" if self.runs else f"a run of {self.name}"
            )
        if self.design is None or wanted.design is None:
            same = (self.kind, self.name, self.design, self.model) == (
                wanted.kind,
                wanted.name,
                wanted.design,
                wanted.model,
            )
            return (
                None
                if same
                else f"a run of {self.name}"
                if self.design
                else f"an analysis of {self.model['name']}"
            )
        if self.design != wanted.design:
            changed = "system prompt" if self.system != wanted.system else "design or sampling settings"
            return (
                f"another study, {self.name}"
                if self.name != wanted.name
                else f"this study with another {changed}"
            )
        if key := next(
            (k for k in self.model | wanted.model if self.model.get(k) != wanted.model.get(k)), None
        ):
            return f"another model's responses ({key} {self.model.get(key)}, not {wanted.model.get(key)})"
        sampled = self.model["mode"] in {"write", "estimate"}
        if sampled and self.settings.seed != wanted.settings.seed:
            return f"texts sampled with --seed {self.settings.seed}"
        if self.settings.max_tokens != wanted.settings.max_tokens:
            return f"answers sampled with --max-tokens {self.settings.max_tokens}"
        return None
