"""Between pyarrow, numpy and lists, by way of raw buffers.

pyarrow's own `array`, `scalar` and `to_numpy` import pandas if it is installed, which takes longer
than reading most tables. No array here has nulls: an empty cell is an empty string.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knn_desktop.core.arrays import Array, Ints, Mask

# A pyarrow array of strings. pyarrow publishes no type annotations.
Texts = Any

# pyarrow's default allocator reserves a gigabyte of address space, which a memory cap counts.
pa.set_memory_pool(pa.system_memory_pool())


def from_strings(cells: Sequence[str]) -> Texts:
    encoded = [cell.encode(errors="replace") for cell in cells]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(cells), buffers)


def to_numpy(array: Any, dtype: type[np.generic]) -> Array:
    """A read-only view of an array of numbers."""
    values = np.frombuffer(array.buffers()[1] or b"", dtype, array.offset + len(array))
    return values[array.offset :]


def signed_bytes(texts: Texts) -> Ints:
    """A read-only view of all the cells' UTF-8, end to end."""
    _, offsets, data = texts.buffers()
    ends = np.frombuffer(offsets, np.int32, texts.offset + len(texts) + 1)
    return np.frombuffer(data or b"", np.int8)[ends[texts.offset] : ends[-1]]


def to_mask(array: Any) -> Mask:
    return to_numpy(array.cast(pa.uint8()), np.bool_)


def take(texts: Texts, rows: Ints) -> Texts:
    positions = pa.py_buffer(np.ascontiguousarray(rows, np.int64))
    return texts.take(pa.Array.from_buffers(pa.int64(), len(rows), [None, positions]))


def equal(texts: Texts, text: str) -> Mask:
    return to_mask(pc.equal(texts, from_strings([text])[0]))


def lengths(texts: Texts) -> Ints:
    return to_numpy(pc.binary_length(texts), np.int32)


def distinct(texts: Texts) -> tuple[list[str], Ints]:
    """Each different text once, and for each cell its position among them."""
    encoded = texts.dictionary_encode()
    return encoded.dictionary.to_pylist(), to_numpy(encoded.indices, np.int32)
