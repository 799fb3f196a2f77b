"""The charts of a test: error against k, the ROC curve, and predicted against real."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent
from PySide6.QtWidgets import QWidget

from knn_desktop.core.arrays import Array
from knn_desktop.core.evaluation import Evaluation
from knn_desktop.core.settings import CURVE_K
from knn_desktop.messages import number, tr
from knn_desktop.ui.widgets.layouts import column, holder
from knn_desktop.ui.widgets.legend import Legend
from knn_desktop.ui.widgets.markers import class_colour
from knn_desktop.ui.widgets.plots import Plot
from knn_desktop.ui.widgets.theme import Colours, colours

_SHORT_CURVE, _LONG_CURVE, _MOST_CASES, _ROC_POINTS = 9, 40, 2_000, 300


class _Chart(Plot):
    def __init__(self, name: str, *items: object) -> None:
        super().__init__(name)
        self.setMouseEnabled(False, False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for item in items:
            self.addItem(item)
        self.dress(colours())

    def draw_as_vectors(self) -> None:
        """On screen, markers are stamped from small pictures, which is quicker."""
        for item in self.listDataItems():
            item.setExportMode(True, {"antialias": True})

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            scene = self.mapToScene(event.position().toPoint())
            self.pressed(self.getViewBox().mapSceneToView(scene))

    def pressed(self, place: QPointF) -> None:
        raise NotImplementedError


def _ring(item: pg.ScatterPlotItem, scheme: Colours) -> None:
    item.setPen(pg.mkPen(scheme.text, width=1.5))
    item.setBrush(None)


def _diagonal(item: pg.PlotCurveItem, scheme: Colours) -> None:
    item.setPen(pg.mkPen(scheme.muted, width=1, style=Qt.PenStyle.DashLine))


class ErrorCurve(_Chart):
    k_chosen = Signal(int)

    def __init__(self, k_title: str) -> None:
        self._lines = [pg.PlotCurveItem(antialias=True) for _ in range(2)]
        self._dots = [pg.ScatterPlotItem(size=5, symbol=symbol) for symbol in "os"]
        self._used = pg.ScatterPlotItem(size=13)
        self._ends = pg.TextItem(anchor=(0, 0.5)), pg.TextItem(anchor=(1, 0.5))
        self._k_title = k_title
        self._ks: Array = np.ones(1)
        self._places: Array = np.ones(1)
        super().__init__(tr("Error against k"), *self._lines, *self._dots, self._used, *self._ends)
        for training in (self._lines[1], self._dots[1]):
            training.setZValue(-1)
        self.getViewBox().sigResized.connect(self._fit_ends)

    def with_legend(self) -> QWidget:
        legend = Legend()
        legend.show_names([tr("Test error"), tr("Training error")])
        return holder(column(legend, (self, 1), gap=0))

    def show_result(self, result: Evaluation) -> None:
        """The k that most rounds used is ringed."""
        curve = result.curve
        for item in (*self._lines, *self._dots, self._used):
            item.setVisible(curve is not None)
        if curve is None:
            return
        # Between two classes an even k only adds ties, and its zigzag would hide the trend.
        kept = (curve.ks % 2 == 1) | (curve.ks > CURVE_K) | (curve.ks == result.k)
        kept |= len(result.classes) != 2 or len(kept) < _SHORT_CURVE
        # When nearly all rows vote, only the sizes of the classes and their ties are left.
        kept &= curve.ks <= max(CURVE_K, result.k, len(result.examples) // 2)
        ks, test, training = curve.ks[kept], curve.test[kept], curve.training[kept]
        is_long = ks[-1] > _LONG_CURVE
        self._ks, self._places = ks, np.log(ks) if is_long else ks.astype(np.float64)
        for line, dots, errors in zip(self._lines, self._dots, (test, training), strict=True):
            line.setData(self._places, errors)
            dots.setData(self._places, errors)
        self._used.setData(self._places[ks == result.k], test[ks == result.k])
        if is_long:
            round_ks = (first * 10**power for power in range(7) for first in (1, 3))
            ticks = [(math.log(k), number(k)) for k in round_ks]
        else:
            named = ks.tolist() if len(ks) < _SHORT_CURVE else (1, *range(5, ks[-1] + 1, 5))
            ticks = [(k, str(k)) for k in named]
        self.axes[0].setTicks([ticks])
        self.axes[1].in_percent = not result.is_amount
        self.name_axes(self._k_title, "RMSE" if result.is_amount else tr("Errors"))
        top, ends = 1.15 * (max(test.max(), training.max()) or 1), self._places[[0, -1]]
        for end, text, place in zip(
            self._ends, (tr("← fits the noise"), tr("smoother →")), ends, strict=True
        ):
            end.setText(text)
            end.setPos(place, top)
        self.setRange(xRange=ends.tolist(), yRange=(0, 1.03 * top), padding=0.06)
        self._fit_ends()

    def _fit_ends(self) -> None:
        needed = sum(end.boundingRect().width() for end in self._ends)
        for end in self._ends:
            end.setVisible(self._used.isVisible() and needed < 0.9 * self.getViewBox().width())

    def dress(self, scheme: Colours) -> None:
        super().dress(scheme)
        for label, (line, dots) in enumerate(zip(self._lines, self._dots, strict=True)):
            line.setPen(pg.mkPen(class_colour(label), width=2))
            dots.setPen(None)
            dots.setBrush(class_colour(label))
        for end in self._ends:
            end.setColor(scheme.muted)
            end.setFont(self.axes[0].label.font())
        _ring(self._used, scheme)

    def pressed(self, place: QPointF) -> None:
        self.k_chosen.emit(int(self._ks[np.abs(self._places - place.x()).argmin()]))


class RocCurve(_Chart):
    threshold_chosen = Signal(float)

    def __init__(self) -> None:
        self._line, self._chance = (
            pg.PlotCurveItem(antialias=True),
            pg.PlotCurveItem([0, 1], [0, 1]),
        )
        self._used = pg.ScatterPlotItem(size=13)
        self._result: Evaluation | None = None
        super().__init__(tr("ROC curve"), self._chance, self._line, self._used)
        self.name_axes(tr("False alarms"), tr("Found"))
        for axis in self.axes:
            axis.in_percent = True
        self.setRange(xRange=(0, 1), yRange=(0, 1), padding=0.06)

    def show_result(self, result: Evaluation) -> None:
        self._result, roc, positive = result, result.roc, result.positive
        if roc is None or positive is None:
            return
        drawn = np.unique(np.linspace(0, len(roc.found) - 1, _ROC_POINTS).round().astype(np.int64))
        self._line.setData(roc.false_alarms[drawn], roc.found[drawn])
        confusion = result.scores.confusion  # type: ignore[union-attr]
        real, said = confusion[positive].sum(), confusion[:, positive].sum()
        found = confusion[positive, positive]
        self._used.setData(
            [(said - found) / max(1, confusion.sum() - real)], [found / max(1, real)]
        )

    def dress(self, scheme: Colours) -> None:
        super().dress(scheme)
        self._line.setPen(pg.mkPen(scheme.accent, width=2))
        _diagonal(self._chance, scheme)
        _ring(self._used, scheme)

    def pressed(self, place: QPointF) -> None:
        if self._result and (roc := self._result.roc):
            nearest = np.hypot(roc.false_alarms - place.x(), roc.found - place.y()).argmin()
            self.threshold_chosen.emit(float(np.clip(roc.thresholds[nearest], 0.01, 0.99)))


class PredictedPlot(_Chart):
    case_chosen = Signal(int)

    def __init__(self) -> None:
        self._cases, self._exact = pg.ScatterPlotItem(size=6), pg.PlotCurveItem()
        self._drawn: Array = np.empty(0, np.int64)
        self._points: Array = np.empty((2, 0))
        super().__init__(tr("Predicted against real"), self._exact, self._cases)
        self.name_axes(tr("Real"), tr("Predicted"))

    def show_result(self, result: Evaluation) -> None:
        cases = len(result.rows)
        self._drawn = np.linspace(0, cases - 1, min(cases, _MOST_CASES)).round().astype(np.int64)
        self._points = np.stack([result.real[self._drawn], result.predicted[self._drawn]])
        ends = [float(self._points.min()), float(self._points.max())]
        self._cases.setData(*self._points)
        self._exact.setData(ends, ends)
        self.setRange(xRange=ends, yRange=ends, padding=0.05)

    def dress(self, scheme: Colours) -> None:
        super().dress(scheme)
        colour = QColor(scheme.accent)
        colour.setAlpha(130)
        self._cases.setPen(None)
        self._cases.setBrush(colour)
        _diagonal(self._exact, scheme)

    def pressed(self, place: QPointF) -> None:
        across, up = self.getViewBox().viewPixelSize()
        pixels = np.hypot(
            (self._points[0] - place.x()) / across, (self._points[1] - place.y()) / up
        )
        if len(pixels) and pixels.min() < self.fontMetrics().height():
            self.case_chosen.emit(int(self._drawn[pixels.argmin()]))
