"""Write a GGUF of FastApply's shape and quantisation with random weights. A pass costs the same whatever they are.

python -m benchmarks.random_model tiny|1.5b|7b VOCABULARY.gguf OUT.gguf
"""

import sys
from typing import NamedTuple

import gguf
import numpy as np

Q4_K, Q6_K = gguf.GGMLQuantizationType.Q4_K, gguf.GGMLQuantizationType.Q6_K


class Shape(NamedTuple):
    layers: int
    width: int
    hidden: int
    heads: int
    shared_heads: int
    #: The output layer is the token embedding.
    tied: bool


SHAPES = {
    "tiny": Shape(2, 256, 512, 2, 1, tied=True),
    "1.5b": Shape(28, 1536, 8960, 12, 2, tied=True),
    "7b": Shape(28, 3584, 18944, 28, 4, tied=False),
}
#: Where a block keeps its float16 scales, and values for them that hold the activations finite.
_SCALES = {Q4_K: (slice(0, 4), [1e-4, 7.5e-4]), Q6_K: (slice(208, 210), [1e-5])}


def matrices(shape, tokens):
    """Each matrix's name, rows, columns and type. Q4_K_M spends six bits on the output and on half of two others."""
    yield "token_embd", tokens, shape.width, Q6_K if shape.tied else Q4_K
    if not shape.tied:
        yield "output", tokens, shape.width, Q6_K
    shared, eighth = shape.width // shape.heads * shape.shared_heads, shape.layers // 8
    for layer in range(shape.layers):
        finer = Q6_K if layer < eighth or layer >= 7 * shape.layers // 8 or (layer - eighth) % 3 == 2 else Q4_K
        yield f"blk.{layer}.attn_q", shape.width, shape.width, Q4_K
        yield f"blk.{layer}.attn_k", shared, shape.width, Q4_K
        yield f"blk.{layer}.attn_v", shared, shape.width, finer
        yield f"blk.{layer}.attn_output", shape.width, shape.width, Q4_K
        yield f"blk.{layer}.ffn_gate", shape.hidden, shape.width, Q4_K
        yield f"blk.{layer}.ffn_up", shape.hidden, shape.width, Q4_K
        yield f"blk.{layer}.ffn_down", shape.width, shape.hidden, finer


def random_blocks(chance, rows, columns, kind):
    values, size = gguf.GGML_QUANT_SIZES[kind]
    count = rows * columns // values
    blocks = chance.bit_generator.random_raw(count * size // 8 + 1).view(np.uint8)[: count * size].reshape(count, size)
    place, scales = _SCALES[kind]
    blocks[:, place] = np.array(scales, np.float16).view(np.uint8)
    return blocks.reshape(rows, -1)


def read_vocabulary(path):
    """The value and the types of each of a GGUF's keys that describe its tokenizer."""
    fields = gguf.GGUFReader(path).fields
    return {key: (field.contents(), *field.types) for key, field in fields.items() if key.startswith("tokenizer.")}


def write_model(shape, vocabulary, path):
    chance = np.random.default_rng(0)
    writer = gguf.GGUFWriter(path, "qwen2")
    writer.add_name("random weights")
    writer.add_context_length(32768)
    writer.add_block_count(shape.layers)
    writer.add_embedding_length(shape.width)
    writer.add_feed_forward_length(shape.hidden)
    writer.add_head_count(shape.heads)
    writer.add_head_count_kv(shape.shared_heads)
    writer.add_rope_freq_base(1e6)
    writer.add_layer_norm_rms_eps(1e-6)
    for key, field in vocabulary.items():
        writer.add_key_value(key, *field)
    writer.add_tensor("output_norm.weight", np.ones(shape.width, np.float32))
    for matrix, rows, columns, kind in matrices(shape, len(vocabulary["tokenizer.ggml.tokens"][0])):
        writer.add_tensor(f"{matrix}.weight", random_blocks(chance, rows, columns, kind), raw_dtype=kind)
        if matrix.endswith(("attn_q", "attn_k", "attn_v")):
            writer.add_tensor(f"{matrix}.bias", np.zeros(rows, np.float32))
    for layer in range(shape.layers):
        for norm in ("attn_norm", "ffn_norm"):
            writer.add_tensor(f"blk.{layer}.{norm}.weight", np.ones(shape.width, np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in SHAPES:
        sys.exit(__doc__)
    write_model(SHAPES[sys.argv[1]], read_vocabulary(sys.argv[2]), sys.argv[3])
