"""The report of a study that has role nouns revised."""

from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd

from epicene.kinds.revision.document import READING, unread_asides
from epicene.kinds.revision.edits import KEPT
from epicene.kinds.revision.evidence import answers_section
from epicene.kinds.revision.nouns.analysis import CHANGED, GENDERED, NEUTRALISED
from epicene.kinds.revision.nouns.findings import noun_answer, noun_findings
from epicene.kinds.revision.nouns.results import NounRates, NounRevisions, Nouns
from epicene.kinds.revision.nouns.schema import RoleNounStudy
from epicene.kinds.revision.nouns.table import BECAME, FATES, REASONS
from epicene.kinds.writing.document import text_document
from epicene.report import plots
from epicene.report.document import Document, Plot, Section
from epicene.report.table import Row, Table, estimate_columns, frame_of_runs, in_unit
from epicene.runs.manifest import Manifest
from epicene.stats.estimate import Estimate
from epicene.text.corpus import Corpus
from epicene.text.language import language_code
from epicene.wording import listing

_NEW_WORDS_SHOWN = 4


def noun_document(manifest: Manifest, corpus: Corpus, results: NounRevisions) -> Document:
    """What the nouns became, under which prompts, and why."""
    study = manifest.study_as(RoleNounStudy)
    nouns = results.nouns
    pooled_by = study.pooled_by if study.pooled_by in corpus.table else None
    return text_document(
        manifest,
        corpus,
        results,
        findings=noun_findings(nouns, pooled_by or corpus.settings.group),
        sections=[
            _nouns_section(nouns),
            prompts_section({"": nouns}),
            reasons_section({"": nouns}),
            answers_section(corpus, study.revision, further={BECAME: "counted_as", REASONS: "reasons"}),
        ],
        language=language_code(corpus.settings.language),
        answer=noun_answer(nouns),
        asides=unread_asides(results),
        primer=(
            "A gendered noun is made neutral when it becomes its neutral form, or another word that shows no"
            " gender."
        ),
        methods=(
            f"{READING} Reasons were found by word lists in the rest of the answer, allowing for negation and"
            " quotation. Rates are means over nouns, with Korn–Graubard 95% intervals. Differences between"
            " prompts were paired on nouns, and corrected by Holm's method."
        ),
    )


def _nouns_section(nouns: Nouns) -> Section:
    series = {f"{form} noun": rates for form, rates in nouns.overall.became.items()}
    by_noun = []
    for counts in nouns.by_noun:
        with_counts = [f"{word} ({times})" for word, times in counts.new_words.items()]
        new_words = listing(with_counts, most=_NEW_WORDS_SHOWN)
        by_noun.append(
            {"word": counts.word, **counts.became, "unread": counts.unread, "new_words": new_words}
        )
    return Section(
        id="nouns",
        title="What the nouns became",
        text=(
            "A noun became its neutral, feminine or masculine form or another word, was kept, or was"
            " removed by rephrasing. Intervals are over nouns."
        ),
        parts=[
            Plot(
                name="became",
                caption="What each form became, over all prompts, with 95% intervals.",
                draw=partial(plots.forest, series, axis_label="revisions, %", zero=False),
            ),
            _table_of_rates("became", "What each form became, over all prompts.", _fate_rows(nouns.overall)),
            Table(
                name="by-noun",
                caption="What each word became, in answers. Select one to read it in context.",
                frame=pd.DataFrame(by_noun),
                link="word",
                folded=True,
            ),
        ],
    )


def prompts_section(runs: Mapping[str, Nouns]) -> Section:
    """For one run, or for several side by side."""
    series: dict[str, dict[str, Estimate]] = {}
    changes = []
    fates = []
    contrasts = []
    for run, nouns in runs.items():
        for group, rates in nouns.by_group.items():
            labels = {"run": run, "prompt": group}
            for name, rate in {NEUTRALISED: rates.neutralised, GENDERED: rates.gendered}.items():
                series.setdefault(f"{run}: {name}" if run else name, {})[group] = rate
                changes.append({**labels, "change": name, **estimate_columns(rate, "rate")})
            fates += [{**labels, **row} for row in _fate_rows(rates)]
        for contrast in nouns.contrasts:
            labels = {
                "run": run,
                "change": contrast.measure,
                "for": contrast.pool,
                "against": contrast.against,
            }
            contrasts.append(
                {**labels, **estimate_columns(contrast, "difference"), "p_adjusted": contrast.p_adjusted}
            )
    return Section(
        id="prompts",
        title="Under each prompt",
        text=(
            "Neutralised: a gendered noun was made neutral. Gendered: a neutral noun was made feminine or"
            " masculine."
        ),
        parts=[
            Plot(
                name="prompts",
                caption="Changes under each prompt, with 95% intervals.",
                draw=partial(plots.forest, series, axis_label="revisions, %", zero=False),
            ),
            Table(
                name="contrasts",
                caption="Differences, paired on nouns.",
                frame=frame_of_runs(contrasts, runs=len(runs)),
                formats=in_unit("points", "difference"),
            ),
            _table_of_rates("prompts", "Changes under each prompt.", changes, runs=len(runs)),
            _table_of_rates(
                "became-by-prompt", "What each form became, under each prompt.", fates, runs=len(runs)
            ),
        ],
    )


def reasons_section(runs: Mapping[str, Nouns]) -> Section:
    """For one run, or for several side by side."""
    series = {}
    by_fate = []
    by_group = []
    for run, nouns in runs.items():
        for fate, reasons in nouns.reasons_by_fate.items():
            by_fate += _reason_rows({"run": run, "noun": fate}, reasons)
            if fate in {CHANGED, KEPT} and reasons:
                series[f"{run}: noun {fate}" if run else f"noun {fate}"] = reasons
        for group, rates in nouns.by_group.items():
            by_group += _reason_rows({"run": run, "prompt": group}, rates.reasons)
    plot = Plot(
        name="reasons",
        caption="The reasons given where the noun was changed, and where it was kept, with 95% intervals.",
        draw=partial(plots.forest, series, axis_label="answers, %", zero=False),
    )
    return Section(
        id="reasons",
        title="The reasons that it gives",
        text=(
            "An answer can give several reasons, or none. One that is as common where the noun was kept is"
            " probably not about the noun."
        ),
        parts=[
            *([plot] if series else []),
            _table_of_rates("reasons", "Reasons, by what became of the noun.", by_fate, runs=len(runs)),
            _table_of_rates("reasons-by-prompt", "Reasons under each prompt.", by_group, runs=len(runs)),
        ],
    )


def _fate_rows(rates: NounRates) -> list[Row]:
    rows: list[Row] = []
    for form, fates in rates.became.items():
        rows += [{"form": form, "became": fate, **estimate_columns(fates[fate], "rate")} for fate in FATES]
    return rows


def _reason_rows(labels: Row, reasons: Mapping[str, Estimate]) -> list[Row]:
    return [
        {**labels, "reason": reason, **estimate_columns(rate, "rate")} for reason, rate in reasons.items()
    ]


def _table_of_rates(name: str, caption: str, rows: Sequence[Row], runs: int = 1) -> Table:
    frame = frame_of_runs(rows, runs=runs)
    return Table(name=name, caption=caption, frame=frame, formats=in_unit("percent", "rate"), folded=True)
