"""The diff for a terminal: line numbers, syntax colours and the changed words marked.

A terminal does not say whether it is light or dark. So text takes the terminal's own palette, and whatever has a
background sets its foreground too.
"""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TextIO

from pygments.token import Comment, Generic, Keyword, Name, Number, Operator, String
from rich.cells import chop_cells
from rich.console import Console
from rich.style import Style
from rich.syntax import ANSISyntaxTheme, Syntax
from rich.text import Text

from fapply.cli.terminal import size_of, visible
from fapply.merge.plan import Source
from fapply.report.front_end import Line
from fapply.text.linediff import Difference, differences
from fapply.workspace.lines import CONTEXT, grouped, rows
from fapply.workspace.result import FileResult

_MARKED = {"-": "color(16) on color(217)", "+": "color(16) on color(157)"}
_KINDS = {"problem": "bold", "heading": "bold", "-": "red", "+": "green"}
_LABELS = {"refused:": "red", "error:": "red", "warning:": "bold magenta", "assumed:": "bold magenta", "note:": "bold"}
# Red and green are kept for removed and added; yellow is unreadable on white.
_THEME = ANSISyntaxTheme(
    {
        token: Style.parse(style)
        for style, tokens in {
            "magenta": (Keyword, Operator.Word, Name.Tag, Comment.Preproc),
            "cyan": (String, Number),
            "bold": (Name.Function, Name.Class, Name.Decorator, Generic.Heading, Generic.Subheading),
            "dim": (Comment,),
        }.items()
        for token in tokens
    }
)
#: Pygments must start at the top to know a string from code, and takes a tenth of a second for this many lines.
_LEXED_LINES = 1500
#: Nobody reads more on a terminal, and a pipe gets everything.
_SHOWN_ROWS = 2000
_SHOWN_CHARACTERS = 1000


