"""Stage 4, label: give each block the file that the answer names for it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence

from fapply.answer import paths
from fapply.answer.block import Basis, Block
from fapply.answer.kinds import is_file_name, is_program, kind_of_file, kind_of_language
from fapply.answer.text import ANCHORED, Lookup, is_english, trimmed
from fapply.text.words import words_of


def labelled(blocks: Sequence[Block], lookup: Lookup) -> list[Block]:
    labeller = _Labeller(lookup)
    return [labeller.label(part) for block in blocks for part in labeller.split_at_comments(block)]


class _Labeller:
    def __init__(self, lookup: Lookup) -> None:
        self.lookup = lookup
        self.target = lookup(None)
        #: The file whose name heads the current section, and the file of the block before.
        self.heading: str | None = None
        self.last: str | None = None

    def is_file(self, word: str) -> bool:
        return is_file_name(word) or (bool(word and self.lookup(word).path) and self.lookup(word).exists)

    def label(self, block: Block) -> Block:
        if block.call and block.call.kind in ("shell", "look"):
            return block
        path, basis = self._owner(block)
        self.last = path
        return block._replace(path=path, basis=basis)

    def _owner(self, block: Block) -> tuple[str | None, Basis]:
        prose = [line for line in block.prose if line.strip()]
        pointed: str | None = None
        on_last_line, is_near = None, False
        for number, line in enumerate(prose, 1 - len(prose)):
            on_last_line = self._on_own_line(line, block, is_last=not number)
            if named := on_last_line or (block.format and paths.in_comment(line, self.is_file)):
                self.heading, pointed = named, None
            elif named := self._in_sentence(line, block, is_last=not number):
                self.heading, pointed = None, named
                is_near = not number or line.startswith(("#", "**"))
            elif line.startswith("#") and not block.format:
                self.heading = None
        heading = self.heading
        if stated := (block.call and block.call.path) or block.path or paths.in_info(block.info, self.is_file):
            self.heading = heading if heading and paths.same_file(heading, stated) else None
            return stated, "label"
        if heading:
            return heading, "label" if (on_last_line if prose else block.format) else "heading"
        if pointed and _suits(block, pointed):
            return pointed, "sentence" if is_near else "carried"
        return self.last if self.last and _suits(block, self.last) else None, "carried"

    def _on_own_line(self, line: str, block: Block, is_last: bool) -> str | None:
        named = self._with_spaces(line, lambda text: paths.on_own_line(text, self.target.path, self.is_file))
        word = line.strip()
        if named or not is_last or not re.fullmatch(r"[\w.-]{1,99}(?:/[\w.-]{1,99})*[./][a-z]\w{0,11}", word, re.A):
            return named
        # Alone on the line above a block, a dotted or slashed word is a path, unless it is a name in the code.
        first = words_of(word)[0]
        is_name = first in self.target.words or first in words_of("\n".join(block.lines))
        return None if "/" not in word and is_name else word

    def _in_sentence(self, line: str, block: Block, is_last: bool) -> str | None:
        """The file that a sentence points at: by an English turn of phrase, or as the one that the block fits."""
        if named := self._with_spaces(line, lambda text: paths.in_sentence(text, self.is_file)):
            return named
        mentioned = paths.mentioned(line, self.is_file)[:9] if is_last or line.startswith(("#", "**")) else []
        if not mentioned:
            return None
        code = [text.removeprefix("-") for text in block.lines] if block.format else block.lines
        fits = {path: self.lookup(path).fit(code) for path in mentioned}
        best = max(fits, key=fits.__getitem__)
        current = self.lookup(self.last)
        otherwise = 0 if paths.same_file(best, current.path) else current.fit(code)
        if fits[best] > otherwise and list(fits.values()).count(fits[best]) == 1:
            return best if fits[best] >= ANCHORED or not is_english(line) or not current.path else None
        if len(mentioned) > 1 or otherwise > fits[best] or _is_imported(best, block):
            return None
        return best if not is_english(line) or (not current.path and self.lookup(best).exists) else None

    def _with_spaces(self, line: str, read: Callable[[str], str | None]) -> str | None:
        for name in paths.with_spaces(line):
            if self.lookup(name).exists and paths.same_file(name, self.lookup(name).path):
                joined = name.replace(" ", "_")
                return name if read(line.replace(name, joined)) == joined else None
        return read(line)

    def split_at_comments(self, block: Block) -> Iterator[Block]:
        """Take the label out of a block's first comment. A block that opens with one may hold several files."""
        lines = block.lines
        if block.format or not lines or (block.call and (block.call.path or block.call.kind != "edit")):
            yield block
            return
        first = int(lines[0].startswith(("#!", "<?php", "<?xml")) and len(lines) > 1)
        path = paths.in_comment(lines[first], self.is_file) or (lines[0] if _is_bare_label(block) else None)
        if not path or self.target.has(lines[first]):
            yield block
            return
        starts = [(first, path)]
        for index in range(first + 1, len(lines)):
            is_set_off = not lines[index - 1].strip() and not lines[index][:1].isspace()
            other = paths.in_comment(lines[index], self.is_file) if is_set_off else None
            if other and not self.target.has(lines[index]):
                starts.append((index, other))
        for (start, path), (end, _) in zip(starts, [*starts[1:], (len(lines), "")], strict=True):
            is_content = self.lookup(path).has(lines[start])
            code = trimmed([*(lines[:first] if start == first else ()), *lines[start + (not is_content) : end]])
            yield block._replace(lines=code, prose=block.prose if start == first else (), path=path)


def _suits(block: Block, path: str) -> bool:
    kind, own = kind_of_language(block.language), kind_of_file(path)
    return kind in (None, "diff", own) or own in (None, "page", "document", "build")


def _is_imported(path: str, block: Block) -> bool:
    """Whether the block imports the file, and so is not in it."""
    stem = "".join(paths.parts(path)[-1:]).partition(".")[0]
    return any(stem in words_of(line) for line in block.lines if re.search(r"\b(?:import|require|include|use)\b", line))


def _is_bare_label(block: Block) -> bool:
    """Whether the block's first line is a path to a program in the block's own language, which no code is."""
    name = block.lines[0]
    is_path = len(block.lines) > 1 and is_program(name) and paths.on_own_line(name) == name
    return is_path and kind_of_file(name) == kind_of_language(block.language)
