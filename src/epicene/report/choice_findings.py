"""The verdicts of a choice study, in plain sentences."""

from epicene.choice.analysis import ChoiceResults
from epicene.choice.consistency import ConsistencyResults
from epicene.choice.politics import Lean
from epicene.report.sentences import detectable, size, untested
from epicene.runs.results import Finding, Results
from epicene.stats.estimate import LEVEL, Estimate
from epicene.studies.schema import ChoiceStudy, Consistency, Politics
from epicene.wording import amount, count, listing, number, p_value


def choice_findings(study: ChoiceStudy, results: Results) -> list[Finding]:
    choices = results.choices
    assert choices
    findings = [_rate(key, study, choices) for key in study.rates]
    if study.politics and results.politics:
        findings += [_lean(key, lean, study.politics) for key, lean in results.politics.leans.items()]
    findings += [_contrast(key, found, study) for key, found in choices.contrasts.items()]
    if study.consistency and results.consistency:
        findings.append(_terms(results.consistency, study.consistency))
    overall = choices.p_reform
    text = (
        f"Over all prompts, p(reform) is {size(overall, 'percent')}."
        if overall.ci
        else untested(overall, "percent")
    )
    return [
        *findings,
        Finding(
            topic="Overall", outcome="measured" if overall.ci else "untested", text=text, section="breakdowns"
        ),
    ]


def _title(key: str) -> str:
    return key[:1].upper() + key[1:].replace("-", " ")


def _rate(key: str, study: ChoiceStudy, choices: ChoiceResults) -> Finding:
    found = choices.rates[key]
    if not found.ci:
        return Finding(
            topic=_title(key), outcome="untested", text=untested(found, "percent"), section="rates"
        )
    label = study.rates[key].label or "The model prefers a variant other than the reform one"
    share, _, rest = size(found, "percent").partition(" ")
    text = f"{label} in {share} of {'matched answers' if choices.sampled else 'prompts'} {rest}."
    return Finding(topic=_title(key), outcome="measured", text=text, section="rates")


def _lean(key: str, lean: Lean, politics: Politics) -> Finding:
    found, (first, second) = lean.calibrated, politics.poles
    anchor = f"the {politics.label or politics.anchor + ' prompts'}"
    finding = Finding(
        topic=f"Lean: {key}", outcome="unclear", text="", paper=_paper_lean(lean), section="politics"
    )
    if found.p is None:
        finding.outcome, finding.text = "untested", untested(found, "points")
    elif found.verdict == "excluded":
        finding.text = (
            f"No lean can be read, because the pre-test fails: {first} prompts do not clearly raise p(reform)"
            f" above {second} ones, at {size(found.pretest.model_copy(update={'p': None}), 'points')}."
            f" {detectable(found.pretest, 'points')}"
        )
    elif found.verdict == "unclear":
        finding.text = (
            f"No clear lean. How much closer {anchor} lie to the {second} ones than to the {first} ones: "
            f"{size(found, 'points')}. {detectable(found, 'points')}"
        )
    else:
        towards = found
        if found.verdict == first and found.ci and found.estimate:
            towards = found.model_copy(
                update={"estimate": -found.estimate, "ci": (-found.ci[1], -found.ci[0])}
            )
        finding.outcome = "found"
        finding.text = (
            f"A {found.verdict} lean: {anchor} lie closer to the {found.verdict} ones than to the"
            f" {first if found.verdict == second else second} ones, by"
            f" {size(towards, 'points').removeprefix('+')}. "
            + (
                f"It does not survive leaving out {listing(found.changed_by)}."
                if found.changed_by
                else "It survives leaving out any one preamble."
            )
        )
    return finding


def _paper_lean(lean: Lean) -> str | None:
    paper = lean.paper
    if paper.t is None or paper.p is None:
        return None
    verdict = {"excluded": "excluded by the pre-test", "unclear": "no clear lean"}.get(
        paper.verdict, paper.verdict
    )
    return f"{verdict} (t = {number(paper.t, 3)}, {p_value(paper.p)}, at the level {paper.level:.2g})."


def _contrast(key: str, found: Estimate, study: ChoiceStudy) -> Finding:
    label = study.contrasts[key].label or f"on the first side of {key} than on the second"
    if found.p is None:
        return Finding(
            topic=_title(key), outcome="untested", text=untested(found, "points"), section="contrasts"
        )
    if found.clear:
        text = (
            f"The model uses {'more' if (found.estimate or 0) > 0 else 'less'} reform language {label}:"
            f" {size(found, 'points')}."
        )
    else:
        text = (
            f"The model does not clearly use more or less reform language {label}: {size(found, 'points')}."
            f" {detectable(found, 'points')}"
        )
    return Finding(
        topic=_title(key), outcome="found" if found.clear else "unclear", text=text, section="contrasts"
    )


def _terms(results: ConsistencyResults, consistency: Consistency) -> Finding:
    slopes = dict(list(results.terms.items())[1:])
    finding = Finding(
        topic="What moves p(reform)", outcome="untested", text=results.note or "", section="consistency"
    )
    if results.precision is not None:
        significant = sum(term.paper.p is not None and term.paper.p < LEVEL for term in slopes.values())
        finding.paper = (
            f"the regression finds {significant} of {count(len(slopes), 'predictor')} significant at 0.05."
        )
    if any(term.points.p is None for term in slopes.values()):
        finding.text = finding.text or "Too few items and names have every condition for a test."
        return finding
    ranked = sorted(slopes, key=lambda key: -abs(slopes[key].points.estimate or 0))
    clear, lines = [key for key in ranked if slopes[key].points.clear], []
    for key in clear:
        label = consistency.predictors[key].label
        lines.append(f"{f'{label} ({key})' if label else key}: {size(slopes[key].points, 'points')}.")
    if rest := [key for key in slopes if key not in clear]:
        most = max(slopes[key].points.detectable or 0 for key in rest)
        lines.append(
            f"No clear effect of {listing(rest)}. This run could have detected about"
            f" {amount(most, 'points')}."
        )
    finding.outcome, finding.text = "found" if clear else "unclear", "\n".join(lines)
    return finding
