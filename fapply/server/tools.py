"""The MCP server: tools that edit files under one root."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import BaseModel, Field, ValidationError

from fapply import api
from fapply.errors import FapplyError
from fapply.merge.plan import Options, Strategy
from fapply.model.resolver import resolver_for
from fapply.report import to_json
from fapply.report.front_end import FrontEnd
from fapply.server.editor import Editor
from fapply.server.log import Watcher, log_crash
from fapply.server.replies import explained
from fapply.server.work_queue import WorkQueue
from fapply.settings import Settings
from fapply.workspace.files import stray_io_error
from fapply.workspace.hints import parse_lines
from fapply.workspace.result import Result
from fapply.workspace.tree import Tree

EDIT_FILE = """\
Edit one file by writing only what changes. Mark each stretch of unchanged code with a comment in the file's language:

// ... existing code ...
function total(items) {
  const prices = items.map(priceOf);
  return round(sum(prices));
}
// ... existing code ...

- Start and end each change with two or three unchanged lines, copied exactly. Where the file repeats those lines, \
also show the line that opens the enclosing function or class.
- Lines left out between two shown lines are DELETED. To keep them, put a marker there. To delete lines, show the \
lines on both sides of them with no marker between.
- Put all changes to a file in one call, in file order and with the file's indentation.
- A unified diff or SEARCH/REPLACE blocks work too.
- To create a file, or to replace all of it, give its full text and set `whole`.

Returns the diff. An edit that could mean two things is refused and nothing changes: the error numbers the candidates. \
To take one, call again with only `path` and `pick`."""

REPLACE_TEXT = """\
Replace old_string with new_string in one file. Both are plain text. old_string must fit one place, unless replace_all \
is set; small slips in its whitespace and indentation are forgiven. Returns the diff."""

APPLY_ANSWER = """\
Apply edits to several files in one step: to all of them or to none. Give one fenced block for each file, with the \
file's path on the line above it, written as for edit_file. Unified diffs, SEARCH/REPLACE blocks and `*** Begin Patch` \
work too, and can create, rename and delete files. Returns the diff."""

UNDO = "Take back a call that changed files. Later edits to the same files are kept, or the undo is refused."

#: Calls that may wait. They run one at a time, so that two edits of a file land in the order in which they were sent.
_ROOM = 64

_ARGUMENTS = {f"--{name}": f"`{name}`" for name in ("pick", "lines", "partial", "strict", "whole")}
_EDIT_FILE = FrontEnd(
    pick=lambda picks: f"Or call edit_file with only path and pick: {json.dumps(picks)}.",
    place='Or call edit_file with only path and lines: "A:B".',
    undo=", call undo with undo_id {}",
    arguments=_ARGUMENTS,
)
_REPLACE_ALL = _EDIT_FILE._replace(arguments={**_ARGUMENTS, "--whole": "edit_file's `whole`"})
_REPLACE_ONE = _REPLACE_ALL._replace(
    pick=lambda picks: f"Or set replace_all, or call edit_file with only path and pick: {json.dumps(picks)}."
)
_APPLY_ANSWER = _REPLACE_ALL._replace(pick=lambda picks: f"Or call again with pick: {json.dumps(picks)}.", place="")

#: What each JSON type is called in an error.
_TYPES = {"string": "a string", "boolean": "true or false", "array": "a list of strings"}

File = Annotated[str, Field(description="The file, relative to the root or absolute.", min_length=1)]
DryRun = Annotated[bool, Field(description="Return the diff and write nothing.")]
Pick = Annotated[list[str], Field(description='After a refusal: the candidates to take, as in ["1=2"].')]
Partial = Annotated[bool, Field(description="Apply the changes that are sure, and report the rest.")]
Strict = Annotated[bool, Field(description="Refuse a change that rests on an assumption.")]


class Reply(BaseModel):
    status: str = Field(description="applied, unchanged, refused or error.")
    reason: str
    undo_id: str | None
    assumptions: list[str]
    #: The whole of `content` again: some clients show their model the structured result in its place.
    text: str


Replied = Annotated[CallToolResult, Reply]


