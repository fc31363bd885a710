"""Write a known change as a model might: show some lines of the new file, and put markers for the rest."""

import difflib
from dataclasses import dataclass
from itertools import pairwise

from fapply.merge.lazy.outline import Outline
from fapply.merge.plan import Source
from fapply.text.languages import language_of

_FREE = (
    "... rest unchanged ...",
    "... other code as before ...",
    "... (unchanged) ...",
    "rest of the code stays the same",
)


@dataclass(frozen=True)
class Style:
    #: How many unchanged lines are shown beside a change; one is drawn for each edge.
    context: tuple[int, ...]
    #: The chance that a change is shown with all of its function.
    whole: float = 0.0
    #: The chance that the headers around a change are shown, and then that their closers are.
    headers: float = 0.0
    closers: float = 0.0
    #: The chance of a marker above the first hunk and below the last.
    ends: float = 1.0
    wordings: tuple[str, ...] = ("... existing code ...",)
    #: "fences" puts each hunk in a fence of its own, "none" leaves a blank line, "signs" writes + and - lines.
    form: str = "markers"
    dedent: float = 0.0
    shuffle: float = 0.0


STYLES = {
    "agent": Style((0, 1, 1, 2, 2, 3), whole=0.15, headers=0.1),
    "outline": Style((0, 1, 1, 2), whole=0.5, headers=1.0, closers=1.0, wordings=_FREE),
    "terse": Style((0, 0, 0, 0, 1), ends=0.0, wordings=("...",), dedent=0.05),
    "headers": Style((0, 1, 1, 2), headers=1.0, ends=0.3, wordings=("...",)),
    "fences": Style((0, 1, 1, 2), whole=0.7, ends=0.0, form="fences", dedent=0.2, shuffle=0.2),
    "unmarked": Style((1,), whole=1.0, ends=0.0, form="none"),
    "signs": Style((0, 1, 2), form="signs"),
    "shuffled": Style((1, 2, 3), whole=0.2, shuffle=1.0, dedent=0.2),
}


def elide(original, expected, path, style, random):
    """A snippet that makes `expected` of `original`, or None where the style cannot state the change."""
    old, new = (Outline(Source(text, path)) for text in (original, expected))
    stripped = ([text.rstrip() for text in outline.texts] for outline in (old, new))
    edits = [
        op[1:] for op in difflib.SequenceMatcher(None, *stripped, autojunk=False).get_opcodes() if op[0] != "equal"
    ]
    if len(edits) == 1 and (wrap := _wrap(edits[0], old, new)) and style.form == "markers" and random.random() < 0.6:
        return _wrapped(*wrap, new, language_of(path), random)
    edits = [_slid(edit, old, new) for edit in edits]
    spans = [_span(edit, old, new, style, random) for edit in edits]
    if not edits or None in spans or any(above[3] > below[2] for above, below in pairwise(edits)):
        return None
    runs = _joined(spans + _frames(spans, new, style, random), new, random)
    if style.form == "none" and not all(_stands_alone(start, end, new) for start, end in runs):
        return None
    return _written(runs, edits, old, new, language_of(path), style, random)


def _wrap(edit, old, new):
    """The positions of a new block's header and of the end of its body, if the body is old lines and long."""
    old_start, old_end, start, _ = edit
    end = new.ends[start] if start < new.size else start
    same = new.keys[start + 1 : end][: old_end - old_start] == old.keys[old_start:old_end]
    return (start, end) if same and end - start > 3 and old_end > old_start and start else None


def _wrapped(start, end, new, language, random):
    """The new block, with a marker for some or all of the old lines in it."""
    first = start + 1 + random.choice((0, 0, 1)) * (not new.shapes[start + 1].opens)
    last = end - random.choice((0, 0, 1)) * (new.indents[end - 1] == new.indents[start + 1])
    marker = f"{language.comments[0]} ... existing code ..."
    margin = new.texts[start + 1][: len(new.texts[start + 1]) - len(new.keys[start + 1])]
    above = _rows(max(0, start - random.choice((1, 2))), first, [], None, new)
    below = _rows(last, min(new.size, new.statement_end(start) + random.choice((1, 2))), [], None, new)
    return "\n".join([marker, *above, margin + marker, *below, marker]) + "\n"


