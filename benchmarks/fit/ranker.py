"""Train the ranker, and write it: `python -m benchmarks.fit.ranker CASES.jsonl[:SHARE] ...`. Fit the weights first."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.fit.judge import Truth
from benchmarks.fit.lessons import right_stops
from fapply.answer.read import read_edit
from fapply.errors import Refusal
from fapply.merge.lazy import ranker, searched
from fapply.merge.lazy.outline import Outline
from fapply.merge.plan import Options, Source

_DECAY = 11.0
_STEPS = 300
_TEACHERS = 5
#: The share of labels that is taken to be wrong, or beyond anyone's guessing.
_NOISE = 0.0002


class Hunk(NamedTuple):
    """For each contender: whether it is right, how far it trails, and its traits."""

    right: np.ndarray
    leads: np.ndarray
    traits: np.ndarray


def hunks_of(case):
    """A case with no true result is an answer for another file, in which every change is wrong."""
    try:
        edit, _ = read_edit(case["snippet"], case["path"], case["original"])
    except Refusal:
        return
    _, search = searched(Source(case["original"], case["path"]), edit, Options())
    true = Outline(Source(case["expected"] or case["original"], case["path"]))
    exact = {(stop.fit, stop.start) for stop in (search.hunks and right_stops(search, true)) or ()}
    truth = Truth(search, true)
    for number, hunk in enumerate(search.hunks):
        if case["expected"] and any(line.key not in true.places for line in hunk.lines if line.sign != "-"):
            continue  # A marker or a remark was misread, and no reading can mend that.
        if search.is_settled(number):
            continue
        shared, described = search.described(number)
        stops = [stop for stop, _ in described]
        right = [(stop.fit, stop.start) in exact if exact else truth.agrees(hunk, stop) for stop in stops]
        if case["expected"] or not any(right):
            leads = [stop.total - stops[0].total for stop in stops]
            yield Hunk(np.array(right), np.array(leads), np.array([shared + traits for _, traits in described], "f"))


def gather(arguments):
    hunks, shares = [], []
    for argument in arguments:
        path, _, share = argument.partition(":")
        found = [hunk for line in Path(path).read_text().split("\n") if line for hunk in hunks_of(json.loads(line))]
        print(f"{path}: {len(found)} hunks, {sum(not hunk.right.any() for hunk in found)} with no right reading")
        hunks += found
        shares += [float(share or 1)] * len(found)
    return hunks, np.array(shares)


def train(hunks, shares):
    """The network, as `ranker.PATH` holds it. Several learn from the cases, and one then learns from their mean."""
    right, leads, traits = (np.concatenate(column) for column in zip(*hunks, strict=True))
    traits = np.hstack([np.ones((len(traits), 1), "f"), traits])
    groups = np.repeat(np.arange(len(hunks)), [len(hunk.right) for hunk in hunks])
    hopeless = np.bincount(groups, right) == 0

    def chances(costs):
        """ "None of these" costs nothing."""
        odds = np.exp(-np.clip(leads + costs, -40, 40))
        return odds / (1 + np.bincount(groups, odds))[groups]

    def towards_truth(costs):
        given = chances(costs)
        good = np.where(hopeless, 1 - np.bincount(groups, given), np.bincount(groups, given * right)) + 1e-12
        return (given * right / good[groups] - given) * (shares * good / (good + _NOISE))[groups]

    taught = np.mean([_costs(_descend(traits, towards_truth, _DECAY, seed), traits)[0] for seed in range(_TEACHERS)], 0)
    wanted = chances(taught)

    def towards_teachers(costs):
        return (wanted - chances(costs) + 0.003 * np.clip(costs - taught, -3, 3)) * shares[groups]

    return _descend(traits, towards_teachers, _DECAY / 16, _TEACHERS)


def _costs(network, traits):
    units = traits @ network[:, 1:].T
    active = units > 0
    active[:, 0] = True
    units *= active
    return units @ network[:, 0], units, active


def _descend(traits, pull, decay, seed):
    """Adam. `pull` gives the slope of the loss by each row's cost."""
    network = np.random.default_rng(seed).normal(0, 0.1, (ranker.UNITS, 1 + traits.shape[1])).astype("f")
    network[0] = 0
    network[0, :2] = 1, -4
    mean, square = np.zeros_like(network), np.zeros_like(network)
    for step in range(1, _STEPS + 1):
        costs, units, active = _costs(network, traits)
        slope = pull(costs).astype("f")
        slopes = np.hstack([(units.T @ slope)[:, None], network[:, :1] * ((active * slope[:, None]).T @ traits)])
        slopes += decay * network * (np.arange(network.shape[1]) != 1)
        slopes[0, 0] = 0
        mean, square = 0.9 * mean + 0.1 * slopes, 0.99 * square + 0.01 * slopes**2
        network -= 0.03 * (1 - step / _STEPS) * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
    return network


if __name__ == "__main__":
    Path(ranker.PATH).write_bytes(train(*gather(sys.argv[1:])).astype("<f4").tobytes())
