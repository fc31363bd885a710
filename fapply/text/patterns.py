"""Regular expressions that are compiled on first use.

Compiling one takes as long as importing a small module, and most runs need few of those that a module defines.
"""

from __future__ import annotations

import re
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
