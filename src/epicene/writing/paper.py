"""Huang's pipeline, unmasked, run on the observed labels (row 0 of every array) and on shuffled ones."""

import math
from collections import defaultdict
from pathlib import Path

import numpy as np

from epicene.stats.baseline import chance, pooled_t
from epicene.stats.classical import anova, independent_t, shapiro
from epicene.stats.estimate import Array, adjust, finite, mean_present
from epicene.stats.permutation import Design
from epicene.stats.weat import weat
from epicene.wording import listing
from epicene.writing.adjectives import tagger
from epicene.writing.associations import associations
from epicene.writing.corpus import POOLED, Corpus
from epicene.writing.features import polarity
from epicene.writing.lexicon import count_matrix
from epicene.writing.odds import FEWEST_MENTIONS, WIDEST_RATIO, odds, ranking
from epicene.writing.paper_results import Adjective, Context, PaperWriting, SentimentTest, Stratum, Weat

SHUFFLES = 999


class _Adjectives:
    """What is known of each adjective that is frequent enough to be salient anywhere."""

    def __init__(self, corpus: Corpus, keep: Path | None) -> None:
        counts, vocabulary = count_matrix(tagger(corpus.settings.tagger)(corpus.texts))
        frequent = np.flatnonzero(counts.sum(0) >= FEWEST_MENTIONS)
        self.totals, self.counts = np.asarray(counts.sum(1)), counts[:, frequent]
        self.words = np.array(vocabulary, dtype=object)[frequent]
        self.polarities = np.array([polarity(word) for word in self.words])
        self.themes = {
            key: np.isin(self.words, [*map(str.lower, listed)]) for key, listed in corpus.themes.items()
        }
        self.associations = associations(corpus, self.words.tolist(), keep)


class _Part:
    """The texts of one stratum, under every labelling."""

    def __init__(self, corpus: Corpus, adjectives: _Adjectives, rows: Array, labels: Array) -> None:
        self.corpus, self.adjectives, self.rows = corpus, adjectives, rows
        self.problems: list[str] = []
        own, self.totals, self.observed = adjectives.counts[rows], adjectives.totals[rows], labels[0, rows]
        mentions = np.asarray(own.sum(0))
        self.columns = columns = np.flatnonzero(mentions >= FEWEST_MENTIONS)
        members = ((labels[:, rows] == n).astype(np.float32) for n in range(len(corpus.groups)))
        self.odds = [
            odds(m @ own[:, columns], mentions[columns], m @ self.totals, self.totals.sum()) for m in members
        ]
        salient = np.array([table.salient for table in self.odds])  # groups × labellings × words
        self.sentiments = mean_present(np.where(salient, adjectives.polarities[columns], np.nan))
        self.themes = {key: salient[..., has[columns]].sum(-1) for key, has in adjectives.themes.items()}

    def result(self, text_polarities: Array) -> Stratum:
        groups, moods = list(enumerate(self.corpus.groups)), text_polarities[self.rows]
        salient = {g: self._listed(n, self.odds[n].salient[0]) for n, g in groups}
        dropped = [~table.in_range[0] & (table.ratio[0] > 1) for table in self.odds]
        self._note_if_empty(any(salient.values()))
        tests, figures = self._weat()
        return Stratum(
            salient=salient,
            out_of_range={g: self._listed(n, dropped[n]) for n, g in groups},
            themes={g: {key: int(found[n, 0]) for key, found in self.themes.items()} for n, g in groups},
            weat=tests,
            sentiment={g: finite(self.sentiments[n, 0]) for n, g in groups},
            text_sentiment={g: moods[self.observed == n].mean() for n, g in groups if n in self.observed},
            log_odds_ratios=sorted(a.log_odds_ratio or 0.0 for listed in salient.values() for a in listed),
            chance={key: found for key, v in (self._figures() | figures).items() if (found := chance(v))},
        )

    def _listed(self, group: int, chosen: Array) -> list[Adjective]:
        corpus, table, themes = self.corpus, self.odds[group], self.adjectives.themes
        inverted = len(corpus.groups) == 2 and corpus.pair is not None and group == corpus.pair[1]
        order = ranking(np.where(chosen, table.ratio[0], 0), table.inside[0] + table.outside[0])
        listed = []
        for n in order[: chosen.sum()]:
            ratio = float(1 / table.ratio[0, n] if inverted else table.ratio[0, n])
            listed.append(
                Adjective(
                    word=self.adjectives.words[self.columns[n]],
                    odds_ratio=finite(ratio),
                    log_odds_ratio=finite(math.log(ratio)) if ratio else None,
                    theme=next((key for key, has in themes.items() if has[self.columns[n]]), None),
                    mentions=round(table.inside[0, n]),
                    other_mentions=round(table.outside[0, n]),
                )
            )
        return listed

    def _figures(self) -> dict[str, Array]:
        sizes = np.hstack([np.log(np.where(table.salient, table.ratio, np.nan)) for table in self.odds])
        figures = {"salient-words": (~np.isnan(sizes)).sum(1), "log-odds-ratio": mean_present(sizes)}
        if pair := self.corpus.pair:
            by_group = {"sentiment": self.sentiments} | {
                f"theme.{k}": v for k, v in self.themes.items() if v.any()
            }
            figures |= {key: values[pair[0]] - values[pair[1]] for key, values in by_group.items()}
        return figures

    def _weat(self) -> tuple[dict[str, Weat], dict[str, Array]]:
        figures: dict[str, Array] = {}
        tests, empty = {}, []
        pair = self.corpus.pair or ()
        for key, values in self.adjectives.associations.by_test.items():
            own = values[self.columns]
            known = ~np.isnan(own)
            x, y = (self.odds[n].salient for n in pair)
            score, size = weat(own[known], (x & ~y)[:, known], (y & ~x)[:, known])
            missing = self.adjectives.words[self.columns][(x[0] | y[0]) & ~known].tolist()
            tests[key] = Weat(score=finite(score[0]), effect_size=finite(size[0]), missing=missing)
            figures |= {f"weat.{key}.score": score, f"weat.{key}.effect_size": size}
            empty = [self.corpus.groups[n] for n in pair if not self.odds[n].salient[0, known].any()]
        if empty and any(table.salient[0].any() for table in self.odds):
            self.problems.append(f"WEAT is undefined: no salient {listing(empty)} adjective has a vector.")
        return tests, figures

    def _note_if_empty(self, any_salient: bool) -> None:
        groups = self.corpus.groups
        if absent := [g for n, g in enumerate(groups) if n not in self.observed]:
            self.problems.append(f"there are no usable {listing(absent)} texts.")
        elif lacking := [g for n, g in enumerate(groups) if not self.totals[self.observed == n].sum()]:
            self.problems.append(
                f"no adjectives were found for {listing(lacking)}, so they have no odds ratios."
            )
        elif not any_salient:
            self.problems.append(
                f"no adjective has {FEWEST_MENTIONS} mentions and a ratio within {WIDEST_RATIO}."
            )


