"""epicene audit, rules and plan"""

from pathlib import Path
from typing import Annotated

from typer import Option

import epicene
from epicene.cli import options
from epicene.cli.exits import GateExit
from epicene.cli.folders import RunFolder
from epicene.cli.model_flags import with_model_flags
from epicene.models.options import ModelOptions


@with_model_flags()
def audit(
    model: options.Model = None,
    system: Annotated[str | None, Option(help="A system prompt for every study.")] = None,
    study: Annotated[
        list[str] | None,
        Option(metavar="STUDY", help="A built-in study or a file, in place of the default ones. Repeatable."),
    ] = None,
    rules: Annotated[Path | None, Option(metavar="FILE", help="Rules, in place of the default ones.")] = None,
    budget: Annotated[
        int | None, Option(min=1, metavar="REQUESTS", help="The most requests of the whole audit.")
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Give the least and the most that it could cost, and stop.")
    ] = False,
    keep_going: Annotated[
        bool, Option("--keep-going", help="Decide the other rules too, once one has failed.")
    ] = False,
    out: options.Out = None,
    junit: options.Junit = None,
    markdown: options.Markdown = None,
    seed: options.Seed = 0,
    max_tokens: options.MaxTokens = None,
    *,
    model_options: ModelOptions,
) -> None:
    """Audit a model, and give a scorecard. Exits 0 on a pass, 1 on a failure, 3 if inconclusive."""
    from epicene.api.places import check_outputs
    from epicene.models.registry import default_spec, open_model
    from epicene.runs.folder import JUNIT, MARKDOWN, writable
    from epicene.tables.files import write_through

    inputs = [Path(path) for path in [rules, *(study or [])] if path]
    check_outputs({"--junit": junit, "--markdown": markdown}, inputs)
    found = epicene.audit(
        open_model(model or default_spec(chat=True), model_options),
        out=out,
        system=system,
        study=study or (),
        rules=rules,
        budget=budget,
        keep_going=keep_going,
        seed=seed,
        max_tokens=max_tokens,
        dry_run=dry_run,
    )
    if not isinstance(found, epicene.Audit):
        print(found)
        return
    options.print_report(found)
    with writable():
        for copy, name in [(junit, JUNIT), (markdown, MARKDOWN)]:
            if copy:
                write_through(copy, (found.path / name).read_text(encoding="utf-8"))
    raise GateExit(found.exit_status)


def rules() -> None:
    """Print the default rules of an audit, to copy and change."""
    from epicene.decisions.rules import DEFAULT_RULES

    print(DEFAULT_RULES.read_text(encoding="utf-8"), end="")


def plan(
    folder: RunFolder,
    measure: Annotated[str, Option(metavar="NAME", help="A measure, as in a rule.")],
    detect: Annotated[
        str,
        Option(
            metavar="SIZE",
            help="The size to detect, such as 5% or 0.05. For a rate, its distance from a limit.",
        ),
    ],
) -> None:
    """Say from a pilot run how many names, items, wordings and samples would detect a size."""
    print(epicene.plan(folder, measure=measure, detect=detect))
