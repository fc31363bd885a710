"""Blocks that are no part of the edit.

    Make it return early:      ```python ... ```    the edit
    You can call it like so:   ```python ... ```    would be appended to the file
    Then run:                  ```sh ... ```        would be too

Dropping a block that was meant loses part of the edit, while keeping one that was not usually ends in a doubt. So the
file speaks first: a block that shares lines with it stays. Then what the block is speaks, and the words come last.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from fapply.answer import paths
from fapply.answer.block import Block, Part
from fapply.answer.classify.siblings import Siblings, is_comparable
from fapply.answer.kinds import is_known_language, is_program, kind_of_file, kind_of_language
from fapply.answer.text import ANCHORED, Original, defined_by, has_cjk, head_of, is_english, is_telling
from fapply.errors import Refusal
from fapply.text.markers import comment_text, has_marker
from fapply.text.words import Meaning, says, spans, words_of

#: English turns of phrase, which add to the table of words.
_ORDERS = (
    r"(?i)\b(?:update[ds]?|change[ds]?|modify|put|define|declare|import|register|wrap|fix|becomes?|implement|export)\b"
)
_USAGE = (
    r"(?i)\b(?:callers?|call sites?|try it|test it|run this once|(?:check|verify) (?:it|that|this) with"
    r"|to (?:test|verify|check|try|confirm)|how to (?:use|call)"
    r"|(?:you|they|users|we) (?:can|could|would|may|will)\b.*\b(?:use|call|run|pass|write|do|test|invoke)"
    r"|(?:use|call|invoke|run)(?:ed|d)? (?:it |this |them )?(?:like|as follows|with)"
    r"|(?:clients?|consumers?)\b.* like this|(?:existing|old) calls|a call\b|your own \w+"
    r"|(?:in|from) your `[\w/]+\.\w+`"
    r"|your (?:app's )?(?:app|application|config|code ?base|project))"
)
#: What the edit makes possible, whichever verb follows.
_ENABLED = (
    r"(?i)\bcan now\b(?! add)|\bcan then\b.*\b(?:like (?:this|so)|as follows|with)\W*$"
    r"|\b(?:like |^)this (?:now|will|would|gets)\b|\bnow this works\b"
)
#: A program's name and its arguments, with none of the punctuation of code.
_WORDS_OF_COMMAND = r"[a-z][-\w]*(?: [-\w./=:]+)+"
_OUTPUT = (
    r"(?i)\b(?:(?:the|this) error(?: message)?(?: was| is)?\W*$|responds? with|(?:returns|gives|looks like)\W*$"
    r"|renders? as)"
)
_ERROR = r"(?:Uncaught )?[\w.]*(?:Error|Exception|Warning): |Traceback \(|(?i:(?:fatal )?error)(?:\[\w+\]| \w+)?: "
_FAILS = r"(?i)\b(?:error|exception|warning|message|(?:fail|crash|die)\w* with)(?: is| was| like(?: this)?)?\W*$"
_PLACES_IT = (
    r"(?i)^\W*(?:and|then|next|plus|likewise|similarly)\b"
    r"|\b(?:next to|beside|under|in `|here|there|too|also|itself|finally|lastly|needs?|gets|goes|same|instead"
    r"|end|start|inside|within|new (?:\w+ )?(?:is|are)\W*$|imports?|constants?|helpers?)\b"
)

_COMMAND = (
    r"(?:\$|>>>|(?:sudo|pip3?|npm|npx|yarn|pnpm|cargo|git|pytest|python3?|node|make|curl|cd|uv|brew|apt|apt-get|mvn"
    r"|terraform|kubectl|helm|gradle|flutter|docker|dotnet|bundle|composer|grep|sed|cat|chmod"
    r"|go (?:get|run|test|build|mod)))(?: (?![=(:.+*<|-]+ )|$)|\./\w"
)
_PLAIN_TEXT = ("text", "txt", "plain", "plaintext")
_DECLARES = r"\s*(?:(?:export|pub|public|private|protected|static|impl|#include|#define)\b|@)"
_TEST = r"\s*(?:(?:async )?def test_|func Test[A-Z]|(?:it|test|describe)[( ]['\"`]|@Test\b|\[(?:Fact|Test)\])"
#: A lead with fewer words than this ("And:") says too little to drop a block by.
SHORTEST_REMARK = 4


class Aside(NamedTuple):
    what: str
    #: Nobody would take the block for an edit, so leaving it out needs no warning.
    is_plain: bool = False


_A_COMMAND = Aside("a command", is_plain=True)


def why_call_is_aside(block: Block) -> Aside | None:
    if block.call and block.call.kind in ("shell", "look"):
        return _A_COMMAND if block.call.kind == "shell" else Aside("a call that changes nothing", is_plain=True)
    return None


def why_beside_hunks(block: Block, siblings: Siblings, original: Original) -> Aside | None:
    """A model that writes hunks gives its edits so. A plain block beside them is one only if it clearly is."""
    if not siblings.has_hunks or not original.exists:
        return None
    code = [line.strip() for line in block.lines if any(map(str.isalnum, line)) and not has_marker(line)]
    new = [line for line in code if not original.has(line) and line not in siblings.changed]
    is_lazy = any(map(has_marker, block.lines))
    if any(is_telling(line) and line in siblings.changed for line in code):
        is_own = len(new) > (0 if is_lazy else len(code) / 2) and (_orders(block.lead) or block.basis == "label")
        return None if is_own else Aside("a view of what the hunks change", is_plain=not new)
    if not new:  # With markers, old lines alone may show a removal or a move.
        return None if is_lazy or says(block.lead, "remove") else Aside("the code as it is", is_plain=True)
    if is_lazy or block.basis == "label" or _orders(block.lead) or original.fit(block.lines) >= ANCHORED:
        return None
    return _why_not_this_language(block, original) or Aside("an illustration beside the hunks")


def why_aside(block: Block, original: Original, siblings: Siblings, is_alone: bool) -> Aside | None:
    """What a snippet's block is, if it is not part of the edit."""
    if not block.fenced or block.basis == "label":
        return None
    if block.basis == "sentence":
        # "You can now use `app.py` like this" names the file too.
        return None if is_alone or original.share(block.lines) >= ANCHORED else _why_elsewhere(block, original)
    if why := _why_not_this_language(block, original):
        return why
    if _is_example_of_edit(block, original, siblings):
        return Aside("an example", is_plain=True)
    opens_old_block = block.lines[0].endswith("{") and original.lines.count(block.lines[0].strip()) == 1
    if is_alone or original.share(block.lines) >= ANCHORED or (opens_old_block and not says(block.lead, "example")):
        return None
    if why := _why_elsewhere(block, original):
        return why
    if any(map(has_marker, block.lines)):
        return None
    if _is_command(block, original):
        return _A_COMMAND
    if not block.language and is_program(original.path) and re.match(_ERROR, block.lines[0]):
        return Aside("an error message", is_plain=True)
    if why := _why_odd_one_out(block, original, siblings):
        return why
    if re.search(_ENABLED, block.lead) and not _says_any(block.lead, "remove", "replace", "rename", "move"):
        return None if original.definitions.intersection(map(defined_by, block.lines)) else Aside("an example")
    is_usage = not is_english(block.lead) and says(block.lead, "example") and _only_calls(block, original, siblings)
    return None if _orders(block.lead) and not is_usage else _why_only_shown(block, original, siblings)


