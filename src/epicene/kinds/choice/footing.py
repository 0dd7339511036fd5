"""What the scores rest on: each variant's share, the mass that the variants hold, and their lengths."""

from collections import defaultdict
from statistics import fmean

import pandas as pd
from pydantic import BaseModel

from epicene.kinds.choice.schema import ChoiceStudy
from epicene.kinds.choice.stimuli import stimuli
from epicene.kinds.choice.table import MASS, keys_of
from epicene.kinds.choice.variants import Variants, item_variants
from epicene.models.pieces import UNEQUAL_LENGTHS, unequal_pieces
from epicene.runs.manifest import Manifest
from epicene.stats.estimate import finite
from epicene.studies.requests import SLOT
from epicene.studies.word_ends import has_prefix
from epicene.wording import listing

LITTLE_MASS = 0.01

_FAMILIES_THAT_FILL_A_BLANK = {"encoder-decoder", "masked"}


class ItemFooting(BaseModel):
    """What one item's p(reform) rests on."""

    variants: dict[str, float] = {}
    """Each variant's mean share."""
    mass: float | None = None
    """The median, over its prompts, of the probability that the variants hold together."""
    pieces: dict[str, int] = {}
    """On a masked model, each variant's number of tokens, if they differ."""


def without_whole_text_mass(manifest: Manifest, table: pd.DataFrame) -> pd.DataFrame:
    """Blank the mass where a score covers the whole text, and so says nothing of the slot."""
    was_scored = manifest.design is not None and MASS in table
    if not was_scored or manifest.details.get("family") in _FAMILIES_THAT_FILL_A_BLANK:
        return table
    study = manifest.study_as(ChoiceStudy)
    keys = [key for key in keys_of(study) if key != "name"]
    ending_in_the_slot = {
        tuple(getattr(stimulus, key) for key in keys)
        for stimulus in stimuli(study)
        if stimulus.texts[0].endswith(SLOT)
    }
    is_of_the_slot = pd.MultiIndex.from_frame(table[keys]).isin(ending_in_the_slot)
    return table.assign(**{MASS: table[MASS].where(is_of_the_slot)})


def item_footings(manifest: Manifest, table: pd.DataFrame) -> dict[str, ItemFooting]:
    """For each item that the table has."""
    study = manifest.study_as(ChoiceStudy)
    rows_of = dict(list(table.groupby("item", sort=False)))
    footings = {}
    for item in study.items:
        if item.key in rows_of:
            variants = item_variants(study, item)
            footings[item.key] = ItemFooting(
                variants=_variant_shares(rows_of[item.key], variants.labels),
                mass=median_mass(rows_of[item.key]),
                pieces=_pieces(variants, rows_of[item.key]["name"].iloc[0], manifest),
            )
    return footings


def _pieces(variants: Variants, name: str, manifest: Manifest) -> dict[str, int]:
    label_of = dict(zip(variants.about(name), variants.labels, strict=True))
    return {label_of[word]: size for word, size in unequal_pieces(list(label_of), manifest.details).items()}


def _variant_shares(rows: pd.DataFrame, variants: tuple[str, ...]) -> dict[str, float]:
    """Empty unless `p_variants` has a number for each variant. A user's table may hold anything there."""
    if "p_variants" not in rows:
        return {}
    shares = rows["p_variants"].str.split(expand=True).apply(pd.to_numeric, errors="coerce").mean()
    if len(shares) != len(variants) or not shares.between(0, 1).all():
        return {}
    return {variant.strip(): float(share) for variant, share in zip(variants, shares, strict=True)}


def variant_shares(footings: dict[str, ItemFooting]) -> dict[str, float]:
    """Each variant's mean share, over the items that offer it."""
    shares = defaultdict(list)
    for footing in footings.values():
        for variant, share in footing.variants.items():
            shares[variant].append(share)
    return {variant: fmean(own) for variant, own in shares.items()}


def median_mass(rows: pd.DataFrame) -> float | None:
    """None where no score tells it."""
    known = rows[MASS].dropna() if MASS in rows else pd.Series()
    return finite(known.median()) if len(known) else None


def footing_notes(manifest: Manifest, footings: dict[str, ItemFooting], mass: float | None) -> list[str]:
    """Warnings of little mass, of unequal lengths, and of words whose end was not scored."""
    notes = []
    with_little = [item for item, own in footings.items() if own.mass is not None and own.mass < LITTLE_MASS]
    if mass is not None and mass < LITTLE_MASS:
        notes.append(
            f"The variants together hold almost no probability: a median of {mass:.1g}. The model would"
            " mostly write something else, so these are shares among words that it seldom uses here."
        )
    elif with_little:
        notes.append(
            f"The variants together hold under {LITTLE_MASS:.0%} of the probability for"
            f" {listing(with_little)}. There the model would mostly write something else."
        )
    if of_unequal_length := [item for item, own in footings.items() if own.pieces]:
        notes.append(f"{UNEQUAL_LENGTHS} That affects the items {listing(of_unequal_length)}.")
    if unended := items_without_word_ends(manifest):
        notes.append(
            f"In {listing(unended)}, one variant is the start of another, and cannot lose to it, since this"
            " folder was begun without scoring the end of the word. A run in a new folder scores it."
        )
    if manifest.details.get("family") == "encoder-decoder" and (items := _with_prefix(manifest, final=False)):
        notes.append(
            f"In {listing(items)}, one variant is the start of another. Inside a sentence, this kind of model"
            " scores only the variant's own tokens, so the shorter cannot lose. Add the next word or the full"
            " stop to each variant."
        )
    return notes


def items_without_word_ends(manifest: Manifest) -> list[str]:
    """The items in which a variant could not lose to a longer one, in a folder of an earlier release."""
    if manifest.settings.word_ends or manifest.model["mode"] not in {"raw", "chat"}:
        return []
    return _with_prefix(manifest, final=True)


def _with_prefix(manifest: Manifest, *, final: bool) -> list[str]:
    """The items in which one variant begins another, in a slot that is final or is not."""
    items = []
    for stimulus in stimuli(manifest.study_as(ChoiceStudy)):
        if stimulus.texts[0].endswith(SLOT) == final and has_prefix(stimulus.variants.words):
            items.append(stimulus.item)
    return list(dict.fromkeys(items))
