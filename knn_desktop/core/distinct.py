"""Finding equal rows, so that each is searched once."""

import numpy as np

from knn_desktop.core.arrays import Array, Ints

_ODD = np.uint64(0x9E3779B97F4A7C15)
_CELLS_AT_ONCE = 1 << 15


def row_hashes(rows: Array, by_position: bool = True) -> Array:
    """One word for each row of 8-byte cells. Without `by_position`, column order plays no part."""
    words = np.ascontiguousarray(rows).view(np.uint64)
    width = words.shape[1]
    factors = np.ones(width, np.uint64)
    if by_position:
        factors = np.cumprod(factors * _ODD)
    hashes = np.empty(len(words), np.uint64)
    step = max(1, _CELLS_AT_ONCE // width)
    for start in range(0, len(words), step):
        cells = words[start : start + step]
        # Round numbers differ in their high bits only, which a product alone would lose.
        mixed = (cells ^ (cells >> np.uint64(32))) * _ODD
        mixed ^= mixed >> np.uint64(29)
        hashes[start : start + step] = mixed @ factors
    return hashes


def distinct_rows(rows: Array) -> tuple[Ints, Ints]:
    """The first row of each kind, and the kind of every row.

    A hash collision can only leave equal rows as two kinds, which changes no answer.
    """
    count = len(rows)
    # Sorting bare keys is several times faster than argsort, so the row number rides in the key.
    row_bits = np.uint64((1 << count.bit_length()) - 1)
    keys = (row_hashes(rows) & ~row_bits) | np.arange(count, dtype=np.uint64)
    keys.sort()
    order = (keys & row_bits).view(np.int64)
    repeats = np.flatnonzero((keys[1:] ^ keys[:-1]) <= row_bits) + 1
    if len(repeats) == 0:
        return np.arange(count), np.arange(count)
    words = np.ascontiguousarray(rows).view(np.uint64)
    unequal = words.take(order[repeats], axis=0) != words.take(order[repeats - 1], axis=0)
    begins = np.ones(count, np.bool_)
    begins[repeats] = False
    begins[repeats[np.flatnonzero(unequal) // words.shape[1]]] = True
    kinds = np.empty(count, np.int64)
    kinds[order] = np.cumsum(begins) - 1
    return order[begins], kinds


def distinct_keys(keys: Ints, limit: int) -> tuple[Ints, Ints]:
    """The sorted distinct keys, all below `limit`, and the place of each key among them."""
    if limit > 4 * len(keys):
        row_bits = len(keys).bit_length()
        packed = np.sort(keys.astype(np.int64) << row_bits | np.arange(len(keys)))
        ordered, places = packed >> row_bits, np.empty(len(keys), np.int32)
        begins = np.ones(len(keys), np.bool_)
        begins[1:] = ordered[1:] > ordered[:-1]
        places[packed & (1 << row_bits) - 1] = np.cumsum(begins, dtype=np.int32) - 1
        return ordered[begins], places
    present = np.zeros(limit, np.bool_)
    present[keys] = True
    found = np.flatnonzero(present)
    place = np.empty(limit, np.int32)
    place[found] = np.arange(len(found), dtype=np.int32)
    return found, place[keys]
