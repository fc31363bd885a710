"""From an answer to its edits: split it into blocks, find each block's file, drop the asides, join the rest."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from fapply.answer import asides, labels
from fapply.answer.blocks import Block, split_answer
from fapply.answer.captions import split_at_captions
from fapply.answer.edit import Edit, Hunk, Snippet
from fapply.answer.formats import UNIFIED
from fapply.answer.formats.passage import Passage
from fapply.answer.join import Part, join, note, opening
from fapply.answer.kinds import kind_of_file
from fapply.answer.owners import Owned, with_owners
from fapply.answer.text import Lookup, Original, split_lines, trimmed
from fapply.errors import Refusal


def read_edit(answer: str, path: str, original: str | None) -> tuple[Edit, tuple[str, ...]]:
    """What the answer asks of one file, and the other files that it names. `original` is None for a missing file."""
    target = Original(path, original)

    def lookup(name: str | None) -> Original:
        return target if not name or not path or labels.same_file(name, path) else Original(name, None)

    parts, prose = _parts(answer, lookup)
    named = list(dict.fromkeys(part.edit.path for part in parts if part.edit.path))
    mine = _names_for(path, named)
    kept = []
    for part in parts:
        if not part.edit.path or part.edit.path in mine:
            kept.append(part)
        elif part.edit.moved_to and labels.same_file(part.edit.moved_to, path) and part.edit.hunks:
            kept.append(Part(part.owned, replace(part.edit, path=part.edit.moved_to, moved_to=None)))
        elif part.owned.basis == "carried":
            _refuse_if_anchored(part, target)
    others = tuple(name for name in named if name not in mine)
    edit, skipped = join(kept, target, prose, has_company=len(kept) < len(parts))
    if edit:
        return edit, others
    if others:
        message = f"The answer is for {', '.join(others)}, not for {path}."
        raise Refusal("wrong-file", message, "Give that file instead, or give none to apply the whole answer.")
    raise _empty(skipped)


def read_edits(answer: str, original_of: Callable[[str], str | None]) -> list[Edit]:
    """One edit for each file that the answer names. `original_of` gives a file's text, or None for a missing one."""

    @cache
    def lookup(name: str | None) -> Original:
        return Original(name or "", original_of(name) if name else None)

    parts, prose = _parts(answer, lookup)
    by_file: dict[str, list[Part]] = {}
    namesakes: dict[tuple[str, ...], list[str]] = {}
    for name in dict.fromkeys(part.edit.path for part in parts if part.edit.path):
        namesakes.setdefault(labels.parts(name)[-1:], []).append(name)
    spellings = {name: _fullest(name, names, lookup) for names in namesakes.values() for name in names}
    skipped: list[str] = []
    for part in parts:
        block = part.owned.block
        if part.edit.path:
            by_file.setdefault(spellings[part.edit.path], []).append(part)
        elif not block.format and (why := _why_ownerless(block, is_alone=len(parts) == 1)):
            skipped.append(note(block, why))
        else:
            message = f"The answer does not say which file `{opening(block)}` is for."
            raise Refusal("no-path", message, "Give the FILE, or put its path on the line above the block.")
    edits = []
    for name, own in by_file.items():
        edit, notes = join(own, lookup(name), prose, has_company=len(own) < len(parts))
        if edit:
            edits.append(replace(edit, path=name))
        else:
            skipped += notes
    if not edits:
        raise _empty(skipped)
    skipped += _only_in_words(prose, edits, lookup)
    return [replace(edits[0], asides=(*edits[0].asides, *skipped)), *edits[1:]]


def bare_edit(text: str) -> Edit:
    """The text as one snippet, whatever fences, labels or diffs it holds."""
    lines = trimmed(split_lines(text))
    if not lines:
        raise _empty(())
    return Edit(snippets=(Snippet(lines),))


