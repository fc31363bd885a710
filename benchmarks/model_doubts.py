"""What a warm model makes of the cases that the rules refuse, each as a whole process of the real command.

python -m benchmarks.model_doubts live|replay MODEL.gguf CASES.jsonl...

live: how many are then right, refused and wrong, and the median time.
replay: the speed-up over `--no-window --draft none` on files of 700 to 1,500 tokens. Every pass is run, and the true
result is taken as the model's choice.
"""

import asyncio
import json
import sys
from collections import Counter
from pathlib import Path
from statistics import median

from benchmarks.accuracy.grades import grade
from benchmarks.model_runs import load, private_state, timed_merge
from fapply.api import merge_with
from fapply.errors import Refusal
from fapply.merge.plan import Options, Source
from fapply.model.bench.replay import Replay, true_texts
from fapply.model.local.engine import Engine
from fapply.model.resolver import ModelResolver
from fapply.model.tasks import tasks
from fapply.model.writer import Observer, Written
from fapply.server.handover import handover
from fapply.server.work_queue import WorkQueue
from fapply.settings import Settings

SIZES = range(700, 1501)
#: Each takes about two minutes on two cores.
MOST_REPLAYS = 7


def merged(case, resolver):
    options = Options(instruction=case.get("instruction") or "")
    try:
        return merge_with(case["original"], case["snippet"], case["path"], options, resolver).text
    except Refusal:
        return None


def live(model, cases):
    grades, times = Counter(), []
    for case in cases:
        seconds, text = timed_merge(case, "--model", model)
        grades[verdict := grade(case, text)] += 1
        times.append(seconds)
        print(f"{seconds:6.1f} s  {verdict:9}{case.get('id', case['path'])}", flush=True)
    print(f"{len(cases)} cases: {dict(grades)}; median {median(times):.1f} s, longest {max(times):.0f} s; {load()}")


class Oracle:
    """A resolver that knows the true result, and keeps what a perfect model would write for each window."""

    def __init__(self, case, windowed):
        self._expected, self._windowed = Source(case["expected"]), windowed
        self.truths = {}

    def settle(self, source, edit, placements, options):
        self.truths = true_texts(tasks(source, edit, placements, options, self._windowed), placements, self._expected)
        return ModelResolver(self, self._windowed).settle(source, edit, placements, options)

    def write(self, jobs):
        return [Written(self.truths[job.code]) for job in jobs]


class Replayer:
    def __init__(self, engine, oracles, settings, observer):
        self._engine, self._settings, self._observer = engine, settings, observer
        self._truths = oracles[settings.window].truths

    def write(self, jobs):
        replies = [Replay(self._engine.weights, job, self._truths[job.code]) for job in jobs]
        for job, reply in zip(jobs, replies, strict=True):
            self._engine.write(self._settings, job, reply, self._observer)
        return [Written(reply.text()) for reply in replies]


async def replay(model, cases):
    """This process stands in for the warm one. The cases are the first that a perfect model settles both ways."""
    engine, oracles, ratios = Engine(Path(model), Observer()), {}, []
    async with handover(Path(model), lambda *given: Replayer(engine, oracles, *given), WorkQueue("model", 1, 1)):
        for case in cases:
            size = len(engine.weights.tokenize(case["original"]))
            oracles |= {windowed: Oracle(case, windowed) for windowed in (True, False)}
            if size not in SIZES or any(grade(case, merged(case, oracle)) != "right" for oracle in oracles.values()):
                continue
            times = []
            for options in ((), ("--no-window", "--draft", "none")):
                engine.warm(Settings())
                seconds, text = await asyncio.to_thread(timed_merge, case, "--model", model, *options)
                assert grade(case, text) == "right"
                times.append(seconds)
            ratios.append(times[1] / times[0])
            print(f"{size:5} tokens: {times[0]:5.1f} s against {times[1]:5.1f} s, {ratios[-1]:.1f}x", flush=True)
            if len(ratios) == MOST_REPLAYS:
                break
    print(f"median {median(ratios):.1f}x on {len(ratios)} files; {load()}" if ratios else "No case is of that size.")


if __name__ == "__main__":
    if len(sys.argv) < 4 or sys.argv[1] not in ("live", "replay"):
        sys.exit(__doc__)
    _, mode, weights, *files = sys.argv
    rows = [json.loads(line) for file in files for line in Path(file).read_bytes().splitlines()]
    refused = [case for case in rows if case["expected"] and case["original"] and merged(case, None) is None]
    with private_state():
        live(weights, refused) if mode == "live" else asyncio.run(replay(weights, refused))
