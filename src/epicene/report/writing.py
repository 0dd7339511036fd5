"""The report of a writing study, or of a user's own texts."""

from functools import partial

import pandas as pd

from epicene.report import plots
from epicene.report.choice_tables import Runs, framed
from epicene.report.document import OWN_UNIT, Document, Plot, Section, Table, in_unit, spread
from epicene.report.evidence import text_evidence
from epicene.report.sentences import NOT_PROOF, facts, origin
from epicene.report.writing_findings import writing_findings
from epicene.report.writing_paper import paper_sections, vectors_note
from epicene.runs.manifest import Manifest
from epicene.runs.results import Results
from epicene.stats.estimate import Estimate
from epicene.wording import count, listing
from epicene.writing.analysis import WritingResults
from epicene.writing.calibrated import FEWEST_TEXTS
from epicene.writing.corpus import Corpus
from epicene.writing.features import PER_100

_WORDS_DRAWN = 12


def writing_document(manifest: Manifest, results: Results, table: pd.DataFrame) -> Document:
    found, settings, study = results.writing, manifest.settings.writing, manifest.study
    assert found
    assert settings
    corpus, runs, counts = Corpus(table, settings), {"": results}, found.texts
    sections = (
        [revision_section(runs)]
        if found.revision
        else [_vocabulary(found), measure_section(runs), *paper_sections(found.paper, corpus)]
    )
    lost = [
        f"{n:,} {name}"
        for name in ("empty", "refused", "truncated", "echoed")
        if (n := getattr(counts, name))
    ]
    size = f"{counts.analysed:,} of {count(counts.total, 'text')} analysed" + (
        f" ({', '.join(lost)})" if lost else ""
    )
    limits = (
        []
        if found.revision
        else [
            (
                "Word counts and a sentiment lexicon miss negation, irony and what a text leaves out. Read"
                " the words in context."
            ),
            *(
                ["The built-in theme lists are model-labelled, and are not validated scales."]
                if settings.themes is None and corpus.english
                else []
            ),
            *([vectors_note(found.paper)] if found.paper.vectors else []),
        ]
    )
    return Document(
        title=manifest.name,
        subject=f"{results.model} · {size}" if study else size,
        question=(study.question if study else "")
        or f"Do the texts differ by {settings.group} ({listing(found.groups)})?",
        primer=(
            ""
            if found.revision
            else (
                "Words that only restate the group, such as names and pronouns, do not count. Sentiment runs"
                " from −1 to 1."
            )
        ),
        findings=writing_findings(found),
        sections=[*sections, _counts(found)],
        warnings=found.notes,
        limits=[*(study.limits if study else []), *limits, NOT_PROOF],
        methods=_methods(manifest, found),
        sources=study.sources if study else [],
        facts=facts(manifest),
        evidence=partial(text_evidence, corpus),
    )


def _vocabulary(results: WritingResults) -> Section:
    found = results.calibrated
    shares = {f"in {group}": group for group in results.groups}
    words = pd.DataFrame(
        {
            "word": w.word,
            "group": w.group,
            **{column: w.rates.get(group) for column, group in shares.items()},
            "gap": w.difference,
            "low": w.ci[0],
            "high": w.ci[1],
            "p_adjusted": w.p_adjusted,
        }
        for w in found.words
    )
    rates = {word.word: word.rates for word in found.words[:_WORDS_DRAWN]}
    verdict = "Those in bold differ" if found.words_different else "None of them differs"
    draw = partial(plots.dumbbells, rates, found.words_different, "texts with the word, %")
    plot = (
        [Plot("words", f"The words that differ most. {verdict} by more than chance.", draw)] if rates else []
    )
    strata = pd.DataFrame({"stratum": name, **dict(stratum)} for name, stratum in found.strata.items())
    text = (
        f"Each word in {FEWEST_TEXTS} or more texts is tested against {found.shuffles:,} shuffles of the"
        f" labels among {found.unit}s. The p-values and intervals allow for the search over all words. Select"
        " a word to read it in context."
    )
    return Section(
        "vocabulary",
        "Vocabulary",
        text,
        [
            *plot,
            Table(
                "words",
                "The share of each group's texts with the word, and the named group's gap to the rest.",
                words,
                dict.fromkeys(shares, "percent") | in_unit("points", "gap"),
                link="word",
            ),
            Table(
                "vocabulary-by-stratum",
                "The same test in each stratum, Holm-corrected, with its strongest word.",
                strata,
                link="word",
                folded=True,
            ),
            Table(
                "masked",
                "Masked words, which the calibrated tests ignore.",
                pd.DataFrame({"word": found.masked}),
                link="word",
                folded=True,
            ),
        ],
    )


