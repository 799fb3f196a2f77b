"""Reading all the characters of a picture, or of the strip that is written on with the mouse."""

from functools import partial
from pathlib import Path

import numpy as np

from knn_desktop.core.arrays import Bitmaps, Mask
from knn_desktop.core.bitmaps import SIDE, unpack
from knn_desktop.core.progress import Progress, silent
from knn_desktop.readers import pictures
from knn_desktop.readers.images import drawing_from_bytes, page_from_bytes, read_queries
from knn_desktop.readers.images.drawings import is_picture
from knn_desktop.readers.images.files import read_whole
from knn_desktop.readers.pictures.page import Box, Character, Matches, Page, Writing, preview_of
from knn_desktop.storage import named
from knn_desktop.workspace.dataset import ImageData, Source
from knn_desktop.workspace.model import Model
from knn_desktop.workspace.queries import Queries, open_queries

__all__ = [
    "Box",
    "Character",
    "Page",
    "Writing",
    "open_page",
    "page_from_bytes",
    "page_from_strip",
    "read_input",
    "read_text",
]


def open_page(path: Path, progress: Progress = silent) -> Page:
    return page_from_bytes(path.name, read_whole(path), progress)


def page_from_strip(cells: Mask) -> Page:
    return Page("", (cells.shape[1], len(cells)), preview_of(cells), (cells.copy(),), is_drawn=True)


def read_text(
    model: Model, page: Page, progress: Progress = silent, single: bool = False
) -> Writing:
    """With `single`, the page is taken to hold one character."""
    return pictures.read_page(page, partial(_match, model), progress, single)


def read_input(
    model: Model, source: Source, progress: Progress = silent, single: bool = False
) -> tuple[Queries, dict[int, Writing]]:
    """What `open_queries` gives, and the writing of each picture by its position.

    A picture's own query is its first character.
    """
    if not isinstance(model.data, ImageData) or named.find(source.location):
        return open_queries(model.data, source, progress), {}
    writings = {}

    def first_character(name: str, data: bytes) -> Mask:
        if not is_picture(name, data):
            return drawing_from_bytes(name, data)
        writings[name] = read_text(model, page_from_bytes(name, data), single=single)
        found = writings[name].characters
        return unpack(found[0].bitmap) if found else np.zeros((SIDE, SIDE), np.bool_)

    path = Path(source.location)
    ids, bitmaps, notes = read_queries(path, progress, first_character)
    # A file on its own is read under its bare name.
    names = [path.name] if path.name in writings else ids
    by_position = {at: writings[name] for at, name in enumerate(names) if name in writings}
    return Queries(source, path.name, ids, bitmaps, notes), by_position


def _match(model: Model, bitmaps: Bitmaps) -> Matches:
    found = model.predictor.predict(bitmaps)
    labels = [model.data.examples.classes[winner] for winner in found.predicted]
    return Matches(labels, found.shares, found.nearest, model.unlike(bitmaps, found.nearest))
