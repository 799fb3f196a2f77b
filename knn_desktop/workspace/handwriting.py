"""Reading all the characters of a picture, or of the strip that is written on with the mouse."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from knn_desktop.core.arrays import Bitmaps, Mask
from knn_desktop.core.progress import Progress, silent
from knn_desktop.readers.images import image_files, page_from_bytes
from knn_desktop.readers.images.files import read_whole
from knn_desktop.readers.pictures.page import Box, Character, Matches, Page, Writing, preview_of
from knn_desktop.workspace.model import Model

__all__ = [
    "Box",
    "Character",
    "Page",
    "Writing",
    "open_page",
    "page_from_bytes",
    "page_from_strip",
    "pages_in",
    "read_text",
]


def open_page(path: Path, progress: Progress = silent) -> Page:
    return page_from_bytes(path.name, read_whole(path), progress)


def pages_in(path: Path, progress: Progress = silent) -> Iterator[Page]:
    """One picture, or each image of a folder or zip. A page's name is the image's id."""
    return (page_from_bytes(name, data) for name, data in image_files(path, progress))


def page_from_strip(cells: Mask) -> Page:
    return Page("", (cells.shape[1], len(cells)), preview_of(cells), (cells.copy(),), is_drawn=True)


def read_text(
    model: Model, page: Page, progress: Progress = silent, single: bool = False
) -> Writing:
    """With `single`, the page is taken to hold one character."""
    from knn_desktop.readers.pictures.characters import read_page

    return read_page(page, partial(_match, model), progress, single)


def _match(model: Model, bitmaps: Bitmaps) -> Matches:
    found = model.predictor.predict(bitmaps)
    labels = [model.data.examples.classes[winner] for winner in found.predicted]
    return Matches(labels, found.shares, found.nearest, model.unlike(bitmaps, found.nearest))
