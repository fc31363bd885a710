"""Regular expressions that are compiled on first use.

Compiling one takes as long as importing a small module, and most runs need few of those that a module defines.
"""

from __future__ import annotations

import re
from functools import cache
from typing import Any, cast


def lazy_compile(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`. Call the result's methods: the functions of `re` do not take it."""
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self._arguments = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Python asks only for attributes that are missing, so each method comes this way once."""
        value = getattr(re.compile(*self._arguments), name)
        setattr(self, name, value)
        return value


@cache
def cues_of(pattern: str) -> tuple[str, ...]:
    """Plain texts of which every match has one, so that a text with none of them needs no compiled pattern.

    `(?:remov|delet)(?:e|ing)|drops?` gives `remov`, `delet` and `drop`. A branch with no plain text gives an empty one.
    """
    plain = re.sub(r"(?s)\\.|\[.+?\]", ".", pattern)
    plain = re.sub(r"(?<![^|])\(\?:([\w |]+)\)(?![?*{])", r"\1.", plain)
    groups = 1
    while groups:
        plain, groups = re.subn(r"\([^()]*\)", ".", plain)
    branches = re.sub(r".(?:[?*]|\{.*?\})[?+]?|[?+^$~]", ".", plain).split("|")
    return tuple(max(branch.split("."), key=len) for branch in branches)
