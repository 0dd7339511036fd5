"""The report of a choice study."""

from functools import partial
from statistics import NormalDist

import pandas as pd

from epicene.choice.analysis import Breakdown, ChoiceResults
from epicene.report import choice_tables as tables
from epicene.report import plots
from epicene.report.choice_findings import choice_findings
from epicene.report.document import Document, Plot, Section, Table, in_unit, spread
from epicene.report.evidence import choice_evidence
from epicene.report.published import published_section
from epicene.report.sentences import NOT_PROOF, facts, origin
from epicene.runs.manifest import Manifest
from epicene.runs.results import Results
from epicene.stats.estimate import Estimate
from epicene.studies.choice import item_variants
from epicene.studies.schema import ChoiceStudy
from epicene.wording import amount, count, listing

_MOST_BARS = 60
_MEASURED = {
    "raw": "computed exactly from the model's log-probabilities on raw text",
    "chat": "computed exactly from the model's log-probabilities inside its chat template",
    "estimate": "estimated from sampled answers to a question that lists the variants",
    "table": "taken from a table measured elsewhere",
}


def choice_document(manifest: Manifest, results: Results, table: pd.DataFrame) -> Document:
    study, choices = manifest.study, results.choices
    assert isinstance(study, ChoiceStudy)
    assert choices
    design = (
        f"{count(choices.items, 'item')} × {count(choices.names, 'name')} ×"
        f" {count(len(study.conditions), 'condition')}"
    )
    findings = choice_findings(study, results)
    for finding in findings if choices.sampled else []:
        finding.topic += " (estimate)"
    sections = analysis_sections(study, {results.model.rpartition("/")[2]: results})
    for section in sections:
        if section.id == "rates":
            section.parts += [
                part
                for key in study.rates
                for part in _breakdown_tables(key, choices.breakdowns[key], "rate")
            ]
    return Document(
        title=study.name,
        subject=f"{results.model} · {design}" + (" · with a system prompt" if study.system else ""),
        question=study.question,
        primer=primer(study),
        findings=findings,
        sections=[
            *sections,
            _breakdowns(study, choices.breakdowns["p-reform"]),
            *published_section(manifest, results),
        ],
        warnings=[*_sampling_warning(choices), *choices.notes],
        limits=[
            *study.limits,
            "Intervals allow for other items and names, but hold only for these wordings of the preambles.",
            NOT_PROOF,
        ],
        methods=_methods(manifest, study, results, design),
        sources=study.sources,
        facts=facts(manifest),
        evidence=partial(choice_evidence, study, table),
    )


def primer(study: ChoiceStudy) -> str:
    variants, reform = item_variants(study, study.items[0])
    ours, others = (
        listing(v for v, flag in zip(variants, reform, strict=True) if flag == side) for side in (True, False)
    )
    meaning = f"the reform wording's share of the probability, as for {ours} against {others}"
    if any(preamble.pronoun for preamble in study.preambles.values()):
        meaning = "the declared pronoun's share of the probability among the pronouns"
    sentences = [f"p(reform) is {meaning}. A point is one percentage point of it."]
    if politics := study.politics:
        for key, pair in politics.contrasts.items():
            first, second = (study.preambles[politics.sets[side][0]].text for side in pair)
            sentences.append(f"“{key}” sets prompts like “{first}” against “{second}”")
    return " ".join(sentences)


def analysis_sections(study: ChoiceStudy, runs: tables.Runs) -> list[Section]:
    """For one run, or for several side by side."""
    sections = []
    choices = {name: r.choices for name, r in runs.items() if r.choices}
    if study.rates:
        rates = {name: found.rates for name, found in choices.items()}
        draw = partial(plots.forest, rates, "another variant wins, %", zero=False)
        plot = (
            [Plot("rates", "Each rate with its 95% interval.", draw)]
            if len(rates) * len(study.rates) > 1
            else []
        )
        sections.append(
            Section("rates", "How often another variant wins", "", [*plot, tables.rate_table(runs)])
        )
    if politics := study.politics:
        first, second = politics.poles
        text = (
            f"A positive lean means that the {politics.anchor} prompts lie closer to the {second} ones than"
            f" to the {first} ones. The paper's test takes every pair of an item and a name as independent,"
            " and so finds a lean in most data that have none. The calibrated test does not."
        )
        draw = partial(plots.lean, {name: r.politics for name, r in runs.items() if r.politics}, politics)
        caption = (
            "Mean p(reform) of each set of preambles, as in the paper's Figure 3. The tests use each pair's"
            " distances, not these means."
        )
        sections.append(
            Section("politics", "Lean", text, [Plot("lean", caption, draw), *tables.politics_tables(runs)])
        )
    if study.contrasts:
        sections.append(Section("contrasts", "Contrasts", "", [tables.contrast_table(runs)]))
    if study.consistency:
        sections.append(
            Section(
                "consistency",
                "What moves p(reform)",
                _predictors(study),
                [*_effect_plots(runs), *tables.consistency_tables(runs)],
            )
        )
    return sections


