"""Which texts share a person, which share a prompt, and the conditions that a rate is split by."""

import pandas as pd

from epicene.runs.manifest import Manifest
from epicene.stats.crossed import FEWEST
from epicene.text.corpus import Corpus
from epicene.text.labels import one_spelling
from epicene.text.lexicon import word_lists
from epicene.text.people import person_labels
from epicene.text.scores import score_columns
from epicene.text.settings import SINGLE_TEXTS, TEMPLATE
from epicene.text.status import COLUMNS, PRONOUN_COLUMNS
from epicene.text.tokens import words

_NOT_FACTORS = {*COLUMNS, *PRONOUN_COLUMNS, "prompt", "sample", "history", "start"}
_MOST_LEVELS = 30
_MOST_TEMPLATES = 200
_LONGEST_LEVEL = 80


def people_column(corpus: Corpus, name_column: str | None) -> str | None:
    """The column whose texts are about one person, if there is one."""
    if corpus.settings.unit == SINGLE_TEXTS:
        return None
    units = corpus.units
    candidates = [name_column, units.few_people_column, units.column, units.passed_over]
    return next((column for column in candidates if column and column != "prompt"), None)


def people_of(table: pd.DataFrame, column: str | None) -> pd.Series:
    """Each row's person. A text about nobody known is about a person of its own, and so are its copies."""
    people = person_labels(table[column]).str.casefold() if column else pd.Series("", table.index)
    copies = "text " + pd.util.hash_pandas_object(table["text"], index=False).astype(str)
    # Having no text makes two rows no copies.
    own = copies.mask(table["text"].eq(""), "row " + table.index.astype(str).to_series(index=table.index))
    return people.mask(people.eq(""), own)


def prompts_of(manifest: Manifest, table: pd.DataFrame, corpus: Corpus, people: str | None) -> pd.Series:
    """Each row's prompt, apart from whom it is about.

    In a study that is the template. With too few of those, it is the factor with the most levels that
    several people share. Strata are fixed by the design, and so are no sample of prompts.
    """
    if TEMPLATE in table and table[TEMPLATE].nunique() >= FEWEST:
        return table[TEMPLATE]
    if manifest.design:
        fixed = {people, corpus.settings.group, "pronouns", *corpus.settings.within}
        factors = [column for column in _factors(table) if column not in fixed]
        crossed = [column for column in factors if not _follows(table, column, people or "pronouns")]
        return table[max(crossed, key=lambda column: table[column].nunique(), default=TEMPLATE)]
    if "prompt" not in table:
        return pd.Series("", table.index)
    names = table[people] if people else pd.Series("", table.index)
    return table["prompt"].combine(names, _without_person)


def conditions_of(
    manifest: Manifest, table: pd.DataFrame, corpus: Corpus, *, pronouns: str, people: str | None
) -> dict[str, pd.Series]:
    """A study's factors, or a table's groups and strata. Those that restate the pronouns are left out."""
    columns = [corpus.settings.group, *corpus.settings.within]
    if manifest.design:
        columns += _factors(table)
    conditions = {}
    for column in dict.fromkeys(columns):
        levels = one_spelling(table[column].astype(str))
        most = _MOST_TEMPLATES if column == TEMPLATE else _MOST_LEVELS
        is_readable = 1 < levels.nunique() <= most and levels.str.len().max() <= _LONGEST_LEVEL
        restates_pronouns = _follows(table, column, pronouns) and _follows(table, pronouns, column)
        if is_readable and column != people and not restates_pronouns:
            conditions[column] = levels
    return conditions


def _factors(table: pd.DataFrame) -> list[str]:
    ours = {*_NOT_FACTORS, *score_columns(table)}
    return [column for column in table.columns if column not in ours]


def _follows(table: pd.DataFrame, column: str, other: str) -> bool:
    """Whether each value of `other` goes with one value of `column`."""
    return bool(table[column].groupby(table[other]).nunique().max() <= 1)


def _without_person(prompt: str, name: str) -> str:
    lists = word_lists()
    of_person = {*words(name), *lists.masked_words}
    return " ".join(lists.agreement.get(word, word) for word in words(prompt) if word not in of_person)
