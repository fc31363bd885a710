"""Stage 3, split: cut an answer into blocks, each with the words that lead up to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fapply.answer import clean, paths, unwrap
from fapply.answer.block import Block
from fapply.answer.formats import SEARCH_REPLACE, UNIFIED, Format, format_at
from fapply.answer.kinds import is_program, kind_of_file, kind_of_language
from fapply.answer.split import bare, fences
from fapply.answer.split.finder import Finder
from fapply.answer.split.leftovers import refuse_leftovers, refuse_markup, refuse_open_end
from fapply.answer.text import Lookup, Original, cut_off, in_string, is_sentence, malformed, split_lines, trimmed
from fapply.text.markers import has_marker

if TYPE_CHECKING:
    from fapply.answer.calls.call import Call


def split(lines: Sequence[str], lookup: Lookup) -> tuple[list[Block], list[str]]:
    """The answer's blocks, and its words after the last of them."""
    original = lookup(None)
    lines = _outdented(_without_outer_fence(lines, original), original)
    if not bare.is_bare(lines, original):
        return _Scanner(lines, lookup, Finder(lines, original)).scan()
    was_one_line = len(trimmed(lines)) == 1
    lines = _mended(lines, original)
    if was_one_line and len(lines) > 1:
        return split(lines, lookup)
    refuse_leftovers(lines, original)
    refuse_markup(lines, original, is_code=True)
    code = bare.code_in(lines, original)
    return [Block(tuple(lines[code.start : code.stop]), tuple(lines[: code.start]))], list(lines[code.stop :])


