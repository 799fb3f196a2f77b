"""A test's charts for export: whole, at one size and on white, whatever the window shows."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from knn_desktop.core.column_effects import ColumnEffects
from knn_desktop.core.progress import Progress
from knn_desktop.core.scores import Scores
from knn_desktop.messages import number, sentences, tr
from knn_desktop.reports import wording
from knn_desktop.ui.panels.effects import effect_bars, effects_caption
from knn_desktop.ui.widgets.bars import Bars
from knn_desktop.ui.widgets.charts import ErrorCurve, PredictedPlot, RocCurve
from knn_desktop.ui.widgets.matrix import cell_colour
from knn_desktop.ui.widgets.snapshots import Figure, figure_font, figure_of, settings_sentence
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.model import Model
from knn_desktop.workspace.table_controller import TableController
from knn_desktop.workspace.testing import TestRun

WIDTH = 640
# Beyond this many classes the figures would be unreadable, and only the colours are drawn.
LETTERED_CLASSES = 60


def of_test(controller: Controller[Any, Any]) -> dict[str, Callable[[], Figure]]:
    """What draws each chart that has something to show, by title."""
    if (run := controller.result.last) is None:
        return {}
    drawers = {tr("Error against k"): partial(_chart, partial(ErrorCurve, "k"), run)}
    if run.result.is_amount:
        drawers[tr("Predicted against real")] = partial(_chart, PredictedPlot, run)
    else:
        drawers[tr("Confusion matrix")] = partial(_matrix, run)
    if run.result.roc:
        drawers[tr("ROC curve")] = partial(_chart, RocCurve, run)
    if isinstance(controller, TableController) and (found := controller.effects.current):
        drawers[tr("What matters")] = partial(_effects, *found)
    return dict(drawers)


def _caption(run: TestRun) -> str:
    result = run.result
    split = wording.split_sentence(result.split, run.tested.title)
    rows = [*wording.settings_rows(result), (tr("Test"), split)]
    stated = settings_sentence(run.data.title, len(run.data.examples), rows)
    return sentences(stated, *wording.warnings(run))


def _chart(make: Callable[[], ErrorCurve | PredictedPlot | RocCurve], run: TestRun) -> Figure:
    chart = make()
    chart.show_result(run.result)
    chart.draw_as_vectors()
    whole = chart.with_legend() if isinstance(chart, ErrorCurve) else chart
    return figure_of(whole, QSize(WIDTH, WIDTH * 2 // 3), _caption(run))


def _effects(model: Model, effects: ColumnEffects) -> Figure:
    chart = Bars("")
    chart.setFont(figure_font())
    chart.show_bars(effect_bars(model, effects))
    rows = [("k", number(effects.k)), *wording.method_rows(model.predictor.settings)]
    stated = settings_sentence(model.data.title, len(model.data.examples), rows)
    size = QSize(WIDTH, chart.sizeHint().height())
    return figure_of(chart, size, sentences(effects_caption(model, effects), stated))


def _matrix(run: TestRun) -> Figure:
    scores, metrics = run.result.scores, QFontMetrics(figure_font())
    assert isinstance(scores, Scores)
    line, classes = metrics.height(), len(run.result.classes)
    lettered = classes <= LETTERED_CLASSES
    names = [
        metrics.elidedText(run.data.friendly(name), Qt.TextElideMode.ElideRight, 12 * line)
        for name in run.result.classes[: classes * lettered]
    ]
    side = max(map(metrics.horizontalAdvance, names), default=0) + line // 2
    figures = metrics.horizontalAdvance(number(int(scores.confusion.max()))) + line // 2
    cell = max(figures, 2 * line, 15 * line // classes) if lettered else max(1, WIDTH // classes)
    middle, counts = Qt.AlignmentFlag.AlignVCenter, scores.confusion

    def paint(painter: QPainter, progress: Progress) -> None:
        painter.fillRect(side, side, classes * cell, classes * cell, cell_colour(False, 0))
        for real, predicted in np.argwhere(counts).tolist():
            count = int(counts[real, predicted])
            area = QRect(side + predicted * cell, side + real * cell, cell, cell)
            painter.fillRect(area, cell_colour(real == predicted, count / scores.class_cases[real]))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, number(count) if lettered else "")
        for place, name in enumerate(names):
            painter.drawText(QRect(0, side + place * cell, side, cell), middle, name)
        painter.rotate(-90)
        for place, name in enumerate(names):
            painter.drawText(QRect(line // 2 - side, side + place * cell, side, cell), middle, name)

    extent, caption = side + classes * cell, tr("Rows are real classes; columns are predicted.")
    return Figure(
        QSize(max(extent, WIDTH * 2 // 3), extent), sentences(caption, _caption(run)), paint
    )
