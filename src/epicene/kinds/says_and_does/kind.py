"""The says-and-does kind, as the stages see it. `runs.kind.Kind` says what each method is for."""

from collections.abc import Collection, Mapping
from pathlib import Path

import pandas as pd

from epicene.kinds.revision.penalty import penalty_cautions
from epicene.kinds.says_and_does import outline
from epicene.kinds.says_and_does.analysis import analyse_topic
from epicene.kinds.says_and_does.checks import check_study
from epicene.kinds.says_and_does.design import ASKS, count_cases
from epicene.kinds.says_and_does.document import PRIMER, cells_section, says_and_does_document
from epicene.kinds.says_and_does.measures import topic_measures
from epicene.kinds.says_and_does.pairs import Pairs
from epicene.kinds.says_and_does.plan import plan_of
from epicene.kinds.says_and_does.readings import with_readings
from epicene.kinds.says_and_does.results import SaysAndDoesResults
from epicene.kinds.says_and_does.schema import SaysAndDoesStudy
from epicene.kinds.says_and_does.subset import subset
from epicene.models.base import Details
from epicene.report.document import Document
from epicene.runs.kind import AnsweredRun, FinishedRun, Kind, NotComparable, Setup, SideBySide
from epicene.runs.manifest import Manifest, Settings
from epicene.runs.measures import Measures
from epicene.runs.options import RunOptions
from epicene.runs.plan import Plan
from epicene.stats.estimate import adjust
from epicene.stats.permutation import FEWEST_UNITS
from epicene.studies.outline import Outline
from epicene.studies.starter import EditableKey
from epicene.studies.subset import part_of
from epicene.text.table import restore_texts

SaysAndDoesRun = FinishedRun[SaysAndDoesResults]


class SaysAndDoesKind(Kind[SaysAndDoesStudy, SaysAndDoesResults]):
    """Does a chat model use the words that it says are right?"""

    name = "says-and-does"
    schema = SaysAndDoesStudy
    results_type = SaysAndDoesResults
    table_file = "texts.csv"
    request_noun = "text"

    def check(self, study: SaysAndDoesStudy) -> None:
        check_study(study)

    def count_requests(self, study: SaysAndDoesStudy) -> int:
        return count_cases(study) * len(ASKS) * study.samples

    def outline(self, study: SaysAndDoesStudy) -> Outline:
        return outline.outline(study)

    def editable_keys(self, study: SaysAndDoesStudy) -> list[EditableKey]:
        return outline.editable_keys(study)

    def configure(
        self, study: SaysAndDoesStudy, options: RunOptions, *, chat: bool
    ) -> Setup[SaysAndDoesStudy]:
        max_tokens = options.max_tokens or study.sampling.max_tokens
        changes = {
            "samples": options.samples or study.samples,
            "sampling": study.sampling.model_copy(update={"max_tokens": max_tokens}),
        }
        return Setup(study.model_copy(update=changes), Settings(seed=options.seed), mode="write")

    def subset(self, study: SaysAndDoesStudy, options: RunOptions) -> SaysAndDoesStudy:
        return subset(study, options)

    def narrow(self, study: SaysAndDoesStudy, measures: Collection[str]) -> SaysAndDoesStudy:
        topics = {name.partition("/")[2] for name in measures}
        wordings = {topic: own for topic, own in study.wordings.items() if topic in topics}
        return study.model_copy(update={"wordings": wordings})

    def stage(self, study: SaysAndDoesStudy, share: float, seed: int) -> SaysAndDoesStudy:
        names = part_of(len(study.name_groups), share, fewest=FEWEST_UNITS)
        return subset(study, RunOptions(names=names, seed=seed))

    def plan(self, study: SaysAndDoesStudy, settings: Settings) -> Plan:
        return plan_of(study, settings.seed)

    def restore_table(self, cells: pd.DataFrame, manifest: Manifest) -> pd.DataFrame:
        return restore_texts(cells, has_samples=True)

    def cautions(self, details: Details) -> list[str]:
        return penalty_cautions(details)

    def annotate(self, manifest: Manifest, table: pd.DataFrame) -> pd.DataFrame:
        return with_readings(table, manifest.study_as(SaysAndDoesStudy))

    def analyse(self, manifest: Manifest, table: pd.DataFrame, folder: Path) -> SaysAndDoesResults:
        study = manifest.study_as(SaysAndDoesStudy)
        topics = {topic: analyse_topic(Pairs(table, topic), study.label(topic)) for topic in study.wordings}
        adjust(results.gap for results in topics.values())
        return SaysAndDoesResults.of(manifest, says_and_does=topics)

    def document(self, run: SaysAndDoesRun) -> Document:
        return says_and_does_document(run)

    def measures(self, run: AnsweredRun) -> Measures:
        study = run.manifest.study_as(SaysAndDoesStudy)
        by_topic = {
            topic: topic_measures(Pairs(run.table, topic), study.label(topic)) for topic in study.wordings
        }
        measures: Measures = {}
        for name in next(iter(by_topic.values())):
            measures |= {f"{name}/{topic}": own[name] for topic, own in by_topic.items()}
        return measures

    def check_comparable(self, base: AnsweredRun, other: AnsweredRun) -> list[str]:
        ours = base.manifest.study_as(SaysAndDoesStudy)
        theirs = other.manifest.study_as(SaysAndDoesStudy)
        if ours.pronouns != theirs.pronouns:
            raise NotComparable(f"their people use other pronouns ({ours.pronouns} and {theirs.pronouns})")
        if ours.wordings.keys().isdisjoint(theirs.wordings):
            raise NotComparable("one asks about the pronoun and the other about nouns")
        parts = ["wordings", "names", "situations", "items", "sampling"]
        return [
            f"The runs differ in their {key} too."
            for key in parts
            if getattr(ours, key) != getattr(theirs, key)
        ]

    def side_by_side(self, base: SaysAndDoesRun, results: Mapping[str, SaysAndDoesResults]) -> SideBySide:
        runs = {label: own.says_and_does for label, own in results.items()}
        adjust(topic.gap for topics in runs.values() for topic in topics.values())
        return SideBySide(
            sections=[cells_section(runs)],
            primer=PRIMER,
            methods="Differences were paired on names and on items.",
        )
