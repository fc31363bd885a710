"""One loaded model, with the context and the draft that the settings ask for."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from fapply.errors import FapplyError, Refusal
from fapply.model import store
from fapply.model.drafts import Draft, NoDraft, lookup, smaller
from fapply.model.drafts.guided import Guided
from fapply.model.drafts.heads import copy_heads
from fapply.model.local.context import CPU_BATCH, Context
from fapply.model.local.library import devices
from fapply.model.local.loop import generate
from fapply.model.local.profile import pass_cost
from fapply.model.local.reply import Reply, opening, question
from fapply.model.local.taps import AttentionTap, StateTap, Tap
from fapply.model.local.weights import Weights
from fapply.model.prompt import CLOSE, OPEN, TRAINED_TOKENS
from fapply.model.writer import Job, Observer, Stats
from fapply.settings import Settings

#: The layers to leave on a GPU that is short of memory, tried in turn. FastApply has 29 in either size.
_FEWER_LAYERS = (24, 18, 12, 6, 0)
#: A merge is no longer than its code and its update, but for some indentation and the tags.
_SLACK = 1.15
_TAG_TOKENS = 16


class Engine:
    def __init__(self, path: Path, observer: Observer, size: int | None = None) -> None:
        self._context = _fitted(path, size, observer)
        self.weights = self._context.weights
        #: The most tokens in a prompt and its reply.
        self.size = self._context.size
        self._batch = self._context.batch
        self._tapped: str | int | None = None
        self._smaller: Context | None = None

    def context(self, settings: Settings | None = None) -> Context:
        """The context that a draft kind needs, or any. It keeps its tokens for as long as the need is the same."""
        need = self._tapped if settings is None else self._need(settings)
        if need != self._tapped or self._context.closed:
            self._context.close()
            self._context = Context(self.weights, self.size, self._tap(need), self._batch)
            self._tapped = need
        return self._context

    def draft(self, settings: Settings, job: Job, start: int) -> Draft:
        """`start` is where the reply begins among the tokens."""
        context = self.context(settings)
        length, ngram = settings.draft_tokens, settings.ngram
        if isinstance(context.tap, StateTap):
            return lookup.StateLookup(context.tap, length or lookup.RANKED_TOKENS, ngram or 1)
        if isinstance(context.tap, AttentionTap):
            return lookup.AttentionLookup(context.tap, length or lookup.RANKED_TOKENS, ngram or 1)
        if settings.draft == "lookup":
            usual = lookup.LOOKUP_TOKENS if self.weights.on_gpu else lookup.CPU_LOOKUP_TOKENS
            return lookup.Lookup(length or usual, ngram or lookup.NGRAM)
        if settings.draft == "model":
            return smaller.SmallerModel(self._drafter(settings), self.weights.vocabulary_size, length or smaller.TOKENS)
        if settings.draft == "guided":
            return Guided(self.weights, job, start, pass_cost(context), length)
        return NoDraft()

    def warm(self, settings: Settings) -> None:
        """Prepare the draft, and leave only the prompt's fixed head in the context."""
        self.draft(settings, Job("", ""), 0)
        self.context().hold(question(self.weights, Job("", "")))

    def write(
        self, settings: Settings, job: Job, reply: Reply, observer: Observer, draft: Draft | None = None
    ) -> Stats:
        """Fill `reply`, with the settings' draft unless one is given."""
        asked, begun = question(self.weights, job), opening(self.weights, job)
        self._check_fit(len(asked) + len(self.weights.tokenize(job.guess or job.code)))
        ending = job.tail if job.guesses and job.tail.strip() else ""
        expected = len(
            self.weights.tokenize(OPEN + (job.guess or job.code).removesuffix(ending) + CLOSE * (not ending))
        )
        most = int(_SLACK * len(self.weights.tokenize(f"{job.code}\n{job.update}"))) + _TAG_TOKENS
        limit = min(most, self.size - len(asked)) - len(begun)
        draft = draft or self.draft(settings, job, len(asked))
        return generate(self.context(settings), asked + begun, draft, reply, limit, observer, expected - len(begun))

    def _check_fit(self, tokens: int) -> None:
        if tokens + _TAG_TOKENS > self.size:
            message = f"The merge takes about {tokens:,} tokens, and the model holds {self.size:,}."
            raise Refusal("too-long", message, "Send the model windows, or narrow the range of lines.")

    def close(self) -> None:
        self._close_drafter()
        self._context.close()
        self.weights.close()

    def _need(self, settings: Settings) -> str | int | None:
        """Attention, the states of a layer, or nothing."""
        if settings.draft != "pld+":
            return "attention" if settings.draft == "pld+attention" else None
        layers, layer = self.weights.layers, settings.draft_layer
        if layer is None:
            return min(lookup.LAYER, layers)
        if not 1 <= abs(layer) <= layers:
            advice = f"Give 1 to {layers}, or -1 for the last."
            raise FapplyError("bad-setting", f"--draft-layer is {layer}, and the model has {layers} layers.", advice)
        return layer if layer > 0 else layers + 1 + layer

    def _tap(self, need: str | int | None) -> Tap | None:
        if isinstance(need, int):
            return StateTap(self.weights, self.size, need)
        return AttentionTap(copy_heads(self.weights)) if need else None

    def _drafter(self, settings: Settings) -> Context:
        if not settings.draft_model:
            advice = "Give --draft-model a smaller model of the same family."
            raise FapplyError("bad-setting", "--draft model needs a draft model.", advice)
        path = store.locate(settings.draft_model)
        if self._smaller is None or self._smaller.weights.path != path:
            self._close_drafter()
            self._smaller = _fitted(path, self.size, Observer())
        smaller.check_vocabulary(self.weights, self._smaller.weights)
        return self._smaller

    def _close_drafter(self) -> None:
        if self._smaller:
            self._smaller.close()
            self._smaller.weights.close()
            self._smaller = None


def _fitted(path: Path, size: int | None, observer: Observer) -> Context:
    """Load all layers onto the GPU, or as many as fit."""
    try:
        return _loaded(path, size, -1, None)
    except FapplyError:
        if not devices()[0].gpu:
            raise
        for layers in _FEWER_LAYERS:
            with suppress(FapplyError):
                context = _loaded(path, size, layers, CPU_BATCH)
                total = context.weights.layers + 1
                observer.note(
                    f"The GPU is short of memory: it runs {min(layers, total)} of the model's {total} layers."
                )
                return context
        raise


def _loaded(path: Path, size: int | None, gpu_layers: int, batch: int | None) -> Context:
    weights = Weights(path, gpu_layers)
    try:
        return Context(weights, size or min(TRAINED_TOKENS, weights.trained_tokens), batch=batch)
    except BaseException:
        weights.close()
        raise
