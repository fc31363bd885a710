"""Time a small merge by the model as a whole process: cold, with the warm process, and through `fapply serve`.

python -m benchmarks.warm_model MODEL.gguf [ROUNDS]
"""

import subprocess
import sys
from collections import defaultdict
from statistics import median

from benchmarks.model_runs import FAPPLY, load, private_state, timed_merge
from fapply.model.remote import warm


def greeting(name):
    """Files of different names part in their first line, so no merge finds its text already read."""
    before = f'def {name}():\n    # show a greeting\n    print("Hello!")\n'
    return {"path": "greeting.py", "original": before, "snippet": before.replace("Hello", "Goodbye")}


def main(model, rounds="7"):
    def seconds(name):
        return timed_merge(greeting(name), "--strategy", "model", "--model", model)[0]

    times = defaultdict(list)
    seconds("first")  # The system then has the weights in its cache, and fapply its measure of a pass.
    for _ in range(int(rounds)):
        warm.stop()
        times["cold"].append(seconds("start"))
        times["warm"].append(seconds("main"))
        command = [*FAPPLY, "serve", "--port", "0", "--model", model]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                next(line for line in server.stderr if "Serving on" in line)
                seconds("start")
                times["serve"].append(seconds("main"))
            finally:
                server.terminate()
    for name, each in times.items():
        print(f"{name:6}{median(each):6.2f} s ({min(each):.2f} to {max(each):.2f})")
    for name in ("cold", "serve"):
        print(f"warm / {name}: {median(times['warm']) / median(times[name]):.2f}")
    print(load())


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with private_state():
        main(*sys.argv[1:])
