"""Put what went wrong while a model was asked into the report of any kind of run."""

import pandas as pd

from epicene.report.document import Document, Finding, Section
from epicene.report.table import Table, part_shown
from epicene.runs.failures import Failures
from epicene.runs.manifest import Manifest

_SECTION = "failures"


def add_caveats(document: Document, manifest: Manifest) -> None:
    """Add the model's cautions to the warnings, and any failed requests to every verdict."""
    document.warnings = [*manifest.cautions, *document.warnings]
    failures = manifest.failures
    if not failures:
        return
    for finding in document.findings:
        finding.text += f" This leaves out the {failures.share} that failed."
    document.asides.append(f"This leaves out the {failures.share} that failed, which may have changed it.")
    document.findings.insert(0, _finding(failures))
    if failures.prompts:
        document.sections.append(_section(failures))
    document.methods += f" {failures.share} failed, and were left out."


def _finding(failures: Failures) -> Finding:
    opening = (
        f"{failures.share} never got an answer. They may not be missing at random, so no rule can pass on"
        " this run. Its command asks for them again."
    )
    return Finding(
        topic="Failed requests",
        outcome="untested",
        text="\n".join([opening, *failures.named()]),
        section=_SECTION if failures.prompts else "",
    )


def _section(failures: Failures) -> Section:
    listed = sum(prompt.failed for prompt in failures.prompts)
    part = part_shown(listed, failures.failed, "failed request")
    frame = pd.DataFrame(prompt.model_dump() for prompt in failures.prompts)
    return Section(
        id=_SECTION,
        title="Failed requests",
        parts=[Table(name="failures", caption="The prompts that failed.", frame=frame, part=part)],
    )
