"""Edits that releases seldom show alone, and models often make: a block wrapped, a sibling copied, a function moved."""

import re

from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.shapes import short_name
from fapply.merge.plan import Source


def invent(text, path, random):
    """The text after one such edit, or None if it offers no place for it."""
    outline = Outline(Source(text, path))
    starts = [at for at in range(1, outline.size - 1) if outline.header(at) == at and outline.shapes[at].words]
    starts = [
        at
        for at in starts
        if outline.shapes[at].job != "comment" and outline.depths[at] == outline.depths[outline.statement_end(at)]
    ]
    lines = random.choice((_wrapped, _wrapped, _copied, _copied, _sibling, _sibling, _sibling, _moved, _deleted))(
        outline, starts, random
    )
    return lines and "\n".join(lines) + "\n"


def _rows(outline, start, end):
    return outline.rows[start], outline.rows[end - 1] + 1


def _wrapped(outline, starts, random):
    starts = [
        at
        for at in starts
        if outline.in_function(at, outline.indents[at]) and outline.keys[outline.parents[at]][-1] in "{:"
    ]
    if not starts:
        return None
    start = end = random.choice(starts)
    while (
        end < outline.size
        and outline.indents[end] == outline.indents[start]
        and (end == start or random.random() < 0.6)
    ):
        end = outline.statement_end(end)
    first, last = _rows(outline, start, end)
    lines = outline.source.lines
    margin, step = re.match(r"\s*", lines[first])[0], "\t" if outline.tabs else " " * outline.step
    name = random.choice(re.findall(r"[a-z_]\w{3,}", outline.source.text) or ["ready"])
    if outline.language.offside:
        frames = (
            ([f"if {name} is not None:"], []),
            ([f"with lock_of({name}):"], []),
            (["try:"], ["finally:", f"{step}release({name})"]),
        )
    else:
        frames = ([f"if ({name} != null) {{"], ["}"]), (["try {"], ["} finally {", f"{step}release({name});", "}"])
    above, below = ([margin + line for line in part] for part in random.choice(frames))
    return [*lines[:first], *above, *(line and step + line for line in lines[first:last]), *below, *lines[last:]]


def _copied(outline, starts, random):
    """A sibling with another name and a few other words, above or below its model."""
    starts = [at for at in starts if outline.shapes[at].name and outline.shapes[at].job != "flow"]
    starts = [
        at
        for at in starts
        if outline.statement_end(at) - at < 40 and (outline.shapes[at].opens or random.random() < 0.15)
    ]
    if not starts:
        return None
    at = random.choice(starts)
    first, last = _rows(outline, outline.lead(at), outline.statement_end(at))
    lines = outline.source.lines
    words = re.findall(r"[a-z]{4,}", outline.source.text)
    own = re.findall(
        r"[A-Za-z][a-z]{2,}", outline.shapes[at].name if outline.shapes[at].job != "call" else outline.keys[at]
    )
    if not words or not own:
        return None
    other = random.choice((own[-1], "")) + random.choice(words).title()
    copy = [line.replace(own[-1], other) for line in lines[first:last]]
    for _ in range(random.randrange(len(copy) // 3 + 1)):
        row = random.randrange(len(copy))
        copy[row] = re.sub(r"(?<=[(. ])[a-z]{5,}(?=[(),.])", random.choice(words), copy[row], count=1)
    gap = [""] * min(2, outline.blanks_before(outline.lead(at)))
    return (
        [*lines[:last], *gap, *copy, *lines[last:]]
        if random.random() < 0.7
        else [*lines[:first], *copy, *gap, *lines[first:]]
    )


def _sibling(outline, starts, random):
    """One more line of a series: an assignment, an entry or a call, for another name."""
    jobs = ("set", "declare", "call", "import")
    starts = [at for at in starts if outline.shapes[at].job in jobs and outline.statement_end(at) == at + 1]
    words = re.findall(r"[a-z]{4,}", outline.source.text)
    if not starts or not words:
        return None
    at = random.choice(starts)
    row, name = outline.rows[at], short_name(outline.shapes[at].name)
    lines = outline.source.lines
    if not name or (not lines[row].endswith((",", ";")) and outline.shapes[min(at + 1, outline.size - 1)].closes):
        return None
    line = re.sub(rf"\b{name}\b", random.choice(words) + random.choice(("", "s", "_id", "Name")), lines[row])
    if random.random() < 0.5:
        line = re.sub(r"(?<=[(= ])\w+(?=[),;]*$)", random.choice(words), line)
    row += random.choice((0, 1))
    return [*lines[:row], line, *lines[row:]]


def _functions(outline, starts):
    found = [at for at in starts if outline.shapes[at].job == "function" and outline.blanks_before(outline.lead(at))]
    return [
        (at, outline.rows[outline.lead(at) - 1] + 1, _rows(outline, at, outline.statement_end(at))[1]) for at in found
    ]


def _moved(outline, starts, random):
    functions = _functions(outline, starts)
    if len(functions) < 3:
        return None
    (one, first, last), (other, _, target) = random.sample(functions, 2)
    lines = outline.source.lines
    if outline.parents[one] != outline.parents[other] or last - first > 30 or target == first:
        return None
    if target < first:
        return [*lines[:target], *lines[first:last], *lines[target:first], *lines[last:]]
    return [*lines[:first], *lines[last:target], *lines[first:last], *lines[target:]]


def _deleted(outline, starts, random):
    unused = [
        function for function in _functions(outline, starts) if len(outline.uses(outline.shapes[function[0]].name)) == 1
    ]
    if not unused:
        return None
    _, first, last = random.choice(unused)
    return outline.source.lines[:first] + outline.source.lines[last:]
