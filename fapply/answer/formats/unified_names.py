"""The file names in a unified diff's headers."""

from __future__ import annotations

import re

from fapply.answer.text import Lookup
from fapply.text.patterns import lazy_compile

NO_FILE = "/dev/null"

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_TRAILER = lazy_compile(r"\t.*| \((?:[\w ]+)\)$| \d{4}-\d\d-\d\d .*")
_PLACEHOLDER = lazy_compile(
    r"(?:[ab]/)?(?:a|b|old|new|original|modified|updated|before|after|file|fixed)(?: \w+)?", re.I
)
_VERSION = lazy_compile(r"(?:\.(?:orig|old|new|bak|original|modified)|~)$")
_ESCAPES = {b"t": b"\t", b"n": b"\n"}


def unquoted(name: str) -> str:
    """Git writes a name with unusual characters as a C string of UTF-8 bytes."""
    if not re.fullmatch(_QUOTED, name):
        return name
    return re.sub(
        rb"\\(?:([0-3][0-7]{2})|(.))",
        lambda found: bytes([int(found[1], 8)]) if found[1] else _ESCAPES.get(found[2], found[2]),
        name[1:-1].encode(errors="replace"),
    ).decode(errors="replace")


def header_name(line: str) -> str | None:
    """The name after `---` or `+++`, without its time stamp."""
    name = unquoted(_TRAILER.sub("", line[4:].strip()).strip(" `"))
    if name in ("dev/null", "a/dev/null", "b/dev/null"):
        return NO_FILE
    return name or None


def settle_names(old: str | None, new: str | None, lookup: Lookup) -> tuple[str | None, str | None]:
    """The file that a pair of headers means, and where it moves to."""
    old, new = (None if name == NO_FILE else name for name in (old, new))
    in_git_style = (not old or old.startswith("a/")) and (not new or new.startswith("b/"))
    if old and new and _has_prefixes(old, new):
        old, new = old.partition("/")[2], new.partition("/")[2]
    elif in_git_style or (old == new and old and old.startswith(("a/", "b/")) and not lookup(old).exists):
        old, new = old and old[2:], new and new[2:]
    old, new = (None if not name or _is_placeholder(name, lookup) else name for name in (old, new))
    if not old or not new or old == new:
        return old or new, None
    if _VERSION.sub("", old) == _VERSION.sub("", new):
        return _VERSION.sub("", old), None
    if in_git_style:
        return old, new
    return (old if lookup(old).exists and not lookup(new).exists else new), None


def _has_prefixes(old: str, new: str) -> bool:
    """Whether the names differ in their first folder alone, as with `i/` and `w/`, or `old/` and `new/`."""
    (first, _, rest), (second, _, other) = old.partition("/"), new.partition("/")
    return bool(rest) and rest == other and first != second


def _is_placeholder(name: str, lookup: Lookup) -> bool:
    return bool(_PLACEHOLDER.fullmatch(name)) and not lookup(name).exists
