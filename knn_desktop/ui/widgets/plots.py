"""pyqtgraph, dressed in the window's theme."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QShowEvent

from knn_desktop.messages import measure, number
from knn_desktop.ui.widgets.theme import Colours, colours

_AXIS_LETTERS = 24


class _Axis(pg.AxisItem):  # type: ignore[misc]
    in_percent = False

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.in_percent:
            return [
                measure(round(value / spacing) * spacing * 100 + 0.0, 12) + "%" for value in values
            ]
        if spacing >= 1:
            return [
                number(value, ",.0f" if 1e4 <= abs(value) < 1e15 else ".15g") for value in values
            ]
        return [measure(round(value / spacing) * spacing + 0.0, 12) for value in values]


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, name: str, view: Any = None) -> None:
        self._style: object = None
        axes = {side: _Axis(side) for side in ("bottom", "left")}
        super().__init__(viewBox=view, axisItems=axes, enableMenu=False)
        self.axes = list(axes.values())
        self.setAccessibleName(name)
        self.hideButtons()
        # A plain background is no quicker from a cache, which would put a picture in each SVG.
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.getViewBox().disableAutoRange()
        for axis in self.axes:
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=0, maxTextLevel=0, tickLength=4)
            axis.setTickDensity(1.4)

    def name_axes(self, *names: str) -> None:
        for axis, name in zip(self.axes, names, strict=True):
            axis.setLabel(
                html.escape(name if len(name) <= _AXIS_LETTERS else name[:_AXIS_LETTERS] + "…")
            )

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(10 * line, 5 * line)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.FontChange) and self.isVisible():
            self._keep_in_style()

    def showEvent(self, event: QShowEvent) -> None:
        self._keep_in_style()
        super().showEvent(event)

    def _keep_in_style(self) -> None:
        if (style := (colours(), self.font().pointSizeF())) != self._style:
            self._style = style
            self.dress(colours())

    def dress(self, scheme: Colours) -> None:
        self.setBackground(scheme.card)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        for axis in self.axes:
            axis.label.setFont(font)
            axis.setTickFont(font)
            axis.setPen(scheme.outline)
            axis.setTextPen(scheme.muted)
