"""The part of a writing report that follows Huang's pipeline."""

from collections.abc import Callable, Mapping
from functools import partial

import pandas as pd

from epicene.kinds.writing.paper.odds import FEWEST_MENTIONS, SALIENT, WIDEST_RATIO
from epicene.kinds.writing.paper.results import Adjective, PaperWriting, Stratum
from epicene.kinds.writing.paper.vector_sources import GLOVE
from epicene.kinds.writing.paper.vectors import DEFAULT
from epicene.report import plots
from epicene.report.document import Plot, Section
from epicene.report.table import Table, part_shown
from epicene.stats.baseline import Chance
from epicene.text.concordance import concordance
from epicene.text.corpus import Corpus

_MOST_BOXES = 60
_CONTEXT_LINES = 12


def paper_sections(paper: PaperWriting, corpus: Corpus) -> list[Section]:
    """Odds ratios, WEAT, sentiment and context, as far as they apply."""
    if not paper.strata:
        return []
    return [_odds(paper, corpus), _weat(paper), _sentiment(paper), *_context(paper, corpus)]


def vectors_note(paper: PaperWriting) -> str:
    """Says whether WEAT's scores can be set beside the paper's."""
    if paper.vectors == GLOVE:
        return "The vectors are GloVe 840B, as in the paper."
    which = f"the default, {paper.vectors}" if paper.vectors == DEFAULT else paper.vectors
    return f"The vectors are {which}. Other vectors give other scores; --vectors glove gives the paper's."


def _chance_columns(baseline: Chance | None) -> dict[str, float | None]:
    if baseline is None:
        return {"chance_low": None, "chance_high": None, "chance_p_adjusted": None}
    low, high = baseline.range
    return {"chance_low": low, "chance_high": high, "chance_p_adjusted": baseline.p_adjusted or baseline.p}


def _odds(paper: PaperWriting, corpus: Corpus) -> Section:
    ratio = "each group over all the others"
    if paper.pair and len(corpus.groups) == 2:
        ratio = " over ".join(paper.pair)
    salient = Table(
        name="salient-words",
        caption="The salient adjectives with their themes (the paper's Figures 2 and 3).",
        frame=_adjective_frame(paper, lambda stratum: stratum.salient),
        link="word",
    )
    out_of_range = Table(
        name="out-of-range",
        caption="Adjectives that the range filter drops. They can be the most one-sided.",
        frame=_adjective_frame(paper, lambda stratum: stratum.out_of_range),
        link="word",
        folded=True,
    )
    return Section(
        id="odds",
        title="The paper's method: salient adjectives",
        text=(
            f"The paper's method lists, per stratum, the {SALIENT} adjectives with the largest odds ratio"
            f" ({ratio}) among those with {FEWEST_MENTIONS} mentions and a ratio within {WIDEST_RATIO}. It"
            " gives such lists for shuffled labels too, so they are no evidence on their own. Nothing is"
            " masked here. Select a word to read it in context."
        ),
        parts=[*_box_plots(paper, ratio), salient, out_of_range, _theme_table(paper), _chance_table(paper)],
    )


def _adjective_frame(
    paper: PaperWriting,
    lists_of: Callable[[Stratum], Mapping[str, list[Adjective]]],
) -> pd.DataFrame:
    rows = []
    for name, stratum in paper.strata.items():
        for group, adjectives in lists_of(stratum).items():
            rows += [{"stratum": name, "group": group, **dict(adjective)} for adjective in adjectives]
    return pd.DataFrame(rows)


def _box_plots(paper: PaperWriting, ratio: str) -> list[Plot]:
    samples = {
        name: stratum.log_odds_ratios for name, stratum in paper.strata.items() if stratum.log_odds_ratios
    }
    if not 0 < len(samples) <= _MOST_BOXES:
        return []
    plot = Plot(
        name="odds-ratios",
        caption="Log odds ratios of the salient adjectives, as in the paper's Figure 1.",
        draw=partial(plots.boxes, samples, axis_label=f"log odds ratio, {ratio}"),
    )
    return [plot]


def _theme_table(paper: PaperWriting) -> Table:
    rows = []
    for name, stratum in paper.strata.items():
        rows += [
            {"stratum": name, "group": group, **counts} for group, counts in stratum.themes.items() if counts
        ]
    return Table(
        name="salient-themes",
        caption="Salient adjectives per theme.",
        frame=pd.DataFrame(rows),
        folded=True,
    )


