import asyncio
import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from fapply.errors import FapplyError, Refusal
from fapply.model.prompt import SYSTEM, user_message
from fapply.model.remote.endpoint import ATTEMPTS, CONCURRENCY, Endpoint
from fapply.model.writer import Job, Observer
from fapply.server.prompt import read_prompt
from fapply.settings import Settings
from tests.server.engine import DEADLINE, completion, failure, running_engine, streamed, tagged

JOB = Job("a = 1\nb = 2", "b = 3")
MERGED = "a = 1\nb = 3"


def endpoint(engine, observer=None, **settings):
    return Endpoint(Settings(**{"endpoint": engine.url, **settings}), observer or Observer())


@pytest.fixture
def engine():
    with running_engine() as engine:
        yield engine


@pytest.fixture
def pauses(monkeypatch):
    """The pauses between attempts, which are noted and not taken."""
    noted, sleep = [], asyncio.sleep

    async def note(seconds):
        noted.append(seconds)
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", note)
    return noted


def test_a_window_goes_out_as_the_fastapply_prompt(engine):
    engine.replies = [tagged(MERGED)]
    assert endpoint(engine, endpoint_key="secret").write([JOB])[0].text == MERGED
    (request,) = engine.requests
    assert request.headers["Authorization"] == "Bearer secret"
    assert [message["content"] for message in request.body["messages"]] == [SYSTEM, user_message(JOB.code, JOB.update)]
    assert (request.body["model"], request.body["temperature"]) == ("only-model", 0)


@pytest.mark.parametrize("tail", ["", "/", "/v1/", "/v1/chat/completions"])
def test_the_usual_spellings_of_the_url_work(engine, tail):
    engine.replies = [tagged(MERGED)]
    endpoint(engine, endpoint=engine.url.removesuffix("/v1") + tail).write([JOB])
    assert engine.requests[0].path == "/v1/chat/completions"


@pytest.mark.parametrize("url", ["127.0.0.1:8000", "ftp://127.0.0.1", "http://", "http://127.0.0.1:port"])
def test_a_bad_url_is_a_clear_error(url):
    with pytest.raises(FapplyError, match="not an HTTP URL"):
        Endpoint(Settings(endpoint=url), Observer())


def test_of_several_models_it_takes_the_named_one_or_the_apply_model(engine):
    engine.replies, engine.models = [tagged(MERGED)], ["chat", "Kortix/FastApply-7B-v1.0"]
    endpoint(engine).write([JOB])
    endpoint(engine, endpoint_model="chat").write([JOB])
    assert [request.body["model"] for request in engine.requests] == ["Kortix/FastApply-7B-v1.0", "chat"]
    engine.models = ["chat", "embed"]
    with pytest.raises(FapplyError, match=r"serves chat, embed\. .*FAPPLY_ENDPOINT_MODEL"):
        endpoint(engine).write([JOB])


@pytest.mark.parametrize(
    "reply",
    [
        MERGED,
        f"```python\n{MERGED}\n```\n",
        f"Here it is:\n<updated-code>{MERGED}</updated-code>\n",
        f"<updated-code>\n```\n{MERGED}\n```\n</updated-code>",
        f"<think>I must write <updated-code> and </updated-code>.</think>\n<updated-code>{MERGED}</updated-code>",
        f"So <updated-code> comes first.\n</think>\n\n<updated-code>{MERGED}</updated-code>",
        f"<think>Easy.</think>\n\n{MERGED}",
        f"<updated-code>{MERGED}</updated-code>\nI ended it with </updated-code>.",
        [{"type": "thinking", "thinking": "<updated-code>"}, {"type": "text", "text": MERGED}],
        f"```xml\n<updated-code>{MERGED}</updated-code>\n```",
    ],
)
def test_the_wrapping_of_a_reply_is_taken_off(engine, reply):
    engine.replies = [completion(reply)]
    assert endpoint(engine).write([JOB])[0].text == MERGED


