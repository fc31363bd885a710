"""New lines in the file's units, where the hunk's old lines do not say how to convert them.

 func main() {
+    run()          four spaces, in a file that is indented with tabs
 }
"""

from __future__ import annotations

from fapply.answer.edit import Hunk
from fapply.merge.diff.index import Index
from fapply.text.folding import folded
from fapply.text.indentation import TAB_WIDTHS, indent_of, indent_width, steps_in, tabbed, usual_step

#: A file has a width of its own when this share of its blocks keep to it.
HABIT = 0.9
#: A line this many columns further in than any old one is aligned with something, and not indented.
ALIGNED = 6

_STRING_OPENERS = ("`", '"""', "'''", "<<")
_NEEDS_TABS = ("makefile", ".mk", ".am", ".tsv")


def restyled(index: Index, hunk: Hunk) -> list[str]:
    """The hunk's added lines. Text in a string, and lines that are moved in or out on purpose, stay as written."""
    added = [text for sign, text in hunk.lines if sign == "+"]
    filled = [line for line in added if line.strip()]
    indents = {indent_of(line) for line in filled if not line.lstrip().startswith("*")} - {""}
    if not indents or index.language.prose or indents <= index.indents.keys():
        return added
    has_string = any(line.count(quotes) % 2 for line in hunk.new for quotes in _STRING_OPENERS)
    if has_string or set(map(folded, filled)) <= {folded(text) for sign, text in hunk.lines if sign == "-"}:
        return added
    if _has_space_after_sign(index, hunk, filled, indents):
        return [line.removeprefix(" ") for line in added]
    styles, own_styles = {indent[0] for indent in index.indents if indent}, {indent[0] for indent in indents}
    steps = steps_in(added)
    step, file_step = usual_step(steps), usual_step(index.steps)
    if styles == {"\t"} and own_styles == {" "}:
        width = step or next((width for width in TAB_WIDTHS if all(len(one) % width == 0 for one in indents)), 4)
        return [tabbed(indent_width(line, width), width) + line.lstrip(" \t") for line in added]
    if styles == {" "} and own_styles == {"\t"} and file_step and not index.source.path.lower().endswith(_NEEDS_TABS):
        return [indent_of(line).expandtabs(file_step) + line.lstrip(" \t") for line in added]
    is_habit = file_step and index.steps[file_step] >= HABIT * index.steps.total()
    has_own_step = styles == own_styles == {" "} and len(steps) == 1 and step not in index.steps
    at_margin = not any(map(indent_of, hunk.old)) and not indent_of(filled[0])
    return [_rescaled(line, step, file_step) for line in added] if is_habit and has_own_step and at_margin else added


def _has_space_after_sign(index: Index, hunk: Hunk, filled: list[str], indents: set[str]) -> bool:
    """`+ code` leaves every line one column off, in a file that has no odd indentation."""
    if hunk.format == "search-replace" or any(len(indent) % 2 and " " in indent for indent in index.indents):
        return False
    deepest = max(map(len, map(indent_of, hunk.old)), default=0)
    is_off = all(line[0] == " " and (line[1:2] == "\t" or len(indent_of(line)) % 2) for line in filled)
    return is_off and any(len(indent) < deepest + ALIGNED for indent in indents)


def _rescaled(line: str, step: int, file_step: int) -> str:
    levels, rest = divmod(len(indent_of(line)), step)
    return " " * (levels * file_step + rest) + line.lstrip(" \t")
