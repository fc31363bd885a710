"""What happened, in words for a caller that has no command line."""

from __future__ import annotations

from fapply.report import Outcome
from fapply.report.front_end import FrontEnd
from fapply.report.words import words

#: A request holds a file and a snippet, so the only way out is another snippet.
HTTP = FrontEnd(arguments={})


def explained(outcome: Outcome, front_end: FrontEnd = HTTP) -> str:
    return "\n".join(line for _, line in words(outcome, front_end))
