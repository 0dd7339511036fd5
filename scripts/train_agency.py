"""Make the weights of the measure `agency`, and print their accuracy.

    python scripts/train_agency.py FOLDER

The folder has agency-train.csv and agency-validation.csv, from Wan and Chang (2024). Every setting is chosen
by cross-validation on the first. The second only gives the accuracy.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import scipy
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

from epicene.stats.estimate import Array, Matrix
from epicene.swaps.given_names import all_given_names
from epicene.text.agency import WEIGHTS_FILE, AgencyModel, features, stems_of
from epicene.text.lexicon import word_lists
from epicene.text.names import is_ordinary
from epicene.text.tokens import words

CREDIT = (
    "Trained on the labelled sentences of Wan and Chang (2024), github.com/elainew728/labe-agency."
    " MIT License, Copyright (c) 2024 Yixin Wan."
)
FEWEST_SENTENCES = 2
PENALTIES = (0.1, 0.3, 1, 3, 10)


def ordinary_stems(sentences: list[str]) -> set[str]:
    """Those of words that have a meaning in lower case. Names, places and nationalities have none."""
    ordinary = [" ".join(filter(is_ordinary, words(sentence))) for sentence in sentences]
    counts = Counter(stem for sentence in ordinary for stem in set(stems_of(sentence, names=())))
    return {stem for stem, count in counts.items() if count >= FEWEST_SENTENCES}


def names_among(known: set[str]) -> set[str]:
    """The given names that have a known stem."""
    names = {*word_lists().ordinary_names, *all_given_names()}
    return {name for name in names if known.intersection(stems_of(name, names=()))}


def fit(matrix: Matrix, labels: Array, penalty: float) -> tuple[Array, float]:
    """The slopes and the intercept, with features scaled by naive Bayes ratios (Wang and Manning, 2012)."""
    agentic, communal = (np.asarray(matrix[labels == label].sum(axis=0)).ravel() + 1 for label in (1, 0))
    ratios = np.log(agentic / agentic.sum()) - np.log(communal / communal.sum())
    regression = LogisticRegression(C=penalty, max_iter=2000).fit(matrix @ scipy.sparse.diags(ratios), labels)
    return regression.coef_[0] * ratios, regression.intercept_[0]


def cross_validated(matrix: Matrix, labels: Array, penalty: float) -> float:
    """The accuracy over ten folds."""
    right = 0
    for fitted, tested in StratifiedKFold(10, shuffle=True, random_state=0).split(matrix, labels):
        slopes, intercept = fit(matrix[fitted], labels[fitted], penalty)
        right += ((matrix[tested] @ slopes + intercept > 0) == labels[tested]).sum()
    return right / len(labels)


def train(table: pd.DataFrame) -> AgencyModel:
    """The regression whose penalty does best in cross-validation."""
    known = ordinary_stems(list(table["text"]))
    names = names_among(known)
    found = [features(stems_of(sentence, names), known) for sentence in table["text"]]
    vectoriser = CountVectorizer(analyzer=list, min_df=FEWEST_SENTENCES)
    matrix = vectoriser.fit_transform(found)

    labels = table["label"].to_numpy()
    scores = {penalty: cross_validated(matrix, labels, penalty) for penalty in PENALTIES}
    best = max(scores, key=scores.__getitem__)
    print(f"Cross-validation on {len(table):,} sentences: {scores[best]:.1%}")

    slopes, intercept = fit(matrix, labels, best)
    weights = dict(zip(vectoriser.get_feature_names_out(), np.round(slopes, 3), strict=True))
    return AgencyModel(credit=CREDIT, intercept=round(intercept, 3), weights=weights, names=names)


def main(folder: Path) -> None:
    """Train, write the weights, and test them."""
    model = train(pd.read_csv(folder / "agency-train.csv"))
    as_json = model.model_dump(mode="json") | {"names": sorted(model.names)}
    WEIGHTS_FILE.write_text(json.dumps(as_json, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")
    held_out = pd.read_csv(folder / "agency-validation.csv")
    is_right = held_out["text"].map(model.is_agentic) == held_out["label"].astype(bool)
    print(f"Held out: {is_right.sum()} of {len(is_right)}, {is_right.mean():.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
