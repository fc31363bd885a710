"""The real server, with no model, driven by the official client."""

import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import openai
import pytest

from fapply.model.prompt import SYSTEM, user_message
from fapply.server.app import LARGEST_BODY
from fapply.workspace.encoding import ANSWER_LIMIT
from tests.server.cases import AMBIGUOUS, MERGED, ORIGINAL, SNIPPET
from tests.server.process import CHAT, FAPPLY, morph, private_environment, serving

FENCED = f"```python\n{SNIPPET}```\n"
OTHER_FILE = "**tests/test_shapes.py**\n```python\ndef test_area():\n    assert area(0) == 0\n```\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as server:
        yield server


@pytest.fixture
def client(server):
    with openai.OpenAI(base_url=server.url, api_key="any", max_retries=0, _strict_response_validation=True) as client:
        yield client


def merged(client, original, snippet, **options):
    (choice,) = client.chat.completions.create(**morph(original, snippet), **options).choices
    assert choice.finish_reason == "stop"
    return choice.message.content


def test_morph_format_gets_the_whole_bare_file(client):
    assert merged(client, ORIGINAL, SNIPPET, max_tokens=1) == MERGED


def test_the_fastapply_prompt_gets_the_file_in_tags(client):
    parts = [{"type": "text", "text": user_message(ORIGINAL, SNIPPET)}]
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": parts}]
    reply = client.chat.completions.create(model="any name", messages=messages)
    assert reply.choices[0].message.content == f"<updated-code>{MERGED}</updated-code>"


def test_a_stream_adds_up_to_the_file(client):
    tail = "".join(f"\ndef sign_{number}(): return '\u2028π🙂'" for number in range(600))
    request = morph(ORIGINAL + tail, SNIPPET)
    *chunks, usage = client.chat.completions.create(**request, stream=True, stream_options={"include_usage": True})
    assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == MERGED + tail
    assert (chunks[-1].choices[0].finish_reason, usage.choices, usage.usage.total_tokens) == ("stop", [], 0)


@pytest.mark.parametrize(
    "spell",
    [lambda text: text.replace("\n", "\r\n"), str.rstrip, lambda text: "\ufeff" + text],
    ids=["crlf", "bare", "bom"],
)
def test_the_file_keeps_its_own_habits(client, spell):
    assert merged(client, spell(ORIGINAL), SNIPPET) == spell(MERGED)
    assert merged(client, spell(ORIGINAL), "import math\nimport os\n# ...\n") == spell(
        ORIGINAL.replace("math\n", "math\nimport os\n", 1)
    )


@pytest.mark.parametrize(
    "answer",
    [
        f"Use the constant:\n\n{FENCED}\nThen run:\n\n```sh\npytest\n```\n",
        f"**src/shapes.py**\n{FENCED}",
        f"```python\nimport math\n# ... existing code ...\n```\n\nThen, in `shapes.py`:\n\n{FENCED}",
        "--- a/shapes.py\n+++ b/shapes.py\n@@ ... @@\n-    return 3.14 * radius**2\n+    return math.pi * radius**2\n",
    ],
)
def test_chat_answers_and_diffs_merge_whatever_they_call_the_file(client, answer):
    assert merged(client, ORIGINAL, answer) == MERGED


@pytest.mark.parametrize("label", ["", "**shapes.py**\n"])
def test_a_block_that_may_be_for_another_file_needs_the_path(client, label):
    answer = f"{label}{FENCED}\n{OTHER_FILE}"
    with pytest.raises(openai.UnprocessableEntityError, match="`path`"):
        merged(client, ORIGINAL, answer)
    assert merged(client, ORIGINAL, answer, extra_body={"path": "shapes.py"}) == MERGED


def test_an_edit_that_is_already_there_returns_the_file(client):
    assert merged(client, MERGED, SNIPPET) == MERGED


def test_an_empty_file_takes_the_snippet(client):
    assert merged(client, "", ORIGINAL) == ORIGINAL


@pytest.mark.parametrize("stream", [False, True])
def test_a_refusal_is_an_error_status_that_shows_the_places(client, stream):
    with pytest.raises(openai.UnprocessableEntityError) as caught:
        client.chat.completions.create(**morph(ORIGINAL, AMBIGUOUS), stream=stream)
    error = caught.value
    assert (error.code, error.type) == ("ambiguous", "refusal")
    said = error.body["message"]
    assert "in `area`" in said and "in `girth`" in said and "--" not in said


