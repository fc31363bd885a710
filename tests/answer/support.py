"""Read an answer against a small file or tree."""

import pytest

from fapply.answer.read import read_edit, read_edits
from fapply.errors import Refusal

APP = """\
import math


def area(radius):
    return math.pi * radius**2


def report(radius):
    print("area", area(radius))
"""
EDIT = "def area(radius):\n    return round(math.pi * radius**2, 2)\n"
TREE = {"src/app.py": APP, "src/util.py": "def clamp(value):\n    return max(value, 0)\n", "my notes.py": "TODO = []\n"}


def fence(code, info="python", run="```"):
    return f"{run}{info}\n{code}{run}\n"


def read(answer, path="src/app.py", original=APP):
    return read_edit(answer, path, original)[0]


def snippets(answer, path="src/app.py", original=APP):
    """The text of each block that goes to the lazy merger."""
    edit = read(answer, path, original)
    assert not edit.hunks
    return ["".join(line + "\n" for line in snippet.lines) for snippet in edit.snippets]


def changes(edit):
    """Each hunk's removed and added lines."""
    return [[sign + text for sign, text in hunk.lines if sign != " "] for hunk in edit.hunks]


def read_all(answer):
    return read_edits(answer, TREE.get)


def actions(answer):
    return [(edit.action, edit.path, *filter(None, [edit.moved_to])) for edit in read_all(answer)]


def reason(reader, *arguments):
    with pytest.raises(Refusal) as caught:
        reader(*arguments)
    assert caught.value.advice
    return caught.value.reason
