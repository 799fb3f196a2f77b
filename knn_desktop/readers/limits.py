"""The sizes above which input is refused, before the memory is spent."""

from knn_desktop.messages import Message, Text, number
from knn_desktop.readers.errors import DataError

MAX_BYTES = 500_000_000
MAX_ROWS = 2_000_000
MAX_CELLS = 50_000_000
MAX_COLUMNS = 100_000
MAX_CLASSES = 1_000
MAX_IMAGES = 200_000
MAX_PIXELS = 50_000_000


def check_bytes(name: Text, size: int) -> None:
    _check(name, size, MAX_BYTES, Message("{n} MB a file, unpacked"), unit=1_000_000)


def check_table(name: Text, rows: int, columns: int) -> None:
    _check(name, columns, MAX_COLUMNS, Message("{n} columns"))
    _check(name, rows, MAX_ROWS, Message("{n} million rows"), unit=1_000_000)
    _check(name, rows * columns, MAX_CELLS, Message("{n} million cells"), unit=1_000_000)


def check_classes(name: Text, classes: int) -> None:
    _check(name, classes, MAX_CLASSES, Message("{n} classes"))


def check_images(name: Text, images: int) -> None:
    _check(name, images, MAX_IMAGES, Message("{n} images"))


def check_pixels(name: Text, pixels: int) -> None:
    _check(name, pixels, MAX_PIXELS, Message("{n} megapixels a picture"), unit=1_000_000)


def _check(name: Text, amount: int, limit: int, wording: Message, unit: int = 1) -> None:
    if amount > limit:
        raise DataError(
            Message("{name} is too large: the limit is {limit}.").format(
                name=name, limit=wording.format(n=number(limit // unit))
            )
        )
