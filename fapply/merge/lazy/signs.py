"""`+` and `-` lines in a lazy snippet."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.outline import Outline, indent_of
from fapply.merge.lazy.remarks import struck_out
from fapply.text.markers import is_marker


def signed_rows(lines: tuple[str, ...], outline: Outline) -> list[tuple[str, str]]:
    """Each row with its `+` or `-` taken off, if the snippet uses them as a diff does and not as code or bullets."""
    signs = [line for line in lines if line[:1] in ("+", "-") and line.strip() not in outline.places]
    signs = [
        line
        for line in signs
        if (not is_marker(line) and line[:2] not in ("++", "--")) or line[1:].strip() in outline.places
    ]
    removes = any(line[0] == "-" and line[1:].strip() in outline.places for line in signs)
    adds = any(line[0] == "+" for line in signs) and not any(text.startswith(("+", "- (")) for text in outline.texts)
    code = not (outline.language.prose or outline.language.data) and not any(text[0] == "-" for text in outline.texts)
    removes |= code and any(line.startswith(("-  ", "-\t")) for line in signs)
    if not removes and not adds:
        return [("-", struck) if "this" in line and (struck := struck_out(line)) else ("", line) for line in lines]
    own = {text for text in outline.texts if text[0] in "+-"}
    rows = [
        (line[0], line[1:]) if line[:1] in ("+", "-") and line not in own and not is_marker(line) else ("", line)
        for line in lines
    ]

    def usual_shift(signs: tuple[str, ...]) -> int:
        places = ((text, outline.places.get(text.strip())) for sign, text in rows if sign in signs)
        shifts = Counter(indent_of(text) - outline.indents[at[0]] for text, at in places if at and len(at) == 1)
        return shifts.most_common(1)[0][0] if shifts else 0

    plain = [text for sign, text in rows if not sign and text.strip() and not is_marker(text)]
    texts = set(outline.texts)
    padded = all(text[0] == " " for text in plain) and sum((text[1:] in texts) - (text in texts) for text in plain) > 0
    changed = [text for sign, text in rows if sign and text.strip() and not text.lstrip().startswith("*")]
    odd = all(text[0] == " " and (outline.tabs or indent_of(text) % 2) for text in changed)
    rows = [(sign, text[1:] if padded and not sign and text[:1] == " " else text) for sign, text in rows]
    shift = usual_shift(("-",)) - usual_shift(("",))
    if any(sign == "-" and len(outline.places.get(text.strip(), ())) == 1 for sign, text in rows) and not outline.tabs:
        rows = [
            (sign, " " * (indent_of(text) - shift) + text.lstrip() if sign and shift and abs(shift) <= 2 else text)
            for sign, text in rows
        ]
    elif odd:  # The sign took the place of a space, or a space follows it.
        replaces = not padded and not outline.tabs and all(indent_of(text) > 1 for text in changed)
        replaces = replaces and (outline.step == 2 or all(indent_of(text) % 4 == 3 for text in changed))
        rows = [(sign, (" " + text if replaces else text[1:]) if sign else text) for sign, text in rows]
    return [row for row in rows if row[0] != "-" or row[1].strip()]


def unless_applied(lines: list[Line], outline: Outline) -> list[Line]:
    """The lines as plain context, if the file already reads as their signs would make it."""

    def stands(keys: list[str]) -> bool:
        return any(outline.keys[at : at + len(keys)] == keys for at in outline.places.get(keys[0], ()))

    old, new = ([line for line in lines if line.sign != sign] for sign in "+-")
    removes = len(new) < len(lines)
    if not any(line.shape.words for line in new) or not stands([line.key for line in new]):
        return lines
    return (
        lines
        if removes and len(old) >= len(new) and stands([line.key for line in old])
        else [replace(line, sign="", novel=False) for line in new]
    )
