"""Names for the kinds of array that the layers pass to each other."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
# One 32×32 picture a row, as 16 words: see `bitmaps.pack`.
Bitmaps = NDArray[np.uint64]
