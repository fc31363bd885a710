"""Running the real command for the model's benchmarks, apart from the user's own journal and warm process."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from fapply.model.remote import warm

FAPPLY = [sys.executable, "-P", "-m", "fapply"]


@contextmanager
def private_state():
    with tempfile.TemporaryDirectory() as state:
        os.environ["XDG_STATE_HOME"] = state
        try:
            yield
        finally:
            warm.stop()


def timed_merge(case, *options):
    """The seconds that the whole process took, and the file that it left: None after a refusal."""
    options += (f"--instruction={case['instruction']}",) if case.get("instruction") else ()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, case["path"])
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(case["original"].encode())
        began = perf_counter()
        command = [*FAPPLY, case["path"], *map(str, options)]
        done = subprocess.run(command, input=case["snippet"].encode(), cwd=folder, capture_output=True)
        seconds = perf_counter() - began
        if done.returncode not in (0, 1):
            sys.exit(done.stderr.decode())
        return seconds, None if done.returncode else file.read_bytes().decode()


def load():
    return f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"
