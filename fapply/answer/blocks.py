"""Cut an answer into blocks, each with the words that lead up to it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fapply.answer import bare, fences, labels, pasted, tags
from fapply.answer.formats import SEARCH_REPLACE, UNIFIED, Format, format_at
from fapply.answer.kinds import is_program, kind_of_file, kind_of_language
from fapply.answer.strays import refuse_open_end, refuse_strays
from fapply.answer.text import Original, cut_off, in_string, is_sentence, split_lines, trimmed
from fapply.text.markers import has_marker


@dataclass(frozen=True)
class Block:
    lines: tuple[str, ...]
    #: The answer's lines since the block before.
    prose: tuple[str, ...] = ()
    #: What follows the opening fence.
    info: str = ""
    language: str = ""
    format: Format | None = None
    fenced: bool = False
    #: More of the answer follows, so the block was not cut off.
    closed: bool = False


def split_answer(answer: str, original: Original) -> tuple[list[Block], list[str]]:
    """The answer's blocks, and its words after the last of them."""
    lines = tags.without_reasoning(split_lines(tags.set_apart(pasted.cleaned(answer, original))), original)
    lines = _outdented(_unwrapped(lines, original), original)
    if bare.is_bare(lines, original):
        lines = trimmed(lines)
        refuse_strays(lines, original)
        code = bare.code_in(lines, original)
        block = Block(tuple(lines[code.start : code.stop]), tuple(lines[: code.start]))
        return [_snippet(block, original)], list(lines[code.stop :])
    return _scan(list(lines), original)


def _unwrapped(lines: Sequence[str], original: Original) -> Sequence[str]:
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


def _scan(lines: list[str], original: Original, outer: Block | None = None) -> tuple[list[Block], list[str]]:
    """Read prose, fences and unfenced formats. Inside the fence `outer`, only formats are looked for."""
    blocks: list[Block] = []
    prose: list[str] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        if not outer and (split := fences.opener_after_words(line)):
            prose.append(split[0])
            line = lines[index] = split[1]
        if row := format_at(lines, index):
            end = _passage_end(lines, index, row, original, is_fenced=bool(outer))
            closed = bool(outer) or any(lines[at].strip() for at in range(end, len(lines)))
            found = [replace(outer or Block(()), lines=tuple(lines[index:end]), format=row, closed=closed)]
        elif not outer and (fence := fences.fence_of(line)):
            found, end = _fenced(lines, index, fence, prose, original)
        elif not outer and (closer := tags.code_closer(lines, index, original) or tags.reasoning_closer(line)):
            found, end = _tagged(lines, index, closer, prose, original)
        else:
            prose.append(line)
            index += 1
            continue
        if found:
            refuse_strays(prose, original, _ends_in_open_diff(blocks))
            blocks += [replace(found[0], prose=(*prose, *found[0].prose)), *found[1:]]
            prose = []
        index = end
    if not outer:
        refuse_open_end(prose, (line for block in blocks for line in block.prose))
    refuse_strays(prose, original, _ends_in_open_diff(blocks))
    return blocks, prose


def _passage_end(lines: Sequence[str], start: int, row: Format, original: Original, is_fenced: bool) -> int:
    """A unified diff has no last line of its own, so it runs to the end of its here-document or its fence."""
    heredoc = re.search(r"""<<-? ?["']?(\w+)["']?$""", lines[start - 1][-80:]) if start and row is UNIFIED else None
    if heredoc:
        return next((index for index in range(start, len(lines)) if lines[index] == heredoc[1]), len(lines))
    return len(lines) if is_fenced and row is UNIFIED else row.end(lines, start, original)


