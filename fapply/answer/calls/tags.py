"""Calls that are written in tags. They look like XML, but their values are not escaped, so no parser reads them."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from fapply.answer.calls.call import Call, by_meaning, call_of, meaning_of
from fapply.answer.elements import has_markup, is_element, is_xml
from fapply.answer.kinds import is_file_name, kind_of_file
from fapply.answer.paths import same_file
from fapply.answer.text import Original, cut_off, malformed, split_lines

#: Tags around a file's text that tools use in place of a fence, and whether the text is the whole file.
CODE_TAGS = {
    "boltAction": True,
    "dyad-write": True,
    "lov-write": True,
    "write_file": True,
    "create_file": True,
    "file": False,
    "update": False,
    "updated-code": False,
    "updated_code": False,
    "code_edit": False,
    "code-edit": False,
}
#: Models close such a tag with these too.
_WRONG_CLOSERS = ("content", "file", "boltArtifact", "write_to_file")
#: Tags that only group a call's arguments.
_GROUPS = ("args", "arguments", "parameters", "file", "diff", "edits", "edit")
_TAG = r"\s*<(/?)([A-Za-z][\w-]{0,40})(?: [^<>\n]{0,200})?>"
#: The end of old text is looked for this far, which keeps an answer of many open tags quick to read.
_LONGEST_QUOTATION = 20_000


class Parameters(NamedTuple):
    """A shape in which one kind of tag holds every argument, and says which it is."""

    #: Opens an argument, with its name in the group `key`.
    opener: str
    closer: str
    #: Closes the call.
    end: str
    #: A value stands on lines of its own, so the line break at each end is no part of it.
    padded: bool = False

    def read(self, text: str, opened: re.Match[str], original: Original) -> tuple[list[Call], int]:
        opener, end = re.compile(rf"\s*{self.opener}"), re.compile(rf"\s*(?:{self.end})")
        closer = re.compile(rf"{self.closer}(?=\s*(?:{self.opener}|{self.end}|\Z))")
        arguments: dict[str, str] = {}
        at = opened.end()
        while argument := opener.match(text, at):
            closed = closer.search(text, argument.end())
            if not closed:
                raise cut_off(f"the argument `{argument['key']}` is never closed")
            value = text[argument.end() : closed.start()]
            if (inner := re.search(f"(?m)^{self.opener}", value)) and not original.holds(inner[0][:8]):
                raise malformed(f"The argument `{argument['key']}` is not closed.", "Close each argument's tag.")
            arguments[argument["key"]], at = _unpadded(value) if self.padded else value, closed.end()
        if not (ended := end.match(text, at)):
            raise cut_off(f"the call of `{opened['tool']}` is never closed")
        return [call_of(opened["tool"], arguments)], ended.end()


def read_elements(text: str, opened: re.Match[str], original: Original) -> tuple[list[Call], int]:
    """A call whose arguments each have a tag of their own name: `<edit><path>a.py</path><old>...</old>...`."""
    tool = opened["tool"] or ""
    if not _may_be_call(text, opened, original):
        return [], opened.end()
    attributes = _attributes(opened["attributes"] or "")
    groups: list[dict[str, str]] = [{name: value for name, value in attributes.items() if meaning_of(name) == "path"}]
    at = opened.end()
    tags = re.compile(_TAG)
    while tag := tags.match(text, at):
        name = tag[2]
        if tag[1] or (name in _GROUPS and tags.match(text, tag.end())) or name == tool:
            at = tag.end()
            if tag[1] and name == tool:
                break
        elif tool or meaning_of(name):
            value, at = _value(text, tag.end(), name, (tool, *filter(meaning_of, groups[-1])))
            if name in groups[-1]:
                groups.append({key: known for key, known in groups[-1].items() if meaning_of(key) == "path"})
            groups[-1][name] = value
        else:
            break
    else:
        is_complete = by_meaning(groups[-1]).keys() & {"new", "whole", "patch", "snippet"}
        if tool and not is_complete and re.compile(r"\s*(?:<[^<>]*)?\Z").match(text, at):
            raise cut_off(f"`</{tool}>` is missing")
    # A path alone only labels the fence or the diff below it.
    if by_meaning(groups[0]).keys() <= {"path", "purpose"} and not text[:at].endswith(f"</{tool}>"):
        return [], at
    return [call_of(tool, arguments) for arguments in groups], at


def read_code_tag(text: str, opened: re.Match[str], original: Original) -> tuple[list[Call], int]:
    """One of `CODE_TAGS`, which may name the file in an attribute."""
    tool, attributes = opened["tool"], _attributes(opened["attributes"] or "")
    path = by_meaning(attributes).get("path") or attributes.get("name")
    may_be_own = original.holds(f"<{tool}") or (tool in ("file", "update") and is_xml(original))
    if (may_be_own and not same_file(str(path), original.path)) or (CODE_TAGS[tool] and not path):
        return [], opened.end()
    value, end = _value(text, opened.end(), tool, _WRONG_CLOSERS)
    purpose = attributes.get("description", "")
    return [Call(tool, "write" if CODE_TAGS[tool] else "edit", str(path or "") or None, value, purpose=purpose)], end


def _may_be_call(text: str, opened: re.Match[str], original: Original) -> bool:
    """Markup has tags such as `<path>` and `<search>` of its own."""
    first = re.compile(rf"(?:\s*<(?:{'|'.join(_GROUPS)})>){{0,4}}\s*<([\w-]+)[^<>\n]{{0,200}}>([^<>\n]{{0,300}})")
    found = first.match(text, opened.end())
    if not found or not meaning_of(found[1]) or original.holds(f"<{opened['tool'] or found[1]}>"):
        return False
    tool, name, value = opened["tool"], found[1], found[2].strip()
    if "_" in f"{tool}{name}":
        return True
    if is_element(tool, original) or (has_markup(original) and text.endswith("/>", 0, found.start(2))):
        return False
    if meaning_of(name) == "path":
        return same_file(value, original.path) or (is_file_name(value) and not _is_all_markup(original))
    if meaning_of(name) != "old":
        return False
    return not has_markup(original) or _is_old_text(text, found.start(2), name, original, is_in_call=bool(tool))


def _is_old_text(text: str, start: int, name: str, original: Original, is_in_call: bool) -> bool:
    """Whether a tag such as `<search>`, in an answer for a file with markup, holds the old text of a pair."""
    end = text.find(f"</{name}>", start, start + _LONGEST_QUOTATION)
    if end < 0:
        return not _is_all_markup(original)
    value, following = text[start:end], re.compile(_TAG).match(text, end + len(f"</{name}>"))
    is_quoted = original.has_run(split_lines(value))
    if following and not following[1] and meaning_of(following[2]) == "new":
        return is_quoted or not is_xml(original)
    # The new text may have been cut off, and then the call has to be refused.
    return not _is_all_markup(original) and (is_in_call or is_quoted or original.holds(value.strip()))


def _is_all_markup(original: Original) -> bool:
    return kind_of_file(original.path) == "page" or is_xml(original)


def _attributes(text: str) -> dict[str, str]:
    return {name: value for name, _, value in re.findall(r"""(?<![\w-])([\w-]+)=(["'])(.*?)\2""", text)}


