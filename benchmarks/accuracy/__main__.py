"""Merge the cases of each round with no model, and print how many are right, refused and wrong."""

import argparse
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.accuracy.cases import Mismatch, rebuild
from benchmarks.accuracy.grades import grade
from benchmarks.accuracy.packages import CACHE, Unavailable
from fapply import Refusal, merge_text

ROUNDS = Path(__file__).parent / "rounds"
#: The grades that each column counts.
COLUMNS = {
    "right": ("right",),
    "refused": ("refused",),
    "wrong": ("cosmetic", "harmful", "lost"),
    "harmful": ("harmful", "lost"),
    "lost": ("lost",),
}


def merged(case, strict):
    options = {"path": case["path"], "instruction": case["instruction"], "strict": strict}
    try:
        return merge_text(case["original"], case["snippet"], **options).after
    except Refusal:
        return None


def table(rounds, modes):
    """A row for each round, each style and all cases, with a group of columns for each value of `strict` in `modes`."""
    by_round, by_style, overall = defaultdict(list), defaultdict(list), []
    for name, cases in rounds.items():
        for case in cases:
            grades = [grade(case, merged(case, strict)) for strict in modes]
            for group in (by_round[f"round {name}"], by_style[case["kind"]], overall):
                group.append(grades)
    lines = [" " * 22 + "".join(f"  {' strict ' if strict else ' default ':-^43}" for strict in modes)]
    lines.append(f"{'cases':>22}" + "".join(f"{column:>9}" for column in COLUMNS) * len(modes))
    for label, group in [*by_round.items(), *sorted(by_style.items()), ("all", overall)]:
        shares = [
            sum(counts[name] for name in names) / len(group)
            for counts in map(Counter, zip(*group, strict=True))
            for names in COLUMNS.values()
        ]
        lines.append(f"{label:16}{len(group):6}" + "".join(f"{share:9.1%}" for share in shares))
    return "\n".join(lines)


def main(arguments=None, folder=ROUNDS):
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("rounds", nargs="*", metavar="ROUND", help="such as 7 or a1; all rounds by default")
    parser.add_argument("--strict", action="store_true", help="add columns for strict merges")
    parser.add_argument("--export", type=Path, metavar="FILE", help="write the full cases as JSON lines; merge nothing")
    parser.add_argument("--cache", type=Path, default=CACHE, metavar="FOLDER", help="for the packages (%(default)s)")
    options = parser.parse_args(arguments)
    names = (path.stem for path in folder.glob("*.jsonl"))
    known = sorted(names, key=lambda name: (name[0].isalpha(), len(name), name))
    if not known or not set(options.rounds) <= set(known):
        parser.error(f"no such round; {folder} holds: {', '.join(known) or 'none'}")
    rounds = {}
    for name in options.rounds or known:
        stored = [json.loads(line) for line in (folder / f"{name}.jsonl").read_bytes().splitlines()]
        try:
            rounds[name] = rebuild(stored, options.cache)
        except (Unavailable, Mismatch) as error:
            sys.exit(str(error))
    if options.export:
        options.export.write_text("".join(json.dumps(case) + "\n" for cases in rounds.values() for case in cases))
    else:
        print(table(rounds, [False, True] if options.strict else [False]))


if __name__ == "__main__":
    main()
