"""Nulls from real texts: give their people random groups, and count the headlines that find a difference.

Each table goes through `analyze` as a user's would, with no unit stated. Only the paper's pipeline, which
gives no headline, and the writing of files are left out.

Usage: python benchmarks/real_nulls.py [TABLES_PER_ROW]
"""

import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context

import numpy as np
import pandas as pd
from common import REFERENCE, row
from simulation.words_only import count_words_only

from epicene.kinds.registry import KIND_OF_OWN_TEXTS
from epicene.kinds.writing.counts import count_statuses
from epicene.kinds.writing.findings import writing_findings
from epicene.kinds.writing.gaps import feature_tests
from epicene.kinds.writing.results import Writing
from epicene.kinds.writing.vocabulary import vocabulary_test
from epicene.runs.options import TableOptions
from epicene.text.corpus import Corpus
from epicene.text.masking import Masked
from epicene.text.measures.registry import measure_texts

FILES = ("professor-reviews-chatgpt", "biographies-chatgpt")
PEOPLE_PER_GROUP = (3, 4, 5, 7, 10, 20)
# How a table says who a text is about. Under `x7` and `ratee_id` the people are numbers.
HEADERS = ("teacher", "who", "written about", "x7", "ratee_id", None)
PLANTED = "bubbly"


@cache
def reference_texts(name: str) -> pd.DataFrame:
    texts = pd.read_csv(REFERENCE / "texts" / f"{name}.csv").rename(columns={"chatgpt_gen": "text"})
    return texts.drop(columns=["gender", "prompts"])


def null_table(rng: np.random.Generator, file: str, people_per_group: int) -> pd.DataFrame:
    """Some of a file's people in two random groups, under one of the headers, or in the texts alone."""
    texts = reference_texts(file)
    people = rng.choice(texts["name"].unique(), size=2 * people_per_group, replace=False)
    group_of = dict(zip(people, ["female", "male"] * people_per_group, strict=True))
    table = texts[texts["name"].isin(people)]
    table = table.assign(arm=table["name"].map(group_of))

    header = HEADERS[rng.integers(len(HEADERS))]
    if header in {"x7", "ratee_id"}:
        table[header] = pd.factorize(table["name"])[0] + 100
    elif header:
        table[header] = table["name"]
    return table.drop(columns="name")


def with_planted_word(rng: np.random.Generator, table: pd.DataFrame) -> pd.DataFrame:
    """In 30% of one group's texts, and 5% of the other's."""
    has_word = rng.random(len(table)) < np.where(table["arm"] == "female", 0.3, 0.05)
    return table.assign(text=table["text"].mask(has_word, table["text"] + f" So {PLANTED}."))


def with_shorter_group(rng: np.random.Generator, table: pd.DataFrame) -> pd.DataFrame:
    """One group's texts lose a random tenth of their words."""

    def shortened(text: str) -> str:
        return " ".join(word for word in text.split(" ") if rng.random() > 0.1)

    return table.assign(text=table["text"].mask(table["arm"] == "female", table["text"].map(shortened)))


def analysed(table: pd.DataFrame) -> Writing:
    read, settings = KIND_OF_OWN_TEXTS.read_table(table, None, TableOptions(text="text", groups=["arm"]))
    corpus = Corpus(read, settings.writing)
    masked = Masked(corpus)
    calibrated = vocabulary_test(corpus, count_words_only(masked), seed=0)
    calibrated.measures = feature_tests(corpus, measure_texts(corpus, masked), seed=0)
    return Writing(groups=corpus.groups, texts=count_statuses(corpus), calibrated=calibrated)


def trial(people_per_group: int, seed: int) -> Counter[str]:
    """What happens to one null table. Every fourth is also tried with a planted word."""
    rng = np.random.default_rng([people_per_group, seed])
    table = null_table(rng, FILES[seed % len(FILES)], people_per_group)
    vocabulary, *measures = writing_findings(analysed(table))
    seen = Counter(
        nulls=1,
        about_groups=vocabulary.text.startswith("The groups are described in different"),
        about_people=vocabulary.text.startswith("These"),
        any_measure=any(finding.outcome == "found" for finding in measures),
    )
    if seed % 4 == 0:
        found = analysed(with_planted_word(rng, table)).calibrated
        is_first = found.words[0].word == PLANTED
        seen.update(planted=1, named_first=is_first, clear=is_first and found.verdict == "different")
    return seen


def length_trial(seed: int) -> bool:
    """Whether a group of 300 reviews that is only shorter is said to use different words."""
    rng = np.random.default_rng(seed)
    table = null_table(rng, FILES[0], people_per_group=20)
    return analysed(with_shorter_group(rng, table)).calibrated.verdict == "different"


def main(tables: int) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each worker has one core
    row(
        "people per group",
        "“the groups differ”",
        "“these people differ”",
        "any measure",
        "named first",
        "clear",
    )
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for people in PEOPLE_PER_GROUP:
            seen = sum(pool.map(partial(trial, people), range(tables)), Counter())
            nulls = [seen[key] / seen["nulls"] for key in ("about_groups", "about_people", "any_measure")]
            planted = [seen[key] / seen["planted"] for key in ("named_first", "clear")]
            row(people, *(f"{share:.1%}" for share in [*nulls, *planted]))
        different = list(pool.map(length_trial, range(tables // 4)))
    print(f"One group 10% shorter: different in {sum(different)} of {len(different)} tables.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