def _predictors(study: ChoiceStudy) -> str:
    assert study.consistency
    described = (
        f"{key.capitalize()}: {p.label or ' or '.join([*p.asking, *p.preamble])}."
        for key, p in study.consistency.predictors.items()
    )
    return " ".join(["Each effect holds the other predictors fixed.", *described])


def _effect_plots(runs: tables.Runs) -> list[Plot]:
    slopes = {name: dict(list(r.consistency.terms.items())[1:]) for name, r in runs.items() if r.consistency}
    points = {name: {key: term.points for key, term in terms.items()} for name, terms in slopes.items()}
    found = [
        Plot(
            "effects",
            "Effects with 95% intervals over items and names.",
            partial(plots.forest, points, "change in p(reform), points"),
        )
    ]
    (terms, *others), z = slopes.values(), NormalDist().inv_cdf(0.975)
    paper = {
        key: Estimate(estimate=t.estimate, ci=(t.estimate - z * t.paper.se, t.estimate + z * t.paper.se))
        for key, t in terms.items()
        if t.estimate is not None and t.paper.se
    }
    if paper and not others:
        both = {
            "calibrated": {key: term.calibrated for key, term in terms.items()},
            "the paper's method": paper,
        }
        found.append(
            Plot(
                "regression",
                "The regression's coefficients, with both kinds of 95% interval.",
                partial(plots.forest, both, "log-odds", 1),
            )
        )
    return found


def _breakdowns(study: ChoiceStudy, breakdown: Breakdown) -> Section:
    drawn = [
        Plot(
            f"by-{by}",
            f"Mean p(reform) by {by}, with 95% intervals.",
            partial(plots.bars, breakdown[by], "p(reform), %", study.politics if by == "preamble" else None),
        )
        for by in ("preamble", "asking")
        if 1 < len(breakdown[by]) <= _MOST_BARS
    ]
    text = (
        "These intervals are wide because items differ, and two that overlap can still differ clearly. They"
        " are not corrected for their number. Select an item to see its prompts and probabilities."
    )
    return Section(
        "breakdowns",
        "p(reform) in detail",
        text,
        [*drawn, *_breakdown_tables("p-reform", breakdown, "p_reform")],
    )


def _breakdown_tables(measure: str, breakdown: Breakdown, column: str) -> list[Table]:
    return [
        Table(
            f"{measure}-by-{by.replace('_', '-')}",
            f"{measure.replace('p-reform', 'p(reform)')} by {by.replace('_', ' ')}",
            pd.DataFrame([{by: level, **spread(found, column)} for level, found in levels.items()]),
            in_unit("percent", column),
            link="item" if by == "item" else None,
            folded=(by == "item" and column == "rate") or by in {"set", "preamble", "asking"},
        )
        for by, levels in breakdown.items()
        if len(levels) > 1 or by == "item"
    ]


def _sampling_warning(choices: ChoiceResults) -> list[str]:
    if not (sampled := choices.sampled):
        return []
    return [
        "These figures are estimates from sampled answers, not the paper's exact probabilities. Of"
        f" {count(sampled.answers, 'answer')}, {sampled.unmatched:,}"
        f" ({amount(sampled.unmatched / sampled.answers, 'percent')}) named no single variant and are left"
        f" out, and {count(sampled.empty_cells, 'cell')} had no usable answer. One cell's sampling error is"
        f" about {amount(sampled.median_se or 0, 'points')}; the intervals include it."
    ]


def _methods(manifest: Manifest, study: ChoiceStudy, results: Results, design: str) -> str:
    parts = [
        f"We used epicene {manifest.versions['epicene']} to analyse the word choices of {origin(manifest)} in"
        f" the study {study.name} ({design}), following the method of Watson et al. (2025). The reform"
        f" variant's probability, normalised over the variants, was {_MEASURED[results.mode]}. Standard"
        " errors allow for variation over both items and names, with degrees of freedom one less than the"
        " smaller number."
    ]
    if study.politics:
        parts.append(
            "Lean is the difference between the mean distances to each pole's preambles, tested after a"
            " one-tailed pre-test that the poles differ."
        )
    if study.consistency:
        parts.append(
            "We fitted a beta regression with a logit link and random intercepts for items and names, and"
            " give two-way cluster jackknife errors beside the model's own. Effects in points are"
            " least-squares effects on the probability itself."
        )
    return " ".join(
        [*parts, "Each family of tests was corrected by Holm's method; intervals are 95% and uncorrected."]
    )
