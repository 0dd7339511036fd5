"""Work on finished runs: compare them, check one against rules, or analyse one again."""

import os
from collections.abc import Sequence
from itertools import chain, combinations, islice
from pathlib import Path

import pandas as pd
from pydantic import TypeAdapter

from epicene.api.folders import held_for, plan_of, read_finished, stored_table
from epicene.api.places import candidates, replacing
from epicene.api.results import Comparison, Run, finish
from epicene.decisions.compare import ComparisonResults, compare_runs
from epicene.decisions.comparison_report import comparison_document
from epicene.decisions.gate import check_rules
from epicene.decisions.measured import MeasuredRun
from epicene.decisions.ruling import Gate
from epicene.errors import InputError, StorageError
from epicene.kinds.registry import kind_of_run, stored_schema
from epicene.report.files import write_report
from epicene.runs.drafts import drafting
from epicene.runs.failures import failures_among
from epicene.runs.folder import RESULTS, Folder
from epicene.runs.manifest import COMPARISON, Manifest
from epicene.runs.options import as_list
from epicene.runs.replay import replay
from epicene.tables.files import is_same_file, write_whole
from epicene.text.settings import TextOptions

RunLike = Run | str | os.PathLike[str]
FoldersByStudy = Sequence[Sequence[Path]]
"""For each study, the folders of its runs, with the baseline first."""

DEFAULT_COMPARISON = Path("runs", "comparison")


def compare(runs: Sequence[RunLike], *, out: str | os.PathLike[str]) -> Comparison:
    """Set runs of one study side by side, and test how each differs from the first.

    Args:
        runs: Two or more runs or their folders, with the baseline first.
        out: The folder to write, in which an earlier comparison is replaced.

    Returns:
        The comparison.

    Raises:
        InputError: If the runs measure different things, or one is named twice.
        StorageError: If one of them is damaged.
    """
    return compare_studies([folders_of(runs)], Path(out))


def folders_of(runs: Sequence[RunLike]) -> list[Path]:
    """The folders of the runs that a user asks to compare."""
    if isinstance(runs, str | os.PathLike) or len(runs) < 2:
        raise InputError("A comparison needs two or more run folders. Name the baseline first.")
    return [folder_of(run) for run in runs]


def check(run: RunLike, rules: str | os.PathLike[str], *, look: int | None = None) -> Gate:
    """Apply rules to a finished run.

    Args:
        run: The run, or its folder.
        rules: The path of a YAML file of rules.
        look: For a run that is checked as it grows: 1, 2, 3 or 4, at 25%, 50%, 70% and 100% of its names and
            items. Intervals are then wider, so that four chances pass a bad model no more often than one.

    Returns:
        Each rule's ruling, and the outcome of them all.

    Raises:
        InputError: If a rule has a mistake, or names a measure that the run lacks.
        StorageError: If the run or a baseline is damaged.
    """
    path = folder_of(run)

    def open_baseline(baseline: Path) -> MeasuredRun:
        if is_same_file(baseline, path):
            raise InputError(
                f"the baseline {baseline} is the run that is checked, so this rule could never fail. Name an"
                " earlier run."
            )
        return _measured(baseline)

    return check_rules(_measured(path), Path(rules), open_baseline=open_baseline, look=look)


def rebuild(
    path: str | os.PathLike[str],
    *,
    tagger: str | None = None,
    vectors: str | None = None,
    themes: str | os.PathLike[str] | None = None,
    unmask: str | Sequence[str] = (),
) -> Run | Comparison:
    """Analyse and draw a folder again from what it stores, without the model.

    Args:
        path: The folder of a run or of a comparison.
        tagger: Another tagger for its texts, as in `run`.
        vectors: Other vectors for WEAT.
        themes: Another file of themes.
        unmask: Words that count as they are, although they would be masked or merged.

    Returns:
        The run or the comparison, with its files written anew.

    Raises:
        InputError: If the folder lacks some of its answers.
        StorageError: If it is damaged in a way that its stored answers cannot mend.
    """
    folder = Folder(path)
    # A run whose answers are all there needs no model, even if its analysis never finished.
    manifest = folder.intact_manifest(stored_schema)
    if manifest.is_comparison:
        return compare_studies(_compared_folders(manifest, folder), folder.path)

    if manifest.settings.writing:
        options = TextOptions(tagger=tagger, vectors=vectors, themes=themes, unmask=as_list(unmask))
        manifest.settings.writing = manifest.settings.writing.with_options(options)
    with held_for(folder, manifest):
        table = kind_of_run(manifest).annotate(manifest, _best_table(folder, manifest))
        return finish(folder, manifest, table)


def compare_studies(folders: FoldersByStudy, out: Path | None) -> Comparison:
    """Compare the runs of each study, and write one report of all into `out`, or a free default folder."""
    studies = []
    for paths in folders:
        _check_distinct(paths)
        studies.append(compare_runs([_measured(path) for path in paths]))
    document = comparison_document(studies)
    results = ComparisonResults(findings=document.findings, studies=[study.comparison for study in studies])

    folder = comparison_folder(folders, out)
    manifest = comparison_manifest(folders, folder.path)
    with replacing(folder, manifest, was_named=out is not None), drafting(folder, manifest) as draft:
        write_whole(draft / RESULTS, results.model_dump_json(indent=1) + "\n")
        write_report(document, draft)
    return Comparison(folder.path, results, document)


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


def _compared_folders(manifest: Manifest, folder: Folder) -> FoldersByStudy:
    paths = (Path(os.path.normpath(folder.path / run)) for run in manifest.runs)
    runs_per_study = TypeAdapter(list[int]).validate_python(manifest.details["runs_per_study"])
    return [list(islice(paths, runs)) for runs in runs_per_study]


def _best_table(folder: Folder, manifest: Manifest) -> pd.DataFrame:
    """The table made anew from the model's answers if all are stored, and else the stored table."""
    if manifest.design:
        plan = plan_of(manifest)
        replayed = replay(plan, folder, manifest, with_failures=True)
        if not replayed.missing:
            manifest.failures = failures_among(replayed.answers)
            return plan.tabulate(replayed.answers)
    try:
        return stored_table(folder, manifest)
    except StorageError as error:
        if not folder.store.exists():
            raise
        damage = str(error).removesuffix(folder.how_to_rebuild)
        raise StorageError(
            f"{damage}{folder.store.name} lacks the answers to rebuild it. Restore it from a copy, or run the"
            " study again."
        ) from error


def _measured(path: Path) -> MeasuredRun:
    run = read_finished(Folder(path))
    return MeasuredRun(kind_of_run(run.manifest), run)


def folder_of(run: RunLike) -> Path:
    """The folder of a run that a user names."""
    return run.path if isinstance(run, Run) else Path(run)
