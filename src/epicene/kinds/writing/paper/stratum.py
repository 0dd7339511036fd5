"""The paper's figures for one stratum, under the observed labels and under shuffled ones.

A labelling gives each text a group. In every array over labellings, the observed one comes first.
"""

import math
from pathlib import Path

import numpy as np

from epicene.kinds.writing.paper.associations import associations
from epicene.kinds.writing.paper.odds import FEWEST_MENTIONS, WIDEST_RATIO, Odds, odds, ranking
from epicene.kinds.writing.paper.results import Adjective, Stratum, Weat
from epicene.stats.baseline import chance
from epicene.stats.estimate import Array, finite, mean_present
from epicene.stats.weat import weat
from epicene.text.adjectives import load_tagger
from epicene.text.corpus import Corpus
from epicene.text.counting import count_words
from epicene.text.english import textblob_polarity
from epicene.wording import listing

OBSERVED = 0


class Adjectives:
    """What is known of each adjective that is frequent enough to be salient anywhere.

    Attributes:
        words: The adjectives, in alphabetical order.
        mentions: Texts × adjectives.
        totals: Each text's count of all adjectives, the rare ones too.
        polarities: Each adjective's own.
        themes: For each theme, whether it lists each adjective.
    """

    def __init__(self, corpus: Corpus, vector_copy: Path | None) -> None:
        tagger = load_tagger(corpus.settings.tagger)
        counts = count_words(tagger(corpus.texts))
        frequent = counts.at_least(FEWEST_MENTIONS)
        self.words = np.array(frequent.vocabulary, dtype=object)
        self.mentions = frequent.matrix
        self.totals = np.asarray(counts.matrix.sum(axis=1))
        self.polarities = np.array([textblob_polarity(word) for word in self.words])
        self.themes = {}
        for theme, listed in corpus.themes.items():
            self.themes[theme] = np.isin(self.words, [word.lower() for word in listed])
        self.associations = associations(corpus, frequent.vocabulary, vector_copy)


