"""`fapply model`: the only command that downloads anything."""

import sys
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Typer

from fapply.cli.options import Json
from fapply.cli.output import Output
from fapply.cli.terminal import visible, write
from fapply.model import store
from fapply.model.remote import warm

app = Typer(help="Download, list, unload and remove FastApply's weights. fapply also works without any.")

Name = Annotated[str, Argument(metavar="|".join(store.RELEASES), help="Which model.")]


@app.command()
def pull(name: Name = "1.5b") -> None:
    """Download a model from Hugging Face, and print its path."""
    name = name.lower()
    write(sys.stdout, f"{store.pulled(name) or store.pull(name)}\n")


@app.command("list")
def list_models(json: Json = False) -> None:
    """Show the models, where the pulled ones are, and which are loaded."""
    paths = {name: store.pulled(name) for name in store.RELEASES}
    holders = warm.holders()
    if json:
        models = [
            {"name": name, "repository": store.RELEASES[name].repository, "path": path and str(path)}
            for name, path in paths.items()
        ]
        Output().print_json({"models": models, "loaded": list(map(asdict, holders))})
        return
    for name, path in paths.items():
        write(sys.stdout, f"{name:<5} {store.RELEASES[name].size:>8}  {path or 'not pulled'}\n")
    for holder in holders:
        write(sys.stdout, f"{visible(str(holder))}\n")


@app.command()
def stop() -> None:
    """End the background process that keeps the model loaded."""
    holders = warm.stop()
    for holder in holders:
        said = str(holder) if holder.seconds_left is None else f"Unloaded {holder.model}."
        write(sys.stderr, f"{visible(said)}\n")
    if not holders:
        write(sys.stderr, "No model is loaded.\n")


@app.command()
def remove(name: Name) -> None:
    """Delete a pulled model."""
    store.remove(name.lower())
    write(sys.stderr, f"Removed the {name} model.\n")
