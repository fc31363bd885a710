"""Run a program on a pseudo-terminal, and type at it."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

from tests.cli.project import DEADLINE

_ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def plain(screen):
    return _ESCAPE.sub("", screen).replace("\r\n", "\n")


class Terminal:
    """With `piped`, that text is the program's stdin, and the terminal is only its controlling one."""

    def __init__(self, project, *command, piped=None, env=None, columns=80, lines=50):
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=slave if piped is None else subprocess.PIPE,
            stdout=slave,
            stderr=slave,
            cwd=project.root,
            env={**project.environment, **(env or {})},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0),
        )
        os.close(slave)
        if piped is not None:
            with self.process.stdin as stdin:
                stdin.write(piped.encode())
        self._received = b""
        self._seen = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    @property
    def raw(self):
        return self._received.decode(errors="replace")

    @property
    def screen(self):
        return plain(self.raw)

    def _read(self, deadline):
        assert select.select([self._master], [], [], max(deadline - time.monotonic(), 0))[0], self.screen
        try:
            data = os.read(self._master, 65536)
        except OSError:
            return False
        self._received += data
        return bool(data)

    def expect(self, text):
        """Wait for the text, and return all that was shown since the last wait."""
        deadline = time.monotonic() + DEADLINE
        while (found := self.screen.find(text, self._seen)) < 0:
            assert self._read(deadline), f"It ended without {text!r}:\n{self.screen}"
        shown, self._seen = self.screen[self._seen : found + len(text)], found + len(text)
        return shown

    def type(self, keys):
        os.write(self._master, keys.encode())

    def answer(self, key):
        """Wait for the next question and answer it."""
        shown = self.expect(",?]? ")
        self.type(key + "\n")
        return shown

    def wait(self):
        deadline = time.monotonic() + DEADLINE
        while self._read(deadline):
            pass
        assert "Traceback" not in self.screen, self.screen
        return self.process.wait(DEADLINE)
