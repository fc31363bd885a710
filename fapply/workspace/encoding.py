"""Bytes become text here and nowhere else, and go back the way they came."""

from __future__ import annotations

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from fapply.errors import FapplyError
from fapply.workspace.code_pages import code_page_of, declared_in

MIB = 1 << 20
#: Merging holds several copies of both texts, and nothing that a model edits is larger.
FILE_LIMIT = 32 * MIB
ANSWER_LIMIT = 8 * MIB

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Codec(NamedTuple):
    name: str = "utf-8"
    mark: bytes = b""
    #: Nothing in the bytes settles the encoding, so characters beyond ASCII may be misread.
    guessed: bool = False

    def encode(self, text: str, path: str) -> bytes:
        try:
            return self.mark + text.encode(self.name)
        except UnicodeEncodeError as error:
            import unicodedata

            character, line = text[error.start], text.count("\n", 0, error.start) + 1
            name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
            raise FapplyError(
                "unencodable",
                f"{path} is in {self.name}, which lacks {character!r} ({name}), wanted on line {line}.",
                "Write it as an escape, convert the file to UTF-8, or name its true encoding with --encoding.",
            ) from None


def decode(data: bytes, path: str, *, encoding: str | None = None, peer: str = "") -> tuple[str, Codec]:
    """Decode without loss. `encoding` is for bytes with no byte order mark; `peer` is a text that may share words."""
    codec = next((Codec(name, mark) for mark, name in _MARKS if data.startswith(mark)), None)
    codec = codec or (Codec(_known(encoding)) if encoding else _unmarked(data, path, peer))
    try:
        text = data[len(codec.mark) :].decode(codec.name)
        if codec.name != "utf-8" and codec.mark + text.encode(codec.name) != data:
            raise UnicodeError("it would not be written back as it is")
    except UnicodeError as error:
        advice = "Save it as UTF-8, or name its true encoding with --encoding."
        raise FapplyError("bad-encoding", f"{path} is not valid {codec.name}: {error}.", advice) from None
    if "\0" in text:
        raise _binary(path, text.encode(errors="replace"))
    return text, codec


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise FapplyError("too-large", f"{what} is larger than the limit of {limit // MIB} MiB.", "Split it.")


def checked_answer(answer: str) -> str:
    """An answer that arrived as text, less a byte order mark that its sender left in."""
    check_size(len(answer), ANSWER_LIMIT, "The answer")
    if not answer.isascii() and (half := re.search("[\ud800-\udfff]", answer)):
        message = f"The answer holds half of a surrogate pair, U+{ord(half[0]):04X}."
        raise FapplyError("bad-encoding", message, "Send it again as valid Unicode.")
    return answer.removeprefix("\ufeff")


def _known(encoding: str) -> str:
    try:
        "".encode(encoding)
        return codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise FapplyError("usage", f"There is no encoding {encoding}.", "Give one such as cp1252 or cp932.") from None


def _unmarked(data: bytes, path: str, peer: str) -> Codec:
    if b"\0" in data:
        return Codec(_unmarked_utf16(data, path))
    if data.isascii():
        return Codec(declared_in(data) or "utf-8")  # It matters once the edit adds an accent.
    with suppress(UnicodeDecodeError):
        data.decode()
        return Codec()
    if len(re.findall(rb"[\x01-\x08\x0e-\x19]", data[:MIB])) * 20 > len(data[:MIB]):  # Random bytes hold 8%.
        raise _binary(path, data)
    if declared := declared_in(data):
        return Codec(declared)
    _refuse_damaged_utf8(data, path)
    return Codec(code_page_of(data, peer), guessed=True)


def _refuse_damaged_utf8(data: bytes, path: str) -> None:
    """Text in a code page is hardly ever valid UTF-8 by chance, so text that mostly is has two encodings."""
    text = data.decode(errors="replace")
    invalid = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", "ignore")) - invalid >= invalid:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        message = f"{path} mixes encodings: it is UTF-8, but line {line} is not."
        raise FapplyError("bad-encoding", message, "Mend that line, or name one encoding with --encoding.")


def _unmarked_utf16(data: bytes, path: str) -> str:
    """Code is mostly ASCII, so in UTF-16 most of every second byte is zero."""
    for name, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        with suppress(UnicodeDecodeError):
            if high_bytes.count(0) * 2 > len(high_bytes) and not re.search("[\0-\x08]", data.decode(name)):
                return name
    raise _binary(path, data)


def _binary(path: str, data: bytes) -> FapplyError:
    line = data.count(b"\n", 0, data.find(b"\0")) + 1
    cause = f"line {line} holds a NUL byte" if b"\0" in data else "it is full of control characters"
    return FapplyError("binary", f"{path} is binary: {cause}.", "fapply takes only text.")
