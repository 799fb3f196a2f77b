"""A table's rows in the form that the searches take: scaled, in float32, and in blocks."""

from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.compiled import bare_kernel
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.search.layout import empty_blocks

# Within these, float32 squares neither overflow nor vanish.
LARGEST, SMALLEST = 1e15, 1e-15
_CELLS_AT_ONCE = 1 << 19


class Ruler(NamedTuple):
    """`places` says where each column goes in a block: numbers first, and then categories."""

    places: Ints
    centre: Floats
    weight: Floats
    fill: Floats

    def blocks(self, rows: Floats, lanes: int) -> Array | None:
        """As `in_blocks` lays them out. None if a number is beyond float32."""
        blocks = empty_blocks(len(rows), len(self.places), lanes, np.float32)
        fits = []

        def convert(chunk: slice) -> None:
            fits.append(_convert(rows[chunk.start * lanes :], *self, blocks[chunk]))

        run_chunks(len(blocks), convert, _CELLS_AT_ONCE // blocks[0].size)
        return blocks if all(fits) else None


@bare_kernel
def _convert(
    rows: Floats, places: Ints, centre: Floats, weight: Floats, fill: Floats, blocks: Array
) -> bool:
    lanes, last, fits = blocks.shape[2], len(rows) - 1, True
    for block in range(len(blocks)):
        for lane in range(lanes):
            row = block * lanes + lane
            row = row if row < last else last
            for column in range(len(places)):
                cell = rows[row, column]
                cell = cell if cell == cell else fill[column]
                scaled = (cell - centre[column]) * weight[column]
                fits &= abs(scaled) < LARGEST
                blocks[block, np.uint64(places[column]), lane] = scaled
    return fits
