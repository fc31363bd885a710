"""Placements made by hand and a writer that follows a script, to test the model strategy with no model."""

from fapply.answer.edit import Edit, Snippet
from fapply.merge.plan import Candidate, Doubt, Placement, Source, Splice
from fapply.model.writer import Written

SHOP = Source(
    """\
import math


class Shop:
    def open(self):
        self.lights.on()
        self.door.unlock()
        self.till.count()
        self.log("busy")
        self.sign.turn()
        self.radio.play()

    def close(self):
        self.radio.stop()
        self.floor.sweep()
        self.bins.empty()
        self.log("busy")
        self.door.lock()
        self.lights.off()
        self.alarm.arm()
""",
    "shop.py",
)
QUIET = '        self.log("quiet")'


def replacing(line, *lines):
    """The candidate that replaces one line, counted from 0."""
    return Candidate((Splice(line, line + 1, lines),), line, line + 1)


IN_OPEN, IN_CLOSE = replacing(8, QUIET), replacing(16, QUIET)


def sure(candidate):
    return Placement(candidate.splices[0].lines, "ast", (candidate,))


def in_doubt(*candidates, reason="ambiguous", hunk=(QUIET,)):
    return Placement(hunk, "ast", candidates, Doubt(reason, "It is unclear.", "Add context."))


def edit_of(*placements):
    return Edit(snippets=tuple(Snippet(placement.hunk) for placement in placements))


class Scripted:
    """`text` makes a job's result."""

    def __init__(self, text=None):
        self._text = text
        self.jobs = []

    def write(self, jobs):
        self.jobs += jobs
        return [Written(self._text(job)) for job in jobs]
