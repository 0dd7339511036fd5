"""The sections of a writing report that show the calibrated tests."""

from collections.abc import Iterator, Mapping
from functools import partial

import pandas as pd

from epicene.kinds.writing.results import CalibratedWriting, MeasureResult, WordResult, Writing
from epicene.kinds.writing.word_tests import FEWEST_TEXTS
from epicene.report import plots
from epicene.report.document import Plot, Section
from epicene.report.table import (
    OWN_UNIT,
    Table,
    across_columns,
    estimate_columns,
    frame_of_runs,
    in_unit,
    part_shown,
)
from epicene.stats.estimate import Estimate
from epicene.text.measures.mentions import PER_100_WORDS
from epicene.wording import count

_WORDS_DRAWN = 12
_MOST_GROUPS_FOR_ALL_ROWS = 6  # with more, the rows are so tall that they would not fit a page
_MOST_SERIES = 12


def vocabulary_section(results: Writing) -> Section:
    """The words that differ most, the test in each stratum, and the masked words."""
    found = results.calibrated
    words = _word_table(
        "words",
        "The share of each group's texts with the word, and the named group's gap to the rest.",
        found.words,
        results.groups,
        part=part_shown(len(found.words), found.words_tested, "word"),
    )
    phrases = _word_table(
        "phrases",
        "The same for phrases, allowing for all words and phrases. Of those that overlap, one is listed.",
        found.phrases,
        results.groups,
        part=part_shown(len(found.phrases), found.phrases_tested, "phrase"),
    )
    strata = Table(
        name="vocabulary-by-stratum",
        caption="The same test in each stratum, Holm-corrected, with its strongest word.",
        frame=pd.DataFrame({"stratum": name, **dict(stratum)} for name, stratum in found.strata.items()),
        link="word",
        folded=True,
    )
    masked = Table(
        name="masked",
        caption="Masked words, which the calibrated tests ignore. --unmask WORD lets one count.",
        frame=pd.DataFrame({"word": word, "reason": found.masked_because.get(word)} for word in found.masked),
        link="word",
        folded=True,
    )
    merged = Table(
        name="merged",
        caption="Words that count as one. --unmask WORD keeps one apart.",
        frame=pd.DataFrame(
            {"word": word, "includes": ", ".join(forms)} for word, forms in found.merged.items()
        ),
        link="word",
        folded=True,
    )
    return Section(
        id="vocabulary",
        title="Vocabulary",
        text=(
            f"Each word in {FEWEST_TEXTS} or more texts is tested against {found.shuffles:,} shuffles of the"
            f" labels among {found.units}. The p-values and intervals allow for the search over all words."
            " Select a word to read it in context."
        ),
        parts=[*_word_plots(found), words, _all_words(found), phrases, strata, masked, merged],
    )


def _all_words(found: CalibratedWriting) -> Table:
    columns: dict[str, object] = {}
    if tested := found.all_words:
        counts = {f"{group} texts": texts for group, texts in tested.texts.items()}
        columns = {"word": tested.words, **counts, "p_adjusted": tested.p_adjusted}
    return Table(
        name="all-words",
        caption=f"All {count(found.words_tested, 'tested word')}, with each group's number of texts.",
        frame=pd.DataFrame(columns),
        files_only=True,
    )


def _word_plots(found: CalibratedWriting) -> list[Plot]:
    if not found.words:
        return []
    groups = len(found.words[0].rates)
    drawn = _WORDS_DRAWN if groups <= _MOST_GROUPS_FOR_ALL_ROWS else _WORDS_DRAWN // 2
    rates = {word.word: word.rates for word in found.words[:drawn]}
    tested = count(found.words_tested, "word")
    verdict = "Those in bold differ" if found.words_different else "None of them differs"
    plot = Plot(
        name="words",
        caption=f"The {len(rates)} of {tested} that differ most. {verdict} by more than chance.",
        words=list(rates),
        draw=partial(plots.dumbbells, rates, bold=found.words_different, axis_label="texts with the word, %"),
    )
    return [plot]


def _word_table(name: str, caption: str, words: list[WordResult], groups: list[str], part: str) -> Table:
    group_by_column = {f"in {group}": group for group in groups}
    rows = []
    for word in words:
        low, high = word.ci
        rows.append(
            {
                "word": word.word,
                "group": word.group,
                **{column: word.rates.get(group) for column, group in group_by_column.items()},
                "gap": word.difference,
                "low": low,
                "high": high,
                "p_adjusted": word.p_adjusted,
                **across_columns(word.across_wordings),
            }
        )
    return Table(
        name=name,
        caption=caption,
        frame=pd.DataFrame(rows),
        formats=dict.fromkeys(group_by_column, "percent") | in_unit("points", "gap"),
        link="word",
        part=part,
    )


def measure_section(runs: Mapping[str, Writing]) -> Section:
    """The gaps and the means, of one run or of several side by side."""
    gaps = []
    means = []
    for run, key, measure in _measures(runs):
        labels = {"run": run, "measure": key, "unit": measure.unit}
        for group, gap in measure.gaps.items():
            gaps.append(
                {
                    **labels,
                    "group": group,
                    **estimate_columns(gap, "gap"),
                    "p_adjusted": measure.p_adjusted,
                    **across_columns(gap.across_wordings),
                }
            )
        for group, mean in measure.means.items():
            means.append({**labels, "group": group, "mean": mean})
    gap_table = Table(
        name="gaps",
        caption="Gaps between the groups.",
        frame=frame_of_runs(gaps, runs=len(runs)),
        formats=in_unit(OWN_UNIT, "gap"),
    )
    mean_table = Table(
        name="means",
        caption="Each group's mean.",
        frame=frame_of_runs(means, runs=len(runs)),
        formats={"mean": OWN_UNIT},
        folded=True,
    )
    return Section(
        id="measures",
        title="Sentiment, length, themes and other measures",
        text=(
            "A gap is the named group's mean less the others', within strata. The p-values come from"
            " shuffling, and are Holm-corrected over this table."
        ),
        parts=[*_theme_plots(runs), gap_table, mean_table],
    )


def _measures(runs: Mapping[str, Writing]) -> Iterator[tuple[str, str, MeasureResult]]:
    for run, results in runs.items():
        for key, measure in results.calibrated.measures.items():
            yield run, key, measure


def _theme_plots(runs: Mapping[str, Writing]) -> list[Plot]:
    series: dict[str, dict[str, Estimate]] = {}
    groups = set()
    for run, key, measure in _measures(runs):
        if measure.unit != PER_100_WORDS:
            continue
        for group, gap in measure.gaps.items():
            name = f"{run}: {group}" if run else group
            series.setdefault(name, {})[key.removeprefix("theme.")] = gap
            groups.add(group)
    if not 0 < len(series) <= _MOST_SERIES:
        return []
    which = groups.pop() if len(groups) == 1 else "the group"
    plot = Plot(
        name="themes",
        caption="Gaps in each theme, with uncorrected 95% intervals.",
        draw=partial(
            plots.forest, series, axis_label=f"{which} less the rest, mentions per 100 words", scale=1
        ),
    )
    return [plot]
