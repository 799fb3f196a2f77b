"""What the picture reader takes and gives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct

from knn_desktop.core.arrays import Array, Bitmaps, Floats, Mask


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True, eq=False)
class Page:
    name: str
    size: tuple[int, int]  # the upright picture's width and height
    preview: Array  # RGB; it may be smaller than the picture
    # The ink at any scale: without ruling and boxes, then with them if any were taken out.
    inks: tuple[Mask, ...] = ()
    # In place of inks, for a picture that is one finished bitmap.
    grid: Mask | None = None
    # Drawn on the strip: one line, and no specks.
    is_drawn: bool = False


def preview_of(cells: Mask) -> Array:
    return np.where(cells[..., None], np.uint8(0), np.full(3, 255, np.uint8))


class Matches(NamedTuple):
    """What a model says of some bitmaps."""

    labels: list[str]
    shares: Floats
    distances: Floats  # to the nearest example
    unlike: Mask


Matcher = Callable[[Bitmaps], Matches]


@dataclass(frozen=True, eq=False)
class Character:
    box: Box
    bitmap: Bitmaps
    label: str
    share: float
    doubtful: bool


@dataclass(frozen=True, eq=False)
class Writing:
    lines: tuple[tuple[Character, ...], ...]

    @property
    def characters(self) -> tuple[Character, ...]:
        return tuple(character for line in self.lines for character in line)

    @property
    def text(self) -> str:
        return "\n".join("".join(character.label for character in line) for line in self.lines)


_Length = Annotated[int, Meta(gt=0, le=50_000_000)]


class Picture(Struct, frozen=True):
    """A picture as it was read. Unlike its file, this is small and says nothing of the camera."""

    name: str  # without its folder; empty if it was pasted
    size: tuple[_Length, _Length]
    preview: bytes  # JPEG
    inks: Annotated[tuple[bytes, ...], Meta(min_length=1, max_length=4)]  # PNG
