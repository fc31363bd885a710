"""The MCP tools, in process."""

import asyncio
import threading

import pytest
from mcp import Client

from fapply.merge import diff
from fapply.merge.plan import Options
from fapply.server import work_queue
from fapply.server.editor import Editor
from fapply.server.tools import create_server
from fapply.settings import Settings
from fapply.workspace.tree import Tree
from tests.cli.samples import VALUES, negate, values
from tests.cli.test_assumptions import ASSUMING


@pytest.fixture
def tree(project):
    project.write("a.py", VALUES)
    return Tree(project.root)


def test_a_cancelled_call_writes_nothing(project, tree, monkeypatch):
    (left := threading.Event()).set()
    monkeypatch.setattr(work_queue._job, "left", left, raising=False)
    with pytest.raises(work_queue.Abandoned):
        Editor(tree, None).edit_file("a.py", negate(2), Options(), [], dry_run=False)
    assert project.read("a.py") == VALUES


@pytest.fixture
def assuming(tree, monkeypatch):
    monkeypatch.setattr(diff, "place_hunks", diff.place_hunks)
    exec(ASSUMING, {"__name__": "assuming"})

    async def call(setting, **arguments):
        async with Client(create_server(tree, Settings(strict=setting, no_model=True), "auto")) as client:
            result = await client.call_tool("edit_file", {"path": "a.py", "code_edit": negate(30), **arguments})
        return result.structured_content

    return lambda setting, **arguments: asyncio.run(call(setting, **arguments))


def test_an_agent_is_told_of_an_assumption(project, assuming):
    report = assuming(False)
    assert (report["assumptions"], project.read("a.py")) == (["a.py: It is v30."], values(30))
    assert "assumed: a.py:30: It is v30." in report["text"]


@pytest.mark.parametrize(("setting", "argument"), [(False, True), (True, False)])
def test_the_agent_or_the_server_can_be_strict(project, assuming, setting, argument):
    assert (assuming(setting, strict=argument)["reason"], project.read("a.py")) == ("assumed", VALUES)
