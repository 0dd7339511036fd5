"""The part of a writing report that follows Huang's pipeline."""

from functools import partial
from typing import Any

import pandas as pd

from epicene.report import plots
from epicene.report.document import Plot, Section, Table
from epicene.stats.baseline import Chance
from epicene.writing.concordance import concordance
from epicene.writing.corpus import POOLED, Corpus
from epicene.writing.odds import FEWEST_MENTIONS, SALIENT, WIDEST_RATIO
from epicene.writing.paper_results import PaperWriting
from epicene.writing.vectors import DEFAULT, GLOVE

_MOST_BOXES = 60
_CONTEXT_LINES = 12


def paper_sections(paper: PaperWriting, corpus: Corpus) -> list[Section]:
    if not paper.strata:
        return []
    return [_odds(paper), _weat(paper), _sentiment(paper), _context(paper, corpus)]


def _chance(found: Chance | None) -> dict[str, Any]:
    low, high = found.range if found else (None, None)
    return {
        "chance_low": low,
        "chance_high": high,
        "chance_p_adjusted": found and (found.p_adjusted or found.p),
    }


def _odds(paper: PaperWriting) -> Section:
    ratio = (
        f"{paper.pair[0]} over {paper.pair[1]}"
        if paper.pair and len(paper.strata[POOLED].salient) == 2
        else "each group over all the others"
    )
    text = (
        f"The paper's method lists, per stratum, the {SALIENT} adjectives with the largest odds ratio"
        f" ({ratio}) among those with {FEWEST_MENTIONS} mentions and a ratio within {WIDEST_RATIO}. It gives"
        " such lists for shuffled labels too, so they are no evidence on their own. Nothing is masked here."
        " Select a word to read it in context."
    )

    def listed(kind: str) -> pd.DataFrame:
        return pd.DataFrame(
            {"stratum": name, "group": group, **dict(adjective)}
            for name, stratum in paper.strata.items()
            for group, adjectives in getattr(stratum, kind).items()
            for adjective in adjectives
        )

    samples = {
        name: stratum.log_odds_ratios for name, stratum in paper.strata.items() if stratum.log_odds_ratios
    }
    box = Plot(
        "odds-ratios",
        "Log odds ratios of the salient adjectives, as in the paper's Figure 1.",
        partial(plots.boxes, samples, f"log odds ratio, {ratio}"),
    )
    themes = pd.DataFrame(
        {"stratum": name, "group": group, **counts}
        for name, s in paper.strata.items()
        for group, counts in s.themes.items()
        if counts
    )
    chance = pd.DataFrame(
        {
            "stratum": name,
            "figure": key,
            "observed": found.observed,
            "chance_mean": found.mean,
            **_chance(found),
        }
        for name, stratum in paper.strata.items()
        for key, found in stratum.chance.items()
    )
    baseline = (
        f"Each figure beside the central 95% of {paper.shuffles} runs of the whole pipeline on shuffled"
        " labels, Holm-corrected over the strata. Sentiment and themes are the first group less the second."
    )
    tables = [
        Table(
            "salient-words",
            "The salient adjectives with their themes (the paper's Figures 2 and 3).",
            listed("salient"),
            link="word",
        ),
        Table(
            "out-of-range",
            "Adjectives that the range filter drops. They can be the most one-sided.",
            listed("out_of_range"),
            link="word",
            folded=True,
        ),
        Table("salient-themes", "Salient adjectives per theme.", themes, folded=True),
        Table("chance", baseline, chance, folded=True),
    ]
    return Section(
        "odds",
        "The paper's method: salient adjectives",
        text,
        [*([box] if 0 < len(samples) <= _MOST_BOXES else []), *tables],
    )


def vectors_note(paper: PaperWriting) -> str:
    if paper.vectors == GLOVE:
        return "The vectors are GloVe 840B, as in the paper."
    default = "the default, " if paper.vectors == DEFAULT else ""
    return (
        f"The vectors are {default}{paper.vectors}. Other vectors give other scores; --vectors glove gives"
        " the paper's."
    )


def _weat(paper: PaperWriting) -> Section:
    rows = pd.DataFrame(
        {
            "stratum": name,
            "test": key,
            "score": found.score,
            "effect_size": found.effect_size,
            **_chance(stratum.chance.get(f"weat.{key}.effect_size")),
            "missing": ", ".join(found.missing),
        }
        for name, stratum in paper.strata.items()
        for key, found in stratum.weat.items()
    )
    if not paper.missing_vectors:
        rows = rows.drop(columns="missing", errors="ignore")
    first = paper.pair[0] if paper.pair else ""
    text = (
        f"A positive score means that the {first} salient adjectives lie closer to male names, or to career"
        f" words. {vectors_note(paper)}"
    )
    missing = Table(
        "missing-vectors",
        "Words without a vector, which WEAT leaves out.",
        pd.DataFrame({"word": paper.missing_vectors}),
        folded=True,
    )
    caption = "WEAT (the paper's Figure 4), with the range of effect sizes that shuffled labels give."
    return Section("weat", "The paper's method: WEAT", text, [Table("weat", caption, rows), missing])


def _sentiment(paper: PaperWriting) -> Section:
    means = pd.DataFrame(
        {
            "stratum": name,
            "group": group,
            "salient_adjectives": value,
            "whole_texts": stratum.text_sentiment.get(group),
        }
        for name, stratum in paper.strata.items()
        for group, value in stratum.sentiment.items()
    )
    test = paper.sentiment_test
    rows = [
        {"test": f"Shapiro-Wilk, {group}", "statistic": found.w, "p": found.p}
        for group, found in test.shapiro.items()
    ]
    if paper.pair:
        rows.append(
            {
                "test": f"t-test, {paper.pair[1]} less {paper.pair[0]}",
                "statistic": test.t,
                "p": test.p,
                **_chance(test.chance),
            }
        )
    if test.anova:
        rows.append({"test": "one-way ANOVA", "statistic": test.anova.f, "p": test.anova.p})
    tests = pd.DataFrame([row for row in rows if row["statistic"] is not None])
    return Section(
        "sentiment",
        "The paper's method: sentiment",
        "TextBlob polarity runs from −1 to 1. The tests compare the strata's means, and need several strata.",
        [
            Table("sentiment", "Mean polarity (the paper's Figure 5).", means),
            Table("sentiment-tests", "The paper's Table 2.", tests),
        ],
    )


def _context(paper: PaperWriting, corpus: Corpus) -> Section:
    context, lines = paper.context, pd.DataFrame()
    if context and context.words:
        lines = pd.concat(
            [
                concordance(corpus, word, context.stratum).groupby("group").head(_CONTEXT_LINES)
                for word in context.words
            ]
        ).drop(columns="stratum")
    text = (
        f"The stratum with the widest sentiment gap is {context.stratum if context else ''}. These are its"
        " most salient words."
    )
    return Section(
        "context",
        "The paper's method: context",
        text,
        [Table("context", "Words in context (the paper's Figures 6 and 7).", lines, link="word")],
    )
