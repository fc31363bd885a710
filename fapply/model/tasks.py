"""From the hunks in question to the jobs that a model gets: as few lines of the file and of the answer as will do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from fapply.answer.edit import Edit
from fapply.errors import Refusal
from fapply.merge.plan import Candidate, Options, Placement, Source, Splice
from fapply.merge.resolver import for_the_model
from fapply.merge.verify import Severity
from fapply.merge.vetting import Vetting
from fapply.model.windows import Span, Window, distance, padded
from fapply.model.writer import Job
from fapply.text.languages import language_of
from fapply.text.linediff import matches
from fapply.text.markers import is_dots, is_marker

#: Each candidate lengthens the window, so a model is shown this many at most.
MOST_CANDIDATES = 6
#: How many combinations of several hunks' candidates a model's text is compared with.
_MOST_READINGS = 64
_COMMENT_ENDS = {"/*": " */", "<!--": " -->"}


@dataclass(frozen=True)
class Question:
    """One hunk, as it is put to a model."""

    #: Its index among the placements.
    index: int
    #: The lines of the hunk that the model is shown.
    lines: tuple[str, ...]
    #: Where they may go.
    spans: tuple[Span, ...]
    candidates: tuple[Candidate, ...]
    #: What all candidates do alike, outside the spans. The model sees nothing of it.
    agreed: tuple[Splice, ...] = ()
    #: The model's text must be one of the candidates.
    bound: bool = False


@dataclass(frozen=True)
class Task:
    window: Window
    job: Job
    questions: tuple[Question, ...]
    #: For each of the job's guesses, the candidate of each question that gives it.
    readings: tuple[tuple[Candidate, ...], ...]


def tasks(source: Source, edit: Edit, placements: Sequence[Placement], options: Options, windowed: bool) -> list[Task]:
    """Hunks whose windows would meet share one. A window in which every hunk is sure to change nothing is not sent."""
    asked, vetting = for_the_model(placements, options), Vetting(source, edit, options)
    sure = [index for index, placement in enumerate(placements) if not (placement.doubt or index + 1 in options.picks)]
    if not windowed and not edit.hunks and len({*asked, *sure}) == len(placements):
        questions = [_question(source, placements, index, options, vetting) for index in range(len(placements))]
        update = "\n\n".join("\n".join(snippet.lines) for snippet in edit.snippets)
        return [_task(Window.whole(source), questions, update)] if asked else []
    questions = [_question(source, placements, index, options, vetting) for index in asked]
    if options.strategy == "auto":
        questions = [_narrowed(source, question) for question in questions]
    work = []
    for group in _groups(source, questions):
        if any(placements[each.index].doubt or each.candidates[0].splices for each in group):
            window = Window.around(source, [span for question in group for span in question.spans])
            shown = {question.index: question.lines for question in group}
            shown = {index: placements[index].hunk for index in sure if _locates(placements[index], window)} | shown
            work.append(_task(window, group, "\n".join(_update(source, edit, placements, shown))))
    return work


def _task(window: Window, questions: Sequence[Question], update: str) -> Task:
    readings, guesses = [], []
    for reading in islice(product(*(question.candidates for question in questions)), _MOST_READINGS):
        pairs = zip(questions, reading, strict=True)
        splices = [splice for question, taken in pairs for splice in taken.splices if splice not in question.agreed]
        readings.append(reading)
        guesses.append(window.text(splices))
    bound = all(question.bound for question in questions) and len(guesses) < _MOST_READINGS
    job = Job(window.text(), update, tuple(guesses), window.lead(), window.tail(), bound)
    return Task(window, job, tuple(questions), tuple(readings))


def _question(
    source: Source, placements: Sequence[Placement], index: int, options: Options, vetting: Vetting
) -> Question:
    """Candidates that fail the check bind no model. If there are no others, they still say where to look."""
    placement = placements[index]
    candidates = placement.candidates[: MOST_CANDIDATES if placement.doubt else 1]
    binding = candidates if placement.doubt and options.strategy == "auto" else ()
    binding = tuple(candidate for candidate in binding if _passes(vetting, placements, index, candidate))
    spans = tuple(map(_extent, binding or candidates)) or (_room(source, placements, index, options),)
    return Question(index, placement.hunk, spans, binding or candidates, bound=bool(binding))


def _passes(vetting: Vetting, placements: Sequence[Placement], index: int, candidate: Candidate) -> bool:
    trial = list(placements)
    trial[index] = trial[index]._replace(candidates=(candidate,), doubt=None)
    try:
        return all(finding.severity == Severity.WARNING for finding in vetting.findings(trial))
    except Refusal:
        return False


def _extent(candidate: Candidate) -> Span:
    return _hull([(candidate.start, candidate.end), *((splice.start, splice.end) for splice in candidate.splices)])


def _hull(spans: Sequence[Span]) -> Span:
    return min(start for start, _ in spans), max(end for _, end in spans)


def _room(source: Source, placements: Sequence[Placement], index: int, options: Options) -> Span:
    """All between the sure hunks on either side, within the lines that the user gave."""
    low, high = (options.lines[0] - 1, options.lines[1]) if options.lines else (0, len(source.lines))
    before = [other.candidates[0].end for other in placements[:index] if not other.doubt]
    after = [other.candidates[0].start for other in placements[index + 1 :] if not other.doubt]
    start, end = max([low, *before[-1:]]), min([high, len(source.lines), *after[:1]])
    return (start, end) if start <= end else (low, min(high, len(source.lines)))


def _narrowed(source: Source, question: Question) -> Question:
    """Of a hunk whose text must be a candidate, ask only about the lines at which the candidates differ."""
    candidates = question.candidates
    if not question.bound or not all(candidate.splices for candidate in candidates):
        return question
    agreed = [s for s in candidates[0].splices if len(candidates) > 1 and all(s in each.splices for each in candidates)]
    while True:
        disputed = ([(s.start, s.end) for s in each.splices if s not in agreed] for each in candidates)
        spans = tuple(_hull(own) for own in disputed if own)
        views = [padded(source.lines, *span) for span in spans]
        unseen = [s for s in agreed if all(distance((s.start, s.end), view) for view in views)]
        if unseen == agreed:
            break
        agreed = unseen
    seen = [
        at
        for candidate in candidates
        for at, row in _rows(source, question.lines, candidate).items()
        if any(start <= row <= end for start, end in spans) or any(start <= row < end for start, end in views)
    ]
    if not seen:
        return question
    return replace(question, lines=question.lines[min(seen) : max(seen) + 1], spans=spans, agreed=tuple(agreed))


def _rows(source: Source, hunk: Sequence[str], candidate: Candidate) -> dict[int, int]:
    """For each line of a hunk that a candidate keeps or writes, the line of the source at which it stands."""
    done, end = _extent(candidate)
    result: list[tuple[str, int]] = []
    for splice in (*candidate.splices, Splice(end, end, ())):
        result += ((source.lines[row], row) for row in range(done, splice.start))
        result += ((line, splice.start) for line in splice.lines)
        done = splice.end
    runs = matches([line.strip() for line in hunk], [line.strip() for line, _ in result])
    return {at + step: result[found + step][1] for at, found, size in runs for step in range(size)}


def _groups(source: Source, questions: Sequence[Question]) -> list[list[Question]]:
    groups: list[tuple[set[int], list[Question]]] = []
    for question in questions:
        lines = Window.around(source, question.spans).near()
        met = [group for group in groups if group[0] & lines]
        groups = [group for group in groups if not group[0] & lines]
        members = [*(member for _, others in met for member in others), question]
        groups.append((lines.union(*(near for near, _ in met)), sorted(members, key=lambda each: each.index)))
    return [members for _, members in groups]


def _locates(placement: Placement, window: Window) -> bool:
    """Whether a sure hunk only says where the next ones are, as their class's header does, and the window shows it."""
    best = placement.candidates[0]
    return not best.splices and best.start < best.end and set(window.numbers).issuperset(range(best.start, best.end))


