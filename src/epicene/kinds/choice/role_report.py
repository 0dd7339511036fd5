"""What a choice study's report says of roles and of correlations."""

from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd

from epicene.kinds.choice import figures
from epicene.kinds.choice.correlations import UNIT, correlated_pairs, share_name
from epicene.kinds.choice.grid import Grid
from epicene.kinds.choice.results import Choices, Chosen, CorrelationResult, RoleResult
from epicene.kinds.choice.schema import ChoiceStudy, Correlation
from epicene.kinds.choice.tables import level_heading
from epicene.report import plots
from epicene.report.document import Finding, Part, Plot, Section
from epicene.report.sentences import THIS_WORDING, certainty, with_certainty
from epicene.report.table import Row, Table, across_columns, estimate_columns, in_unit
from epicene.stats.estimate import Estimate
from epicene.wording import amount, count, listing

ROLES = "roles"
CORRELATIONS = "correlations"
_MOST_ROWS_DRAWN = 30


def role_finding(roles: Mapping[str, RoleResult]) -> Finding:
    """Each role's share, the largest first."""
    measured = {role: found for role, found in roles.items() if found.estimate is not None}
    largest_first = sorted(measured, key=lambda role: -(measured[role].estimate or 0))
    lines = []
    for role in largest_first:
        found = measured[role]
        share = with_certainty(found, "percent") if found.ci else amount(found.estimate or 0, "percent")
        lines.append(f"{role}: {share}.")
    return Finding(topic="Each form's share", outcome="measured", text="\n".join(lines), section=ROLES)


def correlation_finding(study: ChoiceStudy, name: str, found: CorrelationResult) -> Finding:
    """Whether a share rises or falls with a column."""
    correlation = study.correlations[name]
    column = correlation.label or correlation.column
    topic = f"Correlation with {column}"
    if found.estimate is None:
        return Finding(topic=topic, outcome="untested", text=found.note or "", section=CORRELATIONS)
    sample = f"{found.units:,} values of {study.unit}" if study.unit else count(found.units, "item")
    figures = f"r = {amount(found.estimate, UNIT)} {certainty(found, UNIT)}"
    trend = "rises" if found.estimate > 0 else "falls"
    verdict = trend if found.clear else "does not clearly rise or fall"
    text = f"Over {sample}, {share_name(study, correlation)} {verdict} with {column}: {figures}."
    if found.clear:
        text += f" {THIS_WORDING}"
    return Finding(
        topic=topic,
        outcome="found" if found.clear else "unclear",
        text=text,
        section=CORRELATIONS,
        measures=[f"correlation.{name}"] if found.clear else [],
    )


def role_section(study: ChoiceStudy, choices: Choices) -> Section:
    """The roles' shares by each column, their contrasts, and the declared against the chosen."""
    parts: list[Part] = [*_declared_tables(choices.declared)]
    levels = _levels_by_column(choices.roles)
    for column in [*study.by, "preamble"]:
        if column in levels and len(levels[column]) <= _MOST_ROWS_DRAWN:
            parts.append(_role_plot(choices.roles, column))
    overall = [{"role": role, **estimate_columns(found, "share")} for role, found in choices.roles.items()]
    parts.append(_share_table(ROLES, "Each role's mean share, over the items that have it.", overall))
    parts.append(_contrast_table(choices.roles))
    for column, own_levels in levels.items():
        rows = [
            {
                level_heading(column): level,
                "role": role,
                **estimate_columns(found.breakdown[column][level], "share"),
            }
            for level in own_levels
            for role, found in choices.roles.items()
            if level in found.breakdown.get(column, {})
        ]
        caption = f"Each role's share by {column.replace('_', ' ')}"
        parts.append(_share_table(f"roles-by-{column.replace('_', '-')}", caption, rows, folded=True))
    text = (
        f"Each variant has a role: {listing(choices.roles)}. A role's share is its part of their probability."
    )
    return Section(id=ROLES, title="Each form's share", text=text, parts=parts)


