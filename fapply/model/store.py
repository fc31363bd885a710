"""The weights on this machine. Only `pull` touches the network."""

from __future__ import annotations

import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from fapply.errors import FapplyError
from fapply.settings import data_folder


@dataclass(frozen=True)
class Release:
    repository: str
    size: str


#: The first one that has been pulled is the default.
RELEASES = {
    "1.5b": Release("Kortix/FastApply-1.5B-v1.0_GGUF", "986 MB"),
    "7b": Release("Kortix/FastApply-7B-v1.0_GGUF", "4.68 GB"),
}
#: The files have been renamed before; their ending has stayed.
_ENDING = "Q4_K_M.gguf"

INSTALL_ADVICE = "Run `make install` in fapply's checkout, or `pip install '.[model]'` there."


def pulled(name: str) -> Path | None:
    return min(_folder(name).glob(f"*{_ENDING}"), default=None)


def locate(model: str | None) -> Path:
    """The file that a name or a path stands for, or the default model's."""
    if model is None:
        if path := next(filter(None, map(pulled, RELEASES)), None):
            return path
        advice = "A local model can weigh in on doubts: get one with `fapply model pull`."
        raise FapplyError("no-model", "No model is installed.", advice)
    if model.lower() in RELEASES:
        if path := pulled(model.lower()):
            return path
        raise FapplyError("no-model", f"The {model} model has not been pulled.", f"Run `fapply model pull {model}`.")
    path = Path(os.path.expanduser(model))
    if not path.is_file():
        advice = f"Give the path of a GGUF file, or one of {', '.join(RELEASES)}."
        raise FapplyError("no-model", f"There is no model at {model}.", advice)
    return path


def require(module: str) -> None:
    if find_spec(module) is None:
        raise FapplyError("no-model", f"fapply was installed without its model extra ({module}).", INSTALL_ADVICE)


def pull(name: str) -> Path:
    """Download a release, with a progress bar.

    The hub's client resumes a dropped connection, but never an earlier run's download. So a pull that ends early keeps
    nothing, and the next pull clears what a killed one left.
    """
    folder = _folder(name)
    require("huggingface_hub")
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_name(f"{name}.lock")), _signals_as_interrupts():
        return pulled(name) or _download(RELEASES[name].repository, folder)


def _download(repository: str, folder: Path) -> Path:
    from huggingface_hub import hf_hub_download, list_repo_files

    partial = folder / "partial"
    for left in (partial, folder / ".cache"):  # fapply 0.1 downloaded into the second.
        shutil.rmtree(left, ignore_errors=True)
    try:
        files = [file for file in list_repo_files(repository) if file.endswith(_ENDING) and "/" not in file]
        if not files:
            raise FileNotFoundError(f"it holds no *{_ENDING}")
        return Path(hf_hub_download(repository, min(files), local_dir=partial)).replace(folder / min(files))
    except Exception as error:  # The hub's errors share no base class, and its HTTP library changes between releases.
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        advice = (
            "Nothing was kept, so another pull starts from the first byte. You can also download "
            f"*{_ENDING} from huggingface.co/{repository} and give its path to --model."
        )
        raise FapplyError("download-failed", f"Cannot pull {repository}: {cause}.", advice) from error
    finally:
        shutil.rmtree(partial, ignore_errors=True)


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """Let a closed terminal or `kill` unwind as Ctrl-C does. A signal that is ignored, as under nohup, stays so."""
    fatal = [each for each in signal.Signals if each.name in ("SIGHUP", "SIGTERM")]
    with ExitStack() as stack:
        for each in fatal:
            if signal.getsignal(each) == signal.SIG_DFL:
                stack.callback(signal.signal, each, signal.signal(each, signal.default_int_handler))
        yield


def remove(name: str) -> None:
    """Delete a release, or what a broken download left of it."""
    folder = _folder(name)
    if not folder.is_dir():
        raise FapplyError("no-model", f"The {name} model has not been pulled.", "`fapply model list` shows what has.")
    try:
        shutil.rmtree(folder)
    except OSError as error:
        raise FapplyError("io", f"Cannot remove {folder}: {error.strerror or error}.") from error


def _folder(name: str) -> Path:
    if name not in RELEASES:
        raise FapplyError("no-model", f"There is no model named {name}.", f"Choose {' or '.join(RELEASES)}.")
    return data_folder() / "models" / name
