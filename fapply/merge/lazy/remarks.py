"""Comments that direct an edit: `# removed parse_old`, `// add this after the imports`.

They are obeyed and not written. `// Remove stale entries before saving` describes the program, and is written.
"""

from __future__ import annotations

import re
from typing import Literal

from fapply.merge.lazy.hunks import NEW_LINE, Gap, Line
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.shapes import names_of
from fapply.text.indentation import margin_of
from fapply.text.markers import comment_text
from fapply.text.words import Meaning, says, says_any, spans

#: `gone` states a removal, `remove` may ask for one or describe the program, and `narrate` only points.
Kind = Literal["gone", "remove", "narrate"]

_THING = (
    r"(?:helper|method|function|import|include|line|field|propert|constant|class|test|case|rule|route|block|check|entr"
    r"|key|option|prop|param|argument|variable|definition|declaration|code|section|statement|attribute|type|handler"
    r"|component|hook|getter|setter|constructor|signature|call|export|state|style|variant|branch|decorator|marker)\w{0,3}\b"
)
_VERB = r"(?:add|insert|replace|update|change|modify|put|place|append|rename|move|swap|paste|wrap|extend|edit)"
_ORDER = r"(?:(?:and|also|then|now|finally|next|first|step \d+|\d+)[.:,)]? )*"
_BESIDE = r"(?:right |just )?(?:after|before|above|below|inside|near|next to|at the (?:top|end|bottom|start))\b"
# These patterns are compiled on first use: most snippets have no new comment.
_GONE = "(?i)" + "|".join(
    (
        r"^(?:\w+: )?(?:removed|deleted|dropped)\b(?! (?:from|in|by|when|on|items?|entries)\b)",
        r"\b(?:removed|deleted|dropped|is gone|are gone)(?: (?:entirely|completely|here|from here|as well|too))?[.)]*$",
        r"\b(?:removed|deleted)(?: in favou?r of |, |; |: | [-–—(]| as it| since it)",
        r"\bno longer (?:\w+ here|needed|used)(?:, (?:remove|delete) (?:it|them))?[.)]*$",
        r"\bmoved (?:to|into|below|above|after|before|up|down|out|from here)\b",
    )
)
#: `once the lock is removed` describes the program.
_HYPOTHETICAL = r"(?i)\b(?:be|being|not|never|once|when|if) "
_WAS_HERE = r"(?i)\b(?:used to be|was|were) here\b|\bya no\b|\bnicht mehr\b"
_REMOVE = rf"(?i){_ORDER}(?:remove|delete|drop|get rid of)\b"
#: Words by which a comment speaks of the text of the file, and not of the program's data.
_POINTS = rf"(?i)\b(?:{_THING}|entirely|completely|here|unused|old\b|this\b)"
#: Comments that tell the reader where or how to make the edit.
_NARRATIONS = (
    rf"{_VERB} (?:this|these|the following|(?:a |the )?new)(?:(?: \S+){{0,2}} {_THING}| {_BESIDE}| (?:at|to the) |:?$)",
    rf"{_VERB} (?:{_BESIDE}|to (?:the |your )?(?:existing )?(?:imports|top|end)\b)",  # add after the imports
    rf"{_VERB}\b.* (?:here|(?:with|to) (?:this|these|the following)|in the same way|instead|accordingly):?$",
    rf"{_VERB}\b.* (?:the new (?:\w+ )?{_THING}|here, (?:before|after)\b)",  # change this to use the new prop
    rf"{_VERB}\b.* (?:with|to|as follows|like this):$",
    r"moved (?:here|up|down)\b.*|(?:renamed from|was|formerly):? \S+$|replaces (?:the |`|(?-i:[a-z]+[A-Z_]))",
    r"(?:change|replace|rename|update)\b.* (?:from|with|to) .*:$",  # change the type from A to B:
    r"(?:update|modify|replace|change) (?:the |your )?(?:existing )?\S+ (?:method|function|class|signature):?$",
    rf"replace the (?:old|existing|current)\b.*{_THING}|replaces .*\bold\b",
    r".*\b(?:replaced by|becomes?) (?:just )?this(?: one)?:$",
    rf"add this (?!to\b)|same (?:change|edit)\b|\w+ this {_THING}:$|\w+ the new .* here$",
    rf"(?:in|inside|within|after|before|under|at the (?:top|end|bottom) of) .{{1,50}}?[,:] {_VERB}\b",  # in f, add
    rf"(?:in|inside|within) (?:the |class |def )?[\w.`]+(?:\(\))?`?(?: {_THING})?:$",  # in class Order:
    r"(?:in|inside|within) [\w.`]+\(\)`?$",
    rf"(?:new|added|changed?|updated?|modified|edit): (?:{_VERB}|use)\b",
    r"(?-i:[A-Z]+_EDIT|EDIT_\d+)(?::|$)",  # The labels that Cursor's prompt gives to hunks.
    r"(?:<-+ *)?(?:new|added|changed|updated|modified)(?: (?:line|code|here|import))?:?$",
    rf"(?:step \d+|\d+)[.:)] (?=.*\b(?:{_VERB}|next to)\b).*(?:{_THING}|_|`|next to)",
)
_NARRATES = rf"(?i){_ORDER}(?:{'|'.join(_NARRATIONS)})"
#: Every narration has one of these. They spare other comments the largest pattern of the merger.
_CUES = (*_VERB[3:-1].split("|"), ":", "modified", "was", "formerly", "become", "same", "new", "next to", "()")
#: A comment at the end of a line that only points at it.
_POINTER = (
    r"(?i)(?:<-+|←|👈).*|\W*(?:add|change|update|and) this(?: \w+)?|(?-i:NEW|ADDED|CHANGED)\b.*"
    r"|(?:was|(?:renamed|changed) from|previously):? \S+|was: .*|was (?:\d|an? ).*|was [\w-]+: .*|replaces .*"
    r"|instead of \S+|renamed"
    r"|moved(?: \w+){0,8}"
    r"|(?:added|changed|new|nov[oa]|nuev[oa]|nouveau|nouvelle|neue[rs]?|нов(?:ый|ая|ое)) \w+"
    r"|antes (?:\w+ )?`.*`|add|renamed from \S+"
    r"|修?改[这此][里处行]|[这此][里处行]修?改了?"
    r"|(?:antes(?: era)?|было|vorher|avant):? \S+|(?:原来是|原为|之前是|元は|以前は) ?\S+"
)
#: One that says that all of its line is new.
_ADDS_LINE = r"(?i)\W*(?:add this(?: line)?|new line|新增|添加|新增一行)"
#: One that says to remove its line.
_STRIKES = r"(?i)\s(?:#|//|--) *(?:<-+|←)? *(?:(?:remove|delete) this(?: \w+)?|删除(?:这|此|该)一?行)$"
#: Any comment at the end of a line. Its words are in the group that matched.
_TRAILING = (
    r"\s+(?:(?:#(?![\da-fA-F]{3,8}\b)|//|-- ) ?(?P<line>(?:[^\"'`]|'[\w ]*'|`\w*`|\"[^\s\",()]+\")*)"
    r"|\{?/\*(?P<block>[^*]*)\*/\}?|<!--(?P<tag>[^>]*)-->)$"
)
_EDITS: tuple[Meaning, ...] = ("changed", "add", "replace", "rename", "move", "remove", "old")
#: In characters: longer lines, comments and labels are not read as remarks.
_LONGEST_LINE = 500
_LONGEST_REMARK = 200
_LONGEST_LABEL = 14
#: In characters: how much of a line's end is searched for `// remove this line`.
_LONGEST_STRIKE = 80
#: In words: a comment this short, such as `old loop removed`, does not describe the code below it.
_TERSE = 3
#: A comment speaks of old code if it has so many words of the file, of so many letters, that the snippet lacks.
_MANY_WORDS, _SHORTEST_WORD = 3, 4
#: A script is foreign to a file that has less than this share of a comment's letters.
_NATIVE = 0.25


