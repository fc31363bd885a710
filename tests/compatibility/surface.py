"""The public surface of the fapply that is imported, one fact to a line.

To record a release: `PYTHONPATH=ITS_CHECKOUT python -P tests/compatibility/surface.py > surface.txt`.
"""

import asyncio
import dataclasses
import inspect
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import get_type_hints

from mcp import Client, StdioServerParameters

import fapply
from fapply.cli import COMMANDS, command
from fapply.cli.flags import choices
from fapply.report import EXIT_CODES
from fapply.settings import Settings
from tests.server.process import CHAT, FAPPLY, morph, private_environment, serving

CHECKOUT = Path(fapply.__file__).parents[1]


def python(_):
    for name in fapply.__all__:
        value = getattr(fapply, name)
        yield f"python {name}: exists"
        for position, given in enumerate(
            inspect.signature(value.__init__ if inspect.isclass(value) else value).parameters.values()
        ):
            hidden = dataclasses.is_dataclass(value) and given.name in _private_fields(value)
            if given.name == "self" or given.name == "placements" or hidden:
                continue
            where = "by keyword" if given.kind is given.KEYWORD_ONLY else f"at position {position}"
            yield f"python {name}: takes {given.name} {where}"
            needed = given.default is given.empty
            yield f"python {name}: " + (
                f"requires {given.name}" if needed else f"{given.name} is {given.default!r} by default"
            )
        if inspect.isclass(value):
            yield from (f"python {name}: is a {base.__name__}" for base in value.__mro__[1:-1])
            if dataclasses.is_dataclass(value):
                attributes = {*dir(value), *(field.name for field in dataclasses.fields(value))} - _private_fields(
                    value
                )
            else:
                attributes = vars(value("reason", "message")).keys() - {"placements"}
            yield from (f"python {name}: has {attribute}" for attribute in attributes if attribute[0] != "_")


def _private_fields(kind):
    return {field.name for field in dataclasses.fields(kind) if not field.repr}


def commands(_):
    for name in COMMANDS:
        built = command(name)
        for title, each in {
            name: built,
            **{f"{name} {n}": c for n, c in getattr(built, "commands", {}).items()},
        }.items():
            yield f"command {title}: exists"
            for given in each.params:
                spellings = [word for word in (*given.opts, *given.secondary_opts) if word[0] == "-"] or ["an argument"]
                valued = spellings[0][0] == "-" and not given.is_flag
                yield from (f"command {title}: takes {word}{' with a value' * valued}" for word in spellings)
                words = choices(get_type_hints(each.callback)[given.name])
                yield from (f"command {title}: {spellings[-1]} may be {word}" for word in words)
                if given.required:
                    yield f"command {title}: requires {spellings[-1]}"
    yield from (f"exit status: {status} is {code}" for status, code in EXIT_CODES.items())


def settings(_):
    for field in dataclasses.fields(Settings):
        yield f"setting {field.name}: is {field.type.split()[0]}"
        yield from (f"setting {field.name}: may be {word}" for word in field.metadata.get("choices", ()))


def json_output(home):
    """The schema stands for what is printed, since every test that reads JSON validates it against the schema."""
    for name, schema in json.loads((CHECKOUT / "docs/schema.json").read_text())["$defs"].items():
        yield from (f"json {name}: may be {word}" for word in schema.get("enum", ()))
        yield from (f"json {name}: always has {key}" for key in schema.get("required", ()))
        for key, value in schema.get("properties", {}).items():
            yield f"json {name}: {key} is {value.get('type') or value.get('$ref') or value.get('const') or 'a word'}"
            yield from (f"json {name}: {key} may be {word!r}" for word in value.get("enum", ()))
    for words in (["doctor"], ["model", "list"]):
        done = subprocess.run([*FAPPLY, *words, "--json"], capture_output=True, cwd=home, env=private_environment(home))
        yield from (f"json {' '.join(words)}: has {key}" for key in _keys(json.loads(done.stdout)))


def _keys(value, above=""):
    for item in value if isinstance(value, list) else ():
        yield from _keys(item, above)
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield above + key
        yield from _keys(inner, f"{above}{key}.")


def reasons(_):
    """The codes that are both documented and in the source."""
    source = "".join(path.read_text("utf-8") for path in CHECKOUT.glob("fapply/**/*.py"))
    section = (CHECKOUT / "docs/json.md").read_text().partition("\n## Reasons\n")[2].partition("\n## ")[0]
    codes = re.findall(r"`([a-z-]+)`", "".join(re.findall(r"^\|[^|]*|^Success.*", section, re.M)))
    return (f"reason {code}: exists" for code in codes if f'"{code}"' in source)


def mcp(home):
    async def listed():
        arguments = [*FAPPLY[1:], "mcp", "--root", str(home)]
        async with Client(
            StdioServerParameters(command=FAPPLY[0], args=arguments, env=private_environment(home))
        ) as client:
            return (await client.list_tools()).tools

    for tool in asyncio.run(listed()):
        yield f"tool {tool.name}: exists"
        yield from (f"tool {tool.name}: takes {k} as {v['type']}" for k, v in tool.input_schema["properties"].items())
        yield from (f"tool {tool.name}: requires {key}" for key in tool.input_schema["required"])
        yield from (f"tool {tool.name}: returns {key}" for key in tool.output_schema["required"])


def routes(home):
    merge = morph("a = 1\n", "@@\n-a = 1\n+a = 2\n")
    calls = [
        ("/health", None),
        ("/v1/models", None),
        (CHAT, merge),
        (CHAT, {}),
        (CHAT, morph("a\na\n", "@@\n-a\n+b\n")),
    ]
    with serving(home, "--no-model") as server:
        for route, body in calls:
            status, reply = server.call(route, body)
            yield from (
                f"route {'GET' if body is None else 'POST'} {route}: {status} has {key}" for key in _keys(reply)
            )


PARTS = (python, commands, settings, json_output, reasons, mcp, routes)


def surface(home):
    return {fact for part in PARTS for fact in part(home)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.stdout.writelines(f"{fact}\n" for fact in sorted(surface(Path(folder))))
