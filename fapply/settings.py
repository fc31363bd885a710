"""The user's settings: flags, then `FAPPLY_*` variables, then one TOML file. Nothing is read from a repository."""

from __future__ import annotations

import os
import sys
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from fapply.errors import FapplyError

DRAFTS = ("guided", "lookup", "model", "pld+", "pld+attention", "none")
COLORS = ("auto", "always", "never")


@dataclass(frozen=True)
class Settings:
    """One field is one setting: `draft_tokens` is also `FAPPLY_DRAFT_TOKENS` and a key of the file.

    None leaves the choice to fapply.
    """

    #: The name of a pulled model, or the path of a GGUF file.
    model: str | None = None
    no_model: bool = False
    draft: str = field(default="guided", metadata={"choices": DRAFTS})
    draft_tokens: int | None = field(default=None, metadata={"least": 1})
    ngram: int | None = field(default=None, metadata={"least": 1})
    draft_model: str | None = None
    draft_layer: int | None = None
    #: Has no effect. A settings file that names it must still open.
    sure_margin: int | None = field(default=None, metadata={"least": 1})
    #: Send the model only the lines around each hunk.
    window: bool = True
    #: The base URL of an OpenAI-compatible engine, the model to ask it for, and its key.
    endpoint: str | None = None
    endpoint_model: str | None = None
    endpoint_key: str | None = field(default=None, repr=False)
    #: Seconds that one request to the engine may take.
    endpoint_timeout: int = field(default=300, metadata={"least": 1})
    color: str = field(default="auto", metadata={"choices": COLORS})
    #: Refuse a hunk that rests on an assumption.
    strict: bool = False
    #: Seconds for which the local model stays loaded after a merge that needed it.
    keep_warm: int = field(default=300, metadata={"least": 0})


_FIELDS = {setting.name: setting for setting in fields(Settings)}
_TRUTH = {"1": True, "true": True, "yes": True, "on": True, "0": False, "false": False, "no": False, "off": False}


def load_settings(**flags: object) -> Settings:
    """Merge the three layers. A flag that is None was not given."""
    values: dict[str, Any] = {name: _checked(name, value, f"{name} in {config_file()}") for name, value in _from_file()}
    for name in _FIELDS:
        variable = f"FAPPLY_{name.upper()}"
        if text := os.environ.get(variable):
            values[name] = _checked(name, _parsed(name, text), variable)
    for name, value in flags.items():
        if value is not None:
            values[name] = _checked(name, value, "--" + name.replace("_", "-"))
    if (flags.get("model") or flags.get("endpoint")) and flags.get("no_model") is None:
        values["no_model"] = False
    return Settings(**values)


def config_file() -> Path:
    return _user_folder("XDG_CONFIG_HOME", ".config", "APPDATA") / "config.toml"


def state_folder() -> Path:
    return _user_folder("XDG_STATE_HOME", ".local/state", "LOCALAPPDATA")


def data_folder() -> Path:
    return _user_folder("XDG_DATA_HOME", ".local/share", "LOCALAPPDATA")


def cache_folder() -> Path:
    return _user_folder("XDG_CACHE_HOME", ".cache", "LOCALAPPDATA")


def _user_folder(variable: str, under_home: str, on_windows: str) -> Path:
    """A relative XDG path is ignored, as the specification asks: it would lead into the repository."""
    base = os.environ.get(variable, "")
    if not os.path.isabs(base):
        base = os.environ.get(on_windows, "") if sys.platform == "win32" else ""
    return Path(base or os.path.expanduser(f"~/{under_home}"), "fapply")


def _from_file() -> list[tuple[str, object]]:
    path = config_file()
    if not os.path.isfile(path):
        return []
    import tomllib

    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise FapplyError("bad-setting", f"Cannot read {path}: {error}.", "Mend the file or remove it.") from error
    for key in table:
        if key.replace("-", "_") not in _FIELDS:
            raise FapplyError("bad-setting", f"{path} sets an unknown key, {key}.", f"Known: {', '.join(_FIELDS)}.")
    return [(key.replace("-", "_"), value) for key, value in table.items()]


def _kind(name: str) -> type:
    return {"bool": bool, "int": int, "str": str}[str(_FIELDS[name].type).split()[0]]


def _parsed(name: str, text: str) -> object:
    """A variable's text as its setting's type, where it can be read as one."""
    if _kind(name) is bool:
        return _TRUTH.get(text.lower(), text)
    if _kind(name) is int and text.removeprefix("-").isdecimal():
        return int(text)
    return text


def _checked(name: str, value: object, origin: str) -> object:
    kind, rules = _kind(name), _FIELDS[name].metadata
    if type(value) is not kind:
        wanted = {bool: "true or false", int: "a whole number", str: "text"}[kind]
    elif "choices" in rules and value not in rules["choices"]:
        wanted = "one of " + ", ".join(rules["choices"])
    elif "least" in rules and value < rules["least"]:
        wanted = f"at least {rules['least']}"
    else:
        return value
    raise FapplyError("bad-setting", f"{origin} is {value!r}.", f"It must be {wanted}.")
