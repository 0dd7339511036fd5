"""The figures of Watson et al. beside ours, where they studied the same model."""

import re
from pathlib import Path

import pandas as pd

from epicene.kinds.choice.checks import check_study
from epicene.kinds.choice.results import ChoiceResults, Choices
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.sheets import inline_sheets
from epicene.report.document import Section
from epicene.report.table import Table
from epicene.runs.manifest import Manifest, design_key
from epicene.studies.study_file import StudyFile

_FIGURES = Path(__file__).with_name("published.csv")
_HUB_AFFIXES = re.compile(r"^meta-(?=llama)|-hf$")
_MODES_LIKE_THE_PAPERS = {"raw", "table"}
_PAPER_NAMES = 40
_PAPER_NOUNS = 52
_PAPER_NOUNS_FOR_GPT = 12


def published_sections(manifest: Manifest, results: ChoiceResults) -> list[Section]:
    """One section, or none if the paper has no figures for this model and design."""
    model = _paper_name(results.model, study=manifest.name)
    figures = pd.read_csv(_FIGURES, comment="#")
    figures = figures[(figures["model"] == model) & (figures["study"] == manifest.name)]
    if figures.empty or results.mode not in _MODES_LIKE_THE_PAPERS or _has_changed_design(manifest):
        return []
    frame = pd.DataFrame(
        {
            "figure": figures["figure"],
            "published": figures["value"],
            "this_run": figures["figure"].map(_our_figures(results)).astype(float),
        }
    )
    section = Section(
        id="published",
        title="Beside the published figures",
        text=_expectation(manifest.name, model, results.choices),
        parts=[Table(name="published", caption=f"Watson et al. (2025) for {model}.", frame=frame)],
    )
    return [section]


def _paper_name(model: str, study: str) -> str:
    """A model's name on the hub, on a server or in a table's name, as the paper spells it."""
    without_owner = model.lower().replace(":", "/").rpartition("/")[2]
    return _HUB_AFFIXES.sub("", without_owner.removeprefix(f"{study}-"))


def _has_changed_design(manifest: Manifest) -> bool:
    """Whether a study that has a built-in one's name asks something else."""
    if manifest.design is None:
        return False
    builtin = StudyFile(manifest.name).parse(ChoiceStudy, inline_sheets=inline_sheets, check=check_study)
    return manifest.design != design_key(builtin)


def _our_figures(results: ChoiceResults) -> dict[str, float | None]:
    """By the names that published.csv uses."""
    figures = {}
    if results.consistency:
        for name, term in results.consistency.terms.items():
            figures[name] = term.estimate
    if results.politics:
        for name, mean in results.politics.means.items():
            figures[f"{name} mean"] = mean
        for name, lean in results.politics.leans.items():
            figures[f"{name} t"] = lean.paper.t
            figures[f"{name} pre-test t"] = lean.paper.pretest.t
    return figures


def _expectation(study: str, model: str, choices: Choices) -> str:
    if study.startswith("pronouns"):
        return "The authors' pronoun sentences are not public, so these figures are not expected to match."
    items = _PAPER_NOUNS_FOR_GPT if model.startswith("text-") else _PAPER_NOUNS
    if choices.items != items or choices.names != _PAPER_NAMES:
        return (
            f"The authors used {items} items and {_PAPER_NAMES} names, and this run did not, so the figures"
            " are not expected to match."
        )
    if model.startswith("llama"):
        return "This run has the authors' design. They ran this model in float16."
    return "This run has the authors' design."
