"""Join what an answer's blocks ask of one file into one edit."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fapply.answer import asides, quotations
from fapply.answer.blocks import Block
from fapply.answer.edit import Edit, Snippet
from fapply.answer.formats.passage import malformed
from fapply.answer.owners import Owned
from fapply.answer.text import Original
from fapply.text.markers import is_marker

_CHANGES_A_FILE = r"\b(?:update|change|modify|replace|edit|in)\b"
_MAKES_A_FILE = r"\b(?:create|new|save)\b"


class Part(NamedTuple):
    """What one block asks of one file."""

    owned: Owned
    edit: Edit


def join(parts: Sequence[Part], original: Original, prose: str, has_company: bool) -> tuple[Edit | None, list[str]]:
    """One file's parts as one edit, if any is left, and a note for each block that was dropped."""
    edits, notes = _without_asides(parts, original, has_company)
    if not edits:
        return None, notes
    actions = [edit.action for edit in edits]
    hunks = tuple(hunk for edit in edits for hunk in edit.hunks)
    snippets = tuple(dict.fromkeys(snippet for edit in edits for snippet in edit.snippets))
    action = actions[0]
    if actions == ["delete", "create"]:
        # Written anew: the only way in which a patch can say so.
        action, hunks, snippets = "update", (replace(hunks[0], replaces_file=True),), ()
    elif len(actions) > 1 and ("delete" in actions or "create" in actions[1:]):
        message = f"The answer both {actions[0]}s and {actions[-1]}s {original.path or 'the file'}."
        raise malformed(message, "Give each file one change.")
    elif not original.exists and not hunks and action == "update" and _is_new_file(parts, snippets):
        action = "create"
    path = next((edit.path for edit in edits if edit.path), None)
    moved_to = next((edit.moved_to for edit in edits if edit.moved_to), None)
    executable = next((edit.executable for edit in edits if edit.executable is not None), None)
    return Edit(path, action, moved_to, hunks, snippets, prose, tuple(notes), executable), notes


def _is_new_file(parts: Sequence[Part], snippets: Sequence[Snippet]) -> bool:
    """A whole block under the name of a missing file creates it, unless the words around it speak of a change."""
    if (
        len(snippets) != 1
        or not parts[0].edit.path
        or any(is_marker(line) and line.strip() != "..." for line in snippets[0].lines)
    ):
        return False
    words = asides.lead(parts[0].owned.block)
    return (
        parts[0].owned.basis == "label"
        or bool(re.search(_MAKES_A_FILE, words))
        or not re.search(_CHANGES_A_FILE, words)
    )


def _without_asides(parts: Sequence[Part], original: Original, has_company: bool) -> tuple[list[Edit], list[str]]:
    edits: list[Edit] = []
    notes: list[str] = []
    written: list[str] = []
    pending = list(reversed(parts))
    while pending:
        owned, edit = pending.pop()
        block = owned.block
        following = pending[-1].owned.block if pending and pending[-1].edit.snippets else None
        added = [text for hunk in edit.hunks for sign, text in hunk.lines if sign == "+"] or block.lines
        is_alone = len(parts) == 1 and not (has_company and owned.basis == "carried")
        why = None
        if edits and asides.is_alternative(block):
            why = "an alternative"
        elif pending and asides.is_recapped(added, pending[0].owned.block):
            why = "repeated in the complete version"
        elif edit.snippets and asides.shows_result(block, [hunk for one in edits for hunk in one.hunks], original):
            why = "the result of the hunks above"
        elif edit.snippets and following and quotations.shows_old_code(block, following, original):
            if hunk := quotations.paired(block, following, original):
                edit = Edit(edit.path, hunks=(hunk,))
                pending.pop()
            else:
                why = "the code as it was"
        elif edit.snippets and (hunk := quotations.removal(block)):
            edit = Edit(edit.path, hunks=(hunk,))
        elif edit.snippets:
            is_labelled = owned.basis in ("label", "sentence")
            why = asides.why_aside(block, original, is_labelled, is_alone)
            if not why and not is_labelled and asides.illustrates(block, written, original):
                why = "an example"
        if why:
            notes.append(note(block, why))
        else:
            edits.append(edit)
            written += added
    return edits, notes


def opening(block: Block) -> str:
    code = (line.strip() for line in block.lines if line.strip() and not is_marker(line))
    return next(code, "...")[:60]


def note(block: Block, why: str) -> str:
    return f"Skipped the block that starts `{opening(block)}`: it is {why}."
