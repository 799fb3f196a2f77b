"""Switching sets of examples on and off, and browsing them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QCheckBox, QGridLayout, QMenu, QWidget

from knn_desktop.core.bitmaps import unpack
from knn_desktop.messages import number, tr
from knn_desktop.ui.digits.room import short_name
from knn_desktop.ui.digits.thumbnails import Shown, Thumbnails
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import Chooser, menu_button
from knn_desktop.ui.widgets.layouts import column, holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.dataset import ImageData, Source
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.digits_state import BOOK, BUILT_IN, OPENED, TAUGHT


def offer_opening(menu: QMenu, open_source: Callable[[Source], object]) -> None:
    def ask(dialog: Callable[[QWidget, str], Path | None]) -> None:
        if path := dialog(menu, tr("Open a set of images")):
            open_source(Source(str(path)))

    menu.addAction(tr("A folder of drawings or pictures…"), lambda: ask(dialogs.ask_folder))
    menu.addAction(tr("A zip, optdigits or MNIST file…"), lambda: ask(dialogs.ask_file))


class ExamplesPanel(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.boxes = {key: QCheckBox() for key in (BUILT_IN, BOOK, TAUGHT, OPENED)}
        switches = QGridLayout()
        switches.setContentsMargins(0, 0, 0, 0)
        self._switches = holder(switches)
        for place, (key, box) in enumerate(self.boxes.items()):
            box.clicked.connect(partial(self._switch, key))
            switches.addWidget(box, *divmod(place, 2))
            self.watch(partial(self._set, key), partial(self._label, key))
        sets = [(tr("Examples"), False), (tr("Test set"), True)]
        self.which = Chooser(tr("Which set to browse"), sets, letters=4)
        self.label = Chooser(tr("Which class to show"), letters=4)
        self.open = menu_button(tr("Open"))
        offer_opening(self.open.menu(), controller.open_examples)
        self.pictures = Thumbnails(tr("Examples: choose one to put it on the grid"))
        controls = row((self.which, 1), (self.label, 1), self.open)
        self.setLayout(column(self._switches, controls, (self.pictures, 1), gap=6))
        self.which.on_choice(lambda test: controller.look(browse_test=test))
        self.label.on_choice(lambda label: controller.look(browse_class=label))
        self.pictures.chosen.connect(self._choose)
        self.watch(lambda: not controller.state.symbol_set, self._switches.setVisible)
        self.watch(self._browsed, lambda shown: self._list(*shown))

    def _switch(self, key: str) -> None:
        self._controller.switch(key, self.boxes[key].isChecked())

    def _set(self, key: str) -> tuple[ImageData | None, bool]:
        return self._controller.sets[key].current, key in self._controller.state.sets

    def _label(self, key: str, shown: tuple[ImageData | None, bool]) -> None:
        (data, is_on), box = shown, self.boxes[key]
        titles = {BUILT_IN: tr("Built-in"), BOOK: tr("The book’s"), TAUGHT: tr("Taught")}
        title = titles.get(key) or (data.title if data else "")
        size = len(data.examples) if data else 0
        box.setText(f"{short_name(title)} ({number(size)})")
        box.setChecked(is_on)
        box.setEnabled(size > 0)
        box.setVisible(bool(title))

    def _browsed(self) -> tuple[object, bool, int]:
        controller = self._controller
        is_test = controller.view("browse_test", False)
        data = (controller.test_set if is_test else controller.data).current
        return data, is_test, controller.view("browse_class", -1)

    def _list(self, data: object, is_test: bool, label: int) -> None:
        names = data.images.classes if isinstance(data, ImageData) else ()
        label = label if 0 <= label < len(names) else -1
        self.which.show_value(is_test)
        self.label.offer([(tr("Every class"), -1), *((name, n) for n, name in enumerate(names))])
        self.label.show_value(label)
        if not isinstance(data, ImageData):
            self.pictures.show_images(None)
            return
        classes = (self._controller.data.current or data).images.classes
        everything = range(len(data.examples))
        rows = everything if label < 0 else np.flatnonzero(data.images.labels == label)
        self.pictures.show_images(Shown(data, rows, marked_as=classes))

    def _choose(self, place: int) -> None:
        if shown := self.pictures.shown:
            self._controller.draw(unpack(shown.data.images.bitmaps[shown.rows[place]]))
