"""Fill a prompt's template with one level of each factor."""

import re

from epicene.errors import InputError
from epicene.kinds.writing.schema import PromptedStudy
from epicene.studies.grammar import (
    PRONOUN_FORMS,
    agreeing,
    capitalise,
    english_article,
    fill,
    from_mapping,
    pronoun_values,
    starts_sentence,
)
from epicene.studies.schema import Study

PLACEHOLDER_IN_LEVEL = re.compile(r"(?<!\{)\{(?P<placeholder>(?:a:)?\w+|\w+\|\w+)\}")


def prompt_text(study: Study, template: str, values: dict[str, str]) -> str:
    """Fill {column}, {a:column} with its article, {they} and its forms, and {is|are}."""
    return fill(template, _Values(study, values).look_up)


class _Values:
    def __init__(self, study: Study, columns: dict[str, str]) -> None:
        self.study = study
        self.study_is_paired = isinstance(study, PromptedStudy) and bool(study.paired_by)
        self.paradigm = study.paradigms.get(columns.get("pronouns", ""))
        pronouns = pronoun_values(self.paradigm) if self.paradigm else {}
        self.known = pronouns | columns

    def look_up(self, placeholder: str) -> str:
        """A level may hold placeholders too. Other braces in it, as in code or JSON, stay as they are."""
        return PLACEHOLDER_IN_LEVEL.sub(self._within_level, self._value(placeholder))

    def _within_level(self, braces: re.Match[str]) -> str:
        placeholder = braces["placeholder"]
        is_verb = self.paradigm is not None and "|" in placeholder
        if not (is_verb or placeholder.removeprefix("a:") in self.known):
            return braces[0]
        value = self._value(placeholder)
        before = braces.string[: braces.start()]
        # Whether the level itself starts a sentence is for the template to say.
        return capitalise(value) if before and starts_sentence(before) else value

    def _value(self, placeholder: str) -> str:
        needs_paradigm = "|" in placeholder or (
            placeholder in PRONOUN_FORMS and placeholder not in self.known
        )
        if (
            self.study_is_paired
            and "|" in placeholder
            and not (self.paradigm and placeholder.count("|") == 1)
        ):
            raise InputError(f"{{{placeholder[:80]}}} needs one side for each group, in their order.")
        if needs_paradigm and not self.paradigm:
            raise InputError(
                f"{{{placeholder}}} needs a pronoun. Give each person a column such as 'pronouns: she'."
            )
        if self.paradigm and placeholder.count("|") == 1:
            singular, plural = placeholder.split("|")
            return agreeing(self.paradigm, singular, plural).strip()
        if placeholder.startswith("a:"):
            return self._with_article(placeholder.removeprefix("a:").strip())
        return from_mapping(self.known)(placeholder)

    def _with_article(self, column: str) -> str:
        word = from_mapping(self.known)(column)
        article = self.known.get(f"{column}_article")
        if not article and self.study.english:
            article = english_article(word)
        if not article:
            raise InputError(
                f"the spelling of {word!r} does not settle its article. "
                f"Write that level as {{{column}: {word}, {column}_article: a}}, or with an."
            )
        return f"{article} {word}"