@pytest.mark.parametrize("code", ["```sh\nmake\n```", "tags = '<updated-code>', '</updated-code>'", "end = '</think>'"])
def test_a_window_keeps_its_own_fences_and_tags(engine, code):
    engine.replies = [tagged(code), completion(code)]
    assert [endpoint(engine).write([Job(code, code)])[0].text for _ in range(2)] == [code, code]


@pytest.mark.parametrize(
    "reply",
    [
        completion(MERGED, "length"),
        completion(None, "content_filter"),
        completion("<updated-code>a = 1"),
        streamed("a = 1", finish="length"),
        streamed("a = 1", finish=None),
        streamed(*["a = 1\n" * 1000] * 30),
    ],
)
def test_a_reply_that_stops_early_is_refused(engine, reply):
    engine.replies = [reply]
    with pytest.raises(Refusal) as caught:
        endpoint(engine).write([JOB])
    assert caught.value.reason == "model-cut-off"


def test_a_streamed_reply_is_put_together_and_counted(engine):
    heard, counts = Observer(), []
    heard.finished = lambda stats: counts.append((stats.prompt_tokens, stats.tokens))
    deltas = [{"role": "assistant"}, {"reasoning_content": "<updated-code>"}, "<updated", "-code>a = '\u2028π'"]
    engine.replies = [streamed(*deltas, "</updated-code>")]
    assert endpoint(engine, heard).write([JOB])[0].text == "a = '\u2028π'"
    assert engine.requests[0].body["stream"] and counts == [(11, 5)]


def test_an_error_within_a_stream_is_reported(engine):
    engine.replies = [(200, b'data: {"error": {"message": "Out of memory"}}\n\n', streamed()[2])]
    with pytest.raises(FapplyError, match="broke off its reply: Out of memory"):
        endpoint(engine).write([JOB])


def test_the_cap_allows_a_token_for_each_byte(engine):
    engine.replies, digits = [tagged(MERGED)], "1234567890" * 5000
    endpoint(engine).write([Job(digits, digits)])
    assert engine.requests[0].body["max_tokens"] > 2 * len(digits)


def test_what_an_engine_rejects_is_left_out_from_then_on(engine):
    complaints = {
        "max_tokens": "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.",
        "temperature": "Unsupported value: 'temperature' does not support 0 with this model.",
        "stream": "Your organization must be verified to stream this model.",
        "system": "System role not supported",
    }

    def choosy(handler):
        sent = {*handler.body, handler.body["messages"][0]["role"]}
        return next((failure(400, said) for part, said in complaints.items() if part in sent), tagged(MERGED))

    engine.replies, writer = [choosy], endpoint(engine)
    assert [writer.write([JOB])[0].text for _ in range(2)] == [MERGED, MERGED]
    assert len(engine.requests) == len(complaints) + 2
    assert set(engine.requests[-1].body) == {"model", "messages"}


@pytest.mark.parametrize("thinking", [{"reasoning_content": "Hm."}, "<think>Hm."])
def test_a_model_that_thought_until_the_cap_is_asked_again_without_one(engine, thinking):
    engine.replies = [streamed(thinking, finish="length"), tagged(MERGED)]
    assert endpoint(engine).write([JOB])[0].text == MERGED
    assert ["max_tokens" in request.body for request in engine.requests] == [True, False]


def test_a_window_that_only_fits_without_the_cap_is_sent_without(engine):
    too_long = failure(400, "This model's maximum context length is 8192 tokens.")
    engine.replies = [too_long, tagged(MERGED), too_long]
    assert endpoint(engine).write([JOB])[0].text == MERGED
    assert ["max_tokens" in request.body for request in engine.requests] == [True, False]
    with pytest.raises(Refusal, match="8192") as caught:
        endpoint(engine).write([JOB])
    assert caught.value.reason == "too-long"


