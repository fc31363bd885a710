"""The whole command's time on a 150-line file, as a ratio to `python -c "import typer"`.

    python -m benchmarks.time_start [ROUNDS]

The two take turns, so that a busy machine slows both. The merge is written, journal and all.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FILE = "".join(f"def step_{n}(value):\n    total = value + {n}\n    return total * {n}\n\n\n" for n in range(30))
OLD, NEW = "    total = value + 17\n", "    total = value - 17\n"
MARKER = "# ... existing code ...\n"
ANSWERS = {
    "lazy snippet": f"{MARKER}def step_17(value):\n{NEW}    return total * 17\n{MARKER}",
    "diff": f"@@ ... @@\n def step_17(value):\n-{OLD}+{NEW}",
}


def main(rounds=41):
    times = {name: [] for name in ("import typer", *ANSWERS)}
    with tempfile.TemporaryDirectory() as folder:
        # An installed package has its bytecode.
        environment = {**os.environ, "XDG_STATE_HOME": folder, "XDG_CONFIG_HOME": folder, "PYTHONDONTWRITEBYTECODE": ""}
        file = Path(folder, "steps.py")
        for _ in range(rounds):
            for name, taken in times.items():
                file.write_text(FILE)
                command = [Path(sys.executable).with_name("fapply"), file.name]
                start = time.perf_counter()
                subprocess.run(
                    command if name in ANSWERS else [sys.executable, "-c", name],
                    input=ANSWERS.get(name, "").encode(),
                    cwd=folder,
                    env=environment,
                    capture_output=True,
                    check=True,
                )
                taken.append(time.perf_counter() - start)
                assert file.read_text() == (FILE.replace(OLD, NEW) if name in ANSWERS else FILE)
    base = times["import typer"]
    for name, taken in times.items():
        median, least = statistics.median(taken), min(taken)
        print(
            f"{name:14} median {median * 1000:4.0f} ms ({median / statistics.median(base):.2f}x)"
            f"   least {least * 1000:4.0f} ms ({least / min(base):.2f}x)"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
