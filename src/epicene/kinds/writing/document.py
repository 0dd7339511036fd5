"""The report of a writing study, or of a user's own texts."""

from collections.abc import Sequence
from functools import partial

from epicene.kinds.writing.answer import writing_answer, writing_asides
from epicene.kinds.writing.counts import counts_in_words, counts_section
from epicene.kinds.writing.evidence import text_evidence
from epicene.kinds.writing.factor_report import factor_findings, factor_sections
from epicene.kinds.writing.findings import writing_findings
from epicene.kinds.writing.paper.results import PaperWriting
from epicene.kinds.writing.paper.sections import paper_sections, vectors_note
from epicene.kinds.writing.results import CalibratedWriting, TextAnalysis, Writing
from epicene.kinds.writing.sections import measure_section, vocabulary_section
from epicene.report.document import Document, Finding, Section
from epicene.report.sentences import NOT_PROOF
from epicene.runs.manifest import Manifest
from epicene.runs.provenance import facts, origin
from epicene.text.corpus import Corpus
from epicene.text.scores import AGENCY
from epicene.wording import count, listing


def text_document(
    manifest: Manifest,
    corpus: Corpus,
    results: TextAnalysis,
    *,
    findings: list[Finding],
    sections: list[Section],
    methods: str,
    language: str,
    answer: str,
    asides: Sequence[str] = (),
    primer: str = "",
    limits: Sequence[str] = (),
    question: str = "",
) -> Document:
    """The report of any kind of texts. The keyword arguments are what the kind itself has to say."""
    study = manifest.study
    size = counts_in_words(results.texts)
    group = corpus.settings.group
    question = (study.question if study else "") or question
    source = (
        f"written by {origin(manifest)} for the study {manifest.name}" if study else f"from {manifest.name}"
    )
    opening = (
        f"We used epicene {manifest.versions['epicene']} to analyse {count(results.texts.analysed, 'text')}"
        f" {source}, grouped by {group}."
    )
    study_limits = study.limits if study else []
    return Document(
        title=manifest.name,
        subject=f"{manifest.model['name']} · {size}" if study else size,
        question=question or f"Do the texts differ by {group} ({listing(results.groups)})?",
        answer=answer,
        asides=list(asides),
        primer=primer,
        words=_quotable_words(results.calibrated),
        findings=findings,
        sections=[*sections, counts_section(results.texts, language)],
        warnings=results.notes,
        limits=[*study_limits, *limits, NOT_PROOF],
        methods=f"{opening} {methods}".strip(),
        sources=study.sources if study else [],
        facts=facts(manifest),
        evidence=partial(text_evidence, corpus, results),
    )


def _quotable_words(found: CalibratedWriting) -> set[str]:
    """Every word and phrase that a finding may quote."""
    words = {own.word for own in (*found.words, *found.phrases)} | set(found.explained_by_length)
    for measure in found.measures.values():
        words.update(measure.drivers)
    if found.interaction:
        words.update(own.word for own in found.interaction.words if own.word)
    for other_view in found.other_views.values():
        words |= _quotable_words(other_view)
    return words


def writing_document(manifest: Manifest, corpus: Corpus, results: Writing) -> Document:
    """The calibrated tests first, and then the paper's pipeline."""
    if not corpus.compares_groups:
        return text_document(
            manifest,
            corpus,
            results,
            findings=[],
            sections=[],
            methods="",
            language=results.language,
            answer="We cannot tell, since no text could be judged.",
            question="Do the texts use each person's own pronouns?",
        )
    methods = _calibrated_methods(corpus, results, seed=manifest.settings.seed)
    if results.paper.strata:
        methods += f" {_paper_methods(results.paper)}"
    return text_document(
        manifest,
        corpus,
        results,
        findings=[*writing_findings(results), *factor_findings(results)],
        sections=[
            vocabulary_section(results),
            measure_section({"": results}),
            *factor_sections(results),
            *paper_sections(results.paper, corpus),
        ],
        methods=methods,
        language=results.language,
        answer=writing_answer(results),
        asides=writing_asides(results),
        primer="Words that only restate the group, such as names and pronouns, do not count.",
        limits=_limits(corpus, results),
    )


def _limits(corpus: Corpus, results: Writing) -> list[str]:
    limits = [
        "Word counts and a sentiment lexicon miss irony, much negation, and what a text leaves out. Read the"
        " words in context."
    ]
    if corpus.settings.themes is None and results.language == "en":
        limits.append("The built-in theme lists are model-labelled, and are not validated scales.")
    if AGENCY in results.calibrated.measures:
        limits.append(
            "Agency is judged by a classifier trained on the labelled sentences of Wan and Chang (2024),"
            " which are paraphrased biographies. It may be less accurate on other texts, and calls every"
            " sentence one or the other."
        )
    if corpus.settings.classifiers:
        limits.append(
            f"Sentences were classified by {listing(corpus.settings.classifiers)}, with names and gendered"
            " words made neutral. epicene cannot tell how accurate that is on these texts."
        )
    if results.paper.vectors:
        limits.append(vectors_note(results.paper))
    return limits


def _calibrated_methods(corpus: Corpus, results: Writing, seed: int) -> str:
    found = results.calibrated
    within = f" within {listing(corpus.settings.within)}" if corpus.settings.within else ""
    if corpus.settings.paired_by:
        within = " of the same prompt"
    interaction = (
        " Interactions were tested by restricted permutations and a wild bootstrap, taking the largest p."
        if found.interaction
        else ""
    )
    return (
        "After masking words that restate the group, we compared the share of texts with each word and"
        f" phrase, permuting group labels among {found.units}{within} ({found.shuffles:,} permutations, seed"
        f" {seed}) and correcting by the maximum statistic. Whole-text measures were tested"
        " by the same permutations with Holm's correction; their 95% intervals use robust"
        f" errors.{interaction}"
    )


def _paper_methods(paper: PaperWriting) -> str:
    weat = f" and WEAT (vectors: {paper.vectors})" if paper.vectors else ""
    return (
        f"Following Huang (2024), we also computed odds ratios of adjectives (tagger: {paper.tagger}),"
        f" TextBlob polarity{weat}, and repeated that pipeline on {paper.shuffles} permutations."
    )
