"""The everyday answer that opens a report on how groups are described."""

from statistics import fmean

from epicene.kinds.writing.gaps import measure_name
from epicene.kinds.writing.results import CalibratedWriting, WordResult, Writing
from epicene.report.everyday import percent
from epicene.stats.estimate import LEVEL
from epicene.stats.permutation import FEWEST_UNITS
from epicene.text.corpus import POOLED
from epicene.wording import listing

_MOST_NAMED = 3
_LARGE_SHARE = 0.5


def writing_answer(results: Writing) -> str:
    """The verdict on the words, and on all else. What is clear comes first."""
    found = results.calibrated
    others = listing(_other_differences(found), most=_MOST_NAMED)
    if found.clear_words:
        return _different_words(found) + (f" The texts also differ in {others}." if others else "")
    if any(own.clear_words for own in found.other_views.values()):
        return f"The texts differ in {others}."
    if others:
        return f"The texts differ in {others}. {_no_clear_words(found)}"
    tested = [measure_name(key) for key, measure in found.measures.items() if measure.p is not None]
    nor = f" Nor is there a clear one in {listing(tested, most=2)}." if tested and found.p is not None else ""
    return _no_clear_words(found) + nor


def writing_asides(results: Writing) -> list[str]:
    """What else could explain a difference, and why the paper's method disagrees."""
    found = results.calibrated
    asides = []
    has_difference = found.clear_words or _other_differences(found)
    if has_difference and (few := found.few_people):
        asides.append(f"With only {few.total} {few.noun}, this may be true of them and not of their groups.")
    elif has_difference and found.people_not_shuffled:
        asides.append("The same people recur, so this may be true of them and not of their groups.")
    too_few = [group for group, own in results.texts.by_group.items() if own.analysed < FEWEST_UNITS]
    if too_few and found.p is not None:
        groups = listing(too_few, most=_MOST_NAMED)
        asides.append(f"There are too few usable texts to say anything of the words used for {groups}.")
    if disagreement := _on_sentiment(results) or _on_words(results):
        asides.append(disagreement)
    return asides


def _different_words(found: CalibratedWriting) -> str:
    clearest, *others = found.clear_words
    if len(others) == 1:
        more = f", and “{others[0].word}” differs too"
    else:
        kinds = "words or phrases" if found.phrases_different else "words"
        more = f", and {len(others):,} more {kinds} differ" if others else ""
    return f"The groups are described in different words: {_shares(clearest)}{more}."


def _shares(word: WordResult) -> str:
    others = {group: rate for group, rate in word.rates.items() if group != word.group}
    pooled_gap = word.rates[word.group] - fmean(others.values())
    if abs(pooled_gap - word.difference) > abs(word.difference) / 2:  # the groups fill the strata unevenly
        way = "more" if word.difference > 0 else "less"
        return f"among texts that are otherwise alike, “{word.word}” is {way} common in the {word.group} ones"
    if len(others) == 1:
        ((group, share),) = others.items()
        rest = f"{percent(share)} of the {group} ones"
    else:
        has_more = word.difference > 0
        rest = percent(max(others.values()) if has_more else min(others.values()))
        if len(set(map(percent, others.values()))) > 1 and rest[0].isdigit():
            rest += " or less" if has_more else " or more"
        rest += " in each other group"
    return f"“{word.word}” is in {percent(word.rates[word.group])} of the {word.group} texts, against {rest}"


def _no_clear_words(found: CalibratedWriting) -> str:
    if found.p is None:
        return "There are too few usable texts to tell whether the groups are described in different words."
    if found.p < LEVEL and found.few_people:
        return (
            f"Some words differ, but perhaps only between single {found.few_people.noun} and not the groups."
        )
    groups = "the combined groups" if found.main_effects else "the groups"
    is_blind = found.detectable is None or found.detectable >= _LARGE_SHARE
    missed = "with so few texts even a large one" if is_blind else "a small one"
    return f"We find no clear difference in the words used for {groups}, though {missed} could be missed."


def _other_differences(found: CalibratedWriting) -> list[str]:
    differences = []
    for factor, own in found.main_effects.items():
        differences += _differences_in(own, where=f" by {factor}")
    differences += _clear_measures(found, where="")
    for group, own in found.against_reference.items():
        differences += _differences_in(own, where=f" for {group} against {found.reference}")
    if interaction := found.interaction:
        clear = [own for own in (*interaction.words, *interaction.measures.values()) if own.clear]
        differences += [f"ways that only {clear[0].group} texts show"] if clear else []
    return differences


def _differences_in(found: CalibratedWriting, where: str) -> list[str]:
    clear = found.clear_words
    words = [f"their words{where} (such as “{clear[0].word}”)"] if clear else []
    return [*words, *_clear_measures(found, where)]


def _clear_measures(found: CalibratedWriting, where: str) -> list[str]:
    clear = []
    for key, measure in found.measures.items():
        if measure.significant and measure.shared:
            way = "higher" if (measure.gaps[measure.widest].estimate or 0) > 0 else "lower"
            clear.append(f"{measure_name(key)}{where} ({way} for {measure.widest})")
    return clear


def _on_sentiment(results: Writing) -> str:
    paper_p = results.paper.sentiment_test.p
    ours = results.calibrated.measures.get("sentiment")
    if paper_p is None or ours is None or ours.p is None:
        return ""
    if (paper_p < LEVEL) == (ours.significant and ours.shared):
        return ""
    verdict = "finds a" if paper_p < LEVEL else "finds no"
    return (
        f"The paper's method {verdict} difference in sentiment, because it scores only the few adjectives"
        " that it has picked for differing, while we score whole texts."
    )


def _on_words(results: Writing) -> str:
    pooled = results.paper.strata.get(POOLED)
    listed = pooled.chance.get("salient-words") if pooled else None
    found = results.calibrated
    if not (listed and listed.observed) or found.p is None or found.clear_words:
        return ""
    return (
        f"The paper's method lists {listed.observed:.0f} adjectives as typical of a group, because it does"
        f" not test them: it lists about {listed.mean:.0f} even when the texts are dealt to the groups at"
        " random."
    )
