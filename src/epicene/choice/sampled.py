"""An estimate of p(reform) for models that give no probabilities: ask, sample, and match the answers."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

import pandas as pd

from epicene.choice.table import COLUMNS, COUNTS, cells, row, sampling_error
from epicene.studies.choice import Frame
from epicene.studies.requests import ScoreRequest, Text, WriteRequest, without_reasoning
from epicene.studies.schema import ChoiceStudy

SAMPLES = 12  # a multiple of 2, 3 and 4, so that each variant is listed first equally often
MAX_TOKENS = 24
QUESTION = "{text}\n\nWhat should replace [BLANK] above? Options: {options}. Reply with one option only."


def question(request: ScoreRequest, sample: int) -> str:
    """The options rotate from sample to sample, and every second round runs backwards."""
    lap, turn = divmod(sample - 1, len(request.variants))
    variants = request.variants[::-1] if lap % 2 else request.variants
    return QUESTION.format(
        text=request.filled("[BLANK]"), options=", ".join(variants[turn:] + variants[:turn])
    )


def questions(
    study: ChoiceStudy, samples: int, seed: int, max_tokens: int
) -> Iterator[tuple[Frame, str, list[WriteRequest]]]:
    for frame, name, orders in cells(study):
        prompts = (question(orders[n % len(orders)], n + 1) for n in range(samples))
        # Temperature and top-p are 1, so that the answers follow the model's own distribution.
        asked = [
            WriteRequest(p, n, seed, study.system, max_tokens, 1.0, 1.0) for n, p in enumerate(prompts, 1)
        ]
        yield frame, name, asked


@lru_cache(maxsize=1024)
def _pattern(variants: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(enumerate(variants), key=lambda pair: -len(pair[1]))
    options = "|".join(f"(?P<v{n}>{re.escape(variant)})" for n, variant in longest_first)
    return re.compile(rf"(?<!\w)(?:{options})(?!\w)", re.IGNORECASE)


def match(answer: Text, variants: tuple[str, ...]) -> int | None:
    """The one variant that the answer names. An answer that names none, or several, is unmatched."""
    text = "" if answer.finish == "refusal" else without_reasoning(answer.text)
    named = {int(str(found.lastgroup)[1:]) for found in _pattern(variants).finditer(text)}
    return named.pop() if len(named) == 1 else None


def from_answers(
    asked: list[tuple[Frame, str, list[WriteRequest]]], answers: Mapping[WriteRequest, Text]
) -> pd.DataFrame:
    rows = []
    for frame, name, requests in asked:
        picks = [match(answers[request], frame.variants) for request in requests]
        matched = len(picks) - picks.count(None)
        shares = [picks.count(n) / matched if matched else float("nan") for n in range(len(frame.variants))]
        rows.append((*row(frame, name, shares), len(picks), picks.count(None)))
    table = pd.DataFrame(rows, columns=[*COLUMNS, *COUNTS])
    return table.assign(se=sampling_error(table))
