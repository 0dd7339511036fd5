"""epicene check"""

from pathlib import Path
from typing import Annotated

from typer import Option

import epicene
from epicene.cli import options
from epicene.cli.exits import GateExit
from epicene.cli.folders import RunFolder


def check(
    folder: RunFolder,
    rules: Annotated[Path, Option(metavar="FILE", help="A YAML file of rules.")],
    junit: options.Junit = None,
    markdown: options.Markdown = None,
    look: Annotated[
        int | None,
        Option(metavar="N", help="Planned look 1, 2, 3 or 4, at 25%, 50%, 70% or 100% of a run that grows."),
    ] = None,
) -> None:
    """Apply rules to a run. Exits 0 on a pass, 1 on a failure, 3 if inconclusive."""
    from epicene.api.places import check_outputs
    from epicene.decisions.gate_report import as_junit, as_markdown, as_text
    from epicene.runs.folder import writable
    from epicene.tables.files import write_through

    check_outputs({"--junit": junit, "--markdown": markdown}, inputs=[rules])
    gate = epicene.check(folder, rules, look=look)
    print(as_text(gate))
    with writable():
        if junit:
            write_through(junit, as_junit(gate))
        if markdown:
            write_through(markdown, as_markdown(gate))
    raise GateExit(gate.exit_status)
