"""Several characters at once: the strip, and a picture that was opened or pasted."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from knn_desktop.core.arrays import Mask
from knn_desktop.core.bitmaps import pack
from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import Metric
from knn_desktop.messages import Message
from knn_desktop.readers import pictures
from knn_desktop.readers.pictures.page import Picture
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.dataset import ImageData
from knn_desktop.workspace.derived import Derived
from knn_desktop.workspace.digits_state import (
    BLANK_DRAWING,
    BLANK_STRIP,
    GRID,
    PICTURE,
    STRIP,
    STRIP_SHAPE,
    DigitsState,
)
from knn_desktop.workspace.handwriting import Character, Page, Writing, page_from_strip, read_text
from knn_desktop.workspace.jobs import Policy
from knn_desktop.workspace.model import Model


class Reading(NamedTuple):
    page: Page
    writing: Writing


class _Opened(NamedTuple):
    page: Page
    picture: Picture | None  # None for a file that is one finished bitmap


class Writings:
    def __init__(self, controller: Controller[DigitsState, ImageData]) -> None:
        self._controller = controller
        self.page: Derived[Page] = controller.derived()
        self.of_picture: Derived[Reading] = controller.derived(quiet=True)
        self.of_strip: Derived[Reading] = controller.derived(Policy.CATCH_UP, quiet=True)
        # A new picture replaces nothing until its first reading has shown what it holds.
        self._opened: _Opened | None = None
        self.first_reading: Derived[Reading] = controller.derived()
        # The column of the last stroke, whose character goes to the grid once it is read.
        self._pen: float | None = None

    @property
    def surface(self) -> int:
        offered = (GRID, STRIP, PICTURE) if self._controller.state.picture else (GRID, STRIP)
        return self._controller.view("surface", GRID, offered)

    @property
    def strip(self) -> Mask:
        return _cells(self._controller.state.strip)

    @property
    def reader(self) -> Derived[Reading]:
        return self.of_picture if self.surface == PICTURE else self.of_strip

    @property
    def writing(self) -> Writing | None:
        """What the surface on show says: the last reading, while the next is on its way."""
        found = self.reader.last
        if self.surface == GRID or found is None or self.reader.problem:
            return None
        return found.writing if self.surface == STRIP or found.page is self.page.current else None

    def turn_to(self, surface: int) -> None:
        self._controller.change(view=self._view_of(surface))

    def write(self, cells: Mask, new_stroke: bool = True) -> None:
        changed = np.flatnonzero((cells != self.strip).any(axis=0))
        if len(changed):
            self._pen, state = float(changed.mean()), self._controller.state
            if new_stroke:
                before = {"strip": state.strip, "drawing": state.drawing}
                self._controller.remember(partial(self._set, STRIP, before))
            drawing = state.drawing if cells.any() else BLANK_DRAWING
            self._controller.change(strip=np.packbits(cells).tobytes(), drawing=drawing)

    def choose(self, character: Character) -> None:
        self._pen = None
        if (drawing := character.bitmap.tobytes()) != self._controller.state.drawing:
            self._controller.change(undoable=True, drawing=drawing)

    def open(self, read: Callable[[Progress], Page], name: str = "") -> None:
        def work(progress: Progress) -> _Opened:
            if (page := read(progress)).grid is not None:
                return _Opened(page, None)
            return _Opened(page, pictures.picture_of(page, name))

        def take(opened: _Opened) -> None:
            self._controller.shared.show([])
            if opened.page.grid is None:
                self._opened = opened
            else:
                self._land(opened.page.grid)

        self._opened, model = None, self._controller.model
        if model.current is None and not model.busy:
            model.again()  # Its preparing may have been cancelled.
        self._controller.opening.run(work, take, self._controller.shared.complain)
        self._controller.start()
        self._controller.update()

    def read_as_one(self, page: Page) -> None:
        def work(progress: Progress) -> Mask:
            return pictures.single_grid(page)

        self._controller.opening.run(work, self._land, self._controller.shared.complain)

    def close_picture(self) -> None:
        self._replace(GRID, picture=None, drawing=BLANK_DRAWING)

    def stop(self) -> None:
        self._opened = self._pen = None

    def want(self, has_no_examples: bool) -> None:
        controller, state = self._controller, self._controller.state
        model = controller.model.current
        self.page.want(_page, state.picture if self.surface == PICTURE else None)
        self.of_picture.want(_read, self.page.current and model, self.page.current)
        is_written = self.surface == STRIP and state.strip != BLANK_STRIP
        self.of_strip.want(_read_strip, model if is_written else None, state.strip)
        if state.strip == BLANK_STRIP or has_no_examples:
            self.of_strip.forget()
        if has_no_examples:
            self.of_picture.forget()
        self._follow_pen()
        self._take_opened(model, has_no_examples)

    def _follow_pen(self) -> None:
        found, pen = self.of_strip.current, self._pen
        if found and pen is not None and (characters := found.writing.characters):
            self._pen = None
            nearest = min(characters, key=lambda c: abs(c.box.left + c.box.width / 2 - pen))
            self._controller.change(drawing=nearest.bitmap.tobytes())

    def _take_opened(self, model: Model | None, has_no_examples: bool) -> None:
        opened = self._opened
        self.first_reading.want(_read, opened and model, opened and opened.page)
        found = self.first_reading.current
        if opened is None or not (found or has_no_examples or self.first_reading.problem):
            return
        self._opened = None
        if has_no_examples:
            self.read_as_one(opened.page)
        elif found and len(characters := found.writing.characters) > 1:
            self.page.adopt(opened.picture, opened.page)
            self.of_picture.adopt(model, opened.page, found)
            first = next((each for each in characters if each.doubtful), characters[0])
            self._replace(PICTURE, picture=opened.picture, drawing=first.bitmap.tobytes())
        elif found:
            self._show(characters[0].bitmap.tobytes() if characters else BLANK_DRAWING)

    def _land(self, cells: Mask) -> None:
        self._show(pack(cells).tobytes())

    def _show(self, drawing: bytes) -> None:
        if drawing == BLANK_DRAWING:
            self._controller.shared.complain(Message("No ink was found in that picture."))
        else:
            self._replace(GRID, drawing=drawing)

    def _replace(self, surface: int, **fields: Any) -> None:
        controller, old = self._controller, self._controller.state
        if old.picture and not old.picture.name and "picture" in fields:
            # No file has a pasted picture, and Undo ends with the program.
            controller.shared.write(lambda _: controller.shared.session.keep(old))
        before = {name: getattr(old, name) for name in fields}
        controller.remember(partial(self._set, self.surface, before))
        self._set(surface, fields)

    def _set(self, surface: int, fields: dict[str, Any]) -> None:
        self._pen = None
        self._controller.change(view=self._view_of(surface), **fields)

    def _view_of(self, surface: int) -> dict[str, bool | int | str]:
        """Writing needs the room that the test's results take."""
        view = self._controller.state.view | {"surface": surface}
        return view if surface == GRID else view | {"results": False}


def _cells(strip: bytes) -> Mask:
    return np.unpackbits(np.frombuffer(strip, np.uint8)).reshape(STRIP_SHAPE).astype(np.bool_)


def _page(picture: Picture, progress: Progress) -> Page:
    return pictures.page_of(picture)


def _read_strip(model: Model, strip: bytes, progress: Progress) -> Reading:
    return _read(model, page_from_strip(_cells(strip)), progress)


def _read(model: Model, page: Page, progress: Progress) -> Reading:
    """Shape finds the characters. The chosen method names them, as it does on the grid."""
    writing = read_text(model.by(Metric.SHAPE) or model, page, progress)
    if model.settings.metric is not Metric.SHAPE:
        lines = (tuple(_named_by(model, each) for each in line) for line in writing.lines)
        writing = Writing(tuple(lines))
    return Reading(page, writing)


def _named_by(model: Model, character: Character) -> Character:
    answer = model.predictor.answer(character.bitmap)
    label = model.data.examples.classes[answer.winner]
    return dataclasses.replace(
        character,
        label=label,
        share=float(answer.shares[answer.winner]),
        doubtful=character.doubtful or label != character.label,
    )
