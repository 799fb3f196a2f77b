"""The grid with its tools, and drawings to and from files and the clipboard."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QSlider

from knn_desktop.messages import tr
from knn_desktop.readers import images
from knn_desktop.storage.drawings import save_drawing
from knn_desktop.ui.digits.grid import WIDTHS, PaintGrid, SquareFrame
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import button, label, menu_button, named, quietly
from knn_desktop.ui.widgets.layouts import column, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.snapshots import as_png
from knn_desktop.workspace.digits import DigitsController


class DrawingPanel(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._controller, self.grid = controller, PaintGrid(controller)
        self.brush = named(QSlider(Qt.Orientation.Horizontal), tr("Brush"), "brushSize")
        self.brush.setRange(WIDTHS[0], WIDTHS[-1])
        self.brush.setPageStep(1)
        self.clear = button(tr("Clear"), controller.clear, name="clearGrid")
        self.undo = button(tr("Undo"), controller.undo, name="undoGrid")
        drawing = menu_button(
            tr("Drawing"),
            [
                (tr("Open a drawing or picture…"), self.ask_for_drawing),
                (tr("Paste a picture"), self.paste),
                (tr("Save as the book’s text…"), self.save),
            ],
        )
        tools = row(self.clear, self.undo, label(tr("Brush")), (self.brush, 1), drawing)
        self.setLayout(column((SquareFrame(self.grid), 1), tools))
        self.brush.valueChanged.connect(lambda width: controller.look(brush=width))
        self.watch(lambda: self.grid.brush_width, quietly(self.brush.setValue, self.brush))
        self.watch(lambda: controller.can_undo, self.undo.setEnabled)

    def ask_for_drawing(self) -> None:
        if path := dialogs.ask_file(
            self, tr("Open a drawing or picture"), dialogs.drawing_filter()
        ):
            self._controller.load_drawing(partial(images.read_drawing, path))

    def paste(self) -> None:
        clipboard = QGuiApplication.clipboard()
        self.take(clipboard.image(), clipboard.text())

    def take(self, image: QImage, text: str = "") -> None:
        """A pasted or dropped picture, or else the book's text."""
        if image.isNull() and not text:
            self._controller.shared.complain(tr("Copy a picture first."))
            return
        name = tr("The clipboard")
        self._controller.load_drawing(
            lambda: images.drawing_from_bytes(
                name, text.encode(errors="replace") if image.isNull() else as_png(image)
            )
        )

    def save(self) -> None:
        cells, shared = self._controller.cells, self._controller.shared
        dialogs.export(self, shared, "drawing.txt", lambda path, _: save_drawing(path, cells))
