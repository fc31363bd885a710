"""A text as a list that gives the lines of a package's files by number, so that a round holds none of their text.

Each item is a line of the writer's own, or a reference to a run of lines:

    ["old", 12, 3]               lines 12 to 14 of the old file; "new" is the file in the later release
    ["new", 7, 2, 4, "+"]        lines 7 and 8, each without its first 4 characters and with "+" before it
    ["old", 5, 1, 0, "", " "]    line 5, with " " in place of its trailing white space
"""

from collections import defaultdict
from os.path import commonprefix


def unpack(items, files):
    """The text that `items` stand for. `files` maps "old" and "new" to their texts."""
    lines = []
    for item in items:
        if isinstance(item, str):
            lines.append(item)
        else:
            side, start, count, *change = item
            lines += [_changed(line, *change) for line in files[side].split("\n")[start - 1 : start - 1 + count]]
    return "\n".join(lines)


def pack(text, files):
    """The reverse of `unpack`. Each reference is the longest run that fits."""
    sources = {side: content.split("\n") for side, content in files.items()}
    places = defaultdict(list)
    for side, source in sources.items():
        for at, line in enumerate(source):
            if line.strip():
                places[line.strip()].append((side, at))
    lines, items, done = text.split("\n"), [], 0
    while done < len(lines):
        key = lines[done].strip()
        found = places.get(key) or (places.get(key[1:].strip(), []) if key.startswith(("+", "-")) else [])
        references = [_reference(lines[done:], side, sources[side], at) for side, at in found]
        best = max(references, key=lambda reference: (reference[2], -len(reference)), default=None)
        items.append(best or lines[done])
        done += best[2] if best else 1
    return items


def _changed(line, cut=0, prefix="", ending=None):
    line = line if ending is None else line.rstrip() + ending
    return prefix + line[cut:] if line else prefix.rstrip()


def _reference(lines, side, source, at):
    """The run of `source` from `at` that `lines` begin with, all changed as the first line is."""
    quoted, original = lines[0].rstrip(), source[at].rstrip()
    shared = len(commonprefix([quoted[::-1], original[::-1]]))
    change = [len(original) - shared, quoted[: len(quoted) - shared]]
    if _changed(source[at], *change) != lines[0]:
        change.append(lines[0][len(quoted) :])
    count = 0
    for line, candidate in zip(lines, source[at:], strict=False):
        if _changed(candidate, *change) != line:
            break
        count += 1
    return [side, at + 1, count, *([] if change == [0, ""] else change)]
