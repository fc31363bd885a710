"""Markers: text that stands for unchanged code, in any human language.

`// ... other routes ...` and `# 其余代码保持不变` are markers. `// Existing entries stay unchanged unless the remote
one is newer` is a comment, and so is `// ... and then retry`. Dots need no language and are judged first; words come
from the table in `words.py`. Whether the file has that text, or code is missing there, is the caller's question.
"""

from __future__ import annotations

import re
from functools import lru_cache

from fapply.text.comments import template_comment
from fapply.text.patterns import lazy_compile
from fapply.text.words import Meaning, says, spans

#: A longer line is no marker.
LONGEST = 300
#: A longer line is not searched for a marker inside it.
LONGEST_CODE = 500

_OPENER = re.compile(
    r"\{\{?-?\s*/\*+|/\*+|<!--|\{#|<%#|\{\{!-*|\(\*|//+!?|#+(?![A-Za-z0-9_\[!])"
    r"""|--+(?![A-Za-z0-9_])|\*(?!\w)|;+|%+|"{3}|'{3}"""
)
_CLOSER = re.compile(r"""(?:\*/ ?-?\}\}?|\*/|-->|#\}|%>|\}\}|\*\)|"{3}|'{3})?[,;]?$""")
#: Words after `.. `: not a target, footnote or substitution of reStructuredText, nor an operand of Lua's `..`.
_RST_COMMENT = r"""[.…(（].*|\[\D.*\]|[^\W_]++ [^"=;(|]*[^"=;(|,)]|[^ -~].*"""
#: Words in brackets or emphasis, as prose has its markers. Code has operators or keywords there.
_ASIDE = r"[*_]{0,2}[(（\[【]((?!.*\b(?:for|if|not|or)\b)[\w .…'’`、，-]+)[)）\]】][*_]{0,2}"
#: In brackets, these words are enough. `[other options]` may be a link.
_STANDS_FOR = lazy_compile(r"(?i)(?:the |your |all )?(?:existing|remaining|rest of) ")
_DOTS = r"(?:\.{3,}+|[…⋯]++|\. \. \.|。{3,}+|・{3,}+)"
_HAS_DOTS = re.compile(_DOTS)
_INLINE = rf"\{{\s*/\*.*?\*/\s*\}}|/\*.*?\*/|<!--.*?-->|{_DOTS} ?[^\W\d]+(?: \w+){{1,6}} ?{_DOTS}"
_TRAILING = r"(?<!\s)\s++(?:#|//|--)\s.*$"
#: Dots in place of a bracket's content or of a body, which spread syntax and variadics never are.
_HOLE = rf"(?<=[(\[{{,:>=])\s*+{_DOTS}\s*+(?=[)\]}},<;]|$)| {_DOTS} ?(?=/?>$)"

_WORD = r"`[^`]*`|[\u3040-\u9fff]{1,2}|[^\s\u3040-\u9fff,，、:：()（）–—]+(?:\(\))?"
#: The same for ASCII text, since wide classes take milliseconds to compile.
_ASCII_WORD = r"`[^`]*`|[^\s,:()]+(?:\(\))?"
#: A wording is judged by its shape, which has a letter for each phrase. `N` is a name from the code, `w` another word.
_LETTERS: dict[Meaning, str] = {"filler": "_", "keep": "K", "code": "C", "old": "O", "unchanged": "U"}
#: The shapes that are markers with no dots at all, with fillers left out.
_MARKER_SHAPES = (
    r"[KO]*U[KU]*",  # the others stay the same
    r".*[CN].*U[KU]*",  # `parse` and the helpers are unchanged
    r"K*U(?:O.{0,3}|w?)C",  # unchanged helper methods
    r"K*O[OCNw]{0,3}C[KN]*",  # keep the existing login routes
)


def comment_text(line: str) -> str | None:
    """The words of a line that is one comment, in any language's syntax."""
    line = line.strip()
    if line.startswith(".. "):
        text = line[3:LONGEST].strip()
        return text if re.fullmatch(_RST_COMMENT, text) and "::" not in text and " .. " not in text else None
    if wrapped := template_comment(line):
        return wrapped
    opener = _OPENER.match(line)
    if not opener:
        return None
    text = line[opener.end() : LONGEST + 100]
    closer = _CLOSER.search(text, max(len(text) - 7, 0))
    assert closer
    return text[: closer.start()].rstrip({"*": "*", "}": "-"}.get(closer[0][:1], "")).strip()


