"""The layers of a table's plot, the same on screen and in a saved figure."""

import numpy as np

from knn_desktop.core import plotting
from knn_desktop.core.arrays import Floats, Ints
from knn_desktop.core.plotting import SHADES, Cloud, View
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.progress import Progress
from knn_desktop.readers.tables.cells.meaning import PERCENT
from knn_desktop.ui.widgets.legend import Legend
from knn_desktop.ui.widgets.markers import FIRST_SHADE, coloured
from knn_desktop.ui.widgets.plots import Plot
from knn_desktop.ui.widgets.scatter import Picture
from knn_desktop.workspace.dataset import TableData

# Beyond this, drawing a marker a row would stall the window, and a worker paints dots instead.
MOST_MARKERS = 2_000
_NAMED_TICKS, _NAMED_SHADES, _TICK_LETTERS, _SHORT_NAME = 12, 5, 16, 3


def marked_rows(cloud: Cloud) -> Ints:
    return cloud.order if len(cloud.order) <= MOST_MARKERS else cloud.order[:0]


def markers(cloud: Cloud, rows: Ints) -> Ints:
    return cloud.labels[rows] + (0 if cloud.steps is None else FIRST_SHADE)


def dots(cloud: Cloud, view: View, progress: Progress) -> Picture:
    raster = cloud.rasterised(view, progress)
    if len(marked_rows(cloud)):
        return Picture(view, None, raster)
    return Picture(view, coloured(cloud.labels_in(raster), 225, cloud.steps is not None), raster)


def shade(
    predictor: Predictor,
    cloud: Cloud,
    query: Floats,
    view: View,
    milliseconds: float,
    progress: Progress,
) -> Picture:
    """The answer all over the view, as finely as about that time allows."""
    queries = plotting.affordable_queries(predictor, milliseconds)
    if cloud.is_curve:
        return Picture(view, curve=plotting.curve(predictor, query, view, queries, progress))
    labels = plotting.regions(predictor, cloud, query, view, queries, progress)
    is_amount = cloud.steps is not None
    return Picture(view, coloured(labels, 70 if is_amount else 48, is_amount))


def fill_legend(legend: Legend, cloud: Cloud, data: TableData) -> None:
    target = _cut(data.rows.target.name, _TICK_LETTERS - _SHORT_NAME)
    if cloud.steps is None:
        names = [data.friendly(name) for name in data.examples.classes]
        # "Yes" or "1" says nothing by itself.
        if len(names) == 2 and all(len(name) <= _SHORT_NAME for name in names):
            names = [f"{target}: {name}" for name in names]
        legend.show_names(names)
    else:
        step = (SHADES - 1) // (_NAMED_SHADES - 1)
        names = [data.show_amount(amount) for amount in cloud.steps[::step].tolist()]
        names[-1] += f"   {target}"
        legend.show_names(names, range(FIRST_SHADE, FIRST_SHADE + SHADES, step))


def name_axes(plot: Plot, cloud: Cloud, data: TableData) -> None:
    across, up = (data.features[place] for place in cloud.columns)
    features = across, data.rows.target if cloud.is_curve else up
    plot.name_axes(*(feature.name for feature in features))
    for side, (axis, feature) in enumerate(zip(plot.axes, features, strict=True)):
        axis.in_percent = feature.unit == PERCENT
        if feature.is_date or cloud.spread_out[side]:
            places = np.linspace(
                cloud.low[side], cloud.high[side], 4 if feature.is_date else _NAMED_TICKS
            )
            whole = np.unique(places.round() + 0.0).tolist()
            axis.setTicks([[(at, _cut(feature.show(at) or "–", _TICK_LETTERS)) for at in whole]])
        else:
            axis.setTicks(None)


def _cut(name: str, letters: int) -> str:
    return name if len(name) <= letters else name[: letters - 1] + "…"
