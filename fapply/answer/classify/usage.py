"""Blocks in the file's own language that only show the edit in use, or what it prints.

    You can call it like so:   ```python
                               area(2.5)
                               ```

Taken for a snippet, that call would be appended to the file.
"""

from __future__ import annotations

import re

from fapply.answer.block import Block
from fapply.answer.classify import Aside
from fapply.answer.classify.siblings import Siblings, is_comparable
from fapply.answer.kinds import is_plain_text, is_program, kind_of_file, kind_of_language
from fapply.answer.text import Original, asks_for_change, defined_by, has_cjk, head_of, is_english
from fapply.text.markers import comment_text, has_marker
from fapply.text.words import says, says_any, words_of

#: English turns of phrase, which add to the table of words.
_USAGE = (
    r"(?i)\b(?:callers?|call sites?|try it|test it|run this once|(?:check|verify) (?:it|that|this) with"
    r"|to (?:test|verify|check|try|confirm)|how to (?:use|call)"
    r"|(?:you|they|users|we) (?:can|could|would|may|will)\b.*\b(?:use|call|run|pass|write|do|test|invoke)"
    r"|(?:use|call|invoke|run)(?:ed|d)? (?:it |this |them )?(?:like|as follows|with)"
    r"|(?:clients?|consumers?)\b.* like this|(?:existing|old) calls|a call\b|your own \w+"
    r"|(?:in|from) your `[\w/]+\.\w+`"
    r"|your (?:app's )?(?:app|application|config|code ?base|project))"
)
#: What the edit makes possible, whichever verb follows, and what is said to be no part of it.
_ENABLED = (
    r"(?i)\bcan now\b(?! add)|\bcan then\b.*\b(?:like (?:this|so)|as follows|with)\W*$"
    r"|\b(?:like |^)this (?:now|will|would|gets)\b|\bnow this works\b"
    r"|\b(?:don't|do not|no need to) add (?:it|this) to (?:the|your) \w+\)"
)
_OUTPUT = (
    r"(?i)\b(?:(?:the|this) error(?: message)?(?: was| is)?\W*$|responds? with|(?:returns|gives|looks like)\W*$"
    r"|renders? as)"
)
_PLACES_IT = (
    r"(?i)^\W*(?:and|then|next|plus|likewise|similarly)\b"
    r"|\b(?:next to|beside|under|in `|here|there|too|also|itself|finally|lastly|needs?|gets|goes|same|instead"
    r"|end|start|inside|within|new (?:\w+ )?(?:is|are)\W*$|imports?|constants?|helpers?)\b"
)
_DECLARES = r"\s*(?:(?:export|pub|public|private|protected|static|impl|#include|#define)\b|@)"
#: A lead with fewer words than this ("And:") says too little to drop a block by.
_SHORTEST_REMARK = 4


def is_example_of_edit(block: Block, siblings: Siblings) -> bool:
    """Whether a block is called an example, and calls what the edit defines. It may have lines of the file too."""
    if asks_for_change(block.lead) or block.lines[0].startswith((" ", "\t")):
        return False
    if any(map(defined_by, block.lines)) or any(map(has_marker, block.lines)):
        return False
    called = re.findall(r"(?<!\w)(\w+)\(", "\n".join(block.lines))
    return says(block.lead, "example") and not siblings.defined.isdisjoint(called)


def why_usage(block: Block, original: Original, siblings: Siblings) -> Aside | None:
    """What a block is that has few of the file's lines and no markers, if the words do not ask for it."""
    if re.search(_ENABLED, block.lead) and not says_any(block.lead, "remove", "replace", "rename", "move"):
        return None if original.definitions.intersection(map(defined_by, block.lines)) else Aside("an example")
    is_usage = not is_english(block.lead) and says(block.lead, "example") and _only_calls(block, original, siblings)
    return None if asks_for_change(block.lead) and not is_usage else _why_only_shown(block, original, siblings)


def _why_only_shown(block: Block, original: Original, siblings: Siblings) -> Aside | None:
    kind, own, lead = kind_of_language(block.language), kind_of_file(original.path), block.lead
    is_text = is_plain_text(block.language) and is_program(original.path)
    is_tree = not kind and own != "document" and any(line.lstrip("│ ").startswith(("├─", "└─")) for line in block.lines)
    is_result = kind != own and (says(lead, "output") or re.search(_OUTPUT, lead))
    if (is_text and not original.share(block.lines)) or is_tree or is_result:
        return Aside("output", is_plain=True)
    if kind == own == "document":
        return None  # Text for a document has no calls to show, so "for example" only introduces it.
    # An example may well stand in a `main` of its own.
    if original.definitions.intersection(map(defined_by, block.lines)) - ({"main"} if says(lead, "example") else set()):
        return None
    if any(_sets_global(line, original) for line in block.lines):
        return None
    caption = comment_text(block.lines[0]) or ""
    if says(lead, "example") or re.search(_USAGE, lead) or (len(caption) < 30 and says(caption, "example")):
        return Aside("an example", is_plain=_only_calls(block, original, siblings))
    is_placed = (
        says_any(lead, "before", "after", "top", "bottom")
        if is_english(lead)
        else says_any(lead, "top", "bottom") or (has_cjk(lead) and says(lead, "inside"))
    )
    if is_placed or re.search(_PLACES_IT, lead) or not _stands_apart(block, original, siblings):
        return None
    if not block.language and "" not in siblings.languages and siblings.has_started and is_program(original.path):
        return Aside("in no language, unlike the edit")
    is_remark = siblings.has_started and is_english(lead) and len(lead.split()) >= _SHORTEST_REMARK
    return Aside("an example") if is_remark or _only_calls(block, original, siblings) else None


def _sets_global(line: str, original: Original) -> bool:
    """Whether the line declares a name that the file declares in the same way, at its margin."""
    declared = re.match(r"(?:export |pub |static |[A-Z_]{3,} ?[:=]).{0,100}?(?<= =)", line)
    return declared is not None and original.holds(f"\n{declared[0]}")


def _stands_apart(block: Block, original: Original, siblings: Siblings) -> bool:
    """Whether the block stands beside an edit, defines nothing, is like no line of the file, and none needs it."""
    code = [line.strip() for line in block.lines if any(map(str.isalnum, line))]
    if not siblings.used or not code or any(defined_by(line) or re.match(_DECLARES, line) for line in code):
        return False
    if not original.exists or any(head_of(line) in original.heads for line in block.lines if is_comparable(line)):
        return False
    bound = {name for line in code for name in re.findall(r"(?:import|use) .*|\w+(?= ?:?= )", line[:200])}
    return (set(words_of(" ".join(bound))) - original.words).isdisjoint(siblings.used)


def _only_calls(block: Block, original: Original, siblings: Siblings) -> bool:
    """Whether the block, at the outermost level, calls what the file or the edit defines. That needs no words."""
    if block.lines[0].startswith((" ", "\t")) or re.match(
        r"(?:const |final )?[A-Z_]{2,} ?[:=]|module\.", block.lines[0]
    ):
        return False
    called = set(re.findall(r"(?<!\w)(\w+)\(|<([A-Z]\w+)", "\n".join(block.lines)))
    reads_new = not siblings.defined.isdisjoint(re.findall(r"\w\.(\w+)", "\n".join(block.lines)))
    return reads_new or any(
        name in original.definitions or name in siblings.defined for names in called for name in names
    )
