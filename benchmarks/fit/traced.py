"""Numbers that remember how they were made, so that the merger itself tells how each cost depends on each weight."""

from collections import defaultdict


class Traced(float):
    """`parts` holds each number that this one was made of, with its factor. A weight holds its index instead."""

    __slots__ = ("parts",)

    def __add__(self, other):
        return _made(float.__add__(self, other), (self, 1.0, other, 1.0))

    def __sub__(self, other):
        return _made(float.__sub__(self, other), (self, 1.0, other, -1.0))

    def __rsub__(self, other):
        return _made(float.__rsub__(self, other), (self, -1.0, other, 1.0))

    def __mul__(self, other):
        return _made(float.__mul__(self, other), (self, float(other), other, float(self)))

    def __truediv__(self, other):
        return self * (1 / other)

    def __neg__(self):
        return self * -1.0

    __radd__ = __add__
    __rmul__ = __mul__


def _made(value, parts):
    number = Traced(value)
    number.parts = parts
    return number


def weight(value, index):
    return _made(value, index)


def slopes(number):
    """For each weight's index, how much the number grows with it."""
    found = defaultdict(float)
    pending = [(number, 1.0)]
    while pending:
        number, factor = pending.pop()
        if factor and type(number) is Traced:
            parts = number.parts
            if type(parts) is int:
                found[parts] += factor
            else:
                pending += (parts[0], factor * parts[1]), (parts[2], factor * parts[3])
    return found
