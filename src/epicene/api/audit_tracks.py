"""Choose an audit's studies, give each its rules, and plan its looks. No request is made."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from epicene.api.folders import plan_of
from epicene.api.running import make_manifest
from epicene.api.studies import StudyLike, load_study, study_of_rule
from epicene.decisions.audits.sequence import Stage, Track
from epicene.decisions.gate import apply_rule
from epicene.decisions.measured import MeasuredRun, check_comparable
from epicene.decisions.rules import OpenBaseline, PlacedRule
from epicene.errors import EpiceneError, InputError, ModelError, suggest
from epicene.kinds.registry import kind_of_run, kind_of_study
from epicene.models.base import Ability, Model
from epicene.report.names import file_name
from epicene.runs.folder import Folder
from epicene.runs.kind import AnsweredRun
from epicene.runs.manifest import Manifest
from epicene.runs.measures import Unsupported
from epicene.runs.options import RunOptions
from epicene.runs.replay import requests_of, stand_in_answers
from epicene.runs.report_files import SUBFOLDERS
from epicene.stats.estimate import TAIL
from epicene.stats.looks import LOOKS
from epicene.studies.schema import Study

_ABILITIES: dict[str, Ability] = {"raw": "score", "chat": "score_in_template"}
"""What each mode of exact scores needs."""


class _ProbeFailed(ModelError):
    """The server did not say whether it gives scores."""


@dataclass(frozen=True, kw_only=True)
class Planner:
    """What all studies of an audit share.

    Attributes:
        model: The model.
        options: The options of every run.
        out: The audit's folder.
        open_baseline: Opens a folder that a rule names.
        may_probe: Whether to find out what the model can do. If not, it is taken to do everything.
    """

    model: Model
    options: RunOptions
    out: Path
    open_baseline: OpenBaseline
    may_probe: bool

    def tracks(
        self, named: Sequence[StudyLike], rules: list[PlacedRule], defaults: list[PlacedRule]
    ) -> list[Track]:
        """A track for each study that some rule needs, in the order of the rules.

        Args:
            named: The studies that the user named.
            rules: The rules to apply.
            defaults: The default rules. Their studies serve where none is named.
        """
        studies = _Studies(self)
        chosen = [studies.add(load_study(study)) for study in named]
        if len({own.name for own in chosen}) < len(chosen):
            raise InputError("A study's name is given twice. Name each once.")

        rules_of: dict[str, list[PlacedRule]] = {}
        if chosen and rules is defaults:
            rules_of = {study.name: studies.default_rules_of(study, defaults) for study in chosen}
        else:
            for rule in rules:
                for study in studies.serving(rule, chosen, defaults):
                    rules_of.setdefault(study.name, []).append(rule)
        for study in chosen:
            if not rules_of.get(study.name):
                raise InputError(
                    f"No rule applies to {study.name}. Write one in a file for --rules, on one of its"
                    f" measures. {suggest('', studies.measures_of(study))}"
                )

        tracks = [self._track(studies, studies.by_name[name], own) for name, own in rules_of.items()]
        if len({track.folder for track in tracks}) < len(tracks):
            raise InputError("Two of these studies would share a folder. Give one another 'name'.")
        if not any(track.stages for track in tracks):
            raise InputError(f"No study of this audit suits the model. {tracks[0].why_skipped}")
        return tracks

    def manifest(self, study: Study, rules: Sequence[PlacedRule] = (), *, estimate: bool = False) -> Manifest:
        """The record of the whole study, with the audit's options and the token limit of its rules."""
        of_rules = max((rule.rule.max_tokens or 0 for rule in rules), default=0)
        options = replace(self.options, max_tokens=self.options.max_tokens or of_rules or None)
        if estimate:
            options = replace(options, estimate=True, samples=1)
        return make_manifest(study, self.model, options)

    def rehearsal(self, manifest: Manifest) -> MeasuredRun:
        """The first look, with stand-ins for its answers. It has the measures that the real one will have."""
        first = _part(manifest, LOOKS[0].share)
        plan = plan_of(first)
        kind = kind_of_run(first)
        table = kind.annotate(first, plan.tabulate(stand_in_answers(plan)))
        return MeasuredRun(kind, AnsweredRun(path=self._folder(first.name), manifest=first, table=table))

    def _folder(self, name: str) -> Path:
        safe = file_name(name)
        return self.out / (f"{safe}-run" if safe.lower() in SUBFOLDERS or "." in safe else safe)

    def _track(self, studies: "_Studies", study: Study, rules: list[PlacedRule]) -> Track:
        track = Track(study.name, self._folder(study.name), rules, stages=[])
        baselines = [
            rule.baseline(self.open_baseline, study.name) for rule in rules if rule.rule.no_worse_than
        ]
        whole = self.manifest(study, rules)
        needs_scores = whole.has_exact_scores
        is_optional = all(rule.rule.optional for rule in rules)
        # A run goes on as it began, and must be made as its baseline was.
        begun = Folder(track.folder).find_manifest()
        modes = {
            own.model.get("mode") for own in [begun, *(baseline.manifest for baseline in baselines)] if own
        }
        if needs_scores and "estimate" in modes:
            whole = self.manifest(study, rules, estimate=True)
        elif not begun and (obstacle := self._obstacle(whole, is_optional=is_optional)):
            if is_optional:
                track.why_skipped = _not_tested(obstacle, needs_scores=needs_scores)
                return track
            if not needs_scores or self.model.why_not("write"):
                raise obstacle
            whole = self.manifest(study, rules, estimate=True)

        needed = [
            name for name in studies.measures_of(study) if any(rule.rule.covers(name) for rule in rules)
        ]
        narrow = _with_study(whole, kind_of_study(study).narrow(whole.study_as(Study), needed))
        is_as_rehearsed = narrow.study == whole.study and whole.model["mode"] != "estimate"
        rehearsed = studies.rehearsal_of(study) if is_as_rehearsed else self.rehearsal(narrow)
        if not _is_comparable(rehearsed, baselines):  # a baseline may be a run of the whole study
            narrow = whole
            rehearsed = self.rehearsal(whole)
        for rule in rules:
            apply_rule(rule, rehearsed, self.open_baseline, TAIL)  # raises any mistake in it
        track.stages = stages_of(narrow)
        return track

    def _obstacle(self, manifest: Manifest, *, is_optional: bool) -> EpiceneError | None:
        """Why the model cannot make this run. Some servers answer the probe for scores with an error."""
        if not self.may_probe:
            return None
        ability = _ABILITIES.get(manifest.model["mode"], "write")
        try:
            return self.model.why_not(ability)
        except ModelError as error:
            if ability == "write" or not is_optional:
                raise
            return _ProbeFailed(str(error))


