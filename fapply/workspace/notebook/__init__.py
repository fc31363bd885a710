"""Jupyter notebooks. Answers are read against, merged into and shown as the source of the cells.

Every function here takes any file, and loads the rest of this package only for a notebook.
"""

from __future__ import annotations

from collections.abc import Callable

from fapply.answer.edit import Edit
from fapply.merge.plan import Merge, Options, Source
from fapply.merge.resolver import Resolver


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def readable(text: str | None, path: str) -> str | None:
    """A file's text as people and models see it: for a notebook, its cells under `# %%` headers."""
    if not text or not is_notebook(path):
        return text
    from fapply.workspace.notebook.merging import parsed
    from fapply.workspace.notebook.script import Script

    return Script(notebook.cells).text if (notebook := parsed(text)) else text


def mended(old: str, new: str, path: str, mend: Callable[[str, str, str], str]) -> str:
    """What `mend(old, new, path)` makes of a file's new version. A notebook is mended cell by cell."""
    if not is_notebook(path):
        return mend(old, new, path)
    from fapply.workspace.notebook.merging import mended_cells

    return mended_cells(old, new, path, mend)


def edits_json(text: str | None, path: str, edit: Edit) -> bool:
    """Whether the file is a notebook, and the edit is written against its JSON and not against its cells."""
    if text is None or not is_notebook(path):
        return False
    from fapply.workspace.notebook.merging import parsed, shows_json

    return not (notebook := parsed(text)) or shows_json(notebook, edit)


def merge_file(
    source: Source,
    edit: Edit,
    options: Options,
    resolver: Resolver | None,
    merge: Callable[[Source, Edit, Options, Resolver | None], Merge],
) -> tuple[Merge, str]:
    """Run a merge, and return it with the file's new text. For a notebook it runs on the cells' source."""
    if not is_notebook(source.path):
        merged = merge(source, edit, options, resolver)
        return merged, merged.text
    from fapply.workspace.notebook.merging import merge_notebook

    return merge_notebook(source, edit, options, lambda cells, own: merge(cells, own, options, resolver))