def without_pointer(line: str, outline: Outline) -> list[str]:
    """The line without a trailing `// <-- add this` or `# 新增`. One that says what it replaces becomes a remark."""
    found = re.search(_TRAILING, line) if len(line) < _LONGEST_LINE and re.search("[#/]|--", line) else None
    if not found or not found.lastgroup or outline.language.prose:
        return [line]
    text = found[found.lastgroup].strip()
    tells_user = _is_foreign(text, outline) and _speaks_of_editing(text)
    points = tells_user or re.fullmatch(_POINTER, text) or _is_label(text)
    if not points or found[0].strip() in outline.source.text:
        return [line]
    old = re.search(r"\b(?:was|renamed from|previously|replaces|instead of|было|vorher):? `?([\w.]+)(?:\(\))?`?$", text)
    code, comment = line[: found.start()], f"{margin_of(line)}// "
    former = re.sub(r"^was:? |`", "", text)
    if former != text and (quoted := outline.places.keys() & (former, f"{former};")):
        return [f"{comment}removed `{min(quoted)}`", code]
    if old:
        return [f"{comment}renamed from `{old[1]}`", code]
    if re.fullmatch(_ADDS_LINE, text):
        return [comment + NEW_LINE, code]
    return [comment + text, code] if tells_user and says(text, "replace") else [code]


