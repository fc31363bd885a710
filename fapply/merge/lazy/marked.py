"""The old lines of which a marker speaks: `# ... existing validations ...` stands for `validates :name`."""

from __future__ import annotations

from functools import lru_cache

from fapply.merge.lazy.hunks import Gap, Hunk
from fapply.merge.lazy.outline import Outline
from fapply.text.words import says

#: How many of the old lines are searched for the words of a marker.
_MOST_SEARCHED = 60
#: In letters: words that start alike for so long are the same.
_STEM = 7
#: Words that any marker may have, and that so name no code.
_MARKER_WORDS = frozenset(
    {"existing", "unchanged", "other", "rest", "same", "stay", "stays", "remain", "remains", "before", "keep"}
    | {"this", "with", "from", "than", "then", "that", "here", "self"}
)


def marker_names(gap: Gap, old: range, hunk: Hunk, outline: Outline) -> bool:
    """Whether a marker names one of these old lines as something that it stands for."""
    return bool(marked_words(gap, old, hunk, outline))


def marked_words(gap: Gap, old: range, hunk: Hunk, outline: Outline, unshown: bool = False) -> set[str]:
    """A marker's words that these old lines have and the hunk's new lines lack; with `unshown`, all its lines."""
    words = _naming_words(outline.shape_of.plain(gap.text).words)
    if not words:
        return set()
    shapes = map(outline.shape, old[:_MOST_SEARCHED])
    named = {word for shape in shapes if shape.job != "comment" for word in words & stems(shape.words)}
    return named.difference(*(stems(line.shape.words) for line in hunk.lines if named and (unshown or not line.known)))


@lru_cache(maxsize=256)
def _naming_words(words: frozenset[str]) -> frozenset[str]:
    return stems(frozenset(word for word in words - _MARKER_WORDS if len(word) > 3 and not says(word, "code")))


def stems(words: frozenset[str]) -> frozenset[str]:
    """The words without their endings, so that "validations" names `validates`."""
    return frozenset(word[:_STEM] for word in words)
