"""The real command and the real server, with a scripted engine as their model."""

import asyncio
import json
import subprocess
from contextlib import ExitStack, closing

import openai
import pytest
from mcp import Client, StdioServerParameters

from fapply.server.merger import MODEL_ROOM
from fapply.server.prompt import read_prompt
from tests.server.cases import AMBIGUOUS, MERGED, ORIGINAL, SNIPPET
from tests.server.engine import DEADLINE, completion, failure, tagged
from tests.server.process import CHAT, FAPPLY, morph, private_environment, serving, until


def writing(new):
    """An engine that returns its window, with `new` for the old constant."""
    return lambda handler: tagged(read_prompt(handler.body["messages"][1]["content"]).original.replace("3.14", new))


def command(tmp_path, engine, snippet=SNIPPET, options=("--strategy", "model")):
    file = tmp_path / "shapes.py"
    file.write_text(ORIGINAL)
    arguments = [*FAPPLY, "shapes.py", "--json", *options, "--endpoint", engine.url]
    environment = private_environment(tmp_path)
    done = subprocess.run(arguments, input=snippet, capture_output=True, text=True, cwd=tmp_path, env=environment)
    assert "Traceback" not in done.stderr
    return done.returncode, json.loads(done.stdout), file.read_text()


def test_the_command_merges_through_an_endpoint(tmp_path, engine):
    engine.replies = [failure(503, Retry_After=0), writing("math.pi")]
    status, report, text = command(tmp_path, engine)
    assert (status, text) == (0, MERGED)
    assert [hunk["strategy"] for hunk in report["files"][0]["hunks"]] == ["model"]


@pytest.mark.parametrize("last", ["return 3.14", "return 2"])
def test_an_engine_settles_a_doubt_unless_strict_forbids_it(tmp_path, engine, last):
    def counted(text):
        tail = f'    log("measuring a circle", level=DEBUG)\n    {last}'
        return text.replace(tail, f"    count_call()\n{tail}")

    engine.replies = [lambda handler: tagged(counted(read_prompt(handler.body["messages"][1]["content"]).original))]
    status, report, text = command(tmp_path, engine, AMBIGUOUS, ("--strict",))
    assert (status, report["reason"], text, engine.requests) == (1, "ambiguous", ORIGINAL, [])
    status, report, text = command(tmp_path, engine, AMBIGUOUS, ())
    (hunk,) = report["files"][0]["hunks"]
    assert (status, text, hunk["strategy"]) == (0, counted(ORIGINAL), "model")
    assert "the model settled it" in json.dumps(hunk)


@pytest.mark.parametrize(
    ("reply", "exit_code"),
    [
        (writing("invented()"), 1),
        (writing("3.14"), 1),
        (tagged(""), 1),
        (completion("I cannot help with that."), 1),
        (completion(MERGED, "length"), 1),
        (failure(401), 2),
    ],
)
def test_a_bad_reply_changes_nothing(tmp_path, engine, reply, exit_code):
    engine.replies = [reply]
    status, _, text = command(tmp_path, engine)
    assert (status, text, len(engine.requests)) == (exit_code, ORIGINAL, 1)


def test_the_server_merges_through_an_endpoint_and_reports_its_failure(tmp_path, engine):
    engine.replies = [writing("math.pi"), failure(404)]
    with serving(tmp_path, "--strategy", "model", "--endpoint", engine.url) as server:
        status, reply = server.call(CHAT, morph(ORIGINAL, SNIPPET))
        assert (status, reply["choices"][0]["message"]["content"]) == (200, MERGED)
        with openai.OpenAI(base_url=server.url, api_key="any") as client, pytest.raises(openai.APIError) as caught:
            client.chat.completions.create(**morph(ORIGINAL, SNIPPET))
    assert (caught.value.status_code, caught.value.code, len(engine.requests)) == (502, "endpoint-failed", 2)


def test_an_mcp_call_that_is_cancelled_stops_the_engine_and_writes_nothing(tmp_path, engine):
    (file := tmp_path / "shapes.py").write_text(ORIGINAL)
    engine.replies = [engine.hang, writing("math.pi")]
    arguments = [*FAPPLY[1:], "mcp", "--root", str(tmp_path), "--strategy", "model", "--endpoint", engine.url]
    server = StdioServerParameters(command=FAPPLY[0], args=arguments, env=private_environment(tmp_path))
    edit = {"path": "shapes.py", "code_edit": SNIPPET}

    async def scenario():
        async with Client(server) as client:
            call = asyncio.create_task(client.call_tool("edit_file", edit))
            assert await asyncio.to_thread(engine.reached.wait, DEADLINE)
            call.cancel()
            assert await asyncio.to_thread(engine.left.wait, DEADLINE / 2)
            return await client.call_tool("edit_file", edit)

    assert (asyncio.run(scenario()).structured_content["status"], file.read_text()) == ("applied", MERGED)


def test_a_full_model_queue_holds_up_no_other_merge_and_empties_when_its_clients_leave(tmp_path, engine):
    engine.replies = [engine.hang]
    with serving(tmp_path, "--endpoint", engine.url) as server:
        with ExitStack() as clients:
            for _ in range(2 * MODEL_ROOM):
                connection = clients.enter_context(closing(server.connect()))
                connection.request("POST", CHAT, json.dumps(morph(ORIGINAL, AMBIGUOUS)))
            until(lambda: "503 busy" in server.log)
            assert engine.reached.wait(DEADLINE)
            status, reply = server.call(CHAT, morph(ORIGINAL, AMBIGUOUS))
            assert (status, reply["error"]["code"]) == (503, "busy")
            assert server.call(CHAT, morph(ORIGINAL, SNIPPET))[0] == 200
            assert not engine.left.is_set()
        until(lambda: server.jobs() == {"merge": 0, "model": 0})
        assert engine.left.wait(DEADLINE)
    assert len(engine.requests) < MODEL_ROOM
    assert "Traceback" not in server.log
