"""Results as unified diffs."""

from __future__ import annotations

import os
from pathlib import Path

from fapply.text.linediff import differences
from fapply.workspace.files import Content
from fapply.workspace.git_folders import repository_of
from fapply.workspace.lines import changed_lines, grouped, rows
from fapply.workspace.result import FileResult


def hunks(before: str, after: str) -> str:
    skipped, old, new = changed_lines(before, after)
    written = []
    for group in grouped(differences(old, new)):
        body = list(rows(old, new, group))
        _, start, new_start = body[0]
        count, new_count = (sum(sign != other for sign, _, _ in body) for other in "+-")
        written.append(f"@@ -{_range(skipped + start, count)} +{_range(skipped + new_start, new_count)} @@\n")
        for sign, i, j in body:
            line = new[j] if sign == "+" else old[i]
            written.append(sign + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n"))
    return "".join(written)


def _range(start: int, count: int) -> str:
    return str(start + 1) if count == 1 else f"{start + bool(count)},{count}"


def counts(before: str | None, after: str | None) -> tuple[int, int]:
    """Lines added and removed."""
    found = differences(*changed_lines(before or "", after or "")[1:])
    return sum(d.new_end - d.new_start for d in found), sum(d.end - d.start for d in found)


def git_patch(file: FileResult, here: Path) -> bytes:
    """A patch of the file's own bytes. As in `git diff`, paths count from the top of the repository."""
    if not file.changes:
        return b""
    first, last = file.changes[0], file.changes[-1]
    top = repository_of(here) or here
    old, new = (Path(os.path.relpath(change.path, top)).as_posix() for change in (first, last))
    header = [f"diff --git {_quoted('a/' + old)} {_quoted('b/' + new)}"]
    if not first.before:
        header.append(f"new file mode {git_mode(last.after):o}")
    elif not last.after:
        header.append(f"deleted file mode {git_mode(first.before):o}")
    elif git_mode(first.before) != git_mode(last.after):
        header += [f"old mode {git_mode(first.before):o}", f"new mode {git_mode(last.after):o}"]
    if old != new:
        header += [f"rename from {_quoted(old)}", f"rename to {_quoted(new)}"]
    # Latin-1 maps each byte to one character, so any encoding passes through it untouched.
    body = hunks(*(content.data.decode("latin-1") if content else "" for content in (first.before, last.after)))
    if body:
        header += [f"--- {_side('a/' + old, first.before)}", f"+++ {_side('b/' + new, last.after)}"]
    return ("\n".join(header) + "\n" + body).encode("latin-1")


def git_mode(content: Content | None) -> int:
    return 0o100755 if content and (content.runnable or (content.mode or 0) & 0o100) else 0o100644


def _side(name: str, content: Content | None) -> str:
    return _quoted(name) + "\t" * (" " in name) if content else "/dev/null"


def _quoted(name: str) -> str:
    """In C's style, where git would."""
    escaped = "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:03o}" for b in os.fsencode(name))
    return name if escaped == name else f'"{escaped}"'
