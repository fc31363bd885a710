"""Unified diffs. A hunk's body says what changes; its numbers and counts are only evidence.

diff   = file+ | hunk+
file   = ["diff --git " old new git-header*] ["--- " old "+++ " new] hunk*
hunk   = "@@" [ranges | "..."] ["@@" [scope]] signed-line+
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fapply.answer.edit import Edit, Hunk
from fapply.answer.formats.passage import Passage, counts_of, is_remark, malformed, signed
from fapply.answer.formats.unified_end import refuse_if_cut_off
from fapply.answer.formats.unified_names import NO_FILE, git_names, header_name, settle_names, unquoted
from fapply.answer.kinds import is_file_name
from fapply.answer.text import Lookup, Original, cut_off, is_sentence, trimmed
from fapply.errors import Refusal

# `@@count = 0` is Ruby and `@@ROWCOUNT` is SQL.
_HUNK = re.compile(r"@@(?:\s|$|-\d|\.\.\.|@@|@ -)")
_RANGES = re.compile(r"@@ ?-(\d{1,9})(?:, ?(\d{1,9}))? +\+(\d{1,9})(?:, ?(\d{1,9}))?")
_NO_SCOPE = re.compile(r"[-+\d,.…? XYNMxy]*|lines? [\d -]+", re.I)
_FILE_START = re.compile(r"diff (?:--git|--cc|-[a-zA-Z]+) \S|Index: \S+$")
_GIT_HEADER = re.compile(
    r"(new file mode|deleted file mode|old mode|new mode|rename from|rename to|copy from|copy to|index"
    r"|similarity index|dissimilarity index|Binary files|GIT binary patch|={20,})(?: (.*))?"
)
#: Git's modes for a symbolic link and a submodule.
_SPECIAL_MODES = ("120000", "160000")


class Header(NamedTuple):
    line: int | None = None
    new_line: int | None = None
    counts: tuple[int, int] | None = None
    scopes: tuple[str, ...] = ()


@dataclass
class _File:
    old: str | None = None
    new: str | None = None
    named: bool = False
    git: dict[str, str] = field(default_factory=dict)
    hunks: list[tuple[Header, list[str]]] = field(default_factory=list)


def starts(lines: Sequence[str], index: int) -> bool:
    if _FILE_START.match(lines[index]):
        below = lines[index + 1] if index + 1 < len(lines) else "index"
        return bool(_GIT_HEADER.fullmatch(below) or _HUNK.match(below)) or below.startswith("--- ")
    return bool(_HUNK.match(lines[index])) or _names_at(lines, index) or _one_name_at(lines, index)


def end(lines: Sequence[str], start: int, original: Original) -> int:
    """A diff with no fence runs until the answer talks again."""
    for index in range(start + 1, len(lines)):
        line = lines[index]
        talks = is_sentence(line) and not lines[index - 1].strip()
        if (talks or line.startswith(("```", "~~~", "</"))) and not original.has(line):
            return index
    return len(lines)


def read_header(line: str) -> Header:
    inner, _, after = line[2:].partition("@@")
    ranges = _RANGES.match(line)
    scope = after.strip() or ("" if ranges or _NO_SCOPE.fullmatch(inner.strip()) else inner.strip())
    scopes = (scope,) if scope.strip(".… ") else ()
    if not ranges:
        return Header(scopes=scopes)
    old, new = int(ranges[2] or 1), int(ranges[4] or 1)
    # An empty range names the line before it.
    return Header(int(ranges[1]) + (not old), int(ranges[3]) + (not new), (old, new), scopes)


def parse(passage: Passage, lookup: Lookup) -> list[Edit]:
    files = _files(passage.lines)
    if not passage.closed:
        _refuse_if_cut_off(files, passage.ragged, lookup)
    return [_edit(file, lookup) for file in files]


def _names_at(lines: Sequence[str], index: int) -> bool:
    return lines[index].startswith("--- ") and index + 1 < len(lines) and lines[index + 1].startswith("+++ ")


def _one_name_at(lines: Sequence[str], index: int) -> bool:
    """Whether a file's header is only one of its two lines."""
    if not lines[index].startswith(("--- ", "+++ ")) or index + 1 == len(lines) or not _HUNK.match(lines[index + 1]):
        return False
    name = header_name(lines[index]) or ""
    return " " not in name and is_file_name(name)


def _is_file_header(lines: Sequence[str], index: int) -> bool:
    """Inside a hunk, `--- x` may also remove the SQL comment `-- x`."""
    if not _names_at(lines, index):
        return False
    before_hunk = index + 2 < len(lines) and _HUNK.match(lines[index + 2])
    return lines[index].startswith(("--- a/", f"--- {NO_FILE}")) or bool(before_hunk)


