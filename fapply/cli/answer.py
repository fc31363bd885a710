"""Where an answer comes from: a pipe, a paste, a file or the clipboard."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from fapply.cli.terminal import is_terminal, visible, write
from fapply.errors import FapplyError
from fapply.workspace.encoding import ANSWER_LIMIT
from fapply.workspace.files import io_error

#: The variable that shows a tool to be usable, if one does, and the tool.
_CLIPBOARDS = (
    ("WAYLAND_DISPLAY", ["wl-paste", "--no-newline", "--type", "text"]),
    ("DISPLAY", ["xclip", "-selection", "clipboard", "-out"]),
    ("DISPLAY", ["xsel", "--clipboard", "--output"]),
    ("", ["pbpaste"]),
    ("", ["termux-clipboard-get"]),
    (
        "",
        [
            "powershell.exe",
            "-NoProfile",
            "-Command",
            "[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); gcb -Raw",
        ],
    ),
)
_CLIPBOARD_SECONDS = 15
#: A terminal drops, without a sign, whatever a line holds beyond this many bytes.
_TERMINAL_LINE = 4095 if sys.platform == "linux" else 1023


def read_answer(source: str | None, clipboard: bool, file: str | None) -> bytes:
    """One byte past the limit is enough to refuse an endless stream."""
    if clipboard:
        return _clipboard()
    if source and source != "-":
        try:
            with open(source, "rb") as stream:
                return stream.read(ANSWER_LIMIT + 1)
        except OSError as error:
            raise io_error("read", Path(source), error) from error
    if is_terminal(sys.stdin):
        return _paste(file)
    return sys.stdin.buffer.read(ANSWER_LIMIT + 1) if sys.stdin else b""


def _paste(file: str | None) -> bytes:
    """Naming the file shows whoever typed `fapply answer.md`, as for `git apply`, what it was taken for."""
    end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
    wanted = f"the edit for {visible(file)}" if file else "the answer"
    write(sys.stderr, f"Paste {wanted}, then press {end} on an empty line.\n")
    write(sys.stderr, "(--from PATH reads a saved one; -h shows the help.)\n")
    pasted = sys.stdin.buffer.read(ANSWER_LIMIT + 1)
    if max(map(len, pasted.split(b"\n"))) >= _TERMINAL_LINE:
        message = "A pasted line is as long as the terminal allows, so it may have been cut."
        raise FapplyError("too-large", message, "Use --clipboard or --from.")
    return pasted


def _clipboard() -> bytes:
    import shutil
    import subprocess

    cause, advice = "there is no clipboard tool for this display", "On Linux it takes wl-clipboard, xclip or xsel."
    for variable, (name, *arguments) in _CLIPBOARDS:
        if (variable and not os.environ.get(variable)) or not (tool := shutil.which(name)):
            continue
        advice = "Copy the answer as text."
        try:
            # pbpaste gives MacRoman unless the locale says otherwise.
            environment = {**os.environ, "LC_CTYPE": "UTF-8"} if name == "pbpaste" else None
            done = subprocess.run(
                [tool, *arguments], input=b"", capture_output=True, timeout=_CLIPBOARD_SECONDS, env=environment
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            cause = str(error)
            continue
        if done.returncode == 0:
            return done.stdout
        cause = f"{name} says: {done.stderr.decode(errors='replace').strip() or f'status {done.returncode}'}"
    advice += " Or run without --clipboard and paste."
    raise FapplyError("no-clipboard", f"Cannot read the clipboard: {cause}.", advice)
