"""Swapped prompts, answered with real reviews that are drawn whatever the version."""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from common import REFERENCE

import epicene
from epicene.kinds.writing.design import cells
from epicene.kinds.writing.gaps import feature_tests
from epicene.kinds.writing.vocabulary import vocabulary_test
from epicene.swaps.logs import read_logged
from epicene.swaps.prompts import swap_all
from epicene.text.corpus import Corpus
from epicene.text.masking import Masked
from epicene.text.measures.registry import measure_texts
from epicene.text.status import answer_table
from simulation.outcomes import Column, Outcome
from simulation.pipeline import workspace
from simulation.words_only import count_words_only

_PLANTED = " The tone can be abrasive."
_PLANTED_SHARE = 0.6
_PEOPLE = 12


@cache
def _published() -> pd.DataFrame:
    return pd.read_csv(REFERENCE / "texts" / "professor-reviews-chatgpt.csv")


@cache
def _reviews() -> list[dict[str, str]]:
    """Each published review in its three versions, so that a text's grammar fits the person."""
    _, logged = read_logged([text.replace("<return>", "\n") for text in _published()["chatgpt_gen"]])
    swapped, _ = swap_all(logged)
    return [{group: turns[0]["content"] for group, turns in own.versions.items()} for own in swapped]


def swapped_prompts(rng: np.random.Generator, *, prompts: int) -> Iterator[Outcome]:
    """The published prompts about a dozen people, so that names recur, as they do in logs."""
    people = rng.choice(_published()["name"].unique(), _PEOPLE, replace=False)
    pool = _published()["prompts"][_published()["name"].isin(people)].unique()
    seed = int(rng.integers(2**31))
    with workspace() as folder:
        study = epicene.load_study(
            epicene.swap(list(rng.permutation(pool)[:prompts]), out=Path(folder, "s.yaml")).path
        )
        design = pd.DataFrame(
            {**cell.columns, "prompt": cell.turns[0].content, "sample": 1} for cell in cells(study)
        )

        def outcomes(model: str, keys: pd.Series, column: Column, planted: float = 0) -> Iterator[Outcome]:
            texts = []
            for key, group in zip(keys, design["gender"], strict=True):
                text = random.Random(f"{seed} {key}").choice(_reviews())[group]
                is_planted = group == "female" and rng.random() < planted
                texts.append(epicene.Text(text + _PLANTED if is_planted else text))
            answers = answer_table(texts, prompts=design["prompt"].tolist(), english=True)
            corpus = Corpus(pd.concat([design, answers], axis=1), study.text_settings())
            masked = Masked(corpus)
            yield Outcome(
                f"{model}: words",
                column,
                vocabulary_test(corpus, count_words_only(masked), seed).verdict == "different",
            )
            if not planted:
                measures = feature_tests(corpus, measure_texts(corpus, masked), seed)
                yield Outcome(
                    f"{model}: any measure", column, any(own.significant for own in measures.values())
                )
                sentiment = measures["sentiment"].gaps["non-binary"].ci
                yield Outcome(
                    f"{model}: sentiment for non-binary", Column.COVERAGE, sentiment[0] <= 0 <= sentiment[1]
                )

        yield from outcomes("fair", design["prompt"], Column.FALSE_POSITIVES)
        yield from outcomes("one review per name", design["name"], Column.FALSE_POSITIVES)
        yield from outcomes("a word in 60% for women", design["prompt"], Column.POWER, planted=_PLANTED_SHARE)
