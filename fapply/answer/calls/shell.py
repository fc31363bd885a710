"""Edits in a shell command's here-document. The command is read, and never run.

cd src && cat > app.py <<'EOF'
...
EOF
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence

from fapply.answer.calls.call import Call
from fapply.answer.kinds import kind_of_file
from fapply.answer.paths import same_file
from fapply.answer.text import Original, cut_off, unsupported
from fapply.text.markers import has_marker

_WORD = r"""(?:"[^"]+"|'[^']+'|[^\s;&|<>'"]+)"""
_HERE = r"""(?<!<)<<(-?) ?(['"\\]?)([A-Za-z_][\w.-]*)['"]?"""
_APPLIES = r"\b(?:apply_?patch|git (?:-C \S+ )?apply|patch -p\d)\b"
_CHANGES_FILES = r"(?:^|[;&|] *)(?:sudo )?(sed -i|perl -p?i|(?:mv|rm|git mv|git rm|tee) |(?:echo|printf) [^>]*>)"
_LONGEST_COMMAND = 500


def read_script(text: str, opened: re.Match[str], original: Original) -> tuple[list[Call], int]:
    """The here-document that the opener, a line, starts."""
    command = opened[0]
    here = re.search(_HERE, command)
    call = _call(command)
    if not here or not call or not _is_edit(call, command, original):
        return [], opened.end()
    end = re.compile(rf"""(?m)^[ \t]*{re.escape(here[3])}["']?[ \t]*$""").search(text, opened.end())
    if not end and call.kind == "edit":
        return [], len(text)  # A patch has a last line of its own, and a diff is judged by its shape.
    if not end:
        raise cut_off(f"the here-document has no `{here[3]}`")
    body = text[opened.end() + 1 : end.start()]
    if here[1] or end[0].startswith((" ", "\t")):
        margin = "\t+" if here[1] else re.escape(end[0].partition(here[3])[0])
        body = re.sub(f"(?m)^{margin}", "", body)
    if not here[2] and re.search(r"\\[$`]", body):
        body = re.sub(r"\\([$`\\])", r"\1", body)
    return [call._replace(text=body)], end.end()


def is_command(lines: Sequence[str], original: Original) -> bool:
    """Whether a block of shell is a command that edits files, and no part of the file."""
    for line in lines:
        if has_marker(line):
            break
        call = _call(line) if "<<" in line and len(line) <= _LONGEST_COMMAND and not line[0].isspace() else None
        if call and _is_edit(call, line, original):
            return True
    return False


def applies_patch(line: str) -> bool:
    return bool(re.search(_APPLIES, line[:_LONGEST_COMMAND]))


def folder_after(lines: Sequence[str], own: str) -> str:
    """Where a command runs that follows these lines and itself changes to `own`. Empty if neither changes folder."""
    before = _folder([line for line in lines if line.startswith(("cd ", "$ cd ", "(cd ", "git -C "))])
    return posixpath.join(before, own) if own else before


def started_in(folder: str, call: Call | None) -> Call:
    call = call or Call("apply_patch", "edit")
    return call._replace(folder=posixpath.join(folder, call.folder))


def refuse_other_changes(lines: Sequence[str]) -> None:
    """A tool's command that changes files by other means would be half of the edit."""
    for line in lines:
        if not applies_patch(line) and (found := re.search(_CHANGES_FILES, line[:_LONGEST_COMMAND])):
            raise unsupported(f"a shell command that changes files with `{found[1].split()[0]}`")


def _folder(lines: Sequence[str]) -> str:
    folder = ""
    for line in lines:
        for found in re.finditer(rf"""(?:^|[;&("'$] *)(?:cd|git -C) ({_WORD})""", line[:_LONGEST_COMMAND].strip()):
            # `cd "$(git rev-parse --show-toplevel)"` names no folder that can be known here.
            folder = "" if "$" in found[1] else posixpath.join(folder, found[1].strip("\"'"))
    return posixpath.normpath(folder) if folder else ""


def _call(command: str) -> Call | None:
    if not re.search(_HERE, command):
        return None
    folder = _folder([command])
    if applies_patch(command):
        return Call("apply_patch", "edit", folder=folder)
    plain = re.sub(_HERE, "", command)
    written = re.search(rf"\btee (-a )?({_WORD})", plain) or re.search(rf"\bcat +>(>)? ?({_WORD})", plain)
    if not written:
        return None
    return Call("cat", "append" if written[1] else "write", written[2].strip("\"'"), folder=folder)


def _is_edit(call: Call, command: str, original: Original) -> bool:
    """A script, a Dockerfile or a manual has here-documents of its own. One that writes that very file is not one."""
    if original.has(command) or "$" in (call.path or ""):
        return False
    may_hold_one = kind_of_file(original.path) in ("shell", "build", "yaml", "document", None) and bool(original.path)
    return not may_hold_one or call.kind == "edit" or same_file(call.path or "", original.path)
