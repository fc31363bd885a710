"""`+` and `-` lines in a snippet. Models put the sign in three ways, and each leaves another indentation:

    +    return total      before the line
    +   return total       in place of its first space
    +     return total     with a space after it

The file tells which it is, and whether these are signs at all and not bullets, operators or `--` comments.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from fapply.text.indentation import indent_of, steps_in, usual_step
from fapply.text.languages import language_of
from fapply.text.markers import is_dots, is_marker

#: A line's sign, which is " " if it has none, and its text.
Row = tuple[str, str]

#: The columns that a signed line may have to gain, likeliest first.
_SHIFTS = (0, 1, -1)


def read_signs(snippets: Sequence[Sequence[str]], file: Sequence[str], path: str) -> list[list[Row]] | None:
    """Each snippet's rows, with the signs' column taken off. None if the snippets do not use signs as a diff does."""
    if not any(line.lstrip()[:1] in ("+", "-") for lines in snippets for line in lines):
        return None
    reader = _Reader(file, path)
    indented = any(reader.proves_signs(lines, indented=True) for lines in snippets)
    if not indented and not any(reader.proves_signs(lines, indented=False) for lines in snippets):
        return None
    signed = [reader.aligned(reader.rows(lines, indented)) for lines in snippets]
    return signed if any(sign != " " for rows in signed for sign, _ in rows) else None


class _Reader:
    def __init__(self, file: Sequence[str], path: str) -> None:
        self.file, self.path = file, path.lower()
        self.language = language_of(path)
        self.exact = set(map(str.rstrip, file))
        self.texts = set(map(str.strip, file)) - {""}
        #: A dash and a space start a list item here.
        self.has_lists = (
            self.language.prose
            or (self.language.data and self.language.offside)
            or any(text.startswith("- ") for text in self.texts if not self.language.grammar)
        )
        self.has_pluses = any(line.startswith("+") for line in file)

    @cached_property
    def step(self) -> int:
        return usual_step(steps_in(self.file)) or 2

    def proves_signs(self, lines: Sequence[str], indented: bool) -> bool:
        """Whether a line can only be read as signed: with the sign at the margin, or else after some indentation."""
        if self.path.endswith((".diff", ".patch")):
            return False
        above = ""
        for line, below in zip(lines, [*lines[1:], ""], strict=False):
            text = line.strip()
            if text[:1] in ("+", "-") and text not in self.texts and indented == (line[0] != text[0]):
                if text[0] == "-" and self._is_removal(text, above, below, indented):
                    return True
                if text[0] == "+" and self._is_addition(text) and (not indented or self._is_no_operator(text, above)):
                    return True
            above = text if text and not text.startswith(self.language.comments) else above
        return False

    def _is_removal(self, text: str, above: str, below: str, indented: bool) -> bool:
        """`- name` may make an old line a list item, and `-offset,` may negate one."""
        if text[1:].strip() not in self.texts or not any(map(str.isalnum, text)):
            return False
        is_replaced = below.lstrip().startswith("+")
        if self.has_lists and re.match(r"- [^\s-]", text):
            return is_replaced
        return is_replaced or not indented or self._is_no_operator(text, above)

    def _is_addition(self, text: str) -> bool:
        if re.match(r"\+(?:\+|\d|[-=]{3})|\+ ?\([\w *<>]+\) ?\w", text) or is_marker(text[1:]):
            return False  # An increment, a number, a table's border, a class method of Objective-C.
        if self.language.prose and re.match(r"\+ [^\s#*|>`-]", text):
            # Perhaps a bullet, but not in a file that has its bullets in another style.
            return not self.has_pluses and any(line.startswith(("- ", "* ")) for line in self.texts)
        return self.language.prose or not self.has_pluses or text[1:3].isspace()

    def _is_no_operator(self, text: str, above: str) -> bool:
        """An indented sign is an operator, unless nothing stands before it to add to."""
        if self.has_lists or not self.language.grammar or text[1:2] != " ":
            return False
        if self.language.selectors or self.path.endswith((".vue", ".svelte", ".html")):
            return text.endswith(";") and "{" not in text  # In a style rule, a plus selects a sibling.
        return above.endswith((";", "{", ":", ",", "(", "[")) or bool(re.match(r". (?:[\w.]+ = |return\b)", text))

    def rows(self, lines: Sequence[str], indented: bool) -> list[Row]:
        rows: list[Row] = []
        for line, below in zip(lines, [*lines[1:], ""], strict=False):
            text = line.lstrip(" \t") if indented else line
            is_signed = self._is_sign(text, below, at_margin=text == line)
            rest = line[: len(line) - len(text)] + text[1:]
            if "/*" in self.language.comments and re.match(r"\*(?:[ /]|$)", rest):
                rest = " " + rest  # The sign took the place of the space before a comment's star.
            rows.append((text[0], rest) if is_signed else (" ", line))
        return rows

    def _is_sign(self, text: str, below: str, at_margin: bool) -> bool:
        """In a snippet that has signs, whether this line's first character is one."""
        if text[:1] not in ("+", "-") or is_marker(text):
            return False
        rest = text[1:].strip()
        if rest and (text.rstrip() in self.exact if at_margin else text.rstrip() in self.texts):
            return False
        if text[0] == "+" or rest in self.texts:
            return True
        if not at_margin or (text.startswith("--") and ("--" in self.language.comments or set(rest) == {"-"})):
            return False
        return not (self.has_lists and re.match(r"- \S", text)) or below.startswith("+")

    def aligned(self, rows: list[Row]) -> list[Row]:
        """The rows, indented as they would be with no column for signs."""
        context = [text.rstrip() for sign, text in rows if sign == " " and text.strip()]
        is_spaced = all(text[:1] in ("", " ") for sign, text in rows if sign != " ")
        pad = max(
            ("", " ", "  ")[: 2 + is_spaced],
            key=lambda pad: sum(text.startswith(pad) and text[len(pad) :] in self.exact for text in context),
        )
        rows = [(sign, self._unpadded(text, pad) if sign == " " else text) for sign, text in rows]
        runs = list(_runs(rows))
        scores = [{shift: self._score(rows, run, shift, self.step) for shift in _SHIFTS} for run in runs]
        habit = Counter(shift for score in scores for shift in _SHIFTS if score[shift] == max(score.values()))
        for run, score in zip(runs, scores, strict=True):
            ranks = [(score[shift], habit[shift], shift < 0 and len(pad) == 2) for shift in _SHIFTS]
            best = _SHIFTS[ranks.index(max(ranks))]
            rows[run.start : run.stop] = [(sign, _shifted(text, best)) for sign, text in rows[run.start : run.stop]]
        return rows

    def _unpadded(self, text: str, pad: str) -> str:
        """Context without the spaces that stand for its sign. Models forget them on some lines, or on all but some."""
        ways = text.removeprefix(pad), text, text.removeprefix(" ")
        return next((way for way in ways if way.rstrip() in self.exact), ways[0])

    def _score(self, rows: Sequence[Row], run: range, shift: int, step: int) -> tuple[int, bool, int, int]:
        """How well a run of signed lines fits when shifted, from the strongest evidence to the weakest."""
        lines = [(sign, _shifted(text, shift)) for sign, text in rows[run.start : run.stop] if text.strip()]
        found = sum(text.rstrip() in self.exact for sign, text in lines if sign == "-")
        widths = [self._width(text) for _, text in lines]
        first = lines[0][1] if lines else ""
        # Neighbours say little of the depth of a closer or a star, and too little to add a whole tab.
        is_comparable = first.lstrip()[:1] not in ")]}*" and not (shift > 0 and first.startswith("\t"))
        is_level = is_comparable and indent_of(first) in _depths_beside(rows, run, step)
        is_even = 2 * sum(width % 2 for width in widths) < len(widths)
        return found, is_even or is_level, is_level, sum(width % step == 0 for width in widths)

    def _width(self, text: str) -> int:
        """The spaces before a line's text. The star of a block comment stands one column in, which does not count."""
        indent = indent_of(text)
        is_star = text.lstrip()[0] == "*" and not self.language.prose
        return 1 if " \t" in indent else len(indent.lstrip("\t")) - is_star


def _runs(rows: Sequence[Row]) -> Iterator[range]:
    start = 0
    for is_signed, group in groupby(rows, lambda row: row[0] != " "):
        end = start + len(list(group))
        if is_signed:
            yield range(start, end)
        start = end


def _depths_beside(rows: Sequence[Row], run: range, step: int) -> set[str]:
    """The indentations that the unsigned lines next to a run suggest for its first line."""
    depths = set()
    for side in (rows[max(run.start - 3, 0) : run.start][::-1], rows[run.stop : run.stop + 3]):
        sign, text = next((row for row in side if row[1].strip()), ("", ""))
        if sign == " " and not is_marker(text) and not is_dots(text):
            indent = indent_of(text)
            is_above = run.start > 0 and side[0] is rows[run.start - 1]
            is_deeper = text.rstrip().endswith((":", "{", "(", "[")) if is_above else text.lstrip()[0] in ")]}"
            depths.add(indent + ("\t" if "\t" in indent else " " * step) * is_deeper)
    return depths


def _shifted(text: str, shift: int) -> str:
    indent = indent_of(text)
    if not text.strip():
        return ""
    if shift > 0:
        return indent[:1] + text
    return indent.replace(" ", "", -shift) + text[len(indent) :]
