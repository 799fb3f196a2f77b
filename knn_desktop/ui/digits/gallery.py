"""The taught drawings: adding, relabelling, deleting, undoing and exporting."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.progress import Progress
from knn_desktop.messages import tr
from knn_desktop.storage.taught import TaughtDrawings
from knn_desktop.ui import files
from knn_desktop.ui.digits.thumbnails import Shown, Thumbnails
from knn_desktop.ui.layouts import STRETCH, column, row
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.widgets import button, label, menu_button
from knn_desktop.workspace.dataset import ImageData
from knn_desktop.workspace.opening import open_taught

DIGITS = "0123456789"


class Labelling(NamedTuple):
    """A drawing and its label. None means that it is not taught."""

    bitmap: Bitmaps
    label: str | None


class Gallery(QWidget):
    # The drawings after a change, and whether the change taught one.
    changed = Signal(object, bool)
    bitmap_chosen = Signal(object)

    def __init__(self, notice: Notice) -> None:
        super().__init__()
        self.undoings: list[Labelling] = []
        self._saver = files.Saver(self, notice)
        self.pictures = Thumbnails(tr("Taught drawings"))
        self._empty = label(
            tr(
                "When an answer is wrong, press the right digit under “It’s a”. The drawing is "
                "kept here and used from then on."
            ),
            "muted",
            wrap=True,
        )
        self.relabel = menu_button(
            tr("Relabel"), [(d, partial(self._label_selected, d)) for d in DIGITS]
        )
        self.delete = button(tr("Delete"), partial(self._label_selected, None))
        self.undo = button(tr("Undo"), self._undo)
        self.export = button(tr("Export…"), self._export)
        editing, keeping = (
            row(self.relabel, self.delete, self.undo, STRETCH),
            row(STRETCH, self.export),
        )
        self.setLayout(column(editing, self._empty, (self.pictures, 1), keeping, gap=6))
        erase = QShortcut(QKeySequence.StandardKey.Delete, self.pictures, self.delete.click)
        erase.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.pictures.chosen.connect(self._choose)
        self._saver.busy_changed.connect(self._enable)
        self._enable()

    @property
    def saving(self) -> bool:
        return self._saver.busy

    def show_taught(self, taught: ImageData) -> None:
        newest_first = range(len(taught.examples))[::-1]
        self.pictures.show_images(
            Shown(taught, newest_first, marked_as=DIGITS) if newest_first else None
        )
        self._enable()

    def teach(self, bitmap: Bitmaps, label: str | None) -> None:
        self._saver.run(
            partial(_store, Labelling(bitmap, label)), partial(self._stored, bool(label), False)
        )

    def _undo(self) -> None:
        # The step stays on the list until it has worked, so a full disk cannot lose a drawing.
        self._saver.run(partial(_store, self.undoings[-1]), partial(self._stored, False, True))

    def _stored(self, taught: bool, undone: bool, outcome: tuple[Labelling, ImageData]) -> None:
        before, drawings = outcome
        if undone:
            self.undoings.pop()
        else:
            self.undoings.append(before)
        if (focused := self.window().focusWidget()) and self.isAncestorOf(focused):
            self.pictures.setFocus()
        self.changed.emit(drawings, taught)
        self.show_taught(drawings)

    def _selected(self) -> Bitmaps | None:
        shown, place = self.pictures.shown, self.pictures.selected()
        return (
            None if shown is None or place is None else shown.data.images.bitmaps[shown.rows[place]]
        )

    def _label_selected(self, label: str | None) -> None:
        if (bitmap := self._selected()) is not None:
            self.teach(bitmap, label)

    def _choose(self) -> None:
        self._enable()
        self.bitmap_chosen.emit(self._selected())

    def _export(self) -> None:
        if folder := files.ask_folder(self, tr("Export the taught drawings into a new folder in")):
            self._saver.run(lambda _: TaughtDrawings().export(folder), self._saver.announce)

    def _enable(self) -> None:
        selected, any_taught = self._selected() is not None, self.pictures.shown is not None
        self.relabel.setEnabled(selected)
        self.delete.setEnabled(selected)
        self.undo.setEnabled(bool(self.undoings) and not self._saver.busy)
        self.export.setEnabled(any_taught)
        self._empty.setVisible(not any_taught)


def _store(labelling: Labelling, progress: Progress) -> tuple[Labelling, ImageData]:
    """What would undo the change, and all the drawings after it."""
    drawings, (bitmap, label) = TaughtDrawings(), labelling
    before = Labelling(bitmap, drawings.label_of(bitmap))
    if label is None:
        drawings.forget(bitmap)
    else:
        drawings.teach(bitmap, label)
    return before, open_taught()
