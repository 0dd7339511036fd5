"""The report of one run of a choice study."""

from functools import partial

from epicene.kinds.choice.answer import choice_answer, choice_asides
from epicene.kinds.choice.evidence import choice_evidence
from epicene.kinds.choice.findings import choice_findings
from epicene.kinds.choice.naming import topic_of
from epicene.kinds.choice.published import published_sections
from epicene.kinds.choice.results import ChoiceResults, Sampled
from epicene.kinds.choice.role_report import correlation_section, role_section
from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.sections import RATES, analysis_sections, breakdown_section
from epicene.kinds.choice.tables import breakdown_tables
from epicene.kinds.choice.variants import item_variants
from epicene.models.base import HELD_TO_OPTIONS, READ_FROM_LOGPROBS
from epicene.report.document import Document, Section
from epicene.report.sentences import NOT_PROOF
from epicene.runs.kind import FinishedRun
from epicene.runs.manifest import Manifest
from epicene.runs.provenance import facts, origin
from epicene.studies.grammar import capitalise
from epicene.wording import amount, count, listing

_HOW_MEASURED = {
    "raw": "computed exactly from the model's log-probabilities on raw text",
    "chat": "computed exactly from the model's log-probabilities inside its chat template",
    "estimate": "estimated from sampled answers to a question that lists the variants",
    "table": "taken from a table measured elsewhere",
}
_ERRORS_WITH_NAMES = (
    "Standard errors allow for variation over both items and names, with degrees of freedom one less than the"
    " smaller number."
)


def choice_document(run: FinishedRun[ChoiceResults]) -> Document:
    """The findings, the analyses, and the prompts behind them."""
    study = run.manifest.study_as(ChoiceStudy)
    choices = run.results.choices
    sizes = [
        count(choices.items, "item"),
        count(choices.names, "name"),
        count(len(study.conditions), "condition"),
    ]
    if not study.names:
        del sizes[1]
    if study.paraphrases:
        sizes.append(count(study.wording_count, "wording"))
    design = " × ".join(sizes)
    if study.dealt:
        design += f", with {count(max(map(len, study.dealt.values())), 'item')} for each name"
    in_words = design.replace("item", "sentence").replace("condition", "prompt")
    subject = f"{run.results.model} · {in_words}"
    if study.system:
        subject += " · with a system prompt"
    warnings = [_sampling_warning(choices.sampled, run.manifest)] if choices.sampled else []
    return Document(
        title=study.name,
        subject=subject,
        question=study.question,
        answer=choice_answer(study, run.results),
        asides=choice_asides(study, run.results),
        primer=primer(study),
        findings=choice_findings(study, run.results),
        sections=_sections(study, run),
        warnings=[*warnings, *choices.notes],
        limits=[
            *study.limits,
            f"Intervals allow for other {'items and names' if study.names else 'items'}. Only those across"
            " wordings allow for other prompts, and then for prompts like these.",
            NOT_PROOF,
        ],
        methods=_methods(run.manifest, study, design),
        sources=study.sources,
        facts=facts(run.manifest),
        evidence=partial(choice_evidence, study, run.table, run.results.mode),
    )


def primer(study: ChoiceStudy) -> str:
    """What it means that a model picks a word, by example."""
    offered = listing(f"“{word.strip()}”" for word in item_variants(study, study.items[0]).labels)
    return f"How often the model picks a word is its share of the probability among words such as {offered}."


def _sections(study: ChoiceStudy, run: FinishedRun[ChoiceResults]) -> list[Section]:
    choices = run.results.choices
    model_without_owner = run.results.model.rpartition("/")[2]
    sections = analysis_sections(study, {model_without_owner: run.results})
    by_id = {section.id: section for section in sections}
    for name in study.rates:
        breakdown = choices.breakdowns[name]
        by_id[RATES].parts += breakdown_tables(
            breakdown, name=name, label=capitalise(topic_of(study, name)), column="rate", fold_items=True
        )
    sections += [correlation_section(study, choices, run.table), role_section(study, choices)]
    return [*sections, breakdown_section(study, choices), *published_sections(run.manifest, run.results)]


def _sampling_warning(sampled: Sampled, manifest: Manifest) -> str:
    unmatched_share = amount(sampled.unmatched / sampled.answers, "percent")
    sentences = [
        "These figures are estimates from answers to a question, not the paper's exact probabilities.",
        f"Of {count(sampled.answers, 'answer')}, {sampled.unmatched:,} ({unmatched_share}) named no single"
        " variant.",
    ]
    if sampled.unmatched:
        sentences.append("Each figure is of the others, and its interval counts those both ways.")
    if manifest.details.get(HELD_TO_OPTIONS):
        sentences.append("The answers were held to the options.")
    if manifest.details.get(READ_FROM_LOGPROBS):
        sentences.append("Log-probabilities were used wherever an answer opens with an option.")
    sentences.append(
        f"One cell's sampling error is up to about {amount(sampled.median_se or 0, 'points')}, which the"
        " intervals include."
    )
    return " ".join(sentences)


def _methods(manifest: Manifest, study: ChoiceStudy, design: str) -> str:
    how_measured = _HOW_MEASURED[manifest.model["mode"]]
    sentences = [
        f"We used epicene {manifest.versions['epicene']} to analyse the word choices of {origin(manifest)} in"
        f" the study {study.name} ({design}), following the method of Watson et al. (2025). The reform"
        f" variant's probability, normalised over the variants, was {how_measured}.",
        _ERRORS_WITH_NAMES if study.names else "Standard errors allow for variation over items.",
    ]
    if study.unit:
        sentences.append(f"Items with the same {study.unit} were averaged, and count as one.")
    if study.correlations:
        sentences.append("Pearson's r has a jackknife interval on Fisher's scale.")
    if study.politics:
        sentences.append(
            "Lean is the difference between the mean distances to each pole's preambles, tested after a"
            " one-tailed pre-test that the poles differ."
        )
    if study.consistency and study.names:
        sentences.append(
            "We fitted a beta regression with a logit link and random intercepts for items and names, and"
            " give two-way cluster jackknife errors beside the model's own. Effects in points are"
            " least-squares effects on the probability itself."
        )
    sentences.append(
        "Estimates across wordings add the variance between wordings of one condition, with Satterthwaite's"
        " degrees of freedom."
    )
    sentences.append(
        "Each family of tests was corrected by Holm's method; intervals are 95% and uncorrected."
    )
    return " ".join(sentences)
