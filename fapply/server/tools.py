"""The MCP server: tools that edit files under one root."""

from __future__ import annotations

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import BaseModel, Field

from fapply import api
from fapply.errors import FapplyError
from fapply.merge.plan import Options, Strategy
from fapply.model.resolver import resolver_for
from fapply.report import to_json
from fapply.server.lanes import Lane
from fapply.server.log import Watcher, log_crash
from fapply.server.replies import explained
from fapply.settings import Settings
from fapply.workspace.apply import apply
from fapply.workspace.files import stray_io_error
from fapply.workspace.request import Request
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

Returns the diff. An edit that could mean two things is refused and nothing changes: the error shows the places that \
fit and says what to add."""

APPLY_ANSWER = """\
Apply edits to several files in one step: to all of them or to none. Give one fenced block for each file, with the \
file's path on the line above it, written as for edit_file. Unified diffs, SEARCH/REPLACE blocks and `*** Begin Patch` \
work too, and can create, rename and delete files. Returns the diff."""

UNDO = "Take back an edit_file or apply_answer call. Later edits to the same files are kept, or the undo is refused."

#: Calls that may wait. They run one at a time, so that two edits of a file land in the order in which they were sent.
_ROOM = 64

DryRun = Annotated[bool, Field(description="Return the diff and write nothing.")]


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
    resolver, lane = resolver_for(settings, Watcher()), Lane("edit", 1, _ROOM)
    hints = ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=False)

    @server.tool(description=EDIT_FILE, annotations=hints)
    async def edit_file(
        path: Annotated[str, Field(description="The file, relative to the root or absolute.", min_length=1)],
        code_edit: Annotated[str, Field(description="The changed lines, their context and the markers.")],
        instruction: Annotated[str, Field(description="One sentence on the edit. Name what it removes.")] = "",
        whole: Annotated[bool, Field(description="code_edit is the file's complete new text.")] = False,
        dry_run: DryRun = False,
    ) -> Replied:
        def work() -> Result:
            file, options = tree.confined(path), Options(strategy, instruction, whole=whole, strict=settings.strict)
            return apply(code_edit, Request(tree, file, options, resolver=resolver, dry_run=dry_run))

        return await _called(lane, work)

    @server.tool(description=APPLY_ANSWER, annotations=hints)
    async def apply_answer(
        answer: Annotated[str, Field(description="Text that names each file and holds its edit.")],
        dry_run: DryRun = False,
    ) -> Replied:
        request = Request(tree, None, Options(strategy, strict=settings.strict), resolver=resolver, dry_run=dry_run)
        return await _called(lane, lambda: apply(answer, request))

    @server.tool(description=UNDO, annotations=hints)
    async def undo(
        undo_id: Annotated[str, Field(description="The ID that the call returned.", min_length=1)],
        dry_run: DryRun = False,
    ) -> Replied:
        return await _called(lane, lambda: api.undo(undo_id, tree.root, dry_run=dry_run))

    return server


class _StrictServer(MCPServer):
    async def call_tool(self, name: str, arguments: dict[str, Any], *rest: Any, **options: Any) -> Any:
        """The SDK drops arguments that it does not know, so a call with `dryRun` would write."""
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (unknown := sorted(arguments.keys() - known.keys())):
                raise ToolError(f"{name} has no argument {', '.join(unknown)}. It takes {', '.join(known)}.")
        return await super().call_tool(name, arguments, *rest, **options)


async def _called(lane: Lane, work: Callable[[], Result]) -> CallToolResult:
    outcome: Result | FapplyError
    try:
        outcome = await lane.run(work)
    except FapplyError as error:
        outcome = error
    except OSError as error:
        outcome = stray_io_error(error)
    except Exception as error:
        log_crash(error)
        outcome = FapplyError("internal", "fapply failed on this edit.", "Make it in another way.")
    report, said = to_json(outcome), explained(outcome, whole="edit_file's `whole`")
    # The diff of a new or deleted file would only echo it, and the agent pays for each token.
    diffs = [file["diff"] for file in report["files"] if file["action"] not in ("create", "delete")]
    failed = isinstance(outcome, FapplyError)
    text = said if failed else "\n".join(filter(None, [said, *diffs]))
    assumptions = list(outcome.assumptions) if isinstance(outcome, Result) else []
    reply = Reply(
        status=report["status"], reason=report["reason"], undo_id=report["undo_id"], assumptions=assumptions, text=text
    )
    return CallToolResult(content=[TextContent(text=text)], structured_content=reply.model_dump(), is_error=failed)
