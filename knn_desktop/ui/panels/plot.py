"""The plot of two columns: its points, its shading, and moving the query on it."""

from typing import Any

import numpy as np
from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QToolTip

from knn_desktop.core import plotting
from knn_desktop.core.arrays import Floats
from knn_desktop.core.plotting import Cloud, View
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.progress import Progress
from knn_desktop.messages import sentences, tr
from knn_desktop.ui.panels import plot_layers, rows
from knn_desktop.ui.panels.plot_figure import Plotted
from knn_desktop.ui.panels.plot_saving import PlotSaving
from knn_desktop.ui.widgets.controls import (
    Chooser,
    Elided,
    button,
    delayed,
    label,
    menu_button,
    tooltip,
)
from knn_desktop.ui.widgets.layouts import column, row
from knn_desktop.ui.widgets.legend import Legend
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.scatter import Picture, Scatter
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.derived import Derived
from knn_desktop.workspace.model import Explanation
from knn_desktop.workspace.table_controller import TableController

HOVER_PIXELS, HOVER_COLUMNS, SHADING_MILLISECONDS = 6, 14, 120


class PlotPanel(Panel):
    def __init__(
        self,
        controller: TableController[Any],
        with_query: bool = True,
        always_shaded: bool = False,
        bare: bool = False,
    ) -> None:
        """Unless `always_shaded`, there is no shading where other columns decide.

        A `bare` plot has no links and no caption.
        """
        super().__init__(controller.shared)
        self._controller, self._with_query, self._always = controller, with_query, always_shaded
        self._cloud: Derived[Cloud] = controller.derived()
        self._dots: Derived[Picture] = controller.derived()
        self._shading: Derived[Picture] = controller.derived()
        self._stretched = False
        self._soon = delayed(self, 60, self._want_pictures)

        self.across = Chooser(tr("Column along the bottom"))
        self.up = Chooser(tr("Column up the side"))
        self.scatter, self._legend = Scatter(), Legend()
        self.caption = label(role="caption", wrap=True)
        fit = button(tr("Show all"), self._fit, "link")
        fit.setToolTip(tr("Show all the rows again, after zooming with the wheel"))
        save = menu_button(tr("Save"))
        self.saving = PlotSaving(save.menu(), controller, self._plotted)
        controls = row(Elided("x"), (self.across, 1), Elided("y"), (self.up, 1), fit, save, gap=6)
        self.setLayout(column(controls, self._legend, (self.scatter, 1), self.caption, gap=3))
        for extra in (fit, save, self.caption):
            extra.setVisible(not bare)

        self.across.on_choice(lambda key: controller.look(across=key))
        self.up.on_choice(lambda key: controller.look(up=key))
        self.scatter.pressed.connect(self._move_query)
        self.scatter.hovered.connect(self._describe)
        box = self.scatter.getViewBox()
        box.sigRangeChanged.connect(lambda: self._soon.start())
        box.sigResized.connect(lambda: self._soon.start())
        self.watch(lambda: controller.data.current, self._offer_columns)
        self.watch(self._wanted_cloud, lambda wanted: self._want_cloud(*wanted))
        self.watch(lambda: self._cloud.current, self._show_cloud)
        self.watch(lambda: (self._found(), self._cloud.current), self._mark)
        self.watch(lambda: controller.model.current, lambda _: self._soon.start())
        self.watch(lambda: self._dots.last, self.scatter.show_dots)
        self.watch(lambda: self._shading.last, self._show_shading)

    def _found(self) -> Explanation | None:
        found, data = self._controller.explanation, self._controller.data.current
        return found if self._with_query and found and found.model.data is data else None

    def _offer_columns(self, data: TableData | None) -> None:
        columns = range(len(data.features)) if data else ()
        for chooser in (self.across, self.up):
            chooser.offer(
                (data.features[n].name, self._controller.key(data, n)) for n in columns if data
            )

    def _wanted_cloud(self) -> tuple[TableData | None, tuple[int, int] | None]:
        controller = self._controller
        return controller.data.current, self._columns()

    def _columns(self) -> tuple[int, int] | None:
        controller = self._controller
        if (telling := controller.telling.current) is None:
            return None
        keys = self.across.values
        across, up = (
            keys.index(controller.view(side, keys[usual], keys))
            for side, usual in zip(("across", "up"), telling, strict=True)
        )
        return across, up

    def _want_cloud(self, data: TableData | None, columns: tuple[int, int] | None) -> None:
        model = self._controller.model.last
        for picture in (self._dots, self._shading):
            picture.forget()
        if model and columns:
            for chooser, place in zip((self.across, self.up), columns, strict=True):
                chooser.show_value(chooser.values[place])
        predictor: Any = model and model.predictor
        self._cloud.want(
            lambda _, pair, progress: Cloud(predictor, pair), columns and data, columns
        )

    def _show_cloud(self, cloud: Cloud | None) -> None:
        data = self._controller.data.current
        if cloud is None or data is None:
            self.scatter.show_rows(np.empty((2, 0)), np.empty(0, np.int64))
            return
        marked = plot_layers.marked_rows(cloud)
        self.scatter.show_rows(cloud.points[:, marked], plot_layers.markers(cloud, marked))
        plot_layers.fill_legend(self._legend, cloud, data)
        plot_layers.name_axes(self.scatter, cloud, data)
        self._fit()
        self._soon.start()

    def _query_point(self) -> Floats | None:
        found, cloud = self._found(), self._cloud.current
        return (
            None
            if found is None or cloud is None
            else cloud.point_of(found.query, found.answer.value)
        )

    def _mark(self, _: object) -> None:
        found, cloud, query = self._found(), self._cloud.current, self._query_point()
        self.scatter.show_marks(query is not None)
        if found and cloud and query is not None:
            voters = found.answer.rows
            self.scatter.mark(query, cloud.points[:, voters], plot_layers.markers(cloud, voters))
            view = self.scatter.view_of(cloud.columns)
            outside = bool(((query < view.low) | (query > view.high)).any())
            # A view that was stretched for one far query goes back with the next, but not mid-drag.
            if outside or (self._stretched and not QGuiApplication.mouseButtons()):
                self._fit()
            self._soon.start()

    def _fit(self) -> None:
        if cloud := self._cloud.current:
            query = self._query_point()
            query = cloud.low if query is None else query
            across, up = zip(
                np.minimum(cloud.low, query), np.maximum(cloud.high, query), strict=True
            )
            self._stretched = bool(((query < cloud.low) | (query > cloud.high)).any())
            self.scatter.setRange(xRange=across, yRange=up, padding=0.07)

    def _want_pictures(self) -> None:
        cloud, found, model = self._cloud.current, self._found(), self._controller.model.current
        if cloud is None or not self.isVisible():
            return
        view = self.scatter.view_of(cloud.columns)
        self._dots.want(plot_layers.dots, cloud, view)
        if model := found.model if found else model:
            held = (cloud.typical if found is None else found.query).copy()
            held[list(cloud.columns)] = 0
            self._shading.want(_shade, model.predictor, cloud, held.tobytes(), view, self._always)

    def _show_shading(self, shading: Picture | None) -> None:
        self.scatter.show_shading(shading)
        if (cloud := self._cloud.current) and shading:
            self.caption.setText(self._captioned(cloud, not shading.is_blank))

    def _captioned(self, cloud: Cloud, shaded: bool) -> str:
        parts = [tr("Click to move ×.")] if self._with_query else []
        if cloud.is_curve:
            parts += [tr("The line shows the answer anywhere.")] * shaded
        elif not shaded:
            parts.append(tr("No shading, because other columns decide too."))
        elif len(cloud.typical) <= 2:
            parts.append(tr("Shading shows the answer anywhere."))
        elif self._with_query:
            parts.append(tr("Shading shows its answer anywhere, with other columns as typed."))
        else:
            parts.append(tr("Shading shows the answer where other columns are typical."))
        if cloud.spread_out.any():
            parts.append(tr("Equal values are spread out a little."))
        return sentences(*parts)

    def _plotted(self) -> Plotted | None:
        cloud, found, shading = self._cloud.current, self._found(), self._shading.last
        model = found.model if found else self._controller.model.current
        if not (cloud and model and shading and isinstance(model.data, TableData)):
            return None
        view, query = self.scatter.view_of(cloud.columns), found.query if found else None
        return Plotted(model.data, model.predictor, cloud, view, query, not shading.is_blank)

    def _move_query(self, x: float, y: float) -> None:
        if self._with_query and (cloud := self._cloud.current):
            self._controller.move_query(
                cloud.values_at(self.scatter.view_of(cloud.columns), (x, y))
            )

    def _describe(self, x: float, y: float) -> None:
        dots, data = self._dots.last, self._controller.data.current
        found = None
        if dots and dots.rows is not None:
            found = plotting.row_near(dots.rows, dots.view, (x, y), HOVER_PIXELS)
        if found is None or data is None:
            QToolTip.hideText()
            return
        cells = rows.whole_rows(data, np.array([found]))
        named = enumerate(cells.headers[:HOVER_COLUMNS])
        lines = "\n".join(f"{name}: {cells.text(0, n)}" for n, name in named)
        QToolTip.showText(QCursor.pos(), tooltip(lines), self.scatter)


def _shade(
    predictor: Predictor, cloud: Cloud, held: bytes, view: View, always: bool, progress: Progress
) -> Picture:
    query = np.frombuffer(held)
    if not (always or plotting.columns_decide(predictor, query, view.columns, progress)):
        return Picture(view)
    return plot_layers.shade(predictor, cloud, query, view, SHADING_MILLISECONDS, progress)
