"""The merger's speed, as ratios from one run: `python -m benchmarks.speed [CASES.jsonl]`.

With cases: the median merge against one tree-sitter parse of its file. Without: growth from 2,000 to 20,000 lines.
"""

import json
import sys
import time
import tracemalloc
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles

from tree_sitter import Language, Parser

from fapply import Refusal, merge_text
from fapply.text import parsing
from fapply.text.languages import language_of
from tests.merge.lazy.large import SHAPES


def forget_trees():
    """A repeat must not find the trees of the run before."""
    parsing._recent_parse.cache_clear()
    parsing._recent_piece.cache_clear()
    parsing._python_errors.cache_clear()


def seconds(work, repeats):
    def once():
        forget_trees()
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(repeats))


def merged(original, snippet, path):
    with suppress(Refusal):
        return merge_text(original, snippet, path=path).text


def against_parse(path):
    rows = []
    for case in (json.loads(line) for line in Path(path).read_text().split("\n") if line):
        if grammar := language_of(case["path"]).grammar:
            merge = seconds(partial(merged, case["original"], case["snippet"], case["path"]), 3)
            module, _, function = grammar.partition(":")
            parser = Parser(Language(getattr(import_module(module), function)()))
            rows.append((merge, seconds(partial(parser.parse, case["original"].encode()), 3)))
    ratios = [merge / parse for merge, parse in rows]
    merges, parses = (median(column) * 1000 for column in zip(*rows, strict=True))
    print(f"{len(rows)} cases with a grammar. Median merge {merges:.1f} ms, median parse {parses:.2f} ms.")
    print(f"Merge against parse: median {median(ratios):.1f}x, 9th decile {quantiles(ratios, n=10)[-1]:.1f}x.")


def growth():
    for name, make in SHAPES.items():
        figures = []
        for size in (2_000, 20_000):
            original, snippet, expected = make(size)
            work = partial(merged, original, snippet, "large.py")
            verdict = "right" if work() == expected else "WRONG"
            forget_trees()
            tracemalloc.start()
            work()
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            figures.append((seconds(work, 5), peak, verdict))
        (short, small, first), (long, large, second) = figures
        print(f"{name:24} time {long / short:4.1f}x ({long:.2f} s)  memory {large / small:4.1f}x  {first}, {second}")


if __name__ == "__main__":
    against_parse(sys.argv[1]) if sys.argv[1:] else growth()
