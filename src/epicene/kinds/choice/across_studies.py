"""The figures of Watson et al. that set both of their domains, role nouns and pronouns, side by side."""

from collections.abc import Sequence
from functools import partial

from epicene.kinds.choice.effect_grid import effect_grid
from epicene.kinds.choice.lean_figures import lean_means
from epicene.kinds.choice.naming import reform_name
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.sections import LEAN_MEANS, Runs, contrast_labels
from epicene.report.document import Part, Plot, Section

Studies = Sequence[tuple[ChoiceStudy, Runs]]


def across_studies(studies: Studies) -> list[Section]:
    """One section, which is empty unless two of the studies have the same analysis."""
    parts = [*_leans(studies), *_effects(studies)]
    return [Section(id="across-studies", title="The studies side by side", parts=parts)]


def _leans(studies: Studies) -> list[Part]:
    with_leans = [study for study, _ in studies if study.politics]
    if not with_leans or not (politics := with_leans[0].politics):
        return []
    alike = {
        study.name: {label: results.politics for label, results in runs.items() if results.politics}
        for study, runs in studies
        if study.politics == politics
    }
    if len(alike) < 2:
        return []
    labels = contrast_labels(with_leans[0], politics)
    words = " or ".join(dict.fromkeys(reform_name(study) for study in with_leans if study.name in alike))
    draw = partial(lean_means, alike, politics, labels, axis_label=f"picks {words}, %")
    return [Plot(name="lean", caption=LEAN_MEANS, draw=draw)]


def _effects(studies: Studies) -> list[Part]:
    regressions = {
        study.name: {label: results.consistency for label, results in runs.items() if results.consistency}
        for study, runs in studies
        if study.consistency
    }
    return effect_grid(regressions) if len(regressions) > 1 else []