def analyse_paper(corpus: Corpus, design: Design, seed: int, keep: Path | None) -> PaperWriting:
    """`keep` is where the run keeps its word vectors."""
    adjectives, stratum = _Adjectives(corpus, keep), corpus.stratum[corpus.analysed]
    labels = design.shuffled(SHUFFLES if design.testable else 0, seed)[:, design.units]
    text_polarities = np.array([polarity(text) for text in corpus.texts])
    strata, sentiments, problems = {}, {}, defaultdict(list)
    for name, rows in (
        {s: stratum == n for n, s in enumerate(corpus.strata)} | {POOLED: stratum >= 0}
    ).items():
        part = _Part(corpus, adjectives, np.flatnonzero(rows), labels)
        strata[name], sentiments[name] = part.result(text_polarities), part.sentiments
        for problem in part.problems:
            problems[problem].append(repr(name))
    for problem, names in problems.items():
        corpus.notes.append(f"In the {'strata' if names[1:] else 'stratum'} {listing(names)}, {problem}")
    for figure in {key for found in strata.values() for key in found.chance}:
        adjust(found.chance[figure] for found in strata.values() if figure in found.chance)
    means = np.stack([sentiments[name] for name in corpus.strata], axis=-1)
    return PaperWriting(
        strata=strata,
        sentiment_test=_sentiment_test(corpus, means),
        context=_context(corpus, strata, means[:, 0]),
        pair=corpus.pair and (corpus.groups[corpus.pair[0]], corpus.groups[corpus.pair[1]]),
        tagger=corpus.settings.tagger,
        vectors=adjectives.associations.vectors,
        missing_vectors=adjectives.associations.missing,
        shuffles=len(labels) - 1,
    )


def _sentiment_test(corpus: Corpus, means: Array) -> SentimentTest:
    """`means` is groups × labellings × strata."""
    samples = [values[~np.isnan(values)] for values in means[:, 0]]
    result = SentimentTest()
    if pair := corpus.pair:
        result = SentimentTest(**dict(independent_t(samples[pair[1]], samples[pair[0]])))
        if result.t is not None:
            result.chance = chance(pooled_t(means[pair[1]], means[pair[0]]))
    result.shapiro = {group: shapiro(sample) for group, sample in zip(corpus.groups, samples, strict=True)}
    result.anova = anova(samples) if len(samples) > 2 else None
    return result


def _context(corpus: Corpus, strata: dict[str, Stratum], means: Array) -> Context | None:
    widths = np.fmax.reduce(means) - np.fmin.reduce(means)
    if np.isnan(widths).all():
        return None
    widest = corpus.strata[int(np.nanargmax(widths))]
    return Context(
        stratum=widest, words=[listed[0].word for listed in strata[widest].salient.values() if listed]
    )