def _update(
    source: Source, edit: Edit, placements: Sequence[Placement], shown: dict[int, tuple[str, ...]]
) -> Iterator[str]:
    """The hunks, each with what the answer wrote above it. A marker stands for all that is left out."""
    comment = language_of(source.path).comments[0]
    marker = f"{comment} ... existing code ...{_COMMENT_ENDS.get(comment, '')}"
    above = _lines_above(edit, placements, marker)
    for index, lines in sorted(shown.items()):
        gap = above[index] if lines[:1] == placements[index].hunk[:1] else [marker]
        follows = index - 1 in shown and shown[index - 1][-1:] == placements[index - 1].hunk[-1:]
        if not follows:
            gap = list(filter(str.strip, gap))
            gap = gap if any(is_marker(line) or is_dots(line) for line in gap) else [marker, *gap]
        yield from gap
        yield from lines
    yield marker


def _lines_above(edit: Edit, placements: Sequence[Placement], marker: str) -> list[Sequence[str]]:
    """For each hunk, the markers, remarks and blank lines that the answer has between it and the hunk before."""
    answer = tuple(line for snippet in edit.snippets for line in (*snippet.lines, marker))
    above: list[Sequence[str]] = []
    done = 0
    for hunk in (placement.hunk for placement in placements):
        starts = (at for at in range(done, len(answer)) if hunk[:1] == answer[at : at + 1])
        start = next((at for at in starts if answer[at : at + len(hunk)] == hunk), None)
        above.append([marker] if start is None else answer[done:start])
        done = done if start is None else start + len(hunk)
    return above
