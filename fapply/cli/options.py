"""Options that several subcommands share. One that is left at None falls back on the user's settings."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Annotated, Literal

from fapply.cli.flags import Flag
from fapply.settings import DRAFTS, Settings, load_settings

DryRun = Annotated[bool, Flag("-n", "--dry-run", help="Show the change and write nothing.")]
Files = Annotated[list[str] | None, Flag(metavar="FILES", help="Files or folders; else the whole repository.")]
Pick = Annotated[list[str] | None, Flag("--pick", metavar="[FILE:]HUNK=N", help="Settle a doubt with candidate N.")]
Force = Annotated[bool, Flag("--force", help="Settle every doubt with its best candidate.")]
Strict = Annotated[bool | None, Flag("--strict/--no-strict", help="Refuse a change that rests on an assumption.")]
Encoding = Annotated[str | None, Flag("--encoding", metavar="NAME", help="The file's code page, as in cp1250.")]
Json = Annotated[bool, Flag("--json", help="Print one JSON object, for failures too.")]
Quiet = Annotated[bool, Flag("-q", "--quiet", help="Print only failures.")]
Verbose = Annotated[bool, Flag("-v", "--verbose", help="Say where each hunk went, and why.")]
Color = Annotated[
    Literal["auto", "always", "never"] | None, Flag("--color", metavar="WHEN", help="auto, always or never.")
]

Model = Annotated[str | None, Flag("--model", metavar="NAME|PATH", help="A pulled model, or a GGUF file.")]
NoModel = Annotated[bool | None, Flag("--no-model", help="Never run a model.")]
Draft = Annotated[str | None, Flag("--draft", metavar="KIND", help=f"{', '.join(DRAFTS)}.")]
DraftTokens = Annotated[int | None, Flag("--draft-tokens", metavar="N", help="The length of a draft.")]
Ngram = Annotated[int | None, Flag("--ngram", metavar="N", help="The tokens that a lookup must match.")]
DraftModel = Annotated[str | None, Flag("--draft-model", metavar="NAME|PATH", help="The model for --draft model.")]
DraftLayer = Annotated[int | None, Flag("--draft-layer", metavar="N", help="The layer that --draft pld+ reads.")]
Window = Annotated[
    bool | None, Flag("--window/--no-window", help="Send the model the lines near each hunk, or the whole file.")
]
Endpoint = Annotated[str | None, Flag("--endpoint", metavar="URL", help="Use this OpenAI-compatible engine.")]
EndpointModel = Annotated[str | None, Flag("--endpoint-model", metavar="NAME", help="The model to ask it for.")]


def settings_of(arguments: Mapping[str, object]) -> Settings:
    """Given a command's `locals()`: each parameter that is named like a setting is that setting's flag."""
    return load_settings(**{setting.name: arguments.get(setting.name) for setting in fields(Settings)})
