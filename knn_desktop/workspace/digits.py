"""Drawings: the sets of examples, and the grid."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from knn_desktop.core.arrays import Array, Bitmaps, Mask
from knn_desktop.core.bitmaps import pack, unpack
from knn_desktop.core.progress import Progress, part
from knn_desktop.core.settings import Metric, Settings, SplitKind, image_defaults
from knn_desktop.messages import Message
from knn_desktop.readers import images
from knn_desktop.storage import named
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.dataset import ImageData, Source
from knn_desktop.workspace.derived import Derived
from knn_desktop.workspace.digits_state import (
    BLANK_DRAWING,
    BOOK,
    BUILT_IN,
    NEIGHBOURS_PAGE,
    OPENED,
    PICTURE,
    STRIP,
    SYMBOLS,
    TAUGHT,
    DigitsState,
)
from knn_desktop.workspace.digits_teaching import Teaching
from knn_desktop.workspace.digits_writing import Writings
from knn_desktop.workspace.handwriting import open_page
from knn_desktop.workspace.model import Explanation, Model, ask
from knn_desktop.workspace.opening import open_images
from knn_desktop.workspace.shared import Shared
from knn_desktop.workspace.testing import book_or_sample


class DigitsController(Controller[DigitsState, ImageData]):
    def __init__(self, shared: Shared, state: DigitsState) -> None:
        super().__init__(shared, state)
        self.teaching, self.writings = Teaching(self), Writings(self)
        self.sets: dict[str, Derived[ImageData]] = {
            BUILT_IN: self.derived(),
            BOOK: self.derived(),
            TAUGHT: self.teaching.digits,
            OPENED: self.derived(),
            SYMBOLS: self.teaching.symbols,
        }

    @property
    def cells(self) -> Mask:
        return unpack(_bitmap(self.state.drawing))

    @property
    def has_no_examples(self) -> bool:
        return self.is_started and not self._parts() and not any(s.busy for s in self._in_use())

    def draw(self, cells: Mask, new_stroke: bool = True) -> None:
        if (drawing := pack(cells).tobytes()) != self.state.drawing:
            self.change(undoable=new_stroke, drawing=drawing)

    def clear(self) -> None:
        """The grid, and the strip or the picture if one is on show."""
        writings = self.writings
        if writings.surface == PICTURE:
            writings.close_picture()
        elif writings.surface == STRIP and writings.strip.any():
            writings.write(np.zeros_like(writings.strip))
        else:
            self.draw(np.zeros_like(self.cells))

    def open_picture(self, path: Path) -> None:
        self.writings.open(partial(open_page, path), path.name)

    def switch(self, key: str, on: bool) -> None:
        self.change(sets=(*(each for each in self.state.sets if each != key), *[key] * on))

    def open_examples(self, source: Source) -> None:
        self.opening.run(partial(_open_parts, source), self._take_examples, self.shared.complain)
        self.start()
        self.update()

    def open_test_set(self, source: Source) -> None:
        def take(found: list[ImageData]) -> None:
            self.test_set.adopt(found[-1].source, found[-1])
            self.change(test_source=found[-1].source)

        self.opening.run(partial(_open_parts, source), take, self.shared.complain)
        self.update()

    def replace_state(self, state: DigitsState) -> None:
        # The file may have been saved anew under the same name.
        self.sets[OPENED].forget()
        self.writings.stop()
        self.writings.of_strip.forget()
        super().replace_state(state)

    def cancel(self) -> None:
        self.writings.stop()
        super().cancel()

    def reload(self) -> None:
        """After the book's files have come."""
        self.sets[BOOK].again()
        self.test_set.again()
        self.update()

    def _take_examples(self, found: list[ImageData]) -> None:
        data, test = found[0], found[-1] if len(found) > 1 else self.test_set.current
        self.sets[OPENED].adopt(data.source, data)
        split, test_source = self.state.split, self.state.test_source
        if test and len(found) > 1:
            self.test_set.adopt(test_source := test.source, test)
        elif split.kind is SplitKind.TEST and not _share_a_class(data, test):
            # Testing someone's letters on digits would only count every case as an error.
            split = replace(split, kind=SplitKind.FOLDS)
        # Digits must not vote on someone's letters unasked.
        self.change(source=data.source, sets=(OPENED,), split=split, test_source=test_source)
        text = Message("Only “{name}” is in use now. Switch other sets on under Examples.")
        self.shared.tell(text.format(name=data.title))
        if data.notes:
            self.shared.show(data.notes, is_problem=True)

    def _usual_settings(self) -> Settings:
        return image_defaults(Metric.SHAPE)

    def _steps(self) -> tuple[Derived[Any], ...]:
        return *self._in_use(), self.data, self.model, self.writings.first_reading

    def _in_use(self) -> list[Derived[ImageData]]:
        keys = (SYMBOLS,) if self.state.symbol_set else self.state.sets
        return [result for key, result in self.sets.items() if key in keys]

    def _parts(self) -> tuple[ImageData, ...]:
        return tuple(s.current for s in self._in_use() if s.current and s.current.examples)

    def _load(self) -> None:
        for key in (BUILT_IN, BOOK):
            self.sets[key].want(_usual_set, key)
        self.teaching.want()
        self.sets[OPENED].want(open_images, self.state.source)
        self.test_set.want(_test_set, self.state.test_source or Source(""))
        parts = self._parts()
        ready = parts and not any(each.busy for each in self._in_use())
        self.data.want(lambda parts, _: ImageData.combined(parts), parts if ready else None)

    def _want_more(self) -> None:
        self.writings.want(self.has_no_examples)

    def _query(self) -> bytes | None:
        return None if self.state.drawing == BLANK_DRAWING else self.state.drawing

    def _ask(self, model: Model, query: bytes, progress: Progress) -> Explanation:
        return ask(model, _bitmap(query))

    def _fields_for(self, query: Array) -> dict[str, Any]:
        self.remember(partial(self.change, drawing=self.state.drawing))
        return {"drawing": query.tobytes(), "view": self.state.view | {"evidence": NEIGHBOURS_PAGE}}


def _bitmap(drawing: bytes) -> Bitmaps:
    return np.frombuffer(drawing, np.uint64).copy()


def _share_a_class(data: ImageData, test: Any) -> bool:
    return bool(test and set(data.examples.classes) & set(test.examples.classes))


def _usual_set(key: str, progress: Progress) -> ImageData | None:
    source = book_or_sample("digits") if key == BOOK else Source("sample-digits")
    return open_images(source) if source.location.startswith("book") == (key == BOOK) else None


def _test_set(source: Source, progress: Progress) -> ImageData:
    return open_images(source if source.location else book_or_sample("digits-test"), progress)


def _open_parts(source: Source, progress: Progress) -> list[ImageData]:
    """The training and the test part of a folder or zip that has both; else the one set."""
    path = Path(source.location)
    found = () if named.find(source.location) else images.parts(path)
    if len(found) < 2:
        return [open_images(source, progress)]
    return [
        open_images(Source(str(path / name)), part(progress, n / 2, (n + 1) / 2))
        for n, name in enumerate((found[0], found[-1]))
    ]