def struck_out(line: str) -> str | None:
    """The code of a line that ends in `// remove this line`."""
    end = line[-_LONGEST_STRIKE:]
    found = re.search(_STRIKES, end) if " this" in end.lower() or "删除" in end else None
    return line.removesuffix(found[0]) if found else None


def without_remarks(items: list[Line | Gap], outline: Outline) -> list[Line | Gap]:
    """Hang each comment that directs the edit on the item below it."""
    texts = [_words_of(item, outline) for item in items]
    kinds = [_kind_in_place(items, texts, index, outline) if text else None for index, text in enumerate(texts)]
    narrated = "narrate" in kinds
    kept: list[Line | Gap] = []
    remarks: list[str] = []
    blanks = 0
    for item, text, kind in zip(items, texts, kinds, strict=True):
        if text and kind == "narrate" and isinstance(item, Line) and _only_names_old_code(text):
            item = Gap("marker", item.indent, item.row, item.blanks, item.text)
        elif text and (kind or (narrated and _may_narrate(text))):
            blanks = max(blanks, item.blanks)
            remarks.append(text)
            continue
        under_header = bool(remarks and kept) and isinstance(kept[-1], Line) and kept[-1].shape.opens
        above_closer = bool(remarks) and isinstance(item, Line) and item.shape.closes
        if not above_closer:
            item.blanks = blanks if under_header else max(blanks, item.blanks)
        item.remarks = tuple(remarks)
        kept.append(item)
        remarks, blanks = [], 0
    return kept


def _words_of(item: Line | Gap, outline: Outline) -> str | None:
    """The words of a new comment that could direct the edit, which documentation never does."""
    if isinstance(item, Gap) or item.known or item.shape.net or len(item.key) > _LONGEST_REMARK:
        return None
    if item.key[0] == "*" or item.key[:3] in ('"""', "'''", "///", "/**", "//!"):
        return None
    if outline.language.prose and (aside := re.fullmatch(r"\[((?:removed|deleted) [^\]]+)\]", item.key, re.IGNORECASE)):
        return f"({aside[1]})"
    commented = item.shape.job == "comment" or item.key.startswith(".. " if outline.language.prose else ("//", "{# "))
    return comment_text(item.key) if commented else None


def _kind_in_place(items: list[Line | Gap], texts: list[str | None], index: int, outline: Outline) -> Kind | None:
    """What a comment does, judged by its neighbours too. `texts` holds the words of each item that may be a remark."""
    line, above, below = items[index], items[index - 1], items[index + 1]
    text = texts[index] or ""
    kind = _kind_of(text, outline)
    if kind in (None, "narrate") or _is_foreign(text, outline):
        return kind
    for neighbour, other, apart in ((above, texts[index - 1], line.blanks), (below, texts[index + 1], below.blanks)):
        if not apart and isinstance(neighbour, Line) and other and not _kind_of(other, outline):
            return None  # It is part of a longer comment.
    if kind == "remove" and isinstance(above, Line) and not above.known and above.shape.opens:
        return None  # A new block has nothing to remove.
    stands_alone = isinstance(below, Gap) or below.blanks or below.shape.closes
    introduces_code = isinstance(below, Line) and not below.known
    others = [item for item in items if isinstance(item, Line) and item is not line]
    return kind if stands_alone or _means_old_code(text, kind, introduces_code, others, outline) else None


