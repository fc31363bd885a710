"""Show the check a file, a snippet and a result, with no merger between them."""

from fapply.answer.edit import Edit, Hunk, Snippet
from fapply.merge.plan import Source
from fapply.merge.verify import verify

MARKER = "# ... existing code ..."
JOB = """\
import queue

LIMIT = 3


def run(job):
    job.start()
    attempts = 0
    job.wait()
    audit.record("finished")
    return job.code


def cancel(job):
    job.signal("stop")
    job.join()


def drain(jobs):
    pending = queue.Queue(LIMIT)
    for job in jobs:
        pending.put(job)
    return pending
"""
CANCEL = 'def cancel(job):\n    job.signal("stop")\n    job.join()\n\n\n'


def changed(text, *changes):
    """Each change is a text that stands once, and what takes its place."""
    for old, new in changes:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def edit_of(snippet, prose=""):
    """A text is a snippet. A list of signed lines is a hunk of a diff."""
    if isinstance(snippet, list):
        return Edit(hunks=(Hunk(tuple((line[0], line[1:]) for line in snippet)),))
    return Edit(snippets=(Snippet(tuple(snippet.splitlines()), prose),), prose=prose)


def findings(snippet, *changes, file=JOB, path="job.py", prose="", **options):
    """What the check says of the file with these changes."""
    return verify(Source(file, path), edit_of(snippet, prose), changed(file, *changes).splitlines(), **options)


def verdict(*arguments, **options):
    """The severity and the reason of the gravest finding, or None."""
    found = findings(*arguments, **options)
    return f"{found[0].severity.name.lower()} {found[0].reason}" if found else None
