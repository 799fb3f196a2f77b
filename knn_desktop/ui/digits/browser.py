"""Browsing the examples and the test digits."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from knn_desktop.messages import tr
from knn_desktop.ui.digits.library import Library
from knn_desktop.ui.digits.thumbnails import Shown, Thumbnails
from knn_desktop.ui.layouts import column, row
from knn_desktop.ui.widgets import Chooser, menu_button
from knn_desktop.workspace.dataset import ImageData


class Browser(QWidget):
    bitmap_chosen = Signal(object)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._sets: list[ImageData | None] = [None, None]
        self.which = Chooser(
            tr("Which set to browse"), [(tr("Examples"), 0), (tr("Test set"), 1)], letters=4
        )
        self.label = Chooser(tr("Which class to show"), [(tr("Every class"), None)], letters=4)
        self.open = menu_button(tr("Open"))
        self.pictures = Thumbnails(tr("Examples: choose one to put it on the grid"))
        controls = row((self.which, 1), (self.label, 1), self.open)
        self.setLayout(column(library, controls, (self.pictures, 1), gap=6))
        self.which.currentIndexChanged.connect(self._list_classes)
        self.label.currentIndexChanged.connect(self._list)
        self.pictures.chosen.connect(self._choose)

    def show_examples(self, data: ImageData | None) -> None:
        self._sets[0] = data
        self._list_classes()

    def show_test_set(self, data: ImageData) -> None:
        self._sets[1] = data
        self._list_classes()

    def _list_classes(self) -> None:
        data = self._sets[self.which.value()]
        names = data.images.classes if data else ()
        self.label.offer([(tr("Every class"), None), *((name, n) for n, name in enumerate(names))])
        self._list()

    def _list(self) -> None:
        data, label = self._sets[self.which.value()], self.label.value()
        if data is None:
            self.pictures.show_images(None)
        else:
            classes = (self._sets[0] or data).images.classes
            everything = range(len(data.examples))
            rows = everything if label is None else np.flatnonzero(data.images.labels == label)
            self.pictures.show_images(Shown(data, rows, marked_as=classes))

    def _choose(self, place: int) -> None:
        if shown := self.pictures.shown:
            self.bitmap_chosen.emit(shown.data.images.bitmaps[shown.rows[place]])
