"""Stage 7, join: make one edit of what the blocks ask of one file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from fapply.answer.block import Part
from fapply.answer.edit import Edit, Snippet
from fapply.answer.text import Original, malformed
from fapply.text.markers import is_marker
from fapply.text.words import says

#: A block of no more lines than this may fit several places.
SHORT = 3


def joined(parts: Sequence[Part], original: Original, prose: str) -> Edit:
    edits = [part.edit for part in parts]
    actions = [edit.action for edit in edits]
    hunks = tuple(hunk for edit in edits for hunk in edit.hunks)
    snippets = _each_once([snippet for edit in edits for snippet in edit.snippets])
    action = actions[0]
    if actions == ["delete", "create"]:
        # Written anew: the only way in which a patch can say so.
        action, hunks, snippets = "update", (replace(hunks[0], replaces_file=True),), ()
    elif len(actions) > 1 and ("delete" in actions or "create" in actions[1:]):
        message = f"The answer both {actions[0]}s and {actions[-1]}s {original.path or 'the file'}."
        raise malformed(message, "Give each file one change.")
    elif not original.exists and not hunks and action == "update" and _is_new_file(parts[0], snippets):
        action = "create"
    path = next((edit.path for edit in edits if edit.path), None)
    moved_to = next((edit.moved_to for edit in edits if edit.moved_to), None)
    executable = next((edit.executable for edit in edits if edit.executable is not None), None)
    return Edit(path, action, moved_to, hunks, snippets, prose, executable=executable)


def _each_once(snippets: Sequence[Snippet]) -> tuple[Snippet, ...]:
    """A block that is said twice counts once. A short one under other names may be meant for another place."""
    kept: dict[object, Snippet] = {}
    for snippet in snippets:
        names = frozenset(snippet.prose.split("`")[1::2]) if len(snippet.lines) <= SHORT else None
        kept.setdefault((snippet.lines, names or None), snippet)
    return tuple(kept.values())


def _is_new_file(part: Part, snippets: Sequence[Snippet]) -> bool:
    """A whole block under the name of a missing file creates it, unless the words around it speak of a change."""
    if len(snippets) != 1 or not part.edit.path:
        return False
    if any(is_marker(line) and line.strip() != "..." for line in snippets[0].lines):
        return False
    lead = re.sub(r"`[^`]*`|\S+[./]\w\S*", "", part.block.lead)
    if part.block.basis == "label" or says(lead, "create") or re.search(r"(?i)\bnew\b", lead):
        return True
    return not (
        says(lead, "changed") or says(lead, "replace") or re.search(r"(?i)\b(?:update|change|modify|edit|in)\b", lead)
    )
