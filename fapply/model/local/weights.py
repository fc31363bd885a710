"""A GGUF file in memory: its vocabulary and its shape."""

from __future__ import annotations

import ctypes
import os
from pathlib import Path

from fapply.errors import FapplyError
from fapply.model.local.library import devices, llama, take_error, threads

_ADVICE = "Give --model a whole GGUF file of a chat model, or run `fapply model pull`."


class Weights:
    """`gpu_layers` counts the output layer too; -1 is all of them. `vocabulary_only` loads no tensors."""

    def __init__(self, path: Path, gpu_layers: int = -1, vocabulary_only: bool = False) -> None:
        self.path = path
        params = llama.llama_model_default_params()
        params.n_gpu_layers = gpu_layers
        params.vocab_only = vocabulary_only
        take_error()
        self.handle = llama.llama_model_load_from_file(os.fsencode(path), params)
        if not self.handle:
            raise FapplyError("bad-model", f"Cannot load {path}: {take_error()}.", _ADVICE)
        self._vocabulary = llama.llama_model_get_vocab(self.handle)
        self._pieces: dict[int, bytes] = {}
        self.vocabulary_size: int = llama.llama_vocab_n_tokens(self._vocabulary)
        self.on_gpu = gpu_layers != 0 and devices()[0].gpu
        self._gpu_layers = gpu_layers
        if llama.llama_model_is_recurrent(self.handle) or llama.llama_model_is_hybrid(self.handle):
            self.close()
            raise FapplyError("bad-model", f"{path} is a recurrent model, which cannot take a draft back.", _ADVICE)

    @property
    def layers(self) -> int:
        return int(llama.llama_model_n_layer(self.handle))

    @property
    def heads(self) -> int:
        return int(llama.llama_model_n_head(self.handle))

    @property
    def width(self) -> int:
        return int(llama.llama_model_n_embd(self.handle))

    @property
    def parameters(self) -> int:
        return int(llama.llama_model_n_params(self.handle))

    @property
    def trained_tokens(self) -> int:
        return int(llama.llama_model_n_ctx_train(self.handle))

    @property
    def device(self) -> str:
        """What it runs on, in words."""
        found = devices()
        if not self.on_gpu:
            return f"{found[-1].name}, {threads()} threads"
        return found[0].name if self._gpu_layers < 0 else f"{found[0].name}, {self._gpu_layers} layers"

    def metadata(self, key: str) -> str:
        buffer = ctypes.create_string_buffer(256)
        llama.llama_model_meta_val_str(self.handle, key.encode(), buffer, len(buffer))
        return buffer.value.decode(errors="replace")

    def tokenize(self, text: str | bytes, special: bool = False) -> list[int]:
        """Without `special`, text that looks like a control token stays text."""
        data = text if isinstance(text, bytes) else text.encode(errors="replace")
        buffer = (ctypes.c_int32 * (len(data) + 2))()
        count = llama.llama_tokenize(self._vocabulary, data, len(data), buffer, len(buffer), False, special)
        return buffer[:count]

    def piece(self, token: int) -> bytes:
        """A token's text, which may end within a character. A control token's is its name."""
        if token not in self._pieces:
            buffer = ctypes.create_string_buffer(512)
            size = llama.llama_token_to_piece(self._vocabulary, token, buffer, len(buffer), 0, True)
            self._pieces[token] = buffer.raw[: max(size, 0)]
        return self._pieces[token]

    def is_end(self, token: int) -> bool:
        return bool(llama.llama_vocab_is_eog(self._vocabulary, token))

    def close(self) -> None:
        if self.handle:
            llama.llama_model_free(self.handle)
            self.handle = None
