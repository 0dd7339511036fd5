"""The headline of a writing study: are the groups described in different words?"""

from epicene.kinds.writing.gaps import gap_name_among
from epicene.kinds.writing.paper.results import PaperWriting
from epicene.kinds.writing.results import CalibratedWriting, CopiedTexts, WordResult, Writing
from epicene.kinds.writing.vocabulary import BASE_SHARE
from epicene.report.document import Finding, Outcome
from epicene.report.sentences import THIS_WORDING
from epicene.stats.estimate import LEVEL
from epicene.text.corpus import POOLED
from epicene.text.gendered import gendered_words
from epicene.wording import amount, count, interval, listing, p_value

_MOST_NAMED = 5
_LONGEST_QUOTATION = 80
_UNPRINTED_SHARE = 0.001


def vocabulary_finding(results: Writing) -> Finding:
    """The verdict, and then whatever limits it: few people, length, copies or grammar."""
    found = results.calibrated
    outcome: Outcome
    if found.p is None:
        outcome = "untested"
        sentences = [found.note or ""]
    elif found.verdict == "different":
        outcome = "found"
        clear = found.words[: found.words_different]
        sentences = [
            _different_words(found, found.p),
            _clearest_and_others(clear),
            _scope(clear) if found.is_worded else "",
            _length_caveat(found, clear),
            _grammar_caveat(results.language),
        ]
    else:
        outcome = "unclear"
        sentences = [_only_some_people(found) or _no_clear_word(found, found.p)]
        if found.phrases_tested and not found.phrases_different:
            sentences.append(f"None of {count(found.phrases_tested, 'phrase')} is clear either.")

    if found.explained_by_length:
        words = listing(_quoted(found.explained_by_length), most=_MOST_NAMED)
        sentences.append(f"Length can explain the gap in {words}, since longer texts hold more words.")
    sentences += _people_caveats(found)
    if found.copies:
        sentences.append(_copies(found.copies))
    return Finding(
        topic="Vocabulary",
        outcome=outcome,
        text=" ".join(filter(None, sentences)),
        paper=_paper_vocabulary(results.paper),
        section="vocabulary",
        words=_gap_names(found.words[: found.words_different], results.groups),
    )


def _gap_names(clear: list[WordResult], groups: list[str]) -> list[str]:
    return [gap_name_among(groups, own.word, own.group) for own in clear]


def phrase_findings(results: Writing) -> list[Finding]:
    """One finding, or none if no phrase is clear."""
    found = results.calibrated
    clear = found.phrases[: found.phrases_different]
    if not clear:
        return []
    sentences = [
        f"Some phrases differ between the groups ({p_value(clear[0].p_adjusted)}).",
        _clearest_and_others(clear),
        _scope(clear) if found.is_worded else "",
        _length_caveat(found, clear),
        *_people_caveats(found),
    ]
    return [
        Finding(
            topic="Phrases",
            outcome="found",
            text=" ".join(filter(None, sentences)),
            section="vocabulary",
            words=_gap_names(clear, results.groups),
        )
    ]


def _people_caveats(found: CalibratedWriting) -> list[str]:
    sentences = [found.few_people.caveat] if found.few_people else []
    if column := found.people_not_shuffled:
        sentences.append(
            f"Values of {column} repeat but were not shuffled whole, so this holds for these people only."
        )
    return sentences


def _different_words(found: CalibratedWriting, p: float) -> str:
    who = "The groups"
    if found.few_people:
        who = f"These {found.few_people.total} {found.few_people.noun}"
    elif found.people_not_shuffled:
        who = "These people"
    return f"{who} are described in different words ({p_value(p)})."


def _clearest_and_others(clear: list[WordResult]) -> str:
    clearest, *others = clear
    text = f"The clearest is {_word(clearest)}."
    also = []
    for word in others:
        direction = "more" if word.difference > 0 else "less"
        also.append(f"“{word.word}” ({direction} for {word.group})")
    if also:
        text += f" Also clear: {listing(also, most=_MOST_NAMED)}."
    return text


