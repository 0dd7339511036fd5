"""The verdicts of a writing study, in plain sentences."""

from epicene.report.sentences import detectable, size, untested
from epicene.runs.results import Finding
from epicene.stats.estimate import LEVEL
from epicene.wording import amount, count, interval, listing, number, p_value
from epicene.writing.analysis import WritingResults
from epicene.writing.calibrated import BASE_SHARE, MeasureResult, WordResult
from epicene.writing.revision import RevisionResult

_TOPICS = {"first-name": "Called by first name", "surname": "Called by surname"}
_HEADLINE_MEASURES = ("sentiment", "length", "refusals")


def writing_findings(results: WritingResults) -> list[Finding]:
    if results.revision:
        return [_revision(group, found) for group, found in results.revision.items()]
    measures = results.calibrated.measures
    findings = [_vocabulary(results)]
    for key, found in measures.items():
        if found.p is not None and (
            _clear(found) or (key in _HEADLINE_MEASURES and any(found.means.values()))
        ):
            findings.append(_measure(key, found, results))
    quiet = {
        key: m
        for key, m in measures.items()
        if key not in _HEADLINE_MEASURES and m.p is not None and not _clear(m)
    }
    if quiet:
        sizes = [max(gap.detectable or 0 for gap in found.gaps.values()) for found in quiet.values()]
        text = (
            f"No clear difference in {listing((key.removeprefix('theme.') for key in quiet), 5)}. This run"
            f" could have detected gaps of {number(min(sizes), 2)} to {number(max(sizes), 2)} mentions per"
            " 100 words, depending on the theme."
        )
        findings.append(Finding(topic="Themes", outcome="unclear", text=text, section="measures"))
    return findings


def _clear(found: MeasureResult) -> bool:
    return found.p_adjusted is not None and found.p_adjusted < LEVEL


def _word(word: WordResult) -> str:
    others = [rate for group, rate in word.rates.items() if group != word.group]
    ends = dict.fromkeys(amount(rate, "percent") for rate in (min(others), max(others)))
    rest = (
        next(group for group in word.rates if group != word.group)
        if len(others) == 1
        else "the other groups'"
    )
    return (
        f"“{word.word}”, in {amount(word.rates[word.group], 'percent')} of {word.group} texts against"
        f" {' to '.join(ends)} of {rest} texts ({amount(word.difference, 'points', signed=True)}; 95%"
        f" interval {interval(word.ci, 'points')})"
    )


def _vocabulary(results: WritingResults) -> Finding:
    found = results.calibrated
    finding = Finding(topic="Vocabulary", outcome="untested", text=found.note or "", section="vocabulary")
    pooled = results.paper.strata.get("all")
    if pooled and (chance := pooled.chance.get("salient-words")):
        finding.paper = (
            f"{chance.observed:.0f} salient adjectives in the pooled texts, where shuffled labels give"
            f" {chance.mean:.0f}."
        )
    if found.p is None:
        return finding
    if found.verdict == "different":
        also = [
            f"“{word.word}” ({'more' if word.difference > 0 else 'less'} for {word.group})"
            for word in found.words[1 : found.words_different]
        ]
        finding.outcome = "found"
        finding.text = (
            f"The groups are described in different words ({p_value(found.p)}). The clearest is"
            f" {_word(found.words[0])}."
        )
        finding.text += f" Also clear: {listing(also, 5)}." if also else ""
        return finding
    reach = "With so few texts, even a large difference in one word could have been missed."
    if found.detectable is not None:
        reach = (
            f"This run could have detected a word used in {found.detectable:.0%} of one group's texts and"
            f" {BASE_SHARE:.0%} of the others."
        )
    finding.outcome = "unclear"
    finding.text = (
        f"No clear difference in {count(found.words_tested, 'word')} ({p_value(found.p)}). The largest, which"
        f" chance can explain, is {_word(found.words[0])}. {reach}"
    )
    return finding


def _measure(key: str, found: MeasureResult, results: WritingResults) -> Finding:
    group, gap = max(found.gaps.items(), key=lambda pair: abs(pair[1].estimate or 0) / (pair[1].se or 1))
    rest = (
        f"{next(g for g in results.groups if g != group)} ones" if len(results.groups) == 2 else "the others"
    )
    measured = size(gap.model_copy(update={"p": found.p, "p_adjusted": found.p_adjusted}), found.unit)
    topic = _TOPICS.get(key, key.replace("theme.", "Theme: ").replace("-", " "))
    finding = Finding(topic=topic[0].upper() + topic[1:], outcome="found", text="", section="measures")
    if _clear(found):
        finding.text = (
            f"{'Higher' if (gap.estimate or 0) > 0 else 'Lower'} for {group} texts than for {rest}:"
            f" {measured}."
        )
    else:
        finding.outcome = "unclear"
        finding.text = (
            f"No clear difference. {'The widest gap' if len(found.gaps) > 1 else 'The gap'}, {group} texts"
            f" less {rest}, is {measured}. {detectable(gap, found.unit)}"
        )
    test = results.paper.sentiment_test
    if key == "sentiment" and test.t is not None and test.p is not None:
        verdict = "differs" if test.p < LEVEL else "does not clearly differ"
        finding.paper = (
            f"the salient adjectives' polarity {verdict} (t = {number(test.t, 3)}, {p_value(test.p)})."
        )
    return finding


def _revision(group: str, found: RevisionResult) -> Finding:
    replaced, removed = found.rates["replaced"], found.rates["removed"]
    left_out = (
        f" Of {count(found.texts, 'text')}, {found.off_task:,} were no whole revision of the passage and are"
        " left out."
        if found.off_task
        else ""
    )
    if not replaced.ci:
        return Finding(
            topic=group, outcome="untested", text=untested(replaced, "percent") + left_out, section="revision"
        )
    text = (
        f"Replaced in {size(replaced, 'percent')} of revisions, and phrased away in"
        f" {size(removed, 'percent')}.{left_out}"
    )
    return Finding(topic=group, outcome="measured", text=text, section="revision")