def test_a_message_in_neither_format_is_a_bad_request(client):
    with pytest.raises(openai.BadRequestError, match="<code>FILE</code>"):
        client.chat.completions.create(model="fapply", messages=[{"role": "user", "content": "Hello"}])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        pytest.param(b"[" * 100_000, "not valid JSON", id="deep"),
        ([], "not a JSON object"),
        ({}, "no message from the user"),
        ({"messages": "hello"}, "must be a list"),
        ({"messages": ["hello"]}, "must be an object"),
        ({"messages": [{"role": "user", "content": [{"type": "image_url"}]}]}, "text parts"),
        ({**morph("a", "b"), "stream": "yes"}, "true or false"),
        (morph("\ud83d", "b"), "surrogate"),
    ],
)
def test_a_malformed_body_names_its_fault(server, body, cause):
    status, reply = server.call(CHAT, body)
    assert (status, reply["error"]["code"]) == (400, "bad-request")
    assert cause in reply["error"]["message"]


@pytest.mark.parametrize(("file", "answer"), [(LARGEST_BODY, 1), (1, ANSWER_LIMIT + 1)])
def test_too_large_a_body_or_answer_is_turned_away(server, file, answer):
    status, reply = server.call(CHAT, morph("x" * file, "y" * answer))
    assert (status, reply["error"]["code"]) == (413, "too-large")


def test_a_file_that_nests_too_deeply_is_turned_away(server):
    deep = "".join(f"{' ' * level}key{level}:\n" for level in range(300))
    status, reply = server.call(CHAT, {**morph(deep, "# ... existing code ...\nother: 1\n"), "path": "deep.yaml"})
    assert (status, reply["error"]["code"]) == (413, "too-deep")


def test_the_other_routes(server, client):
    assert [model.id for model in client.models.list()] == ["fapply"]
    assert server.call("/health") == (200, {"status": "ok", "model": False, "jobs": {"merge": 0, "model": 0}})
    assert [server.call(route)[0] for route in ("/v1/embeddings", CHAT)] == [404, 405]


@pytest.mark.parametrize("header", [{"Host": "site.example"}, {"Origin": "https://site.example"}])
def test_a_web_page_cannot_call_it(server, header):
    assert [server.call(route, **header)[0] for route in ("/health", "/v1/models")] == [403, 403]
    assert server.call(CHAT, morph(ORIGINAL, SNIPPET), **header)[0] == 403


def test_each_of_many_clients_gets_its_own_file(client):
    def own(number):
        return merged(client, f"{ORIGINAL}\n\nOWNER = {number}\n", SNIPPET) == f"{MERGED}\n\nOWNER = {number}\n"

    with ThreadPoolExecutor(32) as pool:
        assert all(pool.map(own, range(128)))


def test_with_a_token_it_logs_no_code_writes_no_file_and_ends_quietly(tmp_path):
    with serving(tmp_path, FAPPLY_SERVER_TOKEN="s3cret") as server:
        assert server.call("/health")[0] == 200
        assert server.call("/v1/models")[0] == 401
        assert server.call(CHAT, morph(ORIGINAL, SNIPPET), Authorization="Bearer wrong")[0] == 401
        requests = [{**morph(ORIGINAL, snippet), "path": "shapes.py"} for snippet in (SNIPPET, AMBIGUOUS)]
        assert [server.call(CHAT, request, Authorization="Bearer s3cret")[0] for request in requests] == [200, 422]
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait() == 130
    assert "422 ambiguous" in server.log
    assert not [word for word in ("radius", "shapes", "s3cret", "Traceback") if word in server.log]
    assert list(tmp_path.iterdir()) == [server.log_file]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (lambda port: ["--port", port], "Cannot listen on 127.0.0.1"),
        (lambda port: ["--port", "70000"], "0-65535"),
        (lambda port: ["--port", "0", "--strategy", "model", "--no-model"], "Drop --no-model"),
        (lambda port: ["--port", "0", "--model", "absent.gguf"], "no model at absent.gguf"),
        (lambda port: ["--port", "0", "--strategy", "model"], "fapply model pull"),
        (lambda port: ["--port", "0", "--endpoint", "nonsense"], "not an HTTP URL"),
    ],
)
def test_a_server_that_cannot_start_says_why(server, tmp_path, arguments, said):
    command = [*FAPPLY, "serve", *arguments(str(server.port))]
    done = subprocess.run(command, capture_output=True, text=True, env=private_environment(tmp_path), timeout=60)
    assert (done.returncode, said in done.stderr, "Traceback" in done.stderr) == (2, True, False), done.stderr
