"""Find the file and the answer in a chat message. Morph's format and the FastApply prompt share their core:

    [words] [<instruction>...</instruction>] <code>...</code> <update>...</update> [words]

Nothing is escaped, so the file may hold these very tags. Cutting `<p><code>x</code></p>` at the first `</code>` would
send back half of the file, which the client then saves.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from fapply.errors import FapplyError

_INSTRUCTION = re.compile(r"<(instructions?)>")
#: The FastApply prompt also names the tags in mid-sentence.
_OPENING = re.compile(r"(?:^|(?<=</instruction>)|(?<=</instructions>))[ \t]*<code>|(?P<words><instructions?>)", re.M)
_JOINT = re.compile(r"</code>\s*<update>")
_TAG = re.compile(r"<(/?)(code|update)(?=[\s>])")
_REPLY_TAG = re.compile(r"<(updated[-_]code)>")
#: Each joint costs a pass over the message, and a real file has a few at most.
_MOST_JOINTS = 16

_ELSEWHERE = "Apply this edit with the fapply command or over MCP."
_FORMAT = "Send one user message: <instruction>WHY</instruction>, <code>FILE</code> and <update>SNIPPET</update>."


@dataclass(frozen=True)
class Prompt:
    original: str
    answer: str
    instruction: str = ""
    #: What the client expects before and after the merged file.
    opening: str = ""
    closing: str = ""

    def reply(self, merged: str) -> str:
        return self.opening + merged + self.closing


def read_prompt(message: str, system: str = "", prefill: str = "") -> Prompt:
    """Read the user's message. `prefill` is a start of the reply that the client has written itself."""
    start, end = _code_start(message), message.rfind("</update>")
    if end < start:
        raise FapplyError("bad-request", "The message has no closing </update>, so it may be cut off.", _FORMAT)
    original, answer = _split(message[start:end])
    if _without_instructions(message[:start])[0].strip() != "<code>" and not _paired(original):
        # The tag belongs to an example among the words, or to a file whose head the client has cut off.
        raise FapplyError("bad-request", "The first <code> closes early, so the file's start is unclear.", _ELSEWHERE)
    rest, words = _without_instructions(message[:start] + message[end:])
    started = _REPLY_TAG.search(prefill)
    tag = started or _REPLY_TAG.search(system + rest)
    opening, closing = tag[0] if tag and not started else "", f"</{tag[1]}>" if tag else ""
    return Prompt(original, answer, words, opening, closing)


def _without_instructions(text: str) -> tuple[str, str]:
    """The rest of the text, and the words of its first instruction."""
    last_closing = {tag: text.rfind(f"</{tag}>") for tag in ("instruction", "instructions")}
    rest, instructions, done = [], [], 0
    for opening in _INSTRUCTION.finditer(text):
        if done <= opening.start() < last_closing[opening[1]]:  # Or each unclosed tag would cost a pass.
            end = text.index(f"</{opening[1]}>", opening.end())
            rest.append(text[done : opening.start()])
            instructions.append(text[opening.end() : end])
            done = text.index(">", end) + 1
    return "".join(rest) + text[done:], instructions[0].strip() if instructions else ""


def _code_start(message: str) -> int:
    """Where the file begins: after the first opening tag that is not part of the instruction."""
    position = 0
    while opening := _OPENING.search(message, position):
        if not opening["words"]:
            return opening.end()
        closing = "</" + opening["words"][1:]
        if (end := message.find(closing, opening.end())) < 0:
            raise FapplyError("bad-request", f"The message does not close its {opening['words']}.", _FORMAT)
        position = end + len(closing)
    raise FapplyError("bad-request", "The message has no <code> at the start of a line.", _FORMAT)


def _split(body: str) -> tuple[str, str]:
    """Of several joints, the true one is the only one that leaves whole pairs of tags on both sides."""
    joints = list(_JOINT.finditer(body))
    if not joints:
        raise FapplyError("bad-request", "The message has no <update> after its </code>.", _FORMAT)
    if 1 < len(joints) <= _MOST_JOINTS:
        joints = [joint for joint in joints if _paired(body[: joint.start()]) and _paired(body[joint.end() :])]
    if len(joints) != 1:
        raise FapplyError(
            "bad-request",
            "The file or the snippet itself holds </code> followed by <update>, so the end of the file is unclear.",
            _ELSEWHERE,
        )
    return body[: joints[0].start()], body[joints[0].end() :]


def _paired(text: str) -> bool:
    """No tag closes that this text did not open. One left open is common in prose, but not in a joint."""
    if _JOINT.search(text, max(text.rfind("</update>"), 0)):
        return False
    depth = {"code": 0, "update": 0}
    for closes, name in _TAG.findall(text):
        depth[name] += -1 if closes else 1
        if depth[name] < 0:
            return False
    return True