class _Scanner:
    """Reads prose, fences, tool calls and unfenced formats in turn. Inside the block `outer` there are no fences."""

    def __init__(self, lines: Sequence[str], lookup: Lookup, calls: Finder | None, outer: Block | None = None) -> None:
        self.lines = list(lines)
        self.lookup = lookup
        self.original = lookup(None)
        self.calls = calls
        self.outer = outer
        self.blocks: list[Block] = []
        #: The lines since the last block.
        self.prose: list[str] = []
        #: The working folder of the last shell command.
        self.folder = ""
        #: The last shell script that the prose has named.
        self.script: str | None = None

    def scan(self) -> tuple[list[Block], list[str]]:
        index = 0
        while index < len(self.lines):
            index = self._step(index)
        if not self.outer:
            refuse_open_end(self.prose, (line for block in self.blocks for line in block.prose))
        self._check_prose()
        return self.blocks, self.prose

    def _step(self, index: int) -> int:
        """Read what starts at this line, and return the line after it."""
        lines = self.lines
        if not self.outer and (parted := fences.opener_after_words(lines[index])):
            self.prose.append(parted[0])
            lines[index] = parted[1]
        if row := format_at(lines, index):
            return self._passage(index, row)
        if not self.outer and (fence := fences.fence_of(lines[index])):
            return self._fence(index, fence)
        if not self.outer and unwrap.opens_reasoning(lines[index], self.original):
            return unwrap.after_reasoning(lines, index)[0] + 1
        if self.calls and (found := self.calls.at(index)):
            for call in found.calls:
                self._call(call)
            self.prose += filter(None, [found.rest])
            return found.last + 1
        self.prose.append(lines[index])
        return index + 1

    def _add(self, blocks: Sequence[Block]) -> None:
        if blocks:
            self._check_prose()
            self.blocks += [blocks[0]._replace(prose=(*self.prose, *blocks[0].prose)), *blocks[1:]]
            self.prose = []

    def _check_prose(self) -> None:
        follows_open_diff = bool(self.blocks) and self.blocks[-1].format is UNIFIED and not self.blocks[-1].fenced
        refuse_leftovers(self.prose, self.original, follows_open_diff)
        refuse_markup(self.prose, self.original, is_code=False)

    def _passage(self, start: int, row: Format) -> int:
        """A unified diff has no last line of its own, so it runs to the end of its fence."""
        lines, outer = self.lines, self.outer
        end = len(lines) if outer and row is UNIFIED else row.reader.end(lines, start, self.original)
        closed = bool(outer) or any(lines[at].strip() for at in range(end, len(lines)))
        block = (outer or Block(()))._replace(lines=tuple(lines[start:end]), prose=(), format=row, closed=closed)
        if not block.call and self.prose and _applies_patch(self.prose[-1]):
            from fapply.answer.calls.call import Call

            block = block._replace(call=Call("apply_patch", "edit", folder=self._folder("")))
        self._add([block])
        return end

    def _fence(self, start: int, fence: fences.Fence) -> int:
        is_doubled = fences.is_doubled(self.lines, start, fence, self.original.path)
        if is_doubled:
            start, fence = start + 1, fences.fence_of(self.lines[start + 1]) or fence
        above = next((line for line in reversed(self.prose) if line.strip()), "")
        path = paths.in_info(fence.info) or paths.on_own_line(above)
        is_document = (kind_of_language(fence.language) or kind_of_file(path or self.original.path)) == "document"
        end = fences.closer_of(self.lines, start, fence, is_document)
        if end is None:
            raise cut_off(f"the fence on line {start + 1} is never closed")
        body = fences.content(self.lines[start + 1 : end + 1], fence)
        block = Block(tuple(body), (), fence.info, fence.language, fenced=True, closed=True)
        self._add(self._calls_in(block, path) or _inside(block, self.lookup))
        return end + 1 + fences.is_closed_twice(self.lines, end, is_doubled)

    def _calls_in(self, block: Block, path: str | None) -> list[Block]:
        """The calls that fill a fence, or the here-documents of a command. Those of a script are its content."""
        lines = trimmed(block.lines)
        if not lines:
            return []
        if kind_of_language(block.language) in ("shell", "output", None):
            named = [path, *map(paths.in_comment, lines[:2]), *map(paths.in_sentence, reversed(self.prose[-9:]))]
            path = next(filter(None, named), self.script)
            self.script = path if path and kind_of_file(path) == "shell" else None
            if _is_command(lines, self.lookup(path)):
                return _Scanner(lines, self.lookup, Finder(lines, Original("", None)), block).scan()[0]
        calls = Finder(lines, self.lookup(path))
        return _Scanner(lines, self.lookup, calls, block).scan()[0] if calls.at(0) else []

    def _folder(self, own: str) -> str:
        """A `cd` holds for the commands after it, until one of them has its own."""
        from fapply.answer.calls import shell

        self.folder = shell.folder_after(self.prose, own) or self.folder
        return self.folder

    def _call(self, call: Call) -> None:
        if call.kind == "shell":
            self._add(self._shell_call(call))
            return
        if call.tool in ("cat", "apply_patch") and not call.purpose:
            call = call._replace(folder=self._folder(call.folder))
        lines = split_lines(call.tool if call.kind == "look" else call.pairs[0].old if call.pairs else call.text)
        block = Block(tuple(lines), tuple(filter(None, [call.purpose])), call=call, fenced=True, closed=True)
        if call.kind in ("write", "edit"):
            subject = self.lookup(call.path)
            block = block._replace(lines=_mended(fences.unfenced(trimmed(lines), subject.path), subject))
        self._add(_inside(block, self.lookup) if call.kind == "edit" else [block])

    def _shell_call(self, call: Call) -> list[Block]:
        from fapply.answer.calls import shell

        lines = split_lines(call.text)
        outer = Block((), language="sh", fenced=True, closed=True)
        if self.outer and self.outer.language == "sh" and not self.outer.info:
            raise malformed("A shell command holds another call of the shell.", "Give the edit itself.")
        scanner = _Scanner(lines, self.lookup, Finder(lines, Original("", None)), outer)
        blocks, last_words = scanner.scan()
        shell.refuse_other_changes([*(line for block in blocks for line in block.prose), *last_words])
        if not blocks:
            return [outer._replace(lines=tuple(lines) or (call.tool,), call=call)]
        return [block._replace(prose=(), call=shell.started_in(call.folder, block.call)) for block in blocks]


def _applies_patch(line: str) -> bool:
    from fapply.answer.calls import shell

    return shell.applies_patch(line)


def _is_command(lines: Sequence[str], original: Original) -> bool:
    if not any("<<" in line for line in lines):
        return False
    from fapply.answer.calls import shell

    return shell.is_command(lines, original)


