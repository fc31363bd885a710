"""The ranker: a network of one hidden layer that corrects each reading's cost, from its traits.

The corrected cost is measured against "none of these", so it also says how sure the best reading is.
`python -m benchmarks.fit.ranker` writes the numbers.
"""

from __future__ import annotations

import os
from array import array
from collections.abc import Sequence
from functools import cache
from operator import mul
from sys import byteorder

#: Little-endian floats: for each unit its output weight, its bias and its input weights. The first unit is linear.
PATH = os.path.join(os.path.dirname(__file__), "ranker.bin")
UNITS = 25


class Ranker:
    """The traits that all readings of a hunk share come first, and are weighed once."""

    def __init__(self, shared: Sequence[float]) -> None:
        outputs, biases, self._inputs = _network(len(shared))
        self._outputs = outputs
        self._biases = [bias + sum(map(mul, shared, row)) for bias, row in biases]

    def cost(self, traits: Sequence[float]) -> float:
        sums = self._biases
        columns = [(trait, column) for trait, column in zip(traits, self._inputs, strict=True) if trait]
        values, rows = [trait for trait, _ in columns], zip(*(column for _, column in columns), strict=True)
        sums = [bias + sum(map(mul, values, row)) for bias, row in zip(sums, rows, strict=True)]
        return sums[0] + sum(output * value for output, value in zip(self._outputs, sums[1:], strict=True) if value > 0)


@cache
def _network(shared: int) -> tuple[list[float], list[tuple[float, list[float]]], list[tuple[float, ...]]]:
    numbers = array("f")
    with open(PATH, "rb") as file:
        numbers.frombytes(file.read())
    if byteorder == "big":
        numbers.byteswap()
    size = len(numbers) // UNITS
    units = [numbers[start : start + size].tolist() for start in range(0, len(numbers), size)]
    inputs = list(zip(*(unit[2 + shared :] for unit in units), strict=True))
    return [unit[0] for unit in units[1:]], [(unit[1], unit[2 : 2 + shared]) for unit in units], inputs
