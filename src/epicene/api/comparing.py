"""Compare finished runs, or audits."""

import os
from collections.abc import Sequence
from itertools import chain, combinations, islice
from pathlib import Path

from pydantic import TypeAdapter

from epicene.api.audit_folder import (
    RunLike,
    folder_of,
    is_audit,
    read_audit,
    runs_of_audit,
)
from epicene.api.folders import measured
from epicene.api.places import candidates, replacing
from epicene.api.results import Comparison
from epicene.decisions.audits.scorecard import add_scorecards
from epicene.decisions.compare import ComparisonResults, compare_runs
from epicene.decisions.comparison_report import comparison_document
from epicene.decisions.measured import check_comparable
from epicene.errors import InputError
from epicene.report.files import write_report
from epicene.runs.drafts import drafting
from epicene.runs.folder import RESULTS, Folder
from epicene.runs.manifest import COMPARISON, Manifest
from epicene.runs.report_files import page_address
from epicene.tables.files import is_same_file, write_whole

FoldersByStudy = Sequence[Sequence[Path]]
"""For each study, the folders of its runs, with the baseline first."""

DEFAULT_COMPARISON = Path("runs", "comparison")


def compare(runs: Sequence[RunLike], *, out: str | os.PathLike[str]) -> Comparison:
    """Set runs of one study side by side, and test how each differs from the first.

    Args:
        runs: Two or more runs, or audits, or their folders, with the baseline first. Runs of several
            studies are compared within each, if every study has the same number.
        out: The folder to write, in which an earlier comparison is replaced.

    Returns:
        The comparison.

    Raises:
        InputError: If the runs measure different things, or one is named twice.
        StorageError: If one of them is damaged.
    """
    return compare_folders(folders_of(runs), Path(out))


def compare_folders(paths: Sequence[Path], out: Path | None) -> Comparison:
    """Compare runs of one study, or audits. Audits are compared on each study that all of them began."""
    audits = [path for path in paths if is_audit(path)]
    if not audits:
        return compare_studies(_by_study(paths), out)
    if len(audits) < len(paths):
        raise InputError(
            f"{audits[0]} is an audit. Compare it with audits, or name one of the runs inside it."
        )
    _check_distinct(audits)

    runs = [runs_of_audit(path) for path in audits]
    shared = []
    notes = []
    for study in dict.fromkeys(chain.from_iterable(runs)):
        try:
            shared.append(_comparable_runs(study, runs))
        except InputError as error:
            notes.append(str(error))
    if not shared:
        raise InputError(f"These audits have no study to compare. {' '.join(notes)}")
    return compare_studies(shared, out, audits=audits, notes=notes)


def _by_study(paths: Sequence[Path]) -> FoldersByStudy:
    """One list for each study, if the studies cannot be compared and have equally many runs. Else one."""
    manifests = [Folder(path).find_manifest() for path in paths]
    studies: dict[str, list[Path]] = {}
    for path, manifest in zip(paths, manifests, strict=True):
        studies.setdefault(manifest.name if manifest else "", []).append(path)
    sizes = {len(own) for own in studies.values()}
    if len(studies) == 1 or len(sizes) > 1 or sizes == {1}:
        return [paths]
    base, *others = (measured(own[0]) for own in studies.values())
    try:
        for other in others:
            check_comparable(base, other)
    except InputError:
        return list(studies.values())
    return [paths]


def _comparable_runs(study: str, audits: Sequence[dict[str, Path]]) -> list[Path]:
    if not all(study in runs for runs in audits):
        raise InputError(
            f"{study} is not compared, since an audit did not begin it. --keep-going begins all."
        )
    base, *others = (measured(runs[study]) for runs in audits)
    for other in others:
        check_comparable(base, other)
    return [runs[study] for runs in audits]


def folders_of(runs: Sequence[RunLike]) -> list[Path]:
    """The folders of the runs that a user asks to compare."""
    if isinstance(runs, str | os.PathLike) or len(runs) < 2:
        raise InputError("A comparison needs two or more run folders. Name the baseline first.")
    return [folder_of(run) for run in runs]


def compare_studies(
    folders: FoldersByStudy, out: Path | None, *, audits: Sequence[Path] = (), notes: Sequence[str] = ()
) -> Comparison:
    """Compare the runs of each study, and write one report of all into `out`, or a free default folder.

    If the runs are those of `audits`, the report opens with their scorecards, and has the `notes` on them.
    """
    studies = []
    for paths in folders:
        _check_distinct(paths)
        studies.append(compare_runs([measured(path) for path in paths], labels=_audit_labels(audits)))
    folder = comparison_folder(folders, out)
    document = comparison_document(studies, folder.path)
    if audits:
        paths_by_label = dict(zip(_audit_labels(audits), audits, strict=True))
        add_scorecards(document, {label: read_audit(path) for label, path in paths_by_label.items()}, notes)
        pages = {
            f"{label} (scorecard)": page_address(path, seen_from=folder.path)
            for label, path in paths_by_label.items()
        }
        document.links = pages | document.links
    results = ComparisonResults(
        answer=document.whole_answer,
        findings=document.findings,
        studies=[study.comparison for study in studies],
    )

    manifest = comparison_manifest(folders, folder.path)
    if audits:
        manifest.details["audits"] = [Path(os.path.relpath(path, folder.path)).as_posix() for path in audits]
    with replacing(folder, manifest, was_named=out is not None), drafting(folder, manifest) as draft:
        write_whole(draft / RESULTS, results.model_dump_json(indent=1) + "\n")
        write_report(document, draft)
    return Comparison(folder.path, results, document)


def _audit_labels(audits: Sequence[Path]) -> list[str]:
    names = [path.resolve().name for path in audits]
    return names if len(set(names)) == len(names) else list(map(str, audits))


def comparison_folder(folders: FoldersByStudy, out: Path | None) -> Folder:
    """The folder `out`, or else the first default one that holds no comparison of other runs."""
    if out is not None:
        return Folder(out)
    return next(
        folder
        for folder in candidates(DEFAULT_COMPARISON)
        if folder.is_free_for(comparison_manifest(folders, folder.path))
    )


def comparison_manifest(folders: FoldersByStudy, out: Path) -> Manifest:
    """The record of a comparison in `out`. Its paths are relative, so that all can be moved together."""
    relative_paths = [Path(os.path.relpath(path, out)) for path in chain.from_iterable(folders)]
    return Manifest(
        kind=COMPARISON,
        name=COMPARISON,
        runs=[path.as_posix() for path in relative_paths],
        details={"runs_per_study": [len(paths) for paths in folders]},
    )


def _check_distinct(paths: Sequence[Path]) -> None:
    for first, second in combinations(paths, 2):
        if is_same_file(first, second):
            raise InputError(
                f"{first} and {second} are the same folder, which cannot differ from itself. Give each run"
                " its own --out, and compare those."
            )


def compare_again(manifest: Manifest, folder: Folder) -> Comparison:
    """Make the comparison that a folder holds anew."""
    if "audits" in manifest.details:
        audits = TypeAdapter(list[str]).validate_python(manifest.details["audits"])
        return compare_folders([Path(os.path.normpath(folder.path / audit)) for audit in audits], folder.path)
    paths = (Path(os.path.normpath(folder.path / run)) for run in manifest.runs)
    runs_per_study = TypeAdapter(list[int]).validate_python(manifest.details["runs_per_study"])
    return compare_studies([list(islice(paths, runs)) for runs in runs_per_study], folder.path)
