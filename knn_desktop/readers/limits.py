"""The sizes above which input is refused, before the memory is spent."""

from knn_desktop.messages import number, tr
from knn_desktop.readers.errors import DataError

MAX_BYTES = 500_000_000
MAX_ROWS = 2_000_000
MAX_CELLS = 50_000_000
MAX_CLASSES = 1_000
MAX_IMAGES = 200_000
MAX_PIXELS = 50_000_000


def check_bytes(name: str, size: int) -> None:
    _check(name, size, MAX_BYTES, tr("{n} MB a file, unpacked"), unit=1_000_000)


def check_table(name: str, rows: int, columns: int) -> None:
    _check(name, rows, MAX_ROWS, tr("{n} million rows"), unit=1_000_000)
    _check(name, rows * columns, MAX_CELLS, tr("{n} million cells"), unit=1_000_000)


def check_classes(name: str, classes: int) -> None:
    _check(name, classes, MAX_CLASSES, tr("{n} classes"))


def check_images(name: str, images: int) -> None:
    _check(name, images, MAX_IMAGES, tr("{n} images"))


def check_pixels(name: str, pixels: int) -> None:
    _check(name, pixels, MAX_PIXELS, tr("{n} megapixels a picture"), unit=1_000_000)


def _check(name: str, amount: int, limit: int, wording: str, unit: int = 1) -> None:
    if amount > limit:
        raise DataError(
            tr("{name} is too large: the limit is {limit}.").format(
                name=name, limit=wording.format(n=number(limit // unit))
            )
        )