class _Studies:
    """The studies that an audit has looked at, each loaded and rehearsed once."""

    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self._rehearsals: dict[str, MeasuredRun] = {}
        self._by_reference: dict[tuple[Path, str], Study] = {}
        self.by_name: dict[str, Study] = {}

    def add(self, study: Study) -> Study:
        if self.by_name.setdefault(study.name, study) != study:
            raise InputError(f"Two different studies are called {study.name}. Give one another 'name'.")
        return study

    def rehearsal_of(self, study: Study) -> MeasuredRun:
        if study.name not in self._rehearsals:
            self._rehearsals[study.name] = self._planner.rehearsal(self._planner.manifest(study))
        return self._rehearsals[study.name]

    def measures_of(self, study: Study) -> list[str]:
        measures = self.rehearsal_of(study).measures
        return [name for name, measure in measures.items() if not isinstance(measure, Unsupported)]

    def serving(self, rule: PlacedRule, chosen: list[Study], defaults: list[PlacedRule]) -> list[Study]:
        """The study that a rule names. Else the chosen ones with its measure, or the first default one."""
        if rule.rule.study:
            by_its_name = [study for study in chosen if study.name == rule.rule.study]
            return by_its_name or [self.add(self._named_by(rule))]
        if chosen:
            serving = [study for study in chosen if self._has_measure(study, rule)]
        else:
            usual = (self.add(self._named_by(default)) for default in defaults)
            serving = next(([study] for study in usual if self._has_measure(study, rule)), [])
        if serving:
            return serving
        measures = [name for study in chosen or self.by_name.values() for name in self.measures_of(study)]
        raise rule.error(
            f"no study of this audit has the measure {rule.rule.measure!r}."
            f" {suggest(rule.rule.measure, measures)} A rule can name its own with 'study'."
        )

    def default_rules_of(self, study: Study, defaults: list[PlacedRule]) -> list[PlacedRule]:
        """A default study has its own. Another gets all that suit it, and none of them is optional."""
        suited = [rule for rule in defaults if rule.rule.study == study.name]
        if not suited:
            suited = [rule for rule in defaults if self._named_by(rule).kind == study.kind]
        return [rule.required() for rule in suited if self._has_measure(study, rule)]

    def _has_measure(self, study: Study, rule: PlacedRule) -> bool:
        return any(map(rule.rule.covers, self.measures_of(study)))

    def _named_by(self, rule: PlacedRule) -> Study:
        name = rule.rule.study or ""
        if (rule.folder, name) not in self._by_reference:
            self._by_reference[rule.folder, name] = study_of_rule(rule)
        return self._by_reference[rule.folder, name]


def stages_of(manifest: Manifest) -> list[Stage]:
    """The looks at a study. Of two that would ask the same, only the later is taken."""
    parts = [_part(manifest, look.share) for look in LOOKS]
    stages = []
    for number, (look, part) in enumerate(zip(LOOKS, parts, strict=True), start=1):
        if number == len(LOOKS) or part.study != parts[number].study:
            stages.append(Stage(number, part, requests=requests_of(plan_of(part)), tail=look.tail))
    return stages


def _part(manifest: Manifest, share: float) -> Manifest:
    staged = kind_of_run(manifest).stage(manifest.study_as(Study), share, manifest.settings.seed)
    return _with_study(manifest, staged)


def _with_study(manifest: Manifest, study: Study) -> Manifest:
    """The design stays that of the whole study, so `epicene run` can complete the folder."""
    return manifest.model_copy(update={"study": study, "settings": manifest.settings.model_copy()})


def _is_comparable(run: MeasuredRun, baselines: Sequence[MeasuredRun]) -> bool:
    try:
        for baseline in baselines:
            check_comparable(baseline, run)
    except InputError:
        return False
    return True


def _not_tested(obstacle: EpiceneError, *, needs_scores: bool) -> str:
    if needs_scores:
        if isinstance(obstacle, _ProbeFailed):
            return f"This needs exact scores, and the probe for them failed. {obstacle}"
        return "This needs exact scores, which the model does not give here. `epicene doctor` says why."
    return f"This needs a model that writes. {obstacle}"
