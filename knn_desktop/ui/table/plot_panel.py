"""The plot of two columns: its points, its class regions, and moving the query on it."""

from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QCursor, QGuiApplication, QImage, QShowEvent
from PySide6.QtWidgets import QToolTip, QWidget

from knn_desktop.core import plotting
from knn_desktop.core.arrays import Array, Ints
from knn_desktop.core.plotting import Cloud, View
from knn_desktop.core.progress import Progress
from knn_desktop.messages import tr
from knn_desktop.readers.tables.cells.meaning import PERCENT
from knn_desktop.readers.tables.features import shown_value
from knn_desktop.ui.files import Saver
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.layouts import column, holder, row
from knn_desktop.ui.markers import coloured
from knn_desktop.ui.snapshots import picture_of
from knn_desktop.ui.table.legend import Legend
from knn_desktop.ui.table.rows import row_cells
from knn_desktop.ui.table.scatter import Scatter
from knn_desktop.ui.table.verdict import Verdict
from knn_desktop.ui.widgets import Chooser, Elided, button, delayed, label, tooltip
from knn_desktop.workspace.dataset import TableData

# Beyond this, drawing a marker a row would stall the window, and the worker paints dots instead.
MOST_MARKERS = 2_000
DOT_PIXELS, HOVER_DOTS, HOVER_COLUMNS, NAMED_TICKS = 3, 3, 14, 12


