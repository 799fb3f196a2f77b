"""The book's distance between bitmaps: the root of how many cells differ."""

import numpy as np

from knn_desktop.core.arrays import Array, Bitmaps, Ints
from knn_desktop.core.bitmaps import SIDE, pack, unpack
from knn_desktop.core.compiled import kernel
from knn_desktop.core.neighbours import Neighbours
from knn_desktop.core.search.candidates import nearest_of
from knn_desktop.core.search.layout import BLOCK, aligned
from knn_desktop.core.search.scan import GROUP, Queries, Scan, Terms
from knn_desktop.core.search.vectors import CELLS_AT_ONCE, count_bits, lowest_bit, transpose_bits

_CELLS = SIDE * SIDE
# One plane more than there are cells stays blank, and pads the queries' lists of inked cells.
_BLANK = _CELLS


class PixelIndex:
    def __init__(self, bitmaps: Bitmaps) -> None:
        # Only inked cells cost time, so ink is taken to be whatever differs from the usual.
        sample = unpack(bitmaps[:: max(1, len(bitmaps) // 32)])
        self._usual = pack(2 * sample.sum(axis=0, dtype=np.int16) > len(sample))
        self._planes = aligned((-(-len(bitmaps) // GROUP), _CELLS + 1, BLOCK), np.int32)
        self._planes.fill(0)
        self._ink = np.zeros(len(bitmaps), np.int32)
        _to_planes((bitmaps ^ self._usual).view(np.uint32), self._planes.view(np.uint32), self._ink)

    def nearest(self, queries: Bitmaps, k: int, counts: Ints, own: Ints) -> Neighbours:
        inked, ink = np.empty((len(queries), 1 + _CELLS, 1), np.int32), np.empty(len(queries))
        _list_ink((queries ^ self._usual).view(np.int64), inked[..., 0], ink)
        scan = Scan(self._planes, Terms(), self._ink, counts)
        found = scan.candidates(Queries.exact(inked, len(queries)), k, own)
        differing = found.scores + np.repeat(ink, found.starts[1:] - found.starts[:-1])
        return nearest_of(found, np.sqrt(differing), k)


@kernel
def _to_planes(lines: Array, planes: Array, ink: Ints) -> None:
    """Bit b of `planes[group, cell, place]` is that cell of that place's bitmap in block b."""
    for bitmap in range(len(lines)):
        group, block, place = bitmap // GROUP, bitmap % GROUP // BLOCK, bitmap % BLOCK
        inked = 0
        for line in range(SIDE):
            planes[group, np.uint64(line * SIDE + block), place] = word = lines[bitmap, line]
            inked += count_bits(np.int64(word))
        ink[bitmap] = inked
    for group in range(len(planes)):
        for line in range(SIDE):
            transpose_bits(planes, group, line * SIDE)


@kernel
def _list_ink(bitmaps: Array, inked: Ints, ink: Array) -> None:
    """Each row of `inked` says how many runs of CELLS_AT_ONCE follow, and then lists the cells."""
    for bitmap in range(len(bitmaps)):
        count = 0
        for word in range(bitmaps.shape[1]):
            bits = bitmaps[bitmap, word]
            while bits:
                count += 1
                inked[bitmap, np.uint64(count)] = word * 64 + lowest_bit(bits)
                bits &= bits - 1
        ink[bitmap] = count
        while count % CELLS_AT_ONCE:
            count += 1
            inked[bitmap, count] = _BLANK
        inked[bitmap, 0] = count // CELLS_AT_ONCE
