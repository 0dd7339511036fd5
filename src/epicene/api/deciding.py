"""Work on finished runs: check one against rules, or analyse one again."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pandas as pd

from epicene.api.audit_folder import (
    Audit,
    RunLike,
    folder_of,
    is_audit,
    read_audit,
    runs_of_audit,
    write_audit,
)
from epicene.api.comparing import compare_again
from epicene.api.folders import held_for, measured, plan_of, stored_table
from epicene.api.results import Comparison, Run, finish
from epicene.api.studies import study_of_rule
from epicene.decisions.gate import check_rules
from epicene.decisions.measured import ReportedRun
from epicene.decisions.rules import OpenBaseline, read_rules
from epicene.decisions.ruling import Gate
from epicene.errors import InputError, StorageError
from epicene.kinds.registry import kind_of_run, stored_schema
from epicene.runs.failures import failures_among
from epicene.runs.folder import Folder
from epicene.runs.manifest import Manifest
from epicene.runs.options import as_list
from epicene.runs.replay import replay
from epicene.tables.files import is_same_file
from epicene.text.settings import TextOptions


def check(run: RunLike, rules: str | os.PathLike[str], *, look: int | None = None) -> Gate:
    """Apply rules to a finished run. Those that name another study are passed over.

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
    checked = measured(path)
    name = checked.manifest.name
    own_rules = [
        rule
        for rule in read_rules(Path(rules))
        if rule.rule.study in {None, name} or study_of_rule(rule).name == name
    ]
    if not own_rules:
        raise InputError(
            f"Every rule of {rules} names another study than {name}. Add one, or remove a 'study'."
        )
    return check_rules(checked, own_rules, open_baseline=baseline_opener(path), look=look)


def baseline_opener(checked: Path) -> OpenBaseline:
    """Opens each baseline once. None may be the run or the audit that is `checked`, or a part of it."""

    @cache
    def open_baseline(folder: Path, study: str) -> ReportedRun:
        of_audit = runs_of_audit(folder)
        if is_audit(folder) and study not in of_audit:
            raise InputError(
                f"the audit {folder} has no run of {study}. Run it again with --keep-going, and with a rule"
                " on that study."
            )
        baseline = of_audit.get(study, folder)
        is_own_run = is_audit(checked) and is_same_file(baseline.parent, checked)
        if is_own_run or is_same_file(baseline, checked):
            raise InputError(
                f"the baseline {folder} is the run that is checked, so this rule could never fail. Name an"
                " earlier run."
            )
        return measured(baseline)

    return open_baseline


def rebuild(
    path: str | os.PathLike[str],
    *,
    tagger: str | None = None,
    vectors: str | None = None,
    themes: str | os.PathLike[str] | None = None,
    unmask: str | Sequence[str] = (),
) -> Run | Comparison | Audit:
    """Analyse and draw a folder again from what it stores, without the model.

    Args:
        path: The folder of a run, a comparison or an audit. An audit keeps its rulings.
        tagger: Another tagger for its texts, as in `run`.
        vectors: Other vectors for WEAT.
        themes: Another file of themes.
        unmask: Words that count as they are, although they would be masked or merged.

    Returns:
        The run, the comparison or the audit, with its files written anew.

    Raises:
        InputError: If the folder lacks some of its answers.
        StorageError: If it is damaged in a way that its stored answers cannot mend.
    """
    folder = Folder(path)
    # A run whose answers are all there needs no model, even if its analysis never finished.
    manifest = folder.intact_manifest(stored_schema)
    if manifest.is_comparison:
        return compare_again(manifest, folder)
    if manifest.is_audit:
        for run in runs_of_audit(folder.path).values():
            rebuild(run, tagger=tagger, vectors=vectors, themes=themes, unmask=unmask)
        results = read_audit(folder.path)
        with folder.writing(manifest):
            return write_audit(folder, manifest, results)

    if manifest.settings.writing:
        options = TextOptions(tagger=tagger, vectors=vectors, themes=themes, unmask=as_list(unmask))
        manifest.settings.writing = manifest.settings.writing.with_options(options)
    with held_for(folder, manifest):
        table = kind_of_run(manifest).annotate(manifest, _best_table(folder, manifest))
        return finish(folder, manifest, table)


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