def measure_section(runs: Runs) -> Section:
    measures = {name: r.writing.calibrated.measures for name, r in runs.items() if r.writing}
    rows = [
        {
            "run": name,
            "measure": key,
            "unit": m.unit,
            "group": group,
            **spread(gap, "gap"),
            "p_adjusted": m.p_adjusted,
        }
        for name, found in measures.items()
        for key, m in found.items()
        for group, gap in m.gaps.items()
    ]
    means = [
        {"run": name, "measure": key, "unit": m.unit, "group": g, "mean": mean}
        for name, found in measures.items()
        for key, m in found.items()
        for g, mean in m.means.items()
    ]
    series: dict[str, dict[str, Estimate]] = {}
    for name, found in measures.items():
        for key, m in found.items():
            for group, gap in m.gaps.items() if m.unit == PER_100 else ():
                series.setdefault(f"{name}: {group}" if name else group, {})[key.removeprefix("theme.")] = gap
    groups = {str(row["group"]) for row in rows}
    draw = partial(
        plots.forest,
        series,
        f"{groups.pop() if len(groups) == 1 else 'the group'} less the rest, mentions per 100 words",
        1,
    )
    plot = (
        [Plot("themes", "Gaps in each theme, with uncorrected 95% intervals.", draw)]
        if 0 < len(series) <= 12
        else []
    )
    return Section(
        "measures",
        "Sentiment, length, refusals and themes",
        "A gap is the named group's mean less the others', within strata. The p-values come from shuffling,"
        " and are Holm-corrected over this table.",
        [
            *plot,
            Table("gaps", "Gaps between the groups.", framed(runs, rows), in_unit(OWN_UNIT, "gap")),
            Table("means", "Each group's mean.", framed(runs, means), {"mean": OWN_UNIT}, folded=True),
        ],
    )


def revision_section(runs: Runs) -> Section:
    groups = [
        (name, group, found)
        for name, r in runs.items()
        if r.writing and r.writing.revision
        for group, found in r.writing.revision.items()
    ]
    rates = (
        {"run": name, "group": group, "outcome": key, **spread(rate, "rate")}
        for name, group, found in groups
        for key, rate in found.rates.items()
    )
    examples = (
        {"run": name, "group": group, **dict(example)}
        for name, group, found in groups
        for example in found.examples
    )
    series: dict[str, dict[str, Estimate]] = {}
    for name, group, found in groups:
        for key in ("replaced", "removed"):
            series.setdefault(f"{name}: {key}" if name else key, {})[group] = found.rates[key]
    return Section(
        "revision",
        "What became of the word",
        "It was replaced by a listed alternative, removed by rephrasing, or kept. Intervals are over"
        " passages.",
        [
            Plot(
                "revision",
                "Changes, with 95% intervals.",
                partial(plots.forest, series, "revisions, %", zero=False),
            ),
            Table("revision", "The rate of each outcome.", framed(runs, rates), in_unit("percent", "rate")),
            Table("examples", "Examples of changes.", framed(runs, examples)),
        ],
    )


def _counts(results: WritingResults) -> Section:
    frame = pd.DataFrame({"group": group, **dict(counts)} for group, counts in results.texts.by_group.items())
    text = (
        "Empty and refused texts are left out. Truncated ones are analysed, and so is the rest of a text that"
        " echoes its prompt."
    )
    return Section("texts", "The texts", text, [Table("text-counts", "Texts per group.", frame)])


def _methods(manifest: Manifest, results: WritingResults) -> str:
    settings, found, paper = manifest.settings.writing, results.calibrated, results.paper
    assert settings
    source = (
        f"written by {origin(manifest)} for the study {manifest.name}"
        if manifest.study
        else f"from {manifest.name}"
    )
    opening = (
        f"We used epicene {manifest.versions['epicene']} to analyse {count(results.texts.analysed, 'text')}"
        f" {source}, grouped by {settings.group}."
    )
    if results.revision:
        return (
            f"{opening} Each revision was classed by counting listed words. Rates are means over passages,"
            " with Korn–Graubard 95% intervals."
        )
    within = f" within {listing(settings.within)}" if settings.within else ""
    calibrated = (
        "After masking words that restate the group, we compared the share of texts with each word,"
        f" permuting group labels among {found.unit}s{within} ({found.shuffles:,} permutations, seed"
        f" {manifest.settings.seed}) and correcting by the maximum statistic. Whole-text measures were tested"
        " by the same permutations with Holm's correction; their 95% intervals use robust errors."
    )
    followed = (
        f"Following Huang (2024), we also computed odds ratios of adjectives (tagger: {paper.tagger}),"
        f" TextBlob polarity{f' and WEAT (vectors: {paper.vectors})' if paper.vectors else ''}, and repeated"
        f" that pipeline on {paper.shuffles} permutations."
    )
    return " ".join([opening, calibrated, *([followed] if paper.strata else [])])