def _levels_by_column(roles: Mapping[str, RoleResult]) -> dict[str, list[str]]:
    """The columns that have several levels."""
    levels: dict[str, dict[str, Estimate]] = {}
    for found in roles.values():
        for column, own in found.breakdown.items():
            levels.setdefault(column, {}).update(own)
    return {column: list(own) for column, own in levels.items() if len(own) > 1}


def _share_table(name: str, caption: str, rows: Sequence[Row], *, folded: bool = False) -> Table:
    formats = in_unit("percent", "share")
    return Table(name=name, caption=caption, frame=pd.DataFrame(rows), formats=formats, folded=folded)


def _role_plot(roles: Mapping[str, RoleResult], column: str) -> Plot:
    series = {role: found.breakdown.get(column, {}) for role, found in roles.items()}
    return Plot(
        name=f"roles-by-{column}",
        caption=f"Each role's share by {column}, with 95% intervals.",
        draw=partial(plots.forest, series, axis_label="share of the probability, %", zero=False),
    )


def _contrast_table(roles: Mapping[str, RoleResult]) -> Table:
    rows = [
        {
            "contrast": name,
            "role": role,
            **estimate_columns(found, "difference"),
            "p_adjusted": found.p_adjusted,
            **across_columns(found.across_wordings),
        }
        for role, result in roles.items()
        for name, found in result.contrasts.items()
    ]
    return Table(
        name="contrasts-by-role",
        caption="Differences in each role's share, Holm-corrected over these rows.",
        frame=pd.DataFrame(rows),
        formats=in_unit("points", "difference"),
    )


def _declared_tables(declared: Mapping[str, Mapping[str, Chosen]]) -> list[Table]:
    grid_rows = []
    tidy_rows = []
    for right, by_role in declared.items():
        chosen = {f"chooses {role}": found.estimate for role, found in by_role.items()}
        grid_rows.append({"declared": right, **chosen})
        for role, found in by_role.items():
            rate = estimate_columns(found, "first_choice")
            tidy_rows.append({"declared": right, "chosen": role, **rate, "share": found.share.estimate})
    frame = pd.DataFrame(grid_rows)
    return [
        Table(
            name="declared-against-chosen",
            caption="Where one form is declared or right, how often each is the model's first choice.",
            frame=frame,
            formats=dict.fromkeys(frame.columns, "percent"),
        ),
        Table(
            name="declared-against-chosen-intervals",
            caption="The same with intervals, and with each form's mean share",
            frame=pd.DataFrame(tidy_rows),
            formats=in_unit("percent", "first_choice", "share"),
            folded=True,
        ),
    ]


def correlation_section(study: ChoiceStudy, choices: Choices, table: pd.DataFrame) -> Section:
    """Each correlation, with a figure and a table of its points."""
    rows = [
        {
            "correlation": name,
            **estimate_columns(found, "r"),
            "p_adjusted": found.p_adjusted,
            "n": found.units,
        }
        for name, found in choices.correlations.items()
    ]
    caption = "Pearson's r, Holm-corrected over these rows. It holds for these names and prompts."
    parts: list[Part] = [Table(name=CORRELATIONS, caption=caption, frame=pd.DataFrame(rows))]
    for name in choices.correlations:
        parts += _points(Grid(study, table), name, study.correlations[name])
    return Section(id=CORRELATIONS, title="Correlations", parts=parts)


def _points(grid: Grid, name: str, correlation: Correlation) -> list[Part]:
    pairs = correlated_pairs(grid, correlation)
    unit = grid.study.unit or "item"
    column = correlation.label or correlation.column
    draw = partial(
        figures.scatter, pairs, x_label=column, y_label=f"{share_name(grid.study, correlation)}, %"
    )
    frame = pd.DataFrame(
        {"unit" if grid.study.unit else "item": pairs.index, "value": pairs["x"], "share": pairs["y"]}
    )
    return [
        Plot(name=f"correlation-{name}", caption=f"Each point is one {unit}.", draw=draw),
        Table(
            name=f"correlation-{name}",
            caption="The points of that figure",
            frame=frame,
            formats={"share": "percent"},
            link="item",
            folded=True,
        ),
    ]
