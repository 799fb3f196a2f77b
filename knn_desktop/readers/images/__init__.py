"""Drawings and pictures in, 32×32 bitmaps out. docs/images.md describes the formats."""

from knn_desktop.readers.images.drawings import drawing_from_bytes, page_from_bytes, read_drawing
from knn_desktop.readers.images.image_set import ImageSet, Origin, combine
from knn_desktop.readers.images.reading import (
    holds_images,
    holds_one_image,
    parts,
    read_images,
    read_queries,
)
from knn_desktop.readers.images.text import as_text

__all__ = [
    "ImageSet",
    "Origin",
    "as_text",
    "combine",
    "drawing_from_bytes",
    "holds_images",
    "holds_one_image",
    "page_from_bytes",
    "parts",
    "read_drawing",
    "read_images",
    "read_queries",
]
