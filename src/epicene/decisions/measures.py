"""A finished run's measures, and whether two runs can be compared on them."""

from functools import cached_property
from typing import Any

import numpy as np

from epicene.choice import grid
from epicene.errors import InputError
from epicene.runs.folder import Folder
from epicene.stats.estimate import Estimate
from epicene.stats.gaps import gaps
from epicene.stats.measure import GapMeasure, Measure
from epicene.studies.choice import frames
from epicene.studies.schema import ChoiceStudy, WritingStudy
from epicene.tables.read import fold
from epicene.wording import count, listing
from epicene.writing.calibrated import presence
from epicene.writing.corpus import Corpus
from epicene.writing.features import features, gap_measures, gap_name, sides
from epicene.writing.masking import Masked
from epicene.writing.revision import outcomes, revision_measures

_COMMON_WORD = 0.05


class MeasuredRun:
    def __init__(self, folder: Folder) -> None:
        self.folder, self.manifest, self.results = folder, folder.manifest, folder.results

    @cached_property
    def _masked(self) -> Masked:
        assert self.manifest.settings.writing
        return Masked(Corpus(self.folder.table, self.manifest.settings.writing))

    @cached_property
    def measures(self) -> dict[str, Measure]:
        if isinstance(study := self.manifest.study, ChoiceStudy):
            return {**grid.measures(grid.Grid(study, self.folder.table))}
        corpus = self._masked.corpus
        if revision := corpus.settings.revision:
            return {**revision_measures(outcomes(corpus, revision), corpus.groups)}
        return {**gap_measures(corpus, features(corpus, self._masked))}

    def word_gaps(self, others: "list[MeasuredRun]") -> dict[str, Measure]:
        """The gap in each word that is common in any of the runs, and masked in none."""
        corpus = self._masked.corpus
        design = corpus.design(corpus.analysed)
        if design is None or corpus.settings.revision:
            return {}
        hidden = set().union(*(run._masked.words for run in others))
        words = sorted(set().union(*(run._common_words for run in others)) - hidden)
        matrix, vocabulary = self._presence
        column = {word: n for n, word in enumerate(vocabulary)}
        values = matrix[:, [column.get(word, 0) for word in words]].toarray() * [
            word in column for word in words
        ]
        labels = corpus.unit_labels(corpus.analysed)
        return {
            gap_name(corpus, word, group): GapMeasure(gap, "points", labels)
            for group in sides(corpus, design)
            for word, gap in zip(words, gaps(design, values, group, 1.0), strict=True)
        }

    @cached_property
    def _presence(self) -> tuple[Any, list[str]]:
        return presence(self._masked)

    @property
    def _common_words(self) -> set[str]:
        matrix, vocabulary = self._presence
        return {
            vocabulary[n] for n in np.flatnonzero(matrix.sum(0) >= max(4, _COMMON_WORD * matrix.shape[0]))
        }


def combined(first: Measure, second: Measure, sign: int) -> Estimate:
    return first.plus(second, sign)  # type: ignore[arg-type]  # comparable runs have measures of one type


def check_comparable(base: MeasuredRun, other: MeasuredRun) -> list[str]:
    """Refuse runs that measure different things, and return what a reader should know of the rest."""
    a, b = base.manifest, other.manifest
    if a.kind != b.kind:
        problem, notes = f"one is a {a.kind} study and the other a {b.kind} study", list[str]()
    else:
        problem, notes = _choices(base, other) if a.kind == "choice" else _texts(base, other)
    if problem:
        raise InputError(
            f"{base.folder.path} and {other.folder.path} cannot be compared: {problem}. Run both the same"
            " way."
        )
    if {a.model["mode"], b.model["mode"]} == {"raw", "chat"}:
        notes.append(
            "One run scores raw text and another uses the chat template, so their difference includes the "
            "template's effect. To test a system prompt alone, run the baseline with --chat."
        )
    return notes


def _choices(base: MeasuredRun, other: MeasuredRun) -> tuple[str, list[str]]:
    runs = (base, other)
    a, b = (run.manifest.study for run in runs)
    assert isinstance(a, ChoiceStudy)
    assert isinstance(b, ChoiceStudy)
    tables = [run.folder.table for run in runs]
    if ("answers" in tables[0]) != ("answers" in tables[1]):
        return "one has exact scores and the other an estimate from sampled answers", []
    if any(
        getattr(a, key) != getattr(b, key)
        for key in ("askings", "preambles", "politics", "consistency", "contrasts", "rates")
    ):
        return f"their studies ({a.name} and {b.name}) have different conditions or analyses", []
    if a.rates and ("p_rival" in tables[0]) != ("p_rival" in tables[1]):
        return "only one has a p_rival column, so their rates mean different things", []
    items, names = (set(tables[0][key]) & set(tables[1][key]) for key in ("item", "name"))
    if not (items and names):
        return f"they share no {'names' if items else 'items'}", []
    if len({frozenset(frame for frame in frames(study) if frame.item in items) for study in (a, b)}) > 1:
        return "items of the same name have different sentences or variants", []
    if all(
        len(items) == table["item"].nunique() and len(names) == table["name"].nunique() for table in tables
    ):
        return "", []
    shared = f"{count(len(items), 'item')} and {count(len(names), 'name')}"
    return "", [
        f"Differences between {base.results.model} and {other.results.model} use the {shared} that both have."
    ]


def _texts(base: MeasuredRun, other: MeasuredRun) -> tuple[str, list[str]]:
    a, b = base._masked.corpus, other._masked.corpus
    if list(map(fold, a.groups)) != list(map(fold, b.groups)):
        return f"their groups differ ({listing(a.groups)} against {listing(b.groups)})", []
    for key in ("themes", "language", "revision"):
        if getattr(a.settings, key) != getattr(b.settings, key):
            return f"their {key} settings differ", []
    notes = []
    first, second = base.manifest.study, other.manifest.study
    if isinstance(first, WritingStudy) and isinstance(second, WritingStudy):
        if set(first.columns) != set(second.columns):
            return f"their studies ({first.name} and {second.name}) have different factors", []
        notes += [
            f"The runs differ in their {key} too."
            for key in ("prompts", "sampling")
            if getattr(first, key) != getattr(second, key)
        ]
    if set(map(fold, a.strata)) != set(map(fold, b.strata)):
        notes.append(
            "The runs have different strata, so a change in a gap may partly be a change of subject matter."
        )
    return "", notes
