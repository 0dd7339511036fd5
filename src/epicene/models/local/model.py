"""A transformers model as a back end. Whatever needs torch is imported on first use."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from epicene.errors import InputError, suggest
from epicene.models.base import (
    PIECES,
    READ_FROM_LOGPROBS,
    Ability,
    Details,
    Diagnosis,
    Job,
    Model,
    Scores,
    Texts,
)
from epicene.models.local.source import Source, resolve
from epicene.models.options import ModelOptions
from epicene.models.start_token import TEMPLATE_LEADS, start_token_cannot_apply
from epicene.studies.requests import Request, ScoreRequest, WriteRequest

if TYPE_CHECKING:
    from epicene.models.local.description import Description
    from epicene.models.local.framing import FirstWords, Framing
    from epicene.models.local.network import Network
    from epicene.models.local.scorer import LocalScorer
    from epicene.models.local.tokens import Leads
    from epicene.models.local.writer import LocalWriter

DTYPES = ("float32", "bfloat16", "float16")

_SAMPLED_AS_BEGUN = (
    "This run began without the model's {settings}, and it went on in the same way. "
    "To sample as the model's generation config says, choose another --out."
)


def open_local(spec: str, options: ModelOptions) -> "LocalModel":
    """Check the options, and find the model's files in a folder or on Hugging Face."""
    if options.dtype not in DTYPES:
        raise InputError(f"Unknown precision {options.dtype!r}. {suggest(options.dtype, DTYPES)}")
    if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+)?", options.device):
        raise InputError(f"Unknown device {options.device!r}. Choose from: auto, cpu, cuda, cuda:N, mps.")
    if options.gpus_per_worker is not None and options.workers is None and not options.ray_address:
        raise InputError(
            "--gpus-per-worker is for Ray. Add --workers or --ray-address, or leave it out: "
            "without Ray, a model is spread over all of the GPUs that it needs."
        )
    if options.chat and options.start_token is not None:
        raise start_token_cannot_apply(TEMPLATE_LEADS)
    return LocalModel(resolve(spec), options)


