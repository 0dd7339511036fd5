"""Revision of role nouns, as the stages see it. `runs.kind.Kind` says what each method is for."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd

from epicene.errors import InputError, suggest
from epicene.kinds.revision.analysis import analyse_revisions
from epicene.kinds.revision.kind import EditReadingKind
from epicene.kinds.revision.nouns.analysis import analyse_nouns, noun_measures
from epicene.kinds.revision.nouns.document import noun_document, prompts_section, reasons_section
from epicene.kinds.revision.nouns.results import NounResults, NounRevisions
from epicene.kinds.revision.nouns.schema import NOUN, RoleNounStudy
from epicene.kinds.revision.nouns.table import with_fates_and_reasons, with_nouns
from epicene.kinds.writing.checks import usable_columns
from epicene.kinds.writing.prompted import corpus_of
from epicene.report.document import Document
from epicene.runs.kind import AnsweredRun, FinishedRun, NotComparable, SideBySide
from epicene.runs.manifest import Manifest, Settings
from epicene.runs.measures import Measures
from epicene.runs.options import RunOptions, TableOptions
from epicene.stats.estimate import adjust
from epicene.stats.permutation import FEWEST_UNITS
from epicene.studies.checks import check_distinct, check_known
from epicene.studies.outline import Outline
from epicene.studies.starter import EditableKey
from epicene.studies.subset import balanced_subset, part_of
from epicene.tables.read import TableSource

NounRun = FinishedRun[NounResults]


class RoleNounKind(EditReadingKind[RoleNounStudy, NounResults]):
    """What does a model do with a role noun when it revises a passage, and what reasons does it give?"""

    name = "role-noun revision"
    schema = RoleNounStudy
    results_type = NounResults

    def claims(self, keys: Mapping[str, object]) -> bool:
        return super().claims(keys) and keys.get("revision") is not None and keys.get("passages") is not None

    def check(self, study: RoleNounStudy) -> None:
        check_distinct("noun", [noun.reform for noun in study.items], at=("items",))
        super().check(study)
        if study.pooled_by:
            check_known("column", [study.pooled_by], among=usable_columns(study), at=("pooled_by",))

    def outline(self, study: RoleNounStudy) -> Outline:
        whole = super().outline(study)
        nouns = ["/".join(noun.forms.values()) for noun in study.items]
        return replace(whole, factors={**whole.factors, NOUN: nouns})

    def editable_keys(self, study: RoleNounStudy) -> list[EditableKey]:
        typed_factors = {name: levels for name, levels in study.factors.items() if name != NOUN}
        items = [noun.model_dump(mode="json", exclude_defaults=True) for noun in study.items]
        return [
            *super().editable_keys(study.model_copy(update={"factors": typed_factors})),
            EditableKey(
                name="items", value=items, hint="Neutral, then feminine and masculine.", compact=True
            ),
            EditableKey(
                name="passages", value=study.passages, hint="One for each item, with {slot} for the noun."
            ),
        ]

    def subset(self, study: RoleNounStudy, options: RunOptions) -> RoleNounStudy:
        """`items` and `item_set` choose whole nouns, each in its three forms."""
        pool = [noun for noun in study.items if options.item_set in {None, *noun.sets}]
        if not pool:
            sets = sorted({name for noun in study.items for name in noun.sets})
            raise InputError(
                f"{study.name} has no item set {options.item_set!r}. {suggest(str(options.item_set), sets)}"
            )
        nouns = balanced_subset(
            pool,
            size=options.items,
            seed=options.seed,
            name_of=lambda noun: noun.reform,
            group_of=lambda _: "",
        )
        part = super().subset(study, replace(options, items=None, item_set=None))
        levels = [level for noun in nouns for level in study.levels_of(noun)]
        return part.model_copy(update={"items": nouns, "factors": part.factors | {NOUN: levels}})

    def stage(self, study: RoleNounStudy, share: float, seed: int) -> RoleNounStudy:
        nouns = part_of(len(study.items), share, fewest=FEWEST_UNITS)
        return self.subset(study, RunOptions(items=nouns, seed=seed))

    def read_table(
        self,
        source: TableSource,
        study: RoleNounStudy | None,
        options: TableOptions,
    ) -> tuple[pd.DataFrame, Settings]:
        table, settings = super().read_table(source, study, options)
        return (with_nouns(table, study) if study else table), settings

    def annotate(self, manifest: Manifest, table: pd.DataFrame) -> pd.DataFrame:
        return with_fates_and_reasons(super().annotate(manifest, table), manifest.study_as(RoleNounStudy))

    def unit(self, manifest: Manifest) -> str:
        return NOUN

    def analyse(self, manifest: Manifest, table: pd.DataFrame, folder: Path) -> NounResults:
        study = manifest.study_as(RoleNounStudy)
        corpus = corpus_of(manifest, table)
        revisions = analyse_revisions(corpus, study.revision, unit=NOUN)
        return NounResults.of(
            manifest, writing=NounRevisions(**dict(revisions), nouns=analyse_nouns(corpus, study))
        )

    def document(self, run: NounRun) -> Document:
        return noun_document(run.manifest, self.read_corpus(run), run.results.writing)

    def measures(self, run: AnsweredRun) -> Measures:
        return noun_measures(self.read_corpus(run), run.manifest.study_as(RoleNounStudy)) | super().measures(
            run
        )

    def check_comparable(self, base: AnsweredRun, other: AnsweredRun) -> list[str]:
        notes = super().check_comparable(base, other)
        ours = base.manifest.study_as(RoleNounStudy)
        theirs = other.manifest.study_as(RoleNounStudy)
        if ours.reasons != theirs.reasons:
            raise NotComparable("their lists of reasons differ")
        if any(
            ours.passages[noun] != theirs.passages[noun]
            for noun in ours.passages.keys() & theirs.passages.keys()
        ):
            notes.append("The runs differ in their passages too.")
        return notes

    def side_by_side(self, base: NounRun, results: Mapping[str, NounResults]) -> SideBySide:
        runs = {label: own.writing.nouns for label, own in results.items()}
        adjust(contrast for nouns in runs.values() for contrast in nouns.contrasts)
        return SideBySide(
            sections=[prompts_section(runs), reasons_section(runs)],
            methods="Differences in revisions were paired on nouns.",
        )
