"""Fit the weights by which the lazy merger tells whether a new statement is the new version of an old one.

    python -m benchmarks.fit $(seq 14)

In each change of these rounds, the old statements that went are the positive examples, and their unchanged neighbours
are the negative ones. Paste the result into `fapply/merge/lazy/pairs.py`. A round that was fitted is no longer unseen.
"""

import argparse
import json
from math import exp
from operator import mul

from benchmarks.accuracy.__main__ import ROUNDS
from benchmarks.accuracy.cases import rebuild
from benchmarks.accuracy.packages import CACHE
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.pairs import Pairs, Traits
from fapply.merge.plan import Source
from fapply.text.linediff import differences

#: The pull of each weight towards zero.
RIDGE = 0.5


def statements(outline, start, end):
    while start < end:
        shape, stop = outline.shape(start), outline.statement_end(start)
        if stop > end or shape.bare or shape.job == "comment" or outline.language.prose:
            stop = start + 1
        if not shape.bare:
            yield start, stop
        start = stop


def examples(case):
    """For an old statement in or beside a change: its traits with each new statement, and whether it went."""
    old, new = (Outline(Source(case[side], case["path"])) for side in ("original", "expected"))
    pairs = Pairs(old)
    for change in differences(old.keys, new.keys):
        spans = statements(new, change.new_start, change.new_end)
        added = [new.keys[top:end] for top, end in spans if new.keys[top] not in old.places or end > top + 1][:12]
        if not added:
            continue
        olds = [(span, True) for span in statements(old, change.start, change.end)][:4]
        if not old.shape(change.end).bare:
            olds.append((next(statements(old, change.end, old.size)), False))
        above = change.start - 1
        while above > 0 and (old.shape(above).closes or old.indents[above] > new.indents[change.new_start]):
            above -= 1
        if not old.shape(above).bare:
            olds.append((next(statements(old, above, change.start)), False))
        for span, went in olds:
            yield [pairs.traits(*span, keys) for keys in added], went


def odds(traits, weights):
    return sum(map(mul, traits, weights))


def solve(matrix, vector):
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    rows = [[*row, value] for row, value in zip(matrix, vector, strict=True)]
    for number, pivot in enumerate(rows):
        pivot[:] = [value / pivot[number] for value in pivot]
        for row in rows:
            if row is not pivot:
                row[:] = [value - row[number] * step for value, step in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]


def fit(data):
    """Logistic regression by Newton's method. Each step pairs an old statement with its likeliest new one."""
    weights = [float(name == "alike") for name in Traits._fields]
    for _ in range(20):
        rows = [max(options, key=lambda traits: odds(traits, weights)) for options, _ in data]
        chances = [1 / (1 + exp(-odds(row, weights))) for row in rows]
        errors = [went - chance for (_, went), chance in zip(data, chances, strict=True)]
        columns = list(zip(*rows, strict=True))
        slope = [odds(column, errors) - RIDGE * weight for column, weight in zip(columns, weights, strict=True)]
        scaled = [[value * p * (1 - p) for value, p in zip(column, chances, strict=True)] for column in columns]
        curve = [
            [odds(one, other) + RIDGE * (i == j) for j, other in enumerate(columns)] for i, one in enumerate(scaled)
        ]
        weights = [weight + step for weight, step in zip(weights, solve(curve, slope), strict=True)]
    return Traits(*(round(weight, 1) for weight in weights))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rounds", nargs="+", choices=[path.stem for path in sorted(ROUNDS.glob("*.jsonl"))])
    lines = (
        line for name in parser.parse_args().rounds for line in (ROUNDS / f"{name}.jsonl").read_bytes().splitlines()
    )
    data = [example for case in rebuild([*map(json.loads, lines)], CACHE) for example in examples(case)]
    weights = fit(data)
    right = sum((max(odds(traits, weights) for traits in options) > 0) == went for options, went in data)
    print(f"{right / len(data):.1%} of {len(data)} examples are told rightly.\nWEIGHTS = {weights}")


if __name__ == "__main__":
    main()