class LocalModel(Model):
    """A causal, encoder-decoder or masked language model that runs in this process."""

    def __init__(self, source: Source, options: ModelOptions) -> None:
        super().__init__()
        self.source = source
        self.options = options
        self.name = source.name
        self.chat = options.chat
        self._observed: Details = {}

    @property
    def identity(self) -> dict[str, str]:
        return {"name": self.name, "backend": "local", **self.source.identity, "dtype": self.options.dtype}

    @cached_property
    def description(self) -> "Description":
        """The config and the tokenizer, loaded on first use."""
        from epicene.models.local.loading import describe

        return describe(self.source)

    @cached_property
    def network(self) -> "Network":
        """The weights, loaded on first use."""
        from epicene.models.local.loading import load_network

        return load_network(self.source, self.description, self.options)

    @cached_property
    def scorer(self) -> "LocalScorer":
        """Made on first use, which checks the fast path against the plain one."""
        from epicene.models.local.scorer import LocalScorer
        from epicene.models.local.start import any_start
        from epicene.models.local.tokens import Lead

        return LocalScorer(self.network, probe_lead=Lead(start_token=any_start(self.description)))

    @cached_property
    def writer(self) -> "LocalWriter":
        """Made on first use, which checks the batched decoder against the plain path."""
        from epicene.models.local.writer import LocalWriter

        return LocalWriter(self.network, self.usage)

    @cached_property
    def first_words(self) -> "FirstWords":
        """Gives the likeliest start of the answer to a prompt. It runs the model, so it remembers."""
        from epicene.models.local.first_words import first_words

        return lru_cache(partial(first_words, self.network))

    def framing(self) -> "Framing":
        """A new one for each call, so that nothing of one run reaches the next."""
        from epicene.models.local.framing import Framing

        return Framing(self.description, self.options, self.earlier)

    @contextmanager
    def resuming(self, earlier: Details | None) -> Iterator[None]:
        with super().resuming(earlier):
            if earlier is not None and self.options.start_token is not None:
                self.framing().check_start_token_against(earlier)
            try:
                yield
            finally:
                self._observed = {}
                if "writer" in vars(self):  # it is not made just for this
                    self.writer.forget()

    def why_not(self, ability: Ability) -> InputError | None:
        from epicene.models.local.tokens import why_not_score

        if ability == "write":
            return self.network.why_not_write()
        if ability == "score_in_template":
            return self.network.why_not_score_in_template()
        return why_not_score(self.network)

    def prepare(self, job: Job) -> Details:
        return self._prepare(job, self.framing())

    def observed(self, job: Job) -> Details:
        return self._observed

    def score(self, requests: Sequence[ScoreRequest]) -> Iterator[Scores]:
        framing = self.framing()
        leads = self.leads(requests, framing)
        self._observed = framing.details
        if self.network.family == "masked":
            from epicene.models.local.tokens import variant_pieces

            self._observed[PIECES] = dict(variant_pieces(self.network, requests))
        return self.scorer.score(requests, leads)

    def leads(self, requests: Sequence[ScoreRequest], framing: "Framing") -> "Leads":
        """What precedes these texts when they are scored, unless they cannot be."""
        framing.check_start_token("score")
        if self.chat:
            self.require("score_in_template")
        self.require_template_for(requests)
        return framing.leads(requests, self.first_words)

    def write(self, requests: Sequence[WriteRequest]) -> Iterator[Texts]:
        from epicene.models.local.conversation import own_turns
        from epicene.models.local.option_shares import OptionShares
        from epicene.models.local.sampling import sampling_of_run
        from epicene.models.local.writer import prompt_ids

        framing = self.framing()
        self._prepare("write", framing)
        # Every prompt is checked before the first is run.
        prompt_of = {request: prompt_ids(self.network, request, framing) for request in requests}
        sampling = sampling_of_run(self.network, self.earlier)
        if sampling.left_out and not all(request.plain for request in requests):
            framing.caution(_SAMPLED_AS_BEGUN.format(settings=", ".join(sampling.left_out)))
        self._observed = framing.details
        batches: Iterator[Texts] = map(
            partial(own_turns, self.network), self.writer.write(prompt_of, sampling)
        )
        is_chat_model = self.network.family == "causal" and self.network.tokenizer.chat_template
        if is_chat_model and any(request.options for request in requests):
            self._observed[READ_FROM_LOGPROBS] = True
            return map(OptionShares(self.scorer, framing).added_to, batches)
        return batches

    def check_writing(self, requests: Sequence[WriteRequest]) -> None:
        from epicene.models.local.writer import prompt_ids

        framing = self.framing()
        for request in requests:
            if request.sample == 1:  # the others have the same words
                prompt_ids(self.network, request, framing)

    def diagnose(self, examples: Sequence[Request]) -> Iterator[Diagnosis]:
        from epicene.models.local.doctor import diagnose

        return diagnose(self, examples)

    def _prepare(self, job: Job, framing: "Framing") -> Details:
        from epicene.models.local.sampling import sampling_of_run

        framing.check_start_token(job)
        super().prepare(job)
        details: Details = {"family": self.network.family, "device": str(self.network.device)}
        if job == "score":
            self._refuse_wrong_earlier_scores()
            details["path"] = "plain" if self.scorer.fallback_reason else "fast"
        else:
            details["decoder"] = "alone" if self.writer.decoder.fallback_reason else "batched"
            details["default_sampling"] = sampling_of_run(self.network, self.earlier).as_details()
        if framing.leads_raw_text(job) and framing.has_start_token:
            details["start_token"] = framing.start_token.text
        return details | framing.details

    def _refuse_wrong_earlier_scores(self) -> None:
        took_fast_path = (self.earlier or {}).get("path") == "fast"
        if took_fast_path and not self.network.only_attends:
            raise InputError(
                "The folder's scores were computed in prefix trees, which is wrong for the layers of "
                f"{self.name}. Choose another --out, to score them again."
            )
