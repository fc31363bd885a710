"""The paths that an answer gives: on a fence, on a line of their own, in a comment and in a sentence."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

from fapply.answer.kinds import is_file_name
from fapply.answer.text import has_cjk
from fapply.text.words import says

_PATH = r"(?:[A-Za-z]:[\\/])?[\w.@~$+/\\\[\]()-]{1,300}"
_KEY = r"(?:file ?path|file ?name|file|path|title)"
_NOTE = r"(?: +\([^()]{1,60}\)| +[-–—] .{1,60})?"
_IN_INFO = rf"""(?i)\b{_KEY} ?[=:] ?(?:"([^"]+)"|'([^']+)'|([^\s}}]+))"""
_IN_TAG = rf"""(?i)<{_KEY}>([^<>]+)</{_KEY}>|<[\w-]+ (?:path|name|file)="([^"]+)">"""
_ALONE = (
    rf"(?i)(?:(?P<key>(?:(?:new|updated?|modified|edit|create) )?{_KEY}(?: \d+)?|new|updated|modified):? +)?"
    rf"(?P<path>{_PATH}){_NOTE}:?"
)
_COMMENT_STARTS = ("#", "/", "--", ";", "<!--", "{/*", "{#", "<%#", "@*")
_IN_COMMENT = (
    rf"(?i)\s*(?:#|//|--|;|/\*|<!--|\{{/\*|\{{#|<%#|@\*) ?(?:[-=]{{2,9}} )?(?:(?P<key>{_KEY}): ?"
    rf"|In )?(?P<path>{_PATH}){_NOTE}:?"
    r"(?: [-=]{2,9})? ?(?:\*/\}?|-->|#\}|%>|\*@)?\s*"
)
_MENTION = rf"(?<![\w/.-])[`*]{{0,3}}({_PATH})"
#: The words before a path that make it the block's file, and not one that is only spoken of.
_POINTS_AT = (
    r"(?i)(?:\b(?:in|inside|into|within|update[ds]?|edit(?:ed)?|modify|modified|changed?|created?|open|replace|rewrite|add"
    r"|new|full|complete|called|named|as|here's|here is|file|(?:top|end|bottom|contents?|version) of"
    r"|(?:add|append|changes?|apply|edits?|fix|diff|patch|code)\b[^.]{0,80} (?:to|for))|^for|^and|^then)"
    r"(?: (?:the|your|a|an|file|new|updated|existing))*:? $"
)
_ONLY_SPOKEN_OF = (
    r"(?i)\b(?:(?:like|as|than|ones?|already|defined|declared|lives?|used|found|done|is|are|now|set|same)(?: it is)? in"
    r"|(?:same|such|just) as|(?:import|link|reference|call|path|dependency)s? (?:to|for))(?: the| your)? $"
)
_LEADS_TO = r"(?i)\b(?:to|for|in|into)(?: (?:the|your))? $"
_PLACEHOLDER = r"^/?(?:\.\.\./|path/to/(?:your/)?)"
_STATES_A_FACT = r"[`*]* (?:already|also|defines|exports|provides|expects|does|did)\b"
_IS_TO_CHANGE = (
    r"[`*]*(?:[:,]|$| [-–—(]| (?:should|becomes|needs|gets|gains|now|will|would|must|then|is now|looks|reads|with|after"
    r"|changes|lines?)\b)"
)
_GOES = r"(?i)\b(?:delete|remove|rename|move)(?: the)?(?: old| now[- ]unused)?(?: file)? $"
_IS_GONE = r"(?i)[`*]*:? (?:[-–—] |\(|(?:can|should) (?:now )?be )?(?:deleted?|removed|renamed)\W*$"

#: No label is looked for in a longer line than this.
LONGEST_LABEL = 500
#: Of a longer line of prose, only this much of the end is searched for paths.
LONGEST_PARAGRAPH = 4000

#: Tells a path from other words: by its spelling, or because the tree has such a file.
IsFile = Callable[[str], bool]


def in_info(info: str, is_file: IsFile = is_file_name) -> str | None:
    """`python title="a.py"`, `python:a.py`, `python a.py`, `a.py` or `12:20:a.py`."""
    if keyed := (":" in info or "=" in info) and re.search(_IN_INFO, info):
        name = keyed[1] or keyed[2] or keyed[3]
        return name if is_file_name(name) or not keyed[0].lower().startswith("title") else None
    words = [word.strip("{}\"'") for word in re.split(r"\s+|:(?![\\/]\w+\\)", info)]
    # A lone `Dockerfile` or `Makefile` is the language.
    named = (word for at, word in enumerate(words) if (at or "." in word or "/" in word) and is_file(word))
    return next(named, None)


def on_own_line(line: str, target: str = "", is_file: IsFile = is_file_name) -> str | None:
    """A line that is nothing but a path: bare, in a heading, in bold, or in a tool's tag."""
    if tag := "<" in line and re.search(_IN_TAG, line):
        return (tag[1] or tag[2]).strip()
    if len(line) > LONGEST_LABEL:
        return None
    line = _with_english_key(line.replace("（", " (").replace("）", ")"))
    line = re.sub(r"\[([^\[\]]+)\]\([^()]+\)| [-=]{3,}\s*$|^[-=]{3,} ", lambda found: found[1] or "", line)
    bare = re.sub(r"^(?:#{1,6} |[-*] |>+ )?[^\w`*./~\[(@$]{0,4}(?:\d{1,3}[.)] )?", "", line.strip())
    bare = re.sub(r"^\d{1,3}[.)] ", "", re.sub(r"[`*]", "", bare)).strip()
    found = re.fullmatch(_ALONE, bare)
    if not found:
        return None
    path = found["path"]
    keyed = bool(found["key"]) and bool(re.search(r"\w\.\w|/", path))
    if has_cjk(path) and mentioned(path, is_file) != [path]:
        return None  # Chinese and Japanese put no space between a path and the words around it.
    return path if keyed or is_file(path) or (target and same_file(path, target)) else None