def _without_outer_fence(lines: Sequence[str], original: Original) -> Sequence[str]:
    """An answer about code may stand, fences and all, in one `markdown` fence."""
    body = trimmed(lines)
    fence = fences.fence_of(body[0]) if len(body) > 2 and is_program(original.path) else None
    if fence and fence.info in ("markdown", "md") and fences.closer_of(body, 0, fence, True) == len(body) - 1:
        return body[1:-1] if any(map(fences.fence_of, body[1:-1])) else lines
    return lines


def _outdented(lines: Sequence[str], original: Original) -> Sequence[str]:
    """A diff that is indented as a whole, as Markdown's other way of showing code has it."""
    start = next((index for index, line in enumerate(lines) if line.strip() and not is_sentence(line)), None)
    if start is None or lines[start][0] != " " or original.has(lines[start]):
        return lines
    margin = lines[start][: len(lines[start]) - len(lines[start].lstrip(" "))]
    is_diff = format_at([line.removeprefix(margin) for line in lines[start : start + 3]], 0) is UNIFIED
    if not is_diff or kind_of_file(original.path) == "diff":
        return lines
    return [line.removeprefix(margin) for line in lines]


def _inside(block: Block, lookup: Lookup) -> list[Block]:
    """The blocks in a fence or a call: a snippet, or passages in the formats that state their old lines."""
    original = lookup(None)
    lines = _outdented(block.lines, original)
    if not block.call and kind_of_language(block.language) != "document":
        lines = fences.unfenced(lines, original.path)
    if len(trimmed(lines)) == 1:
        lines = _mended(lines, original)
    block = block._replace(lines=tuple(lines))
    first = next((index for index in range(len(lines)) if format_at(lines, index)), None)
    if first is not None and _leads_to_format(block, first, original):
        has_headless_hunk = any(line.startswith(("+", "-")) for line in lines[:first])
        if format_at(lines, first) is UNIFIED and has_headless_hunk and not lines[0].startswith(("From ", "commit ")):
            return [block._replace(format=UNIFIED)]
        blocks = _Scanner(lines, lookup, None, block).scan()[0]
        return [blocks[0]._replace(prose=(*block.prose, *blocks[0].prose)), *blocks[1:]]
    signs = {line[:1] for line in lines}
    is_diff = kind_of_language(block.language) == "diff" and kind_of_file(original.path) != "diff"
    if is_diff and signs & {"+", "-"} and signs - {"+", ""} and not any(map(has_marker, lines)):
        if (path := paths.in_comment(lines[0])) and not original.has(lines[0]):
            return [block._replace(lines=block.lines[1:], prose=(path,), format=UNIFIED)]
        return [block._replace(format=UNIFIED)]
    lines = _mended(lines, original)
    if kind_of_language(block.language) not in ("document", "output"):
        refuse_leftovers(lines, original)
        refuse_markup(lines, original, is_code=True, language=block.language)
    return [block._replace(lines=lines)]


def _mended(lines: Sequence[str], original: Original) -> tuple[str, ...]:
    """A snippet's lines, without a viewer's line numbers, escapes, or a tool's stray closing tags."""
    lines = trimmed(clean.without_stray_closers(trimmed(lines), original))
    if len(lines) == 1:
        is_quoted = lines[0].startswith('"') and lines[0].endswith('"')
        if clean.is_escaped(line := lines[0][1:-1] if is_quoted else lines[0], original):
            return trimmed(split_lines(clean.unescaped(line)))
    return trimmed(clean.unnumbered(lines)) if clean.first_number(lines, original) is not None else lines


def _leads_to_format(block: Block, first: int, original: Original) -> bool:
    """Whether a format that starts inside a fence is the edit, and not a sample in the code."""
    above = trimmed(block.lines[:first])
    if kind_of_language(block.language) == "diff" or not above:
        return True
    if len(above) == 1 and (paths.on_own_line(above[0], original.path) or paths.in_comment(above[0])):
        return True
    if _applies_patch(above[-1]):
        return not original.has(above[-1])
    is_sample = in_string(above) or original.has(block.lines[first]) or any(map(fences.fence_of, above))
    return format_at(block.lines, first) is SEARCH_REPLACE and not is_sample
