"""`fapply doctor`: what is installed, and what to do about it."""

import os
import platform
import shutil
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from importlib.metadata import PackageNotFoundError, version
from typing import Literal

from typer import Typer

from fapply.cli import options
from fapply.cli.output import Output
from fapply.cli.terminal import visible, write
from fapply.errors import FapplyError
from fapply.model import store
from fapply.model.remote import warm
from fapply.settings import Settings, config_file, load_settings

app = Typer()


@dataclass(frozen=True)
class Finding:
    topic: str
    #: note: fapply works, and could do more. problem: something that was asked for will fail.
    status: Literal["ok", "note", "problem"]
    message: str
    advice: str = ""


@app.command()
def doctor(model: options.Model = None, json: options.Json = False) -> int:
    """Check the build, the device, the model and the settings. Exits with 1 if one of them will fail."""
    findings = list(_findings(model))
    if json:
        Output().print_json({"findings": [asdict(finding) for finding in findings]})
    else:
        for finding in findings:
            lines = [f"{finding.status:8}{finding.topic:10}{finding.message}"]
            lines += [" " * 18 + finding.advice] if finding.advice else []
            write(sys.stdout, "".join(visible(line) + "\n" for line in lines))
    return int(any(finding.status == "problem" for finding in findings))


def _findings(model: str | None) -> Iterator[Finding]:
    yield Finding("fapply", "ok", f"{_version('fapply') or 'from source'}, on Python {platform.python_version()}")
    if shutil.which("git") is None:
        yield Finding("git", "note", "git is not on the PATH.", "Install it to use --stage, --cached and repair.")
    try:
        settings = load_settings(model=model)
    except FapplyError as error:
        settings = Settings(model=model)
        yield Finding("settings", "problem", error.message, error.advice)
    else:
        yield _settings(settings)
    try:
        store.require("llama_cpp")
        yield from _build()
    except FapplyError as error:
        absent = error.reason == "no-model" and not settings.model
        yield Finding("build", "note" if absent else "problem", error.message, error.advice)
        return
    yield _model("model", settings.model)
    for holder in warm.holders():
        yield Finding("warm", "ok", str(holder))
    if settings.draft == "model" and not settings.draft_model:
        yield Finding("draft", "problem", "The draft is `model`, and no draft model is set.", "Set draft_model.")
    elif settings.draft == "model":
        yield _model("draft", settings.draft_model)


def _settings(settings: Settings) -> Finding:
    changed = [
        f"{field.name}={getattr(settings, field.name) if field.repr and field.name != 'endpoint' else '(set)'}"
        for field in fields(Settings)
        if getattr(settings, field.name) != field.default
    ]
    file = config_file()
    where = f"read {file}" if file.is_file() else f"no {file}"
    return Finding("settings", "ok", f"{', '.join(changed) or 'the defaults'} ({where})")


def _build() -> Iterator[Finding]:
    from fapply.model.local.library import devices, llama, threads

    for_gpu = llama.llama_supports_gpu_offload()
    yield Finding("build", "ok", f"llama-cpp-python {llama.__version__}, for {'a GPU' if for_gpu else 'the CPU'}")
    device = devices()[0]
    has_card = shutil.which("nvidia-smi") or (sys.platform == "darwin" and platform.machine() == "arm64")
    if device.gpu:
        yield Finding("device", "ok", device.name)
    elif has_card:
        advice = "Run `make install` in fapply's checkout; for an NVIDIA card, put the CUDA toolkit's nvcc on the PATH."
        yield Finding(
            "device", "note", f"This machine seems to have a GPU, and the model runs on {device.name}.", advice
        )
    else:
        yield Finding("device", "ok", f"{device.name}, {threads()} threads")
    if not device.gpu and os.environ["OMP_WAIT_POLICY"].upper() != "PASSIVE":
        advice = "Unset it, or one busy core will slow the model many times over."
        yield Finding("threads", "note", f"OMP_WAIT_POLICY is {os.environ['OMP_WAIT_POLICY']}.", advice)


def _model(topic: str, name: str | None) -> Finding:
    from fapply.model.local.weights import Weights

    try:
        path = store.locate(name)
        weights = Weights(path)
    except FapplyError as error:
        return Finding(
            topic, "note" if name is None and error.reason == "no-model" else "problem", error.message, error.advice
        )
    about = f"{path} ({weights.metadata('general.architecture')}, {weights.parameters / 1e9:.2g}B parameters)"
    chatml = len(weights.tokenize("<|im_start|>", special=True)) == 1
    weights.close()
    if not chatml:
        return Finding(topic, "note", f"{about} does not know FastApply's prompt.", "Run `fapply model pull`.")
    return Finding(topic, "ok", about)


def _version(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None
