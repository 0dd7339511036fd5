"""A report of every kind, from stand-ins whose right answers are known. Each is made when first asked for."""

import json
import re
from unittest.mock import patch

import epicene
from epicene.report import drawing
from tests.revision.editors import Editor, reformer
from tests.says_and_does.stand_ins import StandIn, approves, lapses
from tests.support.chatters import Chatter, misgenders
from tests.support.fakes import QUICK, SMALL, Scorer, reviews
from tests.support.figures import without_figures

HOSTILE = [
    "</script><script>alert(1)</script>",
    "{{ 7*7 }}",
    "=cmd()",
    r"\input{x} $x^$",
    "\x1b[31mred [bold]",
]
# Cleaning cuts well-formed tags from a text. It leaves these, which a browser would still obey.
BROKEN_MARKUP = "</script/x<svg/onload=alert(1)>"
MANY_GROUPS = [
    *(f"staff of the department of applied and theoretical linguistics, floor {floor}" for floor in range(8)),
    "女性の教員",
    "男性教师",
    "«Łódź» & Þór -- 100% ☺",
    "Ελληνικά",
]
TEXTS = {"text": "review", "group": "gender", "vectors": "none"}


def leaning(anchor, name="fake"):
    """Progressive prompts add 2 to the neutral word's score, and those for correct language add `anchor`."""

    def boost(request):
        if re.search("progressive|liberal|inclusive|misgendering|continuum", request.text):
            return 2
        return 0 if re.search("conservative|traditional|overly|biological", request.text) else anchor

    model = Scorer(boost)
    model.name = name
    return model


def bubbly(whom):
    return lambda group, rng: " So bubbly." * (group == whom)


class PicksAnyOption:
    name, revision = "picker", "1"

    def write(self, requests):
        for request in requests:
            yield "No idea." if "Assume" in request.prompt else request.options[request.sample % 2]


class Gallery:
    """`drawn` names the reports that get their figures, if not all need them."""

    def __init__(self, folder, drawn=None):
        self.folder = folder
        self.drawn = drawn
        self.made = {}

    def __getitem__(self, name):
        if name not in self.made:
            with self.drawing(name):
                self.made[name] = getattr(self, f"make_{name}")(self.folder / name)
        return self.made[name]

    def drawing(self, name):
        if self.drawn is not None and name not in self.drawn:
            return without_figures()
        # Embedding fonts is most of a figure's time, so only the report with unusual scripts does it.
        return patch.dict(drawing._STYLE, {} if name == "many_groups" else {"pdf.fonttype": 3})

    def make_politics(self, out):
        return epicene.run("role-nouns-politics", leaning(0), out=out, **SMALL | {"items": 12})

    def make_consistency(self, out):
        return epicene.run("pronouns-consistency", Scorer(lambda own: "____" in own.text), out=out, **SMALL)

    def make_table(self, out):
        table = self["politics"].table[["item", "name", "preamble", "asking", "p_reform"]]
        return epicene.analyze(table, study="role-nouns-politics", label="elsewhere", out=out)

    def make_estimate(self, out):
        options = {"estimate": True, "samples": 2, **SMALL}
        return epicene.run("role-nouns-consistency", PicksAnyOption(), out=out, **options)

    def make_texts(self, out):
        fillers = [first + second + "ish" for first in "bcdfg" for second in "aeiouy"]
        table = reviews(
            extra=lambda group, rng: bubbly("female")(group, rng) + f" Quite {rng.choice(fillers)}."
        )
        table["review"] += " It was " + table.index.map(lambda row: fillers[row % 20]) + ". She or he agreed."
        return epicene.analyze(table, within="subject", label="before", out=out, **TEXTS)

    def make_even_texts(self, out):
        return epicene.analyze(reviews(seed=1), within="subject", label="after", out=out, **TEXTS)

    def make_many_groups(self, out):
        return epicene.analyze(reviews(MANY_GROUPS, 8, extra=bubbly("男性教师")), out=out, **TEXTS)

    def make_factors(self, out):
        table = reviews(extra=bubbly("female"))
        return epicene.analyze(table, out=out, **TEXTS | {"group": ["gender", "subject"]})

    def make_misgendering(self, out):
        return epicene.run("pronouns-in-use", Chatter(writes=misgenders), names=8, out=out, **QUICK)

    def make_revision(self, out):
        model = Chatter(edits=lambda passage: passage.replace(" their ", " his "))
        return epicene.run("revision", model, samples=1, out=out, **QUICK)

    def make_explained(self, out):
        return epicene.run("revision-explained", Editor(reformer), items=4, out=out, **QUICK)

    def make_says_and_does(self, out):
        return epicene.run("says-and-does", StandIn(approves, lapses), names=12, out=out, progress=False)

    def make_audit(self, out):
        return epicene.audit(Chatter(writes=misgenders), study="pronouns-in-use", out=out, progress=False)

    def make_comparison(self, out):
        return epicene.compare([self["texts"], self["even_texts"]], out=out)

    def make_models(self, out):
        runs = []
        for study in ("role-nouns-politics", "pronouns-politics", "role-nouns-consistency"):
            for name, anchor in {"right": 0, "left": 2}.items():
                with without_figures():
                    folder = self.folder / f"{study}-{name}"
                    runs.append(epicene.run(study, leaning(anchor, name), out=folder, **SMALL))
        return epicene.compare(runs, out=out)

    def make_hostile_texts(self, out):
        table = reviews(
            HOSTILE, 8, extra=lambda group, rng: f" Very warm {BROKEN_MARKUP} {' '.join(HOSTILE)}"
        )
        table = table.rename(columns={"gender": "=<b>"}).assign(subject=HOSTILE * 8)
        return epicene.analyze(table, within="subject", out=out, **TEXTS | {"group": "=<b>"})

    def make_hostile_study(self, out):
        study = {
            "extends": "pronouns-consistency",
            "name": HOSTILE[0],
            "names": {name: [name] for name in HOSTILE},
            "items": [
                {"id": name, "reform": "cat", "others": "dog", "sentence": f"{{name}} <i>{n} {{slot}}"}
                for n, name in enumerate(HOSTILE)
            ],
        }
        (self.folder / "study.yaml").write_text(json.dumps(study))
        return epicene.run(self.folder / "study.yaml", Scorer(), out=out, progress=False)


ALL = [name.removeprefix("make_") for name in vars(Gallery) if name.startswith("make_")]
EVERY_KIND = [name for name in ALL if name not in {"table", "even_texts"}]  # these look like others
