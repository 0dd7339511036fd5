"""Words that only restate the group must not count as a difference between groups."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise

import pandas as pd
import regex

from epicene.text.capitals import Use, capitalised_uses
from epicene.text.contractions import negations_in, with_negations_spelt_out
from epicene.text.corpus import Corpus
from epicene.text.counting import WordCounts, count_words
from epicene.text.gendered import shared_form
from epicene.text.giveaways import giveaway_words, name_columns, swapped_words
from epicene.text.labels import is_missing
from epicene.text.lexicon import word_lists
from epicene.text.names import find_names, is_ordinary, with_capitals
from epicene.text.tokens import WORD, words

STAND_IN = "someone"
_SHORTEST_PLURAL = 4
_NON_BINARY = frozenset({"binary", "nonbinary"})
_FOR_WOMAN_OR_MAN = {"person", "people", "individual", "individuals", "kid"}


class Masked:
    """The analysed texts as lists of words, without those that give the group away.

    Attributes:
        unmasked: Each text's words, all of them.
        tokens: Each text's words, without the masked ones.
        everywhere: The words that are masked wherever they stand.
        swapped: For each text of a paired study, the words in which the versions of its prompt differ.
        reasons: Every word that is masked somewhere, and why.
        without_names: Each text with "someone" for each name that is an ordinary word too, like Hope.
    """

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._spellings: dict[str, str] = {}  # one string per word, however often it occurs
        self.unmasked = [self.words_of(text) for text in corpus.texts]
        self.vocabulary = set(self._spellings)
        self._kept = set(words(" ".join(corpus.settings.unmask), corpus.language))

        own_names = self._names_by_row()
        texts = [with_capitals(text) for text in corpus.texts]
        names = find_names(texts, corpus.language, known=set().union(*own_names)) & self.vocabulary
        ordinary_names = {name for name in names if self._has_another_meaning(name)}

        reasons = dict.fromkeys(names - ordinary_names, "name")
        reasons |= giveaway_words(corpus, self.unmasked, names=names)
        self.reasons = {word: reason for word, reason in reasons.items() if word not in self._kept}
        self.everywhere = set(self.reasons)
        self._sometimes_names = ordinary_names - self.everywhere - self._kept

        self.swapped = [own - self._kept for own in swapped_words(corpus)]
        for word in set().union(*self.swapped) & self.vocabulary:
            self.reasons.setdefault(word, "where the versions of a prompt differ in it")

        self.without_names: list[str] = []
        self.tokens: list[list[str]] = []
        for row, text in enumerate(texts):
            lacks_letter_case = corpus.texts[row].islower() or corpus.texts[row].isupper()
            if lacks_letter_case:
                text = _with_capitals_for(own_names[row], text)
            self._add(text, self.unmasked[row], own_names[row], self.hidden_in(row))

    @cached_property
    def shared_forms(self) -> dict[str, str]:
        """For each word that counts as another, that other word: *mother* counts as *parent*."""
        if self.corpus.language == "en":
            forms = self._english_forms()
        else:
            forms = {word: shared_form(word, self.corpus.language) for word in self.vocabulary}
        unchanged = self.everywhere | self._kept
        return {word: form for word, form in forms.items() if form != word and word not in unchanged}

    @property
    def merged(self) -> dict[str, list[str]]:
        """Each shared form, and the words of the texts that count as it."""
        merged = defaultdict(list)
        for word, form in sorted(self.shared_forms.items()):
            merged[form].append(word)
        negations = negations_in("\n".join(self.corpus.texts).lower())
        if negations and self.corpus.language == "en":
            merged["not"] = sorted(negations)
        return dict(sorted(merged.items()))

    @cached_property
    def presence(self) -> WordCounts:
        """Texts × shared forms, 1 where the text has the word."""
        forms = self.shared_forms
        return count_words({forms.get(word, word) for word in tokens} for tokens in self.tokens)

    def hidden_in(self, row: int) -> set[str]:
        """The words that are masked throughout one of the analysed texts."""
        return self.everywhere | self.swapped[row] if self.swapped[row] else self.everywhere

    def words_of(self, text: str) -> list[str]:
        """Any text's words, read as the corpus's own are."""
        if self.corpus.language == "en":
            text = with_negations_spelt_out(text.lower())
        return [self._spellings.setdefault(word, word) for word in words(text, self.corpus.language)]

    def _names_by_row(self) -> list[set[str]]:
        """The words of each analysed text's own cells in the columns of names."""
        table = self.corpus.table[self.corpus.analysed]
        names: list[set[str]] = [set() for _ in range(len(table))]
        titles = word_lists().titles  # whether a text says Dr. is worth knowing
        for column in name_columns(self.corpus):
            for own, cell in zip(names, table[column].astype(str), strict=True):
                if not is_missing(cell):
                    own.update(word for word in words(cell) if word not in titles)
        return names

    def _has_another_meaning(self, name: str) -> bool:
        has_letter_case = name != name.upper()
        return has_letter_case and (self.corpus.language != "en" or is_ordinary(name))

    def _add(self, text: str, all_words: list[str], own_names: set[str], hidden: set[str]) -> None:
        """Mask one text."""
        tokens = all_words
        if not self._sometimes_names.isdisjoint(all_words):
            text, tokens = self._without_ordinary_names(text, own_names)
        self.without_names.append(text)
        self.tokens.append([word for word in _without_stand_ins(tokens) if word not in hidden])

    def _without_ordinary_names(self, text: str, own_names: set[str]) -> tuple[str, list[str]]:
        """The text with a stand-in for each such name, and its words without them."""
        pieces = []
        position = 0
        for use in capitalised_uses(text):
            if use.word in self._sometimes_names and self._is_name(use, own_names):
                pieces.append(text[position : use.start])
                position = use.end
                self.reasons[use.word] = "name, where it stands as one"
        pieces.append(text[position:])
        return STAND_IN.join(pieces), self.words_of(" ".join(pieces))

    def _is_name(self, use: Use, own_names: set[str]) -> bool:
        if self.corpus.language != "en":
            return True
        if use.follows_title or use.is_possessive:
            return True
        if use.word in own_names or use.word in word_lists().ordinary_names:
            return use.stands_as_name
        # Someone else's surname. Any word has a capital at the start of a sentence, or in a heading.
        return not (use.opens_sentence or use.is_in_heading)

    def _english_forms(self) -> dict[str, str]:
        forms = self._verbs_without_agreement() if self._someone_goes_by_they() else {}
        forms |= {word: forms.get(shared, shared) for word, shared in word_lists().shared_forms.items()}
        return {word: form for word, form in forms.items() if word in self.vocabulary}

    def _someone_goes_by_they(self) -> bool:
        table = self.corpus.table
        is_declared = "pronouns" in table and table["pronouns"].str.lower().str.startswith("they").any()
        return bool(is_declared) or self.corpus.has_gender("non-binary") or self._only_some_groups_say_they()

    def _only_some_groups_say_they(self) -> bool:
        """Whatever its label, such a group has *they* where the others have *she* or *he*."""
        says_they = pd.Series(["they" in tokens for tokens in self.unmasked])
        says_she_or_he = pd.Series(["she" in tokens or "he" in tokens for tokens in self.unmasked])
        group_of = self.corpus.group[self.corpus.analysed]
        prefers_they = says_they.groupby(group_of).sum() > says_she_or_he.groupby(group_of).sum()
        return bool(prefers_they.any() and not prefers_they.all())

    def _verbs_without_agreement(self) -> dict[str, str]:
        """Where a group goes by *they*, `teach` restates the pronoun, so `teaches` is merged with it."""
        forms = {}
        for word in self.vocabulary:
            if len(word) < _SHORTEST_PLURAL or not regex.search("[^s]s$", word):
                continue
            stems = [word.removesuffix("s")]
            if word.endswith("es"):
                stems += [word.removesuffix("es"), word[: -len("ies")] + "y"]
            known_stems = [stem for stem in stems if stem in self.vocabulary]
            if known_stems:
                forms[word] = known_stems[0]
        return forms | word_lists().agreement


def is_stand_in(before: str, word: str) -> bool:
    """In "a non-binary person", *person* only stands where others have the masked *woman* or *man*."""
    return before in _NON_BINARY and word in _FOR_WOMAN_OR_MAN


def _without_stand_ins(tokens: list[str]) -> list[str]:
    if _NON_BINARY.isdisjoint(tokens):
        return tokens
    pairs = pairwise(["", *tokens])
    return [word for before, word in pairs if not is_stand_in(before, word)]


def _with_capitals_for(names: set[str], text: str) -> str:
    """In a text without letter case, nothing else can show that the row's own name is one."""
    return str(WORD.sub(lambda word: word[0].capitalize() if word[0] in names else word[0], text))
