"""A test's charts for export: whole, at one size and on white, whatever the window shows."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter
from PySide6.QtWidgets import QWidget

from knn_desktop.messages import number, tr
from knn_desktop.ui.bars import Bar, Bars
from knn_desktop.ui.evaluation.curve import ErrorCurve
from knn_desktop.ui.evaluation.matrix import cell_colour
from knn_desktop.ui.snapshots import MARGIN, blank_picture, picture_of
from knn_desktop.ui.theme import colours, on_paper
from knn_desktop.workspace.testing import Trial

WIDTH = 640
# Beyond this many classes the figures would be unreadable, and only the colours are drawn.
LETTERED_CLASSES = 60


def curve_picture(trial: Trial) -> QImage:
    with on_paper():
        curve = ErrorCurve("k")
        curve.show_result(trial.result)
        curve.resize(WIDTH, WIDTH // 2)
        return _picture_of_hidden(curve)


def bars_picture(caption: str, bars: Sequence[Bar]) -> QImage:
    with on_paper():
        chart = Bars("")
        chart.show_bars(bars)
        chart.resize(WIDTH, chart.sizeHint().height())
        return _picture_of_hidden(chart, caption)


def matrix_picture(trial: Trial) -> QImage:
    scores, metrics = trial.result.scores, QFontMetrics(QFont())
    line, classes = metrics.height(), len(trial.result.classes)
    lettered = classes <= LETTERED_CLASSES
    names = [
        metrics.elidedText(trial.data.friendly(name), Qt.TextElideMode.ElideRight, 12 * line)
        for name in trial.result.classes[: classes * lettered]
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