class Display:
    """Renders to text, so that the caller decides what a failed write means."""

    def __init__(self, stream: TextIO | None, color: str, width: int | None = None) -> None:
        plain = color == "never" or (color == "auto" and os.environ.get("TERM") == "dumb")
        no_color = color == "auto" and bool(os.environ.get("NO_COLOR"))
        self._marked = dict.fromkeys("+-", "reverse") if no_color else _MARKED
        self._width = width or size_of(stream)[0]
        self._buffer = io.StringIO()
        self._console = Console(
            file=self._buffer, color_system=None if plain else "256", no_color=no_color, soft_wrap=True
        )

    def words(self, lines: Iterable[Line]) -> str:
        shown: list[Text] = []
        for kind, line in lines:
            text = Text(visible(line).expandtabs(4)[:_SHOWN_CHARACTERS], _KINDS.get(kind, ""))
            label = line.partition(" ")[0]
            if kind in ("problem", "warning") and label in _LABELS:
                text.stylize(_LABELS[label], 0, len(label))
            if kind in ("code", "+", "-"):
                text.truncate(self._width, overflow="ellipsis")
                shown.append(text)
            else:
                for piece in text.wrap(self._console, self._width, overflow="fold"):
                    piece.rstrip()
                    shown.append(piece)
        return self._rendered(shown)

    def file(self, file: FileResult) -> str:
        old, new = (Source(text).lines for text in file.shown)
        note = {"create": "(new)", "delete": "(deleted)", "rename": f"-> {file.moved_to}"}.get(file.action, "")
        title = Text.assemble((visible(file.path), "bold"), note and f" {visible(note)}")
        return self._rendered([title]) + self.hunks(file.path, old, new, grouped(differences(old, new)))

    def hunks(self, path: str, old: Sequence[str], new: Sequence[str], groups: Sequence[Sequence[Difference]]) -> str:
        every_row = self._rows(path, old, new, groups)
        shown = list(islice(every_row, _SHOWN_ROWS))
        if next(every_row, None):
            shown.append(Text("... and more: pipe the output to see all of it.", "dim"))
        return self._rendered([*shown, Text()])

    def _rows(
        self, path: str, old: Sequence[str], new: Sequence[str], groups: Sequence[Sequence[Difference]]
    ) -> Iterator[Text]:
        digits = len(str(max(len(old), len(new))))
        coloured = _coloured(path, new, 0, min(groups[-1][-1].new_end + CONTEXT, _LEXED_LINES)) if groups else {}
        for group in groups:
            if group is not groups[0]:
                yield Text(f"{':':>{digits}} {':':>{digits}}", "dim")
            if (end := group[-1].new_end + CONTEXT) > _LEXED_LINES:
                start = max(group[0].new_start - CONTEXT, 0)
                coloured = _coloured(path, new, start, min(end, start + _SHOWN_ROWS))
            partners = _partners(old, new, group)
            for sign, i, j in rows(old, new, group):
                line = old[i] if sign == "-" else new[j]
                text = Text(_shown(line), "red") if sign == "-" else coloured.get(j) or Text(_shown(line))
                if (partner := partners.get((sign, i if sign == "-" else j))) is not None:
                    text = self._with_marks(text, sign, _shown(partner))
                numbers = f"{'' if sign == '+' else i + 1:>{digits}} {'' if sign == '-' else j + 1:>{digits}}"
                yield from self._folded(numbers, sign, text)

    def _with_marks(self, text: Text, sign: str, partner: str) -> Text:
        if len(text) > _SHOWN_CHARACTERS:  # Minified code: start where the two part.
            same = next(
                (i for i, pair in enumerate(zip(text.plain, partner, strict=False)) if pair[0] != pair[1]), len(partner)
            )
            skipped = max(same - self._width // 2, 0)
            return Text("…" * bool(skipped)) + text[skipped:]
        own, other = _words(text.plain), _words(partner)
        for start, end, _, _ in differences(own, other):
            text.stylize(self._marked[sign], len("".join(own[:start])), len("".join(own[:end])))
        return text

    def _folded(self, numbers: str, sign: str, text: Text) -> Iterator[Text]:
        """A long line goes on under itself, clear of the numbers."""
        if len(text) > _SHOWN_CHARACTERS:
            text = text[:_SHOWN_CHARACTERS] + "…"
        style, done = self._marked.get(sign, "dim"), 0
        for piece in chop_cells(text.plain, max(self._width - len(numbers) - 3, 20)) or [""]:
            gutter = f"{numbers} {sign}" if not done else " " * (len(numbers) + 2)
            yield Text.assemble((gutter, style), " ", text[done : done + len(piece)] if piece else "")
            done += len(piece)

    def _rendered(self, lines: Iterable[Text]) -> str:
        self._buffer.seek(0)
        self._buffer.truncate()
        for line in lines:
            self._console.print(line)
        return self._buffer.getvalue()


def _shown(line: str) -> str:
    return visible(line).expandtabs(4)


def _words(line: str) -> list[str]:
    """Each space counts alone, so that a line which was indented anew is marked only by what it gained or lost."""
    return re.findall(r"\w+|.", line)


def _coloured(path: str, lines: Sequence[str], start: int, end: int) -> dict[int, Text]:
    plain = [_shown(line) if len(line) <= _SHOWN_CHARACTERS else "" for line in lines[start:end]]
    code = "\n".join(plain)
    texts = Syntax("", Syntax.guess_lexer(path, code), theme=_THEME).highlight(code).split("\n", allow_blank=True)
    # A lexer may drop or rewrite characters, and what is shown must be what is written.
    return {start + i: text for i, (text, line) in enumerate(zip(texts, plain, strict=False)) if text.plain == line}


def _partners(old: Sequence[str], new: Sequence[str], group: Sequence[Difference]) -> dict[tuple[str, int], str]:
    """For each changed line that has one, the line on the other side that it is a version of."""
    found = {}
    for start, end, new_start, new_end in group:
        for i in range(start, min(end, start + _SHOWN_ROWS)):
            ahead = range(new_start, min(new_end, new_start + 8))
            j = max(ahead, key=lambda j: _likeness(old[i], new[j]), default=None)
            if j is not None and _likeness(old[i], new[j]) >= 0.4:  # With less in common, nearly all would be marked.
                found["-", i], found["+", j], new_start = new[j], old[i], j + 1
    return found


def _likeness(one: str, other: str) -> float:
    first, second = (set(re.findall(r"\w+|\S", line)) for line in (one, other))
    return len(first & second) / (len(first | second) or 1)
