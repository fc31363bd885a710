"""Fuzz a reader, and the placing of the hunks that it reads.

    python -m benchmarks.fuzz unified --seconds 600
    python -m benchmarks.fuzz unified --replay 1234

Each seed makes a valid answer and damages it. A finding is an exception other than a refusal, a run that takes too
long, a splice out of order, or a line that comes from neither the answer nor the file.
"""

import argparse
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from itertools import count, pairwise
from random import Random

from fapply.answer.read import read_edit, read_edits
from fapply.errors import Refusal
from fapply.merge.diff import place_hunks
from fapply.merge.plan import Options, Source
from tests.merge.diff.changes import FORMATS, HABITS, random_change, spoiled

#: Seconds of processor time for one input. The largest are some 100 KB, which take a tenth of this.
PATIENCE = 3

#: Whole lines and pieces of lines that mean something to a reader, with `¦` between them.
TOKENS = {
    "answer": (
        "```¦```python¦````¦~~~¦```diff¦```markdown¦```sh¦   ```¦> ¦- ¦1. ¦### ¦**¦`¦<think>¦</think>¦<update>"
        '¦</update>¦<file path="a.py">¦</file>¦<path>a.py</path>¦<content>¦</content>¦app.py¦# app.py'
        "¦// lib/b.js¦File: ¦In `app.py`, add:¦Replace this:¦with:¦# Before¦# After¦For example:¦Alternatively:"
        "¦Remove this:¦Here is the complete file:¦Delete app.py.¦and add this below it:¦Here it is: ```js"
        "¦#!/bin/sh¦12 | ¦[a.py](a.py)¦my app.py¦from app import order¦A word ¦a/¦(¦:"
    ),
    "unified": (
        "@@¦@@ ... @@¦@@ -0,0 +1 @@¦@@ -1,0 +0,0 @@¦@@ -999999999 +1 @@¦@@ def ¦@@@ -1 -1 +1 @@@¦--- a/app.py"
        "¦+++ b/app.py¦--- /dev/null¦+++ /dev/null¦--- ¦+++ ¦-- ¦diff --git a/app.py b/b.py"
        '¦diff --git "a/\\303" "b/\\"¦rename from app.py¦rename to ¦new file mode 100644'
        "¦deleted file mode 100644¦index 1..2¦Index: app.py¦\\ No newline at end of file¦a/¦ b/"
    ),
    "search-replace": (
        "<<<<<<< SEARCH¦=======¦>>>>>>> REPLACE¦------- SEARCH¦+++++++ REPLACE¦-------¦:start_line:0"
        "¦:start_line:3¦:end_line:9¦\\=======¦<<<<<<< HEAD¦>>>>>>> topic¦3 | ¦<diff>¦</diff>¦app.py¦="
    ),
    "patch": (
        "*** Begin Patch¦*** End Patch¦*** End of File¦*** Update File: app.py¦*** Add File: app.py"
        "¦*** Delete File: app.py¦*** Add File: ¦*** Move to: b.py¦@@¦@@ def ¦@@ }¦@@ -1 +1 @@"
        "¦apply_patch <<'EOF'¦EOF¦--- a/app.py¦+++ b/app.py¦*"
    ),
}
COMMON = (
    '¦ ¦\t¦+¦-¦\r¦\x0c¦\u2028¦\xa0¦\u200b¦\ufeff¦\x00¦\x1b[1m¦é¦²¦"""¦"¦\\¦}¦.¦...¦# ... existing code ...'
    "¦+# ...¦-...¦```"
)
OTHER_PATHS = ("README.md", "fix.patch", "run.sh", "Makefile", "page.html", "")


def chat(change, rng):
    lines = change.after[rng.randrange(len(change.after)) :][:8] if change.after else []
    words = rng.choice([change.path, "Change it so:", f"In `{change.path}`:", "Replace this:", "With:"])
    if rng.random() < 0.2:
        return spoiled(change, rng.choice(FORMATS), rng.choice(HABITS), rng)
    return "\n".join([words, "```" + rng.choice(["", "python", "js"]), *lines, "```", "", ""])


def damage(lines, tokens, rng):
    at = rng.randrange(len(lines) + 1)
    line = lines[at] if at < len(lines) else ""
    column, token = rng.randint(0, len(line)), rng.choice(tokens)
    end = at + rng.randint(1, 8)
    match rng.randrange(10):
        case 0 | 1:
            lines.insert(at, token)
        case 2:
            lines[at : at + 1] = [token + line]
        case 3:
            lines[at : at + 1] = [line[:column] + token + line[column + rng.randint(0, 9) :]]
        case 4:
            del lines[at : rng.choice([at + 1, end])]
        case 5:
            lines[rng.randint(0, len(lines)) : 0] = lines[at:end]
        case 6:
            lines[at:] = [line[:column]] if rng.random() < 0.3 else lines[at:]
        case 7:
            lines[at:end] = [rng.choice(["", "+", "-", " "]) + each[1:] for each in lines[at:end]]
        case 8:
            lines[at:end] = [token] * rng.randint(1, 3)
        case 9 if rng.random() < 0.03 and sum(map(len, lines)) < 9000:
            # Long runs find the patterns and loops that take quadratic time.
            run = [rng.choice([token, line[:30]]) for _ in range(rng.randint(1, 3))]
            lines[at:at] = run * 2000 if rng.random() < 0.5 else [line[:column] + "".join(run) * 9000 + line[column:]]


