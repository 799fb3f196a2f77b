"""The book's distance between bitmaps: the root of how many cells differ."""

import numpy as np

from knn_desktop.core.arrays import Array, Bitmaps, Ints
from knn_desktop.core.bitmaps import SIDE, pack, unpack
from knn_desktop.core.compiled import kernel
from knn_desktop.core.neighbours import Neighbours
from knn_desktop.core.search.candidates import nearest_of
from knn_desktop.core.search.layout import BLOCK, aligned
from knn_desktop.core.search.scan import GROUP, Queries, Scan, Terms
from knn_desktop.core.search.vectors import CELLS_AT_ONCE, count_bits, lowest_bit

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
        for line in range(SIDE):
            planes[group, line * SIDE + block, place] = lines[bitmap, line]
            ink[bitmap] += count_bits(np.int64(lines[bitmap, line]))
    # Transpose each square of 32×32 bits, by swapping ever smaller corners.
    for group in range(len(planes)):
        size, mask = 16, 0xFFFF
        while size:
            for upper in range(_CELLS):
                if not upper & size:
                    lower = np.uint64(upper + size)
                    for place in range(BLOCK):
                        one, other = planes[group, upper, place], planes[group, lower, place]
                        swapped = ((one >> size) ^ other) & mask
                        planes[group, upper, place] = one ^ (swapped << size)
                        planes[group, lower, place] = other ^ swapped
            size >>= 1
            mask ^= mask << size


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
