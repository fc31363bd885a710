"""How often a model is right, on cases whose true result is known (null: must be refused).

python -m benchmarks.study_model settle|rewrite MODEL.gguf CASES.jsonl...

settle: the coverage and the error at each `sure_margin`, on the hunks that are ambiguous.
rewrite: what `--strategy model` comes to, and how much of what the model gets wrong is stopped.
"""

import json
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice, product
from pathlib import Path

from fapply.api import merge_with
from fapply.errors import Refusal
from fapply.merge.plan import Options, Source
from fapply.model.local import local_writer
from fapply.model.resolver import ModelResolver, is_open
from fapply.model.settle import MOST_RIVALS, settle
from fapply.model.windows import essence
from fapply.settings import Settings

MARGINS = (0, 2, 4, 6, 8, 10, 12, 15, 20)
#: The most combinations of candidates to try for the true file.
MOST_WAYS = 200


class Watched:
    """A writer that keeps the margins of its choices."""

    def __init__(self, writer):
        self._writer = writer
        self.margins = []

    def choose(self, job, texts):
        choice = self._writer.choose(job, texts)
        self.margins.append(sorted(choice.costs)[1])
        return choice


def outcome(case, resolver, strategy="auto"):
    """The grade, which is right, wrong or a refusal's reason, and the hunks."""
    try:
        merge = merge_with(case["original"], case["snippet"], case["path"], Options(strategy), resolver)
    except Refusal as refusal:
        return refusal.reason, refusal.placements
    return "right" if is_right(case, merge.text) else "wrong", merge.placements


def is_right(case, text):
    return case["expected"] is not None and essence(text) == essence(case["expected"])


def study_settling(writer, cases):
    """Each hunk by itself. A choice is right if some choice for the other doubts then gives the true file."""
    choices = []
    for case in cases:
        _, hunks = outcome(case, None)
        source = Source(case["original"], case["path"])
        if all(is_open(hunk) for hunk in hunks if hunk.doubt):
            for index in (index for index, hunk in enumerate(hunks) if is_choice(hunk)):
                watched, others = (
                    Watched(writer),
                    [closed(hunk) if at != index else hunk for at, hunk in enumerate(hunks)],
                )
                chosen = settle(watched, source, others, Options())[index].candidates[0]
                right = [candidate for candidate in hunks[index].candidates if fits(case, hunks, index, candidate)]
                if watched.margins:
                    choices.append(
                        (watched.margins[0], chosen in right, hunks[index].candidates[0] in right, bool(right))
                    )
    margins, by_model, by_ast, by_any = zip(*choices, strict=True)
    print(f"{len(margins)} hunks. Right: the model {sum(by_model)}, ast {sum(by_ast)}, some candidate {sum(by_any)}.")
    print("margin   settled     wrong")
    for least in MARGINS:
        settled = [right for margin, right in zip(margins, by_model, strict=True) if margin >= least]
        count, wrong = len(settled), settled.count(False)
        print(f"{least:6}{count:5}{count / len(margins):5.0%}{wrong:5}{wrong / max(count, 1):5.0%}")


def is_choice(hunk):
    """The hunks that `sure_margin` can settle."""
    return hunk.doubt and hunk.doubt.reason == "ambiguous" and len(hunk.candidates) <= MOST_RIVALS


def closed(hunk):
    """The hunk with a doubt that no model is asked about."""
    return replace(hunk, doubt=replace(hunk.doubt, reason="closed")) if hunk.doubt else hunk


def fits(case, hunks, index, candidate):
    ways = [
        [candidate] if at == index else hunk.candidates[: None if hunk.doubt else 1] for at, hunk in enumerate(hunks)
    ]
    return any(is_right(case, merged(case, way)) for way in islice(product(*ways), MOST_WAYS))


def merged(case, candidates):
    plan = sorted(
        (splice for each in candidates for splice in each.splices), key=lambda splice: (splice.start, splice.end)
    )
    return "\n".join(Source(case["original"]).spliced(plan))


def study_rewriting(writer, cases):
    grades = Counter()
    for case in cases:
        grade, hunks = outcome(case, ModelResolver(writer), "model")
        if grade not in ("right", "wrong") and hunks and not any(hunk.doubt for hunk in hunks):
            grade += ", though right" * is_right(case, merged(case, [hunk.candidates[0] for hunk in hunks]))
        grades[grade] += 1
    print(*(f"{count:4} {grade}" for grade, count in grades.most_common()), sep="\n")


STUDIES = {"settle": study_settling, "rewrite": study_rewriting}

if __name__ == "__main__":
    if len(sys.argv) < 4 or sys.argv[1] not in STUDIES:
        sys.exit(__doc__)
    lines = [line for file in sys.argv[3:] for line in Path(file).read_bytes().splitlines()]
    STUDIES[sys.argv[1]](local_writer(Settings(model=sys.argv[2])), map(json.loads, lines))
