"""Markers: text that stands for unchanged code.

`// ... other routes ...` and `# The rest stays the same` are markers. `// Existing entries stay unchanged unless the
remote one is newer` is a comment, and so is `// ... and then retry`. Only wording is judged here; whether the file
itself has that text is the merger's question.
"""

from __future__ import annotations

import re

_COMMENT = re.compile(
    r"""(?:\{\s*/\*+|/\*+|<!--|\{\#|<%\#|\{\{!-*|\(\*|//+!?|\#+(?![\w\[!])|--+(?!\w)|\*(?!\w)|;+|%+|\"\"\"|''')\s*
        (.*?)
        \s*(?:\*+/\s*\}|\*+/|-->|\#\}|%>|-*\}\}|\*\)|\"\"\"|''')?[,;]?$""",
    re.X,
)
_DOTS = r"(?:\.{3,}|…|\. \. \.)"
#: Cheap to test, and every marker has one of these.
_HINT = re.compile(
    r"\.\.\.|…|\. \. \.|same|change|modif|exist|rest\b|remain|before|as.is|untouched|omit|previous|other|original"
    r"|keep|stay|brevity|abbrev|as above|etc|old |current|leave|already|elided|snip|intact|they [wa]|it [wi]|不变|省略"
)
_CODE = (
    r"(?:code|file|module|class(?:es)?|functions?|methods?|imports?|includes?|constants?|bod(?:y|ies)|logic|content"
    r"|implementations?|definitions?|declarations?|fields?|propert(?:y|ies)|props|members?|attributes?|routes?|tests?"
    r"|cases?|handlers?|helpers?|styles?|rules?|config(?:uration)?|settings?|options?|sections?|lines?|components?"
    r"|variables?|exports?|types?|structs?|interfaces?|constructors?|getters?|setters?|docstrings?|comments?|docs?"
    r"|headers?|setup|markup|template|script|arg(?:ument)?s|param(?:eter)?s|hooks?|jsx|html|css|loop|block|stuff"
    r"|dependencies|endpoints?|rest|everything|signature)"
)
_KEPT = (
    r"(?:unchanged|untouched|unmodified|(?:the )?same(?: \w+)? as (?:before|above|original)|(?:the )?same|as before"
    r"|as[ -]is|as (?:they (?:were|are)|it (?:was|is))|intact|(?:omitted|elided)(?: for \w+)?|not (?:changed|modified)"
    r"|(?:do(?:es)?|did)(?: not|n['’]t) (?:change|need (?:any changes|to change))"
    r"|(?:needs? )?no changes?(?: needed| required)?"
    r"|nothing (?:to change|changes)(?: here)?)"
)
_OLD = r"(?:existing|other|remaining|previous|original|unchanged|rest of)"
_WHERE = r"(?: (?:go(?:es)? )?(?:here|below|above|follows?|continues?|from here(?: on)?))?"
#: Sentences that are markers with no dots at all.
_SENTENCE = (
    rf"(?i)(?:{_KEPT}|snip|as above|abbreviated|\w+ for brevity|(?:old|current) (?:code|implementation|logic)"
    rf"|.{{0,12}}(?:不变|省略)|(?:the )?same {_CODE}|no (?:other |further )?changes?(?: \w+ed)?(?: (?:to|in) .*)?"
    rf"|(?:keep |leave )?(?:all )?(?:the |your )?{_OLD} (?:\S+ ){{0,3}}?{_CODE}){_WHERE}"
)
_STAYS = rf"(?i)(.+?)[ ,:(–—-]+((?:remains?|stays?|is|are|left|kept) )*(?:exactly |all )?{_KEPT}{_WHERE}"
_SUBJECT = rf"(?i:\b{_CODE}\b)|[a-z][A-Z]|_|`|\$|\(\)"
#: Wording that is a marker's, if code is missing where it stands.
_WEAK = (
    rf"(?i)\b(?:{_KEPT}|stays?|remains?|kept|already have)\W*$|^\W*(?:all |the )*(?:{_OLD}|same)\b|{_DOTS}$"
    rf"|^(?:todo: )?(?:keep|leave) (?:the |all )?(?:{_OLD}|rest|everything)"
)
#: A clause explains behaviour, which a marker never does.
_CLAUSE = re.compile(
    r"\b(?:unless|if|when|whenever|so|because|until|while|must|should|whether|ensures?|check|verify|assert|since|will"
    r"|returns?|that|but)\b",
    re.I,
)
_CONTINUES = re.compile(r"(?:and|or|but|then|so|which|unless|except|otherwise|because|if)\b", re.I)
_ELIDES = rf"(?i)\b(?:{_OLD}|{_KEPT}|more|etc|so on)\b"
_INLINE = re.compile(rf"\{{\s*/\*.*?\*/\s*\}}|/\*.*?\*/|<!--.*?-->|{_DOTS} ?{_OLD} [\w ]+?{_DOTS}")
_TRAILING = re.compile(r"\s+(?:#|//|--)\s.*$")
#: Dots in place of a bracket's content or of a body, which spread syntax and variadics never are.
_HOLE = re.compile(rf"(?<=[(\[{{,:>=])\s*{_DOTS}\s*(?=[)\]}},<;]|$)")


