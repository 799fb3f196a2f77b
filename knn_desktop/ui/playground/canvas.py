"""The plane that points are painted on."""

from enum import StrEnum

import numpy as np
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QGuiApplication, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy

from knn_desktop.core import plotting
from knn_desktop.core.arrays import Floats
from knn_desktop.core.plotting import Cloud, View
from knn_desktop.core.point_sets import POINT_SETS, Pair
from knn_desktop.core.progress import Progress
from knn_desktop.messages import tr
from knn_desktop.ui.panels.plot_figure import Plotted
from knn_desktop.ui.panels.plot_layers import shade
from knn_desktop.ui.widgets.controls import delayed
from knn_desktop.ui.widgets.layouts import column
from knn_desktop.ui.widgets.panel import Deferred, Panel
from knn_desktop.ui.widgets.scatter import Picture, Scatter
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.derived import Derived
from knn_desktop.workspace.jobs import Policy
from knn_desktop.workspace.model import Explanation, Model
from knn_desktop.workspace.playground import PlaygroundController

# For the regions while something moves, and once it rests.
_QUICK_MILLISECONDS, _FINE_MILLISECONDS = 4, 150
# Points wait this long for their regions, so that one painting mostly shows both.
_WAIT_MILLISECONDS, _REST_MILLISECONDS = 30, 200
# In lines of text.
_GRIP, _ERASER, _SPRAY = 0.6, 1.2, 1.3
_SPRAYED = 3


class Tool(StrEnum):
    ADD = "add"
    SPRAY = "spray"
    ERASE = "erase"
    PROBE = "probe"


def tool_of(controller: PlaygroundController) -> Tool:
    return Tool(controller.view("tool", Tool.ADD.value, tuple(Tool)))


