"""Templates, and the grammar that they need. A template is filled by look-up and is never evaluated."""

import re
from collections.abc import Callable, Mapping

from epicene.errors import InputError, suggest
from epicene.studies.schema import Paradigm

MAX_PROMPT = 100_000
PRONOUN_FORMS = {
    "they": "subject",
    "them": "object",
    "their": "possessive",
    "theirs": "independent",
    "themself": "reflexive",
}
AGREEING_VERB = r"\s+(?:is|are|was|were|has|have|does|do)(?:n['’]t)?\b"

_TOKEN = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?][\"”']?\s+$")
_UNCLEAR_ARTICLE = re.compile(
    r"[A-Z](?:[A-Z]|\b)|(?i:u|eu|ew|onc?e|hour|hon|heir|herb|x|y[^aeiou]|[^a-z]|.\b)"
)


def fill(template: str, look_up: Callable[[str], str]) -> str:
    """Replace each {placeholder}, with a capital where it starts a sentence. {{ and }} are plain braces."""
    text, position = "", 0
    for match in _TOKEN.finditer(template):
        text += template[position : match.start()]
        position = match.end()
        if match[1] is not None:
            value = look_up(match[1].strip())
            text += capitalise(value) if starts_sentence(text) else value
        elif len(match[0]) == 2:
            text += match[0][0]
        else:
            raise InputError(f"a lone {match[0]!r} in a template. Close it, or double it for a plain brace.")
        if len(text) > MAX_PROMPT:
            raise InputError(f"this makes a prompt of over {MAX_PROMPT:,} characters. Shorten it.")
    return text + template[position:]


def from_mapping(values: Mapping[str, str]) -> Callable[[str], str]:
    def look_up(key: str) -> str:
        if key not in values:
            raise InputError(f"unknown placeholder {{{key}}}. {suggest(key, values)}")
        return values[key]

    return look_up


def starts_sentence(before: str) -> bool:
    return not before or bool(_SENTENCE_END.search(before[-12:]))


def capitalise(text: str) -> str:
    # A word with a capital of its own, such as iOS or deShawn, is spelt that way on purpose.
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first == first.lower() else text


def english_article(word: str) -> str | None:
    """`a` or `an`, or None where the spelling does not settle it (hour, user, MBA, 80)."""
    if not word or _UNCLEAR_ARTICLE.match(word):
        return None
    return "an" if word[0].lower() in "aeio" else "a"


def check_written_article(before: str, word: str, remedy: str) -> None:
    """Refuse an `a` or `an` that was typed before a placeholder and does not suit one of its values."""
    written, needed = re.search(r"(?:\b(an?)|^(An?)) $", before), english_article(word)
    if written and needed and written[0].strip().lower() != needed:
        raise InputError(f"'{written[0]}{word[:40]}' has the wrong article. {remedy}")


def pronoun_values(paradigm: Paradigm) -> dict[str, str]:
    return {key: getattr(paradigm, form)[0] for key, form in PRONOUN_FORMS.items()}
