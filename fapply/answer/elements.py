"""Tell the elements of a file's own markup from a tool's tags of the same name.

<header>
  <Search onChange={find} />     would be the start of a `<search>` and `<replace>` pair that is cut off
"""

from __future__ import annotations

from fapply.answer.kinds import kind_of_file
from fapply.answer.text import Original

#: HTML's and SVG's elements that hold others, less those that a tool may be named after.
_CONTAINERS = (
    " a article aside blockquote body button caption dd defs details dialog div dl dt em fieldset figcaption figure"
    " footer form g h1 h2 h3 h4 h5 h6 head header html label legend li main menu nav ol option p picture pre section"
    " select slot small span strong summary svg table tbody td template tfoot th thead tr ul "
)
_XML_ENDINGS = (".xml", ".svg", ".xaml", ".xsd", ".xsl", ".xslt", ".plist", ".qrc", ".csproj", ".props", ".targets")


def is_xml(original: Original) -> bool:
    """Whether the file's elements may have any name at all."""
    return original.path.endswith(_XML_ENDINGS) or original.text.startswith("<?xml")


def has_markup(original: Original) -> bool:
    """Whether the file is of a kind that has elements, or shows some, as a macro's template in Rust does."""
    is_of_such_kind = kind_of_file(original.path) in ("page", "script") or is_xml(original)
    return is_of_such_kind or original.has_line_like(r"</[\w.:-]+>")


def is_element(name: str, original: Original) -> bool:
    """Whether a tag of this name belongs to the file's markup: every page has such, or this file does."""
    if not name or not has_markup(original):
        return False
    return f" {name} " in _CONTAINERS or any(original.holds(f"<{name}{after}") for after in " />\r\n")
