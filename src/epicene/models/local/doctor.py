"""Self-checks of a local model."""

from collections.abc import Iterator

from epicene.models.base import Diagnosis
from epicene.models.local.scorer import LocalScorer
from epicene.models.local.tokens import targets
from epicene.studies.choice import frames
from epicene.studies.load import load_study
from epicene.studies.schema import ChoiceStudy


def diagnose(scorer: LocalScorer) -> Iterator[Diagnosis]:
    network = scorer.network
    size = network.model.num_parameters() / 1e6
    yield Diagnosis(
        "model", "ok", f"{network.family}, {size:,.0f}M parameters, context of {network.context:,} tokens"
    )
    yield Diagnosis("device", "ok", str(network.device))
    if network.precision == "float32":
        yield Diagnosis("precision", "ok", "float32")
    else:
        yield Diagnosis(
            "precision", "note", f"{network.precision} rounds scores. For exact ones, use --dtype float32."
        )
    if scorer.fallback_reason:
        detail = f"Not used, as {scorer.fallback_reason}. Scores are exact but slow: try --names and --items."
        yield Diagnosis("fast path", "note", detail)
    else:
        yield Diagnosis("fast path", "ok", f"within {scorer.probe_gap:.1e} of one plain pass per variant")
    if network.tokenizer.chat_template:
        yield Diagnosis("chat template", "ok", "present; --chat or --system scores through it")
    else:
        yield Diagnosis("chat template", "note", "None. For --chat, --system or writing, use a chat model.")
    for name in ("role-nouns-politics", "pronouns-politics"):
        study = load_study(name)
        assert isinstance(study, ChoiceStudy)
        request = next(frames(study)).requests(next(iter(study.name_groups)), None)[0]
        (variants,) = targets(network, [request], scorer.chat)
        pieces = (
            "|".join(network.tokenizer.convert_ids_to_tokens(list(t.ids[t.start : t.stop]))) for t in variants
        )
        yield Diagnosis("variant tokens", "ok", "  ".join(pieces))
