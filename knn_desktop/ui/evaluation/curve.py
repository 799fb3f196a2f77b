"""The error rate for each k. A click chooses that k."""

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from knn_desktop.core.evaluation import Evaluation
from knn_desktop.messages import tr
from knn_desktop.ui.plots import Plot
from knn_desktop.ui.theme import Colours, colours


class ErrorCurve(Plot):
    k_chosen = Signal(int)

    def __init__(self, k_title: str) -> None:
        self._line = pg.PlotCurveItem(antialias=True)
        self._dots, self._ring = pg.ScatterPlotItem(size=5), pg.ScatterPlotItem(size=13)
        self._last_k = 1
        super().__init__(tr("Error against k"))
        self.name_axes(k_title, tr("Errors, %"))
        self.setMouseEnabled(False, False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for item in (self._line, self._dots, self._ring):
            self.addItem(item)
        self.dress(colours())

    def show_result(self, result: Evaluation) -> None:
        """The k that the test used is ringed, if all its rounds agreed on one."""
        rates, used = result.curve, {one.k for one in result.rounds}
        ks, percents = list(range(1, len(rates) + 1)), 100 * rates
        self._last_k = len(rates)
        self._line.setData(ks, percents)
        self._dots.setData(ks, percents)
        ringed = [k for k in ks if used == {k}]
        self._ring.setData(ringed, [percents[k - 1] for k in ringed])
        self.axes[0].setTicks([[(k, str(k)) for k in ks if k == 1 or k % 5 == 0 or len(ks) < 9]])
        self.setRange(
            xRange=(0.5, len(ks) + 0.5), yRange=(0, 1.15 * percents.max() or 1), padding=0.03
        )

    def dress(self, scheme: Colours) -> None:
        super().dress(scheme)
        self._line.setPen(pg.mkPen(scheme.accent, width=1.5))
        self._dots.setPen(None)
        self._dots.setBrush(scheme.accent)
        self._ring.setPen(pg.mkPen(scheme.text, width=1.5))
        self._ring.setBrush(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            place = self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint()))
            self.k_chosen.emit(min(max(round(place.x()), 1), self._last_k))
