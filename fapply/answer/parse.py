"""Stage 5, parse: read what each block asks of which file."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from fapply.answer import paths
from fapply.answer.block import Block, Part
from fapply.answer.edit import Edit, Hunk, Snippet
from fapply.answer.formats import UNIFIED
from fapply.answer.kinds import kind_of_file
from fapply.answer.text import Lookup, Original, trimmed

if TYPE_CHECKING:
    from fapply.answer.calls.hunks import Drafts


def parsed(blocks: Sequence[Block], lookup: Lookup, ragged: bool) -> list[Part]:
    """`ragged`: the answer does not end with a line ending."""
    parts: list[Part] = []
    drafts = None
    if any(block.call for block in blocks):
        from fapply.answer.calls.hunks import Drafts

        drafts = Drafts()
    for block in blocks:
        if block.call and drafts:
            whole = drafts.as_write(block.call, block.lines, _file_of(block, lookup).path)
            if whole is not None:
                block = block._replace(lines=trimmed(whole), call=block.call._replace(kind="write"))
        edits = _edits(block, lookup, drafts, ragged)
        if (
            edits
            and not edits[0].path
            and edits[0].hunks
            and parts
            and parts[-1].edit.hunks
            and block.basis == "carried"
        ):
            # More hunks, after a remark, for the file of the diff before.
            block = block._replace(path=parts[-1].edit.path)
        prose = _prose(block)
        for edit in edits:
            path = _in_folder(edit.path or block.path, block, lookup)
            moved_to = edit.moved_to and (posixpath.join(_folder(edit.path, block, lookup), edit.moved_to))
            hunks = tuple(replace(hunk, prose=prose) for hunk in edit.hunks) if prose else edit.hunks
            stated = block._replace(basis="label") if edit.path else block
            parts.append(Part(stated, edit._replace(path=path, moved_to=moved_to, hunks=hunks)))
    return parts


def _edits(block: Block, lookup: Lookup, drafts: Drafts | None, ragged: bool) -> list[Edit]:
    call, original = block.call, _file_of(block, lookup)
    if call and drafts and call.kind in ("replace", "insert", "append"):
        return [drafts.edit(call, original)]
    if call and call.kind == "delete":
        return [Edit(action="delete")]
    if call and call.kind in ("shell", "look"):
        return [Edit()]
    if not block.lines:
        if call and call.kind == "write" and original.exists:
            return [Edit(hunks=(Hunk((), replaces_file=True),))]
        # Under a missing file's name, an empty block is an empty file.
        return [Edit(action="create", hunks=(Hunk(()),))] if block.basis == "label" and not original.exists else []
    if block.format and not _is_content(block, original.path):
        from fapply.answer.formats.passage import Passage

        passage = Passage(block.lines, block.closed, ragged)
        return block.format.reader.parse(passage, lambda name: lookup(_in_folder(name or block.path, block, lookup)))
    snippet = Snippet(trimmed(block.lines), _prose(block), block.fenced, ragged and not block.fenced)
    if snippet.ragged and snippet.lines:
        from fapply.answer.cuts import refuse_cut_snippet

        refuse_cut_snippet(snippet.lines, original)
    return [Edit(snippets=(snippet,))]


def _file_of(block: Block, lookup: Lookup) -> Original:
    return lookup(_in_folder(block.path, block, lookup))


def _prose(block: Block) -> str:
    return "\n".join(block.prose).strip()


def _is_content(block: Block, path: str) -> bool:
    """Whether a diff is the text of a `.patch` file, and not a change to it."""
    if block.format is not UNIFIED or kind_of_file(path) != "diff":
        return False
    return not any(line.startswith("+++ ") and paths.parts(path)[-1] in line for line in block.lines)


def _in_folder(path: str | None, block: Block, lookup: Lookup) -> str | None:
    folder = _folder(path, block, lookup)
    return posixpath.normpath(posixpath.join(folder, path)) if path and folder else path


def _folder(path: str | None, block: Block, lookup: Lookup) -> str:
    """The folder that a command changes to. One on the model's own machine, such as `/testbed`, is the tree's top."""
    folder = block.call.folder if block.call else ""
    is_elsewhere = path and folder.startswith(("/", "~")) and not lookup(posixpath.join(folder, path)).exists
    return "" if is_elsewhere and lookup(path).exists else folder