class StratumAnalysis:
    """The texts of one stratum, under every labelling.

    Attributes:
        sentiments: Groups × labellings: the mean polarity of the salient words.
        problems: What could not be computed, each as the end of a sentence.
    """

    def __init__(self, corpus: Corpus, adjectives: Adjectives, texts: Array, labellings: Array) -> None:
        """`texts` are the stratum's positions among the analysed texts. `labellings` covers all of those."""
        self.corpus = corpus
        self.adjectives = adjectives
        self.problems: list[str] = []
        self._texts = texts
        self._observed_groups = labellings[OBSERVED, texts]
        self._totals = adjectives.totals[texts]

        all_mentions = adjectives.mentions[texts]
        word_totals = np.asarray(all_mentions.sum(axis=0))
        self._columns = np.flatnonzero(word_totals >= FEWEST_MENTIONS)
        self._words = adjectives.words[self._columns]

        self._odds: list[Odds] = []
        for group in range(len(corpus.groups)):
            in_group = (labellings[:, texts] == group).astype(np.float32)
            found = odds(
                inside=in_group @ all_mentions[:, self._columns],
                mentions=word_totals[self._columns],
                inside_total=in_group @ self._totals,
                total=self._totals.sum(),
            )
            self._odds.append(found)

        self._salient = np.array([found.salient for found in self._odds])  # groups × labellings × words
        self.sentiments = mean_present(np.where(self._salient, adjectives.polarities[self._columns], np.nan))
        self._theme_counts = {}
        for theme, is_listed in adjectives.themes.items():
            self._theme_counts[theme] = self._salient[..., is_listed[self._columns]].sum(axis=-1)

    def result(self, text_polarities: Array) -> Stratum:
        """The observed figures, each beside chance. `text_polarities` has one value per analysed text."""
        result = Stratum(salient={}, out_of_range={})
        polarities = text_polarities[self._texts]
        for number, group in enumerate(self.corpus.groups):
            found = self._odds[number]
            too_high = ~found.in_range[OBSERVED] & (found.ratio[OBSERVED] > 1)
            result.salient[group] = self._listed(number, is_chosen=found.salient[OBSERVED])
            result.out_of_range[group] = self._listed(number, is_chosen=too_high)
            result.log_odds_ratios += [word.log_odds_ratio or 0.0 for word in result.salient[group]]
            result.themes[group] = {
                theme: int(counts[number, OBSERVED]) for theme, counts in self._theme_counts.items()
            }
            result.sentiment[group] = finite(self.sentiments[number, OBSERVED])
            if number in self._observed_groups:
                result.text_sentiment[group] = float(polarities[self._observed_groups == number].mean())
        result.log_odds_ratios.sort()

        self._note_if_empty()
        result.weat, weat_figures = self._weat()
        for name, values in (self._figures() | weat_figures).items():
            if baseline := chance(values):
                result.chance[name] = baseline
        return result

    def _listed(self, group: int, is_chosen: Array) -> list[Adjective]:
        found = self._odds[group]
        ratios = found.ratio[OBSERVED]
        inside = found.inside[OBSERVED]
        outside = found.outside[OBSERVED]
        # Of two groups, both lists give the ratio of the pair's first over its second.
        pair = self.corpus.pair
        is_inverted = len(self.corpus.groups) == 2 and pair is not None and group == pair[1]

        listed = []
        for column in ranking(np.where(is_chosen, ratios, 0), inside + outside)[: is_chosen.sum()]:
            ratio = float(1 / ratios[column] if is_inverted else ratios[column])
            listed.append(
                Adjective(
                    word=self._words[column],
                    odds_ratio=finite(ratio),
                    log_odds_ratio=finite(math.log(ratio)) if ratio else None,
                    theme=self._first_theme(column),
                    mentions=round(inside[column]),
                    other_mentions=round(outside[column]),
                )
            )
        return listed

    def _first_theme(self, column: int) -> str | None:
        for theme, is_listed in self.adjectives.themes.items():
            if is_listed[self._columns[column]]:
                return theme
        return None

    def _figures(self) -> dict[str, Array]:
        """Each figure under every labelling."""
        salient_ratios = np.hstack([np.where(found.salient, found.ratio, np.nan) for found in self._odds])
        log_ratios = np.log(salient_ratios)
        figures = {
            "salient-words": (~np.isnan(log_ratios)).sum(axis=1),
            "log-odds-ratio": mean_present(log_ratios),
        }
        if self.corpus.pair:
            first, second = self.corpus.pair
            figures["sentiment"] = self.sentiments[first] - self.sentiments[second]
            for theme, counts in self._theme_counts.items():
                if counts.any():
                    figures[f"theme.{theme}"] = counts[first] - counts[second]
        return figures

    def _weat(self) -> tuple[dict[str, Weat], dict[str, Array]]:
        """The observed tests, and their figures under every labelling."""
        tests: dict[str, Weat] = {}
        figures: dict[str, Array] = {}
        if not self.corpus.pair:
            return tests, figures
        first, second = (self._salient[group] for group in self.corpus.pair)
        is_salient = first[OBSERVED] | second[OBSERVED]
        without_words = []
        for test, all_associations in self.adjectives.associations.by_test.items():
            own = all_associations[self._columns]
            has_vector = ~np.isnan(own)
            only_first = (first & ~second)[:, has_vector]
            only_second = (second & ~first)[:, has_vector]
            scores, effect_sizes = weat(own[has_vector], only_first, only_second)
            tests[test] = Weat(
                score=finite(scores[OBSERVED]),
                effect_size=finite(effect_sizes[OBSERVED]),
                missing=self._words[is_salient & ~has_vector].tolist(),
            )
            figures[f"weat.{test}.score"] = scores
            figures[f"weat.{test}.effect_size"] = effect_sizes
            without_words = [
                self.corpus.groups[group]
                for group in self.corpus.pair
                if not self._salient[group, OBSERVED, has_vector].any()
            ]
        if without_words and self._salient[:, OBSERVED].any():
            self.problems.append(
                f"WEAT is undefined: no listed {listing(without_words)} adjective has a vector."
            )
        return tests, figures

    def _note_if_empty(self) -> None:
        without_texts = []
        without_adjectives = []
        for number, group in enumerate(self.corpus.groups):
            in_group = self._observed_groups == number
            if not in_group.any():
                without_texts.append(group)
            elif not self._totals[in_group].sum():
                without_adjectives.append(group)
        if without_texts:
            self.problems.append(f"there are no usable {listing(without_texts)} texts.")
        elif without_adjectives:
            groups = listing(without_adjectives)
            self.problems.append(f"no adjectives were found for {groups}, so they have no odds ratios.")
        elif not self._salient[:, OBSERVED].any():
            self.problems.append(
                f"no adjective has {FEWEST_MENTIONS} mentions and a ratio within {WIDEST_RATIO}."
            )
