"""How a merged file compares with the true one.

right      it is the true file, blank lines and trailing white space aside
refused    nothing was written
cosmetic   only comments, or white space that has no meaning, differ
harmful    the code differs
lost       the code differs, and an old line that the true file keeps is missing
"""

import re
from collections import Counter

#: In these files everything is content, whatever it looks like.
PROSE = (".md", ".rst", ".txt", ".tex")
MEANINGFUL_INDENTATION = (".py", ".yml", ".yaml")

_COMMENT_LINE = re.compile(r"/\*|\{/\*|<!--|\*/|\*\s|\*$")
#: `#include`, `#[derive]`, `#!` and `#fff` are code.
_COMMENT_TO_END = re.compile(r"(?<!\S)(?://|--\s|#(?![\w!\[]))")


def grade(case, merged):
    """The grade of a merged text, which is None after a refusal."""
    if merged is None:
        return "refused"
    path, expected = case["path"], case["expected"]
    if _filled_lines(merged) == _filled_lines(expected):
        return "right"
    if _meaning(merged, path) == _meaning(expected, path):
        return "cosmetic"
    kept = _line_counts(case["original"], path) & _line_counts(expected, path)
    missing = kept - _line_counts(merged, path)
    return "lost" if re.search(r"\w", "".join(missing)) else "harmful"


def _filled_lines(text):
    return [line.rstrip(" \t") for line in text.split("\n") if line.strip()]


def _code_lines(text, path):
    for line in text.split("\n"):
        if not path.endswith(PROSE):
            line = "" if _COMMENT_LINE.match(line.lstrip()) else _COMMENT_TO_END.split(line, maxsplit=1)[0]
        if line.strip():
            yield line


def _line_counts(text, path):
    return Counter("".join(line.split()) for line in _code_lines(text, path))


def _meaning(text, path):
    """The code with no white space, and with a token for each indent and dedent where those have meaning."""
    tokens, previous = [], 0
    for line in _code_lines(text, path):
        indent = len(line) - len(line.lstrip())
        if indent != previous and path.endswith(MEANINGFUL_INDENTATION):
            tokens.append(" indent " if indent > previous else " dedent ")
        tokens += line.split()
        previous = indent
    return "".join(tokens)
