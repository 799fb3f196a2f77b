"""A test's charts for export: whole, at one size and on white, whatever the window shows."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter
from PySide6.QtWidgets import QWidget

from knn_desktop.core.column_effects import ColumnEffects
from knn_desktop.core.scores import Scores
from knn_desktop.messages import number, tr
from knn_desktop.ui.panels.effects import effect_bars, effects_caption
from knn_desktop.ui.widgets.bars import Bars
from knn_desktop.ui.widgets.charts import ErrorCurve, PredictedPlot, RocCurve
from knn_desktop.ui.widgets.matrix import cell_colour
from knn_desktop.ui.widgets.snapshots import MARGIN, blank_picture, picture_of
from knn_desktop.ui.widgets.theme import colours, on_paper
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.model import Model
from knn_desktop.workspace.table_controller import TableController
from knn_desktop.workspace.testing import TestRun

WIDTH = 640
# Beyond this many classes the figures would be unreadable, and only the colours are drawn.
LETTERED_CLASSES = 60


def of_test(controller: Controller[Any, Any]) -> dict[str, Callable[[], QImage]]:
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


def _chart(make: Callable[[], ErrorCurve | PredictedPlot | RocCurve], run: TestRun) -> QImage:
    with on_paper():
        chart = make()
        chart.show_result(run.result)
        figure = chart.with_legend() if isinstance(chart, ErrorCurve) else chart
        figure.resize(WIDTH, WIDTH * 2 // 3)
        return _picture_of_hidden(figure)


def _effects(model: Model, effects: ColumnEffects) -> QImage:
    with on_paper():
        chart = Bars("")
        chart.show_bars(effect_bars(model, effects))
        chart.resize(WIDTH, chart.sizeHint().height())
        return _picture_of_hidden(chart, effects_caption(model, effects))


def _matrix(run: TestRun) -> QImage:
    scores, metrics = run.result.scores, QFontMetrics(QFont())
    assert isinstance(scores, Scores)
    line, classes = metrics.height(), len(run.result.classes)
    lettered = classes <= LETTERED_CLASSES
    names = [
        metrics.elidedText(run.data.friendly(name), Qt.TextElideMode.ElideRight, 12 * line)
        for name in run.result.classes[: classes * lettered]
    ]
    side = max(map(metrics.horizontalAdvance, names), default=0) + line // 2
    figures = metrics.horizontalAdvance(number(int(scores.confusion.max()))) + line // 2
    cell = max(figures, 2 * line) if lettered else max(1, WIDTH // classes)
    caption, centred = (
        tr("Rows are real classes; columns are predicted."),
        Qt.AlignmentFlag.AlignCenter,
    )
    extent = side + classes * cell
    with on_paper():
        image = blank_picture(
            QSize(max(extent, metrics.horizontalAdvance(caption)), extent + 2 * line)
        )
        with QPainter(image) as painter:
            painter.translate(MARGIN, MARGIN)
            painter.setPen(QColor(colours().text))
            painter.drawText(0, extent + 3 * line // 2, caption)
            painter.fillRect(side, side, classes * cell, classes * cell, cell_colour(False, 0))
            for real, predicted in zip(
                *(axis.tolist() for axis in scores.confusion.nonzero()), strict=True
            ):
                count = int(scores.confusion[real, predicted])
                area = QRect(side + predicted * cell, side + real * cell, cell, cell)
                painter.fillRect(
                    area, cell_colour(real == predicted, count / scores.class_cases[real])
                )
                painter.drawText(area, centred, number(count) if lettered else "")
            for place, name in enumerate(names):
                painter.drawText(
                    QRect(0, side + place * cell, side, cell), Qt.AlignmentFlag.AlignVCenter, name
                )
            painter.rotate(-90)
            for place, name in enumerate(names):
                area = QRect(line // 2 - side, side + place * cell, side, cell)
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, name)
    return image


def _picture_of_hidden(widget: QWidget, caption: str = "") -> QImage:
    # A plot lays itself out only once it is shown.
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.show()
    image = picture_of(widget, caption)
    widget.hide()
    widget.deleteLater()
    return image