def _with_english_key(line: str) -> str:
    """`文件: a.py` or `Datei: a.py` as `file: a.py`."""
    line = line.replace("：", ": ").replace(":  ", ": ").rstrip()
    key = re.match(r"[^\w`]{0,9}([^\W\d_]{2,9})[* ]{0,3}:[* ]{1,3}\S", line)
    if not key or key[1].lower() in ("file", "path") or not says(key[1], "file"):
        return line
    return line.replace(key[1], "file", 1).replace(" :", ":")


def in_comment(line: str, is_file: IsFile = is_file_name) -> str | None:
    is_comment = len(line) <= LONGEST_LABEL and line.lstrip().startswith(_COMMENT_STARTS)
    found = re.fullmatch(_IN_COMMENT, _with_english_key(line)) if is_comment else None
    if not found:
        return None
    path = found["path"]
    is_stated = (found["key"] or "path").lower() not in ("path", "title") and bool(re.search(r"\w\.\w|/", path))
    if has_cjk(path) and mentioned(path, is_file) != [path]:
        return None
    return path if is_stated or is_file_name(path) or (re.search("[./]", path) and is_file(path)) else None


def in_sentence(line: str, is_file: IsFile = is_file_name) -> str | None:
    """The one file that a sentence points at, as in "In `a.py`, add:" but not "Import it from `a.py`:"."""
    pointed = []
    for path, before, after in _mentions(line, is_file):
        is_aside = re.search(_ONLY_SPOKEN_OF, before) or re.match(_STATES_A_FACT, after)
        ends_it = re.search(_LEADS_TO, before) and re.fullmatch(r"[`*]*(?: file)?:[* ]*", after)
        is_subject = not before.strip() and re.match(_IS_TO_CHANGE, after)
        if (is_subject or ends_it or re.search(_POINTS_AT, before)) and not is_aside:
            pointed.append(path)
    return pointed[0] if len(set(pointed)) == 1 else None


def mentioned(line: str, is_file: IsFile = is_file_name) -> list[str]:
    """The files that a line of prose names, in any language."""
    return list(dict.fromkeys(path for path, _, _ in _mentions(line, is_file)))


def said_to_go(line: str) -> list[str]:
    """The files that a line of prose says to delete or to rename."""
    found = _mentions(line, is_file_name)
    return [path for path, before, after in found if re.search(_GOES, before) or re.match(_IS_GONE, after)]


def with_spaces(line: str) -> list[str]:
    """What may be a path with spaces in it. Only the tree can tell one from "Update app.py"."""
    if len(line) > LONGEST_LABEL or " " not in line.strip():
        return []
    whole = re.sub(rf"(?i)^[#*` ]*(?:{_KEY}:[*` ]*)?", "", line).rstrip(":*` ")
    spans = (*line.split("`")[1::2], whole)
    return [span for span in spans if 0 < span.count(" ") < 5 and "`" not in span and is_file_name(span.split(" ")[-1])]


def _mentions(line: str, is_file: IsFile) -> list[tuple[str, str, str]]:
    """Each path in a line of prose, with the words before and after it."""
    found, line = [], line[-LONGEST_PARAGRAPH:]
    for mention in re.finditer(_MENTION, line):
        spans = [mention.span(1)]
        if has_cjk(mention[1]) and not _is_cjk_path(mention, is_file):
            spans = [run.span() for run in re.compile("[!-~]+").finditer(line, *mention.span(1))]
        for start, end in spans:
            word = line[start:end]
            path = word.rstrip(".)").removeprefix("(") if ")/" not in word else word.rstrip(".")
            # A plain word such as `build` may be a file's name by chance.
            is_path = is_file_name(path) or (re.search(r"\w[./]\w|^\.\w|[a-z]file$", path) and is_file(path))
            if is_path:
                before = re.sub(r"[`*]|^[#\d.)\s-]+", "", line[max(start - 120, 0) : start])
                found.append((path, before, line[end : end + 120]))
    return found


def _is_cjk_path(mention: re.Match[str], is_file: IsFile) -> bool:
    """Whether CJK letters are part of a path, as in `文档/说明.md`, and not words that touch it, as in `修改app.py`."""
    if has_cjk(mention[1][-1]) or not is_file(mention[1]):
        return False
    return mention[0].startswith("`") or not any(map(is_file, re.findall(r"(?<![./])\w[!-~]+$", mention[1], re.A)))


@lru_cache(maxsize=4096)
def parts(path: str) -> tuple[str, ...]:
    path = path.replace("\\", "/")
    if ".../" in path or "path/to/" in path:
        path = re.sub(_PLACEHOLDER, "", path)
    return tuple(part for part in path.split("/") if part not in ("", "."))


def same_file(one: str, other: str) -> bool:
    """A longer or a shorter path to the same name is the same file."""
    first, second = ([part for part in parts(path) if part != ".."] for path in (one, other))
    shared = min(len(first), len(second))
    return shared > 0 and first[-shared:] == second[-shared:]
