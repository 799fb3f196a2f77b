"""A page to and from the small form that saved work keeps."""

import io

import numpy as np
from PIL import Image

from knn_desktop.core.arrays import Array
from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.pictures.page import Page, Picture

_PREVIEW_SIDE = 1600
# More than the reader ever gives, and few enough that a forged file cannot fill the memory.
_MOST_PIXELS = 10_000_000


def picture_of(page: Page, name: str) -> Picture:
    preview = Image.fromarray(page.preview)
    preview.thumbnail((_PREVIEW_SIDE, _PREVIEW_SIDE))
    inks = tuple(_encoded(Image.fromarray(ink), "PNG") for ink in page.inks)
    return Picture(name, page.size, _encoded(preview, "JPEG"), inks)


def page_of(picture: Picture) -> Page:
    try:
        inks = tuple(_decoded(ink, "PNG", "L") > 0 for ink in picture.inks)
        if len({ink.shape for ink in inks}) != 1:
            raise ValueError("the inks differ in size")
        return Page(picture.name, picture.size, _decoded(picture.preview, "JPEG", "RGB"), inks)
    except Exception as error:  # Pillow lets errors of many kinds out of damaged data.
        raise DataError(Message("The saved picture is damaged.")) from error


def _encoded(image: Image.Image, kind: str) -> bytes:
    stream = io.BytesIO()
    image.save(stream, kind)
    return stream.getvalue()


def _decoded(data: bytes, kind: str, mode: str) -> Array:
    image = Image.open(io.BytesIO(data), formats=[kind])
    if image.width * image.height > _MOST_PIXELS:
        raise ValueError("the picture is too large")
    return np.asarray(image.convert(mode))
