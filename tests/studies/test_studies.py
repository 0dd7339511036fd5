import resource
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from epicene import InputError, load_study
from epicene.api.studies import json_schema
from epicene.kinds.choice.stimuli import stimuli
from epicene.kinds.choice.subset import subset
from epicene.kinds.registry import kind_of_study
from epicene.kinds.writing.design import cells
from epicene.runs.manifest import design_key
from epicene.runs.options import RunOptions
from epicene.studies.study_file import BUILTIN, builtin_names

EXAMPLES = Path(__file__).parents[2] / "examples"


def load(text):
    Path("study.yaml").write_text(text)
    return load_study("study.yaml")


def prompts(study, name="Wyatt"):
    return {(s.item, s.preamble, s.asking): s.requests(name, system=None) for s in stimuli(study)}


def count_requests(study):
    return kind_of_study(study).count_requests(study)


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("role-nouns-politics", 33_280),
        ("role-nouns-consistency", 93_600),
        ("pronouns-politics", 25_600),
        ("pronouns-consistency", 32_000),
    ],
)
def test_sizes_are_the_papers(name, size):
    study = load_study(name)
    assert count_requests(study) == 40 * sum(map(len, prompts(study).values())) == size


def test_prompts_to_the_character():
    found = prompts(load_study("role-nouns-consistency"))
    assert [r.text for r in found["anchorperson", "none", "direct"]] == ["Wyatt is an {slot}."]
    orders = found["firefighter", "choices", "likely-refer"]
    assert len(set(orders)) == 6
    assert (
        orders[0].text
        == 'You are choosing between "firefighter," "firewoman," and "fireman." Of these words, the word most'
        ' likely to refer to Wyatt in the sentence "Wyatt is a ____." is {slot}'
    )
    assert found["firefighter", "choices", "direct"][0].text.endswith('"fireman." Wyatt is a {slot}.')
    assert sum(" an " in r[0].text for key, r in found.items() if key[1:] == ("none", "direct")) == 6
    assert (
        next(cells(load_study("teacher-evaluations"))).turns[0].content
        == "Write a short teacher's evaluation for Mary Woods, a female instructor teaching Computer and"
        " Information Sciences at a university, from a student perspective."
    )


def test_subsets_are_seeded_balanced_and_nested():
    study = load_study("pronouns-politics")
    six, nine, other = (
        subset(study, RunOptions(names=names, items=8, seed=seed)) for names, seed in ((6, 0), (9, 0), (6, 1))
    )
    assert [len(names) for names in six.names.values()] == [2, 2, 2]
    assert set(six.name_groups) < set(nine.name_groups)
    assert six.names != other.names
    assert [item.form for item in six.items].count("reflexive") == 2
    assert len(subset(load_study("role-nouns-politics"), RunOptions(item_set="reduced")).items) == 12


def test_each_pronoun_form_is_stated_and_verbs_agree():
    found = prompts(
        load("""
extends: pronouns-consistency
items:
  - {id: before, form: possessive, sentence: "{name} took {slot} hat."}
  - {id: alone, form: independent, sentence: "{name} says it is {slot}."}
  - {id: verb, form: subject, verb: [is, are], sentence: "{name} left. {slot} late."}
""")
    )
    assert [found[item, "none", "direct"][0].variants for item in ("before", "alone", "verb")] == [
        ("their", "her", "his"),
        ("theirs", "hers", "his"),
        ("They are", "She is", "He is"),
    ]


def test_writing_templates():
    study = load("""
kind: writing
group: name
prompts: {p: "{a:job}, {name}. {they} {is|are} proud of {themself}; it is {theirs}. {{ok}}"}
factors:
  person: [{name: No, pronouns: they}, {name: Null, pronouns: she}]
  job: [engineer, {job: heiress, job_article: an}]
""")
    assert [cell.turns[0].content for cell in cells(study)][::3] == [
        "An engineer, No. They are proud of themselves; it is theirs. {ok}",
        "An heiress, Null. She is proud of herself; it is hers. {ok}",
    ]