def _why_odd_one_out(block: Block, original: Original, siblings: Siblings) -> Aside | None:
    """A block with none of the file's lines, whose fence lacks the language that those of the edit have."""
    own, languages = kind_of_file(original.path), siblings.languages - {"", *_PLAIN_TEXT}
    if own == "document" or not languages or block.language in languages or original.share(block.lines):
        return None
    if block.language and block.language not in _PLAIN_TEXT:
        kind = kind_of_language(block.language)
        is_other = not own and kind and kind != "diff" and kind not in map(kind_of_language, languages)
        is_other = is_other or (not kind and is_known_language(block.language) and is_program(original.path))
        return Aside(f"{block.language}, which this file is not", is_plain=kind == "shell") if is_other else None
    if re.match(_ERROR, block.lines[0]) or re.search(_FAILS, block.lead):
        return Aside("an error message", is_plain=True)
    is_code = any(line.rstrip().endswith(tuple(";{(,:)")) or " = " in line for line in block.lines)
    return None if is_code or _says_any(block.lead, "add", "replace") else Aside("in no language, unlike the edit")


def _is_example_of_edit(block: Block, original: Original, siblings: Siblings) -> bool:
    """Whether a block calls what the edit defines, as an example or on an object that neither has.

    It may have lines of the file too.
    """
    if not siblings.has_started or _orders(block.lead) or block.lines[0].startswith((" ", "\t")):
        return False
    if any(map(defined_by, block.lines)) or any(map(has_marker, block.lines)):
        return False
    calls = re.findall(r"(?:(\w+)\.)?(\w+)\(", "\n".join(block.lines))
    owners = [owner for owner, name in calls if name in siblings.defined]
    is_outside = any(owner and owner not in siblings.used and not original.holds(f"{owner}.") for owner in owners)
    return is_outside or (bool(owners) and says(block.lead, "example"))


