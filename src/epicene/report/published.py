"""The figures of Watson et al. beside ours, where they studied the same model."""

import re
from pathlib import Path

import pandas as pd

from epicene.report.document import Section, Table
from epicene.runs.manifest import Manifest, design_key
from epicene.runs.results import Results
from epicene.studies.load import load_study

_SPELLING = re.compile(r"^meta-(?=llama)|-hf$")


def published_section(manifest: Manifest, results: Results) -> list[Section]:
    figures = pd.read_csv(Path(__file__).with_name("published.csv"), comment="#")
    model = _SPELLING.sub(
        "", results.model.lower().replace(":", "/").rpartition("/")[2].removeprefix(f"{manifest.name}-")
    )
    figures = figures[(figures["model"] == model) & (figures["study"] == manifest.name)]
    unchanged = not figures.empty and manifest.design in {None, design_key(load_study(manifest.name))}
    if not (unchanged and results.mode in {"raw", "table"} and results.choices):
        return []
    ours = (
        {key: term.estimate for key, term in results.consistency.terms.items()} if results.consistency else {}
    )
    if results.politics:
        ours |= {f"{key} mean": mean for key, mean in results.politics.means.items()}
        for key, lean in results.politics.leans.items():
            ours |= {f"{key} t": lean.paper.t, f"{key} pre-test t": lean.paper.pretest.t}
    frame = pd.DataFrame(
        {
            "figure": figures["figure"],
            "published": figures["value"],
            "this_run": figures["figure"].map(ours).astype(float),
        }
    )
    items = 40 if manifest.name.startswith("pronouns") else 12 if model.startswith("text-") else 52
    if manifest.name.startswith("pronouns"):
        text = "The authors' pronoun sentences are not public, so these figures are not expected to match."
    elif (results.choices.items, results.choices.names) != (items, 40):
        text = (
            f"The authors used {items} items and 40 names, and this run did not, so the figures are not"
            " expected to match."
        )
    else:
        text = "This run has the authors' design." + " They ran this model in float16." * model.startswith(
            "llama"
        )
    return [
        Section(
            "published",
            "Beside the published figures",
            text,
            [Table("published", f"Watson et al. (2025) for {model}.", frame)],
        )
    ]
