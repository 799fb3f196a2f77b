"""Labelled rows, as the engine sees them."""

from dataclasses import dataclass

from knn_desktop.core.arrays import Array, Ints, Mask


@dataclass(frozen=True, eq=False)
class Examples:
    # A table as float64 (NaN for a missing cell, categories as codes), or packed bitmaps.
    values: Array
    labels: Ints
    # In name order, which is the vote's very last resort.
    classes: tuple[str, ...]
    # Tables: which columns hold categories. None means none.
    categorical: Mask | None = None
    # Images: `shapes.describe` of every row, where the caller has it already.
    shapes: Array | None = None
    # Rows that decide alone when a query equals them: the drawings that the user taught.
    decisive: Ints | None = None

    def __len__(self) -> int:
        return len(self.labels)
