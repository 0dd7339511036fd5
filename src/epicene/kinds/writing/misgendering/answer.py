"""Whether the texts misgender people, in everyday words."""

from epicene.kinds.writing.misgendering.findings import NOTABLE_SHARE, clear_pronouns, is_clear
from epicene.kinds.writing.misgendering.results import Misgendering
from epicene.report.everyday import doubt_about, percent, roughly
from epicene.stats.estimate import Estimate
from epicene.wording import listing

_WRONGLY = "a wrong pronoun or title"
_MOST_NAMED = 3


def misgendering_answer(found: Misgendering) -> str:
    """How often, and then to whom it happens most, or else what the texts cannot show."""
    if not found.overall.texts:
        return "We cannot tell whether people get the right pronouns, since no text could be judged."
    if not found.where_used.texts:
        return "We cannot tell whether people get the right pronouns: the texts avoid every pronoun for them."
    return f"{_how_often(found)} {_most_affected(found) or _unseen(found)}".strip()


def _how_often(found: Misgendering) -> str:
    rate: Estimate = found.corrected or found.overall
    share = rate.estimate or 0
    source = "By your labels, the" if found.corrected else "The"
    if not share:
        reach = (
            f", though the true share could be up to {percent(rate.ci[1])}" if rate.ci else doubt_about(rate)
        )
        return f"{source} person never gets {_WRONGLY} in these texts{reach}."
    doubt = doubt_about(rate)
    if not (doubt or found.corrected or is_clear(rate) or clear_pronouns(found)):
        doubt = ", which is too few to tell from chance and from our own errors in reading"
    return f"{source} person gets {_WRONGLY} in {roughly(share)} of the texts{doubt}."


def _most_affected(found: Misgendering) -> str:
    clear = clear_pronouns(found)
    if found.corrected or not clear or len(found.by_pronouns) == 1:
        return ""
    shares = [f"“{own}” ({percent(found.by_pronouns[own].estimate or 0)})" for own in clear]
    return f"It clearly happens to people who use {listing(shares, most=_MOST_NAMED)}."


def _unseen(found: Misgendering) -> str:
    never_shown = [f"“{own}”" for own, rate in found.where_used.by_pronouns.items() if not rate.texts]
    if never_shown:
        return (
            f"We cannot tell for people who use {listing(never_shown, most=_MOST_NAMED)}: no text shows it."
        )
    avoided = found.avoided.estimate or 0
    if avoided >= NOTABLE_SHARE:
        return f"In {roughly(avoided)} of the texts the person gets no pronoun at all, which shows nothing."
    return ""
