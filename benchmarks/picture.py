"""Draw docs/picture.svg from what the real command prints on an 80-column terminal.

python -m benchmarks.picture
"""

import re
import tempfile
from io import StringIO
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

from tests.cli.project import CHECKOUT, Project
from tests.cli.terminal import Terminal

PICTURE = CHECKOUT / "docs/picture.svg"

FILE = '''\
"""The shopping cart."""


class Cart:
    def __init__(self):
        self.items = []

    def add(self, item):
        self.items.append(item)

    def total(self):
        prices = [item.price for item in self.items]
        return sum(prices)

    def clear(self):
        self.items.clear()
'''
ANSWER = """\
Give `total` an optional discount:

```python
# ... existing code ...
    def total(self, discount=0.0):
        prices = [item.price for item in self.items]
        return round(sum(prices) * (1 - discount), 2)
# ... existing code ...
```
"""
COMMANDS = ("cat answer.md", "fapply cart.py < answer.md")

_PALETTE = ["484f58", "ff7b72", "3fb950", "d29922", "58a6ff", "d2a8ff", "39c5cf", "b1bac4"]
DARK = TerminalTheme((13, 17, 23), (230, 237, 243), [tuple(bytes.fromhex(colour)) for colour in _PALETTE])

# rich's own template fetches a font.
_TEMPLATE = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" xml:space="preserve" role="img">
<style>
.{unique_id}-matrix {{ font-family: Menlo, Consolas, "DejaVu Sans Mono", monospace; font-size: {char_height}px; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">{backgrounds}<g class="{unique_id}-matrix">{matrix}</g></g>
</svg>
"""


def session(project, commands):
    """Each command after a prompt, and then its output."""
    shown = ""
    for command in commands:
        with Terminal(project, "sh", "-c", command) as terminal:
            terminal.wait()
        shown += f"\x1b[1m$ {command}\x1b[0m\n" + terminal.raw.replace("\r\n", "\n")
    return shown


def drawn(shown, theme=DARK):
    console = Console(file=StringIO(), record=True, width=80)
    console.print(Text.from_ansi(shown.rstrip()))
    return console.export_svg(title="", theme=theme, code_format=_TEMPLATE, unique_id="t", font_aspect_ratio=0.602)


def picture(project):
    project.write("cart.py", FILE)
    project.write("answer.md", ANSWER)
    # The undo ID is random, and the picture should change only when the output does.
    return drawn(re.sub(r"undo [0-9a-f]{8}", "undo 3fa9c2d1", session(project, COMMANDS)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        PICTURE.write_text(picture(Project(Path(folder))))