def is_marker(line: str) -> bool:
    """Whether the line is nothing but a marker. Bare dots are not judged here: in Python they are code."""
    if len(line) > LONGEST:
        return False
    text = comment_text(line)
    if text is not None:
        return _says_kept(comment_text(text) or text)
    text = line.strip()
    if text.startswith("pass") and re.fullmatch(r"pass\s+#.*", text):
        return _says_kept(text.partition("#")[2])
    if text.startswith(("(", "（", "[", "【", "_")) and (aside := re.fullmatch(_ASIDE, text)):
        is_code = aside[1].isascii() and " " not in aside[1] and text[0] != "_"
        is_old = says(aside[1], "old") and not _explains(aside[1])
        is_kept = says(aside[1], "unchanged") or (is_old and _STANDS_FOR.match(aside[1]))
        if not is_code and is_kept and (is_old or _says_kept(aside[1])):
            return True
    if not _HAS_DOTS.search(text):
        return False
    if re.fullmatch(rf"[\[(（<]\s*{_DOTS} [^\W\d][^=]* {_DOTS}\s*[\])）>]|(?:\| *{_DOTS} *)+\|", text):
        return True
    if re.fullmatch(rf"(?:REM|::|['!\"]|-#|//-) {_DOTS} [^\W\d][^=]* {_DOTS}", text):
        return True  # In the comment of a rarer language.
    if re.fullmatch(rf"{_DOTS}\s+(?:#|//).*", text):
        return _says_kept(re.sub(r"#|//", "", text))
    # `...rest` is code, so a word may touch the dots only if more dots follow it, or if it is not ASCII.
    dotted = re.fullmatch(rf"[\[(（<{{]?\s*{_DOTS}(?:((?: |[^ -~]).*)|(.*){_DOTS}\s*[\])）>}}]?,?)|\[{_DOTS}\]", text)
    return dotted is not None and (dotted.lastindex is None or _elides(re.sub(_DOTS, " ", text).strip(" ()[]<>{},")))


def continues(above: str, line: str) -> bool:
    """Whether a comment with no dots goes on with the sentence of the comment above it, and so is no marker."""
    first, second = comment_text(above), comment_text(line)
    if not first or not second or re.search(_DOTS, line) or above.split()[0] != line.split()[0] or is_marker(above):
        return False
    if first.isascii() and not any(map(str.isascii, second.split())):
        return False  # It is in another script.
    return len(first.split()) > 5 and first[-1] not in ".:!?" and not second[0].isupper()


def may_be_marker(line: str) -> bool:
    """Whether the line is a comment that is a marker only if code is missing where it stands."""
    text = comment_text(line) if len(line) <= LONGEST else None
    if not text or line.lstrip().startswith(("*", '"""', "'''", "///")):
        return False
    words = re.sub(_DOTS, " ", text).strip(" .。()（）[]")
    if _HAS_DOTS.match(text) and not _goes_on(words):
        return True
    shape = _shape(words.removeprefix("TODO: "))
    if re.match("K.*U", shape):
        return True
    has_shape = re.search(r"^_*(?:O|U|K_*[OC])|^_wO|[UK]_*$|CO_*$", shape)
    is_worded = has_shape or re.search(r"(?i)^same\b|already have$", words)
    return bool(is_worded or re.search(rf"{_DOTS}$", text)) and not _explains(words)


def describes(marker: str) -> bool:
    """Whether a marker says what it stands for, as `// ... the check for an empty list ...` does."""
    words = re.sub(_DOTS, " ", comment_text(marker) or "").strip(" .。()（）[]")
    return len(re.findall("[wN]", _shape(words))) > 1


def is_dots(line: str) -> bool:
    return bool(re.fullmatch(rf"\s*{_DOTS},?\s*", line))


def inline_marker(line: str) -> tuple[str, str] | None:
    """The code before and after a marker that stands inside a line, as in `f(/* same args */, x)`."""
    if len(line) > LONGEST_CODE or not ("/*" in line or "<!--" in line or _HAS_DOTS.search(line)):
        return None
    for found in re.finditer(_INLINE, line):
        is_alone = line[: found.start()].endswith("(") and line.startswith(")", found.end())
        fills = is_alone and found[0].startswith("/*") and _shape(found[0].strip("/* ")) == "C"
        if (fills or is_marker(found[0])) and not _quoted(line, found.start()):
            braces = found[0].startswith("{") and not re.search(r"(?<![=-])>\s*\{/$", line[: found.start() + 2])
            return line[: found.start()] + "{" * braces, "}" * braces + line[found.end() :]
    remark = re.search(_TRAILING, line)
    if remark and is_marker(remark[0]) and not _quoted(line, remark.start()):
        return hole(line[: remark.start()])
    return None


