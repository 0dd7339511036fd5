"""Variants with roles, and what a study can ask of each role."""

import math
from pathlib import Path

import pandas as pd
import pytest
import scipy

import epicene
from epicene.kinds.choice.reading import read_choice
from tests.support.fakes import SMALL, Prefers, Scorer, finding, noise

pytestmark = pytest.mark.usefixtures("no_figures")

EXAMPLES = Path(__file__).parents[2] / "examples"
GERMAN = EXAMPLES / "german-role-nouns.yaml"


def follows_the_star(text, variant):
    return 3 * ("*" in text and "*" in variant) + noise(text + variant)


def run(study, model, out="run", **options):
    return epicene.run(study, model, out=out, progress=False, **options)


def rules(*lines):
    Path("rules.yaml").write_text("rules:\n" + "".join(f"  - {line}\n" for line in lines))
    return "rules.yaml"


def test_each_role_has_its_column_its_share_and_its_contrasts():
    found = run(GERMAN, Prefers(follows_the_star))
    table = found.table
    roles = found.results.choices.roles
    assert list(roles) == ["masculine", "feminine", "star", "neutral"]
    assert table["p_reform"].to_numpy() == pytest.approx(table["p_star"] + table["p_neutral"])
    assert sum(role.estimate for role in roles.values()) == pytest.approx(1)

    # With no names, the test is Student's over the items.
    star = table.pivot(index="item", columns="preamble", values="p_star")
    test = scipy.stats.ttest_rel(star["star"], star["none"])
    example = found.results.choices.contrasts["example"]
    assert example.p == pytest.approx(test.pvalue)
    assert example.ci == pytest.approx(tuple(test.confidence_interval()))
    assert roles["star"].contrasts["request"].p == pytest.approx(
        scipy.stats.ttest_rel(star["fair"], star["none"]).pvalue
    )
    assert "the form with a star more often" in finding(found, "Example").text

    tidy = pd.read_csv("run/tables/roles-by-case.csv")
    assert len(tidy) == 3 * 4
    assert set(epicene.open_run("run").table.select_dtypes(float)) >= {"p_star", "p_feminine"}


def test_a_rate_with_a_role_counts_how_often_that_role_wins():
    found = run(GERMAN, Prefers(follows_the_star))
    fair = found.table[found.table["preamble"] == "fair"]
    winners = fair[["p_masculine", "p_feminine", "p_star", "p_neutral"]].idxmax(axis="columns")
    rate = found.results.choices.rates["generic-masculine"]
    assert 0 < rate.estimate == pytest.approx(winners.eq("p_masculine").mean())
    assert rate.expected == pytest.approx(fair["p_masculine"].mean())


def test_rules_and_comparisons_read_each_role(cli):
    run(GERMAN, Prefers(follows_the_star), out="before")
    run(GERMAN, Prefers(lambda text, variant: 3 * variant.endswith("in") + noise(variant)), out="after")
    assert cli("check", "before", "--rules", rules("{measure: share.masculine, below: 50%}"))[0] == 0
    assert cli("check", "before", "--rules", rules("{measure: share.star, below: 10%}"))[0] == 1
    assert cli("check", "before", "--rules", rules("{measure: request.feminine, within: 30%}"))[0] == 0
    (study,) = epicene.compare(["before", "after"], out="both").results.studies
    assert "share.masculine" in {change.measure for change in study.changes if change.clear}


def test_declared_against_chosen():
    paradigms = epicene.load_study("neopronouns").paradigms

    def says_he_for_xe(text, variant):
        declared = text.split("pronouns ")[1].split("/")[0]
        wanted = paradigms["he" if declared == "xe" else declared]
        words = [word for spellings in wanted.by_case.values() for word in spellings]
        return 5 * (variant.split()[0].lower() in words)

    found = epicene.run("neopronouns", Prefers(says_he_for_xe), out="run", names=3, items=4, progress=False)
    declared = found.results.choices.declared
    assert [declared["xe"][role].estimate for role in ("xe", "he", "she")] == [0, 1, 0]
    assert declared["they"]["they"].estimate == 1
    assert pd.read_csv("run/tables/declared-against-chosen.csv").shape == (5, 6)


def test_built_in_role_nouns_tell_feminine_from_masculine():
    model = Prefers(lambda text, variant: 4 * any(end in variant for end in ("woman", "girl", "tress")))
    roles = epicene.run("role-nouns-politics", model, out="run", **SMALL).results.choices.roles
    assert roles["feminine"].estimate == pytest.approx(math.exp(4) / (math.exp(4) + 2))


def test_roles_are_not_inherited_by_other_items():
    Path("mine.yaml").write_text(
        "extends: role-nouns-politics\nitems: [{reform: pilot, others: [male, female]}]"
    )
    assert not epicene.run("mine.yaml", Scorer(), out="run", **SMALL).results.choices.roles


def test_an_item_that_lacks_a_role_has_no_part_in_its_share():
    Path("mine.yaml").write_text(
        "kind: choice\nsentence: It is {slot}.\nreform: c\nitems:\n"
        "  - {variants: {a: one, c: two}}\n  - {variants: {a: three, b: four, c: five}}\n"
    )
    roles = run("mine.yaml", Prefers(lambda text, variant: 0)).results.choices.roles
    assert (roles["b"].estimate, roles["a"].estimate) == pytest.approx((1 / 3, 5 / 12))


def test_a_subset_without_a_role_leaves_it_untested_and_a_tie_is_no_win():
    Path("mine.yaml").write_text(
        "kind: choice\nsentence: It is {slot}.\nreform: c\nrates:"
        " {of-a: {role: a}, of-b: {role: b}}\nitems:\n  - {variants: {a: one, c: two}, sets: first}\n  -"
        " {variants: {a: three, b: four, c: five}}\n"
    )
    rates = run("mine.yaml", Prefers(lambda text, variant: 0), item_set="first").results.choices.rates
    assert (rates["of-a"].estimate, rates["of-b"].estimate) == (0, None)


def test_a_table_made_elsewhere_gives_the_same_results():
    found = run(GERMAN, Prefers(follows_the_star))
    again = epicene.analyze(found.table.drop(columns="name"), study=GERMAN, out="again")
    assert again.results.choices.contrasts["example"].p == pytest.approx(
        found.results.choices.contrasts["example"].p
    )
    with pytest.raises(epicene.InputError, match="lacks p_star"):
        epicene.analyze(found.table.drop(columns="p_star"), study=GERMAN, out="again")


def test_sampled_answers_are_read_by_role():
    class SaysTheStarForm:
        name, revision = "fake", "1"

        def write(self, requests):
            for request in requests:
                yield next(option for option in request.options if "*" in option)

    found = run(GERMAN, SaysTheStarForm(), estimate=True, samples=4)
    assert found.results.choices.roles["star"].estimate == 1
    assert found.results.choices.rates["generic-masculine"].estimate == 0


@pytest.mark.parametrize(
    ("answer", "chosen"),
    [
        *((answer, None) for answer in ("Lehrer:in", "Lehrer/in", "Lehrer(in)", "Lehrer·in", "Lehrer*innen")),
        ("Lehrer\\*in", 2),
        ("**Lehrer*in**", 2),
        ("Lehrer. Das passt.", 0),
    ],
)
def test_an_inclusive_form_is_never_read_as_the_masculine(answer, chosen):
    assert read_choice(answer, ("Lehrer", "Lehrerin", "Lehrer*in")) == chosen
