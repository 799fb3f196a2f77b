"""MNIST's IDX files: a big-endian header, then one byte a pixel or a label."""

import gzip
import math
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

import numpy as np

from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.bitmaps import WORDS
from knn_desktop.core.grey import to_bitmaps
from knn_desktop.core.progress import Progress
from knn_desktop.messages import number, tr
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images.files import opening, read_head
from knn_desktop.readers.limits import check_bytes, check_images, check_pixels

# Two zero bytes, the code for unsigned bytes, and the number of dimensions.
_IMAGES = b"\0\0\x08\x03"
_LABELS = b"\0\0\x08\x01"
_CHUNK_BYTES = 1 << 20


def is_idx(path: Path) -> bool:
    with _unpacked(path) as stream:
        return stream.read(len(_IMAGES)) in (_IMAGES, _LABELS)


def read_idx_images(path: Path, progress: Progress) -> Bitmaps:
    with _unpacked(path) as stream:
        count, height, width = _image_shape(path, stream)
        bitmaps = np.empty((count, WORDS), np.uint64)
        step = max(1, _CHUNK_BYTES // (height * width))
        for start in range(0, count, step):
            chunk = bitmaps[start : start + step]
            pixels = _take(path, stream, len(chunk) * height * width)
            chunk[:] = to_bitmaps(np.frombuffer(pixels, np.uint8).reshape(-1, height, width))
            progress((start + len(chunk)) / count)
        _check_end(path, stream)
    return bitmaps


def read_idx_labels(images: Path) -> list[str]:
    """The labels of an images file, from the file beside it."""
    with _unpacked(images) as stream:
        count = _image_shape(images, stream)[0]
    path = _labels_beside(images)
    with _unpacked(path) as stream:
        if stream.read(len(_LABELS)) != _LABELS:
            raise DataError(tr("{name} is not an IDX file of labels.").format(name=path.name))
        (label_count,) = struct.unpack(">I", _take(path, stream, 4))
        if label_count != count:
            raise DataError(
                tr("{name} has {n} labels, but {images} has {count} images.").format(
                    name=path.name, n=number(label_count), images=images.name, count=number(count)
                )
            )
        labels = _take(path, stream, count)
        _check_end(path, stream)
    return [str(label) for label in labels]


@contextmanager
def _unpacked(path: Path) -> Iterator[BufferedIOBase]:
    packed = read_head(path).startswith(b"\x1f\x8b")
    with opening(path), gzip.open(path) if packed else path.open("rb") as stream:
        yield stream


def _image_shape(path: Path, stream: BufferedIOBase) -> tuple[int, int, int]:
    if stream.read(len(_IMAGES)) != _IMAGES:
        raise DataError(
            tr("{name} holds only labels. Open the images file that goes with it.").format(
                name=path.name
            )
        )
    count, height, width = shape = struct.unpack(">III", _take(path, stream, 12))
    check_images(path.name, count)
    check_pixels(path.name, height * width)
    check_bytes(path.name, math.prod(shape))
    if 0 in shape:
        raise DataError(tr("{name} holds no images.").format(name=path.name))
    return count, height, width


def _labels_beside(images: Path) -> Path:
    """Copies of MNIST differ in case, in dots for dashes, and in which files are unpacked."""

    def plain(name: str) -> str:
        return re.sub(r"\.gz$|[-_.]", "", name.lower())

    expected = images.name.lower().replace("images", "labels").replace("idx3", "idx1")
    if expected == images.name.lower():
        raise DataError(
            tr(
                "The labels of {name} cannot be found. Put “images” in its name, and “labels” in "
                "the same place in the name of the labels file."
            ).format(name=images.name)
        )
    with opening(images.parent):
        for path in sorted(images.parent.iterdir()):
            if plain(path.name) == plain(expected) and path.is_file():
                return path
    raise DataError(
        tr("The labels of {name} are missing. Put {labels} in the same folder.").format(
            name=images.name, labels=expected
        )
    )


def _take(path: Path, stream: BufferedIOBase, size: int) -> bytearray:
    data = bytearray(size)
    if stream.readinto(data) < size:
        raise DataError(tr("{name} is cut short. Download it again.").format(name=path.name))
    return data


def _check_end(path: Path, stream: BufferedIOBase) -> None:
    # Reading to the end is also what makes gzip compare its checksum.
    if stream.read(1):
        raise DataError(
            tr("{name} is longer than its header says. Download it again.").format(name=path.name)
        )