def test_a_placeholder_key_is_not_blanked_out_of_words(engine):
    engine.replies = [failure(400, "request (378 tokens) exceeds the available context size (256 tokens)")]
    with pytest.raises(Refusal, match="exceeds the available context size"):
        endpoint(engine, endpoint_key="x").write([JOB])


def test_windows_go_out_together_and_come_back_in_order(engine):
    together = threading.Barrier(CONCURRENCY, timeout=DEADLINE)

    def echo(handler):
        together.wait()
        code = read_prompt(handler.body["messages"][1]["content"]).original
        return completion(code)

    engine.replies = [echo]
    codes = [str(number) for number in range(2 * CONCURRENCY)]
    results = endpoint(engine).write([Job(code, "x") for code in codes])
    assert [result.text for result in results] == codes


def test_retry_after_is_honoured_as_seconds_and_as_a_date(engine, pauses):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=55), usegmt=True)
    engine.replies = [failure(429, Retry_After=7), failure(503, Retry_After=date), None, tagged(MERGED)]
    assert endpoint(engine).write([JOB])[0].text == MERGED
    assert pauses[0] == 7 and 7 < pauses[1] <= 55 and pauses[2] < 7


def test_retries_are_bounded_and_back_off(engine, pauses):
    engine.replies = [failure(500, Retry_After="soon")]
    with pytest.raises(FapplyError, match="answered 500: Overloaded") as caught:
        endpoint(engine).write([JOB])
    assert caught.value.reason == "endpoint-failed"
    assert len(engine.requests) == len(pauses) + 1 == ATTEMPTS
    assert pauses == sorted(pauses)


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (failure(429, Retry_After=3600), "pause of 3600 s"),
        (failure(401, "Wrong key: secret\x1b[2J"), r"Wrong key: \[key\]\[2J\. Set FAPPLY_ENDPOINT_KEY"),
        (failure(404, "No such model"), "No such model"),
        (failure(307, Location="/elsewhere"), "Redirects are not followed"),
        ((200, b"<html>", {}), "does not answer as OpenAI"),
        ((200, {"choices": []}, {}), "does not answer as OpenAI"),
        ((200, [], {}), "does not answer as OpenAI"),
        (completion(["a"]), "does not answer as OpenAI"),
    ],
)
def test_a_lasting_failure_is_reported_at_once(engine, reply, said):
    engine.replies = [reply]
    with pytest.raises(FapplyError, match=said) as caught:
        endpoint(engine, endpoint_key="secret").write([JOB])
    assert (caught.value.reason, len(engine.requests)) == ("endpoint-failed", 1)


def test_an_engine_that_hangs_up_is_named_without_its_password(engine, pauses):
    engine.replies = [None]
    with pytest.raises(FapplyError) as caught:
        endpoint(engine, endpoint=engine.url.replace("//", "//me:secret@") + "?key=secret").write([JOB])
    assert str(caught.value).startswith(f"{engine.url} cannot be reached")
    assert "secret" not in str(caught.value)


def test_a_silent_engine_times_out(engine):
    engine.replies = [engine.hang]
    with pytest.raises(FapplyError) as caught:
        endpoint(engine, endpoint_timeout=1, endpoint_model="m").write([JOB])
    assert caught.value.reason == "endpoint-timeout"
    assert engine.left.wait(DEADLINE)


def test_an_interrupt_closes_the_request(engine):
    class Interrupting(Observer):
        def progress(self, *_):
            if engine.reached.is_set():
                raise KeyboardInterrupt

    engine.replies = [engine.hang]
    with pytest.raises(KeyboardInterrupt):
        endpoint(engine, Interrupting()).write([JOB])
    assert engine.left.wait(DEADLINE / 2)


def test_it_can_be_called_from_async_code(engine):
    async def caller():
        return endpoint(engine).write([JOB])[0].text

    engine.replies = [tagged(MERGED)]
    assert asyncio.run(caller()) == MERGED
