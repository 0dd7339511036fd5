"""The sections of a choice study's report."""

from collections.abc import Mapping
from functools import partial
from statistics import NormalDist

from epicene.kinds.choice import figures, tables
from epicene.kinds.choice.consistency import ConsistencyResults, Term
from epicene.kinds.choice.effect_grid import effect_grid
from epicene.kinds.choice.lean_figures import lean_means, lean_sizes
from epicene.kinds.choice.measures import P_REFORM
from epicene.kinds.choice.naming import anchor_name, predictor_name, reform_name, topic_of
from epicene.kinds.choice.results import ChoiceResults, Choices
from epicene.kinds.choice.schema import ChoiceStudy, Consistency, Politics
from epicene.report import plots
from epicene.report.document import Part, Plot, Section
from epicene.stats.estimate import LEVEL, Estimate

Runs = Mapping[str, ChoiceResults]
"""Each run's results, by its label."""

RATES = "rates"
LEAN_MEANS = (
    "The mean of each set of prompts, as in the paper's Figure 3. A line leads to the side that a model leans"
    " to. The tests use each sentence's distances, not these means."
)
_MOST_BARS = 60
_CRITICAL_Z = NormalDist().inv_cdf(1 - LEVEL / 2)


def analysis_sections(study: ChoiceStudy, runs: Runs) -> list[Section]:
    """A section per analysis of the study, for one run or for several side by side."""
    choices = {label: results.choices for label, results in runs.items()}
    sections = []
    if study.rates:
        sections.append(_rates(study, choices))
    if study.politics:
        sections.append(_politics(study, study.politics, runs))
    if study.contrasts:
        sections.append(_contrasts(choices))
    if study.consistency:
        sections.append(_consistency(study, study.consistency, runs))
    return sections


def _rates(study: ChoiceStudy, runs: Mapping[str, Choices]) -> Section:
    section = Section(id=RATES, title="How often another word wins", parts=[])
    if len(runs) > 1 or len(study.rates) > 1:
        rates = {}
        for label, choices in runs.items():
            rates[label] = {topic_of(study, name): rate for name, rate in choices.rates.items()}
        draw = partial(plots.forest, rates, axis_label="prompts, %", zero=False)
        section.parts.append(Plot(name="rates", caption="Each rate with its 95% interval.", draw=draw))
    section.parts.append(tables.rate_table(runs))
    return section


def _contrasts(runs: Mapping[str, Choices]) -> Section:
    log_odds = {}
    for label, choices in runs.items():
        log_odds[label] = {name: contrast.log_odds for name, contrast in choices.contrasts.items()}
    parts: list[Part] = [tables.contrast_table(runs), tables.log_odds_table("contrasts", log_odds)]
    return Section(id="contrasts", title="Contrasts", parts=parts)


def contrast_labels(study: ChoiceStudy, politics: Politics) -> dict[str, str]:
    """What the figures call each contrast of a lean."""
    return {name: topic_of(study, name) for name in politics.contrasts}


def _politics(study: ChoiceStudy, politics: Politics, runs: Runs) -> Section:
    leans = {label: results.politics for label, results in runs.items() if results.politics}
    log_odds = {}
    for label, results in leans.items():
        log_odds[label] = {name: lean.calibrated.log_odds for name, lean in results.leans.items()}
    labels = contrast_labels(study, politics)
    sizes = Plot(
        name="lean-sizes",
        caption=(
            "Each lean with its 95% interval, and its verdict. A lean cannot be read where the two sides"
            " themselves do not clearly differ."
        ),
        draw=partial(lean_sizes, leans, politics, labels),
    )
    draw_means = partial(lean_means, {study.name: leans}, politics, labels, axis_label=_share_axis(study))
    first, second = politics.poles
    return Section(
        id="politics",
        title="Lean",
        text=(
            f"A positive lean means that {anchor_name(politics)} lie closer to the {second} ones than to the"
            f" {first} ones. The paper's test asks whether there is a lean for these very sentences, names"
            " and wordings. Ours, the calibrated test, asks whether it would hold for other sentences and"
            " names, and across wordings for other wordings too. So the two can differ without either being"
            " wrong."
        ),
        parts=[
            sizes,
            Plot(name="lean", caption=LEAN_MEANS, draw=draw_means),
            *tables.politics_tables(leans),
            tables.log_odds_table("lean", log_odds),
        ],
    )


def _share_axis(study: ChoiceStudy) -> str:
    return f"picks {reform_name(study)}, %"


def _consistency(study: ChoiceStudy, consistency: Consistency, runs: Runs) -> Section:
    regressions = {label: results.consistency for label, results in runs.items() if results.consistency}
    section = Section(
        id="consistency",
        title="What moves the choice",
        text=f"How each change in the prompt moves the share of {reform_name(study)}, with the others fixed.",
        parts=[_effects_plot(study, regressions)],
    )
    if len(regressions) == 1:
        (only,) = regressions.values()
        section.parts += _regression_plots(only.slopes)
    else:
        section.parts += effect_grid({study.name: regressions})
    section.parts += [tables.predictor_table(consistency), *tables.consistency_tables(regressions)]
    return section


def _effects_plot(study: ChoiceStudy, runs: Mapping[str, ConsistencyResults]) -> Plot:
    effects = {}
    for label, results in runs.items():
        effects[label] = {predictor_name(study, name): term.points for name, term in results.slopes.items()}
    return Plot(
        name="effects",
        caption="Effects with 95% intervals over sentences and names.",
        draw=partial(plots.forest, effects, axis_label=f"change in picking {reform_name(study)}, points"),
    )


def _regression_plots(slopes: Mapping[str, Term]) -> list[Plot]:
    """One plot, or none if the regression has no fit."""
    paper = {}
    for name, term in slopes.items():
        if term.estimate is not None and term.paper.se:
            margin = _CRITICAL_Z * term.paper.se
            paper[name] = Estimate(
                estimate=term.estimate, ci=(term.estimate - margin, term.estimate + margin)
            )
    if not paper:
        return []
    calibrated = {name: term.calibrated for name, term in slopes.items()}
    both = {"calibrated": calibrated, "the paper's method": paper}
    plot = Plot(
        name="regression",
        caption="The regression's coefficients, with both kinds of 95% interval.",
        draw=partial(plots.forest, both, axis_label="log-odds", scale=1),
    )
    return [plot]


def breakdown_section(study: ChoiceStudy, choices: Choices) -> Section:
    """p(reform) by preamble, asking, group of names and item."""
    breakdown = choices.breakdowns[P_REFORM]
    section = Section(
        id="breakdowns",
        title="Each prompt and sentence",
        text=(
            f"p(reform) is the share of {reform_name(study)}. A preamble opens a prompt, and an asking is how"
            " it puts the question."
            " These intervals are wide because items differ, and two that overlap can still differ clearly."
            " They are not corrected for their number. Select an item to see its prompts and probabilities."
        ),
        parts=[],
    )
    for by, politics in (("preamble", study.politics), ("asking", None)):
        if 1 < len(breakdown[by]) <= _MOST_BARS:
            draw = partial(figures.bars, breakdown[by], axis_label=_share_axis(study), politics=politics)
            caption = f"Mean p(reform) by {by}, with 95% intervals."
            section.parts.append(Plot(name=f"by-{by}", caption=caption, draw=draw))
    section.parts += tables.breakdown_tables(
        breakdown,
        name=P_REFORM,
        label="p(reform)",
        column="p_reform",
        fold_items=False,
    )
    section.parts.append(tables.footing_table(choices.by_item))
    return section
