"""The vote that suits shape matching. Kept apart from `shapes`, which loads numba."""

from typing import Final

SHAPE_K: Final = 5
SHAPE_WEIGHTS: Final = "distance"
