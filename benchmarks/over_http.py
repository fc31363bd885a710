"""Grade cases through `fapply serve`, which gets no file names, and through the command, which does.

    python -m benchmarks.over_http CASES.jsonl...

A case is a line with `id`, `path`, `original`, `snippet` and `expected`, which is null if it must be refused.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from fapply.server.sniff import sniff
from fapply.text.languages import language_of
from tests.server.process import CHAT, FAPPLY, morph, private_environment, serving

GRADES = ("right", "refused", "wrong", "failed")


def read_cases(files):
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines() if line.strip()]


def grade(case, merged):
    """Blank lines and trailing spaces do not count, unless the case is `strict`."""

    def essence(text):
        return text if case.get("strict") else [line.rstrip(" \t") for line in text.split("\n") if line.strip()]

    if merged is None:
        return "right" if case["expected"] is None else "refused"
    return "right" if case["expected"] is not None and essence(merged) == essence(case["expected"]) else "wrong"


def over_http(case, server):
    status, reply = server.call(CHAT, morph(case["original"], case["snippet"]))
    if status not in (200, 422):
        return "failed"
    return grade(case, reply["choices"][0]["message"]["content"] if status == 200 else None)


def by_command(case):
    encoding = case.get("encoding", "utf-8")
    with tempfile.TemporaryDirectory() as home:
        file = Path(home, "work", case["path"])
        file.parent.mkdir(parents=True)
        if case["original"]:
            file.write_bytes(case["original"].encode(encoding))
        done = subprocess.run(
            [*FAPPLY, "apply", "--no-model", case["path"]],
            input=case["snippet"].encode(),
            capture_output=True,
            cwd=Path(home, "work"),
            env=private_environment(home),
        )
        if done.returncode not in (0, 1) or b"Traceback (most recent" in done.stderr:
            return "failed"
        merged = file.read_bytes().decode(encoding, "replace") if file.exists() else ""
        return grade(case, None if done.returncode else merged)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="+", type=Path)
    cases = read_cases(parser.parse_args().cases)
    with tempfile.TemporaryDirectory() as home, serving(home, "--no-model") as server:
        grades = {"command": list(map(by_command, cases)), "http": [over_http(case, server) for case in cases]}
    for case, command, http in zip(cases, *grades.values(), strict=True):
        if command != http:
            print(f"{case['id']} ({case['path']}): {command} by the command, {http} over HTTP")
    for way, counts in ((way, Counter(found)) for way, found in grades.items()):
        print(f"{way:8}", *(f"{name} {counts[name]} ({counts[name] / len(cases):.1%})" for name in GRADES), sep="  ")
    inferred = sum(language_of(sniff(case["original"])) == language_of(case["path"]) for case in cases)
    print(f"The inferred language is that of the name in {inferred} of {len(cases)} cases.")


if __name__ == "__main__":
    main()
