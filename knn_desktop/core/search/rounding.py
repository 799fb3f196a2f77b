"""A table's rows as the searches take them: centred, scaled and rounded, with numbers first.

The tree takes float32 and the scan 16-bit whole numbers. Each also says by how much its rounding
can change a distance.
"""

from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.compiled import fast_kernel, kernel
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress, silent
from knn_desktop.core.search.layout import BLOCK, aligned
from knn_desktop.core.search.scan import LIMIT, Terms

# Within these, float32 squares neither overflow nor vanish.
LARGEST, SMALLEST = 1e15, 1e-15
_CELLS_AT_ONCE = 1 << 18


class Transform(NamedTuple):
    """A cell becomes (cell - centre) × weight, or `fill` does if it is missing."""

    numeric: int  # how many columns come before the categories
    centre: Floats
    weight: Floats
    fill: Floats


def in_floats(
    rows: Floats, transform: Transform, size: int, progress: Progress = silent
) -> tuple[Array, Floats]:
    """float32 blocks, and the sum of each row's magnitudes: infinite if one had to be cut."""
    blocks = aligned((-(-len(rows) // size), rows.shape[1], size), np.float32)
    magnitudes = np.empty(len(blocks) * size)

    def convert(chunk: slice) -> None:
        first = chunk.start * size
        _to_floats(rows[first:], *transform, blocks[chunk], magnitudes[first:])

    run_chunks(len(blocks), convert, _CELLS_AT_ONCE // blocks[0].size, progress)
    return blocks, magnitudes[: len(rows)]


class WholeNumbers:
    """Distances in steps, so fine that a row `reach` from the centre just fits a score."""

    def __init__(self, transform: Transform, squared: bool, reach: float) -> None:
        numeric, width = transform.numeric, len(transform.weight)
        categories, self._pairs = width - numeric, (numeric + 1) // 2
        self.reach = reach = max(reach, SMALLEST)
        # Rounding may lengthen a row a little, so some of the range is left unused.
        if squared:
            self.steps = (0.9 * LIMIT / (4 * reach * reach + categories)) ** 0.5
            self.error = 1.01 * (numeric**0.5 + categories**0.5)
            self.terms = Terms(
                products=self._pairs, penalty=round(self.steps**2 * bool(categories))
            )
        else:
            self.steps = min(32_000 / reach, 0.9 * LIMIT / (3 * reach * numeric + categories))
            self.error = 1.01 * width
            self.terms = Terms(minima=self._pairs, penalty=round(self.steps * bool(categories)))
        self._transform, self._squared = transform, squared

    def blocks(
        self, rows: Floats, order: Ints, size: int, progress: Progress = silent
    ) -> tuple[Array, Ints, float]:
        """`rows[order]` in blocks, their biases, and the reach that they need.

        Blocks of any other size than BLOCK are queries, whose products count twice and negative.
        """
        width, numeric = rows.shape[1], self._transform.numeric
        blocks = aligned((-(-len(order) // size), self._pairs + width - numeric, size), np.int32)
        biases, reaches = np.empty(len(blocks) * size, np.int32), []
        factor = -2 if self._squared and size != BLOCK else 1

        def convert(chunk: slice) -> None:
            first, line = chunk.start * size, np.zeros(self._pairs, np.int32)
            kind = self._squared, self.steps, factor
            into = line, line.view(np.int16), blocks[chunk], biases[first:]
            reaches.append(_to_whole(rows, order[first:], *self._transform, *kind, *into))

        run_chunks(len(blocks), convert, _CELLS_AT_ONCE // (width * size), progress)
        return blocks, biases[: len(order)], max(reaches)


@kernel
def _to_floats(
    rows: Floats,
    numeric: int,
    centre: Floats,
    weight: Floats,
    fill: Floats,
    blocks: Array,
    magnitudes: Floats,
) -> None:
    size = blocks.shape[2]
    for block in range(len(blocks)):
        for place in range(size):
            row, total = min(block * size + place, len(rows) - 1), 0.0
            for column in range(len(weight)):
                cell = rows[np.uint64(row), column]
                cell = ((cell if cell == cell else fill[column]) - centre[column]) * weight[column]
                fits = abs(cell) < LARGEST
                blocks[block, column, place] = cell if fits else 0.0
                total += abs(cell) * (column < numeric) if fits else np.inf
            magnitudes[block * size + place] = total


@fast_kernel
def _to_whole(
    rows: Floats,
    order: Ints,
    numeric: int,
    centre: Floats,
    weight: Floats,
    fill: Floats,
    squared: bool,
    steps: float,
    factor: int,
    pairs: Ints,
    halves: Ints,
    blocks: Array,
    biases: Ints,
) -> float:
    """`pairs` and `halves` are one line of memory. Returns the greatest length, or magnitude."""
    size, reach = blocks.shape[2], 0.0
    for block in range(len(blocks)):
        for place in range(size):
            row = np.uint64(order[min(block * size + place, len(order) - 1)])
            squares, bias, largest = 0.0, np.int32(0), np.int32(0)
            for column in range(numeric):
                cell = rows[row, column]
                cell = ((cell if cell == cell else fill[column]) - centre[column]) * weight[column]
                squares += cell * cell
                whole = np.int32(np.rint(min(max(cell * steps, -1e9), 1e9)))
                halves[column] = whole * factor
                bias = np.int32(bias + (whole * whole if squared else whole))
                largest = max(largest, np.int32(abs(whole)))
            length = np.sqrt(squares) if squared or largest >= 1e9 else largest / steps
            reach = max(reach, length) if squares < np.inf else np.inf
            biases[block * size + place] = bias
            for word in range(len(pairs)):
                blocks[block, word, place] = pairs[word]
            for column in range(numeric, len(weight)):
                cell = rows[row, column]
                code = (cell if cell == cell else fill[column]) * (weight[column] > 0)
                blocks[block, len(pairs) + column - numeric, place] = code
    return reach