def create_server(tree: Tree, settings: Settings, strategy: Strategy) -> MCPServer:
    instructions = f"Edits files under {tree.root} from short snippets. Paths are relative to that folder."
    server = _StrictServer("fapply", instructions=instructions, version=version("fapply"), log_level="WARNING")
    editor, queue = Editor(tree, resolver_for(settings, Watcher())), WorkQueue("edit", 1, _ROOM)
    hints = ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=False)

    @server.tool(description=EDIT_FILE, annotations=hints)
    async def edit_file(
        path: File,
        code_edit: Annotated[
            str, Field(description="The changed lines, their context and the markers. Else the last refused edit.")
        ] = "",
        instruction: Annotated[str, Field(description="One sentence on the edit. Name what it removes.")] = "",
        whole: Annotated[bool, Field(description="code_edit is the file's complete new text.")] = False,
        dry_run: DryRun = False,
        pick: Pick = [],  # noqa: B006
        lines: Annotated[str, Field(description='The lines in which the edit belongs, as in "10:25".')] = "",
        partial: Partial = False,
        strict: Strict = False,
    ) -> Replied:
        def work() -> Result:
            within = parse_lines(lines or None)
            options = Options(strategy, instruction, within, whole, partial=partial, strict=strict or settings.strict)
            return editor.edit_file(path, code_edit, api.checked_options(options), pick, dry_run)

        return await _called(queue, work, _EDIT_FILE)

    @server.tool(description=APPLY_ANSWER, annotations=hints)
    async def apply_answer(
        answer: Annotated[str, Field(description="Text that names each file and holds its edit.")],
        dry_run: DryRun = False,
        pick: Pick = [],  # noqa: B006
        partial: Partial = False,
        strict: Strict = False,
    ) -> Replied:
        options = Options(strategy, partial=partial, strict=strict or settings.strict)
        return await _called(queue, lambda: editor.apply_answer(answer, options, pick, dry_run), _APPLY_ANSWER)

    @server.tool(description=UNDO, annotations=hints)
    async def undo(
        undo_id: Annotated[str, Field(description="The ID that the call returned.", min_length=1)],
        dry_run: DryRun = False,
    ) -> Replied:
        return await _called(queue, lambda: api.undo(undo_id, tree.root, dry_run=dry_run), _EDIT_FILE)

    @server.tool(description=REPLACE_TEXT, annotations=hints)
    async def replace_text(
        path: File,
        old_string: Annotated[str, Field(description="The text to replace.", min_length=1)],
        new_string: Annotated[str, Field(description="What takes its place.")],
        replace_all: Annotated[bool, Field(description="Replace it everywhere in the file.")] = False,
        dry_run: DryRun = False,
    ) -> Replied:
        def work() -> Result:
            options = Options(strict=settings.strict)
            return editor.replace_text(path, old_string, new_string, replace_all, options, dry_run)

        return await _called(queue, work, _REPLACE_ALL if replace_all else _REPLACE_ONE)

    return server


class _StrictServer(MCPServer):
    async def call_tool(self, name: str, arguments: dict[str, Any], *rest: Any, **options: Any) -> Any:
        """Say what is wrong with the arguments. The SDK drops unknown ones, so a call with `dryRun` would write."""
        schemas = {tool.name: tool.input_schema["properties"] for tool in await self.list_tools()}
        if name not in schemas:
            return _misused(f"There is no tool {name}.", f"The tools are {', '.join(schemas)}.")
        known = schemas[name]
        if unknown := sorted(arguments.keys() - known.keys()):
            return _misused(f"{name} has no argument {', '.join(unknown)}.", f"It takes {', '.join(known)}.")
        # Many models send null for an argument that they do not use.
        given = {key: value for key, value in arguments.items() if value is not None}
        try:
            return await super().call_tool(name, given, *rest, **options)
        except ToolError as error:
            if not isinstance(error.__cause__, ValidationError):
                raise
            faults = {str(fault["loc"][0]): fault["type"] for fault in error.__cause__.errors()}
            return _misused(" ".join(_fault(key, kind, known[key]) for key, kind in faults.items()))


def _fault(argument: str, kind: str, schema: dict[str, Any]) -> str:
    what = {"missing": "is missing", "string_too_short": "is empty"}.get(kind, f"must be {_TYPES[schema['type']]}")
    return f"`{argument}` {what}. ({schema['description']})"


def _misused(message: str, advice: str = "") -> CallToolResult:
    return _reply(FapplyError("usage", message, advice), _EDIT_FILE)


async def _called(queue: WorkQueue, work: Callable[[], Result], front_end: FrontEnd) -> CallToolResult:
    outcome: Result | FapplyError
    try:
        outcome = await queue.run(work)
    except FapplyError as error:
        outcome = error
    except OSError as error:
        outcome = stray_io_error(error)
    except Exception as error:
        log_crash(error)
        outcome = FapplyError("internal", "fapply failed on this edit.", "Make it in another way.")
    # The diff and the names of places take time on a large file.
    return await asyncio.to_thread(_reply, outcome, front_end)


def _reply(outcome: Result | FapplyError, front_end: FrontEnd) -> CallToolResult:
    report, said = to_json(outcome), explained(outcome, front_end)
    # The diff of a new or deleted file would only echo it, and the agent pays for each token.
    diffs = [file["diff"] for file in report["files"] if file["action"] not in ("create", "delete")]
    failed = isinstance(outcome, FapplyError)
    text = said if failed else "\n".join(filter(None, [said, *diffs]))
    assumptions = list(outcome.assumptions) if isinstance(outcome, Result) else []
    reply = Reply(
        status=report["status"], reason=report["reason"], undo_id=report["undo_id"], assumptions=assumptions, text=text
    )
    return CallToolResult(content=[TextContent(text=text)], structured_content=reply.model_dump(), is_error=failed)
