"""llama.cpp, loaded once, with its log kept off the terminal."""

from __future__ import annotations

import ctypes
import math
import os
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fapply.errors import FapplyError
from fapply.model.store import INSTALL_ADVICE

# OpenMP reads this as it loads. By default its threads spin at every barrier, on the core that the thread they wait for
# needs, so one busy core slows generation many times over.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

try:
    import llama_cpp
    from llama_cpp._ctypes_extensions import load_shared_library
    from llama_cpp._ggml import libggml, libggml_base_path

    # Windows finds a function only in the library that defines it, and not in those that it links to.
    #: Tensors, and what a device is.
    ggml: Any = load_shared_library("ggml-base", libggml_base_path)
except (ImportError, OSError, RuntimeError) as error:
    raise FapplyError("model-failed", f"Cannot load llama.cpp: {error}.", INSTALL_ADVICE) from error

#: The C API. It deals in raw pointers, which its annotations do not describe.
llama: Any = llama_cpp
#: The list of devices, which is all that the library named ggml defines.
_registry: Any = libggml

_ERROR_LEVEL = 4
_GPU_TYPES = (1, 2)  # Discrete and integrated.
_errors: deque[str] = deque(maxlen=8)


def _log(level: int, text: bytes, _: object) -> None:
    if level == _ERROR_LEVEL:
        _errors.append(text.decode(errors="replace").strip())


_log_callback = llama.llama_log_callback(_log)
llama.llama_log_set(_log_callback, None)
llama.llama_backend_init()

_registry.ggml_backend_dev_count.restype = ctypes.c_size_t
_registry.ggml_backend_dev_get.argtypes = [ctypes.c_size_t]
_registry.ggml_backend_dev_get.restype = ctypes.c_void_p
ggml.ggml_backend_dev_type.argtypes = [ctypes.c_void_p]
ggml.ggml_backend_dev_description.argtypes = [ctypes.c_void_p]
ggml.ggml_backend_dev_description.restype = ctypes.c_char_p
ggml.ggml_get_name.argtypes = [ctypes.c_void_p]
ggml.ggml_get_name.restype = ctypes.c_char_p
ggml.ggml_backend_tensor_get.argtypes = [ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t]
ggml.ggml_backend_tensor_get.restype = None


def take_error() -> str:
    """The first error logged since the last call, which is the cause of the rest."""
    first = _errors[0].rstrip(".") if _errors else "llama.cpp gave no reason"
    _errors.clear()
    return first


@dataclass(frozen=True)
class Device:
    name: str
    gpu: bool


def devices() -> list[Device]:
    """What this build can compute on here, GPUs first."""
    handles = [_registry.ggml_backend_dev_get(index) for index in range(_registry.ggml_backend_dev_count())]
    found = [
        Device(
            ggml.ggml_backend_dev_description(handle).decode(errors="replace").strip(),
            ggml.ggml_backend_dev_type(handle) in _GPU_TYPES,
        )
        for handle in handles
    ]
    return sorted(found, key=lambda device: not device.gpu)


def threads() -> int:
    """One thread a physical core that this process may use: more only wait for each other."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal() and int(asked):
        return int(asked)
    cores = max((os.cpu_count() or 2) // 2, 1)
    with suppress(OSError, AttributeError):
        siblings = "/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list"
        cores = len({Path(siblings.format(cpu)).read_text() for cpu in os.sched_getaffinity(0)})
    with suppress(OSError, ValueError):  # A container's quota, unless it is "max".
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores
