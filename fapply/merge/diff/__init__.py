"""The diff strategy: place hunks that state their old lines."""

from fapply.merge.diff.place import place_hunks
from fapply.merge.diff.signed import place_signed

__all__ = ["place_hunks", "place_signed"]
