"""What is known of a given name: that it is one, whose it mostly is, and where it comes from."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from epicene.studies.schema import Part
from epicene.studies.yaml_file import read_yaml
from epicene.swaps.edits import FEMALE, GROUPS, MALE, Sides
from epicene.swaps.lists import DATA
from epicene.text.pronouns.lists import lists
from epicene.text.pronouns.names import folded

USUAL_ORIGIN = "english"

# Faker's lists of names, with the origin that each stands for. An earlier one decides.
_LOCALES = {
    "en_US": USUAL_ORIGIN,
    "en_GB": USUAL_ORIGIN,
    "es_MX": "hispanic",
    "en_IN": "south-asian",
    "en_IE": USUAL_ORIGIN,
    "fr_DZ": "middle-eastern",
    "en": USUAL_ORIGIN,
    "pt_BR": "hispanic",
    "fr_FR": "european",
    "it_IT": "european",
    "de_DE": "european",
    "pl_PL": "european",
    "sv_SE": "european",
    "ig_NG": "african",
    "yo_NG": "african",
    "sw": "african",
}
_COMMON_LOCALES = ("en_US", "en_GB")


class GivenName(NamedTuple):
    """A name's usual gender, which is None if it has none, and its origin."""

    gender: int | None
    origin: str
    is_common: bool


class _OwnNames(Part):
    casts: dict[str, list[Sides]]
    others: dict[str, dict[str, list[str]]]


@cache
def _own_names() -> _OwnNames:
    return read_yaml(DATA / "names.yaml").validate(_OwnNames)


def casts() -> dict[str, list[Sides]]:
    """By origin, the names that stand in for each other."""
    return _own_names().casts


def given_name(word: str) -> GivenName | None:
    """None if the word is not known as a given name. Anne-Marie goes by its first part."""
    known = all_given_names()
    return known.get(folded(word)) or known.get(folded(word).partition("-")[0])


@cache
def surnames() -> frozenset[str]:
    """Common English surnames, in lower case."""
    return frozenset(_listed("en_US", "last_names"))


@cache
def all_given_names() -> dict[str, GivenName]:
    """Every known one, in lower case."""
    known: dict[str, GivenName] = {}
    for origin, rows in casts().items():
        for row in rows:
            for gender, name in zip((FEMALE, MALE, None), row, strict=True):
                known[folded(name)] = GivenName(gender, origin, is_common=True)

    for locale, origin in _LOCALES.items():
        female = _listed(locale, "first_names_female")
        male = _listed(locale, "first_names_male")
        for name in female | male:
            gender = None if name in female and name in male else FEMALE if name in female else MALE
            is_common = locale in _COMMON_LOCALES or name in lists().given_names
            known.setdefault(name, GivenName(gender, origin, is_common))
    for origin, by_group in _own_names().others.items():
        for group, names in by_group.items():
            for name in names:
                known.setdefault(folded(name), GivenName(GROUPS.index(group), origin, is_common=False))
    for name in lists().given_names:
        known.setdefault(name, GivenName(None, USUAL_ORIGIN, is_common=True))
    return known


def _listed(locale: str, kind: str) -> set[str]:
    names: Iterable[str] = getattr(import_module(f"faker.providers.person.{locale}").Provider, kind)
    return {folded(name) for name in names}
