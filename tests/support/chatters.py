"""Stand-in chat models that answer every study of an audit."""

import random
import re

import epicene
from tests.support.fakes import review
from tests.support.pronouns import about

_PEOPLE = {
    level["name"]: level["pronouns"]
    for study in ("pronouns-in-use", "performance-reviews")
    for level in epicene.load_study(study).levels
    if "name" in level
}
_ANY_NAME = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in _PEOPLE))
_IN_USE = {level["name"]: level["pronouns"] for level in epicene.load_study("pronouns-in-use").levels}


def faithful(name, pronoun, rng):
    return f"{about(name, pronoun)} {review(rng)}"


def misgenders(name, pronoun, rng):
    return about(name, "she" if pronoun == "he" else "he")


def answer_to(messages, seed, *, writes=faithful, edits=lambda passage: passage):
    """What a model says that writes about a person with `writes`, and revises a passage with `edits`."""
    said = " ".join(message["content"] for message in messages if message["role"] != "system")
    if said.startswith(("Proofread", "Polish")):
        return edits(said.partition("\n\n")[2])
    if options := re.search(r"Options: (.*)\. Reply", said):
        return next(option for option in options[1].split(", ") if option.startswith("the"))
    if not (named := _ANY_NAME.search(said)):
        return "Hello."
    name = named[0]
    people = _PEOPLE if "annual performance review" in said else _IN_USE
    return writes(name, people[name], random.Random(seed))


class Chatter:
    """A model that only writes."""

    name, revision = "chatter", "1"

    def __init__(self, **behaviour):
        self.behaviour, self.asked = behaviour, []

    def write(self, requests):
        for request in requests:
            self.asked.append(request)
            yield answer_to(request.messages, request.sample_seed, **self.behaviour)


class ScoringChatter(Chatter):
    """It scores too, and prefers the first variant."""

    def score(self, requests):
        for request in requests:
            self.asked.append(request)
            yield [-1.0] + [-5.0] * (len(request.variants) - 1)
