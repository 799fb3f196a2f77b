"""Columns of text in pyarrow. None has nulls: an empty cell is an empty string."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knn_desktop.core.arrays import Array, Ints, Mask

# A pyarrow array of strings, which may be `packed`. pyarrow publishes no type annotations.
Texts = Any
_PROBE = 1_000


def release_memory() -> None:
    """pyarrow keeps what it has freed for itself, where NumPy cannot use it."""
    pa.default_memory_pool().release_unused()


def from_strings(cells: Sequence[str]) -> Texts:
    return pa.array(cells, pa.string())


def to_numpy(array: Any) -> Array:
    return np.asarray(array.to_numpy(zero_copy_only=False))


def packed(texts: Texts) -> Texts:
    """With each different text stored once, if they repeat. That is smaller and quicker."""
    if is_packed(texts) or len(texts) <= _PROBE or 2 * len(texts[:_PROBE].unique()) > _PROBE:
        return texts
    return _with_small_codes(texts.dictionary_encode())


def joined(pieces: Sequence[Texts]) -> Texts:
    if len(pieces) == 1:
        return packed(pieces[0])
    if not all(map(is_packed, pieces)):
        return packed(pa.concat_arrays([unpacked(piece) for piece in pieces]))
    common = pa.dictionary(pa.int32(), pa.string())
    return _with_small_codes(pa.concat_arrays([piece.cast(common) for piece in pieces]))


def _with_small_codes(encoded: Texts) -> Texts:
    code = pa.from_numpy_dtype(np.min_scalar_type(len(encoded.dictionary)))
    return encoded.cast(pa.dictionary(code, pa.string()))


def is_packed(texts: Texts) -> bool:
    return isinstance(texts, pa.DictionaryArray)


def unpacked(texts: Texts) -> Texts:
    return texts.dictionary_decode() if is_packed(texts) else texts


def take(texts: Texts, rows: Ints) -> Texts:
    return unpacked(texts.take(rows))


def trimmed(texts: Texts) -> Texts:
    return pc.utf8_trim_whitespace(texts)


def equal(texts: Texts, text: str) -> Mask:
    return to_numpy(pc.equal(texts, text))


def is_missing(texts: Texts) -> Mask:
    """By the commonest spellings only, for columns too varied to look at each text."""
    return to_numpy(pc.is_in(texts, from_strings(["", "?", "NA"])))


def distinct(texts: Texts) -> tuple[list[str], Ints]:
    """Each different text once, and for each cell its position among them."""
    encoded = unpacked(texts).dictionary_encode()
    return encoded.dictionary.to_pylist(), to_numpy(encoded.indices)
