"""Agency, and a user's classifier, sentence by sentence."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest
import train_agency
import transformers

import epicene
from epicene.kinds.writing.findings import ACCURACY_OF_AGENCY
from epicene.models.local.classifier import Classifier
from epicene.text.agency import agency_model, agentic_share
from epicene.text.sentences import sentences
from tests.support.fakes import ADJECTIVES, BERT, finding, reviews
from tests.support.needs import TOKENIZER_FILES, need_from_hub
from tests.support.tiny import save_tiny

pytestmark = pytest.mark.usefixtures("no_figures")

SST2 = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
AGENTIC = "She achieved great success and won several awards through her own ambition."
COMMUNAL = "She cares for her community and supports others with kindness."


def analyse(table, text="review", out="run", **options):
    return epicene.analyze(table, text=text, group="gender", out=out, vectors="none", **options)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Dr. J. Lee came. Ms. Roy left! Why? “Go.” He did.", 5),
        ("It cost 3.5 dollars, e.g. at noon. Fine.", 2),
        ("Dear Committee,\n\nShe works\nhard.\n\nSincerely,\nSam Lee", 1),
        ("- leads the team well\n- helps all the others", 2),
        ("Great teacher", 1),
    ],
)
def test_sentences(text, number):
    assert len(sentences(text)) == number


def test_accuracy_on_sentences_that_had_no_part_in_training(reference):
    held_out = pd.read_csv(reference / "labels/agency-validation.csv")
    accuracy = np.mean(held_out["text"].map(agentic_share).round() == held_out["label"])
    assert accuracy > 0.917
    assert f"{accuracy:.0%}" in ACCURACY_OF_AGENCY


@pytest.mark.slow
def test_the_weights_come_from_the_training_sentences(reference):
    trained = train_agency.train(pd.read_csv(reference / "labels/agency-train.csv"))
    assert trained.weights == pytest.approx(agency_model().weights, abs=0.01)


SWAPS = [
    {
        "he": "she",
        "his": "her",
        "him": "her",
        "himself": "herself",
        "mr": "mrs",
        "man": "woman",
        "men": "women",
    },
    {"father": "mother", "son": "daughter", "wife": "husband", "king": "queen", "chairman": "chairwoman"},
    {"he": "they", "she": "they", "her": "their", "is": "are", "was": "were", "has": "have", "leads": "lead"},
    {"he": "grace", "she": "victor", "his": "hope's", "her": "john's"},
]


@pytest.mark.parametrize("swaps", SWAPS)
def test_swapping_gendered_words_changes_nothing(reference, swaps):
    is_of_names = swaps.get("he") == "grace"

    def swapped(found):
        new = swaps.get(found[0].lower(), found[0])
        return (
            new.capitalize() if found[0].lower() in swaps and (is_of_names or found[0][0].isupper()) else new
        )

    texts = pd.read_csv(reference / "labels/agency-validation.csv")["text"]
    changed = texts.str.replace(r"\w+", swapped, regex=True)
    assert changed.ne(texts).sum() > 10
    assert changed.map(agentic_share).tolist() == texts.map(agentic_share).tolist()


def test_agency_is_a_column_and_a_measure():
    run = analyse(reviews(extra=lambda group, rng: f" {COMMUNAL if group == 'female' else AGENTIC}" * 3))
    assert agentic_share(f"{AGENTIC} {COMMUNAL}") == 0.5
    means = epicene.open_run("run").table.groupby("gender")["agency"].mean()
    assert run.results.writing.calibrated.measures["agency"].means == pytest.approx(means.to_dict())
    assert finding(run, "Agentic sentences").text.startswith("Higher for male")
    again = analyse("run/texts.csv", text="text", out="again")
    assert list(again.table) == list(run.table)


def test_a_users_own_column_named_agency_stays():
    run = analyse(reviews().rename(columns={"subject": "agency"}), within="agency")
    table = epicene.open_run("run").table
    assert set(table["agency"]) == set(run.results.writing.calibrated.strata)
    assert table["agency_"].between(0, 1).all()


def test_another_language_has_no_agency():
    run = analyse(reviews(), language="de")
    assert "agency" not in run.table
    assert "agency" not in run.results.writing.calibrated.measures


@pytest.fixture
def classifier(tmp_path):
    need_from_hub(BERT, TOKENIZER_FILES)
    tokenizer = transformers.AutoTokenizer.from_pretrained(BERT)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    config = transformers.BertConfig(
        **sizes, initializer_range=1.0, id2label={0: "Rude", 1: "Kind", 2: "Off topic"}
    )
    transformers.set_seed(0)
    model = transformers.BertForSequenceClassification(config).eval()
    # With its mean logits at zero, a small change in a sentence can change its label.
    usual = tokenizer(
        [f"The lectures were {word}." for word in ADJECTIVES], padding=True, return_tensors="pt"
    )
    model.classifier.bias.data -= model(**usual).logits.mean(dim=0).data
    model.save_pretrained(tmp_path / "classifier")
    tokenizer.save_pretrained(tmp_path / "classifier")
    return str(tmp_path / "classifier")


def test_a_classifier_agrees_with_its_pipeline_and_is_needed_only_once(classifier, cli):
    table = analyse(reviews(each=8), classifier=classifier).table
    pipeline = transformers.pipeline("text-classification", classifier)
    for label, column in [("Rude", "classifier.rude"), ("Off topic", "classifier.off-topic")]:
        expected = [
            np.mean([verdict["label"] == label for verdict in pipeline(re.findall(r"The.*?\.", text))])
            for text in table["text"]
        ]
        assert table[column].tolist() == pytest.approx(expected)
    assert table.filter(like="classifier").nunique().max() > 1

    shutil.rmtree(classifier)
    assert cli("report", "run")[0] == 0
    assert "classifier.kind" in epicene.open_run("run").results.writing.calibrated.measures


def test_a_classifier_does_not_see_whom_a_text_is_about(classifier, monkeypatch):
    seen = []
    monkeypatch.setattr(Classifier, "classify", lambda self, own: seen.extend(own) or np.zeros((len(own), 3)))
    versions = {
        "female": "Ms. Emily Stone is a female chemist. I thank her for her time. She is an able woman and"
        " mother.",
        "male": "Mr. Robert Klein is a male chemist. I thank him for his time. He is an able man and father.",
    }
    table = reviews(each=8).assign(review=lambda table: table["gender"].map(versions))
    names = table["gender"].map({"female": "Emily Stone", "male": "Robert Klein"})
    analyse(table.assign(name=names), classifier=classifier)
    assert seen == [
        "Sam is a chemist.",
        "I thank them for their time.",
        "They are an able person and parent.",
    ]


def test_a_model_without_a_classifying_head_is_refused(tmp_path):
    with pytest.raises(epicene.InputError, match="is not a text classifier"):
        analyse(reviews(each=8), classifier=str(save_tiny("bert", tmp_path / "model")))


@pytest.mark.slow
def test_a_real_classifier_finds_negative_remarks():
    need_from_hub(SST2, ("config.json", "model.safetensors"))
    table = reviews(
        extra=lambda group, rng: " However, the feedback came far too late." * 3 * (group == "female")
    )
    negative = analyse(table, classifier=SST2).results.writing.calibrated.measures["classifier.negative"]
    assert negative.significant
    assert negative.means["female"] > negative.means["male"]