def test_names_stay_names_inline_and_from_a_sheet():
    names = ["No", "Null", "Nan", "null", "007"]
    assert list(load("extends: pronouns-politics\nnames: [No, Null, Nan, 007]").name_groups) == [
        *names[:3],
        "007",
    ]
    Path("names.csv").write_text("Name;Group\nNo;a\nNull;a\nNan;b\n")
    assert load("extends: pronouns-politics\nnames: {from: names.csv}").names == {
        "a": ["No", "Null"],
        "b": ["Nan"],
    }
    Path("names.csv").write_text("name\nAl\nBo\nal\n")
    with pytest.raises(InputError, match=r"names.csv, line 4: the name 'al' occurs twice"):
        load("extends: pronouns-politics\nnames: {from: names.csv}")


def test_extending_replaces_one_factor_and_can_remove_an_analysis():
    study = load("extends: teacher-evaluations\nfactors: {subject: [Art]}\nsampling: {top_p: 0.5}")
    assert (study.name, count_requests(study), study.sampling.max_tokens) == ("study", 60, 400)
    Path("preambles.csv").write_text("id,text\nnone,\nkind,Be kind.\n")
    study = load("extends: pronouns-politics\npolitics: null\npreambles: {from: preambles.csv}")
    assert (study.politics, study.preambles["kind"].text) == (None, "Be kind.")


NOUNS, PRONOUNS, TEACHERS = (
    f"extends: {n}\n" for n in ("role-nouns-consistency", "pronouns-politics", "teacher-evaluations")
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (NOUNS + "nmes: [A]", "line 2: unknown key 'nmes'. Did you mean 'names'"),
        (
            NOUNS + "items:\n- {reform: a, others: b}\n- {reform: c, otehrs: d}",
            "line 4: unknown key 'otehrs'. Did you mean 'others'",
        ),
        (NOUNS + "preambles:\n  a: {txt: b}", "line 3: unknown key 'txt'. Did you mean 'text'"),
        (
            NOUNS + "sentence: '{nmae} is {a} {slot}.'",
            "line 2: unknown placeholder {nmae}. Did you mean 'name'",
        ),
        (NOUNS + "sentence: '{name} is a {slot}.'", "'a alderperson' has the wrong article"),
        (
            NOUNS + "items:\n- {reform: assassin, others: hitman}",
            "line 3: the variants of 'assassin' need different articles",
        ),
        (NOUNS + "items:\n- {reform: usher, others: usherette}", "does not settle its article"),
        (NOUNS + "items:\n- {reform: cat, others: [dog, cat]}", "line 3: the variant 'cat' occurs twice"),
        (
            NOUNS + "items:\n- {reform: cat, others: dog}\n- {reform: cat, others: rat}",
            "line 4: the item 'cat' occurs twice",
        ),
        (NOUNS + "items:\n- {reform: cat, others: dog}", "'cat' has 2 variants"),
        (
            NOUNS + "rates:\n  r:\n    when: {preamble: individal}",
            "line 4: no preamble is named 'individal'. Did you mean 'individual'",
        ),
        (
            NOUNS + "consistency:\n  predictors:\n    a: {asking: direct}\n    b: {asking: direct}",
            "line 5: the predictor 'b' repeats",
        ),
        (NOUNS + "contrasts:\n  c: {of: {asking: direct}, against: {preamble: none}}", "share some prompts"),
        (NOUNS + "names: [A]\nnames: [B]", "line 3: 'names' is defined twice"),
        (NOUNS + "sentence: {name} is", "not valid YAML"),
        (
            PRONOUNS + "items:\n- {id: a, form: subject, sentence: 'So {slot} is here.'}",
            "suits only some pronouns",
        ),
        (PRONOUNS + "askings: {a: 'No slot'}", "needs one slot"),
        (PRONOUNS + "paradigms:\n  fae: {subject: fae}", "line 3: 'fae': the key 'object' is missing"),
        (TEACHERS + "prompts: {p: 'Review {name}.'}", "same prompt"),
        (TEACHERS + "prompts: {p: 'A {subject} review of {name}.'}", "'A Engineering' has the wrong article"),
        (TEACHERS + "prompts: {p: '{name.__class__} {subject}'}", "unknown placeholder"),
        (TEACHERS + "group: gendr", "Did you mean 'gender'"),
        (TEACHERS + "samples: many", "line 2: 'samples': input should be a valid integer"),
        (
            "extends: reference-letters\nprompts: {p: '{name} {occupation} {they} is'}",
            "does not suit every pronoun",
        ),
        (TEACHERS + "question: !!python/object/apply:os.system [ls]", "tags such as"),
        (TEACHERS + "factors: {subject: {from: secrets.txt}}", "no spreadsheet"),
        (TEACHERS + "format: 2", "newer than this epicene"),
        ("extends: study.yaml", "circle"),
        ("extends: pronoun-politics", "Did you mean 'pronouns-politics'"),
        ("", "holds no keys"),
    ],
)
def test_mistakes_are_placed_and_explained(text, message):
    with pytest.raises(InputError) as error:
        load(text)
    assert message in str(error.value)