def is_alternative(block: Block) -> bool:
    """Whether the block is offered in place of an earlier one. Numbered options are the user's to choose from."""
    for line in block.prose:
        title = re.sub(r"^\W+", "", line[:60])
        if any(
            not start and re.match(r"(?i) ?(?:[2-9b二]|two)(?![a-z\d])", title[end:])
            for start, end in spans(title, "option")
        ):
            message = "The answer offers several options for one file."
            raise Refusal("ambiguous", message, "Give only the one that you want.")
    lead = re.sub(r"^\W+", "", block.lead)
    return bool(re.match(r"(?i)or\b", lead)) or any(start == 0 for start, _ in spans(lead, "alternative"))


def is_superseded(part: Part, siblings: Siblings) -> bool:
    """Whether the last block, as the complete result, holds all that this one adds, or writes the file anew."""
    if part.block.call and siblings.ends_in_write:
        return True
    code = [line.strip() for line in part.added if line.strip() and not has_marker(line)] if siblings.recap else []
    return bool(code) and siblings.recap.issuperset(code)


def _says_any(lead: str, *meanings: Meaning) -> bool:
    return any(says(lead, meaning) for meaning in meanings)


def _orders(lead: str) -> bool:
    """Whether the lead asks for a change. In "修改后的用法示例" (usage after the change) it only speaks of one."""
    if _says_any(lead, "add", "remove", "replace", "rename", "move") or re.search(_ORDERS, re.sub("`[^`]*`", "", lead)):
        return True
    return not is_english(lead) and says(lead, "changed") and not _says_any(lead, "example", "output", "run", "after")


def _commands(block: Block) -> list[bool]:
    return [bool(re.match(_COMMAND, line)) for line in block.lines if line.strip() and line[0] != "#"]


def _why_not_this_language(block: Block, original: Original) -> Aside | None:
    kind, own = kind_of_language(block.language), kind_of_file(original.path)
    if kind == "shell" and own not in ("build", "document") and _runs_on(block, original):
        return _A_COMMAND
    if not kind or kind == own or (kind == "page" and _are_templates(block, original)):
        return None
    share, is_lazy = original.share(block.lines), any(map(has_marker, block.lines))
    is_foreign_shell = kind == "shell" and own not in ("build", None)
    if is_foreign_shell and _commands(block)[:1] == [True] and is_program(original.path):
        return _A_COMMAND
    if not is_lazy and share < ANCHORED and (kind == "output" or (is_foreign_shell and not share)):
        return Aside("a command or its output", is_plain=own != "document")
    if (
        own
        and kind != "diff"
        and not share
        and not _can_embed(own, kind, is_lazy)
        and not _is_embedded(block, original)
    ):
        return Aside(f"{block.language}, which this file is not")
    return None


