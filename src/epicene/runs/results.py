"""results.json: every figure in a run's report."""

from typing import Self

from pydantic import BaseModel

from epicene.report.document import Finding
from epicene.runs.failures import Failures
from epicene.runs.manifest import FORMAT, Manifest


class Results(BaseModel):
    """The keys that every run has. Each kind adds its own parts.

    A part that does not apply to the study is None here, and absent from the file.
    """

    format: int = FORMAT
    study: str
    model: str
    mode: str
    answer: str = ""
    findings: list[Finding] = []
    failures: Failures | None = None

    @classmethod
    def of(cls, manifest: Manifest, **parts: object) -> Self:
        """The results of the run that a manifest describes, from the kind's own parts."""
        shared = {"study": manifest.name, "model": manifest.model["name"], "mode": manifest.model["mode"]}
        return cls.model_validate({**shared, "failures": manifest.failures, **parts})

    def forms_of(self, word: str) -> list[str]:
        """The other words of the run's texts that its results count as this one."""
        return []

    def to_json(self) -> str:
        """The text of results.json."""
        absent = {key for key, value in self if value is None}
        return self.model_dump_json(indent=1, exclude=absent) + "\n"
