"""Give each block the file that the answer names for it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from fapply.answer import labels
from fapply.answer.blocks import Block
from fapply.answer.kinds import is_program, kind_of_file, kind_of_language
from fapply.answer.text import Lookup, trimmed


class Owned(NamedTuple):
    block: Block
    path: str | None
    #: How the path is known: it is on or right above the block, it heads the block's section, a sentence points at
    #: it, or it is merely the last file that was named or pointed at.
    basis: Literal["label", "heading", "sentence", "carried"]


def with_owners(blocks: Sequence[Block], lookup: Lookup) -> list[Owned]:
    owned: list[Owned] = []
    target = lookup(None).path
    heading: str | None = None
    for whole in blocks:
        for block, stated in _split_at_comments(whole, lookup):
            prose = [line for line in block.prose if line.strip()]
            pointed: str | None = None
            labelled, is_near = None, False
            for line in prose:
                labelled = _named(line, lambda text: labels.on_own_line(text, target), lookup)
                if named := labelled or (block.format and labels.in_comment(line)):
                    heading, pointed = named, None
                elif named := _named(line, labels.in_sentence, lookup):
                    heading, pointed = None, named
                    is_near = line is prose[-1] or line.startswith(("#", "**"))
                elif line.startswith("#") and heading and not block.format:
                    heading = None
            stated = stated or labels.in_info(block.info)
            last = owned[-1].path if owned else None
            if stated:
                heading = heading if heading and labels.same_file(heading, stated) else None
                owned.append(Owned(block, stated, "label"))
            elif heading and (labelled if prose else block.format):
                owned.append(Owned(block, heading, "label"))
            elif heading:
                owned.append(Owned(block, heading, "heading"))
            elif pointed and _suits(block, pointed):
                owned.append(Owned(block, pointed, "sentence" if is_near else "carried"))
            else:
                owned.append(Owned(block, last if last and _suits(block, last) else None, "carried"))
    return owned


def _named(line: str, read: Callable[[str], str | None], lookup: Lookup) -> str | None:
    for name in labels.with_spaces(line):
        if lookup(name).exists and labels.same_file(name, lookup(name).path):
            joined = name.replace(" ", "_")
            return name if read(line.replace(name, joined)) == joined else None
    return read(line)


def _suits(block: Block, path: str) -> bool:
    kind, own = kind_of_language(block.language), kind_of_file(path)
    return kind in (None, "diff", own) or own in (None, "page", "document", "build")


def _is_bare_label(block: Block) -> bool:
    """Whether the block's first line is a path to a program in the block's own language, which no code is."""
    name = block.lines[0]
    is_path = len(block.lines) > 1 and labels.on_own_line(name) == name and is_program(name)
    return is_path and kind_of_file(name) == kind_of_language(block.language)


def _split_at_comments(block: Block, lookup: Lookup) -> Iterator[tuple[Block, str | None]]:
    """Take the label out of a block's first comment. A block that opens with one may hold several files."""
    if block.format or not block.lines:
        yield block, None
        return
    lines = block.lines
    first = int(lines[0].startswith(("#!", "<?php", "<?xml")) and len(lines) > 1)
    path = labels.in_comment(lines[first]) or (lines[0] if _is_bare_label(block) else None)
    if not path or lookup(None).has(lines[first]):
        yield block, None
        return
    starts = [(first, path)]
    for index in range(first + 1, len(lines)):
        other = None if lines[index - 1].strip() or lines[index][:1].isspace() else labels.in_comment(lines[index])
        if other and not lookup(None).has(lines[index]):
            starts.append((index, other))
    for (start, path), (end, _) in zip(starts, [*starts[1:], (len(lines), "")], strict=True):
        is_content = lookup(path).has(lines[start])
        code = trimmed([*(lines[:first] if start == first else ()), *lines[start + (not is_content) : end]])
        yield replace(block, lines=code, prose=block.prose if start == first else ()), path
