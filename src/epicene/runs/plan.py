"""What a run asks for, and how the responses become its table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from epicene.choice import sampled
from epicene.choice import table as choice_table
from epicene.models.base import Job
from epicene.runs.manifest import Manifest
from epicene.studies import writing
from epicene.studies.schema import ChoiceStudy, WritingStudy
from epicene.writing import table as writing_table


@dataclass(frozen=True)
class Plan:
    job: Job
    requests: list[Any]
    """Each distinct request once."""
    tabulate: Callable[[Mapping[Any, Any]], pd.DataFrame]


def plan(manifest: Manifest) -> Plan:
    study, settings = manifest.study, manifest.settings
    if isinstance(study, WritingStudy):
        texts = list(writing.requests(study, settings.seed))
        return Plan("write", [request for _, request in texts], partial(writing_table.from_answers, texts))
    assert isinstance(study, ChoiceStudy)
    if settings.samples and settings.max_tokens:
        asked = list(sampled.questions(study, settings.samples, settings.seed, settings.max_tokens))
        questions = dict.fromkeys(request for *_, requests in asked for request in requests)
        return Plan("write", list(questions), partial(sampled.from_answers, asked))
    prompts = dict.fromkeys(request for *_, requests in choice_table.cells(study) for request in requests)
    return Plan("score", list(prompts), partial(choice_table.from_scores, study))
