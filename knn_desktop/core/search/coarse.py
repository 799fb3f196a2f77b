"""Wide tables as 16-bit whole numbers, which a Euclidean scan gets through twice as fast."""

import numpy as np

from knn_desktop.core.arrays import Array
from knn_desktop.core.search.layout import LANES, TILE, in_blocks

FEWEST_COLUMNS = 24
_LARGEST_GAP, _LARGEST_LENGTH = 2**15 - 2, 0.99 * 2**15.5  # a squared length must fit 31 bits
# Room for queries that lie somewhat beyond the points.
_HEADROOM = 1.3
# With fewer steps than this across a typical column, too many points would seem equally near.
_FEWEST_STEPS = 100
_CELLS_AT_ONCE = 1 << 15


class Coarse:
    """Centred rows times `steps`, rounded. That changes a distance by at most `error` steps."""

    def __init__(self, rows: Array) -> None:
        self._low, self._high = rows.min(axis=0), rows.max(axis=0)
        # Half a step a column for each of two rows, and a little for rounding the product.
        self.error = 1.02 * rows.shape[1] ** 0.5
        self.steps = 1 / (_HEADROOM * self._strain(self._high - self._low) or 1)
        typical = np.median(np.linalg.norm(rows[:: max(1, len(rows) // 64)], axis=1))
        self.pays = bool(typical * self.steps > _FEWEST_STEPS * self.error)
        self.blocks = self._paired(rows, LANES)

    def probes(self, queries: Array) -> Array | None:
        """None if a query is so far out that a sum could overflow."""
        farthest = np.maximum(queries - self._low, self._high - queries)
        return self._paired(queries, TILE) if self._strain(farthest) * self.steps <= 1 else None

    def _strain(self, gaps: Array) -> float:
        """How much of the integers' range these gaps would use up, at one step to the unit."""
        length = np.linalg.norm(gaps.astype(np.float64), axis=-1).max()
        return float(max(gaps.max() / _LARGEST_GAP, length / _LARGEST_LENGTH))

    def _paired(self, rows: Array, lanes: int) -> Array:
        width = rows.shape[1]
        whole = np.zeros((len(rows), width + width % 2), np.int16)
        # Band by band, so that the products stay in the cache.
        step = max(1, _CELLS_AT_ONCE // width)
        for band in (slice(start, start + step) for start in range(0, len(rows), step)):
            whole[band, :width] = np.rint(rows[band] * np.float32(self.steps))
        return in_blocks(whole.view(np.int32), lanes)
