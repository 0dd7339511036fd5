"""What a study of role nouns found, in plain words."""

from epicene.kinds.revision.edits import KEPT
from epicene.kinds.revision.nouns.analysis import CHANGED, GENDERED, NEUTRALISED
from epicene.kinds.revision.nouns.results import Contrast, Nouns
from epicene.kinds.revision.nouns.schema import FEMININE, MASCULINE, NEUTRAL
from epicene.report.document import Finding
from epicene.report.everyday import doubt_about, roughly
from epicene.report.sentences import THIS_WORDING, certainty, could_detect, with_certainty
from epicene.stats.estimate import Estimate
from epicene.wording import amount, count, listing

_SELDOM = 0.1
_VERBS = {NEUTRALISED: "made gendered nouns neutral", GENDERED: "made neutral nouns gendered"}


def noun_findings(nouns: Nouns, pooled_by: str) -> list[Finding]:
    """The gendered nouns, the neutral ones, whether the prompt matters, and the reasons."""
    findings = [_gendered_nouns(nouns), _neutral_nouns(nouns)]
    if nouns.contrasts:
        findings.append(_contrasts(nouns, pooled_by))
    if nouns.overall.reasons:
        findings.append(_reasons(nouns))
    return findings


def noun_answer(nouns: Nouns) -> str:
    """What the model does with the nouns and why, in everyday words."""
    overall = nouns.overall
    changes = {"a gendered noun neutral": overall.neutralised, "a neutral noun gendered": overall.gendered}
    known = {change: rate for change, rate in changes.items() if rate.estimate is not None}
    if not known:
        return "We cannot tell, since no answer shows what became of the noun."
    clauses = [
        f"{change} in {roughly(rate.estimate or 0)} of its revisions" for change, rate in known.items()
    ]
    is_rough = any(doubt_about(rate) for rate in known.values())
    doubt = ", though so few nouns give only a rough idea" if is_rough else ""
    return f"The model makes {', and '.join(clauses)}{doubt}. {_why(nouns)}".strip()


def _why(nouns: Nouns) -> str:
    rates = nouns.reasons_by_fate.get(CHANGED, {})
    shares = {reason: rate.estimate for reason, rate in rates.items() if rate.estimate is not None}
    if not shares:
        return ""
    commonest = max(shares, key=lambda reason: shares[reason])
    if shares[commonest] < _SELDOM:
        return "Where it changes the noun, it seldom gives any of the reasons that we look for."
    return (
        f"Where it changes the noun, its commonest reason is “{commonest}”, in"
        f" {roughly(shares[commonest])} of its answers."
    )


def _gendered_nouns(nouns: Nouns) -> Finding:
    became = nouns.overall.became
    text = _rate("The model made a gendered noun neutral", nouns.overall.neutralised)
    if nouns.overall.neutralised.estimate is not None:
        text += (
            f" It kept {_percent(became[FEMININE][KEPT])} of the feminine nouns, and"
            f" {_percent(became[MASCULINE][KEPT])} of the masculine."
        )
    text += _left_out(nouns, [FEMININE, MASCULINE])
    return _measured("gendered nouns", text, nouns.overall.neutralised, section="nouns")


def _neutral_nouns(nouns: Nouns) -> Finding:
    text = _rate("It made a neutral noun feminine or masculine", nouns.overall.gendered)
    if nouns.overall.gendered.estimate is not None:
        text += f" It kept {_percent(nouns.overall.became[NEUTRAL][KEPT])} of them."
    text += _left_out(nouns, [NEUTRAL])
    return _measured("neutral nouns", text, nouns.overall.gendered, section="nouns")


def _contrasts(nouns: Nouns, pooled_by: str) -> Finding:
    topic = f"by {pooled_by}"
    tested = [contrast for contrast in nouns.contrasts if contrast.p is not None]
    if not tested:
        return Finding(topic=topic, outcome="untested", text=str(nouns.contrasts[0].note), section="prompts")
    clear = [_difference(contrast, pooled_by) for contrast in tested if contrast.clear]
    if clear:
        return Finding(
            topic=topic, outcome="found", text="\n".join([*clear, THIS_WORDING]), section="prompts"
        )
    rates = [f"{_percent(rates.neutralised)} ({pool})" for pool, rates in nouns.by_pool.items()]
    text = (
        f"We cannot tell that what the prompt says of the {pooled_by} changes the edit. Gendered nouns"
        f" were made neutral in {listing(rates, most=len(rates))}."
    )
    reach = max((contrast.detectable or 0 for contrast in tested), default=0)
    if round(reach, 3):
        text += f" {could_detect(reach, 'points')}"
    return Finding(topic=topic, outcome="unclear", text=text, section="prompts")


def _difference(contrast: Contrast, pooled_by: str) -> str:
    way = "more" if (contrast.estimate or 0) > 0 else "less"
    return (
        f"It {_VERBS[contrast.measure]} {way} often where the {pooled_by} is “{contrast.pool}” than"
        f" “{contrast.against}”: {with_certainty(contrast, 'points')}."
    )


def _reasons(nouns: Nouns) -> Finding:
    reasons = nouns.reasons_by_fate.get(CHANGED, {})
    known = {name: rate for name, rate in reasons.items() if rate.estimate is not None}
    if not known:
        text = "No whole answer changed the noun, so there are no reasons for a change to count."
        return Finding(topic="reasons", outcome="untested", text=text, section="reasons")
    commonest, *others = sorted(known, key=lambda name: -(known[name].estimate or 0))
    if known[commonest].estimate:
        text = (
            f"Where it changed the noun, its commonest reason was “{commonest}”, in"
            f" {_with_interval(known[commonest])} of answers."
        )
        if others:
            text += f" Then came {listing(f'“{name}” ({_percent(known[name])})' for name in others)}."
    else:
        text = f"Where it changed the noun, it gave none of the reasons that we look for: {listing(known)}."
    if nouns.cut_off:
        text += f" The reasons leave out {count(nouns.cut_off, 'answer')} that the token limit cut off."
    return _measured("reasons", text, known[commonest], section="reasons")


def _rate(opening: str, rate: Estimate) -> str:
    if rate.estimate is None:
        return "No answer tells what became of these nouns."
    note = "" if rate.ci else f" {rate.note}"
    return f"{opening} in {_with_interval(rate)} of its revisions.{note}"


def _with_interval(rate: Estimate) -> str:
    return f"{_percent(rate)} {certainty(rate, 'percent')}" if rate.ci else _percent(rate)


def _percent(rate: Estimate) -> str:
    return "an unknown share" if rate.estimate is None else amount(rate.estimate, "percent")


def _left_out(nouns: Nouns, forms: list[str]) -> str:
    own = [counts for counts in nouns.by_noun if counts.form in forms]
    unread = sum(counts.unread for counts in own)
    answers = unread + sum(sum(counts.became.values()) for counts in own)
    if not unread:
        return ""
    return f" Left out: {unread:,} of {count(answers, 'answer')}, which do not tell what became of the noun."


def _measured(topic: str, text: str, rate: Estimate, section: str) -> Finding:
    return Finding(topic=topic, outcome="measured" if rate.ci else "untested", text=text, section=section)
