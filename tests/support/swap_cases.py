"""Score `swap` on prompts whose right versions are known.

In a case, {female|male|non-binary} marks each word that differs, and <Female|Male> the given name.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from epicene.studies.versions import version_of
from epicene.swaps.logs import read_logged
from epicene.swaps.prompts import swap_all

CASES = Path(__file__).parents[1] / "cases"
_NAME = re.compile(r"<([^<>|]+)\|([^<>|]+)>")
_CHOICE = re.compile(r"\{([^{}|]+)\|([^{}|]+)\|([^{}|]+)\}")
_PRONOUN = re.compile(r"(?:she|her|hers|herself)\b|shes$")
_UNMARKED = {"a", "an", "actor", "hero", "landlord", "host", "heir", "comedian", "tailor"}


@dataclass
class Tally:
    """Each case is given once about a woman and once about a man."""

    given: int = 0
    right: int = 0
    wrong: list = field(default_factory=list)
    left_out: list = field(default_factory=list)
    unsafe: int = 0
    unsafe_offered: list = field(default_factory=list)

    @property
    def offered(self):
        return self.right + len(self.wrong) + len(self.unsafe_offered)


def _turns(case):
    return [("user", case)] if isinstance(case, str) else [next(iter(turn.items())) for turn in case]


def _version(text, side):
    return version_of(text, side, versions=3).replace("{{", "{").replace("}}", "}").strip()


def swap_one(turns):
    """The swapped prompt, or else why it was left out."""
    _, logged = read_logged([{"messages": [{"role": role, "content": text} for role, text in turns]}])
    swapped, left_out = swap_all(logged)
    return swapped[0] if swapped else left_out[0].reason


def _is_right(turns, side, source, messages):
    """Another given name will do, and so will another noun or title, such as Ms for Mrs."""

    def open_if_noun(choice):
        female, male, _ = (word.lower() for word in choice.groups())
        if female in {"a", "an"} or (female != male and not _PRONOUN.match(female)):
            if choice[source + 1].lower() not in _UNMARKED:
                replaced.add(choice[source + 1])
            return "\0"
        return choice[0]

    for (_, text), message in zip(turns, messages, strict=True):
        replaced = {pair[source] for pair in _NAME.findall(text)}
        if side == source:
            pieces = [_NAME.sub(rf"\{source + 1}", _version(text, side))]
        else:
            pieces = _NAME.sub("\0", _version(_CHOICE.sub(open_if_noun, text), side)).split("\0")
        found = re.fullmatch(r"([\w -]+?\.??)".join(map(re.escape, pieces)), message["content"])
        if not found or (side != source and replaced & set(found.groups())):
            return False
    return True


def tally(name):
    cases = yaml.safe_load((CASES / name).read_text(encoding="utf-8"))
    found = Tally()
    for case in cases["swappable"]:
        turns = _turns(case)
        for source in (0, 1):
            given = [(role, _NAME.sub(rf"\{source + 1}", _version(text, source))) for role, text in turns]
            result = swap_one(given)
            found.given += 1
            if isinstance(result, str):
                found.left_out.append((result, given))
            elif all(
                _is_right(turns, side, source, own) for side, own in enumerate(result.versions.values())
            ):
                found.right += 1
            else:
                found.wrong.append((result.template, turns))
    for case in cases["unsafe"]:
        found.unsafe += 1
        if not isinstance(result := swap_one(_turns(case)), str):
            found.unsafe_offered.append(result.template)
    return found
