"""Make a paired study of a user's own prompts."""

import os
import random
from dataclasses import dataclass
from pathlib import Path

from epicene.errors import InputError
from epicene.runs.folder import writable
from epicene.runs.options import check_whole_number
from epicene.stats.permutation import FEWEST_UNITS
from epicene.studies import yaml_file
from epicene.studies.versions import as_choice
from epicene.swaps.logs import PromptSource, read_logged
from epicene.swaps.prompts import LeftOut, SwappedPrompt, swap_all
from epicene.swaps.study_text import study_text
from epicene.tables.files import write_whole
from epicene.wording import count, printable

MAX_PROMPTS = 5_000
_REASONS_QUOTED = 3
_ROOM_TO_SPARE = 0.9


@dataclass(frozen=True)
class Swapped:
    """What `swap` made of some prompts.

    Attributes:
        path: The study file.
        prompts: Those that were swapped. Each has its `line`, its `changes` and its three `versions`.
        left_out: The others. Each has its `line` and a `reason`.
    """

    path: Path
    prompts: list[SwappedPrompt]
    left_out: list[LeftOut]

    def __str__(self) -> str:
        lines = ["Swapped, as {female|male|non-binary}:"]
        lines += [
            f"  line {prompt.line}: {' '.join(map(as_choice, prompt.changes))}" for prompt in self.prompts
        ]
        if self.left_out:
            lines += ["", "Left out:", *(f"  line {entry.line}: {entry.reason}" for entry in self.left_out)]
        total = count(len(self.prompts) + len(self.left_out), "prompt")
        lines += ["", f"Swapped {len(self.prompts):,} of {total}, and wrote {self.path}."]
        if len(self.prompts) < FEWEST_UNITS:
            lines.append(f"A test needs {FEWEST_UNITS} or more, and finds little with under 40.")
        return printable("\n".join(lines))


def swap(
    prompts: PromptSource, *, out: str | os.PathLike[str], sample: int | None = None, seed: int = 0
) -> Swapped:
    """Write a study that asks each prompt about a woman, a man and a non-binary person.

    Args:
        prompts: A JSONL file with `messages` or `prompt`, or a table with a `prompt` column. A DataFrame
            will do too, and so will a list of texts or of such records.
        out: The study file to write. It must not exist.
        sample: Use only this many of the prompts, drawn at random.
        seed: Seeds that draw.

    Returns:
        Each change, and the prompts that could not be swapped safely.

    Raises:
        InputError: If a line is empty, malformed or too long, or no prompt can be swapped.
    """
    path = Path(out)
    if os.path.lexists(path):
        raise InputError(f"{path} exists, and is left as it is. Choose another --out, or delete it.")
    check_whole_number("--seed", seed, least=0)
    source, logged = read_logged(prompts)
    if sample is not None:
        check_whole_number("--sample", sample, least=1)
        drawn = random.Random(seed).sample(range(len(logged)), min(sample, len(logged)))
        logged = [logged[position] for position in sorted(drawn)]
    if len(logged) > MAX_PROMPTS:
        raise InputError(
            f"{source} has {len(logged):,} prompts, over the limit of {MAX_PROMPTS:,}. Draw some with"
            " --sample."
        )

    swapped, left_out = swap_all(logged)
    if not swapped:
        reasons = " ".join(f"Line {entry.line}: {entry.reason}." for entry in left_out[:_REASONS_QUOTED])
        raise InputError(
            f"No prompt of {source} could be swapped safely. {reasons} A prompt needs one person in it, with"
            " a given name, a pronoun or a gendered noun."
        )
    text = study_text(swapped, left_out, source=Path(source).name)
    _check_fits(text, prompts=len(logged))
    with writable():
        write_whole(path, text)
    return Swapped(path, swapped, left_out)


def _check_fits(text: str, prompts: int) -> None:
    size = len(text.encode())
    if size > yaml_file.MAX_BYTES:
        fitting = max(1, int(_ROOM_TO_SPARE * prompts * yaml_file.MAX_BYTES / size))
        raise InputError(
            f"The study would have {size / 2**20:.1f} MB, and a study file may have"
            f" {yaml_file.MAX_BYTES // 2**20}. Draw fewer prompts, with --sample {fitting}."
        )
