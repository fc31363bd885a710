"""Blocks that are no part of the edit.

    Make it return early:      ```python ... ```    the edit
    You can call it like so:   ```python ... ```    would be appended to the file
    Then run:                  ```sh ... ```        would be too

Dropping a block that was meant loses part of the edit in silence, while keeping one that was not usually ends in a
doubt. So a block is dropped only when its language or the words before it say so and the file does not say otherwise.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.answer.blocks import Block
from fapply.answer.edit import Hunk
from fapply.answer.kinds import is_program, kind_of_file, kind_of_language
from fapply.answer.text import ANCHORED, Original, head_of
from fapply.errors import Refusal
from fapply.text.markers import has_marker

#: Only the end of the prose introduces a block.
LEAD_LENGTH = 300

_EDIT_VERB = (
    r"\b(?:add|adds|insert|append|replace|update[ds]?|change[ds]?|modify|rewrite|put|define|declare|import|register"
    r"|remove|delete|rename|wrap|fix|becomes?|move|implement|export)\b"
)
_USAGE = (
    r"\b(?:for (?:example|instance)|e\.g\.|examples?|usage|callers?|call sites?|try it|test it|to (?:test|verify|check"
    r"|try|confirm)|(?:you|they|users|we) (?:can|could|would|may|will)\b.*\b(?:use|call|run|pass|write|do|test|invoke)"
    r"|(?:use|call|invoke|run)(?:ed|d)? (?:it |this |them )?(?:like|as follows|with)|how to (?:use|call)"
    r"|(?:existing|old) calls|a call\b|your (?:own |app's )?(?:app|application|config|code ?base|project))"
)
_OUTPUT = (
    r"\b(?:outputs?|prints?|printed|you(?:'ll| will| should) (?:now )?(?:see|get)|produces?|yields?|traceback"
    r"|(?:the|this) error(?: message)?(?: was| is)?\W*$|responds? with|returns\W*$|gives\W*$|renders? as)"
)
_COMMAND = (
    r"(?:\$|>>>|(?:sudo|pip3?|npm|npx|yarn|pnpm|cargo|git|pytest|python3?|node|make|curl|cd|uv|brew|apt|apt-get|mvn"
    r"|docker|dotnet|bundle|composer|grep|sed|cat|chmod|go (?:get|run|test|build|mod)))(?: (?![=(:.+*<|-]+ )|$)|\./\w"
)
_RUN = r"\b(?:run|rerun|execute|install|rebuild|restart|invoke|call)\b"
#: Words that say where a block goes, or that the file needs it.
_PLACES_IT = (
    r"^\W*(?:and|then|next|plus|likewise|similarly)\b"
    r"|\b(?:top|bottom|end|start|after|before|above|below|inside|within|next to|beside|under|in x|here|there|too|also"
    r"|itself|finally|lastly|needs?|gets|goes|same|instead|new (?:\w+ )?(?:is|are)\W*$|imports?|constants?|helpers?)\b"
)
_DEFINES = (
    r"\s*(?:(?:export|pub|public|private|protected|static|def|async def|async function|function|func|fn|fun|impl|class"
    r"|struct|enum|interface|type|trait|#include|#define)\b|@)"
)
#: A lead with fewer words than this ("And:") says too little to drop a block by.
SHORTEST_REMARK = 4
_TEST = r"\s*(?:(?:async )?def test_|func Test[A-Z]|(?:it|test|describe)[( ]['\"`]|@Test\b|\[(?:Fact|Test)\])"
_ALTERNATIVE = (
    r"^\W*(?:alternative(?:ly)?\b|or\b|if you(?:'d| would)? (?:prefer|rather)|another (?:option|way|approach))"
)
_OPTION = r"(?m)^\W*(?:option|approach|alternative|solution|variant) (?:[2-9]|b|two)\b"
_RECAP = r"\b(?:complete|full|whole|entire|final|together|resulting)\b"


def lead(block: Block) -> str:
    """The last sentence before a block."""
    line = next((line for line in reversed(block.prose) if line.strip()), "")[-LEAD_LENGTH:]
    sentences = re.split(r"(?<=[.!?]) +(?=[A-Z])", line.strip())
    return re.sub(r"`[^`]*`", "X", sentences[-1]).lower()


def why_aside(block: Block, original: Original, is_labelled: bool, is_alone: bool) -> str | None:
    """What a snippet's block is, if it is not part of the edit."""
    if not block.fenced or is_labelled:
        return None
    words, share = lead(block), original.share(block.lines)
    is_lazy = any(map(has_marker, block.lines))
    kind, own = kind_of_language(block.language), kind_of_file(original.path)
    orders = bool(re.search(_EDIT_VERB, words))
    is_anchored = is_lazy or share >= ANCHORED
    commands = [bool(re.match(_COMMAND, line)) for line in block.lines if line.strip() and line[0] != "#"]
    is_foreign_shell = kind == "shell" and own not in ("shell", "build", None)
    if is_foreign_shell and commands[:1] == [True] and is_program(original.path):
        return "a command"
    if not is_anchored and (kind == "output" or (is_foreign_shell and not share)):
        return "a command or its output"
    if kind and own and kind not in (own, "diff") and not share and not _can_embed(own, kind, is_lazy):
        return f"{block.language}, which this file is not"
    if is_alone or share >= ANCHORED:
        return None
    if why := _why_elsewhere(block, original):
        return why
    if is_lazy:
        return None
    runs = bool(re.search(_RUN, words))
    if kind == "shell" and not orders and (all(commands) or runs):
        return "a command"
    is_prompted = block.lines[0].startswith(">>> ") or (not kind and block.lines[0].startswith("$ "))
    if not share and (is_prompted or (not kind and all(commands) and (runs or is_program(original.path)))):
        return "a command"
    return None if orders else _why_only_shown(block, original, words)


