"""Unified diffs. A hunk's body says what changes; its numbers and counts are only evidence.

diff   = file+ | hunk+
file   = ["diff --git " old new git-header*] ["--- " old "+++ " new] hunk*
hunk   = "@@" [ranges | "..."] ["@@" [scope]] signed-line+
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.answer.edit import Edit, Hunk
from fapply.answer.formats import git
from fapply.answer.formats.git import FileDiff, Header
from fapply.answer.formats.passage import Passage, counts_of, is_remark, signed, with_list_items
from fapply.answer.formats.unified_end import refuse_if_cut_off
from fapply.answer.formats.unified_names import NO_FILE, header_name, settle_names
from fapply.answer.kinds import is_file_name
from fapply.answer.text import Lookup, Original, cut_off, is_sentence, malformed, trimmed
from fapply.errors import Refusal
from fapply.text.patterns import lazy_compile

# `@@count = 0` is Ruby and `@@ROWCOUNT` is SQL.
_HUNK = lazy_compile(r"@@(?:\s|$|-\d|\.\.\.|@@|@ -)")
_RANGES = lazy_compile(r"@@ ?-(\d{1,9})(?:, ?(\d{1,9}))? +\+(\d{1,9})(?:, ?(\d{1,9}))?")
_NO_SCOPE = lazy_compile(r"[-+\d,.…? XYNMxy]*|lines? [\d -]+", re.I)
_FILE_START = lazy_compile(r"diff (?:--git|--cc|-[a-zA-Z]+) \S|Index: \S+$")
_GIT_HEADER = lazy_compile(
    r"(?:new file mode|deleted file mode|old mode|new mode|rename from|rename to|copy from|copy to|index"
    r"|similarity index|dissimilarity index|Binary files|GIT binary patch|={20,})(?: .*)?"
)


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
    files = git.by_counts(trimmed(passage.lines)) or _files(passage.lines)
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


def _files(lines: Sequence[str]) -> list[FileDiff]:
    files: list[FileDiff] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        file = files[-1] if files else FileDiff()
        if _FILE_START.match(line) and starts(lines, index):
            files.append(FileDiff(git=[line.rstrip()]))
        elif _is_file_header(lines, index) or (not file.hunks and _names_at(lines, index)):
            if not files or file.named or file.hunks:
                files.append(file := FileDiff())
            file.old, file.new, file.named = header_name(line), header_name(lines[index + 1]), True
            index += 1
        elif _one_name_at(lines, index):
            if not files or file.named or file.hunks:
                old, new = (header_name(line), None) if line[0] == "-" else (None, header_name(line))
                files.append(FileDiff(old, new, named=True))
        elif files and not file.hunks and _GIT_HEADER.fullmatch(line):
            file.git.append(line.rstrip())
        elif line == "-- " and re.fullmatch(r"\d+\.\d+\.\d.*", "".join(lines[index + 1 : index + 2])):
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


def _refuse_if_cut_off(files: list[FileDiff], ragged: bool, lookup: Lookup) -> None:
    last = files[-1]
    if last.hunks:
        earlier = [header.counts == counts_of(body) for file in files for header, body in file.hunks][:-1]
        refuse_if_cut_off(last.hunks, earlier, ragged, lookup(settle_names(last.old, last.new, lookup)[0]))
    elif last.named or all(line.startswith("index") for line in last.git[1:]):
        raise cut_off("the diff ends at a file's header")


def _edit(file: FileDiff, lookup: Lookup) -> Edit:
    facts = git.facts_of(file)
    old, new = (file.old, file.new) if file.named else (facts.old, facts.new)
    path, moved_to = (facts.old, facts.new) if facts.is_rename else settle_names(old, new, lookup)
    if facts.unsupported:
        raise Refusal("unsupported", f"The diff {facts.unsupported} {path or 'a file'}.", "Use `git apply` for it.")
    bodies = [
        (header, with_list_items(body, lookup(path), header.counts == counts_of(body)))
        for header, body in file.hunks
        if trimmed(body)
    ]
    hunks = tuple(
        Hunk(signed(body), header.line, header.new_line, header.counts == counts_of(body), header.scopes)
        for header, body in bodies
    )
    if NO_FILE in (new, facts.new):
        _refuse_if_other_content(hunks, lookup(path))
        return Edit(path, "delete")
    executable = facts.executable
    from_nothing = [header.counts and (header.line, header.counts[0]) for header, _ in file.hunks] == [(1, 0)]
    if NO_FILE in (old, facts.old) or (from_nothing and not lookup(path).exists):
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


def _refuse_if_other_content(hunks: Sequence[Hunk], original: Original) -> None:
    """A deletion that quotes the file must quote this version of it."""
    quoted = [text.strip() for hunk in hunks for text in hunk.old if text.strip()]
    if quoted and original.exists and quoted != original.lines:
        message = f"The diff deletes {original.path}, but the lines that it shows are not that file's content."
        raise Refusal("no-match", message, "Show the file as it is now, or none of its lines.")
