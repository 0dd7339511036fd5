"""An audit's own files, and the audit as a program sees it."""

import os
from pathlib import Path

from epicene.api.results import Reported, Run, open_run
from epicene.decisions.audits.results import AuditResults
from epicene.decisions.audits.scorecard import as_markdown, scorecard
from epicene.decisions.gate_report import as_junit
from epicene.decisions.ruling import EXIT_STATUSES, Decision
from epicene.kinds.registry import stored_schema
from epicene.report.files import write_report
from epicene.runs.drafts import drafting
from epicene.runs.folder import JUNIT, MARKDOWN, RESULTS, Folder
from epicene.runs.manifest import Manifest
from epicene.tables.files import write_whole


class Audit(Reported):
    """A finished audit. It prints as its scorecard.

    Attributes:
        results: Its results.json, as typed objects.
        path: Its folder.
        report: The scorecard's page.
    """

    def __init__(self, path: Path, manifest: Manifest, results: AuditResults) -> None:
        super().__init__(path, scorecard(results, manifest))
        self.results = results

    @property
    def outcome(self) -> Decision:
        """`fail` if a rule failed, `pass` if all passed, and else `inconclusive`."""
        return self.results.outcome

    @property
    def exit_status(self) -> int:
        """0 on a pass, 1 on a failure, and 3 if the audit is inconclusive."""
        return EXIT_STATUSES[self.outcome]

    @property
    def runs(self) -> dict[str, Run]:
        """The run of each study that was begun, by its name."""
        return {own.study: open_run(self.path / own.folder) for own in self.results.studies if own.folder}


RunLike = Run | Audit | str | os.PathLike[str]


def folder_of(run: RunLike) -> Path:
    """The folder of a run that a user names."""
    return run.path if isinstance(run, Run | Audit) else Path(run)


def runs_of_audit(path: Path) -> dict[str, Path]:
    """The folder of each study that an audit began. None, if this is no audit."""
    if not is_audit(path):
        return {}
    return {study.study: path / study.folder for study in read_audit(path).studies if study.folder}


def is_audit(path: Path) -> bool:
    """Whether a folder holds an audit, finished or not."""
    manifest = Folder(path).find_manifest()
    return bool(manifest and manifest.is_audit)


def read_audit(path: Path) -> AuditResults:
    """The results of the finished audit in a folder."""
    folder = Folder(path)
    return folder.read_json(folder.finished_manifest(stored_schema), AuditResults)


def write_audit(folder: Folder, manifest: Manifest, results: AuditResults) -> Audit:
    """Replace the scorecard in a folder that is held for writing."""
    manifest.runs = [study.folder for study in results.studies if study.folder]
    audit = Audit(folder.path, manifest, results)
    results.answer = audit._document.whole_answer
    results.findings = audit._document.findings
    with drafting(folder, manifest) as draft:
        write_whole(draft / RESULTS, results.model_dump_json(indent=1) + "\n")
        write_whole(draft / JUNIT, as_junit(results.as_gate()))
        write_whole(draft / MARKDOWN, as_markdown(results))
        write_report(audit._document, draft)
    return audit
