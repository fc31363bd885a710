"""Which file a block is for: the paths on its fence, above it, and in its first comment."""

from __future__ import annotations

import re

from fapply.answer.kinds import is_file_name

_PATH = r"(?:[A-Za-z]:[\\/])?[\w.@~$+/\\\[\]()-]{1,300}"
_KEY = r"(?:file ?path|file ?name|file|path|title)"
_NOTE = r"(?: +\([^()]{1,60}\)| +[-–—] .{1,60})?"
_IN_INFO = re.compile(rf"""\b{_KEY} ?[=:] ?(?:"([^"]+)"|'([^']+)'|([^\s}}]+))""", re.I)
_IN_TAG = re.compile(rf"""<{_KEY}>([^<>]+)</{_KEY}>|<\w+ (?:path|name|file)="([^"]+)">""", re.I)
_ALONE = re.compile(
    rf"(?:(?P<key>(?:(?:new|updated?|modified|edit|create) )?{_KEY}(?: \d+)?|new|updated|modified):? +)?"
    rf"(?P<path>{_PATH}){_NOTE}:?",
    re.I,
)
_IN_COMMENT = re.compile(
    rf"\s*(?:#|//|--|;|/\*|<!--|\{{/\*) ?(?:[-=]{{2,9}} )?(?:(?P<key>{_KEY}): ?|In )?(?P<path>{_PATH}){_NOTE}:?"
    r"(?: [-=]{2,9})? ?(?:\*/\}?|-->)?\s*",
    re.I,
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
_PLACEHOLDER = re.compile(r"^/?(?:\.\.\./|path/to/(?:your/)?)")
_STATES_A_FACT = r"[`*]* (?:already|also|defines|exports|provides|expects|does|did)\b"
_IS_TO_CHANGE = (
    r"[`*]*(?:[:,]|$| [-–—(]| (?:should|becomes|needs|gets|gains|now|will|would|must|then|is now|looks|reads|with|after"
    r"|changes|lines?)\b)"
)
_GOES = r"(?i)\b(?:delete|remove|rename|move)(?: the)?(?: old| now[- ]unused)?(?: file)? $"
_IS_GONE = r"(?i)[`*]*:? (?:[-–—] |\(|(?:can|should) (?:now )?be )?(?:deleted?|removed|renamed)\W*$"

#: No label is looked for in a longer line than this.
LONGEST_LABEL = 500


def in_info(info: str) -> str | None:
    """`python title="a.py"`, `python:a.py`, `python a.py`, `a.py` or `12:20:a.py`."""
    if keyed := _IN_INFO.search(info):
        name = keyed[1] or keyed[2] or keyed[3]
        return name if is_file_name(name) or not keyed[0].lower().startswith("title") else None
    words = [word.strip("{}\"'") for word in re.split(r"\s+|:(?![\\/]\w+\\)", info)]
    # A lone `Dockerfile` or `Makefile` is the language.
    named = (word for at, word in enumerate(words) if is_file_name(word) and (at or "." in word or "/" in word))
    return next(named, None)


def on_own_line(line: str, target: str = "") -> str | None:
    """A line that is nothing but a path: bare, in a heading, in bold, or in a tool's tag."""
    if tag := _IN_TAG.search(line):
        return (tag[1] or tag[2]).strip()
    if len(line) > LONGEST_LABEL:
        return None
    line = re.sub(r"\[([^\[\]]+)\]\([^()]+\)| [-=]{3,}\s*$|^[-=]{3,} ", lambda found: found[1] or "", line)
    bare = re.sub(r"^(?:#{1,6} |[-*] |>+ )?[^\w`*./~\[(@$]{0,4}(?:\d{1,3}[.)] )?", "", line.strip())
    bare = re.sub(r"^\d{1,3}[.)] ", "", re.sub(r"[`*]", "", bare)).strip()
    found = _ALONE.fullmatch(bare)
    if not found:
        return None
    path = found["path"]
    keyed = bool(found["key"]) and bool(re.search(r"\w\.\w|/", path))
    return path if keyed or is_file_name(path) or (target and same_file(path, target)) else None


def in_comment(line: str) -> str | None:
    found = _IN_COMMENT.fullmatch(line)
    if not found:
        return None
    path = found["path"]
    is_stated = (found["key"] or "").lower().startswith("file") and bool(re.search(r"\w\.\w|/", path))
    return path if is_stated or is_file_name(path) else None


def in_sentence(line: str) -> str | None:
    """The one file that a sentence points at, as in "In `a.py`, add:" but not "Import it from `a.py`:"."""
    pointed = []
    for path, before, after in _mentions(line):
        is_aside = re.search(_ONLY_SPOKEN_OF, before) or re.match(_STATES_A_FACT, after)
        is_subject = not before.strip() and re.match(_IS_TO_CHANGE, after)
        if (is_subject or re.search(_POINTS_AT, before)) and not is_aside:
            pointed.append(path)
    return pointed[0] if len(set(pointed)) == 1 else None


def said_to_go(line: str) -> list[str]:
    """The files that a line of prose says to delete or to rename."""
    return [path for path, before, after in _mentions(line) if re.search(_GOES, before) or re.match(_IS_GONE, after)]


def with_spaces(line: str) -> list[str]:
    """What may be a path with spaces in it. Only the tree can tell one from "Update app.py"."""
    if len(line) > LONGEST_LABEL or " " not in line.strip():
        return []
    whole = re.sub(rf"(?i)^[#*` ]*(?:{_KEY}:[*` ]*)?", "", line).rstrip(":*` ")
    spans = (*line.split("`")[1::2], whole)
    return [span for span in spans if 0 < span.count(" ") < 5 and "`" not in span and is_file_name(span.split(" ")[-1])]


def _mentions(line: str) -> list[tuple[str, str, str]]:
    """Each path in a line of prose, with the words before and after it."""
    found = []
    for mention in re.finditer(_MENTION, line):
        path = mention[1].rstrip(".)").removeprefix("(") if ")/" not in mention[1] else mention[1].rstrip(".")
        if is_file_name(path):
            before = re.sub(r"[`*]|^[#\d.)\s-]+", "", line[max(mention.start() - 120, 0) : mention.start()])
            found.append((path, before, line[mention.end() : mention.end() + 120]))
    return found


def parts(path: str) -> tuple[str, ...]:
    return tuple(part for part in _PLACEHOLDER.sub("", path.replace("\\", "/")).split("/") if part not in ("", "."))


def same_file(one: str, other: str) -> bool:
    """A longer or a shorter path to the same name is the same file."""
    first, second = ([part for part in parts(path) if part != ".."] for path in (one, other))
    shared = min(len(first), len(second))
    return shared > 0 and first[-shared:] == second[-shared:]
