"""Blocks that are not for this file: commands, error messages, and code in another language or for another file.

    Then run:   ```sh
                pytest -k area
                ```

Taken for a snippet, that line would be appended to the file.
"""

from __future__ import annotations

import re

from fapply.answer import paths
from fapply.answer.block import Block
from fapply.answer.classify import Aside
from fapply.answer.classify.siblings import Siblings
from fapply.answer.kinds import is_known_language, is_plain_text, is_program, kind_of_file, kind_of_language
from fapply.answer.text import ANCHORED, Original, asks_for_change
from fapply.text.markers import comment_text, has_marker
from fapply.text.words import says, says_any, words_of

_COMMAND = (
    r"(?:\$|>>>|(?:sudo|pip3?|npm|npx|yarn|pnpm|cargo|git|pytest|python3?|node|make|curl|cd|uv|brew|apt|apt-get|mvn"
    r"|terraform|kubectl|helm|gradle|flutter|docker|dotnet|bundle|composer|grep|sed|cat|chmod"
    r"|go (?:get|run|test|build|mod)))(?: (?![=(:.+*<|-]+ )|$)|\./\w"
)
#: A program's name and its arguments, with none of the punctuation of code.
_WORDS_OF_COMMAND = r"[a-z][-\w]*(?: [-\w./=:]+)+"
_ERROR = r"(?:Uncaught )?[\w.]*(?:Error|Exception|Warning): |Traceback \(|(?i:(?:fatal )?error)(?:\[\w+\]| \w+)?: "
#: A lead that ends in announcing an error.
_FAILS = r"(?i)\b(?:error|exception|warning|message|(?:fail|crash|die)\w* with)(?: is| was| like(?: this)?)?\W*$"
_TEST = r"\s*(?:(?:async )?def test_|func Test[A-Z]|(?:it|test|describe)[( ]['\"`]|@Test\b|\[(?:Fact|Test)\])"
#: In words: an old tag with fewer is part of a new one by chance.
_TELLING_TAG = 3

A_COMMAND = Aside("a command", is_plain=True)
_AN_ERROR = Aside("an error message", is_plain=True)


def why_not_this_language(block: Block, original: Original) -> Aside | None:
    kind, own = kind_of_language(block.language), kind_of_file(original.path)
    if kind == "shell" and own not in ("build", "document") and _runs_on(block, original):
        return A_COMMAND
    if not kind or kind == own or (kind == "page" and _are_templates(block, original)):
        return None
    share, is_lazy = original.share(block.lines), any(map(has_marker, block.lines))
    is_foreign_shell = kind == "shell" and own not in ("build", None)
    if is_foreign_shell and _commands(block)[:1] == [True] and is_program(original.path):
        return A_COMMAND
    if not is_lazy and share < ANCHORED and (kind == "output" or (is_foreign_shell and not share)):
        return Aside("a command or its output", is_plain=own != "document")
    if own and kind != "diff" and not share and not (_can_embed(own, kind, is_lazy) or _is_embedded(block, original)):
        return Aside(f"{block.language}, which this file is not")
    return None


def _commands(block: Block) -> list[bool]:
    return [bool(re.match(_COMMAND, line)) for line in block.lines if line.strip() and line[0] != "#"]


def _is_embedded(block: Block, original: Original) -> bool:
    """Whether the block is a line of markup that the file has with fewer attributes, as an inline template does."""
    first = block.lines[0].strip()
    if not first.startswith("<"):
        return False
    new, olds = set(words_of(first)), (set(words_of(line)) for line in original.lines if line[0] == "<")
    return any(len(old) >= _TELLING_TAG and old < new for old in olds)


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


def why_not_code(block: Block, original: Original, siblings: Siblings) -> Aside | None:
    """What a block with no markers is, if its look or its fence sets it apart from the edit."""
    if _is_command(block, original):
        return A_COMMAND
    if not block.language and is_program(original.path) and re.match(_ERROR, block.lines[0]):
        return _AN_ERROR
    return _why_odd_one_out(block, original, siblings)


def _is_command(block: Block, original: Original) -> bool:
    kind, runs, commands = kind_of_language(block.language), says(block.lead, "run"), _commands(block)
    if kind == "shell" and not asks_for_change(block.lead) and (all(commands) or runs):
        return True
    prompts = "> " if kind == "script" else ">>> " if kind else (">>> ", "$ ")
    is_prompted = block.lines[0].startswith(prompts)
    is_words = all(re.fullmatch(_WORDS_OF_COMMAND, line) for line in block.lines)
    is_typed = not kind and ((all(commands) and (runs or is_program(original.path))) or (is_words and runs))
    return (is_prompted or is_typed) and not original.share(block.lines)


def _why_odd_one_out(block: Block, original: Original, siblings: Siblings) -> Aside | None:
    """A block with none of the file's lines, whose fence lacks the language that those of the edit have."""
    own, languages = kind_of_file(original.path), {one for one in siblings.languages if one and not is_plain_text(one)}
    if own == "document" or not languages or block.language in languages or original.share(block.lines):
        return None
    if block.language and not is_plain_text(block.language):
        kind = kind_of_language(block.language)
        is_other = not own and kind and kind != "diff" and kind not in map(kind_of_language, languages)
        is_other = is_other or (not kind and is_known_language(block.language) and is_program(original.path))
        return Aside(f"{block.language}, which this file is not", is_plain=kind == "shell") if is_other else None
    if re.match(_ERROR, block.lines[0]) or re.search(_FAILS, block.lead):
        return _AN_ERROR
    is_code = any(line.rstrip().endswith(tuple(";{(,:)")) or " = " in line for line in block.lines)
    is_asked = says_any(block.lead, "add", "replace") and not says(block.lead, "output")
    return None if is_code or is_asked else Aside("in no language, unlike the edit")


def why_elsewhere(block: Block, original: Original) -> Aside | None:
    """Code that imports this file is not in it, and a file with no tests does not get its first one unannounced."""
    stem = re.escape("".join(paths.parts(original.path)[-1:]).partition(".")[0])
    for name in _names_imported(block, stem):
        if name in original.definitions or original.holds(f"const {name}") or says(block.lead, "example"):
            return Aside("code that imports this file", is_plain=not asks_for_change(block.lead))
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
