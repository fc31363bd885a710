"""Pieces of an edit that no format took. They would be dropped in silence, or written into the file as code."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from fapply.answer import paths
from fapply.answer.elements import is_element, is_xml
from fapply.answer.formats import SEARCH_REPLACE
from fapply.answer.kinds import is_file_name, kind_of_file, kind_of_language
from fapply.answer.text import Original, cut_off, malformed, outside_strings, trimmed, unsupported
from fapply.errors import Refusal

_CHANGE = r"\+(?! [A-Za-z`*])|-(?:\s\s|\t|[A-Za-z_}])"
#: How a leftover starts, if not with a digit.
_DELIMITERS = ("+++", ">>>", "<<<", "***")
#: The hunk headers of `diff -c` and of plain `diff`, with the start of the next line.
_OTHER_DIFFS = r"\*{15}.*\n\*{3} \d.*|\d+(?:,\d+)?[acd]\d+(?:,\d+)?\n[<>].*"
#: The tokens of chat templates, and tags that only tool calls have.
_CALL_MARKUP = (
    r"\s*(<\|[\w ]{1,40}\|>|<｜[^<>]{1,60}>|\[TOOL_[A-Z]+\]|to=functions\.\w+|<(?:\w+:)?(?:tool_(?:use|code|name)\b"
    r"|tool_call>(?=\S)|function(?=[= ](?:name=)?\W?\w+\W?>)|invoke(?= name)|parameter(?==)"
    r"|arg_key|use_mcp_tool|(?:old|new)_(?:str|text)))"
)
_MARKUP_STARTS = ("<", "[TOOL", "to=")
_FILE_IN_TAG = (
    r"""(?i)<([\w:-]{1,60}) (?:[^<>]{0,300} )?(?:file_?path|file_?name|file|path|target\w{0,5})=["']([^"'<>]+)["']"""
)
_LONE_TAG = r"</?([a-z][\w:-]{0,60})(?: [^<>]{0,300})?>"


def refuse_markup(lines: Sequence[str], original: Original, is_code: bool, language: str = "") -> None:
    """Refuse a tool's markup that no shape has read. In code it would be written, and in prose its edit be lost."""
    lines = trimmed(lines)
    kind = kind_of_language(language) or kind_of_file(original.path)
    text = "\n".join(lines)
    is_sample = False
    for index in outside_strings(lines) if any(start in text for start in _MARKUP_STARTS) else ():
        line = lines[index]
        is_sample ^= line.startswith("```")
        if is_sample or not line.lstrip().startswith(_MARKUP_STARTS) or original.has(line):
            continue
        found = re.match(_CALL_MARKUP, line)
        name = found[1] if found else _tool_tag(lines, index, original, kind if is_code else "prose")
        if name and not original.holds(name):
            raise unsupported(f"the tool markup `{name}`")
    if "old" not in text or "new" not in text:
        return
    old, new = (re.search(rf"""(?i)\b({age}_?(?:string|str|text))\\?["']? ?[=:>]""", text) for age in ("old", "new"))
    if not old or not new or original.holds(old[1]):
        return
    name = paths.parts(original.path)[-1:]
    if not is_code or (name and re.search(rf"""(?i)(?:path|file)\W{{1,5}}\S{{0,200}}{re.escape(name[0])}""", text)):
        raise unsupported(f"a tool call with `{old[1]}` in an unknown shape")


def _tool_tag(lines: Sequence[str], index: int, original: Original, kind: str | None) -> str | None:
    """A tag that names the file, or that stands around code which has no such tags."""
    line = lines[index].rstrip()
    has_tags = kind in ("page", "document", "script", None) or (kind != "prose" and is_xml(original))
    if (named := re.match(_FILE_IN_TAG, line)) and is_file_name(named[2]):
        if kind == "prose":
            # As the last words before a block, it labels that block.
            return (
                f"<{named[1]}"
                if line.endswith("/>") or not "".join(lines[index + 1 : index + 2] or "<").startswith("<")
                else None
            )
        if not has_tags or paths.same_file(named[2], original.path):
            return f"<{named[1]}"
    lone = re.match(_LONE_TAG, line) if index in (0, len(lines) - 1) and kind != "prose" else None
    wraps_file = kind == "page" and not index and [text.strip() for text in lines[1:2]] == original.lines[:1]
    if not lone:
        return None
    may_be_own = (has_tags or is_element(lone[1], original)) and ("_" not in lone[1] or is_xml(original))
    return None if may_be_own and not (wraps_file and _is_root(original)) else f"<{lone[1]}"


def _is_root(original: Original) -> bool:
    """Whether the file starts with what nothing can stand around."""
    return original.text.lstrip().lower().startswith(("<!doctype", "<html", "<?", "<template", "<script"))


def refuse_leftovers(lines: Sequence[str], original: Original, after_diff: bool = False) -> None:
    """Refuse prose or a snippet that holds part of an edit. `after_diff`: it follows a diff that has no fence."""
    if not after_diff and not any(line[:1].isdigit() or line.lstrip().startswith(_DELIMITERS) for line in lines):
        return
    is_quoting = kind_of_file(original.path) in ("document", "diff")
    has_opener = False
    for index in outside_strings(lines):
        line = lines[index]
        if after_diff and re.match(_CHANGE, line):
            raise malformed(f"`{line.strip()[:60]}` stands outside any hunk.", "Put the whole diff in one fence.")
        has_opener = has_opener or SEARCH_REPLACE.starts(lines, index)
        if not has_opener and line.lstrip().startswith(("+++", ">>>")) and not original.has(line):
            from fapply.answer.formats.search_replace import SHAPE, closes

            if closes(line):
                raise malformed(f"`{line.strip()}` closes no SEARCH block.", SHAPE)
        if is_quoting or has_opener or not (line[:1].isdigit() or line.startswith(("<<<<<<< ", "***"))):
            continue
        if line[0] == "<" and not original.has(line):
            from fapply.answer.formats.search_replace import SHAPE

            raise malformed(f"`{line.strip()[:60]}` opens no block that fapply knows.", SHAPE)
        if re.fullmatch(_OTHER_DIFFS, "\n".join(lines[index : index + 2])) and not original.has(line):
            raise Refusal("unsupported", "This diff is not in the unified format.", "Make it with `diff -u`.")


def refuse_open_end(last_words: Sequence[str], earlier: Iterable[str]) -> None:
    """Refuse an answer whose last words lead up to a block that never comes."""
    words = trimmed(last_words)
    if not words:
        return
    last = words[-1].strip()
    if re.fullmatch(r"``?|<{3,}[ A-Z]*|\*{3} [\w ]*", last):
        raise cut_off("it ends in the middle of a delimiter")
    stands_alone = len(words) == 1 or not words[-2].strip()
    is_label = stands_alone and not re.search(r"^[-*] |[(—–]| - ", last) and paths.on_own_line(last)
    is_part_of_one = " " not in last and any(line.startswith(last) and paths.on_own_line(line) for line in earlier)
    if is_label or is_part_of_one or last.rstrip("*_").endswith((":", "：")):
        raise cut_off(f"no block follows `{last[-60:]}`")
