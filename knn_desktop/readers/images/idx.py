"""MNIST's IDX files: a big-endian header, then one byte a pixel or a label."""

import gzip
import math
import re
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

import numpy as np

from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.bitmaps import WORDS
from knn_desktop.core.grey import to_bitmaps
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress
from knn_desktop.messages import Message, number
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
        # EMNIST stores its images column by column, and only its name says so.
        transposed = re.search(r"(?<![a-z])emnist", path.name.lower())
        step = max(1, _CHUNK_BYTES // (height * width))
        starts, turn = iter(range(0, count, step)), threading.Lock()

        def convert(chunks: slice) -> None:
            # One thread unpacks the next chunk while another converts the last.
            for _ in range(chunks.start, chunks.stop):
                with turn:
                    chunk = bitmaps[next(starts) :][:step]
                    pixels = _take(path, stream, len(chunk) * height * width)
                pictures = np.frombuffer(pixels, np.uint8).reshape(-1, height, width)
                chunk[:] = to_bitmaps(pictures.transpose(0, 2, 1) if transposed else pictures)

        run_chunks(-(-count // step), convert, 1, progress)
        _check_end(path, stream)
    return bitmaps


def read_idx_labels(images: Path) -> list[str]:
    """The labels of an images file, from the file beside it."""
    with _unpacked(images) as stream:
        count = _image_shape(images, stream)[0]
    path = _labels_beside(images)
    with _unpacked(path) as stream:
        if stream.read(len(_LABELS)) != _LABELS:
            raise DataError(Message("{name} is not an IDX file of labels.", name=path.name))
        (label_count,) = struct.unpack(">I", _take(path, stream, 4))
        if label_count != count:
            raise DataError(
                Message(
                    "{name} has {n} labels, but {images} has {count} images.",
                    name=path.name,
                    n=number(label_count),
                    images=images.name,
                    count=number(count),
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
            Message(
                "{name} holds only labels. Open the images file that goes with it.", name=path.name
            )
        )
    count, height, width = shape = struct.unpack(">III", _take(path, stream, 12))
    check_images(path.name, count)
    check_pixels(path.name, height * width)
    check_bytes(path.name, math.prod(shape))
    if 0 in shape:
        raise DataError(Message("{name} holds no images.", name=path.name))
    return count, height, width


def _labels_beside(images: Path) -> Path:
    """Copies of MNIST differ in case, in dots for dashes, and in which files are unpacked."""

    def plain(name: str) -> str:
        return re.sub(r"\.gz$|[-_.]", "", name.lower())

    expected = images.name.lower().replace("images", "labels").replace("idx3", "idx1")
    if expected == images.name.lower():
        raise DataError(
            Message(
                "The labels of {name} cannot be found. Put “images” in its name, and “labels” in "
                "the same place in the name of the labels file.",
                name=images.name,
            )
        )
    with opening(images.parent):
        for path in sorted(images.parent.iterdir()):
            if plain(path.name) == plain(expected) and path.is_file():
                return path
    raise DataError(
        Message(
            "The labels of {name} are missing. Put {labels} in the same folder.",
            name=images.name,
            labels=expected,
        )
    )


def _take(path: Path, stream: BufferedIOBase, size: int) -> bytearray:
    data = bytearray(size)
    if stream.readinto(data) < size:
        raise DataError(Message("{name} is cut short. Download it again.", name=path.name))
    return data


def _check_end(path: Path, stream: BufferedIOBase) -> None:
    # Reading to the end is also what makes gzip compare its checksum.
    if stream.read(1):
        raise DataError(
            Message("{name} is longer than its header says. Download it again.", name=path.name)
        )
