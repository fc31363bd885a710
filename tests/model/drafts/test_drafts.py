"""Every draft kind on a real model."""

from dataclasses import replace

import pytest

from fapply.errors import FapplyError
from fapply.model.drafts.lookup import NGRAM, Lookup
from fapply.model.local.loop import generate
from fapply.model.local.reply import Reply, opening, question
from fapply.model.writer import Job, Observer
from fapply.settings import DRAFTS, Settings
from tests.model.jobs import PRICES
from tests.model.smollm import smollm

TOKENS = 64
#: The lead makes so small a model copy the file. The guess is wrong on purpose, so that every kind has a miss.
JOB = replace(
    PRICES, lead="def price_of_apples(count):\n", guesses=(PRICES.guess.replace("count < 0", "count is None"),)
)


class Recorded(Reply):
    def __init__(self, weights, job):
        super().__init__(weights, job)
        self.tokens = []

    def take(self, best, logits):
        self.tokens.append(best)
        return super().take(best, logits)


def written(engine, settings):
    asked, reply = question(engine.weights, JOB), Recorded(engine.weights, JOB)
    draft = engine.draft(settings, JOB, len(asked))
    prompt = asked + opening(engine.weights, JOB)
    assert len(prompt) > 512
    return reply.tokens, generate(engine.context(settings), prompt, draft, reply, TOKENS, Observer(), TOKENS)


@pytest.fixture(scope="module")
def plain(engine):
    tokens, stats = written(engine, Settings(draft="none"))
    assert len(tokens) == stats.tokens == stats.passes == TOKENS
    return tokens


@pytest.mark.parametrize(
    ("kind", "layer"), [*((kind, None) for kind in DRAFTS if kind != "none"), ("pld+", -1)], ids=str
)
def test_a_draft_gives_the_same_tokens_in_fewer_passes(engine, plain, kind, layer):
    tokens, stats = written(engine, Settings(draft=kind, draft_layer=layer, draft_model=str(smollm("q8_0"))))
    assert tokens == plain
    assert stats.passes <= TOKENS / 2
    assert stats.accepted + stats.passes == TOKENS


def test_a_draft_that_is_always_wrong_changes_nothing(engine, plain):
    class Nonsense:
        def propose(self, tokens, room):
            return [1000, 2000, 3000]

    reply = Recorded(engine.weights, JOB)
    prompt = question(engine.weights, JOB) + opening(engine.weights, JOB)
    stats = generate(engine.context(Settings()), prompt, Nonsense(), reply, 12, Observer(), 0)
    assert (reply.tokens, stats.accepted) == (plain[:12], 0)


USER = "user = database.find(name)\nprint(user)"
WIDTH = "width = picture.find(edge)\nresize(width)"


@pytest.mark.parametrize(("wanted", "other"), [(USER, WIDTH), (WIDTH, USER)], ids=["user", "width"])
@pytest.mark.parametrize(("kind", "layer"), [("pld+", None), ("pld+", -1), ("pld+attention", None)])
def test_ranking_tells_two_equal_matches_apart_where_lookup_takes_the_later(engine, kind, layer, wanted, other):
    weights, settings = engine.weights, Settings(draft=kind, draft_layer=layer)
    begun, match, rest = wanted.partition(".find(")
    assert len(weights.tokenize(match)) == NGRAM
    tokens = weights.tokenize(f"# Examples\n{wanted}\n{other}\n# Again\n{begun}{match}")
    context = engine.context(settings)
    draft = engine.draft(settings, Job("", ""), len(tokens))
    context.hold(tokens[:-2])
    context.evaluate(tokens[-2:-1], rows=1)
    assert draft.propose(tokens, 4) == weights.tokenize(rest)[:4]
    assert Lookup().propose(tokens, 4) == weights.tokenize(other.partition(match)[2])[:4]


def test_lookup_takes_the_latest_of_the_longest_matches():
    tokens = [9, 1, 2, 3, 40, 41, 8, 2, 3, 50, 51, 7, 3, 60, 1, 2, 3]
    assert [Lookup(2, ngram).propose(tokens, 9) for ngram in (1, 2, 3, 7)] == [[60, 1], [50, 51], [40, 41], [40, 41]]
    assert Lookup().propose([1, 2, 3], 9) == []


@pytest.mark.parametrize(
    ("settings", "said"),
    [(Settings(draft="pld+", draft_layer=layer), "1 to 30") for layer in (0, 31, -31)]
    + [(Settings(draft="model"), "--draft-model")],
)
def test_a_draft_that_cannot_be_had_says_what_to_give(engine, settings, said):
    with pytest.raises(FapplyError, match=said):
        engine.warm(settings)


def test_a_draft_model_with_another_vocabulary_is_an_error(engine, stranger):
    with pytest.raises(FapplyError, match="does not share the vocabulary"):
        engine.warm(Settings(draft="model", draft_model=str(stranger)))