def _stands_alone(start, end, new):
    """Whether these lines are whole definitions or imports, which a writer sets one after another with no marker."""
    first = next((at for at in range(start, end) if new.shapes[at].job not in ("comment", "attribute")), start)
    whole = new.depths[start] == new.depths[end] and new.indents[end] <= new.indents[start]
    return (
        whole
        and new.shapes[first].job in ("function", "type", "import")
        and not new.in_function(start, new.indents[start])
    )


def _slid(edit, old, new):
    """An insertion or a removal can often be cut in several places. Take the one at the margin of a block."""
    old_start, old_end, new_start, new_end = edit
    if old_start < old_end and new_start < new_end:
        return edit
    side, start, end = (new, new_start, new_end) if new_start < new_end else (old, old_start, old_end)
    shifts = [0]
    while (
        min(old_start, new_start) + shifts[0] > 0
        and side.texts[start + shifts[0] - 1] == side.texts[end + shifts[0] - 1]
    ):
        shifts.insert(0, shifts[0] - 1)
    while end + shifts[-1] < side.size and side.texts[start + shifts[-1]] == side.texts[end + shifts[-1]]:
        shifts.append(shifts[-1] + 1)

    def awkwardness(shift):
        at = start + shift
        return side.shapes[at].closes, side.indents[at], not side.blanks_before(at)

    shift = min(shifts, key=awkwardness)
    return tuple(position + shift for position in edit)


def _span(edit, old, new, style, random):
    """The positions of the new file that are shown for one change."""
    old_start, old_end, start, end = edit
    above, below = random.choice(style.context), random.choice(style.context)
    if style.form == "signs" and start == end:
        above = above or 1
    elif style.form != "signs" and old_start < old_end:
        # A writer shows context wherever the new lines would not tell which old ones go.
        shrinks = old_end - old_start > end - start + 1
        if start == end or shrinks or not _alike(old.keys[old_start], new.keys[start], random):
            above = max(above, _to_words(new, start - 1, -1))
        if start == end or shrinks or not _alike(old.keys[old_end - 1], new.keys[end - 1], random):
            below = max(below, _to_words(new, end, 1))
        if start == end and (not start or end == new.size):
            return None
    elif old_start == old_end and ((not above and not below) or (style.form == "markers" and random.random() < 0.25)):
        above, below = random.choice(((1, 0), (1, 0), (0, 1), (1, 1)))
    unit = _unit(start, end, new) if random.random() < style.whole else None
    if unit and unit[0] < start < end <= unit[1] - (not new.language.offside):
        return unit
    first, last = max(0, start - above), min(new.size, end + below)
    for _ in range(6):
        keys = new.keys[first:start] + old.keys[old_start:old_end] + new.keys[end:last]
        places = old.places.get(keys[0], ()) if keys else ()
        telling = any(map(str.isalpha, "".join(keys)))
        inner = new.keys[start:end]
        repeats = any(key in inner for key in (*new.keys[first:start][:1], *new.keys[end:last][-1:]) if len(key) > 3)
        if telling and not repeats and sum(old.keys[at : at + len(keys)] == keys for at in places) == 1:
            break
        first, last = (max(0, first - 1), last) if random.random() < 0.6 else (first, min(new.size, last + 1))
    return first, last


def _to_words(new, position, step):
    """How many lines of context it takes to show one that says something."""
    count = 1
    while count < 4 and 0 <= position < new.size and len(new.shapes[position].words) < 2:
        position, count = position + step, count + 1
    return count


