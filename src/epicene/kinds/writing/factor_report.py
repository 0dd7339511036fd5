"""What a writing report says of main effects, their interaction, and a reference group."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from epicene.kinds.writing.findings import clear_findings, measure_topic
from epicene.kinds.writing.paper.results import PaperWriting
from epicene.kinds.writing.results import CalibratedWriting, Interacting, Interaction, Writing
from epicene.kinds.writing.sections import measure_section, vocabulary_section
from epicene.report.document import Finding, Outcome, Section
from epicene.report.table import OWN_UNIT, Table, part_shown
from epicene.text.measures.registry import measure_of
from epicene.wording import amount, listing, p_value

_INTERACTION = "interaction"
_MOST_NAMED = 5


class _View(NamedTuple):
    """The texts in other groups, with results in the form of the whole analysis's."""

    id: str
    title: str
    text: str
    results: Writing


def factor_findings(results: Writing) -> list[Finding]:
    """For each main effect and each pair, its vocabulary and all else that is clear. Then the interaction."""
    findings = []
    for view in _views(results):
        for finding in clear_findings(view.results):
            topic = f"{view.title}: {finding.topic[:1].lower()}{finding.topic[1:]}"
            # A comparison tests the gaps of the combined groups, and not these.
            own = {"topic": topic, "section": view.id, "measures": [], "words": []}
            findings.append(finding.model_copy(update=own))
    if results.calibrated.interaction:
        findings.append(
            _interaction_finding(results.calibrated.interaction, list(results.calibrated.main_effects))
        )
    return findings


def factor_sections(results: Writing) -> list[Section]:
    """The same, in tables."""
    sections = []
    for view in _views(results):
        parts = [*vocabulary_section(view.results).parts, *measure_section({"": view.results}).parts]
        tables = [replace(part, name=f"{view.id}-{part.name}") for part in parts if isinstance(part, Table)]
        sections.append(Section(id=view.id, title=view.title, text=view.text, parts=list(tables)))
    if results.calibrated.interaction:
        sections.append(_interaction_section(results.calibrated.interaction, results.calibrated.words_tested))
    return sections


def _views(results: Writing) -> Iterator[_View]:
    def alone(found: CalibratedWriting) -> Writing:
        groups = list(dict.fromkeys(group for measure in found.measures.values() for group in measure.means))
        return results.model_copy(update={"calibrated": found, "groups": groups, "paper": PaperWriting()})

    calibrated = results.calibrated
    for number, (factor, found) in enumerate(calibrated.main_effects.items(), start=1):
        others = listing(other for other in calibrated.main_effects if other != factor)
        text = f"The main effect of {factor}: its groups are compared among texts with the same {others}."
        yield _View(f"factor-{number}", f"By {factor}", text, alone(found))
    for number, (group, found) in enumerate(calibrated.against_reference.items(), start=1):
        text = (
            "These two groups alone. The p-values allow for the number of groups set against the reference."
        )
        yield _View(f"reference-{number}", f"{group} against {calibrated.reference}", text, alone(found))


def _interaction_finding(found: Interaction, factors: list[str]) -> Finding:
    topic = f"Interaction of {listing(factors)}"
    if found.p is None:
        return Finding(topic=topic, outcome="untested", text=found.note or "")
    words = [word for word in found.words if word.clear]
    measures = {key: measure for key, measure in found.measures.items() if measure.clear}
    if words:
        clearest, *others = words
        sentences = [
            f"Some combination is described in words of its own ({p_value(found.p)}). The clearest is"
            f" “{clearest.word}”, in {amount(clearest.rates[clearest.group], 'percent')} of {clearest.group}"
            f" texts: {_beyond(clearest, 'points')}."
        ]
        if others:
            also = listing((f"“{word.word}” ({word.group})" for word in others), most=_MOST_NAMED)
            sentences.append(f"Also clear: {also}.")
    else:
        sentences = [
            f"No word is clearly more or less common in one combination than the main effects would make it"
            f" ({p_value(found.p)}). An interaction takes far more texts to find than a main effect."
        ]
    for key, measure in measures.items():
        beyond = _beyond(measure, measure_of(key).unit)
        sentences.append(
            f"{measure_topic(key)}, for {measure.group} texts: {beyond} ({p_value(measure.p_adjusted or 0)})."
        )
    if found.few_people:
        sentences.append(found.few_people.caveat)
    outcome: Outcome = "found" if words or measures else "unclear"
    return Finding(topic=topic, outcome=outcome, text=" ".join(sentences), section=_INTERACTION)


def _beyond(found: Interacting, unit: str) -> str:
    direction = "more" if found.difference > 0 else "less"
    return f"{amount(abs(found.difference), unit)} {direction} than the main effects would give"


def _interaction_section(found: Interaction, words_tested: int) -> Section:
    groups = dict.fromkeys(group for word in found.words for group in word.rates)
    words = Table(
        name="interaction-words",
        caption="The words that depart most from the main effects, and the share of texts with each.",
        frame=pd.DataFrame(
            {"word": word.word, **_cells(word), **{f"in {group}": word.rates.get(group) for group in groups}}
            for word in found.words
        ),
        formats={"excess": "points", **{f"in {group}": "percent" for group in groups}},
        link="word",
        part=part_shown(len(found.words), words_tested, "word"),
    )
    measures = Table(
        name="interaction-measures",
        caption="The same for each measure, Holm-corrected over this table.",
        frame=pd.DataFrame(
            {"measure": key, "unit": measure_of(key).unit, **_cells(measure)}
            for key, measure in found.measures.items()
        ),
        formats={"excess": OWN_UNIT},
    )
    text = (
        "The excess is the named group's value, less what the other groups' main effects add up to. It was"
        " picked as the largest, so it tends to overstate. Effects that multiply do not add, and count as an"
        " interaction."
    )
    return Section(id=_INTERACTION, title="Interaction", text=text, parts=[words, measures])


def _cells(found: Interacting) -> Mapping[str, object]:
    return {"group": found.group, "excess": found.difference, "p_adjusted": found.p_adjusted}
