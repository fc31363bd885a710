"""What a tool call asks for, whatever its wire shape. Tools differ mostly in the names of their arguments."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from fapply.answer.text import malformed, unsupported

#: For each meaning, the names that tools give it. Case, `_` and `-` do not count.
ARGUMENTS = {
    "path": "path file_path target_file file_name file absolute_path relative_path",
    "old": "old_string old_str old_text old old_code old_content search search_text find",
    "new": "new_string new_str new_text new new_code replace replace_text replacement insert_text",
    "every": "replace_all allow_multiple expected_replacements",
    "pairs": "edits replacements",
    "line": "insert_line",
    "whole": "content contents file_text new_content",
    "snippet": "code_edit code edit_snippet",
    "patch": "input patch patch_text diff",
    "purpose": "instruction instructions explanation",
    "command": "command cmd",
    "folder": "workdir cwd",
}
#: Arguments that change what a call does, in a way that fapply does not follow.
_UNREAD = "use_regex regex is_regex ignore_case new_path destination cell_id cell_number"
_WRITES = r"write|create|save|new_?file|^file$|^$"
_DELETES = r"(?:delete|remove)_?file|-delete$"
#: Any other tool may change a file, so leaving its call out could leave half an edit.
_ONLY_LOOKS = r"read|view|grep|glob|search$|^search_?(?:file|code|dir)|list|^ls$|find|fetch|todo|think|plan|complet|ask"

Arguments = Mapping[str, object]


class Pair(NamedTuple):
    old: str
    new: str
    every: bool = False


class Call(NamedTuple):
    tool: str
    #: `text` is the whole file, a snippet or diff, lines to insert or append, a shell script, or nothing.
    kind: Literal["replace", "write", "edit", "insert", "append", "delete", "shell", "look"]
    path: str | None = None
    text: str = ""
    pairs: tuple[Pair, ...] = ()
    #: The line after which `text` is inserted (from 1).
    line: int = 0
    purpose: str = ""
    #: The folder that the call's paths are counted from.
    folder: str = ""


def _plain(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")


_MEANINGS = {_plain(name): meaning for meaning, names in ARGUMENTS.items() for name in names.split()}


def meaning_of(name: str) -> str | None:
    return _MEANINGS.get(_plain(name))


def by_meaning(arguments: Arguments) -> dict[str, object]:
    named = ((meaning_of(str(name)), value) for name, value in arguments.items() if value is not None)
    return {meaning: value for meaning, value in named if meaning}


def call_of(tool: str, arguments: Arguments) -> Call:
    """Raises `Refusal` for a call that may change a file in a way that fapply does not know."""
    given = by_meaning(arguments)
    tool = tool.rpartition(".")[2]
    # One tool may have several commands, as `str_replace_editor` has `create` and `view`.
    verb = str(given.get("command", tool) if "path" in given else tool).lower()
    for name, value in arguments.items():
        if _plain(str(name)) in map(_plain, _UNREAD.split()) and _is_set(value) and not re.search(_ONLY_LOOKS, verb):
            raise unsupported(f"a call of `{tool}` with `{name}`")
    texts = {meaning: value for meaning, value in given.items() if isinstance(value, str)}
    path = texts.get("path", "").strip() or None
    call = Call(tool, "edit", path, purpose=texts.get("purpose", "").strip(), folder=texts.get("folder", "").strip())
    if "line" in given and (text := texts.get("new", texts.get("whole"))) is not None:
        return call._replace(kind="insert", text=text, line=_number(given["line"], tool))
    if "old" in given or "pairs" in given:
        return call._replace(kind="replace", pairs=_pairs(given, tool))
    if "whole" in texts and ("append" in verb or arguments.get("mode") == "append" or _is_set(arguments.get("append"))):
        return call._replace(kind="append", text=texts["whole"])
    if path and re.search(_WRITES, verb) and (text := texts.get("whole", texts.get("snippet"))) is not None:
        return call._replace(kind="write", text=text)
    if "patch" in texts and (path or re.search("patch|diff|edit|^$", verb)):
        return call._replace(text=texts["patch"])
    if re.search("edit|apply|update|replace|^$", verb) and (text := texts.get("snippet", texts.get("whole"))):
        return call._replace(text=text)
    if path and re.search(_DELETES, verb):
        return call._replace(kind="delete")
    if "command" in given and not path:
        return call._replace(kind="shell", text=_script(given["command"]))
    if re.search(_ONLY_LOOKS, verb):
        return call._replace(kind="look")
    raise unsupported(f"a call of `{tool or 'a tool'}` with {', '.join(map(str, arguments))[:80] or 'no arguments'}")


def _pairs(given: dict[str, object], tool: str) -> tuple[Pair, ...]:
    listed = given.get("pairs", [given])
    if isinstance(listed, str):
        try:
            listed = json.loads(listed, strict=False)
        except (ValueError, RecursionError):
            listed = None
    if not isinstance(listed, list) or not listed or not all(isinstance(one, dict) for one in listed):
        raise malformed(f"The edits in the call of `{tool}` are no list.", "Give a list of old and new texts.")
    pairs = []
    for one in map(by_meaning, listed) if "pairs" in given else [given]:
        old, new = one.get("old"), one.get("new", one.get("whole"))
        if not isinstance(old, str) or not isinstance(new, str) or one.get("path") not in (None, given.get("path")):
            message = f"An edit in the call of `{tool}` lacks its old or its new text, or names another file."
            raise malformed(message, "Give each edit `old_string` and `new_string`, and each call one file.")
        pairs.append(Pair(old, new, _is_set(one.get("every", given.get("every")))))
    return tuple(pairs)


def _is_set(value: object) -> bool:
    """True, however it is spelt, or a count above one."""
    text = str(value).strip().lower()
    return text == "true" or (text.isdecimal() and text not in ("0", "1"))


def _number(value: object, tool: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", str(value)):
        raise malformed(f"The call of `{tool}` inserts after no line.", "Give `insert_line` as a number.")
    return int(str(value))


def _script(command: object) -> str:
    """A command's words as one script: `["bash", "-lc", SCRIPT]` or `["apply_patch", PATCH]`."""
    if not isinstance(command, list):
        return str(command)
    words = list(map(str, command))
    return words[-1] if words and "\n" in words[-1] else " ".join(words)
