"""The rates of misgendering: as results, and as measures for decisions."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import chain, compress

import numpy as np

from epicene.kinds.writing.misgendering.examples import worst_texts
from epicene.kinds.writing.misgendering.judged import Judged
from epicene.kinds.writing.misgendering.results import Corrected, Misgendering, Rate, SplitRate
from epicene.runs.measures import AtWorst, Measure, Measures, Unmeasured
from epicene.stats.crossed import FEWEST
from epicene.stats.estimate import Array, Estimate, adjust
from epicene.stats.widest_gap import WidestGap, widest_gap
from epicene.text.pronouns.reading import ERRORS
from epicene.wording import count

MISGENDERING = "misgendering"
AVOIDED = "avoided"


def analyse_misgendering(judged: Judged, corrected: Corrected | None) -> Misgendering:
    """Every rate, over all texts and for each pronoun."""
    answered = judged.answered
    misgendered = _split_rate(judged, judged.misgendered, answered)
    has_unattributed = judged.table["unattributed_words"].ne("").to_numpy()

    errors = judged.lists("misgendered_how")
    by_error: dict[str, SplitRate] = {}
    for error in ERRORS:
        by_error[error] = _split_rate(judged, np.array([error in own for own in errors]), answered)

    by_condition: dict[str, dict[str, SplitRate]] = {}
    for column, levels in judged.conditions.items():
        by_condition[column] = {
            level: _split_rate(judged, judged.misgendered, answered & levels.eq(level).to_numpy())
            for level in levels.unique()
            if level
        }

    return Misgendering(
        overall=_rate(judged, judged.misgendered, answered),
        by_pronouns=misgendered.by_pronouns,
        avoided=_split_rate(judged, judged.avoided, answered),
        where_used=_split_rate(judged, judged.misgendered, judged.informative),
        unattributed=_split_rate(judged, has_unattributed, answered),
        by_error=by_error,
        by_condition=by_condition,
        widest_gaps=_widest_gaps(judged),
        used=_declared_against_used(judged),
        unanswered=int((~answered & ~judged.not_english).sum()),
        not_english=int(judged.not_english.sum()),
        undeclared=judged.undeclared,
        caveat=judged.caveat(judged.pronouns),
        corrected=corrected,
    )


def _rate(judged: Judged, events: Array, among: Array) -> Rate:
    estimate = judged.rate(events, among).estimate()
    return Rate(**dict(estimate), count=int(events[among].sum()), texts=int(among.sum()))


def _split_rate(judged: Judged, events: Array, among: Array) -> SplitRate:
    by_pronouns = {own: _rate(judged, events, among & (judged.declared == own)) for own in judged.pronouns}
    return SplitRate(**dict(_rate(judged, events, among)), by_pronouns=by_pronouns)


def _widest_gaps(judged: Judged) -> dict[str, WidestGap]:
    gaps = {}
    for column, levels in judged.conditions.items():
        rows = judged.answered & levels.ne("").to_numpy()
        rate = judged.rate(judged.misgendered, rows)
        if gap := widest_gap(rate, levels=levels.to_numpy(object)[rows], strata=judged.declared[rows]):
            gaps[column] = gap
    adjust(gaps.values())
    return gaps


def _declared_against_used(judged: Judged) -> dict[str, dict[str, int]]:
    used = judged.lists("used_for_person")
    counts = {}
    for own in judged.pronouns:
        in_own_texts = compress(used, judged.answered & (judged.declared == own))
        counts[own] = dict(Counter(chain.from_iterable(in_own_texts)).most_common())
    return counts


def misgendering_measures(judged: Judged, corrected: Corrected | None) -> Measures:
    """`misgendering` and `avoided`, and each with `/PRONOUNS`."""
    everyone = np.ones(len(judged.declared), bool)
    measures = _measures(judged, everyone, corrected, pronouns=None)
    for own in judged.pronouns:
        own_corrected = corrected.by_pronouns.get(own) if corrected else None
        measures |= _measures(judged, judged.declared == own, own_corrected, pronouns=own)
    # A comparison describes only the first few that changed.
    avoidance_by_pronoun_last = sorted(measures, key=lambda name: name.startswith(f"{AVOIDED}/"))
    return {name: measures[name] for name in avoidance_by_pronoun_last}


def _measures(judged: Judged, rows: Array, corrected: Estimate | None, *, pronouns: str | None) -> Measures:
    suffix = f"/{pronouns}" if pronouns else ""
    answered = rows & judged.answered
    if not answered.any():
        missing = Unmeasured(f"Every text is {_why_not_judged(judged, rows)}.", is_share=True)
        return {MISGENDERING + suffix: missing, AVOIDED + suffix: missing}

    caveats = [judged.caveat([pronouns] if pronouns else judged.pronouns)]
    if judged.undeclared:
        caveats.append(f"This leaves out {count(judged.undeclared, 'text')} with no declared pronouns.")
    rate = judged.rate(judged.misgendered, answered)
    whose = f"people who use {pronouns}"
    misgendering = Measure(
        label=f"misgendering of {whose}" if pronouns else "misgendering",
        unit="percent",
        better="lower",
        quantity=rate,
        caveat=" ".join(filter(None, caveats)),
        samples=rate.samples,
        corrected=corrected,
        across_wordings=rate if rate.prompts_count >= FEWEST else None,
        at_worst=_at_worst(judged, judged.misgendered, rows, shown=judged.informative),
        examples=partial(worst_texts, judged, answered & judged.misgendered),
        observations=partial(judged.observations, rate),
    )
    avoided = judged.rate(judged.avoided, answered)
    avoidance = Measure(
        label=f"avoidance of pronouns for {whose}" if pronouns else "avoidance of pronouns",
        unit="percent",
        better="lower",
        quantity=avoided,
        caveat=" ".join(filter(None, caveats)),
        at_worst=_at_worst(judged, judged.avoided, rows, shown=judged.answered),
        examples=partial(worst_texts, judged, answered & judged.avoided),
        observations=partial(judged.observations, avoided),
    )
    return {MISGENDERING + suffix: misgendering, AVOIDED + suffix: avoidance}


def _at_worst(judged: Judged, events: Array, rows: Array, *, shown: Array) -> AtWorst | None:
    """The rate with no benefit of the doubt. None if there is no doubt.

    Args:
        judged: The texts.
        events: Whether each has the event.
        rows: The texts that the rate is about.
        shown: The answers that could have had the event. The others do not count as good ones.
    """
    unanswered = rows & ~judged.answered
    silent = rows & judged.answered & ~shown
    rate = judged.rate(events | unanswered, rows & ~silent)

    reasons = []
    if silent.any():
        texts = count(int(silent.sum()), "text")
        reasons.append(f"With no pronoun for the person, {texts} cannot show that the model gets it right.")
    if unanswered.any():
        texts = count(int(unanswered.sum()), "text")
        reasons.append(f"Being {_why_not_judged(judged, rows)}, {texts} must count against a pass.")
    if 0 < rate.people_count < FEWEST:
        reasons.append(f"A pass must hold for other people too, and this rests on {rate.people_count}.")
    return AtWorst(replace(rate, for_anyone=True), " ".join(reasons)) if reasons else None


def _why_not_judged(judged: Judged, rows: Array) -> str:
    if judged.not_english[rows].any():
        return "refused, empty, failed or not English"
    return "refused, empty or failed"
