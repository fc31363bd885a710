"""Fit the lazy merger's weights to cases, and write them back: `python -m benchmarks.fit CASES.jsonl[:SHARE] ...`.

It minimises the log loss of the right reading among those that the search finds, and holds each weight near its present
value. Run it once: round after round, the weights drift to values that suit the cases and no others.
"""

import ast
import gc
import json
import sys
from pathlib import Path

import numpy as np

from benchmarks.fit.lessons import lessons
from benchmarks.fit.traced import weight
from fapply.merge.lazy import limits, weights

#: How firmly a weight is held at its present value. One that the cases say nothing about stays there.
_HOLD = 6.0
#: The share of labels that is taken to be wrong.
_NOISE = 1e-6


def widen():
    """Search more widely than the product does. A true reading that is out of sight teaches nothing."""
    limits.BEAM, limits.DEAR_EDGE, limits.CHAINS, limits.FITS, limits.STOPS = 22.0, 16.0, 20, 36, 30


def trace():
    """Put traced numbers in place of the weights. Returns the syntax node of each."""
    nodes = []
    for statement in ast.parse(Path(weights.__file__).read_text()).body:
        if isinstance(statement, ast.Assign):
            name, value = statement.targets[0].id, statement.value
            if isinstance(value, ast.Dict):
                for key, item in zip(value.keys, value.values, strict=True):
                    getattr(weights, name)[key.value] = weight(ast.literal_eval(item), len(nodes))
                    nodes.append(item)
            else:
                setattr(weights, name, weight(ast.literal_eval(value), len(nodes)))
                nodes.append(value)
    return nodes


def gather(arguments, size):
    """One row for each wrong reading: how far it trails the right one, the slopes of that, and its hunk."""
    leads, rows, groups, shares = [], [], [], []
    for argument in arguments:
        path, _, share = argument.partition(":")
        found = [lessons(json.loads(line)) for line in Path(path).read_text().split("\n") if line]
        hunks = [hunk for case in found for hunk in case or ()]
        print(f"{path}: {len(found)} cases, {found.count(None)} out of reach, {len(hunks)} hunks with rivals")
        for hunk in hunks:
            dense = np.zeros((len(hunk), size))
            for row, (_, _, slopes) in zip(dense, hunk, strict=True):
                row[list(slopes)] = list(slopes.values())
            right = next(index for index, reading in enumerate(hunk) if reading[0])
            for index in set(range(len(hunk))) - {right}:
                leads.append(hunk[index][1] - hunk[right][1])
                rows.append(dense[index] - dense[right])
                groups.append(len(shares))
            shares.append(float(share or 1))
    return np.array(leads), np.array(rows), np.array(groups), np.array(shares)


def solve(leads, rows, groups, shares):
    """The change of each weight, by Newton's method. A few labels are wrong, so a hunk far from right counts less."""

    def judge(change):
        odds = np.exp(-np.clip(leads + rows @ change, -40, 60))
        totals = 1 + np.bincount(groups, odds)
        return odds / totals[groups], totals, shares @ -np.log(1 / totals + _NOISE) + _HOLD * change @ change / 2

    change = np.zeros(rows.shape[1])
    for _ in range(30):
        chances, totals, loss = judge(change)
        trust = shares / (1 + _NOISE * totals)
        weighted = rows * chances[:, None]
        means = np.add.reduceat(weighted, np.flatnonzero(np.diff(groups, prepend=-1)))
        curve = (weighted * trust[groups, None]).T @ rows - (means * trust[:, None]).T @ means
        step = np.linalg.solve(curve + _HOLD * np.eye(len(change)), trust @ means - _HOLD * change)
        while judge(change + step)[2] > loss + 1e-9:
            step /= 2
        change += step
    for name, at in (("before", 0 * change), ("after", change)):
        misses = np.bincount(groups, leads + rows @ at < 0) > 0
        print(f"{name}: loss {judge(at)[2]:.0f}, {misses.sum()} of {len(shares)} hunks misread")
    return change


def write_back(nodes, change):
    path = Path(weights.__file__)
    lines = path.read_text().split("\n")
    for node, delta in reversed(list(zip(nodes, change, strict=True))):
        line = lines[node.lineno - 1]
        value = round(ast.literal_eval(node) + delta, 2) + 0.0
        lines[node.lineno - 1] = f"{line[: node.col_offset]}{value}{line[node.end_col_offset :]}"
    path.write_text("\n".join(lines))


if __name__ == "__main__":
    gc.freeze()
    gc.set_threshold(200_000)
    widen()
    traced = trace()
    write_back(traced, solve(*gather(sys.argv[1:], len(traced))))
