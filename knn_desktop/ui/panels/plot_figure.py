"""A plot as a figure: once, or for several values of k side by side."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from knn_desktop.core import plotting
from knn_desktop.core.arrays import Floats
from knn_desktop.core.plotting import Cloud, View
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.progress import Progress, part
from knn_desktop.messages import measure, number, percent, sentences, tr
from knn_desktop.readers.tables.features import shown_value
from knn_desktop.reports import wording
from knn_desktop.ui.panels import plot_layers
from knn_desktop.ui.widgets.legend import Legend
from knn_desktop.ui.widgets.markers import paint_marker
from knn_desktop.ui.widgets.plots import Plot
from knn_desktop.ui.widgets.scatter import CURVE_COLOUR, MOST_LINES, Picture, marker_size
from knn_desktop.ui.widgets.snapshots import Figure, recorded, settings_sentence
from knn_desktop.ui.widgets.theme import LIGHT
from knn_desktop.workspace.dataset import TableData

_ALONE, _AMONG_OTHERS = QSize(760, 500), QSize(480, 340)
_LINE, _TITLE, _GAP, _NAMED_COLUMNS, _MILLISECONDS = 16, 26, 12, 14, 400


@dataclass(frozen=True, eq=False)
class Plotted:
    """What a plot shows."""

    data: TableData
    predictor: Predictor
    cloud: Cloud
    view: View
    query: Floats | None
    is_shaded: bool = True
    equal_axes: bool = False
    with_reach: bool = False


def plot_figure(plotted: Plotted, ks: Sequence[int], with_probe: bool) -> Figure:
    """With no `ks`, it is the plot as it stands."""
    size, across = (
        _AMONG_OTHERS if len(ks) > 1 else _ALONE,
        2 if len(ks) == 4 else min(3, len(ks) or 1),
    )
    plot, legend = Plot(""), Legend()
    plot_layers.name_axes(plot, plotted.cloud, plotted.data)
    plot_layers.fill_legend(legend, plotted.cloud, plotted.data)
    box, (_, low, high, _) = plot.getViewBox(), plotted.view
    box.setAspectLocked(plotted.equal_axes)
    plot.setRange(xRange=(low[0], high[0]), yRange=(low[1], high[1]), padding=0)
    axes, area = recorded(plot, size), box.mapRectToScene(box.rect())
    (left, right), (bottom, top) = box.viewRange()
    pixels = round(area.width()), round(area.height())
    view = View(plotted.cloud.columns, (left, bottom), (right, top), pixels)
    step = size + QSize(_GAP, _TITLE * bool(ks) + _GAP)
    heading = QSize(across * step.width() - _GAP, legend.sizeHint().height() + _GAP)
    names = recorded(legend, heading)

    def paint(painter: QPainter, progress: Progress) -> None:
        shown = replace(plotted, view=view)
        if ks and not shown.is_shaded:
            shown = _by_its_columns_alone(shown, part(progress, 0, 0.1))
        dots = plot_layers.dots(shown.cloud, shown.view, part(progress, 0.1, 0.1))
        predictors = [shown.predictor.with_k(k) for k in ks] or [shown.predictor]
        painter.drawPicture(0, 0, names)
        for place, predictor in enumerate(predictors):
            line, column = divmod(place, across)
            done = part(progress, *(0.1 + 0.9 * n / len(predictors) for n in (place, place + 1)))
            painter.save()
            painter.translate(column * step.width(), heading.height() + line * step.height())
            if ks:
                title = QRectF(0, 0, size.width(), _TITLE)
                painter.drawText(title, Qt.AlignmentFlag.AlignCenter, _title(predictor, done))
                painter.translate(0, _TITLE)
            painter.drawPicture(0, 0, axes)
            painter.translate(area.topLeft())
            _paint_plane(painter, replace(shown, predictor=predictor), dots, with_probe, done)
            painter.restore()

    lines = math.ceil((len(ks) or 1) / across)
    whole = heading + QSize(0, lines * step.height() - _GAP)
    return Figure(whole, _caption(plotted, bool(ks), with_probe), paint)


def _by_its_columns_alone(plotted: Plotted, progress: Progress) -> Plotted:
    """Where other columns decide, only such a model has regions that agree with the points."""
    kept = np.unique(plotted.cloud.columns)
    predictor = plotting.on_columns(plotted.predictor, kept, progress)
    columns = tuple(np.searchsorted(kept, plotted.cloud.columns).tolist())
    query = None if plotted.query is None else plotted.query[kept]
    view, cloud = plotted.view._replace(columns=columns), Cloud(predictor, columns)
    return Plotted(plotted.data, predictor, cloud, view, query)


def _title(predictor: Predictor, progress: Progress) -> str:
    title = f"k = {number(predictor.k)}"
    if (errors := plotting.training_and_left_out_errors(predictor, progress)) is None:
        return title
    is_amount = predictor.examples.is_amount
    training, left_out = (measure(each, 3) if is_amount else percent(each) for each in errors)
    text = tr("{k}: training error {training}, leave-one-out {left_out}")
    return text.format(k=title, training=training, left_out=left_out)


def _caption(plotted: Plotted, compares: bool, with_probe: bool) -> str:
    data, predictor, query = plotted.data, plotted.predictor, plotted.query
    alone = compares and not plotted.is_shaded
    settings = plotting.textbook_of(predictor) if alone else predictor.settings
    rows = [("k", number(predictor.k))] * (not compares) + wording.method_rows(settings)
    parts = [settings_sentence(data.title, len(data.examples), rows)]

    def listed(values: Floats, columns: Sequence[int]) -> str:
        named = ((data.features[c], values[c]) for c in columns[:_NAMED_COLUMNS])
        cells = [f"{feature.name} = {shown_value(feature, value, 4)}" for feature, value in named]
        return ", ".join(cells + ["…"] * (len(columns) > _NAMED_COLUMNS))

    others = [c for c in range(len(data.features)) if c not in plotted.cloud.columns]
    if alone:
        parts.append(tr("These answers use the plotted columns alone."))
    elif plotted.is_shaded and others:
        held = listed(plotted.cloud.typical if query is None else query, others)
        parts.append(tr("The answers shown are for {values}.").format(values=held))
    if with_probe and query is not None:
        place = listed(query, list(dict.fromkeys(plotted.cloud.columns)))
        parts.append(tr("× is at {values}.").format(values=place))
    if compares and (alone or not predictor.learned):
        if len(data.examples) > plotting.JUDGED_ROWS:
            parts.append(
                tr("Errors are from a sample of {n} rows.").format(n=number(plotting.JUDGED_ROWS))
            )
        if data.is_amount:
            parts.append(tr("Errors are RMSE."))
    if plotted.cloud.spread_out.any():
        parts.append(tr("Equal values are spread out a little."))
    return sentences(*parts)


def _paint_plane(
    painter: QPainter, plotted: Plotted, dots: Picture, with_probe: bool, progress: Progress
) -> None:
    predictor, cloud, view, query = plotted.predictor, plotted.cloud, plotted.view, plotted.query
    area = QRectF(0, 0, *view.pixels)

    def placed(points: Floats) -> list[QPointF]:
        shares = (points.T - view.low) / np.subtract(view.high, view.low)
        return [QPointF(x * area.width(), (1 - y) * area.height()) for x, y in shares.tolist()]

    painter.setClipRect(area)
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    shading = Picture(view)
    if plotted.is_shaded:
        held = cloud.typical if query is None else query
        fine = view._replace(pixels=(2 * view.pixels[0], 2 * view.pixels[1]))
        shading = plot_layers.shade(predictor, cloud, held, fine, _MILLISECONDS, progress)
    for rgba in (shading.rgba, dots.rgba):
        if rgba is not None:
            upright = np.ascontiguousarray(rgba[::-1])
            height, width, _ = upright.shape
            painter.drawImage(
                area, QImage(upright.data, width, height, QImage.Format.Format_RGBA8888)
            )
    rows = plot_layers.marked_rows(cloud)
    size = marker_size(len(rows), _LINE * (area.width() / _ALONE.width()) ** 0.5)
    labels = plot_layers.markers(cloud, rows).tolist()
    for centre, label in zip(placed(cloud.points[:, rows]), labels, strict=True):
        if area.contains(centre):
            paint_marker(painter, centre, size, label)
    if shading.curve is not None:
        painter.setPen(QPen(QColor(CURVE_COLOUR), 2))
        painter.drawPolyline(placed(shading.curve))
    if query is None or not with_probe:
        return
    answer = predictor.answer(query)
    probe = cloud.point_of(query, answer.value)
    (centre,), voters = placed(probe[:, None]), placed(cloud.points[:, answer.rows])
    painter.setPen(QPen(QColor(LIGHT.text), 0.8))
    for voter in voters if len(voters) <= MOST_LINES else ():
        painter.drawLine(centre, voter)
    if plotted.with_reach:
        painter.drawPolyline(placed(plotting.reach(predictor, answer, cloud, view, probe)))
    painter.setPen(QPen(QColor(LIGHT.text), 2.5))
    for arm in (QPointF(5, 5), QPointF(5, -5)):
        painter.drawLine(centre - arm, centre + arm)
