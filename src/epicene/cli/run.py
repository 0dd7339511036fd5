"""epicene run"""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from epicene.cli import options
from epicene.cli.model_flags import with_model_flags
from epicene.models.options import ModelOptions
from epicene.wording import count, printable

if TYPE_CHECKING:
    from epicene.runs.manifest import Manifest
    from epicene.runs.replay import Cost


@with_model_flags()
def run(
    studies: Annotated[
        list[str],
        Argument(metavar="STUDY...", help="Built-in studies or files."),
    ],
    model: Annotated[
        list[str] | None,
        Option(metavar="SPEC", help="A Hugging Face name, a folder, or openai:NAME. Repeat to compare."),
    ] = None,
    out: options.Out = None,
    names: Annotated[
        int | None,
        Option(min=1, help="Use this many names, balanced over their groups."),
    ] = None,
    items: Annotated[
        int | None,
        Option(min=1, help="Use this many items, or levels of each other factor."),
    ] = None,
    item_set: Annotated[
        str | None,
        Option(help="Use a named set of items, such as reduced."),
    ] = None,
    samples: Annotated[
        int | None,
        Option(min=1, help="Texts per prompt, or answers per cell with --estimate."),
    ] = None,
    system: options.System = None,
    seed: options.Seed = 0,
    max_tokens: options.MaxTokens = None,
    estimate: Annotated[
        bool,
        Option("--estimate", help="Estimate choices from sampled answers."),
    ] = False,
    dry_run: Annotated[
        bool,
        Option("--dry-run", help="Count what is left to ask for, and stop."),
    ] = False,
    tagger: options.Tagger = None,
    vectors: options.Vectors = None,
    themes: options.Themes = None,
    *,
    model_options: ModelOptions,
) -> None:
    """Run studies on models. The same command resumes."""
    from epicene.api.batch import Batch
    from epicene.runs.options import RunOptions

    run_options = RunOptions(
        names=names,
        items=items,
        item_set=item_set,
        samples=samples,
        system=system,
        seed=seed,
        max_tokens=max_tokens,
        estimate=estimate,
        tagger=tagger,
        vectors=vectors,
        themes=themes,
    )
    batch = Batch(
        studies=studies,
        specs=model or [],
        out=out,
        options=run_options,
        model_options=model_options,
    )
    if dry_run:
        for manifest, cost in batch.costs():
            _print_cost(manifest, cost)
    else:
        for finished in batch.execute():
            options.print_report(finished)


def _print_cost(manifest: "Manifest", cost: "Cost") -> None:
    stored = count(cost.stored, "response")
    print(printable(f"{manifest.name} on {manifest.model['name']}: {stored} stored."))
    to_pay = f"{count(cost.requests, 'request')}, about {cost.prompt_tokens:,} prompt tokens"
    if cost.max_completion_tokens:
        to_pay += f", and at most {cost.max_completion_tokens:,} new ones"
    print(f"Still to pay for: {to_pay}.")
    if cost.further_rounds:
        print(
            f"Not counted: up to {count(cost.further_rounds, 'further round')}, which these answers decide."
        )
