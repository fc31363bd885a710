"""What the size limits cost: the real command's peak memory and time for one hunk in a huge file.

    python -m benchmarks.limits [--mib 30] [--only WORD]

It exits 1 if a result is wrong, or a run takes more memory than `BUDGET_MB`. Unix only.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from fapply.workspace.encoding import ANSWER_LIMIT, MIB

BUDGET_MB = 1000

#: By a file's ending: one function, and the marker.
_LANGUAGES = {
    "py": (
        "def step_{0}(a, b):\n    total = a + b * {0}\n    if total > 10:\n        return 1\n    return total\n\n\n",
        "# ... existing code ...\n",
    ),
    "js": (
        "function step_{0}(a, b) {{\n  const total = a + b * {0};\n  if (total > 10) {{\n    return 1;\n  }}\n"
        "  return total;\n}}\n\n",
        "// ... existing code ...\n",
    ),
}


def functions(template, size):
    found = []
    while size > 0:
        found.append(template.format(len(found)))
        size -= len(found[-1])
    return found


def cases(size):
    """The name of each, then the file's name, its text, the answer and the result."""
    for ending, (template, marker) in _LANGUAGES.items():
        parts = functions(template, size)
        text, old = "".join(parts), parts[len(parts) // 2]
        new = old.replace("a + b", "a - b")
        head, before, *_ = old.split("\n")
        diff = f"@@\n {head}\n-{before}\n+{before.replace('a + b', 'a - b')}\n"
        for kind, answer in (("diff", diff), ("snippet", marker + new + marker)):
            yield f"{kind}, .{ending}", f"large.{ending}", text, answer, text.replace(old, new)
    added = "".join(functions(_LANGUAGES["py"][0], ANSWER_LIMIT * 0.9))
    answer = "@@\n-pass\n" + "".join(f"+{line}\n" for line in added.splitlines() + ["pass"] * 2)
    yield f"answer of {len(answer) / MIB:.1f} MiB", "small.py", "pass\n", answer, added + "pass\n" * 2


def measured(folder, *arguments):
    """The exit status, peak MB and processor seconds of one run."""
    command = [sys.executable, "-m", "fapply", *arguments]
    environment = {**os.environ, "XDG_STATE_HOME": str(folder), "FAPPLY_NO_MODEL": "1"}
    process = subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return process.returncode, peak / 1e6, usage.ru_utime + usage.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mib", type=float, default=30)
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    failed = False
    for name, file, text, answer, expected in cases(options.mib * MIB):
        if options.only not in name:
            continue
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, file)
            path.write_text(text)
            Path(folder, "answer").write_text(answer)
            status, peak, seconds = measured(folder, file, "--from", "answer")
            verdict = f"exit status {status}" if status else "right" if path.read_text() == expected else "WRONG"
        print(f"{name:20} {peak:5.0f} MB {seconds:6.1f} s  {verdict}", flush=True)
        failed |= verdict != "right" or peak > BUDGET_MB
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
