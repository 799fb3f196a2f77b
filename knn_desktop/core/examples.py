"""Rows with their classes or amounts, as the engine sees them."""

from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask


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
    # Where amounts are predicted there are no classes, and every label is 0.
    amounts: Floats | None = None
    # Rows with the same number, from 0, belong together: no test parts them.
    groups: Ints | None = None

    @staticmethod
    def of_amounts(
        values: Floats, amounts: Floats, categorical: Mask | None = None, groups: Ints | None = None
    ) -> "Examples":
        labels = np.zeros(len(amounts), np.int32)
        return Examples(values, labels, (), categorical, amounts=amounts, groups=groups)

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def is_amount(self) -> bool:
        return self.amounts is not None

    @property
    def targets(self) -> Array:
        return self.labels if self.amounts is None else self.amounts

    @property
    def is_category(self) -> Mask:
        none = np.zeros(self.values.shape[1], np.bool_)
        return none if self.categorical is None else self.categorical

    def take(self, rows: Ints) -> "Examples":
        """Some rows of a table."""
        return Examples(
            self.values.take(rows, axis=0),
            self.labels[rows],
            self.classes,
            self.categorical,
            amounts=None if self.amounts is None else self.amounts[rows],
            groups=None if self.groups is None else self.groups[rows],
        )

    def with_columns(self, kept: Mask) -> "Examples":
        values, categorical = self.values.compress(kept, axis=1), self.is_category[kept]
        return replace(self, values=values, categorical=categorical)
