"""Keep `fapply serve` busy with many clients, and compare its throughput with the same merges in process.

    python -m benchmarks.load CASES.jsonl... [--clients 32] [--seconds 60]

The cases are as for over_http. Each reply must equal the one that its case got from the idle server, or it exits 1.
On a busy machine, trust the ratio by processor time: the other one moves with whatever else runs.
"""

import argparse
import itertools
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path
from statistics import quantiles

from benchmarks.over_http import read_cases
from fapply import Refusal, merge_text
from tests.server.process import CHAT, morph, serving

MEMORY_SAMPLES = 6


def in_process(cases, seconds):
    """Merges a second and a processor second, in whole rounds, with the names known."""
    done, started, used = 0, time.perf_counter(), time.process_time()
    while not done or time.perf_counter() - started < seconds:
        for case in cases:
            with suppress(Refusal):
                done += 1
                _ = merge_text(case["original"], case["snippet"], path=case["path"]).text
    return done / (time.perf_counter() - started), done / (time.process_time() - used)


def ask(connection, body):
    connection.request("POST", CHAT, body)
    response = connection.getresponse()
    reply = json.load(response)
    return response.status, reply.get("choices") or reply["error"]


def client(server, work, deadline):
    outcomes, waits = Counter(), []
    with closing(server.connect()) as connection:
        while (started := time.perf_counter()) < deadline:
            body, expected = next(work)
            try:
                reply = ask(connection, body)
                outcomes["failed" if reply[0] not in (200, 422) else "same" if reply == expected else "different"] += 1
            except (OSError, HTTPException, ValueError):
                outcomes["failed"] += 1
                connection.close()
            waits.append(time.perf_counter() - started)
    return outcomes, waits


def usage(server):
    """Resident MiB, and processor seconds so far, of the server and its workers."""
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss=,time="], text=True).splitlines()
    own = [row[2:] for row in map(str.split, listed) if str(server.process.pid) in row[:2]]
    seconds = (float(part) * 60**power for _, clock in own for power, part in enumerate(reversed(clock.split(":"))))
    return sum(int(kib) for kib, _ in own) / 1024, sum(seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="+", type=Path)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    cases = read_cases(options.cases)
    bodies = [json.dumps(morph(case["original"], case["snippet"])).encode() for case in cases]

    with tempfile.TemporaryDirectory() as home, serving(home, "--no-model") as server:
        with closing(server.connect()) as connection:
            work = itertools.cycle([(body, ask(connection, body)) for body in bodies])
        in_process(cases, 0)
        before = in_process(cases, options.seconds / 6)
        started, used, memory = time.perf_counter(), usage(server)[1], []
        with ThreadPoolExecutor(options.clients) as pool:
            clients = [pool.submit(client, server, work, started + options.seconds) for _ in range(options.clients)]
            for _ in range(MEMORY_SAMPLES):
                time.sleep(options.seconds / MEMORY_SAMPLES)
                memory.append(usage(server)[0])
        elapsed, used = time.perf_counter() - started, usage(server)[1] - used
        after = in_process(cases, options.seconds / 6)

    outcomes = sum((running.result()[0] for running in clients), Counter())
    percentiles = quantiles([wait for running in clients for wait in running.result()[1]], n=100)
    print(f"{outcomes.total()} requests: {outcomes['failed']} failed, {outcomes['different']} got a different reply")
    for unit, spent, *alone in zip(("second", "processor second"), (elapsed, used), before, after, strict=True):
        rate = outcomes.total() / spent
        print(
            f"Merges a {unit}: in process {alone[0]:.0f} before and {alone[1]:.0f} after;",
            f"over HTTP {rate:.0f}, which is {rate / max(alone):.2f} of the faster",
        )
    print(f"Wait: median {percentiles[49] * 1000:.0f} ms, 99th percentile {percentiles[98] * 1000:.0f} ms")
    print("Memory of the server and its workers, MiB:", *(f"{size:.0f}" for size in memory))
    return int(outcomes["same"] < outcomes.total())


if __name__ == "__main__":
    sys.exit(main())