def _is_embedded(block: Block, original: Original) -> bool:
    """Whether the block is a line of markup that the file has with fewer attributes, as an inline template does."""
    first = block.lines[0].strip()
    tags = (line for line in original.lines if line[0] == first[:1] == "<")
    return any(len(old := {*words_of(line)}) > 2 and old < {*words_of(first)} for line in tags)


def _are_templates(block: Block, original: Original) -> bool:
    """Whether both have tags such as `{% if %}`. Models fence a template as HTML, whatever it renders."""
    return "{%" in "".join(block.lines) and original.holds("{%")


def _runs_on(block: Block, original: Original) -> bool:
    """Whether the block starts with a command that is given this file, as in `bash -n setup.sh`."""
    name, first = "".join(paths.parts(original.path)[-1:]), block.lines[0]
    return (
        bool(name)
        and first.endswith((f" {name}", f"/{name}"))
        and comment_text(first) is None
        and not original.share(block.lines)
    )


def _can_embed(own: str, kind: str, is_lazy: bool) -> bool:
    if own == "page":
        return kind in ("script", "style") or (kind == "json" and is_lazy)
    return own == "document" or (
        is_lazy and {own, kind} in ({"script", "page"}, {"script", "json"}, {"build", "shell"})
    )


def _is_command(block: Block, original: Original) -> bool:
    kind, runs, commands = kind_of_language(block.language), says(block.lead, "run"), _commands(block)
    if kind == "shell" and not _orders(block.lead) and (all(commands) or runs):
        return True
    is_prompted = block.lines[0].startswith(">>> " if kind != "script" else "> ") or (
        not kind and block.lines[0].startswith("$ ")
    )
    is_words = all(re.fullmatch(_WORDS_OF_COMMAND, line) for line in block.lines)
    is_typed = not kind and ((all(commands) and (runs or is_program(original.path))) or (is_words and runs))
    return (is_prompted or is_typed) and not original.share(block.lines)


def _why_elsewhere(block: Block, original: Original) -> Aside | None:
    """Code that imports this file is not in it, and a file with no tests does not get its first one unannounced."""
    stem = re.escape("".join(paths.parts(original.path)[-1:]).partition(".")[0])
    for name in _names_imported(block, stem):
        if name in original.definitions or original.holds(f"const {name}") or says(block.lead, "example"):
            return Aside("code that imports this file", is_plain=not _orders(block.lead))
    attributes = re.findall(rf"\b{stem}\.(\w+)", "\n".join(block.lines)) if f"import {stem}" in block.lines else []
    if attributes and original.definitions.intersection(attributes):
        return Aside("code that imports this file")
    is_test = any(re.match(_TEST, line) for line in block.lines) and original.exists
    if is_test and not re.search(r"(?i)test|spec", original.path) and not original.has_line_like(_TEST):
        return Aside("a test, and this file has none")
    return None


def _names_imported(block: Block, stem: str) -> list[str]:
    """The first name in each of the block's imports from the module that the pattern `stem` names."""
    imports = rf"""from [\w.]*\b{stem} import (\w+)|(?:import|const) \W*(\w+).*["']\.[./\w-]*/{stem}(?:\.\w+)?["']"""
    matches = (re.match(imports, line[:200]) for line in block.lines if stem)
    return [found[1] or found[2] for found in matches if found]


def _why_only_shown(block: Block, original: Original, siblings: Siblings) -> Aside | None:
    kind, own, lead = kind_of_language(block.language), kind_of_file(original.path), block.lead
    is_text = block.language in _PLAIN_TEXT and is_program(original.path)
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
        _says_any(lead, "before", "after", "top", "bottom")
        if is_english(lead)
        else _says_any(lead, "top", "bottom") or (has_cjk(lead) and says(lead, "inside"))
    )
    if is_placed or re.search(_PLACES_IT, lead) or not _stands_apart(block, original, siblings):
        return None
    if not block.language and "" not in siblings.languages and siblings.has_started and is_program(original.path):
        return Aside("in no language, unlike the edit")
    is_remark = siblings.has_started and is_english(lead) and len(lead.split()) >= SHORTEST_REMARK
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
