"""Whether the answer gives a block as the whole file. Models also call a part "the full code"."""

from __future__ import annotations

import re

from fapply.answer import paths
from fapply.answer.block import Block
from fapply.answer.text import Original, defined_by, head_of
from fapply.text.words import says, spans

#: Only the end of the prose speaks of the block.
_REACH = 200
_REPLACES_FILE = (
    r"(?i)\b(?:replace|overwrite) (?:everything in |(?:all )?the contents? of )?(?:the |your )?(?:file ?){1,2}with\b"
    r"|\brewritten file\b|FILE (?:文件)?(?:的(?:全部)?内容)?(?:全部)?(?:替换|覆盖)"
)
_FIRST_LINE = r"#!|<\?|(?:import|from|package|using|use|#include|require)\b|(?:const|var) .* = require\("


def is_whole(block: Block, original: Original) -> bool:
    if block.call or not block.prose:
        return bool(block.call and block.call.kind == "write")
    lead, prose = block.lead, "\n".join(block.prose).strip()[-_REACH:]
    said = [prose[start:end] for start, end in spans(prose, "whole")]
    replaces_file = _replaces_file(lead, original)
    if not (said or replaces_file) or _denies(lead) or block.lines[0].startswith((" ", "\t")) or not original.lines:
        return False
    code = [line.strip() for line in block.lines if line.strip()]
    # "The complete code" or "the full contents" may be a function's.
    names_file = any(says(words, "file") for words in said)
    is_announced = names_file and says(lead, "whole")
    if (is_announced and says(lead, "replace")) or (
        (is_announced or replaces_file) and _starts_as_file(code, original)
    ):
        return True
    if not said or 2 * len(code) < len(original.lines):
        return False
    return _spans_file(code, original) or (names_file and 4 * sum(map(original.has, code)) > len(code))


def _replaces_file(lead: str, original: Original) -> bool:
    """As in "Replace the contents of `app.py` with", where nothing but the file is named."""
    name = "".join(paths.parts(original.path)[-1:])
    words = (
        re.sub(rf"[`*]*[\w./-]{{0,200}}?{re.escape(name)}[`*]*", " FILE ", lead, count=1, flags=re.A)
        if name and name in lead
        else lead
    )
    return bool(re.search(_REPLACES_FILE, " ".join(words.split())))


def _denies(lead: str) -> bool:
    """As in "Rather than the whole file, here is the function"."""
    instead = r"(?i)\b(?:rather than|instead of)\b"
    return says(lead, "whole") and (says(lead, "negation") or bool(re.search(instead, lead)))


def _starts_as_file(code: list[str], original: Original) -> bool:
    """Whether the block opens with one of the file's first lines, or both open with what only opens a file."""
    if re.match(_FIRST_LINE, code[0]) and any(re.match(_FIRST_LINE, line) for line in original.lines[:30]):
        return not all(re.match(_FIRST_LINE, line) for line in code)
    return head_of(code[0]) == head_of(original.lines[0]) and len(code) > 1


def _spans_file(code: list[str], original: Original) -> bool:
    """Whether the block starts about where the file does, and has most of its definitions."""
    starts_alike = not {*map(head_of, code[:5])}.isdisjoint(map(head_of, original.lines[:2]))
    return starts_alike and 3 * len(original.definitions & set(map(defined_by, code))) >= 2 * len(original.definitions)
