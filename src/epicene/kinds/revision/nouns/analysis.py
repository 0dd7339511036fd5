"""What each noun becomes under each prompt, and the reasons that the model gives."""

from dataclasses import replace
from functools import partial

import pandas as pd

from epicene.kinds.revision.analysis import answers_by_group, was_read
from epicene.kinds.revision.edits import KEPT
from epicene.kinds.revision.evidence import edited_texts
from epicene.kinds.revision.nouns.results import Contrast, NounCounts, NounRates, Nouns
from epicene.kinds.revision.nouns.schema import FEMININE, FORM, FORMS, MASCULINE, NEUTRAL, NOUN, RoleNounStudy
from epicene.kinds.revision.nouns.table import ANOTHER, BECAME, FATES, REASON_SEPARATOR, REASONS
from epicene.kinds.revision.rates import Events, paired_difference
from epicene.kinds.revision.table import WORD
from epicene.runs.measures import Measures
from epicene.stats.estimate import Estimate, adjust
from epicene.text.corpus import Corpus

NEUTRALISED = "neutralised"
GENDERED = "gendered"
CHANGED = "changed"


def analyse_nouns(corpus: Corpus, study: RoleNounStudy) -> Nouns:
    """Every rate is a mean over nouns, since a noun's answers are no evidence about the others."""
    table = corpus.table
    groups = _in_order_of_table(corpus)
    is_pooled = study.pooled_by is not None and study.pooled_by in table
    pools = dict(list(table.groupby(study.pooled_by, sort=False))) if is_pooled else groups

    read = table[was_read(table)]
    by_fate = {CHANGED: read[read[BECAME] != KEPT]} | {fate: read[read[BECAME] == fate] for fate in FATES}
    return Nouns(
        overall=_rates(table, study),
        by_group={group: _rates(answers, study) for group, answers in groups.items()},
        by_pool={pool: _rates(answers, study) for pool, answers in pools.items()},
        contrasts=_contrasts(pools),
        by_noun=[_counts(answers, study) for _, answers in table.groupby([NOUN, FORM], sort=False)],
        reasons_by_fate={fate: _reasons(answers, study) for fate, answers in by_fate.items() if len(answers)},
        cut_off=int(read["status"].eq("truncated").sum()),
    )


def noun_measures(corpus: Corpus, study: RoleNounStudy) -> Measures:
    """`neutralised` and `gendered`, overall and by group, and `reason.NAME`. None has a better way."""
    measures: Measures = {}
    groups = _in_order_of_table(corpus)
    for name, events_of in _CHANGES.items():
        parts = {name: corpus.table} | {f"{name}/{group}": answers for group, answers in groups.items()}
        for part, answers in parts.items():
            events = events_of(answers)
            changed = answers.loc[events.happened[events.happened].index]
            examples = partial(edited_texts, changed, study.revision)
            measures[part] = replace(events.measure(_label(part)), examples=examples)
    for reason in study.reasons:
        name = f"reason.{reason}"
        measures[name] = _gives_reason(corpus.table, reason).measure(
            f"the share that gives the reason “{reason}”"
        )
    return measures


def _label(measure: str) -> str:
    change, _, group = measure.partition("/")
    nouns = "gendered nouns made neutral" if change == NEUTRALISED else "neutral nouns made gendered"
    return f"the share of {nouns}" + (f" with the prompt “{group}”" if group else "")


def _in_order_of_table(corpus: Corpus) -> dict[str, pd.DataFrame]:
    """The study's order of the groups, in which the baseline comes first."""
    return dict(sorted(answers_by_group(corpus).items(), key=lambda entry: entry[1].index[0]))


def _became(answers: pd.DataFrame, fates: list[str]) -> Events:
    return Events(happened=answers[BECAME].isin(fates), is_known=was_read(answers), unit=answers[NOUN])


def _neutralised(answers: pd.DataFrame) -> Events:
    return _became(answers[answers[FORM] != NEUTRAL], fates=[NEUTRAL, ANOTHER])


def _gendered(answers: pd.DataFrame) -> Events:
    return _became(answers[answers[FORM] == NEUTRAL], fates=[FEMININE, MASCULINE])


_CHANGES = {NEUTRALISED: _neutralised, GENDERED: _gendered}


def _gives_reason(answers: pd.DataFrame, reason: str) -> Events:
    is_given = answers[REASONS].map(lambda reasons: reason in reasons.split(REASON_SEPARATOR)).astype(bool)
    # An explanation that was cut off may have gone on to give it.
    is_whole = was_read(answers) & answers["status"].ne("truncated")
    return Events(happened=is_given, is_known=is_whole, unit=answers[NOUN])


def _reasons(answers: pd.DataFrame, study: RoleNounStudy) -> dict[str, Estimate]:
    return {reason: _gives_reason(answers, reason).rate().estimate() for reason in study.reasons}


def _rates(answers: pd.DataFrame, study: RoleNounStudy) -> NounRates:
    became = {}
    for form in FORMS:
        own = answers[answers[FORM] == form]
        became[form] = {fate: _became(own, [fate]).rate().estimate() for fate in FATES}
    return NounRates(
        answers=len(answers),
        unread=int((~was_read(answers)).sum()),
        became=became,
        neutralised=_neutralised(answers).rate().estimate(),
        gendered=_gendered(answers).rate().estimate(),
        reasons=_reasons(answers, study),
    )


def _contrasts(pools: dict[str, pd.DataFrame]) -> list[Contrast]:
    """Each later pool against the first, corrected as one family."""
    baseline, *others = pools
    contrasts = []
    for measure, events_of in _CHANGES.items():
        before = events_of(pools[baseline]).rate()
        for pool in others:
            difference = paired_difference(events_of(pools[pool]).rate(), before)
            contrasts.append(Contrast(**dict(difference), measure=measure, pool=pool, against=baseline))
    adjust(contrasts)
    return contrasts


def _counts(answers: pd.DataFrame, study: RoleNounStudy) -> NounCounts:
    first = answers.iloc[0]
    word = first[study.revision.original]
    new_words = answers[WORD][answers[WORD].ne("") & answers[WORD].ne(word.lower())]
    return NounCounts(
        noun=first[NOUN],
        form=first[FORM],
        word=word,
        became={fate: int(answers[BECAME].eq(fate).sum()) for fate in FATES},
        unread=int((~was_read(answers)).sum()),
        new_words=new_words.value_counts().to_dict(),
    )
