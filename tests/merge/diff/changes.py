"""Random changes to random files, written in each format and spoiled as models spoil them."""

from difflib import SequenceMatcher
from typing import NamedTuple

NAMES = ["order", "price", "total", "user", "limit", "token", "cache", "entry", "label", "queue"]
FORMATS = ("unified", "search-replace", "patch")


class Change(NamedTuple):
    path: str
    before: list
    after: list

    @property
    def original(self):
        return "".join(line + "\n" for line in self.before)

    @property
    def expected(self):
        return "".join(line + "\n" for line in self.after)


def random_change(rng):
    """A file of functions in which statements are replaced, added and removed. No two statements are the same."""
    path, unit, opens, closer = rng.choice(
        [("app.py", "    ", ":", None), ("app.js", "  ", " {", "}"), ("app.go", "\t", " {", "}")]
    )
    numbers = iter(rng.sample(range(1000, 9999), 2000))

    def words():
        return f"{rng.choice(NAMES)}_{next(numbers)}({rng.choice(NAMES)})"

    def body(depth):
        lines = []
        for _ in range(rng.randint(1, 4)):
            lines += block("if", depth) if depth < 3 and rng.random() < 0.3 else [unit * depth + words()]
        return lines

    def block(keyword, depth):
        return [
            f"{unit * depth}{keyword} {words()}{opens}",
            *body(depth + 1),
            *([unit * depth + closer] if closer else []),
        ]

    before = [line for _ in range(rng.randint(2, 7)) for line in (*block("def", 0), "")][:-1]
    statements = [number for number, line in enumerate(before) if line.endswith(")")]
    after = list(before)
    for number in sorted(rng.sample(statements, min(rng.randint(1, 4), len(statements))), reverse=True):
        line = before[number]
        new = body((len(line) - len(line.lstrip())) // len(unit))
        after[number : number + 1] = rng.choice([new, [line, *new], [*new, line], []])
    return Change(path, before, after)


def hunks_of(change, context=3):
    """Each hunk as its old start, its new start and its signed lines."""
    hunks = []
    for group in SequenceMatcher(None, change.before, change.after, autojunk=False).get_grouped_opcodes(context):
        lines = []
        for tag, start, end, new_start, new_end in group:
            lines += [(" " if tag == "equal" else "-", line) for line in change.before[start:end]]
            lines += [("+", line) for line in change.after[new_start:new_end] if tag != "equal"]
        hunks.append((group[0][1], group[0][3], lines))
    return hunks


def dedented(lines, rng):
    margin = min((text[: len(text) - len(text.lstrip())] for _, text in lines if text), key=len, default="")
    return [(sign, text.removeprefix(margin)) for sign, text in lines]


def indented(lines, rng):
    return [(sign, text and "    " + text) for sign, text in lines]


def with_spaces(lines, rng):
    return [(sign, text.expandtabs(4)) for sign, text in lines]


def with_trailing_spaces(lines, rng):
    return [(sign, text + " " * (sign != "+" and rng.random() < 0.3)) for sign, text in lines]


def with_a_line_forgotten(lines, rng):
    signs = "".join(sign for sign, _ in lines)
    inner = [at for at in range(1, len(lines) - 1) if signs[at - 1 : at + 2] == "   " and lines[at][1].endswith(")")]
    forgotten = rng.choice(inner or [None])
    return [line for at, line in enumerate(lines) if at != forgotten]


HABITS = (dedented, indented, with_spaces, with_trailing_spaces, with_a_line_forgotten)


def written(hunks, path, form, rng=None):
    """The answer. With `rng`, a unified diff's numbers are wrong or missing."""
    parts = []
    for start, new_start, lines in hunks:
        old, new = ([text for sign, text in lines if sign != other] for other in "+-")
        if form == "search-replace":
            parts += [path, "```", "<<<<<<< SEARCH", *old, "=======", *new, ">>>>>>> REPLACE", "```", ""]
            continue
        numbers = (start + bool(old), len(old), new_start + bool(new), len(new))
        if rng:
            numbers = [
                max(number + rng.randint(-most, most), 1) for number, most in zip(numbers, (30, 2, 30, 2), strict=True)
            ]
        header = "@@ ... @@" if rng and rng.random() < 0.5 else "@@ -{},{} +{},{} @@".format(*numbers)
        parts += ["@@" if form == "patch" else header, *(sign + text for sign, text in lines)]
    if form == "unified":
        parts = ["```diff", f"--- a/{path}", f"+++ b/{path}", *parts, "```"]
    elif form == "patch":
        parts = ["*** Begin Patch", f"*** Update File: {path}", *parts, "*** End Patch"]
    return "".join(part + "\n" for part in parts)


def spoiled(change, form, habit, rng):
    hunks = [(start, new_start, habit(lines, rng)) for start, new_start, lines in hunks_of(change)]
    rng.shuffle(hunks)
    return written(hunks, change.path, form, rng)
