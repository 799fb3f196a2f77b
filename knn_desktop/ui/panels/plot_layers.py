"""The layers of a table's plot, the same on screen and in a saved figure."""

from knn_desktop.core import plotting
from knn_desktop.core.arrays import Floats
from knn_desktop.core.plotting import Cloud, View
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.progress import Progress
from knn_desktop.ui.widgets.markers import coloured
from knn_desktop.ui.widgets.scatter import Picture


def shade(
    predictor: Predictor,
    cloud: Cloud,
    query: Floats,
    view: View,
    milliseconds: float,
    progress: Progress,
) -> Picture:
    """The answer all over the view, as finely as about that time allows."""
    queries, is_amount = (
        plotting.affordable_queries(predictor, milliseconds),
        cloud.steps is not None,
    )
    if cloud.is_curve:
        return Picture(view, curve=plotting.curve(predictor, query, view, queries, progress))
    labels = plotting.regions(predictor, cloud, query, view, queries, progress)
    return Picture(view, coloured(labels, 70 if is_amount else 48, is_amount))
