"""The taught drawings: relabelling, deleting and exporting."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit

from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.bitmaps import unpack
from knn_desktop.messages import tr
from knn_desktop.ui.digits.teaching import DIGITS
from knn_desktop.ui.digits.thumbnails import Shown, Thumbnails
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import button, label, menu_button, named
from knn_desktop.ui.widgets.layouts import STRETCH, column, holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.dataset import ImageData
from knn_desktop.workspace.digits import DigitsController


class Gallery(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.pictures = Thumbnails(tr("Taught drawings"))
        self._empty = label(role="muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.new_label = named(QLineEdit(), tr("New label"), "newLabel")
        self.new_label.setPlaceholderText(tr("New label"))
        rename = button(tr("Relabel"), lambda: self._label(self.new_label.text()))
        self.new_label.returnPressed.connect(rename.click)
        self._renaming = holder(row((self.new_label, 1), rename))
        self.relabel = menu_button(tr("Relabel"), [(d, partial(self._label, d)) for d in DIGITS])
        self.delete = button(tr("Delete"), partial(self._label, None))
        self.export = button(tr("Export…"), self._export)
        tools = row(self.relabel, (self._renaming, 3), self.delete, STRETCH, self.export)
        self.setLayout(column(tools, (self._empty, 1), (self.pictures, 1), gap=6))
        erase = QShortcut(QKeySequence.StandardKey.Delete, self.pictures, self.delete.click)
        erase.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.pictures.chosen.connect(self._choose)
        self.watch(lambda: bool(controller.state.symbol_set), self._show_kind)
        self.watch(lambda: controller.teaching.taught, self._show)

    def _show_kind(self, for_symbols: bool) -> None:
        self.relabel.setVisible(not for_symbols)
        self._renaming.setVisible(for_symbols)
        self._empty.setText(
            tr("Draw each symbol three times or more. What you teach is kept here.")
            if for_symbols
            else tr(
                "When an answer is wrong, press the right digit under “It’s a”. The drawing is "
                "kept here and used from then on."
            )
        )

    def _show(self, taught: ImageData | None) -> None:
        newest_first = range(len(taught.examples) if taught else 0)[::-1]
        marks = () if self._controller.state.symbol_set else DIGITS
        shown = Shown(taught, newest_first, marked_as=marks) if taught and newest_first else None
        self.pictures.show_images(shown)
        self.pictures.setVisible(shown is not None)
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
            self._controller.teaching.teach(bitmap, label)

    def _choose(self, place: int) -> None:
        self._enable()
        if shown := self.pictures.shown:
            self.new_label.setText(shown.name(place))
        if (bitmap := self._selected()) is not None:
            self._controller.draw(unpack(bitmap))

    def _export(self) -> None:
        if folder := dialogs.ask_folder(
            self, tr("Export the taught drawings into a new folder in")
        ):
            self._controller.teaching.export(folder)

    def _enable(self) -> None:
        for control in (self.relabel, self._renaming, self.delete):
            control.setEnabled(self._selected() is not None)