def hole(line: str) -> tuple[str, str] | None:
    """The code around bare dots that may stand for a bracket's content or a body, as in `def f(...):`."""
    for found in re.finditer(_HOLE, line) if len(line) <= LONGEST_CODE and _HAS_DOTS.search(line) else ():
        if not _quoted(line, found.start()):
            return line[: found.start()], line[found.end() :]
    return None


def without_remark(line: str) -> str:
    """The line without a trailing `# unchanged` or `// ... existing code ...`."""
    has_comment = len(line) <= LONGEST_CODE and ("#" in line or "//" in line or "--" in line)
    remark = re.search(_TRAILING, line) if has_comment else None
    return line[: remark.start()] if remark and is_marker(remark[0]) and not _quoted(line, remark.start()) else line


def has_marker(line: str) -> bool:
    """Whether the line is a marker or holds one, as `def f(): ...  # unchanged` does."""
    return is_marker(line) or (comment_text(line) is None and inline_marker(line) is not None)


def _quoted(line: str, column: int) -> bool:
    strings = re.finditer(r""""(?:[^"\\]|\\.)*"?|`[^`]*`?|(?<![\w<&])[a-z]{0,2}'(?:[^'\\]|\\.)*'(?!\w)""", line)
    return any(string.start() < column < string.end() for string in strings)


@lru_cache(maxsize=256)
def _says_kept(text: str) -> bool:
    text = text.strip("-=*[]<>【】 ")
    if text.startswith(("(", "（")) and text.endswith((")", "）")):
        text = text[1:-1].strip()
        if _STANDS_FOR.match(text) and not _explains(text):
            return True
    words = re.sub(_DOTS, " ", text).strip(" .。()（）[]")
    leads, trails = _HAS_DOTS.match(text), re.search(rf"{_DOTS}$", text)
    if leads:
        is_aside = text[leads.end() :].lstrip().startswith(("(", "（")) and text.endswith((")", "）"))
        return bool(trails or is_aside or (len(words.split()) <= 4 and not _goes_on(words)) or _elides(words))
    if not (says(words, "unchanged") or says(words, "old")):
        return text == "etc." or bool(trails and re.match(r"(?i)(?:more|same)\b", words) and not _explains(words))
    is_heading = text.endswith((":", "：", "#")) and not says(words, "unchanged")
    if trails and says(words, "unchanged") and says(words, "old"):
        return True
    if is_heading or _explains(words):
        return False
    shape = _shape(words)
    bare = shape.replace("_", "")
    if bare == "CO" or (trails and re.fullmatch("C.?O.*", bare)):
        return says(words, "postposed")
    if (trails and re.match("K*[OU]", bare)) or re.fullmatch("wU[_KU]*", shape):
        return True
    if re.fullmatch("Ow+C", bare) and words.lower().startswith(("original", "previous")):
        return False  # `Original sizing logic` as often heads that code as stands for it.
    return any(re.fullmatch(pattern, bare) for pattern in _MARKER_SHAPES)


def _explains(words: str) -> bool:
    """Whether the words have a clause. In Chinese or Japanese, `check` or `if` is only the name of some code."""
    return any(
        words[start] > "~" or not any("\u3040" <= letter <= "\u9fff" for letter in words)
        for start, _ in spans(words, "clause")
    )


def _elides(words: str) -> bool:
    return says(words, "old") or says(words, "unchanged") or bool(re.search(r"(?i)\b(?:more|etc|so on|same)\b", words))


def _goes_on(words: str) -> bool:
    return any(start == 0 for start, _ in spans(words, "continuation"))


def _shape(words: str) -> str:
    """`Keep the existing login routes` has the shape `K_OwC`. Two CJK characters count as one word."""
    letters = [""] * len(words)
    names = []
    for word in re.finditer(_ASCII_WORD if words.isascii() else _WORD, words):
        is_name = re.search(r"[a-z][A-Z]|[_`$]|\(\)|[a-z]\.[a-z]{2}", word[0])
        if is_name and word[0].isascii():
            names.append(word.span())
        elif any(map(str.isalnum, word[0])):
            letters[word.start() : word.end()] = ["N" if is_name else "w", *["+"] * (len(word[0]) - 1)]
    for meaning, letter in _LETTERS.items():
        for start, end in spans(words, meaning):
            letters[start:end] = [letter, *[""] * (end - start - 1)]
            if letters[end : end + 1] == ["+"]:  # The rest of a word that the phrase cuts into is a word of its own.
                letters[end] = "w"
    for start, end in names:
        letters[start:end] = ["N", *[""] * (end - start - 1)]
    return "".join(letters).replace("+", "")
