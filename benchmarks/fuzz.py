"""Fuzz a reader, and the placing of the hunks that it reads.

    python -m benchmarks.fuzz unified --seconds 600
    python -m benchmarks.fuzz all --seconds 600
    python -m benchmarks.fuzz unified --replay 1234
    python -m benchmarks.fuzz calls --growth

Each seed makes a valid answer and damages it. A finding is an exception other than a refusal, a run that takes too
long, a splice out of order, or a line that comes from neither the answer nor the file. `--growth` repeats each of a
reader's tokens, in several settings, and reports how much longer four times the text takes to read.
"""

import argparse
import json
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from itertools import count, cycle, pairwise, product
from random import Random

from fapply.answer.read import read_edit, read_edits
from fapply.errors import FapplyError
from fapply.merge.diff import place_hunks
from fapply.merge.plan import Options, Source
from tests.answer.shapes import SHAPES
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
        "¦修改app.py：¦文件：¦修改前：¦改为：¦# 修改后¦使用示例：¦完整的文件：¦删除这一行：¦方案二¦Замените:¦。¦中¦\\n"
        "¦```\nx = 1\n```¦b.py\n```py\nf()\n```¦```md\nx```¦Before:\n```\nimport os\n```¦<think>a</thinking>"
        "¦#!/bin/sh¦12 | ¦[a.py](a.py)¦my app.py¦from app import order¦A word ¦a/¦(¦:"
    ),
    "calls": (
        '{¦}¦[¦]¦{"name": "edit", "input": ¦{"a": ¦"old_string": ¦"edits": [¦"path": "app.py", ¦\\"¦null¦<tool_call>'
        '¦</tool_call>¦<function=edit>¦</function>¦<parameter=old_str>¦</parameter>¦<invoke name="edit">¦</invoke>'
        '¦<parameter name="path">¦<arg_key>a</arg_key><arg_value>¦</arg_value>¦<|channel|>¦<|message|>¦<|call|>'
        "¦<|channel|>commentary to=functions.edit<|message|>¦default_api.edit(¦'''¦(¦)¦<edit>¦</edit>¦<args>¦<path>"
        '¦</path>¦<path>app.py</path>¦<old>¦</old>¦<new_text>¦<content>¦<![CDATA[¦]]>¦<file>¦</file>¦<a path="a.py">'
        '¦<boltAction filePath="app.py">¦<instruction>¦cat > app.py <<EOF¦EOF¦apply_patch <<EOF¦cd a && ¦cd a¦<<¦&lt;'
        '¦{"path": "app.py", "old": "a", "new": "b"}¦<old>a</old><new>b</new>¦<think>¦</thinking>'
        '¦cat >> app.py <<E\nx\nE¦<file>\nx\n</file>¦{"name": "read", "input": {"path": "a.py"}}¦{"name": "a"}'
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
#: For `--growth`: a file's name, and an answer in which `¦` stands for the repeated token.
SETTINGS = {
    "answer": [("app.py", "¦"), ("a.md", "¦"), ("app.py", "¦\n```\nx = 1\n```\n"), ("app.py", "```\n¦\n```\n")],
    "calls": [
        ("app.py", "¦"),
        ("app.py", "```\nx = 1\n```\n¦"),
        ("app.py", "```sh\n¦\n```\n"),
        ("app.py", "<edit>\n<path>app.py</path>\n¦"),
        ("app.py", "<function=write>\n<parameter=content>¦</parameter></function>"),
    ],
    "unified": [("app.py", "¦"), ("app.py", "diff --git a/app.py b/app.py\n¦"), ("app.py", "@@\n-a\n+¦")],
    "search-replace": [("app.py", "¦"), ("app.py", "<<<<<<< SEARCH\n¦\n=======\n¦\n>>>>>>> REPLACE\n")],
    "patch": [("app.py", "¦"), ("app.py", "*** Begin Patch\n*** Update File: app.py\n¦\n*** End Patch\n")],
}
#: The characters in the larger input, and the most times longer that it may take than one a quarter of its size.
GROWN, STEEPEST = 64_000, 9
#: Shorter times, in seconds, are mostly noise.
NOTICEABLE = 0.03
OTHER_PATHS = ("README.md", "fix.patch", "run.sh", "Makefile", "page.html", "")


def chat(change, rng):
    lines = change.after[rng.randrange(len(change.after)) :][:8] if change.after else []
    words = rng.choice([change.path, "Change it so:", f"In `{change.path}`:", "Replace this:", "With:", "改为："])
    if rng.random() < 0.2:
        return spoiled(change, rng.choice(FORMATS), rng.choice(HABITS), rng)
    return "\n".join([words, "```" + rng.choice(["", "python", "js"]), *lines, "```", "", ""])


def call(change, rng):
    before, after = ("\n".join(lines) for lines in (change.before, change.after))
    start = rng.randint(0, len(before))
    pair = {"old_string": before[start : start + rng.randint(1, 200)], "new_string": after[start : start + 200]}
    tool, given = rng.choice(
        [
            ("edit", pair),
            ("edit", {**pair, "replace_all": True}),
            ("edit", {"edits": json.dumps([pair, {"old": pair["new_string"][:9], "new": "a"}])}),
            ("edit", {"insert_line": rng.randint(0, 30), "new_str": pair["new_string"]}),
            ("write", {"content": after}),
            ("edit_file", {"code_edit": after[start:], "instructions": "Change it."}),
            ("apply_patch", {"input": spoiled(change, rng.choice(FORMATS), rng.choice(HABITS), rng)}),
            ("shell", {"command": f"cd . && cat > {change.path} <<EOF\n{after}\nEOF"}),
        ]
    )
    given = given if tool == "shell" else {"path": change.path, **given}
    return rng.choice(list(SHAPES.values()))(tool, given) + "\n"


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
    if reader in ("answer", "calls"):
        answer = "".join((chat if reader == "answer" else call)(change, rng) for _ in range(rng.randint(1, 3)))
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


def decoded(hunk, answer):
    """The characters that a call's escapes may stand for."""
    return "".join(hunk.new) if "\\" in answer or "&" in answer else ""


def examine(answer, path, original, options):
    """Run one input, check what must hold, and say how it ended."""
    with suppress(FapplyError):
        assert all(edit.path for edit in read_edits(answer, {path: original or None}.get))
    try:
        edit, _ = read_edit(answer, path, original or None)
    except FapplyError as refusal:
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
    known = (
        set(answer) | set(original) | set(" \t,") | {letter for hunk in edit.hunks for letter in decoded(hunk, answer)}
    )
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


def fuzz(readers, first_seed, seconds):
    signal.signal(signal.SIGVTALRM, _too_slow)
    endings, findings = Counter(), Counter()
    deadline = time.monotonic() + seconds
    for seed, reader in zip(count(first_seed), cycle(readers)):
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
                print(f"{reader} seed {seed}: {error!r} at {where}", flush=True)
    print(f"{endings.total() + findings.total()} inputs, {findings.total()} findings, {dict(endings)}")
    return int(bool(findings))


def reading_time(answer, path, times=1):
    start = time.thread_time()
    for _ in range(times):
        signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
        with suppress(FapplyError, TimeoutError):
            read_edit(answer, path, "import os\n\ndef order(a):\n    return a\n")
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return max(time.thread_time() - start, 1e-4) / times


def growth(reader):
    """Linear time gives a ratio near 4, and quadratic time one near 16."""
    signal.signal(signal.SIGVTALRM, _too_slow)
    ratios = []
    for token, joint, (path, form) in product(f"{TOKENS[reader]}¦{COMMON}".split("¦"), ("", "\n"), SETTINGS[reader]):
        unit = (token or " ") + joint
        small, large = (form.replace("¦", unit * (size // max(len(unit), 6))) for size in (GROWN // 4, GROWN))
        if (slow := reading_time(large, path)) > NOTICEABLE:
            ratio = slow / reading_time(small, path, times=4)
            if ratio > STEEPEST:  # Time it again, since another process may have slowed it.
                ratio = min(slow, reading_time(large, path)) / reading_time(small, path, times=4)
            ratios.append(ratio)
            if ratio > STEEPEST or slow > PATIENCE - 0.1:
                print(f"{ratio:.1f} times, {slow:.2f} s: {unit!r} in {form!r} for {path}", flush=True)
    print(
        f"{reader}: of {len(ratios)} inputs that took over {NOTICEABLE} s, "
        f"the steepest grew {max(ratios, default=0):.1f} times"
    )
    return int(max(ratios, default=0) > STEEPEST)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reader", choices=[*TOKENS, "all"])
    parser.add_argument("--growth", action="store_true", help="show how the reading time grows with the input")
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--replay", type=int, metavar="SEED", help="print one seed's input and run it")
    arguments = parser.parse_args()
    readers = list(TOKENS) if arguments.reader == "all" else [arguments.reader]
    if arguments.growth:
        return max(map(growth, readers))
    if arguments.replay is None:
        return fuzz(readers, arguments.seed, arguments.seconds)
    given = make_input(arguments.reader, arguments.replay)
    print(*given, sep="\n-----\n")
    print(examine(*given))
    return 0


if __name__ == "__main__":
    sys.exit(main())
