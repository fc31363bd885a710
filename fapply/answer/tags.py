"""Tags around a model's reasoning, and those that tools put around code in place of a fence."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.answer.text import Original, cut_off

_THINK = re.compile(r"\s*<(think|thinking|thought|reasoning|scratchpad)>")
_WRAPPER = re.compile(r'<(updated[-_]code|code[-_]edit|update)>|<(file) (?:path|name)="[^"]+">|<(content)>')


def set_apart(answer: str) -> str:
    """Put a tool's `<diff>` tags on lines of their own, where they touch a SEARCH block's delimiters."""
    if "<diff>" not in answer:
        return answer
    return re.sub(r"(?m)(?<=<diff>)(?=[-<]{7} SEARCH\r?$)|(?<=^[+>]{7} REPLACE)(?=</diff>)", "\n", answer)


def without_reasoning(lines: Sequence[str], original: Original) -> Sequence[str]:
    """Drop the reasoning that opens an answer. Some chat templates leave out its opening tag."""
    first = next((line for line in lines if line.strip()), "")
    if closer := not original.has(first) and reasoning_closer(first):
        end = closing_line(lines, 0, closer)
        return [lines[end].partition(closer)[2].lstrip(), *lines[end + 1 :]]
    for index, line in enumerate(lines):
        if "<think>" in line:
            break
        if line.rstrip() == "</think>" and not original.has(line):
            return lines[index + 1 :]
    return lines


def reasoning_closer(line: str) -> str | None:
    return f"</{opened[1]}>" if (opened := _THINK.match(line)) else None


def code_closer(lines: Sequence[str], index: int, original: Original) -> str | None:
    """The closing tag, if a tool's tag opens a block here."""
    found = _WRAPPER.match(lines[index])
    if not found or original.has(lines[index]) or (found[3] and not (index and "</path>" in lines[index - 1])):
        return None
    return f"</{found[1] or found[2] or found[3]}>"


def closing_line(lines: Sequence[str], start: int, closer: str) -> int:
    end = next((index for index in range(start, len(lines)) if closer in lines[index]), None)
    if end is None:
        raise cut_off(f"`{closer}` is missing")
    return end
