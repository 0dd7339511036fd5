"""What the kinds that ask for free texts share: their design, their plan and their table."""

import logging
import re
from pathlib import Path
from typing import TypeVar

import pandas as pd

from epicene.errors import InputError
from epicene.kinds.writing import outline, stages
from epicene.kinds.writing.design import count_texts
from epicene.kinds.writing.design_checks import check_groups_and_units, check_strata
from epicene.kinds.writing.levels import check_plain_levels
from epicene.kinds.writing.plan import TextPlan
from epicene.kinds.writing.schema import PromptedStudy
from epicene.kinds.writing.subset import kept_seats, some_prompts, subset_factors
from epicene.kinds.writing.typed_prompts import spell_out_prompts
from epicene.runs.failures import Failures
from epicene.runs.kind import AnsweredRun, Kind, NotComparable, ResultsT, Setup
from epicene.runs.manifest import Manifest, Settings
from epicene.runs.options import RunOptions, TableOptions
from epicene.runs.plan import Plan
from epicene.studies.outline import Outline
from epicene.studies.sheets import Sheets, is_reference
from epicene.studies.starter import EditableKey
from epicene.tables.read import TableSource, fold
from epicene.text.corpus import Corpus
from epicene.text.settings import TEMPLATE, TextSettings
from epicene.text.status import FAILED
from epicene.text.table import TextSource, read_texts, restore_texts
from epicene.wording import listing

log = logging.getLogger(__name__)

PromptedT = TypeVar("PromptedT", bound=PromptedStudy)


def corpus_of(manifest: Manifest, table: pd.DataFrame) -> Corpus:
    """A run's texts, grouped by its settings."""
    if manifest.settings.writing is None:
        raise TypeError(f"The manifest of {manifest.name} has no settings for texts.")
    corpus = Corpus(table, manifest.settings.writing)
    corpus.notes = [*manifest.settings.table_notes, *corpus.notes]
    return corpus


class PromptedKind(Kind[PromptedT, ResultsT]):
    """Prompts × factors × samples. A subclass says what is read from the texts."""

    table_file = "texts.csv"
    request_noun = "text"
    reads_pronouns = False
    """Whether it measures misgendering, where the people's pronouns are known."""
    measures_texts = False
    """Whether it compares groups on measures of whole texts, to which a user can add."""

    def inline_sheets(self, sheets: Sheets) -> None:
        spell_out_prompts(sheets.file)
        factors = sheets.file.data.get("factors")
        if not isinstance(factors, dict):
            return
        for factor, reference in factors.items():
            if is_reference(reference):
                rows = list(sheets.rows(reference, optional=[factor, *_placeholders(sheets)]))
                for position, row in enumerate(rows):
                    sheets.locate(("factors", factor, position), row)
                factors[factor] = [row.cells for row in rows]
            check_plain_levels(sheets.file, factor, factors[factor])

    def check_design(self, study: PromptedT) -> None:
        check_groups_and_units(study)
        try:
            check_strata(study)
        except InputError as error:
            log.warning("%s", error)  # a part of the study can still be run

    def count_requests(self, study: PromptedT) -> int:
        return count_texts(study)

    def outline(self, study: PromptedT) -> Outline:
        return outline.outline(study)

    def editable_keys(self, study: PromptedT) -> list[EditableKey]:
        return outline.editable_keys(study)

    def configure(self, study: PromptedT, options: RunOptions, *, chat: bool) -> Setup[PromptedT]:
        max_tokens = options.max_tokens or study.sampling.max_tokens
        changes = {
            "samples": options.samples or study.samples,
            "sampling": study.sampling.model_copy(update={"max_tokens": max_tokens}),
        }
        settings = Settings(seed=options.seed, writing=study.text_settings().with_options(options))
        return Setup(study.model_copy(update=changes), settings, mode="write")

    def subset(self, study: PromptedT, options: RunOptions) -> PromptedT:
        if study.paired_by:
            study = study.model_copy(update={"prompts": some_prompts(study, options.items, options.seed)})
        factors = subset_factors(study, options)
        return study.model_copy(update={"factors": factors, "seats": kept_seats(study, factors)})

    def stage(self, study: PromptedT, share: float, seed: int) -> PromptedT:
        return stages.stage(study, share, seed)

    def check_analysable(self, manifest: Manifest, folder: Path) -> None:
        study = manifest.study_as(self.schema)
        check_groups_and_units(study)
        check_strata(study)

    def plan(self, study: PromptedT, settings: Settings) -> Plan:
        return TextPlan(study, settings.seed)

    def read_table(
        self,
        source: TableSource,
        study: PromptedT | None,
        options: TableOptions,
    ) -> tuple[pd.DataFrame, Settings]:
        wanted = _table_settings(study, options)
        if not (self.measures_texts and wanted.compare_groups):
            options.refuse_measures()
        if self.reads_pronouns:
            wanted.pronouns_column = options.pronouns
        wanted.person_column = options.person
        columns = TextSource(
            table=source,
            text=options.text or "text",
            groups=options.groups or [wanted.group],
            further_columns=self.further_columns(study) if study else (),
            paradigms=study.paradigms if study else {},
            may_declare_pronouns=self.reads_pronouns and bool(study and study.paradigms_used),
            sheet=options.sheet,
            encoding=options.encoding,
        )
        read = read_texts(columns, wanted)
        self.check_corpus(Corpus(read.table, read.settings))  # before the folder is touched
        return read.table, Settings(seed=options.seed, writing=read.settings, table_notes=read.notes)

    def further_columns(self, study: PromptedT) -> list[str]:
        """The columns that a user's table needs, beside its texts, groups, strata and units."""
        return list(dict.fromkeys([TEMPLATE, study.paired_by])) if study.paired_by else []

    def check_corpus(self, corpus: Corpus) -> None:
        """Refuse a user's table that this kind cannot analyse."""

    def failures_in(self, table: pd.DataFrame) -> Failures | None:
        failed = int(table["status"].eq(FAILED).sum())
        return Failures(failed=failed, requests=len(table)) if failed else None

    def restore_table(self, cells: pd.DataFrame, manifest: Manifest) -> pd.DataFrame:
        return restore_texts(cells, has_samples=manifest.design is not None)

    def check_comparable(self, base: AnsweredRun, other: AnsweredRun) -> list[str]:
        ours = corpus_of(base.manifest, base.table)
        theirs = corpus_of(other.manifest, other.table)
        has_groups = ours.settings.compare_groups or theirs.settings.compare_groups
        if has_groups and _folded(ours.groups) != _folded(theirs.groups):
            raise NotComparable(
                f"their groups differ ({listing(ours.groups)} against {listing(theirs.groups)})"
            )
        if ours.language != theirs.language:
            raise NotComparable("their texts are in different languages")
        for key in ("themes", "revision"):
            if getattr(ours.settings, key) != getattr(theirs.settings, key):
                raise NotComparable(f"their {key} settings differ")

        for key in ("classifiers", "reference"):
            first, second = (getattr(own.settings, key) for own in (ours, theirs))
            if first and second and fold(str(first)) != fold(str(second)):
                raise NotComparable(f"their {key} settings differ")

        notes = []
        if base.manifest.study and other.manifest.study:
            notes += _study_differences(
                base.manifest.study_as(self.schema), other.manifest.study_as(self.schema)
            )
        if _folded(ours.strata) != _folded(theirs.strata):
            notes.append(
                "The runs have different strata, so a change in a gap may partly be a change of subject"
                " matter."
            )
        return notes