def _why_elsewhere(block: Block, original: Original) -> str | None:
    """Code that imports this file is not in it, and a file with no tests does not get its first one unannounced."""
    stem = re.escape(original.path.replace("\\", "/").rpartition("/")[2].partition(".")[0])
    imports = rf"""from [\w.]*\b{stem} import (\w+)|(?:import|const) \W*(\w+).*["']\.[./\w-]*/{stem}(?:\.\w+)?["']"""
    for line in block.lines:
        found = re.match(imports, line[:200]) if stem else None
        if found and re.search(rf"\b(?:def|class|function|const) {found[1] or found[2]}\b", original.text):
            return "code that imports this file"
    is_test = re.search(r"\b(?:tests?|specs?)\b", lead(block)) and any(re.match(_TEST, line) for line in block.lines)
    if is_test and original.exists and not re.search(r"(?i)test|spec", original.path):
        return None if any(re.match(_TEST, line) for line in original.lines) else "a test, and this file has none"
    return None


def _why_only_shown(block: Block, original: Original, words: str) -> str | None:
    kind, own = kind_of_language(block.language), kind_of_file(original.path)
    is_plain = block.language in ("text", "txt", "plain", "plaintext") and is_program(original.path)
    is_drawing = (
        not kind and own != "document" and any(line.lstrip("│ ").startswith(("├─", "└─")) for line in block.lines)
    )
    if (is_plain and not original.share(block.lines)) or is_drawing or (re.search(_OUTPUT, words) and kind != own):
        return "output"
    is_titled = re.match(r"\s*(?:#|//|--) ?(?:example|usage)\b", block.lines[0], re.I)
    defines = any(
        re.match(r"\s*(?:def|class|function|func|fn|fun) ", line) and original.has(line) for line in block.lines
    )
    return "an example" if (is_titled or re.search(_USAGE, words)) and not defines else None


def illustrates(block: Block, earlier: Sequence[str], original: Original) -> bool:
    """Whether a block after the edit only shows it in use: nothing orders or places it, and nothing needs it."""
    words = lead(block)
    if not earlier or len(words.split()) < SHORTEST_REMARK or re.search(f"{_EDIT_VERB}|{_PLACES_IT}", words):
        return False
    code = [line.strip() for line in block.lines if any(map(str.isalnum, line))]
    if not code or any(has_marker(line) or re.match(_DEFINES, line) for line in block.lines):
        return False
    if not original.exists or any(head_of(line) in original.heads for line in code):
        return False
    bound = {name for line in code for name in re.findall(r"(?:import|use) .*|\w+(?= ?:?= )", line[:200])}
    unknown = set(re.findall(r"\w+", " ".join(bound))) - original.words
    # A name in a string or after a dot is a setting that the edit reads, and not one that the block must define.
    return unknown.isdisjoint(re.findall(r"""(?<![\w.'"])\w+""", "\n".join(earlier)))


def _can_embed(own: str, kind: str, is_lazy: bool) -> bool:
    if own == "page":
        return kind in ("script", "style", "json")
    return own == "document" or (
        is_lazy and {own, kind} in ({"script", "page"}, {"script", "json"}, {"build", "shell"})
    )


def is_alternative(block: Block) -> bool:
    """Whether the block is offered in place of an earlier one. Numbered options are the user's to choose from."""
    if re.search(_OPTION, "\n".join(block.prose).lower()):
        message = "The answer offers several options for one file."
        raise Refusal("ambiguous", message, "Give only the one that you want.")
    return bool(re.search(_ALTERNATIVE, lead(block)))


def shows_result(block: Block, hunks: Sequence[Hunk], original: Original) -> bool:
    """Whether a block has only lines that the file will have after these hunks, with new ones among them."""
    added = {text.strip() for hunk in hunks for sign, text in hunk.lines if sign == "+"}
    if not added:
        return False
    new = [line for line in block.lines if line.strip() and not original.has(line) and not has_marker(line)]
    return bool(new) and all(line.strip() in added for line in new) and not re.search(_EDIT_VERB, lead(block))


def is_recapped(added: Sequence[str], later: Block) -> bool:
    """Whether a later block, given as the complete result, holds all that an earlier one adds."""
    if later.format or not re.search(_RECAP, lead(later)) or any(map(has_marker, later.lines)):
        return False
    shown = {line.strip() for line in later.lines}
    code = [line.strip() for line in added if line.strip() and not has_marker(line)]
    return bool(code) and all(line in shown for line in code)
