"""The Playground's sliders and tools."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QSignalBlocker, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QSlider

from knn_desktop.messages import number, percent, tr
from knn_desktop.ui.playground.canvas import Tool, tool_of
from knn_desktop.ui.widgets.controls import button, label, named, quietly
from knn_desktop.ui.widgets.layouts import GAP, row
from knn_desktop.ui.widgets.markers import paint_marker
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.playground import PlaygroundController
from knn_desktop.workspace.playground_state import CLASSES, MOST_NOISE, MOST_USELESS

_ICON_PIXELS = 64


class KSlider(Panel):
    def __init__(self, controller: PlaygroundController) -> None:
        super().__init__(controller.shared)
        self._controller, self._value = controller, label(role="title")
        self.slider = named(QSlider(Qt.Orientation.Horizontal), tr("Neighbours, k"))
        self.slider.setRange(1, 1)
        self.setLayout(row(self._value, (self.slider, 1)))
        self.slider.valueChanged.connect(lambda k: controller.adjust(k=k))
        self.watch(self._read, lambda shown: self._show(*shown))

    def _read(self) -> tuple[int, int, int]:
        controller, model = self._controller, self._controller.model.last
        k = controller.settings.k or (model.k if model else 1)
        widest = self._value.fontMetrics().horizontalAdvance("k = 8888")
        return k, len(controller.state.placed), widest

    def _show(self, k: int, points: int, widest: int) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(max(1, points))
            self.slider.setValue(k)
        # So that the slider stays put under the pointer.
        self._value.setFixedWidth(widest)
        self._value.setText(f"k = {k}")


class Spoilers(Panel):
    """Two ways to make the points harder to learn from."""

    def __init__(self, controller: PlaygroundController) -> None:
        super().__init__(controller.shared)
        self._controller, self._grid = controller, QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(GAP)
        self.noise = self._add(
            "noise", tr("Label noise"), MOST_NOISE, lambda n: percent(n / 100, 0)
        )
        self.useless = self._add("useless", tr("Useless columns"), MOST_USELESS, number)
        self.noise.setToolTip(tr("Gives some points a wrong class, or shakes every amount"))
        self.useless.setToolTip(
            tr("Adds columns of random numbers. See how the learned distance copes with them.")
        )

    def _add(self, field: str, title: str, most: int, worded: Callable[[int], str]) -> QSlider:
        controller, value, line = self._controller, label(), self._grid.rowCount()
        slider = named(QSlider(Qt.Orientation.Horizontal), title, f"playground{field.title()}")
        slider.setRange(0, most)
        slider.setPageStep(5)
        for place, widget in enumerate((label(title), slider, value)):
            self._grid.addWidget(widget, line, place)
        slider.valueChanged.connect(lambda n: controller.change(**{field: n}))

        def read() -> int:
            return int(getattr(controller.state, field))

        self.watch(read, quietly(slider.setValue, slider))
        self.watch(lambda: worded(read()), value.setText)
        self.watch(lambda: value.fontMetrics().horizontalAdvance("88 %"), value.setFixedWidth)
        return slider


class Tools(Panel):
    """What the left button does, and the class that it paints."""

    def __init__(self, controller: PlaygroundController) -> None:
        super().__init__(controller.shared)
        titles = (tr("Add"), tr("Spray"), tr("Erase"), tr("Probe"))
        self.tools = {
            tool: button(title, partial(controller.look, tool=tool.value))
            for tool, title in zip(Tool, titles, strict=True)
        }
        self.classes = [
            button(name, partial(self._paint_with, controller, place), "key")
            for place, name in enumerate(CLASSES)
        ]
        for place, each in enumerate(self.classes):
            each.setIcon(_marker_icon(place))
            each.setStyleSheet("padding: 4px 6px")
            each.setAccessibleName(tr("Class {name}").format(name=CLASSES[place]))
        groups = list(self.tools.values()), self.classes
        self.setLayout(row(*(row(*group, gap=2) for group in groups), gap=2 * GAP))
        self._choose_among(groups[0], lambda: list(Tool).index(tool_of(controller)))
        self._choose_among(groups[1], lambda: controller.label)
        for each in self.classes:
            self.watch(lambda: controller.state.one_column, each.setDisabled)

    def _choose_among(self, buttons: list[QPushButton], chosen: Callable[[], int]) -> None:
        group = QButtonGroup(self)
        for each in buttons:
            each.setCheckable(True)
            group.addButton(each)
        self.watch(chosen, lambda place: buttons[place].setChecked(True))

    def _paint_with(self, controller: PlaygroundController, place: int) -> None:
        tool = Tool.SPRAY if tool_of(controller) is Tool.SPRAY else Tool.ADD
        controller.look(**{"class": place, "tool": tool.value})


def _marker_icon(label: int) -> QIcon:
    picture = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_marker(painter, QPointF(picture.rect().center()), 0.75 * _ICON_PIXELS, label)
    return QIcon(picture)
