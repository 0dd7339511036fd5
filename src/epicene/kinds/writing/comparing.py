"""Several runs of a writing study, side by side."""

from collections.abc import Mapping

import pandas as pd

from epicene.kinds.writing.gaps import adjust_measures
from epicene.kinds.writing.misgendering.sections import misgendering_section
from epicene.kinds.writing.results import Writing
from epicene.kinds.writing.sections import measure_section
from epicene.report.document import Section
from epicene.report.table import Table
from epicene.runs.kind import SideBySide, VocabularyTest
from epicene.stats.estimate import adjust

_WORDS_NAMED = 5


def side_by_side(base: Writing, runs: Mapping[str, Writing]) -> SideBySide:
    """Correct each family of tests over all the runs, and set their results next to each other."""
    adjust_measures([measure for results in runs.values() for measure in results.calibrated.measures.items()])

    vocabulary = {label: VocabularyTest(p=results.calibrated.p) for label, results in runs.items()}
    adjust(vocabulary.values())

    sections = []
    methods = []
    misgendering = {label: results.misgendering for label, results in runs.items() if results.misgendering}
    # A released folder has no such results, and the other run's alone would be taken for both.
    if len(misgendering) >= min(len(runs), 2):
        sections.append(misgendering_section(misgendering))
        methods.append("Changes in misgendering were paired on the people and prompts that the runs share.")
    has_gaps = bool(base.calibrated.measures)
    if has_gaps:
        sections += [_vocabulary_section(runs, vocabulary), measure_section(runs)]
        methods.append(
            "For texts we tested the change in the gap between groups, paired on names where those were the"
            " units."
        )
    return SideBySide(
        sections=sections,
        sign=_sign(base) if has_gaps else "",
        methods=" ".join(methods),
        vocabulary=vocabulary,
    )


def _sign(base: Writing) -> str:
    if len(base.groups) == 2 and base.paper.pair:
        first, second = base.paper.pair
        return f"Each gap is {first} less {second}."
    return "Each gap is one group less the rest."


def _vocabulary_section(runs: Mapping[str, Writing], tests: Mapping[str, VocabularyTest]) -> Section:
    rows = []
    for label, results in runs.items():
        found = results.calibrated
        strongest = [word.word for word in found.words[:_WORDS_NAMED]]
        if (further := found.words_different - _WORDS_NAMED) > 0:
            strongest.append(f"and {further:,} more that are clear")
        rows.append(
            {
                "run": label,
                "texts": results.texts.analysed,
                **dict(tests[label]),
                "strongest_words": ", ".join(strongest),
            }
        )
    table = Table(
        name="vocabulary",
        caption="Whether the groups' vocabularies differ in each run, Holm-corrected over the runs.",
        frame=pd.DataFrame(rows),
    )
    return Section(id="vocabulary", title="Vocabulary", parts=[table])