def _means_old_code(text: str, kind: Kind | None, introduces_code: bool, others: list[Line], outline: Outline) -> bool:
    """Whether a comment on removing, directly above code, is about the file and not about what that code does."""
    shown = {name for line in others for name in names_of(line.key)}
    names_hidden_member = any(name not in shown and outline.source.structure.named(name) for name in names_of(text))
    has_identifier = bool(re.search(r"[a-z][A-Z]|\w_|_\w|`", text))
    points, aside = bool(re.search(_POINTS, text)), text.startswith("(")
    if kind == "gone" and introduces_code and not text.isascii() and not has_identifier and not aside:
        return False  # The file has comments in this script, and such a verb is the title of what follows.
    if kind == "gone":
        terse = text[: len("REMOVE")].isupper() or len(text.split()) <= _TERSE
        old_words = [name for name in names_of(text) if name in outline.uses and name not in shown]
        names_old_code = sum(len(name) >= _SHORTEST_WORD for name in old_words) >= _MANY_WORDS
        return names_hidden_member or has_identifier or points or terse or aside or names_old_code
    if points:
        return names_hidden_member or aside or not introduces_code
    return has_identifier and names_hidden_member and not introduces_code


def _kind_of(text: str, outline: Outline) -> Kind | None:
    """What a comment does, judged by its words alone."""
    if text.startswith("removed `"):
        return "gone"
    aside = text.startswith("(") and text.rstrip(".").endswith(")")
    text = text.strip(". ").removeprefix("(")
    if aside and (kind := _kind_of_aside(text)):
        return kind
    if _is_foreign(text, outline):
        return "gone" if says(text, "remove") else "narrate" if _speaks_of_editing(text) else None
    if re.match(_REMOVE, text):
        return "remove"
    if (any(map(text.lower().__contains__, _CUES)) and re.match(_NARRATES, text)) or _is_label(text):
        return "narrate"
    return "gone" if _states_removal(text) else None


def _kind_of_aside(text: str) -> Kind | None:
    """A comment in parentheses speaks to the reader of the answer, so any word on editing is enough."""
    if says(text, "remove") or "no longer" in text:
        return "gone"
    changes = says_any(text, "move", "replace", "rename") and not re.search(_GONE, text)
    return "narrate" if changes or re.search(_WAS_HERE, text) else None


def _states_removal(text: str) -> bool:
    """Whether the comment says that something is gone, in English or in a few words of another language."""
    if re.search(_GONE, text) and not re.search(_HYPOTHETICAL, text):
        return True
    short = len(text.split()) <= _TERSE + 1
    return short and not re.search("(?i)remov|delet|drop", text) and says(text, "remove")


def _is_foreign(text: str, outline: Outline) -> bool:
    """Whether the comment is in a script that the file does not use, and so speaks to the user alone."""
    letters = re.findall(r"[^\W\d\x00-\x7f]", text) if not text.isascii() else ()
    return bool(letters) and sum(letter in outline.source.text for letter in letters) < _NATIVE * len(letters)


def _only_names_old_code(text: str) -> bool:
    """Whether a remark in another script says "existing", and nothing of a change. Then it stands for that code."""
    return not text.isascii() and [meaning for meaning in _EDITS if says(text, meaning)] == ["old"]


def _speaks_of_editing(text: str) -> bool:
    return says_any(text, *_EDITS)


def _is_label(text: str) -> bool:
    """Whether the comment is one word such as `new` or `geändert`, or starts with it in capitals before a colon."""
    word, colon, _ = text.strip("<-= ").partition(":")
    if len(word) > _LONGEST_LABEL or (colon and not word.isupper()) or word.lower().startswith("fix"):
        return False
    return spans(word, "changed") == [(0, len(word))]


def _may_narrate(text: str) -> bool:
    """Whether a comment directs the edit, given that another in the same snippet surely does."""
    return bool(re.match(rf"(?i)(?:(?:and|also|then|now|finally|step \d+)[.:,]? )*{_VERB}\b|step \d|.* here:?$", text))
