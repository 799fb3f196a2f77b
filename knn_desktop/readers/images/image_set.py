"""A labelled set of bitmaps."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.bitmaps import WORDS
from knn_desktop.messages import Note
from knn_desktop.readers.limits import check_classes


class Origin(IntEnum):
    FILE = 0
    BUILT_IN = 1
    GENERATED = 2
    BOOK = 3
    TAUGHT = 4


@dataclass(frozen=True, eq=False)
class ImageSet:
    name: str
    bitmaps: Bitmaps
    labels: NDArray[np.int32]  # indexes into `classes`
    classes: tuple[str, ...]
    ids: Sequence[str]
    origins: NDArray[np.uint8]
    notes: tuple[Note, ...] = ()


def labelled(
    name: str,
    bitmaps: Bitmaps,
    labels: Sequence[str],
    ids: Sequence[str] | None = None,
    origins: Origin | NDArray[np.integer] = Origin.FILE,
    notes: Iterable[Note] = (),
) -> ImageSet:
    """A set from one class name an image. Without `ids`, the images are numbered from 1."""
    classes = _in_natural_order(labels)
    check_classes(name, len(classes))
    return ImageSet(
        name,
        bitmaps,
        _indexes(labels, classes),
        classes,
        numbered(len(labels)) if ids is None else ids,
        np.full(len(labels), origins, np.uint8),
        tuple(notes),
    )


def combine(name: str, sets: Sequence[ImageSet]) -> ImageSet:
    """The sets one after another, with classes of the same name merged."""
    if not sets:
        return labelled(name, np.empty((0, WORDS), np.uint64), [])
    classes = _in_natural_order(chain.from_iterable(each.classes for each in sets))
    return ImageSet(
        name,
        np.concatenate([each.bitmaps for each in sets]),
        np.concatenate([_indexes(each.classes, classes)[each.labels] for each in sets]),
        classes,
        list(chain.from_iterable(each.ids for each in sets)),
        np.concatenate([each.origins for each in sets]),
        tuple(chain.from_iterable(each.notes for each in sets)),
    )


def numbered(count: int) -> list[str]:
    return [str(position) for position in range(1, count + 1)]


def _indexes(labels: Sequence[str], classes: tuple[str, ...]) -> NDArray[np.int32]:
    index = {label: position for position, label in enumerate(classes)}
    return np.fromiter((index[label] for label in labels), np.int32, len(labels))


def _in_natural_order(labels: Iterable[str]) -> tuple[str, ...]:
    def key(label: str) -> tuple[list[int | str], str]:
        pieces = re.split(r"(\d+)", label.casefold())
        return [int(piece) if i % 2 else piece for i, piece in enumerate(pieces)], label

    return tuple(sorted(set(labels), key=key))
