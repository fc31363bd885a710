"""Syntax errors in the result of a plan."""

from __future__ import annotations

from collections.abc import Sequence

from fapply.merge.plan import Source, Splice
from fapply.text.languages import language_of
from fapply.text.parsing import grammar_errors, own_parser_errors, parse, syntax_errors


def errors_in(source: Source, plan: Sequence[Splice]) -> list[range]:
    """The lines of each syntax error in the source after a plan. None are found in a language with no grammar."""
    key = tuple(plan)
    if key not in source.errors:
        lines = source.spliced(plan)
        errors = syntax_errors(lines, source.path)
        if errors and own_parser_errors(source.lines, source.path):
            # The file is in a dialect, such as JSON with comments, so only the grammar can tell what the plan broke.
            errors = grammar_errors(parse("\n".join(lines) + "\n", language_of(source.path).grammar), len(lines))
        source.errors[key] = errors
    return source.errors[key]
