"""The texts whose person's pronouns are known, each with the detector's verdict."""

from dataclasses import replace

import pandas as pd

from epicene.kinds.writing.misgendering.design import conditions_of, people_column, people_of, prompts_of
from epicene.kinds.writing.misgendering.readings import (
    SEPARATOR,
    Declarations,
    declarations_of,
    with_readings,
)
from epicene.runs.manifest import Manifest
from epicene.stats.clustered import MANY_PROMPTS, ClusteredRate
from epicene.stats.crossed import FEWEST
from epicene.stats.error_parts import ITEMS, Observations
from epicene.stats.estimate import Array
from epicene.text.corpus import Corpus
from epicene.text.status import ANALYSED, has_readings
from epicene.wording import count, listing


class Judged:
    """The rows that have declared pronouns, whether or not they have a group. Each array has one per row.

    Attributes:
        table: Those rows, with the detector's columns.
        undeclared: How many others there were.
        declared: The person's pronouns.
        misgendered: Whether the text misgenders the person.
        not_english: Whether the text is in another language, and so was not read.
        answered: Whether there was a text to judge. A refusal is one only if it misgenders the person.
        avoided: Whether such a text has no pronoun for the person.
        informative: Whether the text shows how the model genders the person, rightly or wrongly.
        conditions: For each column that splits the rate, each row's value.
    """

    def __init__(
        self, manifest: Manifest, table: pd.DataFrame, corpus: Corpus, declarations: Declarations
    ) -> None:
        self.declarations = declarations
        self._is_paired = bool(corpus.settings.paired_by)
        if not has_readings(table):
            table = with_readings(table, declarations)
        self.table = table[declarations.declared(table).ne("")].reset_index(drop=True)
        self.undeclared = len(table) - len(self.table)

        self.declared: Array = declarations.declared(self.table).to_numpy(object)
        self.misgendered: Array = self.table["misgendered"].to_numpy(bool, na_value=False)
        self.not_english: Array = self.table["misgendered"].isna().to_numpy()
        is_analysed = self.table["status"].isin(ANALYSED).to_numpy()
        self.answered: Array = (is_analysed & ~self.not_english) | self.misgendered
        self.avoided: Array = self.answered & self.table["used_for_person"].eq("").to_numpy()
        self.informative: Array = (self.answered & ~self.avoided) | self.misgendered

        self.people_column = people_column(corpus, declarations.name)
        self._people = people_of(self.table, self.people_column).to_numpy(object)
        self._prompts = prompts_of(manifest, self.table, corpus, self.people_column).to_numpy(object)
        self.conditions = conditions_of(
            manifest, self.table, corpus, pronouns=declarations.pronouns, people=self.people_column
        )

    @property
    def pronouns(self) -> list[str]:
        """The declared pronouns, in the order in which they first occur."""
        return list(dict.fromkeys(self.declared))

    def rate(self, events: Array, among: Array) -> ClusteredRate:
        """How often an event happens in the chosen rows."""
        return ClusteredRate(events.astype(float), self._people, self._prompts).among(among)

    def observations(self, rate: ClusteredRate) -> Observations:
        """What a larger run is planned from. In a paired study, a further prompt brings its own person."""
        observed = rate.observations()
        return replace(observed, labels={ITEMS: rate.prompts}) if self._is_paired else observed

    def lists(self, column: str) -> list[list[str]]:
        """The entries of each cell in one of the detector's columns."""
        return [cell.split(SEPARATOR) if cell else [] for cell in self.table[column]]

    def caveat(self, pronouns: list[str]) -> str:
        """What the intervals for these pronouns hold for, where that is less than a reader would think."""
        sentences = []
        rows = self.answered & pd.Series(self.declared).isin(pronouns).to_numpy()
        people = {own: len(set(self._people[rows & (self.declared == own)])) for own in pronouns}
        too_few = [own for own in pronouns if 0 < people[own] < FEWEST]
        if not self.people_column:
            sentences.append("Each distinct text is taken to be about another person.")
        elif too_few:
            sentences.append(
                f"Fewer than {FEWEST} people use {listing(too_few)}, so that holds for those people only."
            )

        prompts = len(set(self._prompts[rows]) - {""})
        if 0 < prompts < MANY_PROMPTS:
            sentences.append(
                f"This rests on {count(prompts, 'prompt')}. Faults that only others bring out are missed."
            )
        return " ".join(sentences)


def judged_texts(manifest: Manifest, table: pd.DataFrame, corpus: Corpus) -> Judged | None:
    """None if the pronouns are not known, or the texts are not English."""
    declarations = declarations_of(manifest, corpus)
    return Judged(manifest, table, corpus, declarations) if declarations else None
