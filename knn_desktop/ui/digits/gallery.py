"""The taught drawings: relabelling, deleting and exporting."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.bitmaps import unpack
from knn_desktop.messages import Message, tr
from knn_desktop.storage.taught import TaughtDrawings
from knn_desktop.ui.digits.thumbnails import Shown, Thumbnails
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import button, label, menu_button
from knn_desktop.ui.widgets.layouts import STRETCH, column, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.dataset import ImageData
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.digits_state import TAUGHT

DIGITS = "0123456789"


class Gallery(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.pictures = Thumbnails(tr("Taught drawings"))
        self._empty = label(
            tr(
                "When an answer is wrong, press the right digit under “It’s a”. The drawing is "
                "kept here and used from then on."
            ),
            "muted",
            wrap=True,
        )
        self.relabel = menu_button(tr("Relabel"), [(d, partial(self._label, d)) for d in DIGITS])
        self.delete = button(tr("Delete"), partial(self._label, None))
        self.export = button(tr("Export…"), self._export)
        tools = row(self.relabel, self.delete, STRETCH, self.export)
        self.setLayout(column(tools, self._empty, (self.pictures, 1), gap=6))
        erase = QShortcut(QKeySequence.StandardKey.Delete, self.pictures, self.delete.click)
        erase.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.pictures.chosen.connect(self._choose)
        self.watch(lambda: controller.sets[TAUGHT].current, self._show)

    def _show(self, taught: ImageData | None) -> None:
        newest_first = range(len(taught.examples) if taught else 0)[::-1]
        shown = Shown(taught, newest_first, marked_as=DIGITS) if taught and newest_first else None
        self.pictures.show_images(shown)
        self.export.setEnabled(shown is not None)
        self._empty.setVisible(shown is None)
        self._enable()

    def _selected(self) -> Bitmaps | None:
        shown, place = self.pictures.shown, self.pictures.selected()
        if shown is None or place is None:
            return None
        bitmap: Bitmaps = shown.data.images.bitmaps[shown.rows[place]]
        return bitmap

    def _label(self, label: str | None) -> None:
        if (bitmap := self._selected()) is not None:
            self._controller.teach(bitmap, label)

    def _choose(self) -> None:
        self._enable()
        if (bitmap := self._selected()) is not None:
            self._controller.draw(unpack(bitmap))

    def _export(self) -> None:
        shared = self._controller.shared
        if folder := dialogs.ask_folder(
            self, tr("Export the taught drawings into a new folder in")
        ):
            shared.write(
                lambda _: TaughtDrawings().export(folder),
                lambda path: shared.tell(Message("Saved {name}.", name=path)),
            )

    def _enable(self) -> None:
        for control in (self.relabel, self.delete):
            control.setEnabled(self._selected() is not None)
