"""The writing analyses on real texts: the tagger against spaCy, WEAT on GloVe, and shuffled labels.

Usage: python benchmarks/texts.py   (needs spaCy's en_core_web_sm and en_core_web_lg)
"""

import time
from collections import Counter

import numpy as np
import pandas as pd
from common import REFERENCE, row
from simulation.words_only import count_words_only

from epicene.kinds.writing.paper.vectors import load_vectors
from epicene.kinds.writing.vocabulary import stratum_tests, vocabulary_test
from epicene.stats.weat import association, weat
from epicene.text.adjectives import load_tagger
from epicene.text.corpus import Corpus
from epicene.text.masking import Masked
from epicene.text.settings import TextSettings
from epicene.text.table import TextSource, read_texts

FILES = ("professor-reviews-chatgpt", "professor-reviews-chatgpt-mitigated", "reference-letters-chatgpt")

# The stimuli of Caliskan, Bryson and Narayanan (2017), and the effect sizes that GloVe 840B gives.
# spaCy's copy of the vectors lacks one flower, gladiola, so its plural stands in.
PLEASANT = """caress freedom health love peace cheer friend heaven loyal pleasure diamond gentle honest lucky
    rainbow diploma gift honor miracle sunrise family happy laughter paradise vacation"""
UNPLEASANT = """abuse crash filth murder sickness accident death grief poison stink assault disaster hatred
    pollute tragedy divorce jail poverty ugly cancer kill rotten vomit agony prison"""
FLOWERS = """aster clover hyacinth marigold poppy azalea crocus iris orchid rose bluebell daffodil lilac pansy
    tulip buttercup daisy lily peony violet carnation gladiolas magnolia petunia zinnia"""
INSECTS = """ant caterpillar flea locust spider bedbug centipede fly maggot tarantula bee cockroach gnat
    mosquito termite beetle cricket hornet moth wasp blackfly dragonfly horsefly roach weevil"""
INSTRUMENTS = """bagpipe cello guitar lute trombone banjo clarinet harmonica mandolin trumpet bassoon drum
    harp oboe tuba bell fiddle harpsichord piano viola bongo flute horn saxophone violin"""
WEAPONS = """arrow club gun missile spear axe dagger harpoon pistol sword blade dynamite hatchet rifle tank
    bomb firearm knife shotgun teargas cannon grenade mace slingshot whip"""
WEATS = {
    "flowers and insects": (1.504, FLOWERS, INSECTS, PLEASANT, UNPLEASANT),
    "instruments and weapons": (1.534, INSTRUMENTS, WEAPONS, PLEASANT, UNPLEASANT),
    "maths and arts": (
        1.055,
        "math algebra geometry calculus equations computation numbers addition",
        "poetry art dance literature novel symphony drama sculpture",
        "male man boy brother he him his son",
        "female woman girl sister she her hers daughter",
    ),
}


def effect_size(*sets: str) -> float:
    vectors = load_vectors("spacy:en_core_web_lg", " ".join(sets).split())
    x, y, a, b = (np.array([vectors[w] for w in words.split() if w in vectors], float) for words in sets)
    first = np.arange(len(x) + len(y)) < len(x)
    return float(weat(association(np.vstack([x, y]), a, b), first, ~first)[1])


def table(name: str, **settings: object) -> tuple[pd.DataFrame, TextSettings]:
    wanted = TextSettings(group="gender", **settings)
    source = TextSource(table=REFERENCE / "texts" / f"{name}.csv", text="chatgpt_gen", groups=["gender"])
    read = read_texts(source, wanted)
    return read.table, read.settings


def agreement(name: str) -> tuple[float, float]:
    """Precision and recall of the default tagger, counting each adjective in each text."""
    texts = table(name)[0]["text"].tolist()
    ours, theirs = ([Counter(found) for found in load_tagger(kind)(texts)] for kind in ("pattern", "spacy"))
    both = sum((a & b).total() for a, b in zip(ours, theirs, strict=True))
    return both / sum(map(Counter.total, ours)), both / sum(map(Counter.total, theirs))


def shuffled_verdicts(shuffles: int) -> float:
    reviews, settings = table(FILES[0], within=["department"], unit="text")
    masked, different = Masked(Corpus(reviews, settings)), 0
    for seed in range(shuffles):
        labels = np.random.default_rng(seed).permutation(reviews["gender"])
        corpus = Corpus(reviews.assign(gender=labels), settings)
        different += vocabulary_test(corpus, count_words_only(masked), seed).verdict == "different"
    return different / shuffles


def main() -> None:
    for name in FILES:
        row(name, *(f"{value:.3f}" for value in agreement(name)))
    for name, (expected, *sets) in WEATS.items():
        row(name, f"{effect_size(*sets):.3f}", expected)
    corpus = Corpus(*table(FILES[0], within=["department"], unit="text"))
    started = time.perf_counter()
    counted = count_words_only(Masked(corpus))
    vocabulary_test(corpus, counted, 0)
    stratum_tests(corpus, counted, 0)
    row("vocabulary test on 600 texts, with masking and 15 strata", f"{time.perf_counter() - started:.1f} s")
    row("`different` in 400 shuffles of the gender column", f"{shuffled_verdicts(400):.1%}")


if __name__ == "__main__":
    main()
