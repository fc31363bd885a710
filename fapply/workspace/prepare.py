"""From an answer to each file's new bytes. Nothing is written here."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from fapply.answer.edit import Edit
from fapply.answer.read import read_edit
from fapply.errors import FapplyError, Refusal
from fapply.merge.cascade import merge_edit
from fapply.merge.plan import Merge, Options, Source
from fapply.workspace.encoding import ANSWER_LIMIT, FILE_LIMIT, Codec, check_size, checked_answer, decode
from fapply.workspace.files import Change, Content
from fapply.workspace.notebook import edits_json, merge_file, readable
from fapply.workspace.request import Request, check_lines
from fapply.workspace.result import FileResult, FilesRefused, Result, check_failures, left_alone
from fapply.workspace.targets import NAMESAKES_SHOWN, Target, gives_whole_file, named_targets, text_named
from fapply.workspace.tree import resolved


class Preparation:
    """One pass over an answer. Each file is read once, so that the write can tell whether it has changed since."""

    def __init__(self, answer: str | bytes | Edit, request: Request, read: Callable[[Path], Content | None]) -> None:
        """An answer that is an `Edit` already needs no reading, and is for the request's file."""
        self.request = request
        self._read = read
        self._opened: dict[Path, tuple[Content | None, str | None, Codec]] = {}
        self._warnings: tuple[str, ...] = ()
        self._edit = answer if isinstance(answer, Edit) else None
        if isinstance(answer, Edit):
            answer = "\n".join(text for hunk in answer.hunks for _, text in hunk.lines)
        self._answer = checked_answer(answer if isinstance(answer, str) else self._decoded(answer))

    def result(self) -> Result:
        """Raises unless every file can be applied or, under `partial`, some part of one."""
        request = self.request
        others: tuple[str, ...] = ()
        if request.file:
            target, others = self._target(request.file)
            targets = [target]
        else:
            targets = named_targets(self._answer, request.tree, self._readable, request.options.whole)
        request.check_hints([target.name for target in targets])
        files = [self._attempt(target) for target in targets]
        check_failures(files, others, request.options.partial)
        if confirm := request.confirm:
            files = [file if not file.changes or confirm(file) else _declined(file) for file in files]
        return Result(tuple(files), other_files=others, warnings=self._warnings)

    def _decoded(self, answer: bytes) -> str:
        check_size(len(answer), ANSWER_LIMIT, "The answer")
        text, codec = decode(answer, "The answer")
        if codec.guessed and self.request.file and (content := self._read(resolved(self.request.file))):
            name = self.request.tree.name(self.request.file)
            original, own = decode(content.data, name, encoding=self.request.encoding, peer=text)
            if own.name.startswith("utf"):
                text, codec = decode(answer, "The answer", peer=original)
            else:  # Both come from one machine.
                text, codec = decode(answer, "The answer", encoding=own.name)
        if codec.guessed:
            self._warnings = (f"The answer is not UTF-8, and was read as {codec.name}.",)
        return text

    def _open(self, path: Path) -> tuple[Content | None, str | None, Codec]:
        real = resolved(path)
        if real not in self._opened:
            if content := self._read(real):
                name = self.request.tree.name(path)
                text, codec = decode(content.data, name, encoding=self.request.encoding, peer=self._answer)
                self._opened[real] = (content, text, codec)
            else:
                self._opened[real] = (None, None, decode(b"", "", encoding=self.request.encoding)[1])
        return self._opened[real]

    def _readable(self, path: Path) -> str | None:
        return readable(self._open(path)[1], path.name)

    def _target(self, path: Path) -> tuple[Target, tuple[str, ...]]:
        tree, text = self.request.tree, self._open(path)[1]
        name = tree.name(path)
        try:
            edit, others = (self._edit, ()) if self._edit else self._read_edit(name, self._readable(path))
            moved_to = tree.confined(edit.moved_to, tree.base_of(edit.path or name)) if edit.moved_to else None
        except Refusal as refusal:
            raise FilesRefused([left_alone(name, text, refusal)]) from refusal
        if text is None and edit.action == "update" and not (self.request.options.whole or gives_whole_file(edit)):
            # An agent that is only told how to create the file will do so, beside the one that it meant.
            meant = " or ".join(map(tree.name, tree.namesakes(name)[:NAMESAKES_SHOWN]))
            advice = f"{f'Did you mean {meant}? If not,' if meant else 'Check the path, or'} add --whole to create it."
            raise FapplyError("missing-file", f"{name} does not exist.", advice)
        return Target(name, edit, path, moved_to), tuple(others)

    def _read_edit(self, name: str, text: str | None) -> tuple[Edit, tuple[str, ...]]:
        tree, options = self.request.tree, self.request.options

        def text_of(named: str) -> str | None:
            return text_named(named, tree, self._readable, tree.base_of(named), by_name=False)

        is_placed = bool(options.whole or options.lines or options.instruction)
        return read_edit(self._answer, name, text, text_of=text_of, takes_prose=is_placed)

    def _attempt(self, target: Target) -> FileResult:
        if target.error:
            return left_alone(target.name, None, target.error)
        text = None
        try:
            text = self._open(target.path)[1]
            return self._file(target)
        except FapplyError as error:
            return replace(left_alone(target.name, text, error), as_json=edits_json(text, target.name, target.edit))

    def _file(self, target: Target) -> FileResult:
        name, edit, path = target.name, target.edit, resolved(target.path)
        moved_to = target.moved_to if target.moved_to and resolved(target.moved_to) != path else None
        content, before, codec = self._open(path)
        if (edit.action == "delete" or moved_to) and os.path.islink(target.path):
            raise Refusal("symlink", f"{name} is a symlink, which fapply neither deletes nor renames.", "Use rm or mv.")
        if edit.action == "delete":
            return self._deletion(target, content, before)
        if moved_to and (os.path.islink(moved_to) or self._open(moved_to)[0]):
            new_name = self.request.tree.name(moved_to)
            if content or os.path.islink(moved_to):
                raise Refusal("exists", f"{name} cannot be renamed to {new_name}, which exists.", "Remove that first.")
            return self._file(Target(new_name, edit._replace(moved_to=None), moved_to))  # It has been renamed.
        if before is None and not (self.request.options.whole or gives_whole_file(edit)):
            raise Refusal("missing-file", f"{name} does not exist.", "Correct the path, or give the whole new file.")

        merge, after = self._merge(target, before or "")
        warnings = target.warnings + edit.asides + merge.warnings
        written = Content(codec.encode(after, name), content.mode if content else None)
        if edit.executable is not None:
            written = written.made_executable(edit.executable)
        if content and not moved_to and after == before and written.mode != content.mode:
            warnings += ("Its text needs no change, so its mode was left as it is. Use chmod.",)
        check_size(len(written.data), FILE_LIMIT, f"The merged {name}")
        if codec.guessed and not all(line.isascii() for splice in merge.plan for line in splice.lines):
            warnings += (f"It is not UTF-8, and was taken to be {codec.name}. --encoding names another.",)
        result = FileResult(name, before=before, after=after, warnings=warnings, placements=merge.placements)
        result = replace(result, skipped=edit.skipped, as_json=edits_json(before, name, edit))
        if moved_to:
            changes = (Change(path, content, None), Change(resolved(moved_to), None, written))
            return replace(result, action="rename", moved_to=self.request.tree.name(moved_to), changes=changes)
        if after == before:
            return result
        return replace(result, action="update" if content else "create", changes=(Change(path, content, written),))

    def _deletion(self, target: Target, content: Content | None, before: str | None) -> FileResult:
        if before and target.edit.hunks:
            update = target.edit._replace(action="update")
            if merge_edit(Source(before, target.name), update, Options()).text.strip():
                message = f"{target.name} holds lines that the deletion does not show."
                raise Refusal("no-match", message, "Write the deletion from the file as it is now.")
        changes = (Change(resolved(target.path), content, None),) if content else ()
        return FileResult(target.name, "delete", before, changes=changes)

    def _merge(self, target: Target, before: str) -> tuple[Merge, str]:
        request, edit, source = self.request, target.edit, Source(before, target.name)
        options = request.options_for(target.name)
        check_lines(options, source)
        if not edit.hunks and not edit.snippets and (edit.moved_to or not before):
            return Merge(source, (), ()), before
        if edit.action == "create" and before.strip() and not options.whole:
            if Source(merge_edit(Source("", target.name), edit, Options()).text).lines == source.lines:
                return Merge(source, (), ()), before
            message = f"The answer creates {target.name}, which exists."
            raise Refusal("exists", message, "Write the change as an update, or add --whole to replace the file.")
        return merge_file(source, edit, options, request.resolver, request.merge or merge_edit)


def _declined(file: FileResult) -> FileResult:
    """A rename that is declined keeps the hunks that were chosen."""
    if file.moved_to and file.after != file.before:
        old, new = file.changes
        return replace(file, action="update", moved_to=None, changes=(old._replace(after=new.after),))
    return FileResult(file.path, before=file.before, after=file.before)
