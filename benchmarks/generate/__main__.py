"""Make cases from real changes: `python -m benchmarks.generate COUNT > cases.jsonl`. It needs npm and a network."""

import json
import sys
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmarks.generate.elide import STYLES, elide
from benchmarks.generate.invent import invent
from benchmarks.generate.releases import RELEASES, changes
from fapply.text.languages import language_of

#: Large packages would otherwise drown the other languages.
_SHARES = {"python": 8, "javascript": 4, "tsx": 3, "typescript": 2, "go": 2, "rust": 2, "java": 2, "cpp": 2}
_MIX = ("agent", "terse", "outline", "fences", "agent", "terse", "headers", "unmarked", "signs", "shuffled")


def cases(found, seed):
    """An endless run of cases."""
    random = Random(seed)
    by_language = defaultdict(list)
    for change in found:
        by_language[language_of(change["path"]).name].append(change)
    shares = [_SHARES.get(name, min(1, len(group) / 200)) for name, group in by_language.items()]
    for number, kind in enumerate(cycle(_MIX)):
        change = random.choice(random.choices(list(by_language.values()), shares)[0])
        if random.random() < 0.3 and (invented := invent(change["original"], change["path"], random)):
            change = {**change, "expected": invented}
        snippet = elide(change["original"], change["expected"], change["path"], STYLES[kind], random)
        if not snippet:
            continue
        case = {"id": f"g{number:05}", "kind": kind, "format": "lazy", **change, "snippet": snippet}
        luck = random.random()
        if luck < 0.04:
            case |= {"kind": "applied-twice", "original": change["expected"]}
        elif luck < 0.1:
            other = random.choice(by_language[language_of(change["path"]).name])
            if other["source"].split()[0] != change["source"].split()[0]:
                case |= {"kind": "wrong-file", "path": other["path"], "original": other["original"], "expected": None}
        yield case


if __name__ == "__main__":
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    for case in islice(cases(changes(RELEASES, Path("build/releases")), seed), int(sys.argv[1])):
        print(json.dumps(case))
