"""Count passes and evaluated tokens for whole-file replays, with a model's tokenizer and no forward pass.

python -m benchmarks.count_drafts MODEL.gguf CASES.jsonl...
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from fapply.answer.read import read_edit
from fapply.errors import Refusal
from fapply.merge.lazy import place_snippets
from fapply.merge.plan import Options, Source
from fapply.model.bench.cases import read_cases
from fapply.model.bench.replay import Replay
from fapply.model.drafts.guided import Guided
from fapply.model.drafts.lookup import Lookup
from fapply.model.local.context import CPU_BATCH, GPU_BATCH
from fapply.model.local.loop import generate
from fapply.model.local.reply import opening, question
from fapply.model.local.weights import Weights
from fapply.model.tasks import tasks
from fapply.model.writer import Observer

SIZES = range(700, 1501)
#: What a pass costs in tokens, and the most tokens in one.
DEVICES = {"GPU": (30, GPU_BATCH), "CPU": (4, CPU_BATCH)}


class Idle:
    """A context that computes nothing."""

    def __init__(self, batch):
        self.batch = batch

    def hold(self, tokens, progress):
        return len(tokens)

    def evaluate(self, tokens, rows):
        return np.zeros((rows, 1), np.float32)

    def rewind(self, length):
        pass


def replayed(weights, job, truth, make_draft, batch):
    asked, reply = question(weights, job), Replay(weights, job, truth)
    prompt = asked + opening(weights, job)
    return generate(Idle(batch), prompt, make_draft(job, len(asked)), reply, len(reply.tokens) + batch, Observer(), 0)


def whole_file_jobs(weights, files):
    for case in (case for file in files for case in read_cases(Path(file))):
        if len(weights.tokenize(case.original)) in SIZES:
            source = Source(case.original, case.path)
            try:
                edit, _ = read_edit(case.snippet, case.path, case.original)
                placements = place_snippets(source, edit, Options())
            except Refusal:
                continue
            for task in tasks(source, edit, placements, Options("model"), windowed=False):
                yield task.job, "\n".join(Source(case.expected).lines)


def main(model, *files):
    weights = Weights(Path(model), vocabulary_only=True)
    jobs = list(whole_file_jobs(weights, files))
    right = sum(job.guess == truth for job, truth in jobs)
    print(f"{len(jobs)} files; the candidate is the true result, byte for byte, in {right}")
    drafts = {"lookup, 3-gram, 100": (lambda job, start: Lookup(), GPU_BATCH)}
    for device, (cost, batch) in DEVICES.items():
        drafts[f"guided, {device}"] = (lambda job, start, cost=cost: Guided(weights, job, start, cost), batch)
        drafts[f"markers, {device}"] = (
            lambda job, start, cost=cost: Guided(weights, replace(job, guesses=()), start, cost),
            batch,
        )
    print(f"{'':22}{'tokens/pass':>12}{'evaluated/kept':>16}{'Python ms/pass':>16}")
    for name, (make_draft, batch) in drafts.items():
        runs = [replayed(weights, job, truth, make_draft, batch) for job, truth in jobs]
        tokens, passes = sum(run.tokens for run in runs), sum(run.passes for run in runs)
        evaluated, seconds = sum(run.evaluated for run in runs), sum(run.seconds for run in runs)
        print(f"{name:22}{tokens / passes:12.1f}{evaluated / tokens:16.2f}{1000 * seconds / passes:16.2f}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