def _files(lines: Sequence[str]) -> list[_File]:
    files: list[_File] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        file = files[-1] if files else _File()
        if _FILE_START.match(line) and starts(lines, index):
            files.append(_File(*git_names(line)))
        elif _is_file_header(lines, index) or (not file.hunks and _names_at(lines, index)):
            if not files or file.named or file.hunks:
                files.append(file := _File())
            file.old, file.new, file.named = header_name(line), header_name(lines[index + 1]), True
            index += 1
        elif _one_name_at(lines, index):
            if not files or file.named or file.hunks:
                old, new = (header_name(line), None) if line[0] == "-" else (None, header_name(line))
                files.append(_File(old, new, named=True))
        elif files and not file.hunks and (header := _GIT_HEADER.fullmatch(line)):
            file.git[header[1]] = header[2] or ""
        elif file.git and line == "-- " and re.match(r"\d+\.\d", "".join(lines[index + 1 : index + 2])):
            # The signature of `git format-patch`, which is its version, and after it the next mail's words.
            index = next((at for at in range(index, len(lines)) if _FILE_START.match(lines[at])), len(lines)) - 1
        elif file.hunks or line.strip():
            files = files or [file]
            if line.startswith("@@@ -"):
                raise malformed("This is a combined diff of a merge.", "Give a diff against one parent.")
            if _HUNK.match(line):
                file.hunks.append((read_header(line), []))
            elif file.hunks:
                file.hunks[-1][1].append(line)
            else:
                file.hunks.append((Header(), [line]))
        index += 1
    for file in files:
        for stated, body in file.hunks:
            while body and not body[-1] and _has_spare_lines(stated, body):
                body.pop()
    return files


def _has_spare_lines(header: Header, body: list[str]) -> bool:
    """Whether an empty line at the end only sets the hunk off from what follows."""
    if body[-2:] == ["", ""] and body[-4:] == [""] * 4:
        return True
    return header.counts is not None and all(map(int.__gt__, counts_of(body), header.counts))


def _refuse_if_cut_off(files: list[_File], ragged: bool, lookup: Lookup) -> None:
    last = files[-1]
    if last.hunks:
        earlier = [header.counts == counts_of(body) for file in files for header, body in file.hunks][:-1]
        refuse_if_cut_off(last.hunks, earlier, ragged, lookup(settle_names(last.old, last.new, lookup)[0]))
    elif last.named or not last.git.keys() - {"index"}:
        raise cut_off("the diff ends at a file's header")


def _edit(file: _File, lookup: Lookup) -> Edit:
    path, moved_to = settle_names(file.old, file.new, lookup)
    if "rename from" in file.git and "rename to" in file.git:
        path, moved_to = unquoted(file.git["rename from"]), unquoted(file.git["rename to"])
    _refuse_if_unsupported(file, path or "a file")
    hunks = tuple(
        Hunk(signed(body), header.line, header.new_line, header.counts == counts_of(body), header.scopes)
        for header, body in file.hunks
        if trimmed(body)
    )
    if file.new == NO_FILE or "deleted file mode" in file.git:
        _refuse_if_other_content(hunks, lookup(path))
        return Edit(path, "delete")
    mode = file.git.get("new file mode") or file.git.get("new mode")
    executable = mode.strip().endswith("755") if mode else None
    from_nothing = [header.counts and (header.line, header.counts[0]) for header, _ in file.hunks] == [(1, 0)]
    if file.old == NO_FILE or "new file mode" in file.git or (from_nothing and not lookup(path).exists):
        lines = [line for _, body in file.hunks for line in trimmed(body) if not is_remark(line)]
        return Edit(
            path, "create", hunks=(Hunk(tuple(("+", line.removeprefix("+")) for line in lines)),), executable=executable
        )
    if not moved_to and all(sign == " " for hunk in hunks for sign, _ in hunk.lines):
        message = f"The diff changes nothing in {path or 'the file'}."
        raise malformed(message, "Start removed lines with - and added lines with +, in the first column.")
    remarks = sum(is_remark(line) for _, body in file.hunks for line in body)
    if remarks == 1 and all(hunk.old == hunk.new for hunk in hunks):
        message = "The diff changes only the final newline, and fapply keeps that as the file has it."
        raise Refusal("unsupported", message, "Use `git apply` for it.")
    return Edit(path, moved_to=moved_to, hunks=hunks, executable=executable)


def _refuse_if_unsupported(file: _File, name: str) -> None:
    for found, what in (
        ("Binary files" in file.git or "GIT binary patch" in file.git, "changes binary content in"),
        ("copy from" in file.git, "makes a copy as"),
        (any(value.endswith(_SPECIAL_MODES) for value in file.git.values()), "changes a link or a submodule at"),
        ("new mode" in file.git and not file.hunks and "rename to" not in file.git, "changes only the mode of"),
    ):
        if found:
            raise Refusal("unsupported", f"The diff {what} {name}.", "Use `git apply` for it.")


def _refuse_if_other_content(hunks: Sequence[Hunk], original: Original) -> None:
    """A deletion that quotes the file must quote this version of it."""
    quoted = [text.strip() for hunk in hunks for text in hunk.old if text.strip()]
    if quoted and original.exists and quoted != original.lines:
        message = f"The diff deletes {original.path}, but the lines that it shows are not that file's content."
        raise Refusal("no-match", message, "Show the file as it is now, or none of its lines.")