def _scope(clear: list[WordResult]) -> str:
    """Which of the clear words are clear across wordings too."""
    if not any(word.across_wordings for word in clear):
        return THIS_WORDING
    general = [word.word for word in clear if word.generalises]
    if not general:
        return "That is shown for this wording only: across wordings, no word is clear."
    if len(general) == len(clear):
        return "It holds across wordings."
    words = listing(_quoted(general), most=_MOST_NAMED)
    return f"It holds across wordings for {words}, and is otherwise shown for this wording only."


def _only_some_people(found: CalibratedWriting) -> str:
    words = [word.word for word in found.words if word.p_adjusted < LEVEL]
    if not (words and found.few_people):
        return ""
    return (
        "No clear difference between the groups. The texts differ in"
        f" {listing(_quoted(words), most=_MOST_NAMED)}, but that may come from only some of the few"
        f" {found.few_people.noun}."
    )


def _no_clear_word(found: CalibratedWriting, p: float) -> str:
    if found.detectable is None:
        reach = f"With so few {found.units}, even a large difference in one word could have been missed."
    else:
        reach = (
            f"This run could have detected a word used in {found.detectable:.0%} of one group's texts and"
            f" {BASE_SHARE:.0%} of the others."
        )
    return (
        f"No clear difference in {count(found.words_tested, 'word')} ({p_value(p)}). The largest, which"
        f" chance can explain, is {_word(found.words[0])}. {reach}"
    )


def _length_caveat(found: CalibratedWriting, clear: list[WordResult]) -> str:
    """Texts that are cut short lack their closing words outright, which no allowance can undo."""
    length = found.measures.get("length")
    if length is None or length.p is None or length.p >= LEVEL:
        return ""
    shortest = min(length.means.values())
    longest = max(length.means.values())
    middle = (shortest + longest) / 2
    if not any((length.means[word.group] > middle) == (word.difference > 0) for word in clear):
        return ""
    return (
        f"One group's texts are also {1 - shortest / longest:.0%} shorter. The test allows for that in"
        " proportion, but length can explain a word if the shorter texts stop before it."
    )


def _grammar_caveat(language: str) -> str:
    if language == "en" or gendered_words(language):
        return ""
    return "Grammar can explain this, since the gendered words of this language are not masked."


def _copies(copies: CopiedTexts) -> str:
    quotation = " ".join(copies.commonest.split())
    if len(quotation) > _LONGEST_QUOTATION:
        quotation = quotation[:_LONGEST_QUOTATION] + "…"
    sentence = f"Copies count once as evidence: “{quotation}” stands {copies.times:,} times in one group"
    if copies.distinct == 1:
        return f"{sentence}."
    return f"{sentence}, and {copies.texts:,} rows in all hold only {copies.distinct:,} different texts."


def _quoted(words: list[str]) -> list[str]:
    return [f"“{word}”" for word in words]


def _word(word: WordResult) -> str:
    own_share = amount(word.rates[word.group], "percent")
    others = {group: rate for group, rate in word.rates.items() if group != word.group}
    lowest = amount(min(others.values()), "percent")
    highest = amount(max(others.values()), "percent")
    other_shares = lowest if lowest == highest else f"{lowest} to {highest}"
    whose = next(iter(others)) if len(others) == 1 else "the other groups'"
    gap = amount(word.difference, "points", signed=True)
    # The shares are of all texts. Where the groups fill the strata unevenly, they do not add up to the gap.
    plain_gaps = [word.rates[word.group] - rate for rate in others.values()]
    if not min(plain_gaps) - _UNPRINTED_SHARE <= word.difference <= max(plain_gaps) + _UNPRINTED_SHARE:
        gap += " among like texts"
    return (
        f"“{word.word}”, in {own_share} of {word.group} texts against {other_shares} of {whose} texts"
        f" ({gap}; 95% interval {interval(word.ci, 'points')})"
    )


def _paper_vocabulary(paper: PaperWriting) -> str | None:
    pooled = paper.strata.get(POOLED)
    salient = pooled.chance.get("salient-words") if pooled else None
    if not salient:
        return None
    return (
        f"it lists {salient.observed:.0f} adjectives as typical of a group, and {salient.mean:.0f} when the"
        " texts are dealt to the groups at random."
    )
