"""Tool calls, as models print them: one row of `SHAPES` for each wire shape."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from fapply.answer.calls import literals, shell, tags
from fapply.answer.calls.call import Call
from fapply.answer.text import Original


class Shape(NamedTuple):
    name: str
    #: A pattern for how a call starts. The group `tool`, if there is one, holds the tool's name.
    opener: str
    #: Reads on from the opener, and gives the calls and where they end. No calls: the text up to there is none.
    read: Callable[[str, re.Match[str], Original], tuple[list[Call], int]]
    #: Text that every such call has. A file that has it too is about such calls, so one in the answer is content.
    sign: str = ""


_TOOL = r"(?P<tool>[\w.-]{1,80})"
_ATTRIBUTES = r"(?P<attributes> [^<>\n]{0,500})?"
#: DeepSeek and others put a prefix on the tags' names.
_NS = r"(?:｜DSML｜|\w{1,20}:)?"
_VALUE = r"\s*+(?:```\w*\s*+)?(?=[\[{])"

SHAPES = (
    Shape("Hermes", rf"<tool_call>{_VALUE}", literals.read_marked_json, "<tool_call>"),
    Shape("Llama", rf"<function={_TOOL}>{_VALUE}", literals.read_marked_json, "<function="),
    Shape("Mistral", rf"\[TOOL_CALLS\](?:{_TOOL}(?:\[ARGS\])?)?{_VALUE}", literals.read_marked_json, "[TOOL_CALLS]"),
    Shape(
        "Qwen",
        rf"<function={_TOOL}>",
        tags.Parameters(r"<parameter=(?P<key>[\w-]+)>", "</parameter>", "</function>|</tool_call>", padded=True).read,
        "<function=",
    ),
    Shape(
        "GLM",
        rf"<tool_call>\s*+{_TOOL}(?=\s*<arg_key>)",
        tags.Parameters(r"<arg_key>(?P<key>[\w-]+)</arg_key>\s*<arg_value>", "</arg_value>", "</tool_call>").read,
        "<arg_key>",
    ),
    Shape(
        "invoke",
        rf'<{_NS}invoke name="{_TOOL}">',
        tags.Parameters(
            rf'<{_NS}parameter name="(?P<key>[\w-]+)"[^<>]{{0,40}}>', f"</{_NS}parameter>", f"</{_NS}invoke>"
        ).read,
        "invoke name=",
    ),
    Shape("harmony", rf"<\|channel\|>commentary to={_TOOL}<\|message\|>", literals.read_message, "<|channel|>"),
    Shape("Gemini", rf"(?:print\()?default_api\.{_TOOL}(?=\()", literals.read_python, "default_api."),
    Shape("Cline", rf"(?:<(?P<tool>[a-z][\w-]{{0,40}}){_ATTRIBUTES}>(?=\s*<))", tags.read_elements),
    Shape("tags alone", r"(?P<tool>)(?P<attributes>)(?=<(?:path|file_path|old|search)\w*>)", tags.read_elements),
    Shape("code tag", rf"<(?P<tool>{'|'.join(tags.CODE_TAGS)}){_ATTRIBUTES}(?<!/)>", tags.read_code_tag),
    Shape("JSON", r"""(?=(?:\[\s*)?\{\s*["'])""", literals.read_json),
    Shape("shell", r"(?<![^\n])(?=.{0,400}<<).{1,500}(?=\n|\Z)", shell.read_script),
)

#: Tags that only stand around calls.
_WRAPPER = rf"{_NS}(?:tool_calls?|function_calls|function|boltArtifact)(?: [^<>\n]{{0,300}})?>"
BEFORE, BETWEEN = rf"<{_WRAPPER}\s*", rf"</?{_WRAPPER}"
