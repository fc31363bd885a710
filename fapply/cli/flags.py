"""Options are declared once, on a command's parameters, and read in two ways.

typer owns the grammar, the help and the usage errors. But building any typer command imports pydantic, which takes
longer than all the rest of a merge. So a line that is plainly spelt, as those of scripts and editors are, is read here.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

Function = Callable[..., Any]


class Flag:
    """An option; with no names, the positional argument."""

    def __init__(self, *names: str, help: str, metavar: str | None = None) -> None:
        self.names = names
        self.help = help
        self.metavar = metavar


def _declared(function: Function) -> dict[str, tuple[Any, Flag]]:
    """The parameters that carry a `Flag`, each with its type."""
    hints = get_type_hints(function, include_extras=True)
    pairs = {name: get_args(hint) for name, hint in hints.items() if get_origin(hint) is Annotated}
    return {name: (kind, flag) for name, (kind, flag, *_) in pairs.items() if isinstance(flag, Flag)}


def _bare(kind: Any) -> Any:
    """The type without its `| None`."""
    return get_args(kind)[0] if type(None) in get_args(kind) else kind


def choices(kind: Any) -> tuple[str, ...]:
    return get_args(_bare(kind)) if get_origin(_bare(kind)) is Literal else ()


def valued_names(function: Function) -> set[str]:
    """The options that take the next word."""
    return {name for kind, flag in _declared(function).values() if _bare(kind) is not bool for name in flag.names}


def read_plainly(function: Function, words: Sequence[str]) -> dict[str, Any] | None:
    """The arguments that typer would pass. None for whatever needs typer: `-nq`, a number, a mistake, `--help`."""
    spellings = {
        spelling: (name, _bare(kind), not negated)
        for name, (kind, flag) in _declared(function).items()
        for pair in flag.names or ("",)
        for negated, spelling in enumerate(pair.split("/"))
    }
    found: dict[str, Any] = {}
    remaining = iter(words)
    for word in remaining:
        spelling, joined, attached = word.partition("=") if word.startswith("-") else ("", "", "")
        if spelling not in spellings:
            return None
        name, kind, switches_on = spellings[spelling]
        if joined and (kind is bool or not spelling.startswith("--")):
            return None
        if kind is bool:
            found[name] = switches_on
            continue
        value = attached if joined else next(remaining, "-") if spelling else word
        if value.startswith("-") or not value.isprintable():
            return None
        if kind == list[str]:
            found.setdefault(name, []).append(value)
        elif name not in found and (kind is str or value in choices(kind)):
            found[name] = value
        else:
            return None
    return found


def for_typer(function: Function) -> Function:
    """The function, with each `Flag` in typer's terms."""
    from functools import wraps
    from inspect import signature

    import typer

    hints = get_type_hints(function, include_extras=True)
    for name, (kind, flag) in _declared(function).items():
        info = (typer.Option if flag.names else typer.Argument)(*flag.names, help=flag.help, metavar=flag.metavar)
        hints[name] = Annotated[kind, info]

    @wraps(function)
    def command(**arguments: Any) -> Any:
        return function(**arguments)

    parameters = [given.replace(annotation=hints[name]) for name, given in signature(function).parameters.items()]
    vars(command)["__signature__"] = signature(function).replace(parameters=parameters)
    command.__annotations__ = hints
    return command