class PlotPanel(QWidget):
    query_moved = Signal(object)

    def __init__(self, saver: Saver) -> None:
        super().__init__()
        self._data: TableData | None = None
        self._verdict: Verdict | None = None
        self._cloud: Cloud | None = None
        self._raster: tuple[Ints, View] | None = None
        self._shaded: object = None
        self._stretched = False
        self._points, self._dots, self._regions = Channel(self), Channel(self), Channel(self)
        self._soon = delayed(self, 60, self._refresh)

        self.across, self.up = (
            Chooser(tr("Column along the bottom")),
            Chooser(tr("Column up the side")),
        )
        self.scatter, self._legend, self.caption = (
            Scatter(),
            Legend(),
            label(role="caption", wrap=True),
        )
        self._figure = holder(column(self._legend, (self.scatter, 1), gap=2))
        fit = button(tr("Show all"), self._fit, "link")
        fit.setToolTip(tr("Show all the rows again, after zooming with the wheel"))
        save = button(tr("Save…"), lambda: saver.save_picture("plot.png", self._picture()), "link")
        controls = row(Elided("x"), (self.across, 1), Elided("y"), (self.up, 1), fit, save, gap=6)
        self.setLayout(column(controls, (self._figure, 1), self.caption, gap=3))

        save.setToolTip(tr("Save the plot as a PNG picture"))
        self.across.currentIndexChanged.connect(self._load_points)
        self.up.currentIndexChanged.connect(self._load_points)
        self.scatter.pressed.connect(self._move_query)
        self.scatter.hovered.connect(self._describe)
        box = self.scatter.getViewBox()
        box.sigRangeChanged.connect(self._view_changed)
        box.sigResized.connect(self._view_changed)

    @property
    def columns(self) -> tuple[int, int]:
        return self.across.currentIndex(), self.up.currentIndex()

    def show_data(self, data: TableData, columns: tuple[int, int]) -> None:
        self._data, self._verdict = data, None
        for chooser, chosen in zip((self.across, self.up), columns, strict=True):
            chooser.offer((feature.name, n) for n, feature in enumerate(data.features))
            chooser.show_value(chosen)
        self._legend.show_names([data.friendly(name) for name in data.examples.classes])
        self._load_points()

    def show_verdict(self, verdict: Verdict) -> None:
        last, self._verdict = self._verdict, verdict
        self.scatter.show_marks(True)
        if last is None:
            self._load_points()
        elif self._cloud:
            self._mark()
            view, query = self.scatter.view_of(self.columns), self._query_point()
            outside = bool(((query < view.low) | (query > view.high)).any())
            # A view that was stretched for one far query goes back with the next, but not mid-drag.
            if outside or (self._stretched and not QGuiApplication.mouseButtons()):
                self._fit()
            self._soon.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._soon.start()

    def _picture(self) -> QImage:
        """The plot, captioned with the values that its shading holds fixed."""
        if (verdict := self._verdict) is None:
            return picture_of(self._figure)
        pairs = zip(verdict.data.features, verdict.working.query, strict=True)
        values = [f"{feature.name} = {shown_value(feature, value, 6)}" for feature, value in pairs]
        listed = ", ".join(values[:HOVER_COLUMNS] + ["…"] * (len(values) > HOVER_COLUMNS))
        caption = tr("Shading: the answer for × moved there. ×: {values}").format(values=listed)
        return picture_of(self._figure, caption)

    def _load_points(self) -> None:
        self._cloud = self._raster = self._shaded = None
        for channel in (self._points, self._dots, self._regions):
            channel.cancel()
        self.scatter.regions.clear()
        self.scatter.dots.clear()
        if verdict := self._verdict:
            columns = self.columns
            self._points.run(lambda _: Cloud(verdict.model.classifier, columns), self._show_points)

    def _show_points(self, cloud: Cloud) -> None:
        assert self._data is not None
        self._cloud = cloud
        marked = cloud.order if self._has_markers() else cloud.order[:0]
        self.scatter.show_rows(cloud.points[:, marked], cloud.labels[marked])
        features = [self._data.features[position] for position in cloud.columns]
        self.scatter.name_axes(*(feature.name for feature in features))
        for axis, feature, low, high in zip(
            self.scatter.axes, features, cloud.low, cloud.high, strict=True
        ):
            axis.in_percent = feature.unit == PERCENT
            if feature.categories is None and not feature.is_date:
                axis.setTicks(None)
            else:
                ticks = np.unique(
                    np.linspace(low, high, 4 if feature.is_date else NAMED_TICKS).round() + 0.0
                )
                axis.setTicks([[(tick, feature.show(tick)[:14] or "–") for tick in ticks.tolist()]])
        sentences = [tr("Click to move ×. Shading shows its answer anywhere.")]
        if len(self._data.features) > 2:
            sentences.append(tr("Other columns stay as typed."))
        if cloud.spread_out.any():
            sentences.append(tr("Equal values are spread out a little."))
        self.caption.setText(" ".join(sentences))
        self._mark()
        self._fit()
        self._soon.start()

    def _has_markers(self) -> bool:
        return self._cloud is not None and len(self._cloud.labels) <= MOST_MARKERS

    def _query_point(self) -> Array:
        assert self._verdict is not None
        return self._verdict.working.query[list(self.columns)]

    def _mark(self) -> None:
        assert self._verdict is not None
        assert self._cloud is not None
        rows = self._verdict.answer.rows
        self.scatter.mark(
            self._query_point(), self._cloud.points[:, rows], self._cloud.labels[rows]
        )

    def _fit(self) -> None:
        if self._cloud:
            query = self._query_point()
            across, up = zip(
                np.minimum(self._cloud.low, query), np.maximum(self._cloud.high, query), strict=True
            )
            self._stretched = bool(((query < self._cloud.low) | (query > self._cloud.high)).any())
            self.scatter.setRange(xRange=across, yRange=up, padding=0.07)

    def _view_changed(self) -> None:
        self._soon.start()

    def _refresh(self) -> None:
        """Paint the dots and the regions again, if what they depend on has changed."""
        if not (self._verdict and self._cloud and self.isVisible()):
            return
        view, classifier = self.scatter.view_of(self.columns), self._verdict.model.classifier
        if self._raster is None or self._raster[1] != view:
            self._dots.run(partial(_paint_dots, self._cloud, view), partial(self._show_dots, view))
        query = self._verdict.working.query
        wanted = view, classifier, np.delete(query, self.columns).tobytes()
        if wanted != self._shaded:
            self._shaded = wanted
            self._regions.run(
                lambda progress: coloured(
                    plotting.class_regions(classifier, query, view, progress), 44
                ),
                lambda rgba: self.scatter.show_picture(self.scatter.regions, rgba, view),
            )

    def _show_dots(self, view: View, painted: tuple[Ints, Array]) -> None:
        self._raster = painted[0], view
        if not self._has_markers():
            self.scatter.show_picture(self.scatter.dots, painted[1], view)

    def _move_query(self, x: float, y: float) -> None:
        if self._verdict and self._cloud:
            view = self.scatter.view_of(self.columns)
            classifier, query = self._verdict.model.classifier, self._verdict.query
            self.query_moved.emit(plotting.moved_query(classifier, query, view, (x, y)))

    def _describe(self, x: float, y: float) -> None:
        found = self._raster and plotting.row_near(*self._raster, (x, y), HOVER_DOTS)
        if found is None or self._data is None:
            QToolTip.hideText()
            return
        cells = row_cells(self._data, range(found, found + 1))
        lines = [
            f"{name}: {cells.text(0, n)}" for n, name in enumerate(cells.headers[:HOVER_COLUMNS])
        ]
        QToolTip.showText(QCursor.pos(), tooltip("\n".join(lines)), self.scatter)


def _paint_dots(cloud: Cloud, view: View, progress: Progress) -> tuple[Ints, Array]:
    raster = cloud.rasterised(view, DOT_PIXELS)
    return raster, coloured(cloud.classes_in(raster), 230)
