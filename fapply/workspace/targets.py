"""Pair each edit of an answer with the file that it is for."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from fapply.answer.edit import Edit
from fapply.answer.read import read_edits
from fapply.answer.text import ANCHORED, Original
from fapply.errors import FapplyError, Refusal
from fapply.text.markers import is_marker
from fapply.text.words import says
from fapply.workspace.tree import Tree, resolved

NAMESAKES_SHOWN = 4


class Target(NamedTuple):
    #: As it is shown.
    name: str
    edit: Edit
    #: Absolute; its last part may be a symlink.
    path: Path
    moved_to: Path | None = None
    #: Why the edit cannot go to any file.
    error: FapplyError | None = None
    warnings: tuple[str, ...] = ()


def gives_whole_file(edit: Edit) -> bool:
    """Whether a file that does not exist can be made from the edit alone."""
    return edit.action == "create" or bool(edit.hunks and not edit.snippets and not any(h.old for h in edit.hunks))


def text_named(named: str, tree: Tree, text_of: Callable[[Path], str | None], base: Path, by_name: bool) -> str | None:
    """The text of the file that an answer names. `by_name`: or of the one file whose path ends so."""
    try:
        path = tree.confined(named, base)
        found = [path] if os.path.lexists(path) else tree.namesakes(named) if by_name else []
        return text_of(tree.confined(str(found[0]))) if len(found) == 1 else None
    except FapplyError:
        return None  # It is reported later, if an edit turns out to be for this path.


def named_targets(answer: str, tree: Tree, text_of: Callable[[Path], str | None], whole: bool) -> list[Target]:
    def base_of(named: str) -> Path:
        return tree.base_of(named, top_first=f"diff --git a/{named} " in answer)

    def original_of(named: str) -> str | None:
        return text_named(named, tree, text_of, base_of(named), by_name=True)

    targets: list[Target] = []
    for edit in read_edits(answer, original_of):
        named = edit.path or ""
        try:
            targets.append(_located(edit, tree, base_of(named), whole, original_of(named)))
        except FapplyError as error:
            targets.append(Target(named, edit, tree.root, error=error))
    return _one_for_each_file(targets)


def _located(edit: Edit, tree: Tree, base: Path, whole: bool, text: str | None) -> Target:
    named = edit.path or ""
    path = tree.confined(named, base)
    moved_to = tree.confined(edit.moved_to, base) if edit.moved_to else None
    settled = os.path.lexists(path) or edit.action != "update" or moved_to or whole
    if settled or not (others := tree.namesakes(named)):
        return Target(tree.name(path), edit, path, moved_to)
    if len(others) > 1 or not _plainly_a_part(edit, Original(named, text)):
        message = f"{named} does not exist, and may mean {' or '.join(map(tree.name, others[:NAMESAKES_SHOWN]))}."
        raise Refusal("ambiguous-path", message, "Give the full path, or use `--whole FILE` to create it.")
    path = tree.confined(str(others[0]))
    return Target(tree.name(path), edit, path, warnings=(f"The answer calls this file {named}.",))


def _plainly_a_part(edit: Edit, namesake: Original) -> bool:
    """A block that shows nothing of the old file may as well be a new file that shares its name."""
    if any(hunk.old for hunk in edit.hunks) or any(any(map(is_marker, part.lines)) for part in edit.snippets):
        return True
    return any(
        (namesake.fit(part.lines) >= ANCHORED or _is_indented(part.lines)) and not says(part.prose, "create")
        for part in edit.snippets
    )


def _is_indented(lines: Sequence[str]) -> bool:
    """A whole file has a line in the first column."""
    return bool(lines) and not any(line[:1].strip() for line in lines)


def _one_for_each_file(targets: list[Target]) -> list[Target]:
    """Edits that reach one file by two names become one edit, or the second would overwrite the first."""
    kept: list[Target] = []
    places: dict[Path, int] = {}
    for target in targets:
        paths = [resolved(path) for path in (target.path, target.moved_to) if path and not target.error]
        place = next((places[path] for path in paths if path in places), None)
        if place is None:
            places |= dict.fromkeys(paths, len(kept))
            kept.append(target)
            continue
        first, second = kept[place].edit, target.edit
        if all(edit.action == "update" and not edit.moved_to for edit in (first, second)):
            edit = first._replace(hunks=first.hunks + second.hunks, snippets=first.snippets + second.snippets)
            kept[place] = kept[place]._replace(edit=edit)
        else:
            message = f"The answer asks two things of {kept[place].name}."
            error = Refusal("overlap", message, "Apply them one after the other.")
            kept[place] = kept[place]._replace(error=error)
    return kept
