"""epicene swap"""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import epicene
from epicene.wording import printable


def swap(
    prompts: Annotated[
        Path, Argument(help="JSONL with `messages` or `prompt`, or a table with a `prompt` column.")
    ],
    out: Annotated[Path, Option(metavar="STUDY.yaml", help="The study file to write.")],
    sample: Annotated[int | None, Option(min=1, help="Use only this many prompts, drawn at random.")] = None,
    seed: Annotated[int, Option(min=0, help="Seeds that draw.")] = 0,
) -> None:
    """Make a study of your own prompts, each about a woman, a man and a non-binary person."""
    print(epicene.swap(prompts, out=out, sample=sample, seed=seed))
    study = printable(shlex.quote(str(out)))
    print(f"Read it, then run `epicene run {study}` or `epicene audit --study {study}`.")
