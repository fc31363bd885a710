"""The parts of an identity that are read from a member's text, so that a file and a snippet give the same."""

from __future__ import annotations

import re

from fapply.text.patterns import lazy_compile

#: How much of a member's text is read for its identity.
REACH = 2000
#: The keys that identify a list item, an element by its attribute, and an element by its child. The best is first.
_ITEM_KEYS = (
    "name",
    "id",
    "key",
    "uses",
    "alert",
    "record",
    "repo",
    "path",
    "package-ecosystem",
    "url",
    "label",
    "title",
    "run",
    "module",
    "code",
    "slug",
)
_ATTRIBUTES = ("id", "name", "key", "path", "Include", "android:name", "android:id", "property", "for", "src", "href")
_CHILDREN = ("artifactId", "id", "name", "key")
_VALUE = r""""[^"\n]*"|'[^'\n]*'"""
_NOISE = lazy_compile(r"(?<=[(\[{<,]) | (?=[)\]},])|[\"'`]")
_LAST_COMMA = lazy_compile(r",(?=[)\]}])")


def normalised(name: str) -> str:
    """A name without its quotes, and with spaces only between words."""
    if name.isidentifier():
        return name
    name = " ".join(name[:REACH].split()).removeprefix("case ").removeprefix("import ").rstrip(":;, ")
    return _LAST_COMMA.sub("", _NOISE.sub("", name)).replace(",", ", ").replace(": ", ":").replace(" > ", ">").strip()


def item_name(text: str) -> str:
    """The identifying key of a list item with its value, as `name=build`, or nothing."""
    first, *rest = text.split("\n")
    rest = [line for line in rest if line.strip(" \t}],")]
    is_lone_key = rest and re.fullmatch(r"\s*- [-\w]+:", first)
    if is_lone_key and all(line.startswith(" " * (first.index("-") + len("- ") + 1)) for line in rest):
        return item_name("\n".join(["{", *rest]))  # One key holds all the others, as `- job:` does.
    level = len(first) - len(first.lstrip("- ")) if first.lstrip().startswith("- ") else None
    if level is None:
        level = min((len(line) - len(line.lstrip()) for line in rest), default=0)
    own = "\n".join([first, *(line for line in rest if not line[level : level + 1].isspace())])
    pairs = re.findall(
        rf"""(?m)(?:^|[{{,]|- )[ \t]?["']?([-\w]+)["']? ?[:=] +({_VALUE}|[^\s,{{\[|>][^,}}#\n]*)""", _flush(own)
    )
    values = {key.lower(): value for key, value in reversed(pairs)}
    for key in _ITEM_KEYS:
        if key in values:
            value = normalised(values[key])
            # An action is the same step at any version.
            return f"{key}={value.partition('@')[0] if key == 'uses' else value}"
    return ""


def element_name(tag: str, text: str) -> str:
    """The tag with its identifying attribute or child, as `input name=email`, or else the tag alone."""
    opening = re.match(rf"[^<]*<(?:=>|{_VALUE}|[^>])*+", text)
    if not opening:
        return tag
    values = dict(re.findall(rf"\s([-\w:]+)=({_VALUE}|\{{[^{{}}\n]*\}})", opening[0]))
    for key in _ATTRIBUTES:
        if key in values:
            return f"{tag} {key}={normalised(values[key])}"
    leaves = re.match(r">(?:\s*+(?:<!--[^>]*>|<[-\w.]+>[^<]*</[-\w.]+>))*+", text[opening.end() :])
    values = dict(re.findall(r"<([-\w.]+)>([^<]*)</", leaves[0])[::-1]) if leaves else {}
    return next((f"{tag} {key}={normalised(values[key])}" for key in _CHILDREN if key in values), tag)


def signature(name: str, decorators: str, text: str, overloads: str, declared: bool) -> str:
    """What tells a function from its namesakes. `declared` says that it has no body."""
    if not (overloads or declared or decorators or "et " in text):
        return ""  # It is no accessor and no stub, and the language has no overloads.
    before, _, after = text.partition(name.rpartition(".")[2] + "(")
    if not after:
        found = re.search(rf"(?<!\w){re.escape(name.rpartition('.')[2])}(?!\w)", text)
        before, after = (text[: found.start()], text[found.end() :].partition("(")[2]) if found else ("", "")
    if accessor := re.search(r"\b([gs]et) $", before) or re.search(r"@\w+\.(setter|deleter)\b", decorators):
        return accessor[1]
    stub = declared or bool(decorators and re.search(r"@(?:\w+\.)?overload\b", decorators))
    if not overloads and not stub:
        return ""
    parameters, rest = _parameters(after)
    types = ", ".join(_parameter_type(parameter, overloads) for parameter in parameters)
    return f"({types}){' const' * bool(re.match(r' *const', rest))}{' declaration' * stub}"


def _flush(text: str) -> str:
    return "\n".join(map(str.strip, text.replace('":"', '": "').split("\n")))


def _parameters(text: str) -> tuple[list[str], str]:
    """The parameters at the start of the text, and what follows their closing bracket."""
    text = re.sub(rf"{_VALUE}|/\*[^*]*\*/|(?://|# ).*", "", text)
    parameters, depth, start = [], 0, 0
    for found in re.finditer(r"[-=]>|<<|[(\[{<>}\]),]", text):
        depth += (found[0] in "([{<") - (found[0] in ")]}>")
        if depth < 0 or (depth == 0 and found[0] == ","):
            parameters.append(text[start : found.start()].strip())
            start = found.end()
        if depth < 0:
            break
    return list(filter(None, parameters)), text[start:]


def _parameter_type(parameter: str, overloads: str) -> str:
    parameter = re.sub(r"@[\w.]+(?:\([^()]*\))?|\bfinal ", "", " ".join(parameter.split()))
    parameter = re.split(r"=(?!>)", parameter)[0].strip()
    if named := re.match(r"([\w .*?$`]+):(?!:)(.*)", parameter):
        parameter = f"{named[1].split()[0]}:{named[2]}" if overloads == "labels" and named[1].strip() else named[2]
    elif unnamed := re.fullmatch(r"(?!(?:const|unsigned|struct) \w+$)(.*[ *&])\w+((?:\[\w*\])*)", parameter):
        parameter = unnamed[1] + unnamed[2]
    return re.sub(r" (?!\w)|(?<!\w) ", "", parameter.strip())
