"""Stage 2, unwrap: take off what stands around the whole answer.

<think>Maybe round it? ```python ... ```</think>    reasoning, whose drafts would be merged too
<|channel|>final<|message|>Round it: ...<|return|>  a chat template's tokens, which would be written
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.answer.text import Original, cut_off, split_lines

_REASONING = "think|thinking|thought|reasoning|scratchpad|seed:think"
_OPENS_REASONING = rf"\s*<({_REASONING})>"
#: A message of gpt-oss's harmony format, up to its text.
_HEADER = r"(?:<\|start\|>assistant([^<]{0,80}))?<\|channel\|>(\w+)((?:[^<]|<\|constrain\|>){0,200})<\|message\|>"
_LAST_TOKENS = ("<|im_end|>", "<|endoftext|>", "<|eot_id|>", "<|return|>", "<end_of_turn>", "<｜end▁of▁sentence｜>")


def unwrapped(answer: str, original: Original) -> list[str]:
    """The lines of what the model tells its user."""
    if "<|channel|>" in answer and not original.holds("<|channel|>"):
        answer = _without_channels(answer)
    answer = _set_apart(answer, original)
    last = next((token for token in _LAST_TOKENS if answer.rstrip().endswith(token)), None)
    if last and not original.holds(last):
        answer = answer.rstrip().removesuffix(last) + "\n"
    return _without_opening_reasoning(split_lines(answer), original)


def opens_reasoning(line: str, original: Original) -> bool:
    return "<" in line and bool(re.match(_OPENS_REASONING, line)) and not original.has(line)


def after_reasoning(lines: Sequence[str], start: int) -> tuple[int, str]:
    """The line that closes the reasoning opened at `start`, and the rest of that line. Models mix the tags up."""
    own = "</" + lines[start].partition("<")[2].partition(">")[0] + ">"
    other = None
    for index in range(start, len(lines)):
        if own in lines[index]:
            return index, lines[index].partition(own)[2].lstrip()
        if other and re.match(_OPENS_REASONING, lines[index]):
            break
        if not other and (found := re.search(f"</(?:{_REASONING})>", lines[index])):
            other = index, lines[index][found.end() :].lstrip()
    if not other:
        raise cut_off(f"`{own}` is missing")
    return other


def _set_apart(answer: str, original: Original) -> str:
    """Start a new line where a tool's tag touches the sentence before it, or a SEARCH block's delimiter."""
    if "<diff>" in answer:
        answer = re.sub(r"(?m)(?<=<diff>)(?=[-<]{7} SEARCH\r?$)|(?<=^[+>]{7} REPLACE)(?=</diff>)", "\n", answer)
    for tag in ("<tool_call>", "<function", "<invoke ", "<｜", "<|tool", "[TOOL_CALLS]"):
        if tag in answer and not original.holds(tag):
            answer = re.sub(rf"(?<=[.:!。：！]) ?(?={re.escape(tag)})", "\n", answer, count=1)
    return answer


def _without_opening_reasoning(lines: list[str], original: Original) -> list[str]:
    """Some chat templates leave out the opening tag."""
    first = next((index for index, line in enumerate(lines) if line.strip()), None)
    if first is not None and opens_reasoning(lines[first], original):
        end, rest = after_reasoning(lines, first)
        return [rest, *lines[end + 1 :]]
    for index, line in enumerate(lines):
        if "<think>" in line:
            break
        if line.rstrip() == "</think>" and not original.has(line):
            return lines[index + 1 :]
    return lines


def _without_channels(answer: str) -> str:
    """Drop the analysis channel, keep the text of the others, and put each call on lines of its own."""
    before, *pieces = re.split(_HEADER, answer)
    # The prompt may hold the first header, and then the answer starts inside the analysis.
    kept = [] if not before.strip() or before.rstrip().endswith("<|end|>") else [before]
    for role, channel, details, text in zip(*[iter(pieces)] * 4, strict=True):
        body, *after = re.split(r"<\|(?:end|return|call)\|>", text, maxsplit=1)
        if recipient := re.search(r"to=([\w.-]+)", f"{role} {details}"):
            kept.append(f"<|channel|>commentary to={recipient[1]}<|message|>{body}<|call|>")
        elif channel != "analysis":
            kept.append(body)
        kept += filter(str.strip, after)
    return "\n".join(kept) + "\n" * answer.rstrip().endswith("|>") + "\n" * answer.endswith("\n")