def comment_text(line: str) -> str | None:
    """The words of a line that is one comment, in any language's syntax."""
    line = line.strip()
    found = _COMMENT.match(line if len(line) < 400 else line[:300])
    return found[1] if found else None


def is_marker(line: str) -> bool:
    """Whether the line is nothing but a marker. Bare dots are not judged here: in Python they are code."""
    if len(line) > 300 or not _HINT.search(line.lower()):
        return False
    text = comment_text(line)
    if text is not None:
        return _says_kept(comment_text(text) or text)
    text = line.strip()
    if re.fullmatch(r"pass\s+#.*", text):
        return _says_kept(text.partition("#")[2])
    if re.fullmatch(rf"{_DOTS}\s+(?:#|//).*", text):
        return _says_kept(re.sub(r"#|//", "", text))
    dotted = re.fullmatch(rf"[\[(<{{]?\s*{_DOTS}(?: (.*?)|(.*?){_DOTS})\s*[\])>}}]?,?|\[{_DOTS}\]", text)
    return dotted is not None and (dotted.lastindex is None or bool(re.search(_ELIDES, text)))


def continues(above: str, line: str) -> bool:
    """Whether a comment with no dots goes on with the sentence of the comment above it, and so is no marker."""
    first, second = comment_text(above), comment_text(line)
    if not first or not second or re.search(_DOTS, line) or above.split()[0] != line.split()[0] or is_marker(above):
        return False
    return len(first.split()) > 5 and first[-1] not in ".:!?" and not second[0].isupper()


def may_be_marker(line: str) -> bool:
    """Whether the line is a comment that is a marker only if code is missing where it stands."""
    text = comment_text(line) if len(line) <= 300 and _HINT.search(line.lower()) else None
    if text is None or line.lstrip().startswith(("*", '"""', "'''", "///")):
        return False
    if re.match(rf"(?i)\W*(?:keep|leave) .*\b{_KEPT}|{_DOTS} ?(?:the|your|all)\b", text):
        return True
    return not _CLAUSE.search(text) and bool(re.search(_WEAK, text))


def is_dots(line: str) -> bool:
    return bool(re.fullmatch(rf"\s*{_DOTS},?\s*", line))


def inline_marker(line: str) -> tuple[str, str] | None:
    """The code before and after a marker that stands inside a line, as in `f(/* same args */, x)`."""
    if len(line) > 500 or not ("(/*" in line or _HINT.search(line.lower())):
        return None
    for found in _INLINE.finditer(line):
        fills = line[: found.start()].endswith("(") and re.fullmatch(rf"/\* ?{_CODE} ?\*/\).*", line[found.start() :])
        if (fills or is_marker(found[0])) and not _quoted(line, found.start()):
            braces = found[0].startswith("{") and not re.search(r"(?<![=-])>\s*$", line[: found.start()])
            return line[: found.start()] + "{" * braces, "}" * braces + line[found.end() :]
    remark = _TRAILING.search(line)
    if remark and is_marker(remark[0]) and not _quoted(line, remark.start()):
        return hole(line[: remark.start()])
    return None


def hole(line: str) -> tuple[str, str] | None:
    """The code around bare dots that may stand for a bracket's content or a body, as in `def f(...):`."""
    for found in _HOLE.finditer(line) if "." * 3 in line or "…" in line else ():
        if not _quoted(line, found.start()):
            return line[: found.start()], line[found.end() :]
    return None


def without_remark(line: str) -> str:
    """The line without a trailing `# unchanged` or `// ... existing code ...`."""
    remark = _TRAILING.search(line) if "#" in line or "//" in line or "--" in line else None
    return line[: remark.start()] if remark and is_marker(remark[0]) and not _quoted(line, remark.start()) else line


def has_marker(line: str) -> bool:
    """Whether the line is a marker or holds one, as `def f(): ...  # unchanged` does."""
    return is_marker(line) or (comment_text(line) is None and inline_marker(line) is not None)


def _quoted(line: str, column: int) -> bool:
    strings = re.finditer(r""""(?:[^"\\]|\\.)*"?|`[^`]*`?|(?<![\w<&])[a-z]{0,2}'(?:[^'\\]|\\.)*'(?!\w)""", line)
    return any(string.start() < column < string.end() for string in strings)


def _says_kept(text: str) -> bool:
    text = text.strip("-=*[]<> ")
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1].strip()
    words = re.sub(_DOTS, " ", text).strip(" .()[]")
    leads, trails = re.match(_DOTS, text), re.search(rf"{_DOTS}$", text)
    if text == "etc.":
        return True
    if leads:
        return bool(trails or re.search(_ELIDES, words) or (len(words.split()) <= 4 and not _CONTINUES.match(words)))
    if trails and re.match(rf"(?:the |your |all |keep )*(?:{_OLD}|more|same)\b", words, re.I):
        return not _CLAUSE.search(words)
    if _CLAUSE.search(words):
        return False
    stays = re.fullmatch(_STAYS, words)
    if stays and (re.search(_SUBJECT, stays[1]) or (not stays[2] and len(stays[1].split()) == 1)):
        return True
    return bool(re.fullmatch(_SENTENCE, words))