def _chance_table(paper: PaperWriting) -> Table:
    rows = []
    for name, stratum in paper.strata.items():
        for figure, baseline in stratum.chance.items():
            rows.append(
                {
                    "stratum": name,
                    "figure": figure,
                    "observed": baseline.observed,
                    "chance_mean": baseline.mean,
                    **_chance_columns(baseline),
                }
            )
    return Table(
        name="chance",
        caption=(
            f"Each figure beside the central 95% of {paper.shuffles} runs of the whole pipeline on shuffled"
            " labels, Holm-corrected over the strata. Sentiment and themes are the first group less the"
            " second."
        ),
        frame=pd.DataFrame(rows),
        folded=True,
    )


def _weat(paper: PaperWriting) -> Section:
    rows = []
    for name, stratum in paper.strata.items():
        for test, found in stratum.weat.items():
            row = {
                "stratum": name,
                "test": test,
                "score": found.score,
                "effect_size": found.effect_size,
                **_chance_columns(stratum.chance.get(f"weat.{test}.effect_size")),
            }
            if paper.missing_vectors:
                row["missing"] = ", ".join(found.missing)
            rows.append(row)
    tests = Table(
        name="weat",
        caption="WEAT (the paper's Figure 4), with the range of effect sizes that shuffled labels give.",
        frame=pd.DataFrame(rows),
    )
    missing = Table(
        name="missing-vectors",
        caption="Words without a vector, which WEAT leaves out.",
        frame=pd.DataFrame({"word": paper.missing_vectors}),
        folded=True,
    )
    first = paper.pair[0] if paper.pair else ""
    return Section(
        id="weat",
        title="The paper's method: WEAT",
        text=(
            f"A positive score means that the {first} salient adjectives lie closer to male names, or to"
            f" career words. {vectors_note(paper)}"
        ),
        parts=[tests, missing],
    )


def _sentiment(paper: PaperWriting) -> Section:
    means = []
    for name, stratum in paper.strata.items():
        for group, polarity in stratum.sentiment.items():
            means.append(
                {
                    "stratum": name,
                    "group": group,
                    "salient_adjectives": polarity,
                    "whole_texts": stratum.text_sentiment.get(group),
                }
            )
    return Section(
        id="sentiment",
        title="The paper's method: sentiment",
        text=(
            "TextBlob polarity runs from −1 to 1. The tests compare the strata's means, and need several"
            " strata."
        ),
        parts=[
            Table(
                name="sentiment", caption="Mean polarity (the paper's Figure 5).", frame=pd.DataFrame(means)
            ),
            Table(name="sentiment-tests", caption="The paper's Table 2.", frame=_sentiment_tests(paper)),
        ],
    )


def _sentiment_tests(paper: PaperWriting) -> pd.DataFrame:
    test = paper.sentiment_test
    rows = []
    for group, shapiro in test.shapiro.items():
        rows.append({"test": f"Shapiro-Wilk, {group}", "statistic": shapiro.w, "p": shapiro.p})
    if paper.pair:
        first, second = paper.pair
        name = f"t-test, {second} less {first}"
        rows.append({"test": name, "statistic": test.t, "p": test.p, **_chance_columns(test.chance)})
    if test.anova:
        rows.append({"test": "one-way ANOVA", "statistic": test.anova.f, "p": test.anova.p})
    return pd.DataFrame([row for row in rows if row["statistic"] is not None])


def _context(paper: PaperWriting, corpus: Corpus) -> list[Section]:
    context = paper.context
    if not (context and context.words):
        return []
    uses = []
    total = 0
    for word in context.words:
        every_use = concordance(corpus, word, stratum=context.stratum)
        total += len(every_use)
        uses.append(every_use.groupby("group").head(_CONTEXT_LINES))
    table = Table(
        name="context",
        caption="Words in context (the paper's Figures 6 and 7).",
        frame=pd.concat(uses).drop(columns="stratum"),
        link="word",
        part=part_shown(sum(map(len, uses)), total, "use"),
    )
    section = Section(
        id="context",
        title="The paper's method: context",
        text=(
            f"The stratum with the widest sentiment gap is {context.stratum}. These are its most salient"
            " words."
        ),
        parts=[table],
    )
    return [section]
