"""What the MCP tools do. A refused edit is remembered, so that an agent can settle it without sending it again."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from fapply.answer.edit import Edit, Hunk
from fapply.answer.formats.passage import between
from fapply.errors import FapplyError
from fapply.merge.plan import Options
from fapply.merge.resolver import Resolver
from fapply.server.work_queue import stop_if_abandoned
from fapply.workspace.apply import apply
from fapply.workspace.files import data_of, read_file
from fapply.workspace.hints import parse_picks
from fapply.workspace.request import Request
from fapply.workspace.result import FileResult, FilesRefused, Result
from fapply.workspace.tree import Tree, resolved

#: The files whose last refused edit is kept.
_REMEMBERED = 16


class _Refused(NamedTuple):
    answer: str | Edit
    options: Options
    #: The candidates' numbers hold only for the file as it was then.
    fingerprint: int


class Editor:
    """Its calls must come one at a time."""

    def __init__(self, tree: Tree, resolver: Resolver | None) -> None:
        self._tree = tree
        self._request = Request(tree, resolver=resolver, confirm=_still_wanted)
        self._refused: dict[Path, _Refused] = {}

    def edit_file(self, path: str, code_edit: str, options: Options, pick: list[str], dry_run: bool) -> Result:
        """With no `code_edit`, the options settle the file's last refused edit."""
        file = self._tree.confined(path)
        by_name = parse_picks(pick)
        picks = {**by_name.pop("", {}), **by_name.pop(self._tree.name(file), {})}
        if by_name:
            raise FapplyError("bad-pick", f"`pick` names {min(by_name)}, which is not `path`.", 'Write it as "1=2".')
        options = options._replace(picks=picks)
        if code_edit:
            return self._apply(file, code_edit, options, dry_run)
        refused = self._refused.get(file)
        if not refused or not (
            options.picks or options.lines or options.instruction or options.partial or options.whole
        ):
            raise FapplyError("usage", "`code_edit` is empty or missing.", "Send the edit.")
        if refused.fingerprint != _fingerprint(file):
            raise FapplyError("file-changed", f"{path} has changed since the refusal.", "Send the edit again.")
        return self._apply(file, refused.answer, _together(refused.options, options), dry_run)

    def replace_text(self, path: str, old: str, new: str, every: bool, options: Options, dry_run: bool) -> Result:
        halves = (text.replace("\r\n", "\n").split("\n") for text in (old, new))
        hunk = Hunk(between(*halves), format="search-replace", literal=True, every=every)
        return self._apply(self._tree.confined(path), Edit(hunks=(hunk,)), options, dry_run)

    def apply_answer(self, answer: str, options: Options, pick: list[str], dry_run: bool) -> Result:
        picks = parse_picks(pick)
        options = options._replace(picks=picks.pop("", {}))
        try:
            return apply(answer, self._request._replace(options=options, picks=picks, dry_run=dry_run))
        except FilesRefused:
            self._refused.clear()  # Or a pick that is meant for this refusal could settle an older one.
            raise

    def _apply(self, file: Path, answer: str | Edit, options: Options, dry_run: bool) -> Result:
        self._refused.pop(file, None)
        attempt = _Refused(answer, options, _fingerprint(file))
        try:
            result = apply(answer, self._request._replace(file=file, options=options, dry_run=dry_run))
        except FapplyError as error:
            if error.reason in ("bad-pick", "usage"):  # A wrong hint must not stick to the edit.
                attempt = attempt._replace(options=options._replace(picks={}, lines=None))
            self._remember(file, attempt)
            raise
        if dry_run:
            self._remember(file, attempt)
        return result

    def _remember(self, file: Path, attempt: _Refused) -> None:
        self._refused[file] = attempt
        if len(self._refused) > _REMEMBERED:
            del self._refused[next(iter(self._refused))]


def _still_wanted(_: FileResult) -> bool:
    """A call that is cancelled during its merge writes nothing."""
    stop_if_abandoned()
    return True


def _fingerprint(file: Path) -> int:
    return hash(data_of(read_file(resolved(file))))


def _together(earlier: Options, later: Options) -> Options:
    """A new hint may number the candidates anew, so earlier picks hold only without one."""
    return earlier._replace(
        instruction=later.instruction or earlier.instruction,
        lines=later.lines or earlier.lines,
        picks=later.picks if later.lines or later.instruction else {**earlier.picks, **later.picks},
        whole=earlier.whole or later.whole,
        partial=earlier.partial or later.partial,
        strict=earlier.strict or later.strict,
    )
