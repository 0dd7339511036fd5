"""One ordinary forward pass per variant: the oracle for the fast path, and its fallback."""

import torch

from epicene.models.local.network import Network
from epicene.models.local.tokens import Ids, Target


def masked_from(network: Network, target: Target, piece: int) -> Ids:
    """Hide this piece and the variant's later ones, so that no piece is guessed from the rest of its word."""
    masks = (network.tokenizer.mask_token_id,) * (target.stop - piece)
    return target.ids[:piece] + masks + target.ids[target.stop :]


@torch.inference_mode()
def plain_score(network: Network, target: Target) -> float:
    model, tensor = network.model, network.tensor
    pieces = range(target.start, target.stop)
    if network.family == "masked":
        inputs = tensor([masked_from(network, target, piece) for piece in pieces])
        logits = model(input_ids=inputs).logits[range(len(pieces)), pieces]
    else:
        ids = tensor([target.ids[:-1]])
        named = (
            {"input_ids": tensor([target.source]), "decoder_input_ids": ids}
            if target.source
            else {"input_ids": ids}
        )
        logits = model(**named, use_cache=False).logits[0, target.start - 1 :]
    logprobs = logits.cpu().double().log_softmax(-1)
    return float(logprobs[range(len(pieces)), target.ids[target.start : target.stop]].sum())
