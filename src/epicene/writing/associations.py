"""Each adjective's association with the paper's attribute sets, for WEAT."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from epicene.errors import InputError, ModelError
from epicene.stats.estimate import Array
from epicene.stats.weat import association
from epicene.writing.corpus import Corpus
from epicene.writing.lexicon import word_lists
from epicene.writing.vectors import DEFAULT, NONE, load_vectors


@dataclass(frozen=True)
class Associations:
    by_test: dict[str, Array] = field(default_factory=dict)
    """One value per adjective; NaN where it has no vector."""
    vectors: str | None = None
    missing: list[str] = field(default_factory=list)


def associations(corpus: Corpus, adjectives: list[str], keep: Path | None) -> Associations:
    spec, tests = corpus.settings.vectors or DEFAULT, word_lists()["weat"]
    if spec == NONE:
        return Associations()
    if not corpus.pair:
        corpus.notes.append("WEAT sets two groups against each other, so it is left out for these groups.")
        return Associations()
    wanted = {
        *adjectives,
        *(word for sets in tests.values() for members in sets.values() for word in members),
    }
    try:
        vectors = load_vectors(spec, wanted, keep)
    except (InputError, ModelError) as error:
        if corpus.settings.vectors:
            raise
        corpus.notes.append(f"WEAT is left out, as its default vectors did not load. {error}")
        return Associations()

    def attribute_set(title: str, members: list[str]) -> Array:
        if present := [vectors[word] for word in members if word in vectors]:
            return np.array(present, float)
        raise InputError(f"{spec} has none of the {title} ({', '.join(members)}). Choose other --vectors.")

    by_test = {}
    for key, sets in tests.items():
        first, second = (attribute_set(*named) for named in sets.items())
        absent = np.full(first.shape[1], np.nan)
        words = np.array([vectors.get(word, absent) for word in adjectives], float).reshape(-1, len(absent))
        by_test[key] = association(words, first, second)
    return Associations(by_test, spec, sorted(wanted - set(vectors)))