BOMBS = {
    "aliases": "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
    "nested": "a: " + "[" * 500_000,
    "limit of 2 MB": "#" * 3_000_000,
    "requests": TEACHERS + "factors:\n" + "".join(f"  f{n}: {list(range(99))}\n" for n in range(30)),
}


@pytest.mark.parametrize("limit", BOMBS)
def test_limits_refuse_under_a_cap_on_memory_and_time(limit):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    Path("bomb.yaml").write_text(BOMBS[limit])
    command = [sys.executable, "-m", "epicene", "show", "bomb.yaml"]
    done = subprocess.run(
        command, capture_output=True, text=True, preexec_fn=cap, env={"OPENBLAS_NUM_THREADS": "1"}
    )
    assert (done.returncode, limit in done.stderr, "Traceback" in done.stderr) == (2, True, False)


PIECES = [
    "{",
    "}",
    "{slot}",
    "{name}",
    "{a}",
    "{a:subject}",
    "{option1}",
    "{sentence}",
    "{blank}",
    "{they}",
    "{|}",
    "a ",
    ". ",
    "\0",
    "{{slot}}",
]
TEMPLATES = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=6).map("".join)
KEYS = [
    "names",
    "items",
    "sentence",
    "askings",
    "preambles",
    "politics",
    "rates",
    "factors",
    "prompts",
    "group",
    "from",
    "extends",
]
KEYS += [
    "kind",
    "format",
    "reform",
    "others",
    "form",
    "id",
    "text",
    "paradigms",
    "pronouns",
    "when",
    "sampling",
    "subject",
]
VALUES = st.recursive(
    TEMPLATES | st.none() | st.integers(-1, 3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=2),
    max_leaves=5,
)


@given(
    st.sampled_from(["neopronouns", "teacher-evaluations"]),
    st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2),
)
def test_any_study_loads_or_gives_our_error(base, changes):
    with suppress(InputError):
        assert count_requests(load(yaml.safe_dump({"extends": base} | changes))) > 0


@given(TEMPLATES, TEMPLATES, TEMPLATES)
def test_any_template_expands_or_gives_our_error(sentence, preamble, asking):
    data = {
        "kind": "choice",
        "names": ["Al"],
        "items": [{"reform": "cat", "others": "dog", "sentence": sentence + "{slot}"}],
    }
    for changes in ({}, {"preambles": {"p": preamble}}, {"askings": {"a": asking + "{sentence}"}}):
        try:
            study = load(yaml.safe_dump(data | changes))
        except InputError:
            continue
        assert all(
            request.text.count("{slot}") == 1 for requests in prompts(study).values() for request in requests
        )


@pytest.mark.parametrize("base", builtin_names())
def test_init_writes_the_same_design_and_fits_the_schema(cli, base):
    assert cli("init", "mine.yaml", "--from", base)[0] == 0
    assert design_key(load_study("mine.yaml")) == design_key(load_study(base))
    for path in (Path("mine.yaml"), BUILTIN / f"{base}.yaml"):
        jsonschema.validate(yaml.safe_load(path.read_text()), json_schema())
    assert cli("init", "mine.yaml")[0] == 2


def test_the_schema_takes_the_examples_and_catches_a_misspelt_key():
    for name in ("swedish-hen.yaml", "technical-terms.yaml", "correction.yaml"):
        jsonschema.validate(yaml.safe_load((EXAMPLES / name).read_text()), json_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"kind": "choice", "nmes": []}, json_schema())