def _tagged(
    lines: Sequence[str], start: int, closer: str, prose: list[str], original: Original
) -> tuple[list[Block], int]:
    end = tags.closing_line(lines, start, closer) + 1
    if tags.reasoning_closer(lines[start]):
        return [], end
    tag, _, inner = "\n".join(lines[start:end]).rpartition(closer)[0].partition(">")
    prose.append(tag + ">")
    body = trimmed(inner.split("\n"))
    opener = fences.fence_of(body[0]) if body else None
    if opener and len(body) > 1 and body[-1].strip() == opener.run:
        body = body[1:-1]
    return _inside(Block(body, fenced=True, closed=True), original), end


def _fenced(
    lines: Sequence[str], start: int, fence: fences.Fence, prose: Sequence[str], original: Original
) -> tuple[list[Block], int]:
    above = next((line for line in reversed(prose) if line.strip()), "")
    path = labels.in_info(fence.info) or labels.on_own_line(above) or original.path
    is_document = (kind_of_language(fence.language) or kind_of_file(path)) == "document"
    end = fences.closer_of(lines, start, fence, is_document)
    if end is None:
        last = trimmed(lines[start + 1 :])
        # The closing fence may stand right behind the last line of code.
        if not last or not last[-1].rstrip().endswith(fence.run) or any(map(fences.fence_of, last)):
            raise cut_off(f"the fence on line {start + 1} is never closed")
        body, end = [*last[:-1], last[-1].rstrip().removesuffix(fence.run)], len(lines)
    else:
        body = list(lines[start + 1 : end])
    block = Block(tuple(fences.content(body, fence)), (), fence.info, fence.language, fenced=True, closed=True)
    return _inside(block, original), end + 1


def _inside(block: Block, original: Original) -> list[Block]:
    """The blocks in a fence: a snippet, or passages in the formats that state their old lines."""
    block = replace(block, lines=tuple(_outdented(block.lines, original)))
    lines = block.lines
    first = next((index for index in range(len(lines)) if format_at(lines, index)), None)
    if first is not None and _leads_to_format(block, first, original):
        has_headless_hunk = any(line.startswith(("+", "-")) for line in lines[:first])
        if format_at(lines, first) is UNIFIED and has_headless_hunk and not lines[0].startswith(("From ", "commit ")):
            return [replace(block, format=UNIFIED)]
        return _scan(list(lines), original, block)[0]
    signs = {line[:1] for line in lines}
    is_diff = kind_of_language(block.language) == "diff" and kind_of_file(original.path) != "diff"
    if is_diff and signs & {"+", "-"} and signs - {"+", ""} and not any(map(has_marker, lines)):
        if labels.in_comment(lines[0]) and not original.has(lines[0]):
            return [replace(block, lines=lines[1:], prose=(labels.in_comment(lines[0]) or "",), format=UNIFIED)]
        return [replace(block, format=UNIFIED)]
    if kind_of_language(block.language) not in ("document", "output"):
        refuse_strays(lines, original)
    return [_snippet(block, original)]


def _snippet(block: Block, original: Original) -> Block:
    lines = trimmed(block.lines)
    if pasted.first_number(lines, original) is not None:
        lines = trimmed(pasted.unnumbered(lines))
    return replace(block, lines=lines)


def _leads_to_format(block: Block, first: int, original: Original) -> bool:
    """Whether a format that starts inside a fence is the edit, and not a sample in the code."""
    above = trimmed(block.lines[:first])
    if kind_of_language(block.language) == "diff" or not above:
        return True
    if len(above) == 1 and (labels.on_own_line(above[0], original.path) or labels.in_comment(above[0])):
        return True
    if re.search(r"\b(?:apply_?patch|git apply|patch -p\d)\b", above[-1]):
        return not original.has(above[-1])
    is_sample = in_string(above) or original.has(block.lines[first]) or any(map(fences.fence_of, above))
    return format_at(block.lines, first) is SEARCH_REPLACE and not is_sample


def _ends_in_open_diff(blocks: Sequence[Block]) -> bool:
    return bool(blocks) and blocks[-1].format is UNIFIED and not blocks[-1].fenced