def make_input(reader, seed):
    """An answer, a path, the file's text and the user's options."""
    rng = Random(f"{reader} {seed}")
    change = random_change(rng)
    if reader == "answer":
        answer = "".join(chat(change, rng) for _ in range(rng.randint(1, 3)))
    else:
        answer = spoiled(change, reader, rng.choice(HABITS), rng)
    lines = (
        [line for line in answer.split("\n") if not line.startswith("```")]
        if rng.random() < 0.3
        else answer.split("\n")
    )
    original = list(rng.choice([change.before] * 6 + [change.after, change.before * 2, [], [""]]))
    tokens = f"{TOKENS[reader]}¦{COMMON}".split("¦")
    for _ in range(rng.choice([1, 1, 2, 3, 5, 12])):
        damage(lines if rng.random() < 0.85 else original, tokens, rng)
    path = change.path if rng.random() < 0.85 else rng.choice(OTHER_PATHS)
    options = Options(lines=tuple(sorted(rng.randint(1, 60) for _ in "ab")) if rng.random() < 0.05 else None)
    answer = "\n".join(lines).replace(change.path, path or change.path)
    return answer, path, "".join(line + "\n" for line in original), options


def examine(answer, path, original, options):
    """Run one input, check what must hold, and say how it ended."""
    with suppress(Refusal):
        assert all(edit.path for edit in read_edits(answer, {path: original or None}.get))
    try:
        edit, _ = read_edit(answer, path, original or None)
    except Refusal as refusal:
        assert refusal.message and refusal.advice
        return refusal.reason
    assert edit.hunks or edit.snippets or edit.action != "update" or edit.moved_to, "an edit that asks nothing"
    assert all(any(map(str.strip, snippet.lines)) for snippet in edit.snippets), "an empty snippet"
    if not edit.hunks:
        return "read"
    source = Source(original, path)
    placements = place_hunks(source, edit, options)
    assert len(placements) == len(edit.hunks)
    # A marker among a call's arguments is joined to its neighbours with a comma.
    known = set(answer) | set(original) | set(" \t,")
    for placement in placements:
        assert placement.candidates or placement.doubt
        assert all(0 <= start < end <= len(source.lines) for start, end in placement.nearest)
        for candidate in placement.candidates:
            bounds = [
                0,
                *(line for splice in candidate.splices for line in (splice.start, splice.end)),
                len(source.lines),
            ]
            assert all(one <= other for one, other in pairwise(bounds)), "splices out of order"
            assert 0 <= candidate.start <= candidate.end <= len(source.lines)
            for line in (line for splice in candidate.splices for line in splice.lines):
                assert "\n" not in line and known.issuperset(line), "an invented line"
    return next((placement.doubt.reason for placement in placements if placement.doubt), "placed")


def _too_slow(*_):
    raise TimeoutError(f"more than {PATIENCE} s")


def fuzz(reader, first_seed, seconds):
    signal.signal(signal.SIGVTALRM, _too_slow)
    endings, findings = Counter(), Counter()
    deadline = time.monotonic() + seconds
    for seed in count(first_seed):
        if time.monotonic() > deadline:
            break
        given = make_input(reader, seed)
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
            endings[examine(*given)] += 1
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        except Exception as error:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if "/fapply/" in frame.filename] or frames
            where = " < ".join(f"{frame.name}:{frame.lineno}" for frame in ours[:-4:-1])
            findings[where] += 1
            if findings[where] == 1:
                print(f"seed {seed}: {error!r} at {where}", flush=True)
    print(f"{reader}: {endings.total() + findings.total()} inputs, {findings.total()} findings, {dict(endings)}")
    return int(bool(findings))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reader", choices=TOKENS)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--replay", type=int, metavar="SEED", help="print one seed's input and run it")
    arguments = parser.parse_args()
    if arguments.replay is None:
        return fuzz(arguments.reader, arguments.seed, arguments.seconds)
    given = make_input(arguments.reader, arguments.replay)
    print(*given, sep="\n-----\n")
    print(examine(*given))
    return 0


if __name__ == "__main__":
    sys.exit(main())
