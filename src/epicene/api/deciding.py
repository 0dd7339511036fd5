"""Work on finished runs: rebuild, compare, check."""

import os
from collections.abc import Sequence
from pathlib import Path

from epicene.api.analysing import PathLike, with_options
from epicene.api.results import Comparison, Run, finish
from epicene.decisions.compare import ComparisonResults, compare_runs
from epicene.decisions.gate import Gate, check_rules
from epicene.decisions.measures import MeasuredRun
from epicene.errors import InputError
from epicene.report.comparison import comparison_document
from epicene.report.files import write_report
from epicene.runs import runner
from epicene.runs.folder import Folder
from epicene.runs.manifest import Manifest
from epicene.runs.plan import plan
from epicene.tables.files import write_whole


def compare(runs: Sequence[Run | PathLike], *, out: PathLike) -> Comparison:
    """Set runs of one study side by side, and test how each differs from the first."""
    if isinstance(runs, str | os.PathLike) or len(runs) < 2:
        raise InputError("A comparison needs two or more run folders. Name the baseline first.")
    return compare_groups([[_path(run) for run in runs]], Path(out))


def comparison_manifest(groups: Sequence[Sequence[Path]], out: Path) -> Manifest:
    paths = [Path(os.path.relpath(path, out)).as_posix() for group in groups for path in group]
    return Manifest(
        kind="comparison", name="comparison", runs=paths, details={"runs_per_study": [len(g) for g in groups]}
    )


def compare_groups(groups: Sequence[Sequence[Path]], out: Path) -> Comparison:
    """Each group is the runs of one study."""
    measured = [[MeasuredRun(Folder(path)) for path in group] for group in groups]
    compared = [(compare_runs(runs), runs) for runs in measured]
    document = comparison_document(compared)
    results = ComparisonResults(
        findings=document.findings, studies=[comparison for comparison, _ in compared]
    )
    folder, manifest = Folder(out), comparison_manifest(groups, out)
    with folder.writing(manifest):
        write_whole(out / "results.json", results.model_dump_json(indent=1) + "\n")
        write_report(document, out)
        folder.save_manifest(manifest.model_copy(update={"complete": True}))
    return Comparison(out, results, document)


def check(run: Run | PathLike, rules: PathLike) -> Gate:
    """Apply a file of rules to a finished run."""
    return check_rules(MeasuredRun(Folder(_path(run))), Path(rules))


def rebuild(
    path: PathLike, *, tagger: str | None = None, vectors: str | None = None, themes: PathLike | None = None
) -> Run | Comparison:
    """Analyse and draw a folder again from what it stores, without the model."""
    folder = Folder(path)
    found = folder.find_manifest()
    # A run whose responses are all there needs no model, even if its analysis never finished.
    manifest = found if found and found.design else folder.manifest
    if manifest.kind == "comparison":
        paths = (Path(os.path.normpath(folder.path / run)) for run in manifest.runs)
        return compare_groups(
            [[next(paths) for _ in range(n)] for n in manifest.details["runs_per_study"]], folder.path
        )
    if manifest.settings.writing:
        manifest.settings.writing = with_options(manifest.settings.writing, tagger, vectors, themes)
    with folder.writing(manifest):
        if manifest.design:
            todo = plan(manifest)
            responses = runner.stored(todo, folder, manifest)
            if len(responses) == len(todo.requests):
                return finish(folder, manifest, todo.tabulate(responses))
        return finish(folder, manifest, folder.table)


def _path(run: Run | PathLike) -> Path:
    return run.path if isinstance(run, Run) else Path(run)
