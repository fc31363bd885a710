"""The form in which lines are compared: without what models respell in passing."""

from __future__ import annotations

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("‘’‚‛", "'"),
        **dict.fromkeys("“”„‟「」", '"'),
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\ufe0f\u00ad", ""),
        "…": "...",
        # The full-width forms of ASCII's punctuation.
        **{chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F) if not chr(code).isalnum()},
        **dict(zip("。、【】", ".,[]", strict=True)),
    }
)


def folded(line: str) -> str:
    """A line without its white space, and with typographic and full-width punctuation as ASCII has it.

    `共 3 件.` and `共3件。` fold to the same text. A blank line folds to the empty string.
    """
    if not line.isascii():
        from unicodedata import normalize

        line = normalize("NFC", line).translate(_PLAIN)
    return "".join(line.split())
