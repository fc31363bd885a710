"""Tell a file's language from its text, for requests that carry no name.

Typical lines vote, and the grammars of the leaders break the tie. Votes alone would take a README full of examples for
Python, and grammars alone would take any prose for YAML.
"""

from __future__ import annotations

import re

from fapply.merge.plan import Source
from fapply.text.languages import LANGUAGES, language_of
from fapply.text.parsing import grammar_errors, parse, syntax_errors

#: A pattern that starts with a line break is found much faster than one with `^`. No class may run past its line.
_VOTERS = {
    "file" + language.files.split()[0]: re.compile("\n(?:" + language.cues.replace("[^", "[^\n") + ")", re.M)
    for language in LANGUAGES
    if language.cues
}

#: First lines that decide alone, because these files embed other languages.
_OPENERS = (
    ("file.php", re.compile(r"<\?php")),
    ("file.xml", re.compile(r"<\?xml|<svg|<Project")),
    ("file.vue", re.compile(r"<(?:template|script|style)\b")),
    ("file.html", re.compile(r"<(?:!doctype|html|head|body)\b", re.IGNORECASE)),
    ("file.json", re.compile(r'(?:\[\s*)*\{\s*"|\[[ \t\r]*\n\s*["\d]')),
    ("file.sh", re.compile(r"#!.*\b(?:ba|da)?sh\b")),
    ("file.py", re.compile(r"#!.*\bpython")),
    ("Dockerfile", re.compile(r"(?:(?:#|ARG ).*\n\s*)*FROM \S+(?: (?:AS|as) \S+)?\s*\n")),
)
_FENCE = re.compile(r"\n```")

#: Lines that vote, spread over the file, and how much of each is read: more changes no verdict.
_SAMPLE = 80
_LINE = 160
#: Any text has a few lines that look like some language.
_STRAY_SHARE = 0.03
#: A language this close to the leader's votes gets to show its parse, and at most so many do.
_CONTENDER_SHARE = 0.4
_CONTENDERS = 4
#: Grammars lag their languages, so when none parses cleanly the leader only yields to this share of its errors.
_CLEARLY_FEWER = 0.25


def sniff(text: str) -> str:
    """A file name that selects the text's language, or "" if none fits."""
    text = text.lstrip("\ufeff \t\r\n")
    for name, opener in _OPENERS:
        if opener.match(text, 0, _SAMPLE * _LINE):
            return name
    votes = _votes(text)
    ranked = sorted(votes, key=lambda name: -votes[name])
    contenders = [name for name in ranked[:_CONTENDERS] if votes[name] >= _CONTENDER_SHARE * votes[ranked[0]]]
    if contenders == ["file.toml"]:  # A module of constants has the same lines.
        contenders.append("file.py")
    fenced = _FENCE.search(text)
    if len(contenders) == 1 and not fenced:
        return contenders[0]
    errors: dict[str, int] = {}
    for name in contenders:
        if not language_of(name).grammar:
            if not errors:
                return name
        elif count := _syntax_errors(text, name):
            errors[name] = count
        else:
            return name
    if fenced:
        return "file.md"
    leader = contenders[0] if contenders else ""
    best = min(errors, key=errors.__getitem__, default="")
    return best if best and errors[best] < _CLEARLY_FEWER * errors[leader] else leader


def _votes(text: str) -> dict[str, int]:
    lines = [
        line
        for line in map(str.strip, text.split("\n"))
        if len(line) > 1 and not line.startswith(("* ", "//", "/*", "-- "))
    ]
    head, rest = lines[: _SAMPLE // 4], lines[_SAMPLE // 4 :]
    sample = "".join("\n" + line[:_LINE] for line in head + rest[:: len(rest) // _SAMPLE + 1])
    votes = {name: len(voter.findall(sample)) for name, voter in _VOTERS.items()}
    return {name: count for name, count in votes.items() if count > _STRAY_SHARE * sample.count("\n")}


def _syntax_errors(text: str, name: str) -> int:
    """The lines that the grammar cannot read."""
    lines = Source(text).lines
    if not syntax_errors(lines, name):
        return 0
    # A language's own parser stops at its first error, which does not tell how much of the text is wrong.
    return sum(map(len, grammar_errors(parse("\n".join(lines) + "\n", language_of(name).grammar), len(lines))))
