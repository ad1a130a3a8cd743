"""Word vectors, from the weights that the WordLlama package carries. Nothing is downloaded."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
lazy from safetensors.numpy import load_file
lazy from tokenizers import Tokenizer

SIZE = 256


@cache
def _model() -> tuple[Any, np.ndarray]:
    # Read the package's two files directly: importing it would reconfigure the logging of the whole process.
    spec = find_spec("wordllama")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("wordllama")
    folder = Path(spec.origin).parent
    tokenizer = Tokenizer.from_file(str(folder / "tokenizers" / "l2_supercat_tokenizer_config.json")).compile()
    return tokenizer, load_file(folder / "weights" / "l2_supercat_256.safetensors")["embedding.weight"]


@lru_cache(maxsize=20_000)
def _vector(word: str) -> np.ndarray:
    tokenizer, table = _model()
    vector = np.zeros((2, SIZE), dtype=np.float32)
    if ids := tokenizer.encode(word[:40], add_special_tokens=False).ids:
        vector[0] = table[ids].mean(axis=0, dtype=np.float32)
    padded = f" {word[:40]} "
    vector[1, [crc32(padded[i : i + 2].encode()) % SIZE for i in range(len(padded) - 1)]] = 1
    return vector


def of(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """A row per word for its meaning, longer where the word says more, and a unit row for its spelling."""
    both = np.array([_vector(word) for word in words]).reshape(len(words), 2, SIZE)
    return both[:, 0], unit(both[:, 1])


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.sqrt((rows * rows).sum(axis=-1, keepdims=True)), 1e-9)
