"""The old statement that words describe without naming it.

    Add a third check after the email one:      if (!data.name) {      if (!data.email) {
    if (!data.message) {

No member is called `email`. But only one statement starts as the new one does and has that word.
"""

from __future__ import annotations

from itertools import islice, pairwise

from fapply.merge.lazy.hunks import Hunk
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.shapes import names_of
from fapply.merge.lazy.told import is_plain

#: Bounds on the work: the statements that are compared, and the lines of each.
_MOST_STATEMENTS, _MOST_LINES = 200, 40


def described(words: str, hunk: Hunk, outline: Outline) -> range | None:
    """The one statement, or run of statements, of the hunk's sort that has most of these words."""
    first = next((line for line in hunk.lines if line.shape.job != "comment"), hunk.lines[0])
    start = names_of(first.key)[:1]
    telling = {word for word in outline.shape_of.plain(words).words if len(word) > 2 and not is_plain(word)}
    if not start or not telling or outline.language.prose:
        return None
    heads = (at for at, key in enumerate(outline.keys) if key[0] == first.key[0] and names_of(key)[:1] == start)
    alike = list(islice((at for at in heads if outline.shape(at).opens == first.shape.opens), _MOST_STATEMENTS))
    quoted = set(words.split("`")[1::2])
    alike = [at for at in alike if not quoted.isdisjoint(names_of(outline.keys[at]))] or alike
    spans = [range(at, outline.statement_end(at)) for at in alike]
    found = {span: {word for at in span[:_MOST_LINES] for word in telling & outline.shape(at).words} for span in spans}
    most = max(map(len, found.values()), default=0)
    best = [span for span in spans if len(found[span]) == most]
    best = [span for span, following in pairwise(best) if following.start not in span] + best[-1:]  # The innermost.
    # "The left and right checks" are two in a row, each with a word of its own.
    is_run = all(one.stop == other.start and found[one] != found[other] for one, other in pairwise(best))
    return range(best[0].start, best[-1].stop) if most and is_run else None
