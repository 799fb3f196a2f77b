"""Points that the user paints, and a probe among them."""

import dataclasses
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from knn_desktop.core.arrays import Floats
from knn_desktop.core.point_sets import POINT_SETS, Pair
from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import Metric, Scale, Settings, Split
from knn_desktop.messages import Message, number
from knn_desktop.storage.saving import replacing
from knn_desktop.workspace import saved_work
from knn_desktop.workspace.dataset import Source, TableData
from knn_desktop.workspace.jobs import Policy
from knn_desktop.workspace.model import Explanation, Model, ask
from knn_desktop.workspace.playground_state import (
    CLASSES,
    MOST_POINTS,
    PlaygroundState,
    Point,
    starting_state,
)
from knn_desktop.workspace.playground_table import as_csv, roles, table_of
from knn_desktop.workspace.shared import Shared
from knn_desktop.workspace.state import Cell
from knn_desktop.workspace.table_controller import TableController
from knn_desktop.workspace.testing import revisit


class PlaygroundController(TableController[PlaygroundState]):
    def __init__(self, shared: Shared, state: PlaygroundState) -> None:
        super().__init__(shared, state)
        # So that models keep coming while a point is dragged.
        self.model = self.derived(Policy.CATCH_UP)
        self._tabled: object = None
        self._rested: object = None

    @property
    def settings(self) -> Settings:
        state = self.state
        settings = state.settings or Settings(POINT_SETS[state.start].k, scale=Scale.NONE)
        most = len(state.placed) or 1
        return dataclasses.replace(settings, k=most) if (settings.k or 0) > most else settings

    @property
    def label(self) -> int:
        """The class of new points."""
        return self.view("class", 0, range(len(CLASSES)))

    @property
    def probe(self) -> Pair:
        x, y = (float(self.state.query.get(name) or 0) for name in "xy")
        return x, y

    @property
    def shown_points(self) -> Floats:
        """A row of x and a row of y. Noise moves an amount away from where it was put."""
        if (data := self.data.current) is None:
            return np.empty((2, 0))
        values = data.rows.values
        return np.stack([values[:, 0], data.rows.labels if data.is_amount else values[:, 1]])

    def rest(self) -> None:
        """The user has paused, so there is time for a test."""
        self._rested = self.data.current, self.settings
        self.update()

    def adjust(self, **settings: Any) -> None:
        """A k that is lowered for want of points comes back with them."""
        asked = self.state.settings.k if self.state.settings else POINT_SETS[self.state.start].k
        super().adjust(**{"k": asked} | settings)

    def choose_metric(self, metric: Metric) -> None:
        self.adjust(metric=metric)

    def add(self, places: Iterable[Pair], undoable: bool = True) -> None:
        points, wanted = self.state.placed, list(places)
        taken = {point.seed for point in points}
        seeds = (seed for seed in range(MOST_POINTS) if seed not in taken)
        new = [Point(*at, self.label, seed) for at, seed in zip(wanted, seeds, strict=False)]
        if len(new) < len(wanted):
            self.shared.tell(Message("There is room for {n} points.", n=number(MOST_POINTS)))
        if new:
            self.change(undoable, points=(*points, *new))

    def move(self, place: int, to: Pair, undoable: bool = True) -> None:
        points = list(self.state.placed)
        if place < len(points):
            lift = float(self.shown_points[1, place]) - points[place].y
            points[place] = points[place]._replace(x=to[0], y=round(to[1] - lift, 9))
            self.change(undoable, points=tuple(points))

    def erase(self, places: Collection[int], undoable: bool = True) -> None:
        kept = (point for place, point in enumerate(self.state.placed) if place not in places)
        self.change(undoable, points=tuple(kept))

    def move_probe(self, to: Pair) -> None:
        self.change(query={"x": to[0], "y": to[1]})

    def clear(self) -> None:
        if self.state.placed:
            self._start_afresh(points=())

    def start_with(self, name: str) -> None:
        fresh = starting_state(name)
        fields = ("start", "points", "one_column", "noise", "useless", "query", "settings")
        self._start_afresh(**{field: getattr(fresh, field) for field in fields})

    def as_source(self) -> Source | None:
        data = self.data.current
        return Source("", pasted=as_csv(data)) if data else None

    def export(self, path: Path) -> None:
        def write(path: Path, progress: Progress) -> None:
            with replacing(path) as stream:
                stream.write(text.encode())

        if data := self.data.current:
            text = as_csv(data)
            self.shared.export(path, write)

    def save(self, path: Path) -> None:
        """The points go in as a table too, for the command line."""
        state = replace(self.state, points=self.state.placed, settings=self.settings, source=None)
        data, test = self.data.current, self.test_set.current
        if data and (source := self.as_source()):
            state, data = replace(state, columns=roles(data)), TableData(source, data.rows)
        self.shared.export(
            path, lambda path, progress: saved_work.save(path, state, data, test, progress)
        )

    def _start_afresh(self, **fields: Any) -> None:
        self.put_aside()
        self.test.forget()
        self.result.forget()
        self.change(undoable=True, **fields)

    def _load(self) -> None:
        """At once, since it is quick, and the next move of the mouse may depend on it."""
        state = self.state
        tabled = state.placed, state.start, state.one_column, state.noise, state.useless
        if not state.placed:
            for result in (self.data, self.model, self.test, self.result):
                result.forget()
        elif tabled != self._tabled or self.data.current is None:
            self._tabled, data = tabled, table_of(state)
            self.data.adopt(tabled, data)
            self.data.want(lambda *_: data, tabled)
        self._want_test_set(self.data.current, state.test_source)

    def _want_answer(self) -> None:
        """By the latest model there is, or no answer would come until a drag had ended."""
        if self.model.last is None:
            self.answer.forget()
        elif self.case:
            self.answer.want(revisit, *self.case)
        else:
            self.answer.want(self._ask, self.model.last, self._query())

    def _ask(
        self, model: Model, query: tuple[int | None, dict[str, Cell]], progress: Progress
    ) -> Explanation:
        data, scaling = model.data, model.predictor.scaling
        assert isinstance(data, TableData)
        assert scaling is not None
        pairs = zip(data.features, scaling.fill.tolist(), strict=True)
        values = [query[1].get(feature.name, typical) for feature, typical in pairs]
        # That the probe lies beyond the points can be seen.
        return dataclasses.replace(ask(model, np.array(values, np.float64)), remarks=[])

    def _tests_unasked(self, data: TableData) -> bool:
        enough = len(data.examples) >= Split().folds and np.ptp(data.examples.targets) > 0
        return bool(enough) and self._rested == (data, self.settings)

    def _want_more(self) -> None:
        self.effects.want(lambda *_: None, self.model.current, start=False)
