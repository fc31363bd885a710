"""The format of OpenAI's `apply_patch` tool.

patch   = "*** Begin Patch" file+ "*** End Patch"
file    = "*** Add File: " path added+ | "*** Delete File: " path | update
update  = "*** Update File: " path ["*** Move to: " path] hunk*
hunk    = ("@@" [scope])* signed-line+ ["*** End of File"]
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from fapply.answer.edit import Edit, Hunk
from fapply.answer.formats import unified
from fapply.answer.formats.passage import Passage, is_remark, signed, with_list_items
from fapply.answer.text import Lookup, Original, cut_off, malformed, trimmed, unsupported
from fapply.text.patterns import lazy_compile

# The tool is often called through a shell, whose words then stand before the first line.
_BEGIN = lazy_compile(r"""\s*(?:apply_?patch\s+["'])?\*{3} ?Begin Patch[ *]*""", re.I)
_END = lazy_compile(r"""\s*\*{3} ?End (?:of )?Patch[ *"']*""", re.I)
_END_OF_FILE = lazy_compile(r"\s*\*{3} ?End of File[ *]*", re.I)
_FILE = lazy_compile(r"\s*\*{3} ?(\w+) File:(.*)", re.I)
_MOVE = lazy_compile(r"\s*\*{3} ?(?:Move|Rename) to:(.*)", re.I)
#: A file's header in oh-my-pi's hashline format, which stands in the same envelope.
_HASHLINE = r"\[.+#[0-9A-Fa-f]{4}\]\s*|[¶§].+"


def starts(lines: Sequence[str], index: int) -> bool:
    return "***" in lines[index] and bool(_BEGIN.fullmatch(lines[index]) or _FILE.match(lines[index]))


def end(lines: Sequence[str], start: int, original: Original) -> int:
    ends = (index for index in range(start, len(lines)) if _END.fullmatch(lines[index]))
    return next((index + 1 for index in ends if not _is_context(lines[index], original)), len(lines))


def parse(passage: Passage, lookup: Lookup) -> list[Edit]:
    lines = list(trimmed(passage.lines))
    if _END.fullmatch(lines[-1]) or (lines[-1][:1] == "+" and _END.fullmatch(lines[-1][1:]) and not passage.closed):
        lines.pop()
    elif not passage.closed:
        raise cut_off("the patch has no `*** End Patch`")
    if lines and _BEGIN.fullmatch(lines[0]):
        del lines[0]
    sections: list[tuple[str, str, list[str]]] = []
    for line in lines:
        header = _FILE.match(line)
        if header and not (sections and _is_context(line, lookup(sections[-1][1]))):
            sections.append((header[1].lower(), _path(header[2]), []))
        elif sections:
            sections[-1][2].append(line)
        elif unified.starts([line, *lines[1:3]], 0):
            return unified.parse(Passage(lines, closed=True), lookup)
        elif re.fullmatch(_HASHLINE, line):
            raise unsupported("a hashline edit")
        elif line.strip():
            raise malformed("The patch does not start with a file.", "Put `*** Update File: PATH` before its hunks.")
    if not sections:
        raise malformed("The patch is empty.", "Give it a `*** Update File: PATH` line and a hunk.")
    return [_edit(verb, path, body, lookup(path)) for verb, path, body in sections]


def _is_context(line: str, original: Original) -> bool:
    return line.startswith(" ") and original.has(line)


def _path(text: str) -> str:
    path = text.strip().removesuffix("***").strip(" `\"'")
    if not path:
        raise malformed("A header of the patch names no file.", "Put the path after the colon.")
    return path


def _edit(verb: str, path: str, body: list[str], original: Original) -> Edit:
    if verb in ("delete", "remove"):
        return Edit(path, "delete")
    if verb in ("add", "create"):
        return Edit(path, "create", hunks=(_content(body),))
    if verb not in ("update", "edit", "modify"):
        raise malformed(f"`*** {verb.title()} File` is not part of the patch format.", "Use Add, Update or Delete.")
    move = _MOVE.match(body[0]) if body else None
    hunks = _hunks(body[1:] if move else body, original)
    if not move and all(sign == " " for hunk in hunks for sign, _ in hunk.lines):
        raise malformed(f"The patch changes nothing in {path}.", "Start removed lines with - and added lines with +.")
    return Edit(path, moved_to=_path(move[1]) if move else None, hunks=hunks)


def _content(body: list[str]) -> Hunk:
    lines = [line for line in trimmed(body) if not is_remark(line) and not _END_OF_FILE.fullmatch(line)]
    if lines and lines[0].startswith("@@"):
        del lines[0]
    if lines and lines[0].startswith("+"):
        lines = [line.removeprefix("+") for line in lines]
    return Hunk(tuple(("+", line) for line in lines), format="patch")


def _hunks(body: list[str], original: Original) -> tuple[Hunk, ...]:
    if len(body) > 1 and body[0].startswith("--- ") and body[1].startswith("+++ "):
        body = body[2:]
    hunks: list[Hunk] = []
    header = Hunk((), format="patch")
    lines: list[str] = []
    for line in [*body, "@@"]:
        at_end = bool(_END_OF_FILE.fullmatch(line))
        if not at_end and not line.startswith("@@"):
            lines.append(line)
            continue
        if trimmed(lines):
            hunks.append(replace(header, lines=signed(with_list_items(lines, original)), at_end=at_end))
            header = Hunk((), format="patch")
        lines = []
        if not at_end:
            found = unified.read_header(line)
            header = replace(header, line=found.line, new_line=found.new_line, scopes=header.scopes + found.scopes)
    return tuple(hunks)
