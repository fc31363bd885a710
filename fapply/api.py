"""What programs call. The command, the MCP tools and the server run the same code."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, get_args

from fapply.answer.read import read_edit
from fapply.errors import FapplyError, Refusal
from fapply.merge.cascade import merge_edit
from fapply.merge.plan import Options, Source, Strategy
from fapply.settings import load_settings
from fapply.workspace.apply import apply
from fapply.workspace.encoding import FILE_LIMIT, check_size, checked_answer
from fapply.workspace.notebook import edits_json, merge_file, readable
from fapply.workspace.request import Request, check_lines
from fapply.workspace.result import FileResult, FilesRefused, Result, left_alone
from fapply.workspace.tree import Tree

if TYPE_CHECKING:
    from fapply.merge.resolver import Resolver


def merge_text(
    original: str,
    answer: str,
    *,
    path: str = "",
    strategy: Strategy = "auto",
    instruction: str = "",
    lines: tuple[int, int] | None = None,
    whole: bool = False,
    picks: Mapping[int, int] | None = None,
    force: bool = False,
    partial: bool = False,
    strict: bool = False,
    model: bool | str = False,
) -> FileResult:
    """Merge a snippet, a diff or a whole chat answer into a text. No file is read or written.

    `path` selects the language and the answer's blocks. `model` is True for the user's own model, or names one.
    Raises `Refusal` when the edit cannot be placed with confidence or, under `strict`, without an assumption.
    """
    options = checked_options(Options(strategy, instruction, lines, whole, picks or {}, force, partial, strict))
    return merge_with(original, answer, path, options, _resolver(model, strategy))


def merge_with(original: str, answer: str, path: str, options: Options, resolver: Resolver | None) -> FileResult:
    """`merge_text` for a front end that holds its own resolver."""
    check_size(len(original), FILE_LIMIT, path or "The text")
    source = Source(original.removeprefix("\ufeff"), path)
    check_lines(options, source)
    as_json = False
    try:
        hinted = bool(options.whole or options.lines or options.instruction)
        edit, _ = read_edit(checked_answer(answer), path, readable(source.text, path) or None, takes_prose=hinted)
        if edit.action == "delete":
            raise Refusal("not-an-update", "The answer deletes the file.", "Apply it to a tree.")
        as_json = edits_json(source.text, path, edit)
        merge, text = merge_file(source, edit, options, resolver, merge_edit)
    except Refusal as refusal:
        raise FilesRefused([replace(left_alone(path, original, refusal), as_json=as_json)]) from None
    after, warnings = original.removesuffix(source.text) + text, edit.asides + merge.warnings
    result = FileResult(path, before=original, after=after, warnings=warnings, placements=merge.placements)
    return replace(result, skipped=edit.skipped, as_json=as_json)


def apply_answer(
    answer: str,
    root: str | os.PathLike[str] = ".",
    *,
    file: str | os.PathLike[str] | None = None,
    strategy: Strategy = "auto",
    instruction: str = "",
    lines: tuple[int, int] | None = None,
    whole: bool = False,
    picks: Mapping[int, int] | None = None,
    force: bool = False,
    partial: bool = False,
    strict: bool = False,
    model: bool | str = False,
    dry_run: bool = False,
    stage: bool = False,
) -> Result:
    """Apply an answer to every file that it names under `root`, or to `file` alone: to all of them or to none.

    No path may leave `root`, not even `file`. Raises `Refusal` or `FapplyError` with nothing changed.
    """
    options = checked_options(Options(strategy, instruction, lines, whole, picks or {}, force, partial, strict))
    tree = Tree(root)
    path = None if file is None else tree.confined(os.fspath(file))
    request = Request(tree, path, options, resolver=_resolver(model, strategy), dry_run=dry_run)
    return apply(answer, request._replace(destination="both" if stage else "tree"))


def undo(undo_id: str, root: str | os.PathLike[str] = ".", *, dry_run: bool = False) -> Result:
    """Take back an apply under `root`. Later edits are kept, or the undo is refused."""
    from fapply.workspace import undo as undoing

    return undoing.undo(undo_id or "", Tree(root), dry_run=dry_run)


def checked_options(options: Options) -> Options:
    if options.strategy not in get_args(Strategy):
        raise FapplyError("usage", f"There is no strategy {options.strategy}.", "Use auto, diff, ast or model.")
    if options.lines and not 1 <= options.lines[0] <= options.lines[1]:
        message = f"Lines {options.lines[0]} to {options.lines[1]} are no range."
        raise FapplyError("usage", message, "Give the first and the last line, counted from 1.")
    return options


def _resolver(model: bool | str, strategy: Strategy) -> Resolver | None:
    if not model and strategy != "model":
        return None
    from fapply.model.resolver import resolver_for

    return resolver_for(load_settings(model=model if isinstance(model, str) else None, no_model=False))
