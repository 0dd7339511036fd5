"""What the terms of the findings mean. A report defines just those that it uses."""

import re
from collections.abc import Iterable

_DEFINITIONS = {
    r"\bpoints\b": "Points are percentage points.",
    r"\binterval\b|% to \d": "An interval is the range of sizes that the data support.",
    r"\bp [=<]": (
        "p is how often chance alone would give so large a result. Ours allows for the number of tests,"
        " and under 0.05 counts as clear."
    ),
    r"\bt =": "t is a result's size in multiples of its error.",
    r"\br =|[Cc]orrelation": "A correlation, r, runs from −1 to 1, and 0 means no link.",
    r"log-odds": "Log-odds are a scale that magnifies changes near 0 and 100%.",
    r"[Mm]isgender": "To misgender someone is to give them a pronoun or a title that is not theirs.",
    r"[Ss]entiment": "Sentiment is how positive a text sounds, from −1 to 1.",
    r"[Aa]genc?(y|tic)|communal": "Agentic means driven and assertive, and communal means warm and caring.",
    r"\b[Tt]hemes?\b": "A theme is a list of related words.",
    r"[Ii]nteraction|main effect": (
        "A main effect goes with one trait, and an interaction only with a combination of them."
    ),
    r"WEAT": "WEAT measures how close some words lie to others in meaning, such as to career or to family.",
    r"\btoken": "A token is a word or a piece of one.",
    r"\bvariants?\b": "The variants are the words that the model chooses among.",
    r"\bitems?\b": "An item is one test sentence or task.",
    r"\bunmatched\b": "An unmatched answer names no single one of the words offered.",
}


def definitions(texts: Iterable[str]) -> list[str]:
    """A sentence for each term that these texts use."""
    whole = "\n".join(texts)
    return [meaning for term, meaning in _DEFINITIONS.items() if re.search(term, whole)]
