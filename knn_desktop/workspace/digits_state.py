"""What the user has drawn and chosen on the Digits tab."""

import math

from knn_desktop.core.bitmaps import SIDE
from knn_desktop.core.settings import Split, SplitKind
from knn_desktop.readers.pictures.page import Picture
from knn_desktop.workspace.state import State

STRIP_SHAPE = 56, 200
BLANK_DRAWING, BLANK_STRIP = bytes(SIDE * SIDE // 8), bytes(math.prod(STRIP_SHAPE) // 8)
BUILT_IN, BOOK, TAUGHT, OPENED, SYMBOLS = "built_in", "book", "taught", "opened", "symbols"
USUAL_SETS = BUILT_IN, BOOK, TAUGHT
# What the user writes on or reads from, as the view's "surface".
GRID, STRIP, PICTURE = range(3)
# The view's "evidence".
NEIGHBOURS_PAGE, EXAMPLES_PAGE, TAUGHT_PAGE, TEXT_PAGE = range(4)


class DigitsState(State, frozen=True, tag="digits"):
    """`source` is the set of images that the user opened."""

    split: Split = Split(SplitKind.TEST)
    # With SYMBOLS among them, the set named `symbols` is the only one in use.
    sets: tuple[str, ...] = USUAL_SETS
    symbols: str = ""
    drawing: bytes = BLANK_DRAWING
    strip: bytes = BLANK_STRIP
    picture: Picture | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.drawing) != len(BLANK_DRAWING) or len(self.strip) != len(BLANK_STRIP):
            raise ValueError("a drawing has the wrong size")

    @property
    def holds_data(self) -> bool:
        return self.own_data != (BLANK_DRAWING, BLANK_STRIP, None)

    @property
    def own_data(self) -> object:
        return self.drawing, self.strip, self.picture

    @property
    def symbol_set(self) -> str:
        """The name of the set of symbols in use, if one is."""
        return self.symbols if SYMBOLS in self.sets else ""
