"""The choice kind, as the stages see it. `runs.kind.Kind` says what each method is for."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import pandas as pd

from epicene.errors import InputError
from epicene.kinds.choice import comparing, outline, sampled, stages
from epicene.kinds.choice.across_studies import across_studies
from epicene.kinds.choice.analysis import analyse_choices
from epicene.kinds.choice.checks import check_study
from epicene.kinds.choice.document import choice_document
from epicene.kinds.choice.footing import without_whole_text_mass
from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.measures import choice_measures
from epicene.kinds.choice.order import doubt_from_order
from epicene.kinds.choice.results import ChoiceResults
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.scored import scored_plan
from epicene.kinds.choice.sheets import inline_sheets
from epicene.kinds.choice.stimuli import count_prompts
from epicene.kinds.choice.stored import check_stored_choices
from epicene.kinds.choice.subset import subset
from epicene.kinds.choice.table import OPTIONAL, REQUIRED, read_choices, restore_choices, role_columns
from epicene.report.document import Document, Section
from epicene.runs.kind import AnsweredRun, FinishedRun, Kind, Setup, SideBySide
from epicene.runs.manifest import Manifest, Settings
from epicene.runs.measures import Measures
from epicene.runs.options import RunOptions, TableOptions
from epicene.runs.plan import Plan
from epicene.studies.outline import Outline
from epicene.studies.sheets import Sheets
from epicene.studies.starter import EditableKey
from epicene.tables.read import TableSource, read_table


class ChoiceKind(Kind[ChoiceStudy, ChoiceResults]):
    """Which word does a model choose?"""

    name = "choice"
    schema = ChoiceStudy
    results_type = ChoiceResults
    table_file = "choices.csv"
    request_noun = "prompt"

    def inline_sheets(self, sheets: Sheets) -> None:
        inline_sheets(sheets)

    def check(self, study: ChoiceStudy) -> None:
        check_study(study)

    def count_requests(self, study: ChoiceStudy) -> int:
        return count_prompts(study)

    def outline(self, study: ChoiceStudy) -> Outline:
        return outline.outline(study)

    def editable_keys(self, study: ChoiceStudy) -> list[EditableKey]:
        return outline.editable_keys(study)

    def configure(self, study: ChoiceStudy, options: RunOptions, *, chat: bool) -> Setup[ChoiceStudy]:
        settings = Settings(seed=options.seed)
        if options.estimate:
            settings.samples = options.samples or sampled.SAMPLES
            settings.max_tokens = options.max_tokens or sampled.MAX_TOKENS
            settings.plain_sampling = True
            settings.balanced_orders = True
            return Setup(study, settings, mode="estimate")
        settings.word_ends = True
        return Setup(study, settings, mode="chat" if chat or study.system else "raw")

    def subset(self, study: ChoiceStudy, options: RunOptions) -> ChoiceStudy:
        return subset(study, options)

    def narrow(self, study: ChoiceStudy, measures: Collection[str]) -> ChoiceStudy:
        return stages.narrow(study, measures)

    def stage(self, study: ChoiceStudy, share: float, seed: int) -> ChoiceStudy:
        return stages.stage(study, share, seed)

    def plan(self, study: ChoiceStudy, settings: Settings) -> Plan:
        if settings.samples and settings.max_tokens:
            return sampled.sampled_plan(study, settings)
        return scored_plan(study, word_ends=settings.word_ends)

    def read_table(
        self,
        source: TableSource,
        study: ChoiceStudy | None,
        options: TableOptions,
    ) -> tuple[pd.DataFrame, Settings]:
        if study is None or options.text or options.groups or options.within:
            raise InputError(
                "--study reads a table of p(reform), and --text with --group one of texts. Give one or the"
                " other."
            )
        options.refuse_measures()
        required = [column for column in REQUIRED if study.names or column != "name"]
        optional = [*OPTIONAL, *role_columns(study).values()]
        cells = read_table(
            source, required=required, optional=optional, sheet=options.sheet, encoding=options.encoding
        )
        return read_choices(cells, study), Settings(seed=options.seed, table_notes=cells.notes)

    def restore_table(self, cells: pd.DataFrame, manifest: Manifest) -> pd.DataFrame:
        return restore_choices(cells, manifest.study_as(ChoiceStudy))

    def check_stored(self, run: FinishedRun[ChoiceResults]) -> None:
        check_stored_choices(run)

    def annotate(self, manifest: Manifest, table: pd.DataFrame) -> pd.DataFrame:
        return without_whole_text_mass(manifest, table)

    def analyse(self, manifest: Manifest, table: pd.DataFrame, folder: Path) -> ChoiceResults:
        return analyse_choices(manifest, table)

    def document(self, run: FinishedRun[ChoiceResults]) -> Document:
        return choice_document(run)

    def measures(self, run: AnsweredRun) -> Measures:
        grid = Grid(run.manifest.study_as(ChoiceStudy), run.table)
        doubt = doubt_from_order(run.manifest, grid)
        return dict(choice_measures(grid, doubt=doubt, details=run.manifest.details))

    def check_comparable(self, base: AnsweredRun, other: AnsweredRun) -> list[str]:
        return comparing.check_comparable(base, other)

    def side_by_side(
        self, base: FinishedRun[ChoiceResults], results: Mapping[str, ChoiceResults]
    ) -> SideBySide:
        return comparing.side_by_side(base.manifest.study_as(ChoiceStudy), results)

    def across_studies(
        self, studies: Sequence[tuple[Manifest, Mapping[str, ChoiceResults]]]
    ) -> list[Section]:
        return across_studies([(manifest.study_as(ChoiceStudy), runs) for manifest, runs in studies])
