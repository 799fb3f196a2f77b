"""One drawing, from the book's text or from a picture."""

from pathlib import Path, PurePath

from knn_desktop.core.arrays import Mask
from knn_desktop.core.bitmaps import SIDE
from knn_desktop.core.progress import Progress, silent
from knn_desktop.readers import pictures
from knn_desktop.readers.images.files import read_whole
from knn_desktop.readers.images.symbols import is_symbol, parse_symbol
from knn_desktop.readers.images.text import parse_drawing
from knn_desktop.readers.pictures.page import Page, preview_of

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".bmp")
# Pictures that we do not read, and that deserve a better answer than a text file's error.
OTHER_PICTURE_SUFFIXES = (".gif", ".tif", ".tiff", ".webp", ".heic", ".heif", ".avif", ".svg")


def is_picture(name: str, head: bytes) -> bool:
    # "BM" alone also starts a table whose first column is BMI; a BMP's next field is zero.
    return (
        head.startswith((b"\x89PNG", b"\xff\xd8\xff"))
        or (head.startswith(b"BM") and head[6:10] == bytes(4))
        or PurePath(name).suffix.lower() in PICTURE_SUFFIXES + OTHER_PICTURE_SUFFIXES
    )


def page_from_bytes(name: str, data: bytes, progress: Progress = silent) -> Page:
    """What a file's or the clipboard's bytes show. `name` is for messages."""
    if is_picture(name, data):
        return pictures.decode_page(name, data, progress)
    grid = drawing_from_bytes(name, data)
    return Page(name, (SIDE, SIDE), preview_of(grid), grid=grid)


def drawing_from_bytes(name: str, data: bytes) -> Mask:
    """The 32×32 grid of bytes that show one character."""
    if is_picture(name, data):
        return pictures.decode_grid(name, data)
    return parse_symbol(name, data)[0] if is_symbol(name) else parse_drawing(name, data)


def read_drawing(path: Path) -> Mask:
    return drawing_from_bytes(path.name, read_whole(path))
