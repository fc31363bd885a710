"""Stage 2, unwrap: take off what stands around the whole answer.

<think>Maybe round it? ```python ... ```</think>    reasoning, whose drafts would be merged too
<|channel|>final<|message|>Round it: ...<|return|>  a chat template's tokens, which would be written
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.answer.elements import is_element, is_xml
from fapply.answer.kinds import kind_of_file
from fapply.answer.text import Original, cut_off, is_sentence, split_lines, trimmed

_REASONING = "think|thinking|thought|reasoning|scratchpad|seed:think"
#: The last is gpt-oss with its special tokens taken out.
_OTHER_REASONING = (
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<analysis>", "</analysis>"),
    ("analysis", "assistantfinal"),
)
_IN_CODE = r"""^[ \t+#/*-]|["=]|[`'(]\n|\n["'`)]"""
_AFTER_WORDS = (
    r'(?m)^([^\s<"][^<"\n]{0,400}[.:!。：！]) ?(<tool_call>|<function(?:=|_calls>)|<invoke |<｜|<\|tool|\[TOOL_CALLS\])'
)
_OUTER_TAGS = "answer|final_answer|final|response|result|output|content|code"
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
    lines = _without_opening_reasoning(split_lines(_with_usual_tags(answer, original)), original)
    return _without_outer_tag(lines, original)


def opens_reasoning(line: str, original: Original) -> bool:
    tag = re.match(_OPENS_REASONING, line) if "<" in line else None
    return bool(tag and not original.has(line) and not (is_xml(original) and is_element(tag[1], original)))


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
    call = re.search(_AFTER_WORDS, answer) if "<" in answer or "[TOOL" in answer else None
    if call and is_sentence(call[1]) and not original.holds(call[2]) and "```" not in answer[: call.start()]:
        return f"{answer[: call.end(1)]}\n{answer[call.start(2) :]}"
    return answer


def _without_opening_reasoning(lines: list[str], original: Original) -> list[str]:
    """Some chat templates leave out the opening tag."""
    first = next((index for index, line in enumerate(lines) if line.strip()), None)
    if first is not None and opens_reasoning(lines[first], original):
        end, rest = after_reasoning(lines, first)
        return [rest, *lines[end + 1 :]]
    is_fenced = False
    for index, line in enumerate(lines):
        if "<think" in line:
            break
        if "</think" in line and (closer := re.search("</think(?:ing)?>", line)) and not original.holds(closer[0]):
            before, after = line[: closer.start()], line[closer.end() :]
            # In a fence, in quotes or in a line of code, the tag is only spoken of.
            if not before + after.strip() or not (is_fenced or re.search(_IN_CODE, f"{before}\n{after[:1]}")):
                return [after.lstrip(), *lines[index + 1 :]]
        is_fenced ^= line.lstrip().startswith("```")
    return lines


def _with_usual_tags(answer: str, original: Original) -> str:
    """Spell the reasoning that opens an answer as most models do."""
    for opener, closer in _OTHER_REASONING:
        if (
            answer.lstrip().startswith(opener)
            and closer in answer
            and not original.holds(closer)
            and not is_xml(original)
        ):
            return "<think></think>" + answer.partition(closer)[2]
    return answer


def _without_outer_tag(lines: list[str], original: Original) -> list[str]:
    """A tag that a prompt asks for around all of the answer."""
    body = trimmed(lines)
    tag = re.fullmatch(rf"<({_OUTER_TAGS})>\s*", body[0]) if len(body) > 2 and body[0][0] == "<" else None
    if not tag or body[-1].strip() != f"</{tag[1]}>" or original.holds(f"<{tag[1]}"):
        return lines
    may_be_own = is_xml(original) or (
        tag[1] in ("code", "output") and kind_of_file(original.path) in ("page", "document", "script")
    )
    return lines if may_be_own else list(body[1:-1])


def _without_channels(answer: str) -> str:
    """Drop the analysis channel, keep the text of the others, and put each call on lines of its own."""
    before, *pieces = re.split(_HEADER, answer)
    # In the middle of a line, the tokens are in a string of the code.
    last_line = before.rpartition("\n")[2].strip()
    if not pieces or (last_line and (not last_line.endswith("<|end|>") or last_line.count('"') % 2)):
        return answer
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
