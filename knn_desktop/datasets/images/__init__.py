"""Drawings and pictures in, 32×32 bitmaps out. docs/images.md describes the formats."""

from knn_desktop.datasets.images.drawings import drawing_from_bytes, read_drawing, save_drawing
from knn_desktop.datasets.images.model import ImageSet, Origin, combine
from knn_desktop.datasets.images.reading import (
    holds_images,
    holds_one_image,
    parts,
    read_images,
    read_queries,
)
from knn_desktop.datasets.images.text import as_text

__all__ = [
    "ImageSet",
    "Origin",
    "as_text",
    "combine",
    "drawing_from_bytes",
    "holds_images",
    "holds_one_image",
    "parts",
    "read_drawing",
    "read_images",
    "read_queries",
    "save_drawing",
]
