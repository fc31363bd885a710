"""Merge an edit into a notebook: into its cells' source, or into its JSON if that is what the edit shows."""

from __future__ import annotations

import re
from collections.abc import Callable

from fapply.answer.edit import Edit, Hunk
from fapply.errors import Refusal
from fapply.merge.plan import Merge, Options, Source
from fapply.text.words import says, says_any
from fapply.workspace.notebook.cells import Notebook
from fapply.workspace.notebook.script import HEADER, Script, View

_EMPTY = '{\n "cells": [],\n "metadata": {},\n "nbformat": 4,\n "nbformat_minor": 5\n}\n'


def parsed(text: str) -> Notebook | None:
    try:
        return Notebook(text if text.strip() else _EMPTY)
    except ValueError:
        return None


def merge_notebook(
    source: Source, edit: Edit, options: Options, merge: Callable[[Source, Edit], Merge]
) -> tuple[Merge, str]:
    notebook = parsed(source.text)
    if not notebook or shows_json(notebook, edit):
        merged = merge(Source(source.text, source.path + ".json"), edit)
        if notebook and not parsed(merged.text):
            message = f"The edit would leave {source.path} no valid notebook."
            raise Refusal("bad-notebook", message, "Write the change against the cell's source, not its JSON.")
        return merged, merged.text
    script = Script(notebook.cells)
    kinds = _kinds(script, edit)
    words = f"{options.instruction}\n{edit.prose}"
    assumption = ""
    if not (edit.hunks or options.lines or options.whole) and _asks_for_cell(script, edit, words, options.strict):
        assumption = "" if says(words, "bottom") else "The new cell was put last."
        lines = [line for snippet in edit.snippets for line in ("", "# %%", *snippet.lines)]
        edit = edit._replace(snippets=(), hunks=(Hunk(tuple(("+", line) for line in lines), at_end=True),))
    elif len(script.cells) > 1:  # "The complete code" is that of one cell.
        edit = edit._replace(snippets=tuple(snippet._replace(whole=False) for snippet in edit.snippets))
    view = View(script, kinds, headers=any(HEADER.fullmatch(line) for line in _lines(edit)))
    merged = merge(Source(view.text, source.path + (notebook.ending if "code" in kinds else ".md")), edit)
    if assumption:
        merged = merged._replace(placements=tuple(one._replace(assumption=assumption) for one in merged.placements))
    cells = view.cells_after(merged.plan)
    emptied = [cell.origin for cell in cells if cell.origin is not None and not cell.source]
    emptied = [number for number in emptied if notebook.cells[number].source]
    if emptied and edit.snippets and not (options.whole or options.force):
        message = f"The edit would empty cell {emptied[0] + 1}."
        raise Refusal("bad-notebook", message, "Show that cell too, or remove its lines with a diff.")
    return merged, notebook.written(cells) if cells != notebook.cells else source.text


def mended_cells(old: str, new: str, path: str, mend: Callable[[str, str, str], str]) -> str:
    """Mend each changed code cell against its earlier version: the one with its ID, or else at its place."""
    before, after = parsed(old), parsed(new)
    if not before or not after:
        return mend(old, new, path + ".json")
    earlier = dict(zip(before.ids, before.cells, strict=True))
    is_shifted = len(before.cells) != len(after.cells)
    cells = []
    for identity, cell in zip(after.ids, after.cells, strict=True):
        was = None if is_shifted and isinstance(identity, int) else earlier.get(identity)
        if cell.kind == "code" and all(cell.source != other.source for other in before.cells):
            cell = cell._replace(source=mend(was.source if was else "", cell.source, path + after.ending))
        cells.append(cell)
    return after.written(cells)


def shows_json(notebook: Notebook, edit: Edit) -> bool:
    """Whether the edit is written against the notebook's JSON, as a diff from git is."""
    lines = {line.strip() for line in _lines(edit)} - {""}
    in_cells = {line.strip() for cell in notebook.cells for line in cell.source.split("\n")}
    own = {line for line in lines - in_cells if '"' in line}
    in_json = own.intersection(map(str.strip, notebook.text.split("\n")))
    has_keys = any(re.search(r'"(?:nbformat|cell_type)"\s*:', line) for line in own)
    is_code = any(re.search(r"\w", line) and '"' not in line for line in lines & in_cells)
    return len(in_json) > sum(bool(re.search(r"\w", line)) for line in lines & in_cells) or (has_keys and not is_code)


def _lines(edit: Edit) -> list[str]:
    shown = [line for snippet in edit.snippets for line in snippet.lines]
    return shown + [text for hunk in edit.hunks for _, text in hunk.lines]


def _kinds(script: Script, edit: Edit) -> set[str]:
    """The kinds of the cells that the edit quotes. Text cells count only for what no code cell has."""
    code = "\n".join(cell.source for cell in script.cells if cell.kind == "code")
    text = "\n".join(cell.source for cell in script.cells if cell.kind != "code")
    code_lines, text_lines = ({line.strip() for line in each.split("\n")} for each in (code, text))
    quoted = {line.strip() for line in _lines(edit) if re.search(r"\w", line)}
    in_code, in_text = bool(quoted & code_lines), bool((quoted & text_lines) - code_lines)
    for hunk in edit.hunks:  # Its old text may be a part of a line.
        old = next((line.strip() for line in hunk.old if line.strip()), "")
        in_code, in_text = in_code or old in code, in_text or (old in text and old not in code)
    return ({"markdown", "raw"} if in_text else set()) | ({"code"} if in_code or not in_text else set())


def _asks_for_cell(script: Script, edit: Edit, words: str, strict: bool) -> bool:
    """Whether the snippets are all new, and the words ask for a new cell and give it no place but the end."""
    if not says(words, "new cell"):
        return False
    is_placed = says_any(words, "before", "after", "top")
    quotes = not {line for line in _lines(edit) if re.match(r"\w", line)}.isdisjoint(script.lines)
    return says(words, "bottom") or not (is_placed or quotes or strict)
