"""The grid with its tools, and drawings to and from files and the clipboard."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QImage, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QSlider, QWidget

from knn_desktop.core import brush
from knn_desktop.core.arrays import Mask
from knn_desktop.core.progress import Progress
from knn_desktop.messages import tr
from knn_desktop.readers import images
from knn_desktop.storage.drawings import save_drawing
from knn_desktop.ui import files
from knn_desktop.ui.digits.grid import PaintGrid, SquareFrame
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.layouts import STRETCH, Scrolled, column, holder, row
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.preferences import Preferences
from knn_desktop.ui.snapshots import as_png
from knn_desktop.ui.widgets import button, label, menu_button, named


class Easel(QWidget):
    undo_asked = Signal()

    def __init__(self, preferences: Preferences, notice: Notice, options: QWidget) -> None:
        super().__init__()
        self._preferences, self._notice = preferences, notice
        self._reading, self._saver = Channel(self), files.Saver(self, notice)
        self.grid = PaintGrid()
        widths = range(brush.MIN_WIDTH, brush.MAX_WIDTH + 1)
        self.grid.brush_width = preferences.get("digits/brush", brush.DEFAULT_WIDTH, widths)
        self.brush = named(QSlider(Qt.Orientation.Horizontal), tr("Brush"), "brushSize")
        self.brush.setRange(widths[0], widths[-1])
        self.brush.setPageStep(1)
        self.brush.setValue(self.grid.brush_width)
        self._brush_size = label(str(self.grid.brush_width), "muted")
        self.clear = button(tr("Clear"), self.grid.clear, name="clearGrid")
        self.undo = button(tr("Undo"), self.undo_asked.emit, name="undoGrid")
        drawing = menu_button(
            tr("Drawing"),
            [
                (tr("Open a drawing or picture…"), self.ask_for_drawing),
                (tr("Paste a picture"), self.paste),
                (tr("Save as the book’s text…"), self.save),
            ],
        )
        sizing = row(label(tr("Brush")), self.brush, self._brush_size)
        drawing_tools = column(row(self.clear, self.undo), sizing, drawing, STRETCH)
        self._tools = row(drawing_tools, column(options, STRETCH), gap=12)
        self._frame, self._tool_area = (
            SquareFrame(self.grid),
            Scrolled(holder(self._tools), snug=True),
        )
        self._layout = row((self._frame, 1), self._tool_area, gap=12)
        self.setLayout(self._layout)
        self._arrange(stacked=False)
        self.brush.valueChanged.connect(self._set_brush)
        self.grid.changed.connect(self._grid_changed)
        self._reading.failed.connect(notice.problem)
        self._grid_changed()

    def ask_for_drawing(self) -> None:
        if path := files.ask_file(self, tr("Open a drawing or picture"), files.drawing_filter()):
            self.open(path)

    def open(self, path: Path) -> None:
        self._reading.run(lambda _: images.read_drawing(path), self._show)

    def paste(self) -> None:
        clipboard = QGuiApplication.clipboard()
        self.take(clipboard.image(), clipboard.text())

    def take(self, image: QImage, text: str = "") -> None:
        """A pasted or dropped picture, or else the book's text."""
        if image.isNull() and not text:
            self._notice.problem(tr("Copy a picture of one digit first."))
            return
        name = tr("The clipboard")

        def read(progress: Progress) -> Mask:
            data = text.encode(errors="replace") if image.isNull() else as_png(image)
            return images.drawing_from_bytes(name, data)

        self._reading.run(read, self._show)

    def save(self) -> None:
        cells = self.grid.cells
        self._saver.save("drawing.txt", lambda path, _: save_drawing(path, cells))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The tools go beside the grid or below it, whichever leaves the grid larger."""
        parts = [item.sizeHint() for n in range(2) if (item := self._tools.itemAt(n))]
        widths, gap = [size.width() for size in parts], self._layout.spacing()
        beside = min(self.width() - max(widths) - gap, self.height())
        below = min(self.width(), self.height() - max(size.height() for size in parts) - gap)
        self._arrange(stacked=below > beside and self.width() >= sum(widths) + 2 * gap)

    def minimumSizeHint(self) -> QSize:
        """The same in either arrangement, or the window could get stuck in one."""
        grid = self._frame.minimumSizeHint()
        widths = [item.minimumSize().width() for n in range(2) if (item := self._tools.itemAt(n))]
        return QSize(grid.width() + max(widths) + 2 * self._layout.spacing(), grid.height())

    def _arrange(self, stacked: bool) -> None:
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        self._layout.setDirection(down if stacked else across)
        self._tools.setDirection(across if stacked else down)
        self._tools.setStretch(1, 0 if stacked else 1)
        height = QSizePolicy.Policy.Maximum if stacked else QSizePolicy.Policy.Preferred
        self._tool_area.setSizePolicy(QSizePolicy.Policy.Preferred, height)

    def _show(self, cells: Mask) -> None:
        self._notice.problem("" if cells.any() else tr("No ink was found in that picture."))
        self.grid.load(cells)

    def _set_brush(self, width: int) -> None:
        self.grid.brush_width = width
        self._brush_size.setText(str(width))
        self._preferences.put("digits/brush", width)

    def _grid_changed(self) -> None:
        self.undo.setEnabled(self.grid.can_undo)