class Canvas(Panel):
    def __init__(self, controller: PlaygroundController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self._quick: Derived[tuple[Model, Picture]] = controller.derived(Policy.CATCH_UP)
        self._fine: Derived[tuple[Model, Picture]] = controller.derived()
        self._soon = delayed(self, _WAIT_MILLISECONDS, self._draw)
        self._rest = delayed(self, _REST_MILLISECONDS, self._use_pause)
        self._rng = np.random.default_rng()
        # The stroke under way: its tool, the point that it holds, and where it last acted.
        self._tool: Tool | None = None
        self._held: int | None = None
        self._last, self._before = QPointF(), controller.state
        # The model whose regions are on show.
        self.shaded: Model | None = None
        self._drawn: object = None
        self._marked: object = None

        self._plot = Deferred(self._build_plot)
        self._plot.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(column(self._plot))
        self.setAccessibleName(tr("Canvas"))
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.watch(lambda: (controller.state.start, controller.state.one_column), self._fit)
        self.watch(lambda: (controller.data.current, controller.settings), self._stir)
        self.watch(lambda: controller.model.last, self._want_regions)
        self.watch(lambda: self._quick.last, self._show_regions)
        self.watch(lambda: self._fine.current, self._show_regions)
        self.watch(lambda: (controller.explanation, controller.probe), self._follow_probe)

    @property
    def scatter(self) -> Scatter:
        return self._plot.content  # type: ignore[no-any-return]

    @property
    def view(self) -> View:
        return self.scatter.view_of((0, 0 if self._controller.state.one_column else 1))

    def position_of(self, point: Pair) -> QPointF:
        """Where a point of the plane is on this widget."""
        return self.scatter.getViewBox().mapViewToScene(QPointF(*point))  # type: ignore[no-any-return]

    def plotted(self) -> Plotted | None:
        if (found := self._controller.explanation) is None:
            return None
        model, equal_axes = found.model, POINT_SETS[self._controller.state.start].equal_axes
        assert isinstance(model.data, TableData)
        (low, high), cloud = self._extent(), _cloud(model)
        view = self.view._replace(low=tuple(low), high=tuple(high))
        return Plotted(
            model.data, model.predictor, cloud, view, found.query, True, equal_axes, True
        )

    def minimumSizeHint(self) -> QSize:
        """Not in lines of text: large text must not push it off the screen."""
        return QSize(160, 120)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._rest.start()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        controller, at = self._controller, event.position()
        self._tool, self._held = tool_of(controller), None
        self._last, self._before = at, controller.state
        if event.button() != Qt.MouseButton.LeftButton:
            self._tool = Tool.PROBE
        if self._tool is not Tool.ADD:
            self._use(at)
        elif (gripped := self._gripped(at)) is not None:
            self._held = gripped
        else:
            count = len(controller.state.placed)
            controller.add([self._point_at(at)])
            self._held = count

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self._tool is None:
            grips = tool_of(self._controller) is Tool.ADD and self._gripped(at) is not None
            self.setCursor(Qt.CursorShape.OpenHandCursor if grips else Qt.CursorShape.CrossCursor)
            return
        least = self.fontMetrics().height() if self._tool is Tool.SPRAY else 4 * self._is_unchanged
        if (at - self._last).manhattanLength() >= least:
            self._last = at
            self._use(at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        # A click adds a point even on top of another; only a drag moves that one.
        if self._tool is Tool.ADD and self._is_unchanged:
            self._controller.add([self._point_at(event.position())])
        self._tool = None

    @property
    def _is_unchanged(self) -> bool:
        """By this stroke, which is undone as a whole."""
        state = self._controller.state
        return state.points is self._before.points and state.query is self._before.query

    def _use(self, at: QPointF) -> None:
        controller, line, first = self._controller, self.fontMetrics().height(), self._is_unchanged
        if self._tool is Tool.SPRAY:
            offsets = self._rng.normal(0, _SPRAY * line, (_SPRAYED, 2)).tolist()
            controller.add([self._point_at(at + QPointF(*each)) for each in offsets], first)
        elif self._tool is Tool.ERASE:
            if near := np.flatnonzero(
                self._lines_from(at, controller.shown_points) < _ERASER
            ).tolist():
                controller.erase(near, first)
        elif self._held is None or self._held < 0:
            controller.move_probe(self._point_at(at))
        else:
            controller.move(self._held, self._point_at(at), first)

    def _gripped(self, at: QPointF) -> int | None:
        """The place of the point under the pointer, or -1 for the probe."""
        points = np.column_stack([self._probe(), self._controller.shown_points])
        lines = self._lines_from(at, points)
        return int(lines.argmin()) - 1 if lines.min() < _GRIP else None

    def _lines_from(self, at: QPointF, points: Floats) -> Floats:
        view = self.view
        scale = (
            np.divide(view.pixels, np.subtract(view.high, view.low)) / self.fontMetrics().height()
        )
        return np.hypot(*((points.T - self._point_at(at)) * scale).T)  # type: ignore[no-any-return]

    def _point_at(self, at: QPointF) -> Pair:
        view, point = self.view, self.scatter.getViewBox().mapSceneToView(at)
        x, y = np.clip([point.x(), point.y()], view.low, view.high).tolist()
        return plotting.rounded(view, (x, y))

    def _build_plot(self) -> Scatter:
        scatter = Scatter()
        scatter.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        scatter.getViewBox().sigResized.connect(self._fit)
        return scatter

    def _extent(self) -> tuple[Floats, Floats]:
        """The corners of the starting set's plane and of whatever lies beyond it."""
        controller, plane = self._controller, POINT_SETS[self._controller.state.start]
        held = np.column_stack([plane.low, plane.high, controller.probe, controller.shown_points])
        margin = 0.02 * np.ptp(held, axis=1)
        return held.min(axis=1) - margin, held.max(axis=1) + margin

    def _fit(self, _: object = None) -> None:
        if self._plot.content is None:
            return
        (low, high), pixels = self._extent(), np.array(self.view.pixels)
        sides = high - low
        if POINT_SETS[self._controller.state.start].equal_axes:
            sides = pixels * (sides / pixels).max()
        across, up = zip((low + high - sides) / 2, (low + high + sides) / 2, strict=True)
        self.scatter.setRange(xRange=across, yRange=up, padding=0)
        self._drawn = None
        self._want_regions()
        self._soon.start()

    def _stir(self, _: object) -> None:
        self._rest.start()
        if not self._soon.isActive():
            self._soon.start()

    def _use_pause(self) -> None:
        if not self.isVisible():
            return
        self._fine.want(_regions, self._controller.model.last, self.view, _FINE_MILLISECONDS)
        # A test would hold up the drag that may yet go on.
        if self._tool or QGuiApplication.mouseButtons():
            self._rest.start()
        else:
            self._controller.rest()

    def _want_regions(self, _: object = None) -> None:
        model = self._controller.model.last
        self._quick.want(_regions, model, self.view, _QUICK_MILLISECONDS)
        self._fine.want(_regions, model, self.view, _FINE_MILLISECONDS, start=False)
        self._rest.start()
        if model is None:
            self._quick.forget()
            self.shaded = None
            self.scatter.show_shading(None)

    def _show_regions(self, found: tuple[Model, Picture] | None) -> None:
        if found := found and (self._fine.current or found):
            self.shaded = found[0]
            self.scatter.show_shading(found[1])
            self._draw()

    def _follow_probe(self, _: object) -> None:
        if not self._quick.busy and not self._controller.model.busy:
            self._draw()

    def _probe(self) -> Floats:
        """With one column, it sits on the curve."""
        (x, y), found = self._controller.probe, self._controller.explanation
        return np.array(
            [x, y if found is None or found.answer.value is None else found.answer.value]
        )

    def _draw(self) -> None:
        if self._plot.content is None:
            return
        self._soon.stop()
        data, points, view = self._controller.data.current, self._controller.shown_points, self.view
        if data is not self._drawn or data is None:
            self._drawn = data
            labels = data.examples.labels if data else np.empty(0, np.int64)
            self.scatter.show_rows(points, labels)
            if self._tool is None and ((view.low > points.T) | (view.high < points.T)).any():
                self._fit()
        found = self._controller.explanation
        if (marked := (found, self._controller.probe, view)) != self._marked:
            self._marked = marked
            self._mark(found)

    def _mark(self, found: Explanation | None) -> None:
        self.scatter.show_marks(found is not None)
        if found:
            predictor, voters, probe = found.model.predictor, found.answer.rows, self._probe()
            cloud = _cloud(found.model)
            self.scatter.mark(probe, cloud.points[:, voters], cloud.labels[voters])
            outline = plotting.reach(predictor, found.answer, cloud, self.view, probe)
            self.scatter.reach.setData(*outline)


def _cloud(model: Model) -> Cloud:
    return Cloud(model.predictor, (0, 0 if model.data.is_amount else 1))


def _regions(
    model: Model, view: View, milliseconds: int, progress: Progress
) -> tuple[Model, Picture]:
    cloud = _cloud(model)
    view = view._replace(columns=cloud.columns)
    return model, shade(model.predictor, cloud, cloud.typical, view, milliseconds, progress)
