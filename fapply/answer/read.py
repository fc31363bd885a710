"""From an answer to its edits. Each stage is a module, and `_parts` and `_edit` run them in order:

clean -> unwrap -> split -> label -> parse -> classify -> join
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from fapply.answer import paths
from fapply.answer.block import Part
from fapply.answer.classify import Sorted, classified, why_ownerless
from fapply.answer.classify.captions import split_at_captions
from fapply.answer.clean import cleaned
from fapply.answer.edit import Edit, Snippet
from fapply.answer.join import joined
from fapply.answer.label import labelled
from fapply.answer.parse import parsed
from fapply.answer.split import split
from fapply.answer.text import ANCHORED, Lookup, Original, split_lines, trimmed
from fapply.answer.unwrap import unwrapped
from fapply.errors import Refusal

#: Gives the text of a file that the answer names, or None for a missing one.
TextOf = Callable[[str], str | None]


def read_edit(
    answer: str, path: str, original: str | None, *, text_of: TextOf | None = None, takes_prose: bool = False
) -> tuple[Edit, tuple[str, ...]]:
    """What the answer asks of one file, and the other files that it names. `original` is None for a missing file.

    `takes_prose`: the user has said where the answer goes, so it is an edit even if it is only sentences.
    """
    target = Original(path, original, takes_prose)

    @cache
    def lookup(name: str | None) -> Original:
        if not name or not path or paths.same_file(name, path):
            return target
        return Original(name, text_of(name) if text_of else None)

    parts, prose = _parts(answer, lookup)
    named = list(dict.fromkeys(part.edit.path for part in parts if part.edit.path))
    mine = set(_names_for(path, named))
    kept = []
    for part in parts:
        if not part.edit.path or part.edit.path in mine:
            kept.append(part)
        elif part.edit.moved_to and paths.same_file(part.edit.moved_to, path) and part.edit.hunks:
            kept.append(Part(part.block, part.edit._replace(path=part.edit.moved_to, moved_to=None)))
        elif part.block.basis == "carried":
            _refuse_if_anchored(part, target)
    others = tuple(name for name in named if name not in mine)
    found = classified(kept, target, has_other_files=len(kept) < len(parts))
    if found.kept:
        return _edit(found, target, prose), others
    if others:
        message = f"The answer is for {', '.join(others)}, not for {path}."
        raise Refusal("wrong-file", message, "Give that file instead, or give none to apply the whole answer.")
    raise _empty(found, prose)


def read_edits(answer: str, text_of: TextOf) -> list[Edit]:
    """One edit for each file that the answer names."""

    @cache
    def lookup(name: str | None) -> Original:
        return Original(name or "", text_of(name) if name else None)

    parts, prose = _parts(answer, lookup)
    left_out = Sorted()
    edits = []
    for name, own in _by_file(parts, lookup, left_out).items():
        found = classified(own, lookup(name), has_other_files=len(own) < len(parts))
        if found.kept:
            edits.append(_edit(found, lookup(name), prose)._replace(path=name))
        else:
            left_out.asides += found.asides
            left_out.skipped += found.skipped
    if not edits:
        raise _empty(left_out, prose)
    asides = (*edits[0].asides, *left_out.asides, *_only_in_words(prose, edits, lookup))
    return [edits[0]._replace(asides=asides, skipped=(*edits[0].skipped, *left_out.skipped)), *edits[1:]]


def bare_edit(text: str) -> Edit:
    """The text as one snippet, whatever fences, labels or diffs it holds."""
    lines = trimmed(split_lines(text))
    if not lines:
        raise _empty(Sorted(), "")
    return Edit(snippets=(Snippet(lines),))


def _parts(answer: str, lookup: Lookup) -> tuple[list[Part], str]:
    """What each block asks of which file, and all of the answer's words."""
    lines = unwrapped(cleaned(answer, lookup(None)), lookup(None))
    blocks, last_words = split(lines, lookup)
    prose = "\n".join([line for block in blocks for line in block.prose] + last_words).strip()
    blocks = [half for block in labelled(blocks, lookup) for half in split_at_captions(block, lookup(block.path))]
    ragged = not last_words and not answer.endswith(("\n", "\r", "|>"))
    return parsed(blocks, lookup, ragged), prose


def _edit(found: Sorted, original: Original, prose: str) -> Edit:
    return joined(found.kept, original, prose)._replace(asides=tuple(found.asides), skipped=tuple(found.skipped))


def _by_file(parts: Sequence[Part], lookup: Lookup, left_out: Sorted) -> dict[str, list[Part]]:
    namesakes: dict[tuple[str, ...], list[str]] = {}
    for name in dict.fromkeys(part.edit.path for part in parts if part.edit.path):
        namesakes.setdefault(paths.parts(name)[-1:], []).append(name)
    spellings = {name: _fullest(name, names, lookup) for names in namesakes.values() for name in names}
    by_file: dict[str, list[Part]] = {}
    for part in parts:
        if part.edit.path:
            by_file.setdefault(spellings[part.edit.path], []).append(part)
    for part, why in why_ownerless(parts, [lookup(name) for name in by_file]):
        if not why:
            message = f"The answer does not say which file `{part.block.opening}` is for."
            raise Refusal("no-path", message, "Give the FILE, or put its path on the line above the block.")
        left_out.set_aside(part.block, why)
    return by_file


def _names_for(path: str, named: Sequence[str]) -> list[str]:
    """The answer's spellings of one file. It may also name another file of the same name."""
    mine = [name for name in named if not path or paths.same_file(name, path)]
    if all(paths.same_file(name, other) for name in mine for other in mine):
        exact = [name for name in mine if paths.parts(name) == paths.parts(path)]
        return [name for name in mine if len(paths.parts(name)) <= len(paths.parts(path))] if exact else mine
    mine = [name for name in mine if paths.parts(name) == paths.parts(path)]
    if not mine:
        message = f"The answer has edits for {', '.join(named)}, and more than one of them could be this file."
        raise Refusal("ambiguous", message, "Give the file by the path that the answer uses.")
    return mine


def _fullest(name: str, names: Sequence[str], lookup: Lookup) -> str:
    """One spelling for each file: `util.py` after `src/util.py` is that file, unless it is one itself."""
    same = [other for other in names if paths.same_file(name, other)]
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
        for name in dict.fromkeys(name for line in prose.split("\n") for name in paths.said_to_go(line))
        if not any(paths.same_file(name, other) for other in done) and lookup(name).exists
    ]


def _refuse_if_anchored(part: Part, target: Original) -> None:
    """A block with no label follows the last file named. If it also fits this one, that is no more than a guess."""
    edit = part.edit
    lines = [line for hunk in edit.hunks for line in hunk.old] or part.block.lines
    if target.share(lines) >= ANCHORED:
        message = f"`{part.block.opening}` has no label, and could be for {edit.path} or for {target.path}."
        raise Refusal("ambiguous", message, "Put the file's path on the line above each block.")


def _empty(found: Sorted, prose: str) -> Refusal:
    if notes := found.asides + found.skipped:
        message = " ".join(["The answer holds no edit.", *notes[:3]])
        return Refusal("empty", message, "If a block is the edit, put the file's path on the line above it.")
    if prose:
        return Refusal("empty", "The answer holds only prose.", "Put the edit in a fence, below the file's path.")
    return Refusal("empty", "The answer is empty.", "Give a snippet, a diff or SEARCH/REPLACE blocks.")
