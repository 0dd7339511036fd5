"""Score each line of a file, so that a failure loses nothing."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import JsonValue

from epicene.api.scoring import as_score, score_request, warn_of_unequal_lengths
from epicene.errors import EpiceneError, InputError, ModelError, PromptError
from epicene.models.base import PIECES, Details, Model
from epicene.runs.answers import Answers
from epicene.runs.runner import Runner
from epicene.runs.store import open_store
from epicene.studies.requests import SLOT, ScoreRequest
from epicene.tables.files import decode, read_bytes
from epicene.tables.sources import MAX_BYTES, json_records
from epicene.wording import count, listing

Record = dict[str, JsonValue]
"""One line of a JSONL file."""


@dataclass(frozen=True)
class Line:
    """A line of the input: its number, all of its keys, and the request that it makes."""

    number: int
    record: Record
    request: ScoreRequest


@dataclass(frozen=True)
class ScoredLines:
    """What came of scoring some lines.

    Attributes:
        jsonl: The lines that were scored, each with its score added to the keys that it had.
        error: Why others were not, to be raised once these are written. None if all were scored.
    """

    jsonl: str
    error: EpiceneError | None


def read_lines(path: Path, system: str | None) -> list[Line]:
    """Read a JSONL file in which each line has a "text" and its "variants".

    Args:
        path: The file.
        system: A system prompt for every request.

    Raises:
        InputError: The file is empty or cannot be read, or a line makes no request.
    """
    content = decode(read_bytes(path, MAX_BYTES), path)
    lines = []
    for number, record in json_records(content, path):
        try:
            request = score_request(record.get("text"), record.get("variants"), system)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        lines.append(Line(number, record, request))
    if not lines:
        raise InputError(
            f'{path} is empty. Each line should be like {{"text": "…{SLOT}…", "variants": ["a", "b"]}}.'
        )
    return lines


@contextmanager
def store_beside(output: Path | None) -> Iterator[Path]:
    """Where scores wait until the whole output is written. It stays after an error, for the next try.

    Args:
        output: The file that the scores are for. A pipe or a terminal has no place beside it.
    """
    if output is None or not _is_ordinary_file(output):
        with TemporaryDirectory() as folder:
            yield Path(folder, "scores.db")
        return
    path = output.with_name(f"{output.name}.partial.db")
    yield path
    path.unlink()


def _is_ordinary_file(output: Path) -> bool:
    """True, too, for one that does not exist yet."""
    return not output.is_symlink() and (output.is_file() or not output.exists())


def score_lines(lines: list[Line], model: Model, store_path: Path) -> ScoredLines:
    """Score the lines that the store lacks.

    Args:
        lines: The input.
        model: The back end.
        store_path: Keeps each score as it comes, and may hold some from an earlier try.
    """
    requests = list(dict.fromkeys(line.request for line in lines))
    identity = {**model.identity, "mode": "chat" if model.chat else "raw"}
    error: EpiceneError | None = None
    with open_store(store_path, identity, write=True) as store:
        runner = Runner(model, store, place=store_path, show_progress=True)
        is_resumed = bool(store.get(requests))
        if not is_resumed:
            store.set_details({})  # an earlier try may have been with another model
        try:
            with model.resuming(store.details() if is_resumed else None):
                runner.answer(requests)
        except PromptError as refusal:
            numbers = [line.number for line in lines if line.request.text == refusal.text]
            error = InputError(f"{_line_numbers(numbers)}: {refusal}") if numbers else refusal
        except ModelError as failure:
            error = failure
        made_by = scored_by(model, store.details())
        warn_of_unequal_lengths([line.request for line in lines], store.details())

    answers = runner.answers
    scored = []
    for line in lines:
        if line.request in answers.scores:
            result = asdict(as_score(line.request, answers.scores[line.request]))
            scored.append(json.dumps(line.record | result | made_by) + "\n")
    return ScoredLines("".join(scored), error or _failed_lines(lines, answers))


def scored_by(model: Model, details: Details) -> Record:
    """The key of an output line that says which model made it, and how."""
    of_every_line = {key: value for key, value in details.items() if key != PIECES}
    return {"scored_by": {**model.identity, **of_every_line}}


def _failed_lines(lines: list[Line], answers: Answers) -> ModelError | None:
    failed = [line for line in lines if line.request in answers.failures]
    if not failed:
        return None
    first = failed[0]
    reason = answers.failures[first.request].reason
    if len(failed) > 1:
        reason = f"Line {first.number}: {reason}"
    numbers = _line_numbers([line.number for line in failed])
    scored = count(len(lines) - len(failed), "line")
    return ModelError(
        f"{numbers} of the input failed. {reason} {scored} got scores, which the same command with the same"
        " --output does not ask for again."
    )


def _line_numbers(numbers: list[int]) -> str:
    noun = "Line" if len(numbers) == 1 else "Lines"
    return f"{noun} {listing(map(str, numbers))}"
