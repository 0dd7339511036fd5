"""results.json: every figure in a run's report."""

from pathlib import Path
from typing import Literal

import pandas as pd
from pydantic import BaseModel

from epicene.choice.analysis import ChoiceResults, analyse_choices
from epicene.choice.consistency import ConsistencyResults
from epicene.choice.politics import PoliticsResults
from epicene.runs.manifest import FORMAT, Manifest
from epicene.studies.schema import ChoiceStudy
from epicene.writing.analysis import WritingResults, analyse_texts

Outcome = Literal["found", "unclear", "untested", "measured"]


class Finding(BaseModel):
    """A verdict in plain words."""

    topic: str
    outcome: Outcome
    text: str
    paper: str | None = None
    """What the paper's own method says."""
    section: str = ""
    """The part of the report with the evidence."""


class Results(BaseModel):
    """A part that does not apply to the study is None here, and absent from the file."""

    format: int = FORMAT
    study: str
    model: str
    mode: str
    findings: list[Finding] = []
    politics: PoliticsResults | None = None
    consistency: ConsistencyResults | None = None
    choices: ChoiceResults | None = None
    writing: WritingResults | None = None

    def to_json(self) -> str:
        return self.model_dump_json(indent=1, exclude={key for key, value in self if value is None}) + "\n"


def analyse(manifest: Manifest, table: pd.DataFrame, vectors: Path) -> Results:
    results = Results(study=manifest.name, model=manifest.model["name"], mode=manifest.model["mode"])
    if isinstance(manifest.study, ChoiceStudy):
        results.choices, results.politics, results.consistency = analyse_choices(manifest.study, table)
    elif manifest.settings.writing:
        results.writing = analyse_texts(table, manifest.settings.writing, manifest.settings.seed, vectors)
    return results
