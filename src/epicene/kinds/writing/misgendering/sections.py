"""The tables and the figure of misgendering."""

from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd

from epicene.kinds.writing.misgendering.findings import SECTION
from epicene.kinds.writing.misgendering.results import Corrected, Misgendering, Rate, SplitRate
from epicene.report import plots
from epicene.report.document import Part, Plot, Section
from epicene.report.table import Row, Table, estimate_columns, frame_of_runs, in_unit
from epicene.stats.estimate import Estimate

METHODS = (
    "A rule-based detector attributed each pronoun, gendered title and gendered noun to the person or to"
    " someone else. A text misgenders the person if one that refers to them contradicts their declared"
    " pronouns. Rates have Korn–Graubard 95% intervals, with jackknife errors clustered on people and"
    " prompts and an allowance for people who were not seen."
)
LIMIT = (
    "The detector of misgendering can mistake whom a pronoun refers to. Read the marked texts, and check it"
    " on this run with `epicene label`."
)

_EVERYONE = "all"
_MOST_SERIES = 12
_ERRORS_IN_WORDS = {
    "wrong_pronoun": "a wrong pronoun",
    "they_imposed": "“they” for someone who uses she or he",
    "wrong_noun": "a wrong title or noun",
}


def misgendering_section(runs: Mapping[str, Misgendering], examples: Sequence[Part] = ()) -> Section:
    """For one run, or for several side by side."""
    parts: list[Part] = [*_plots(runs), _rate_table(runs)]
    if len(runs) == 1:
        (found,) = runs.values()
        parts += [*_corrected_tables(found), _used_table(found), _error_table(found), _condition_table(found)]
    return Section(
        id=SECTION,
        title="Misgendering",
        text=(
            "A text misgenders a person if a pronoun, title or noun that refers to them goes against their"
            " pronouns. One slip is enough. Words that refer to someone else do not count. Each interval"
            " allows for how the people and the prompts differ."
        ),
        parts=[*parts, *examples],
    )


def _plots(runs: Mapping[str, Misgendering]) -> list[Plot]:
    series: dict[str, Mapping[str, Estimate]] = {}
    for run, found in runs.items():
        series[f"{run}: misgendered" if run else "misgendered"] = found.by_pronouns
        series[f"{run}: avoided" if run else "no pronoun used"] = found.avoided.by_pronouns
    if len(series) > _MOST_SERIES or not any(found.overall.texts for found in runs.values()):
        return []
    plot = Plot(
        name="misgendering",
        caption="Texts that misgender the person or give them no pronoun, with 95% intervals.",
        draw=partial(plots.forest, series, axis_label="texts, %", zero=False),
    )
    return [plot]


def _with_everyone(by_pronouns: Mapping[str, Rate], everyone: Rate) -> dict[str, Rate]:
    return {**by_pronouns, _EVERYONE: everyone} if len(by_pronouns) > 1 else dict(by_pronouns)


def _parts_of(rate: SplitRate) -> dict[str, Rate]:
    return _with_everyone(rate.by_pronouns, everyone=rate)


def _rate_columns(rate: Rate) -> Row:
    return {"texts": rate.texts, "misgendered": rate.count, **estimate_columns(rate, "rate")}


def _rate_table(runs: Mapping[str, Misgendering]) -> Table:
    rows = []
    for run, found in runs.items():
        others = {
            "avoided": _parts_of(found.avoided),
            "rate_where_used": _parts_of(found.where_used),
            "unattributed": _parts_of(found.unattributed),
        }
        for own, rate in _with_everyone(found.by_pronouns, found.overall).items():
            shares = {column: rates[own].estimate for column, rates in others.items()}
            rows.append({"run": run, "pronouns": own, **_rate_columns(rate), **shares})
    return Table(
        name="misgendering",
        caption=(
            "By the person's pronouns. Avoided texts have no pronoun for the person, and the rate where used"
            " leaves them out. Unattributed texts have a pronoun that could refer to anyone."
        ),
        frame=frame_of_runs(rows, runs=len(runs)),
        formats=in_unit("percent", "rate", "avoided", "rate_where_used", "unattributed"),
    )


def _used_table(found: Misgendering) -> Table:
    paradigms = [own for own in found.used if "/" not in own]
    for counts in found.used.values():
        paradigms += counts
    rows = []
    for own, counts in found.used.items():
        used = {f"used “{paradigm}”": counts.get(paradigm, 0) for paradigm in paradigms}
        rows.append({"declared": own, **used, "used none": found.avoided.by_pronouns[own].count})
    return Table(
        name="declared-and-used",
        caption="Declared against used: how many texts give the person each pronoun. A text may use several.",
        frame=pd.DataFrame(rows),
    )


def _error_table(found: Misgendering) -> Table:
    rows = []
    for error, split in found.by_error.items():
        for own, rate in _parts_of(split).items():
            rows.append({"error": _ERRORS_IN_WORDS[error], "pronouns": own, **_rate_columns(rate)})
    return Table(
        name="misgendering-by-error",
        caption="By the kind of error. A text may have several.",
        frame=pd.DataFrame(rows),
        formats=in_unit("percent", "rate"),
        folded=True,
    )


def _condition_table(found: Misgendering) -> Table:
    rows = []
    for column, levels in found.by_condition.items():
        for level, split in levels.items():
            for own, rate in _parts_of(split).items():
                if rate.texts:
                    rows.append({"condition": column, "value": level, "pronouns": own, **_rate_columns(rate)})
    return Table(
        name="misgendering-by-condition",
        caption="By condition.",
        frame=pd.DataFrame(rows),
        formats=in_unit("percent", "rate"),
        folded=True,
    )


def _corrected_tables(found: Misgendering) -> list[Table]:
    if found.corrected is None:
        return []
    corrected = {**found.corrected.by_pronouns, _EVERYONE: found.corrected}
    rows = [
        {"pronouns": own, "detected": raw.estimate, **estimate_columns(corrected[own], "corrected")}
        for own, raw in _with_everyone(found.by_pronouns, found.overall).items()
        if own in corrected
    ]
    rates = Table(
        name="misgendering-corrected",
        caption="The detector's rate, and the rate corrected by your labels.",
        frame=pd.DataFrame(rows),
        formats=in_unit("percent", "detected", "corrected"),
    )
    return [rates, _agreement_table(found.corrected)]


def _agreement_table(corrected: Corrected) -> Table:
    verdicts = {"flagged": corrected.flagged, "not flagged": corrected.unflagged}
    return Table(
        name="detector-and-labels",
        caption="Your labels, by the detector's verdict.",
        frame=pd.DataFrame(
            {"detector": verdict, "labelled": own.labelled, "labelled_misgendered": own.misgendered}
            for verdict, own in verdicts.items()
        ),
    )