def _value(text: str, start: int, name: str, wrong_closers: tuple[str, ...]) -> tuple[str, int]:
    """The text of the tag that opens before `start`, and where it ends. The text may have tags of the same name."""
    if data := re.compile(r"\s*<!\[CDATA\[").match(text, start):
        end = re.compile(rf"\]\]>\s*</{name}>").search(text, start)
        if not end:
            raise cut_off(f"`</{name}>` is missing")
        return _unpadded(text[data.end() : end.start()]), end.end()
    names = "|".join(filter(None, (name, *wrong_closers)))
    depth: Counter[str] = Counter()
    wrong = None
    for tag in re.compile(rf"<(/?)({names})(?: [^<>\n]{{0,300}})?(?<!/)>").finditer(text, start):
        if not tag[1] and tag[2] == name and wrong:
            break
        if not tag[1] or depth[tag[2]]:
            depth[tag[2]] += -1 if tag[1] else 1
        elif tag[2] == name:
            is_stray = wrong and re.fullmatch(r"(?:</\w+>\s*)+", text[wrong.start() : tag.start()])
            return _unpadded(text[start : (wrong if wrong and is_stray else tag).start()]), tag.end()
        elif not wrong and text[tag.start() - 1] == "\n":
            wrong = tag
    if not wrong:
        raise cut_off(f"`</{name}>` is missing")
    return _unpadded(text[start : wrong.start()]), wrong.start()


def _unpadded(value: str) -> str:
    """A value without the line breaks, and the closing tag's indentation, that only set it off from its tags."""
    if not value.startswith("\n"):
        return value
    body, broken, last = value[1:].rpartition("\n")
    return body if broken and not last.strip() else value[1:]