def _alike(old, new, random):
    return difflib.SequenceMatcher(None, old, new).ratio() > random.uniform(0.35, 0.65)


def _unit(start, end, new):
    """The outermost function of a modest size that holds these positions."""
    found = None
    header = min(start, new.size - 1)
    while header >= 0:
        stop = new.statement_end(header)
        if new.shapes[header].job == "function" and end <= stop <= header + 60:
            found = min(start, header if new.shapes[header - 1].job != "attribute" else header - 1), stop
        header = new.scope(header, new.indents[header])
    return found and (max(found[0], 0), found[1])


def _frames(spans, new, style, random):
    """The headers of the definitions around the spans, and their closers."""
    if random.random() >= style.headers:
        return []
    frames, closed = [], random.random() < style.closers
    for start, _ in spans:
        header = new.scope(start, new.indents[start] + (start < new.size and new.shapes[start].closes))
        while header >= 0:
            if new.shapes[header].job in ("function", "type") or (new.shapes[header].opens and random.random() < 0.3):
                end = new.statement_end(header)
                signature = (
                    new.ends[header] + 1 if new.keys[header][-1] == "(" and new.ends[header] < end - 1 else header + 1
                )
                frames.append((header, signature))
                if closed and new.shapes[end - 1].closes:
                    frames.append((end - 1, end))
            header = new.scope(header, new.indents[header])
    return frames


def _joined(spans, new, random):
    runs = []
    for start, end in sorted(spans):
        if runs and start <= runs[-1][1] + random.choice((0, 1, 2)):
            runs[-1] = runs[-1][0], max(end, runs[-1][1])
        elif start < end:
            runs.append((start, end))
    return runs


def _written(runs, edits, old, new, language, style, random):
    opener = language.comments[0]
    closer = {"/*": " */", "<!--": " -->"}.get(opener, "")
    at_margin = style.wordings != _FREE and random.random() < 0.4

    def marker(start, end):
        text = min(new.texts[start:end] if not style.shuffle else [""], key=lambda text: len(text) - len(text.lstrip()))
        margin = "" if at_margin else text[: len(text) - len(text.lstrip())]
        spaced = not at_margin and style.ends
        above, below = ([""] * min(1, new.blanks_before(at)) if spaced else [] for at in (start, end))
        return [*above, f"{margin}{opener} {random.choice(style.wordings)}{closer}", *below]

    hunks = [_rows(start, end, edits if style.form == "signs" else [], old, new) for start, end in runs]
    if not hunks:
        return None
    if random.random() < style.dedent:
        margins = [min(len(row) - len(row.lstrip()) for row in hunk if row.strip()) for hunk in hunks]
        margins = margins if style.form == "fences" else [min(margins)] * len(hunks)
        hunks = [[row[margin:] for row in hunk] for hunk, margin in zip(hunks, margins, strict=True)]
        at_margin = True
    if random.random() < style.shuffle:
        random.shuffle(hunks)
    if style.form == "fences":
        return "".join("Then:\n\n````\n" + "\n".join(hunk) + "\n````\n\n" for hunk in hunks)
    ends = random.random() < style.ends
    rows = marker(0, runs[0][0]) if ends and runs[0][0] else []
    for hunk, (_, end), (start, _) in zip(hunks, runs, [*runs[1:], (new.size, 0)], strict=True):
        rows += hunk
        if end < start and (ends or start < new.size):
            rows += [""] if style.form == "none" else marker(end, start)
    return "\n".join(rows).strip("\n") + "\n"


def _rows(start, end, edits, old, new):
    rows = []
    for at in range(start, end + 1):
        for old_start, old_end, new_start, _ in edits:
            if new_start == at:
                rows += ["-" + text for text in old.texts[old_start:old_end]]
        if at < end:
            sign = "+" if any(edit[2] <= at < edit[3] for edit in edits) else ""
            rows += [sign] * new.blanks_before(at) * (at > start) + [sign + new.texts[at]]
    return rows
