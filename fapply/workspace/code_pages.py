"""Which code page some bytes are in, when they are not Unicode. charset-normalizer tells.

The bytes `cf f0 e8 e2 e5 f2` are "Привет" in cp1251 and "Ïðèâåò" in cp1252. Read as the second, a line that the
snippet quotes would not match, and a new one could not be written.
"""

from __future__ import annotations

import codecs
import re

#: The Windows code pages.
_PAGES = [f"cp{number}" for number in (1252, 1251, 1250, 932, 936, 949, 950, 1254, 1253, 1257, 1255, 1256, 874, 1258)]
#: Enough to tell a language by. Each stretch ends at white space, so that no character is cut.
_STRETCH = rb"(?s).{0,32768}\S*"
#: A few accents fit many pages, and cp1252 is by far the commonest. It wins if it reads no more than this much worse.
_WESTERN_MARGIN = 0.02
#: Where a file speaks of itself: a comment on its first two lines, or the top of XML, CSS or HTML. The library would
#: also take `open(name, encoding="latin-1")` for a declaration.
_OWN_HEADER = rb"(?:.*\n)?[ \t]*#.*|<\?xml[^>]*|@charset.*|\s*(?=<)(?s:.*?)(<meta[^>]*charset[^>]*)"


def code_page_of(data: bytes, peer: str) -> str:
    """The likeliest. Code says nothing of a language, so only the lines beyond ASCII are shown to the library."""
    from charset_normalizer import CharsetMatch, from_bytes

    lines = b"\n".join(line for line in data.split(b"\n") if not line.isascii())
    readings = from_bytes(re.findall(_STRETCH, lines)[0], cp_isolation=_PAGES, threshold=1, preemptive_behaviour=False)
    quoted = _foreign_words(peer)

    def rank(reading: CharsetMatch) -> tuple[int, bool]:
        western = "cp1252" in reading.could_be_from_charset and reading.chaos <= readings[0].chaos + _WESTERN_MARGIN
        return len(quoted & _foreign_words(str(reading))), western

    ranked = sorted(readings, key=rank, reverse=True)
    pages = (page for each in ranked for page in sorted(each.could_be_from_charset, key="cp1252".__ne__))
    return next((codecs.lookup(page).name for page in pages if _fits(data, page)), "latin-1")


def declared_in(data: bytes) -> str | None:
    """The code page that a file names at its top, if all the bytes fit it."""
    top = data[:1024].lower()
    found = (b"coding" in top or b"charset" in top) and re.match(_OWN_HEADER, top)
    header = (found[1] or found[0]) if found else b""
    if not header or b"utf" in header:  # The usual case, which is spared the import.
        return None
    from charset_normalizer.utils import any_specified_encoding

    name = any_specified_encoding(header)
    if name and _fits(data, name) and b"coding".decode(name, "replace") == "coding":
        return codecs.lookup(name).name
    return None


def _foreign_words(text: str) -> set[str]:
    return {word for word in re.findall("[A-Za-z\x80-\U0010ffff]+", text) if not word.isascii()}


def _fits(data: bytes, encoding: str) -> bool:
    try:
        return data.decode(encoding).encode(encoding) == data
    except (LookupError, UnicodeError):
        return False
