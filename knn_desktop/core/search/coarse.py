"""Wide tables as 16-bit whole numbers, which a Euclidean scan gets through twice as fast."""

import numpy as np

from knn_desktop.core.arrays import Array
from knn_desktop.core.compiled import bare_kernel
from knn_desktop.core.search.layout import empty_blocks

FEWEST_COLUMNS = 24
_LARGEST_GAP, _LARGEST_LENGTH = 2**15 - 2, 0.99 * 2**15.5  # a squared length must fit 31 bits
# Room for queries that lie somewhat beyond the points.
_HEADROOM = 1.3
# With fewer steps than this across a typical column, too many points would seem equally near.
_FEWEST_STEPS = 100


class Coarse:
    """Centred rows times `steps`, rounded. That changes a distance by at most `error` steps."""

    def __init__(self, blocks: Array) -> None:
        self._low, self._high = blocks.min(axis=0).min(axis=1), blocks.max(axis=0).max(axis=1)
        # Half a step a column for each of two rows, and a little for rounding the product.
        self.error = 1.02 * blocks.shape[1] ** 0.5
        self.steps = 1 / (_HEADROOM * self._strain((self._high - self._low)[None, :, None]) or 1)
        typical = np.median(np.linalg.norm(blocks[:: max(1, len(blocks) // 64), :, 0], axis=1))
        self.pays = bool(typical * self.steps > _FEWEST_STEPS * self.error)
        self.blocks = self._paired(blocks)

    def probes(self, tiles: Array) -> Array | None:
        """None if a query is so far out that a sum could overflow."""
        farthest = np.maximum(tiles - self._low[:, None], self._high[:, None] - tiles)
        return self._paired(tiles) if self._strain(farthest) * self.steps <= 1 else None

    def _strain(self, gaps: Array) -> float:
        """How much of the integers' range blocks of gaps use up, at one step to the unit."""
        length = np.sqrt(np.einsum("bcl,bcl->bl", gaps, gaps).max())
        return float(max(gaps.max() / _LARGEST_GAP, length / _LARGEST_LENGTH))

    def _paired(self, blocks: Array) -> Array:
        count, width, lanes = blocks.shape
        paired = empty_blocks(count * lanes, (width + 1) // 2, lanes, np.int32)
        _pair_up(blocks, np.float32(self.steps), paired)
        return paired


@bare_kernel
def _pair_up(blocks: Array, steps: np.float32, paired: Array) -> None:
    """Two columns to a word. An odd last column is paired with zeros."""
    for block in range(len(blocks)):
        for pair in range(paired.shape[1]):
            has_second = 2 * pair + 1 < blocks.shape[1]
            second, factor = 2 * pair + has_second, steps * np.float32(has_second)
            for lane in range(blocks.shape[2]):
                low = np.int32(np.rint(blocks[block, 2 * pair, lane] * steps))
                high = np.int32(np.rint(blocks[block, second, lane] * factor))
                paired[block, pair, lane] = (low & 0xFFFF) | (high << 16)
