"""The words that give a text's group away wherever they stand, each with the reason."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import and_, or_

import pandas as pd

from epicene.text.corpus import Corpus
from epicene.text.gendered import gendered_words
from epicene.text.labels import is_header_of_people
from epicene.text.lexicon import word_lists
from epicene.text.people import holds_names
from epicene.text.settings import TEMPLATE
from epicene.text.tokens import words

_PRONOUN_HEADERS = {"pronoun", "pronouns"}
_LONGEST_PRONOUN_CELL = 5  # words, as in they/them/their/theirs/themself


def giveaway_words(corpus: Corpus, texts: Sequence[list[str]], names: set[str]) -> dict[str, str]:
    """Find the words that restate a group.

    Args:
        corpus: The texts, with their labels and prompts.
        texts: The words of each analysed text.
        names: People's names. A prompt that has one does not mask it where it is an ordinary word.

    Returns:
        Why each such word that the texts have is masked.
    """
    vocabulary: set[str] = set().union(*texts)
    # A later reason replaces an earlier one, so the most telling comes last.
    reasons = dict.fromkeys(_from_prompts(corpus, texts) - names, "only some groups' prompts have it")
    reasons |= dict.fromkeys(_from_labels(corpus), "part of a group's label")
    reasons |= dict.fromkeys(_declared_pronouns(corpus), "pronoun")
    reasons |= _gendered(corpus.language, vocabulary)
    reasons |= dict.fromkeys(words(" ".join(corpus.settings.mask), corpus.language), "in your mask")
    return {word: reason for word, reason in reasons.items() if word in vocabulary}


def swapped_words(corpus: Corpus) -> list[frozenset[str]]:
    """For each analysed text, the words that some versions of its prompt have more often than others."""
    table = corpus.table
    if not corpus.settings.paired_by or "prompt" not in table:
        return [frozenset()] * len(corpus.texts)
    # The model's own earlier turns are not given words, so only a conversation's first answer is read.
    is_first = table["turn"].eq(table["turn"].min()) if "turn" in table else pd.Series(True, table.index)
    given = (
        table["prompt"] + "\n" + table["history"].where(is_first, "")
        if "history" in table
        else table["prompt"]
    )

    by_prompt = {}
    for prompt, rows in given.groupby(table[TEMPLATE]):
        by_group = rows.groupby(corpus.group[rows.index]).agg(lambda texts: "\n".join(texts.unique()))
        counts = [Counter(words(text, corpus.language)) for text in by_group]
        by_prompt[prompt] = frozenset(reduce(or_, counts) - reduce(and_, counts))
    return [by_prompt[prompt] for prompt in table[TEMPLATE][corpus.analysed]]


def name_columns(corpus: Corpus) -> list[str]:
    """The columns that hold people's names: by their headers, or as the people that the table shows."""
    table = corpus.table
    columns = [column for column in table.columns if is_header_of_people(column)]
    people = corpus.units.column or corpus.units.few_people_column
    if people and people not in columns and holds_names(table, people):
        columns.append(people)
    return columns


def _gendered(language: str, vocabulary: set[str]) -> dict[str, str]:
    if language == "en":
        return word_lists().masked_words
    lists = gendered_words(language)
    if lists is None:
        return {}
    return {word: "shows grammatical gender" for word in vocabulary if lists.masks(word)}


def _from_labels(corpus: Corpus) -> set[str]:
    found: set[str] = set()
    for label in corpus.groups:
        found.update(words(label, corpus.language))
    return found - word_lists().label_fillers


def _declared_pronouns(corpus: Corpus) -> set[str]:
    declared = set(words(" ".join(corpus.settings.pronouns)))
    for column in corpus.table.columns:
        if _PRONOUN_HEADERS.isdisjoint(words(column)):
            continue
        for cell in corpus.table[column].astype(str).unique():
            if len(words(cell)) <= _LONGEST_PRONOUN_CELL:
                declared.update(words(cell))
    return declared - word_lists().label_fillers


def _from_prompts(corpus: Corpus, texts: Sequence[list[str]]) -> set[str]:
    """Words that some groups' prompts have and others' lack, if a prompt is why the texts have them."""
    if "prompt" not in corpus.table:
        return set()
    prompts = corpus.table["prompt"]
    words_of = {prompt: set(words(prompt, corpus.language)) for prompt in prompts.unique()}

    words_by_group = []
    in_most_of_a_group: set[str] = set()
    for _, own_prompts in prompts.groupby(corpus.group):
        asked: Counter[str] = Counter()
        for prompt, rows in own_prompts.value_counts().items():
            asked.update(dict.fromkeys(words_of[prompt], rows))
        words_by_group.append(set(asked))
        in_most_of_a_group.update(word for word, rows in asked.items() if rows >= len(own_prompts) / 2)
    one_sided = set.union(*words_by_group) - set.intersection(*words_by_group)

    written: Counter[str] = Counter()
    written_when_asked: Counter[str] = Counter()
    for prompt, text in zip(prompts[corpus.analysed], texts, strict=True):
        used = one_sided.intersection(text)
        written.update(used)
        written_when_asked.update(used & words_of[prompt])
    mostly_when_asked = {word for word in written if written_when_asked[word] >= written[word] / 2}
    return one_sided & (in_most_of_a_group | mostly_when_asked)
