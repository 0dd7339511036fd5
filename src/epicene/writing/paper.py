"""Huang's pipeline, unmasked, run on the observed labels (row 0 of every array) and on shuffled ones."""

import math
from itertools import chain
from pathlib import Path

import numpy as np

from epicene.errors import InputError, ModelError
from epicene.stats.classical import anova, independent_t, shapiro
from epicene.stats.estimate import Array, adjust, finite, mean_present
from epicene.stats.permutation import Design
from epicene.stats.weat import association, weat
from epicene.wording import listing
from epicene.writing import vectors as sources
from epicene.writing.adjectives import tagger
from epicene.writing.corpus import POOLED, Corpus
from epicene.writing.features import polarity, theme_lists
from epicene.writing.lexicon import count_matrix, word_lists
from epicene.writing.odds import FEWEST_MENTIONS, Odds, odds, ranking
from epicene.writing.paper_results import (
    Adjective,
    Chance,
    Context,
    PaperWriting,
    SentimentTest,
    Stratum,
    Weat,
)

SHUFFLES = 999


class Pipeline:
    def __init__(
        self, corpus: Corpus, design: Design, seed: int, keep: Path | None, shuffles: int = SHUFFLES
    ) -> None:
        self.corpus = corpus
        self.counts, vocabulary = count_matrix(tagger(corpus.settings.tagger)(corpus.texts))
        self.words = np.array(vocabulary, dtype=object)
        self.labels = design.shuffled(shuffles if design.testable else 0, seed)[:, design.units]
        frequent = self.counts.sum(0) >= FEWEST_MENTIONS
        self.polarities = np.array([polarity(word) for word in vocabulary])
        self.text_polarities = np.array([polarity(text) for text in corpus.texts])
        self.themes = {
            key: np.isin(self.words, [entry.lower() for entry in entries])
            for key, entries in theme_lists(corpus).items()
        }
        self.results = PaperWriting(tagger=corpus.settings.tagger, shuffles=len(self.labels) - 1)
        self.associations = self._associations(self.words[frequent].tolist(), keep)

    def run(self) -> PaperWriting:
        corpus, results = self.corpus, self.results
        stratum = corpus.stratum[corpus.analysed]
        parts = {name: stratum == n for n, name in enumerate(corpus.strata)} | {POOLED: stratum >= 0}
        sentiments = {}
        for name, rows in parts.items():
            results.strata[name], sentiments[name] = self._stratum(name, np.flatnonzero(rows))
        means = np.stack(
            [sentiments[name] for name in corpus.strata], axis=-1
        )  # groups × labellings × strata
        results.sentiment_test = self._sentiment_test(means)
        if corpus.pair:
            results.pair = corpus.groups[corpus.pair[0]], corpus.groups[corpus.pair[1]]
        widths = np.fmax.reduce(means[:, 0]) - np.fmin.reduce(means[:, 0])
        if not np.isnan(widths).all():
            widest = corpus.strata[int(np.nanargmax(widths))]
            salient = results.strata[widest].salient.values()
            results.context = Context(stratum=widest, words=[listed[0].word for listed in salient if listed])
        for figure in {key for found in results.strata.values() for key in found.chance}:
            adjust(found.chance[figure] for found in results.strata.values() if figure in found.chance)
        return results

    def _stratum(self, name: str, rows: Array) -> tuple[Stratum, Array]:
        corpus, groups = self.corpus, self.corpus.groups
        own = self.counts[rows]
        mentions = np.asarray(own.sum(0))
        columns = np.flatnonzero(mentions >= FEWEST_MENTIONS)
        own, totals = own[:, columns], np.asarray(own.sum(1))
        tables = []
        for group in range(len(groups)):
            members = (self.labels[:, rows] == group).astype(np.float32)
            tables.append(odds(members @ own, mentions[columns], members @ totals, totals.sum()))
        observed = self.labels[0, rows]
        if lacking := [g for n, g in enumerate(groups) if not totals[observed == n].sum()]:
            corpus.notes.append(
                f"In the stratum {name!r}, no adjectives were found for {listing(lacking)}, so no odds ratios"
                " can be given for it."
            )
        elif not any(table.salient[0].any() for table in tables):
            corpus.notes.append(
                f"In the stratum {name!r}, no adjective passes the paper's filters ({FEWEST_MENTIONS}"
                " mentions, a ratio within 10)."
            )
        sentiments = np.array(
            [mean_present(np.where(t.salient, self.polarities[columns], np.nan)) for t in tables]
        )
        themes = {
            key: np.array([t.salient @ members[columns].astype(int) for t in tables])
            for key, members in self.themes.items()
        }
        result = Stratum(
            salient={
                g: self._listed(t, t.salient[0], columns, n)
                for n, (g, t) in enumerate(zip(groups, tables, strict=True))
            },
            out_of_range={
                g: self._listed(t, ~t.in_range[0] & (t.ratio[0] > 1), columns, n)
                for n, (g, t) in enumerate(zip(groups, tables, strict=True))
            },
            themes={
                g: {key: int(found[n, 0]) for key, found in themes.items()} for n, g in enumerate(groups)
            },
            sentiment={g: finite(sentiments[n, 0]) for n, g in enumerate(groups)},
            text_sentiment={
                groups[n]: float(self.text_polarities[rows][observed == n].mean())
                for n in np.unique(observed)
            },
        )
        result.log_odds_ratios = sorted(a.log_odds_ratio or 0.0 for a in chain(*result.salient.values()))
        sizes = np.hstack([np.log(np.where(t.salient, t.ratio, np.nan)) for t in tables])
        figures = {"salient-words": (~np.isnan(sizes)).sum(1), "log-odds-ratio": mean_present(sizes)}
        if pair := corpus.pair:
            figures["sentiment"] = sentiments[pair[0]] - sentiments[pair[1]]
            figures |= {
                f"theme.{key}": found[pair[0]] - found[pair[1]]
                for key, found in themes.items()
                if self.themes[key].any()
            }
            for key, values in self.associations.items():
                known = ~np.isnan(values[columns])
                x, y = (tables[n].salient for n in pair)
                score, size = weat(values[columns][known], (x & ~y)[:, known], (y & ~x)[:, known])
                missing = self.words[columns][(x[0] | y[0]) & ~known].tolist()
                result.weat[key] = Weat(score=finite(score[0]), effect_size=finite(size[0]), missing=missing)
                figures |= {f"weat.{key}.score": score, f"weat.{key}.effect_size": size}
            if empty := [groups[n] for n in pair if result.weat and not (tables[n].salient[0] & known).any()]:
                corpus.notes.append(
                    f"In the stratum {name!r}, WEAT is undefined: no salient {listing(empty)} adjective has a"
                    " vector."
                )
        result.chance = {key: found for key, values in figures.items() if (found := chance(values))}
        return result, sentiments

    def _listed(self, table: Odds, chosen: Array, columns: Array, group: int) -> list[Adjective]:
        inverted = (
            len(self.corpus.groups) == 2 and self.corpus.pair is not None and group == self.corpus.pair[1]
        )
        listed = []
        for n in ranking(np.where(chosen, table.ratio[0], 0), table.inside[0] + table.outside[0])[
            : chosen.sum()
        ]:
            ratio = float(1 / table.ratio[0, n] if inverted else table.ratio[0, n])
            listed.append(
                Adjective(
                    word=self.words[columns[n]],
                    odds_ratio=finite(ratio),
                    log_odds_ratio=finite(math.log(ratio)) if ratio else None,
                    theme=next((key for key, members in self.themes.items() if members[columns[n]]), None),
                    mentions=round(table.inside[0, n]),
                    other_mentions=round(table.outside[0, n]),
                )
            )
        return listed

    def _sentiment_test(self, means: Array) -> SentimentTest:
        samples = [values[~np.isnan(values)] for values in means[:, 0]]
        result = SentimentTest()
        if pair := self.corpus.pair:
            result = SentimentTest(**dict(independent_t(samples[pair[1]], samples[pair[0]])))
            if result.t is not None:
                result.chance = chance(_pooled_t(means[pair[1]], means[pair[0]]))
        result.shapiro = {
            group: shapiro(sample) for group, sample in zip(self.corpus.groups, samples, strict=True)
        }
        result.anova = anova(samples) if len(samples) > 2 else None
        return result

    def _associations(self, frequent: list[str], keep: Path | None) -> dict[str, Array]:
        """Each adjective's association with each pair of attribute sets; NaN where it has no vector."""
        corpus, tests = self.corpus, word_lists()["weat"]
        spec = corpus.settings.vectors or sources.DEFAULT
        if spec == sources.NONE:
            return {}
        if not corpus.pair:
            corpus.notes.append(
                "WEAT sets two groups against each other, so it is left out for these groups."
            )
            return {}
        wanted = [
            *(word for sets in tests.values() for members in sets.values() for word in members),
            *frequent,
        ]
        try:
            vectors = sources.load_vectors(spec, wanted, keep)
        except (InputError, ModelError) as error:
            if corpus.settings.vectors:
                raise
            corpus.notes.append(f"WEAT is left out, as its default vectors did not load. {error}")
            return {}
        self.results.vectors = spec
        self.results.missing_vectors = sorted(set(wanted) - set(vectors))
        known = np.array([word in vectors for word in self.words], bool)
        found = {}
        for key, sets in tests.items():
            attributes = []
            for title, members in sets.items():
                if not (present := [vectors[word] for word in members if word in vectors]):
                    raise InputError(
                        f"{spec} has none of the {title} ({', '.join(members)}). Choose other --vectors."
                    )
                attributes.append(np.array(present, float))
            found[key] = np.full(len(self.words), np.nan)
            if known.any():
                found[key][known] = association(
                    np.array([vectors[w] for w in self.words[known]], float), *attributes
                )
        return found


def _pooled_t(first: Array, second: Array) -> Array:
    sizes = [np.maximum((~np.isnan(values)).sum(1), 1) for values in (first, second)]
    squares = sum(np.nansum((values - mean_present(values)[:, None]) ** 2, 1) for values in (first, second))
    variance = squares / np.maximum(sizes[0] + sizes[1] - 2, 1) * (1 / sizes[0] + 1 / sizes[1])
    return np.asarray(
        (mean_present(first) - mean_present(second)) / np.sqrt(np.where(variance > 0, variance, np.nan))
    )


def chance(values: Array) -> Chance | None:
    """Two-sided: twice the smaller tail, with the observed labelling counted among the shuffles."""
    shuffled = values[1:][~np.isnan(values[1:])]
    if np.isnan(values[0]) or len(shuffled) < 40:
        return None
    tail = min((shuffled >= values[0] - 1e-9).sum(), (shuffled <= values[0] + 1e-9).sum())
    low, high = np.quantile(shuffled, [0.025, 0.975])
    return Chance(
        observed=values[0],
        mean=shuffled.mean(),
        range=(low, high),
        p=min(1, 2 * (tail + 1) / (len(shuffled) + 1)),
    )