def _parts(answer: str, lookup: Lookup) -> tuple[list[Part], str]:
    blocks, last_words = split_answer(answer, lookup(None))
    parts: list[Part] = []
    for owned in (one for whole in with_owners(blocks, lookup) for one in split_at_captions(whole, lookup)):
        if not owned.block.lines:
            # Under a missing file's name, an empty block is an empty file.
            if owned.basis == "label" and not lookup(owned.path).exists:
                parts.append(Part(owned, Edit(owned.path, "create", hunks=(Hunk(()),))))
            continue
        edits = _edits(owned, lookup, ragged=not answer.endswith(("\n", "\r")))
        if not edits[0].path and edits[0].hunks and parts and parts[-1].edit.hunks:
            # More hunks, after a remark, for the file of the diff before.
            owned = owned._replace(path=owned.path if owned.basis != "carried" else parts[-1].edit.path)
        for edit in edits:
            stated = owned._replace(basis="label") if edit.path else owned
            parts.append(Part(stated, replace(edit, path=edit.path or owned.path)))
    prose = [line for block in blocks for line in block.prose] + last_words
    return parts, "\n".join(prose).strip()


def _edits(owned: Owned, lookup: Lookup, ragged: bool) -> list[Edit]:
    block = owned.block
    snippet = Snippet(trimmed(block.lines), "\n".join(block.prose).strip(), block.fenced, ragged and not block.fenced)
    as_snippet = [Edit(snippets=(snippet,))]
    if not block.format:
        return as_snippet
    path = owned.path or lookup(None).path
    if block.format is UNIFIED and kind_of_file(path) == "diff":
        name = labels.parts(path)[-1]
        if not any(line.startswith("+++ ") and name in line for line in block.lines):
            return as_snippet
    return block.format.parse(Passage(block.lines, block.closed, ragged), lambda name: lookup(name or owned.path))


def _names_for(path: str, named: Sequence[str]) -> list[str]:
    """The answer's spellings of one file. It may also name another file of the same name."""
    mine = [name for name in named if not path or labels.same_file(name, path)]
    if all(labels.same_file(name, other) for name in mine for other in mine):
        exact = [name for name in mine if labels.parts(name) == labels.parts(path)]
        return [name for name in mine if len(labels.parts(name)) <= len(labels.parts(path))] if exact else mine
    mine = [name for name in mine if labels.parts(name) == labels.parts(path)]
    if not mine:
        message = f"The answer has edits for {', '.join(named)}, and more than one of them could be this file."
        raise Refusal("ambiguous", message, "Give the file by the path that the answer uses.")
    return mine


def _fullest(name: str, names: Sequence[str], lookup: Lookup) -> str:
    """One spelling for each file: `util.py` after `src/util.py` is that file, unless it is one itself."""
    same = [other for other in names if labels.same_file(name, other)]
    equal = next(other for other in same or [name] if other == name or _spelt_alike(name, other))
    existing = [other for other in same if lookup(other).exists]
    return existing[0] if len(existing) == 1 and not lookup(name).exists and "/" not in name else equal


def _spelt_alike(one: str, other: str) -> bool:
    return one.removeprefix("./") == other.removeprefix("./")


def _only_in_words(prose: str, edits: Sequence[Edit], lookup: Lookup) -> list[str]:
    """A sentence is too weak a ground for deleting or moving a file, so say that it was not obeyed."""
    done = [edit.path or "" for edit in edits if edit.action == "delete" or edit.moved_to]
    return [
        f"The answer's words delete or rename {name}. That was not done: it takes a diff or a patch."
        for name in dict.fromkeys(name for line in prose.split("\n") for name in labels.said_to_go(line))
        if not any(labels.same_file(name, other) for other in done) and lookup(name).exists
    ]


def _refuse_if_anchored(part: Part, target: Original) -> None:
    """A block with no label follows the last file named. If it also fits this one, that is no more than a guess."""
    edit = part.edit
    lines = [line for hunk in edit.hunks for line in hunk.old] or part.owned.block.lines
    if target.share(lines) >= asides.ANCHORED:
        message = f"`{opening(part.owned.block)}` has no label, and could be for {edit.path} or for {target.path}."
        raise Refusal("ambiguous", message, "Put the file's path on the line above each block.")


def _why_ownerless(block: Block, is_alone: bool) -> str | None:
    # No file is known, so read the block against one of no kind that a command could belong to.
    kind = "code.toml" if block.language in ("sh", "bash", "shell", "zsh", "powershell") else ""
    return asides.why_aside(block, Original(kind, None), is_labelled=False, is_alone=is_alone)


def _empty(notes: Sequence[str]) -> Refusal:
    if not notes:
        return Refusal("empty", "The answer is empty.", "Give a snippet, a diff or SEARCH/REPLACE blocks.")
    message = " ".join(["The answer holds no edit.", *notes[:3]])
    return Refusal("empty", message, "If a block is the edit, put the file's path on the line above it.")
