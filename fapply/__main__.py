"""The `fapply` program: the command, in a process of its own."""

import atexit
import os
import sys
from contextlib import suppress

from fapply.cli import main


def run() -> int:
    """Run the command, and end the process without freeing each module and object, which is a twentieth of a merge.

    Threads are still waited for. Exit handlers run last to first, so those of the command's libraries run as well.
    """
    status: int | None = None

    @atexit.register
    def leave() -> None:
        if status is not None:
            for stream in filter(None, (sys.stdout, sys.stderr)):
                with suppress(OSError, ValueError):
                    stream.flush()
            os._exit(status)

    status = main()
    return status


if __name__ == "__main__":  # The server's worker processes import this file too.
    sys.exit(run())