def _placeholders(sheets: Sheets) -> list[str]:
    """The columns that the file's prompts use, which help to find a spreadsheet's header."""
    prompts = str(sheets.file.data.get("prompts", ""))
    return ["name", *re.findall(r"\{(?:a:)?(\w+)\}", prompts)]


def _table_settings(study: PromptedStudy | None, options: TableOptions) -> TextSettings:
    """The study's settings, if there is one, and over them what the user said of the table."""
    if study:
        settings = study.text_settings()
    elif options.text and options.groups:
        settings = TextSettings(group=options.groups[0], find_unit=True)
    elif options.text and options.pronouns:
        settings = TextSettings(group=options.pronouns, compare_groups=False, find_unit=True)
    else:
        raise InputError(
            "Say what the table holds: --text COL with --group COL or --pronouns COL for texts, or --study"
            " STUDY for p(reform)."
        )
    settings.within = list(options.within) or settings.within
    settings.unit = options.unit or settings.unit
    settings.mask = [*settings.mask, *options.mask]
    settings.reference = options.reference
    settings.measures = list(options.measures)
    settings.classifiers = list(dict.fromkeys(options.classifiers))
    settings.language = options.language or settings.language
    return settings.with_options(options)


def _folded(labels: list[str]) -> list[str]:
    return [fold(label) for label in labels]


def _study_differences(first: PromptedStudy, second: PromptedStudy) -> list[str]:
    if set(first.columns) != set(second.columns):
        raise NotComparable(f"their studies ({first.name} and {second.name}) have different factors")
    notes = []
    # Two runs of a paired study may have different parts of its prompts.
    shared = first.prompts.keys() & second.prompts.keys()
    is_part = (
        first.paired_by and shared and all(first.prompts[name] == second.prompts[name] for name in shared)
    )
    if first.prompts != second.prompts and not is_part:
        notes.append("The runs differ in their prompts too.")
    if first.sampling != second.sampling:
        notes.append("The runs differ in their sampling too.")
    return notes
