"""Saving a drawing as the book's text."""

from pathlib import Path

from knn_desktop.core.arrays import Mask
from knn_desktop.readers.images import as_text
from knn_desktop.storage.saving import replacing


def save_drawing(path: Path, grid: Mask) -> None:
    with replacing(path) as stream:
        stream.write(as_text(grid).encode())
