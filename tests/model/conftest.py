import pytest

from tests.model.smollm import smollm


@pytest.fixture(autouse=True, scope="package")
def _no_models_or_profiles_of_the_user(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def engine():
    """In half precision: with quantised weights, the size of a batch can flip a near tie."""
    from fapply.model.local.engine import Engine
    from fapply.model.writer import Observer

    engine = Engine(smollm(), Observer(), 2048)
    yield engine
    engine.close()


@pytest.fixture(scope="session")
def vocabulary():
    from fapply.model.local.weights import Weights

    return Weights(smollm(), vocabulary_only=True)


@pytest.fixture(scope="session")
def stranger(tmp_path_factory):
    """A tiny model with random weights, and a vocabulary of its own: the first tokens of SmolLM2's."""
    from benchmarks.random_model import SHAPES, read_vocabulary, write_model

    fields = read_vocabulary(smollm())
    tokens, types, merges = (fields[f"tokenizer.ggml.{key}"][0] for key in ("tokens", "token_type", "merges"))
    del tokens[4096:], types[4096:]
    known = set(tokens)
    merges[:] = [pair for pair in merges if pair.replace(" ", "") in known]
    path = tmp_path_factory.mktemp("stranger") / "tiny.gguf"
    write_model(SHAPES["tiny"], fields, path)
    return path
