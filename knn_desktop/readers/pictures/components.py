"""Connected pieces of ink, and the bitmaps that they make."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image
from scipy import ndimage

from knn_desktop.core.arrays import Mask
from knn_desktop.core.bitmaps import SIDE
from knn_desktop.readers.pictures.ink import TOUCHING

# Thinner strokes are widened to this share of the character's size, about that of the examples.
_THINNEST_STROKE = 0.09
_DRAWN_SIDE = 2 * SIDE
# A component is a speck if it is this short, in pixels or in its own stroke widths.
_SPECK_PIXELS, _SPECK_WIDTHS = 8, 4


@dataclass(eq=False)
class Component:
    mask: Mask  # cut to the ink
    top: int
    left: int

    def __post_init__(self) -> None:
        self.height: int = self.mask.shape[0]
        self.width: int = self.mask.shape[1]
        self.bottom: int = self.top + self.height
        self.right: int = self.left + self.width
        self.size: int = max(self.height, self.width)
        self.window = np.s_[self.top : self.bottom, self.left : self.right]

    @cached_property
    def length(self) -> float:
        """The pen's path: half the outline, which counts 4/π too long when measured in steps."""
        mask = self.mask
        inner = np.count_nonzero(mask[1:] & mask[:-1]) + np.count_nonzero(
            mask[:, 1:] & mask[:, :-1]
        )
        return float((2 * np.count_nonzero(mask) - inner) * np.pi / 4)

    @cached_property
    def stroke_width(self) -> float:
        return int(np.count_nonzero(self.mask)) / self.length

    @property
    def is_speck(self) -> bool:
        return self.size < max(_SPECK_PIXELS, _SPECK_WIDTHS * self.stroke_width)

    @property
    def is_straight(self) -> bool:
        return self.length < 1.5 * self.size

    def gap_to(self, other: "Component") -> int:
        """Between their boxes; negative if they overlap."""
        across = max(self.left - other.right, other.left - self.right)
        return max(across, self.top - other.bottom, other.top - self.bottom)

    def grid(self, span: float = 0) -> Mask:
        """The component scaled so that its size, or `span` if that is more, fills the grid."""
        span = max(span, self.size)
        thin = max(0.0, _THINNEST_STROKE - self.stroke_width / span)
        widening = round(thin * _DRAWN_SIDE / 2)
        scale = (_DRAWN_SIDE - 2 * widening) / span
        height, width = max(1, round(self.height * scale)), max(1, round(self.width * scale))
        drawn = Image.fromarray(self.mask * np.uint8(255))
        drawn = drawn.resize((width, height), Image.Resampling.BILINEAR)
        canvas = np.zeros((_DRAWN_SIDE, _DRAWN_SIDE), np.bool_)
        top, left = (_DRAWN_SIDE - height) // 2, (_DRAWN_SIDE - width) // 2
        # Shrinking pales a hairline, so less is asked of it.
        level = 127 * min(1.0, self.stroke_width * scale / 2)
        canvas[top : top + height, left : left + width] = np.asarray(drawn) > level
        for step in range(widening):
            canvas = ndimage.binary_dilation(canvas, TOUCHING if step == 1 else None)
        cells: Mask = np.asarray(Image.fromarray(canvas * np.uint8(255)).reduce(2)) > 120
        return cells


def find_components(ink: Mask) -> list[Component]:
    labels, _ = ndimage.label(ink, TOUCHING)
    return [
        Component(labels[rows, columns] == label, rows.start, columns.start)
        for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1)
    ]


def joined(components: Sequence[Component]) -> Component:
    if len(components) == 1:
        return components[0]
    top, left = (
        min(component.top for component in components),
        min(component.left for component in components),
    )
    bottom, right = (
        max(component.bottom for component in components),
        max(component.right for component in components),
    )
    mask = np.zeros((bottom - top, right - left), np.bool_)
    for component in components:
        mask[
            component.top - top : component.bottom - top,
            component.left - left : component.right - left,
        ] |= component.mask
    return Component(mask, top, left)


def trimmed(mask: Mask, top: int, left: int) -> Component:
    ((rows, columns),) = ndimage.find_objects(mask.view(np.uint8))
    return Component(mask[rows, columns], top + rows.start, left + columns.start)
