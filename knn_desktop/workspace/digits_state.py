"""What the user has drawn and chosen on the Digits tab."""

from knn_desktop.core.bitmaps import SIDE
from knn_desktop.core.settings import Split, SplitKind
from knn_desktop.workspace.state import State

BLANK_DRAWING = bytes(SIDE * SIDE // 8)
BUILT_IN, BOOK, TAUGHT, OPENED = "built_in", "book", "taught", "opened"


class DigitsState(State, frozen=True, tag="digits"):
    """`source` is the set of images that the user opened."""

    split: Split = Split(SplitKind.TEST)
    sets: tuple[str, ...] = (BUILT_IN, BOOK, TAUGHT)
    drawing: bytes = BLANK_DRAWING

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.drawing) != len(BLANK_DRAWING):
            raise ValueError("the drawing is not 32 by 32")

    @property
    def holds_data(self) -> bool:
        return self.drawing != BLANK_DRAWING
