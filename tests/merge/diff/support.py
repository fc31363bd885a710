"""Apply an answer to a text, and write answers briefly."""

import pytest

from fapply.answer.read import read_edit
from fapply.errors import Refusal
from fapply.merge.cascade import merge_edit
from fapply.merge.plan import Options, Source


def merge(original, answer, path="app.py", **options):
    edit, _ = read_edit(answer, path, original or None)
    return merge_edit(Source(original, path), edit, Options(**options))


def applied(original, answer, path="app.py", **options):
    return merge(original, answer, path, **options).text


def refusal(original, answer, path="app.py", **options):
    with pytest.raises(Refusal) as caught:
        merge(original, answer, path, **options)
    return caught.value


def text(*lines):
    return "".join(line + "\n" for line in lines)


def diff(*lines):
    """A fenced diff. It gets a header with no numbers unless it starts with its own."""
    header = () if lines[0].startswith(("@@", "--- ")) else ("@@ ... @@",)
    return text("````diff", *header, *lines, "````")


def block(old, new, *hints):
    return text("<<<<<<< SEARCH", *hints) + old + "=======\n" + new + ">>>>>>> REPLACE\n"


def patch(*lines, path="app.py"):
    return text("*** Begin Patch", f"*** Update File: {path}", *lines, "*** End Patch")


SHOP = """\
import json
import os


class Cart:
    def add(self, item):
        self.check(item)
        self.items.append(item)
        return self

    def total(self):
        amount = sum(item.price for item in self.items)
        # Prices are in cents.
        return amount


class Wishlist:
    def add(self, item):
        self.check(item)
        self.items.append(item)
        return self


def load(path):
    with open(path) as file:
        data = json.load(file)
    print("loaded", path)
    return data
"""


def shop(old, new, occurrence=1):
    """SHOP with one occurrence of a text replaced."""
    parts = SHOP.split(old)
    assert len(parts) > occurrence
    return old.join(parts[:occurrence]) + new + old.join(parts[occurrence:])
