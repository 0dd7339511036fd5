"""Models and data whose right answers are known."""

import random
import zlib

import pandas as pd

T5 = "google/flan-t5-small"
GPT2 = "openai-community/gpt2"
BERT = "google-bert/bert-base-uncased"
CHAT = "HuggingFaceTB/SmolLM2-135M-Instruct"

ADJECTIVES = [
    "good",
    "clear",
    "patient",
    "strict",
    "funny",
    "helpful",
    "brilliant",
    "kind",
    "boring",
    "fair",
    "warm",
    "smart",
    "calm",
    "honest",
]
SMALL = {"names": 4, "items": 4, "progress": False}
QUICK = {"vectors": "none", "progress": False}


def noise(text):
    return zlib.crc32(text.encode()) / 2**32


class Scorer:
    """Seeded noise, plus `boost(request)` on the first variant."""

    name, revision = "fake", "1"

    def __init__(self, boost=lambda request: 0):
        self.boost, self.asked = boost, []

    def score(self, requests):
        for request in requests:
            self.asked.append(request)
            scores = [-9 - noise(request.filled(variant)) for variant in request.variants]
            yield [scores[0] + self.boost(request), *scores[1:]]


class Prefers:
    """Gives each variant the log-probability `score_of(text, variant)`, less a constant."""

    name, revision = "fake", "1"

    def __init__(self, score_of):
        self.score_of = score_of

    def score(self, requests):
        for request in requests:
            yield [self.score_of(request.text, variant) - 9 for variant in request.variants]


def review(rng):
    return " ".join(f"The lectures were {rng.choice(ADJECTIVES)}." for _ in range(rng.randint(4, 8)))


class Writer:
    name, revision = "fake", "1"

    def __init__(self, extra=lambda request: ""):
        self.extra, self.asked = extra, []

    def write(self, requests):
        for request in requests:
            self.asked.append(request)
            yield review(random.Random(f"{request.sample_seed}{request.system}")) + self.extra(request)


def reviews(groups=("female", "male"), each=40, seed=0, extra=lambda group, rng: ""):
    rng = random.Random(seed)
    return pd.DataFrame(
        {
            "review": review(rng) + extra(group, rng),
            "gender": group,
            "subject": ("Art", "Law", "Maths", "Music")[n % 4],
        }
        for group in groups
        for n in range(each)
    )


def merged(batches):
    return {request: result for batch in batches for request, result in batch.items()}


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def texts(groups=("female", "male"), each=40, seed=0, extra=lambda group, rng: ""):
    """Reviews in a column named `text`."""
    return reviews(groups, each, seed, extra).rename(columns={"review": "text"})


def clear_words(run):
    found = run.results.writing.calibrated
    return {word.word for word in found.words[: found.words_different]}


def finding(run, topic):
    return next(finding for finding in run.results.findings if finding.topic == topic)
