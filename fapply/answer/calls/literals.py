"""Calls that are written as a value: JSON, or Python as Gemini prints it. Nothing is evaluated."""

from __future__ import annotations

import json
import re
import warnings

from fapply.answer.calls.call import Arguments, Call, by_meaning, call_of, meaning_of
from fapply.answer.kinds import kind_of_file
from fapply.answer.paths import same_file
from fapply.answer.text import Original, cut_off, malformed

#: The keys under which APIs put a tool's name, its arguments, and further calls.
_NAMES = ("name", "tool", "tool_name", "recipient_name")
_ARGUMENTS = ("arguments", "input", "args", "parameters", "tool_input", "params")
_ENVELOPES = ("tool_calls", "function", "function_call", "functionCall", "choices", "message", "content", "parts")
_STRING_OR_BRACKET = r"""(?s)('{3}|"{3}|['"])(?:\\.|(?!\1).)*+(\1)?|[][(){}]"""
#: Keys that data seldom has, so that even broken JSON with one of them is a call.
_TELLING_KEY = r"""(?i)["'](old_?(?:string|str|text)|code_edit|file_text|patch_?text|tool_calls)\\?["']\s*:"""
_DEEPEST = 20


def end_of_value(text: str, start: int) -> int | None:
    """Where the bracket that opens at `start` is closed."""
    depth = 0
    for token in re.compile(_STRING_OR_BRACKET).finditer(text, start):
        if not token[1]:
            depth += 1 if token[0] in "([{" else -1
            if not depth:
                return token.end()
    return None


def read_json(text: str, opener: re.Match[str], original: Original) -> tuple[list[Call], int]:
    """A value with no markup around it. It may as well be part of a JSON file."""
    end = end_of_value(text, opener.end())
    source = text[opener.end() : end]
    telling = re.search(_TELLING_KEY, source)
    is_call = bool(telling and not original.holds(telling[1]))
    value = _value(source) if end else None
    if value is None and (is_call or _opens_as_call(source, original)):
        raise _broken(end)
    found = _calls_in(value)
    if (
        not is_call
        and not _is_envelope(value, original)
        and not any(_is_call(tool, arguments, original) for tool, arguments in found)
    ):
        found = []
    return [call_of(*one) for one in found], end or len(text)


def read_marked_json(text: str, opener: re.Match[str], original: Original) -> tuple[list[Call], int]:
    """A value after markup that says that it is a call. The markup may name the tool."""
    end = end_of_value(text, opener.end())
    value = _value(text[opener.end() : end]) if end else None
    tool = opener.groupdict().get("tool")
    found = [(tool, value)] if tool and isinstance(value, dict) else _calls_in(value)
    if not end or not found:
        raise _broken(end)
    return [call_of(*one) for one in found], end


def read_message(text: str, opener: re.Match[str], original: Original) -> tuple[list[Call], int]:
    """A harmony message, which is JSON or, for a free-form tool, the patch itself."""
    end = text.find("<|call|>", opener.end())
    body = text[opener.end() : end if end >= 0 else None].strip()
    value = _value(body) if body.startswith("{") else {"input": body}
    if not isinstance(value, dict):
        raise _broken(body.endswith("}") and end_of_value(body, 0))
    return [call_of(opener["tool"], value)], end + len("<|call|>") if end >= 0 else len(text)


def read_python(text: str, opener: re.Match[str], original: Original) -> tuple[list[Call], int]:
    import ast

    end = end_of_value(text, opener.end())
    if not end:
        raise _broken(end)
    try:
        with warnings.catch_warnings(action="ignore"):
            call = ast.parse("tool" + text[opener.end() : end], mode="eval").body
        if not isinstance(call, ast.Call) or call.args:
            raise _broken(end)
        arguments = {keyword.arg or "": ast.literal_eval(keyword.value) for keyword in call.keywords}
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise _broken(end) from None
    return [call_of(opener["tool"], arguments)], end + (text[end : end + 1] == ")")


def _broken(end: int | None) -> Exception:
    if not end:
        return cut_off("a tool call is never closed")
    return malformed("The arguments of a tool call cannot be read.", "Give them as valid JSON.")


def _value(source: str) -> object:
    """JSON, in which strings may hold line breaks, or Python's spelling of it. None if it is broken."""
    try:
        if not source.lstrip("[{ \n").startswith("'"):
            return json.loads(source, strict=False)
        import ast

        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(source)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return None


def _calls_in(value: object, depth: int = 0) -> list[tuple[str, Arguments]]:
    if isinstance(value, list) and depth < _DEEPEST:
        return [call for item in value for call in _calls_in(item, depth + 1)]
    if not isinstance(value, dict) or depth >= _DEEPEST:
        return []
    tool = next((value[key] for key in _NAMES if isinstance(value.get(key), str)), None)
    arguments = next((value[key] for key in _ARGUMENTS if key in value), None)
    if isinstance(arguments, str):
        arguments = _value(arguments) if arguments.lstrip().startswith("{") else {"input": arguments}
        if arguments is None and tool:
            raise _broken(1)
    if tool and isinstance(arguments, dict):
        return [(tool, arguments)]
    inner = [call for key in _ENVELOPES for call in _calls_in(value.get(key), depth + 1)]
    given = by_meaning(value)
    is_edit = "old" in given or "pairs" in given or ("path" in given and given.keys() & {"whole", "snippet", "line"})
    is_patch = any("*** Begin Patch" in str(given.get(key)) for key in ("patch", "command"))
    return inner or ([(tool or "", value)] if is_edit or is_patch or ("path" in given and "patch" in given) else [])


def _is_envelope(value: object, original: Original) -> bool:
    """Whether a value holds nothing but a tool's name and its arguments, under a key that the file does not use."""
    if not isinstance(value, dict):
        return False
    keys = value.keys() - {"id", "type"}
    return any(keys == {"name", key} and not original.holds(f'"{key}"') for key in ("arguments", "input"))


def _is_call(tool: str, arguments: Arguments, original: Original) -> bool:
    """In a file of data, a value that looks like a call is one only if it names that file or holds a patch."""
    given = by_meaning(arguments)
    if same_file(str(given.get("path", "")), original.path) or "*** Begin Patch" in str(given):
        return True
    if kind_of_file(original.path) in ("json", "document") or any(original.holds(f'"{key}"') for key in arguments):
        return bool(re.search("(?i)edit|write|replace|create", tool)) and "path" in given and not original.holds(tool)
    return bool(given.keys() & {"path", "command"}) and (bool(tool) or "." in str(given.get("path")))


def _opens_as_call(source: str, original: Original) -> bool:
    """Whether broken JSON starts with a tool's name and its arguments, or with this file's path."""
    pairs = re.findall(r'"(\w+)\\?"\s*:\s*(?:\\?"([^"\\]*))?', source[:300])
    keys = {key for key, _ in pairs}
    if any(meaning_of(key) == "path" and same_file(value, original.path) for key, value in pairs):
        return True
    is_named = bool(keys.intersection(_NAMES) and keys.intersection(_ARGUMENTS))
    return is_named and kind_of_file(original.path) != "json" and not any(original.holds(f'"{key}"') for key in keys)
