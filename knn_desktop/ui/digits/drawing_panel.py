"""The grid, the strip and the picture, with their tools."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QGuiApplication, QImage, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QTabBar

from knn_desktop.messages import tr
from knn_desktop.storage.drawings import save_drawing
from knn_desktop.ui.digits.grid import WIDTHS, PaintGrid, SquareFrame
from knn_desktop.ui.digits.room import share_out
from knn_desktop.ui.digits.set_menu import SetMenu
from knn_desktop.ui.digits.sheets import PictureView, Strip
from knn_desktop.ui.digits.writing import WritingText
from knn_desktop.ui.panels.preparing import Preparing
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import button, label, menu_button, named, quietly
from knn_desktop.ui.widgets.layouts import GAP, STRETCH, column, holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.snapshots import as_png
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.digits_state import GRID, PICTURE, STRIP
from knn_desktop.workspace.handwriting import page_from_bytes

_SHEET_SHARE = 0.64


class DrawingPanel(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._controller, self.grid = controller, PaintGrid(controller)
        self.strip, self.picture = Strip(controller), PictureView(controller)
        self.writing, self.sets = WritingText(controller), SetMenu(controller)
        self.surfaces = named(QTabBar(expanding=False), tr("What to read"), "surfaces")
        self.surfaces.setUsesScrollButtons(False)
        for title in (tr("Grid"), tr("Strip"), tr("Picture")):
            self.surfaces.addTab(title)
        self.surfaces.setTabToolTip(STRIP, tr("Write a whole number"))
        self.brush = named(QSlider(Qt.Orientation.Horizontal), tr("Brush"), "brushSize")
        self.brush.setRange(WIDTHS[0], WIDTHS[-1])
        self.brush.setPageStep(1)
        self.brush.setMinimumWidth(60)
        self.brush.setMaximumWidth(200)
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
        as_one = drawing.menu().addAction(
            tr("Read the picture as one character"), self._read_as_one
        )
        tools = row(self.clear, self.undo, label(tr("Brush")), (self.brush, 100), STRETCH, drawing)
        self._rest = row(self.writing, (SquareFrame(self.grid), 1), gap=2 * GAP)
        self._sheets = column(self.strip, self.picture, self._rest)
        self.stage = holder(self._sheets)
        preparing = Preparing(controller)
        preparing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        header = row(self.surfaces, (preparing, 1), self.sets)
        header.setAlignment(self.sets, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(header, (self.stage, 1), tools, gap=6))
        self.surfaces.currentChanged.connect(controller.writings.turn_to)
        self.brush.valueChanged.connect(lambda width: controller.look(brush=width))
        self.watch(lambda: self.grid.brush_width, quietly(self.brush.setValue, self.brush))
        self.watch(lambda: controller.can_undo, self.undo.setEnabled)
        self.watch(lambda: controller.writings.surface, lambda _: self._turn())
        self.watch(lambda: controller.writings.page.current is not None, as_one.setEnabled)
        self.watch(lambda: controller.state.picture, lambda _: self._turn())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def ask_for_drawing(self) -> None:
        if path := dialogs.ask_file(
            self, tr("Open a drawing or picture"), dialogs.drawing_filter()
        ):
            self._controller.open_picture(path)

    def paste(self) -> None:
        clipboard = QGuiApplication.clipboard()
        self.take(clipboard.image(), clipboard.text())

    def take(self, image: QImage, text: str = "") -> None:
        """A pasted or dropped picture, or else the book's text."""
        if image.isNull() and not text:
            self._controller.shared.complain(tr("Copy a picture first."))
            return
        name = tr("The clipboard")
        self._controller.writings.open(
            lambda progress: page_from_bytes(
                name, text.encode(errors="replace") if image.isNull() else as_png(image), progress
            )
        )

    def save(self) -> None:
        cells, shared = self._controller.cells, self._controller.shared
        dialogs.export(self, shared, "drawing.txt", lambda path, _: save_drawing(path, cells))

    def _read_as_one(self) -> None:
        if page := self._controller.writings.page.current:
            self._controller.writings.read_as_one(page)

    def _turn(self) -> None:
        surface, has_picture = self._controller.writings.surface, self._controller.state.picture
        with QSignalBlocker(self.surfaces):
            self.surfaces.setTabVisible(PICTURE, has_picture is not None)
            self.surfaces.setCurrentIndex(surface)
        self.surfaces.updateGeometry()
        self.strip.setVisible(surface == STRIP)
        self.picture.setVisible(surface == PICTURE)
        self.writing.setVisible(surface != GRID)
        self._share_room()

    def _share_room(self) -> None:
        """The strip or the picture takes what its shape needs; the text and the grid, the rest."""
        width, height = self.stage.width(), self.stage.height()
        surface = self._controller.writings.surface
        needed = (self.strip if surface == STRIP else self.picture).height_at(width)
        is_tall = surface == PICTURE and needed > height
        along, across = (width, height) if is_tall else (height, width)
        sheet = min(along if is_tall else needed, round(_SHEET_SHARE * along))
        side = min(along - sheet - GAP, across * 2 // 5)
        share_out(self._sheets, is_tall, sheet, sheet, along - sheet - GAP)
        share_out(self._rest, not is_tall, across - side - 2 * GAP, side)
