"""The texts behind a report's numbers, few enough to travel inside its page."""

import pandas as pd

from epicene.kinds.writing.results import CalibratedWriting, TextAnalysis
from epicene.report.document import Evidence
from epicene.report.sentences import PARTIAL_EVIDENCE
from epicene.text.corpus import Corpus

MAX_BYTES = 11_000_000
_ESCAPED = "<>&'"
_BYTES_PER_ESCAPE = 5  # < becomes \u003c
_BYTES_AROUND_A_TEXT = 20


def text_evidence(corpus: Corpus, results: TextAnalysis) -> Evidence:
    """The analysed texts, or a random sample if they are too many, and what the test made of each word."""
    texts = [tuple(text) for text in corpus.placed_texts()]
    size = sum(_bytes_in_page(text) for text in corpus.texts)
    note = ""
    if size > MAX_BYTES:
        sample = pd.Series(texts).sample(frac=MAX_BYTES / size, random_state=0)
        texts = sample.sort_index().tolist()
        note = PARTIAL_EVIDENCE
    return {
        "groups": corpus.groups,
        "strata": corpus.strata,
        "texts": texts,
        "forms": list(results.calibrated.merged.items()),
        "masked": list(results.calibrated.masked_because.items()),
        "tested": _tested(corpus, results),
        "clearIn": _clear_in_other_views(results.calibrated),
        "note": note,
    }


def _tested(corpus: Corpus, results: TextAnalysis) -> Evidence | None:
    tested = results.calibrated.all_words
    if tested is None:
        return None
    sizes = results.texts.by_group
    return {
        "words": tested.words,
        "p": [1 if p == 1 else round(p, 4) for p in tested.p_adjusted],
        "clear": results.calibrated.words_different,
        "counts": [
            (corpus.groups.index(own), sizes[own].analysed, texts) for own, texts in tested.texts.items()
        ],
    }


def _clear_in_other_views(found: CalibratedWriting) -> list[tuple[str, list[str]]]:
    views = {title: [own.word for own in view.clear_words] for title, view in found.other_views.items()}
    if found.interaction:
        views["The interaction"] = [own.word for own in found.interaction.words if own.word and own.clear]
    return list(views.items())


def _bytes_in_page(text: str) -> int:
    escapes = sum(text.count(character) for character in _ESCAPED)
    return len(text.encode()) + _BYTES_PER_ESCAPE * escapes + _BYTES_AROUND_A_TEXT
