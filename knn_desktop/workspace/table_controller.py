"""What every tab of rows and columns has: a typed query, and which columns matter."""

import math
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from knn_desktop.core.arrays import Array
from knn_desktop.core.column_effects import ColumnEffects, column_effects
from knn_desktop.core.plotting import telling_columns
from knn_desktop.core.progress import Progress
from knn_desktop.readers.tables.features import UNSEEN, Feature
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.dataset import Source, TableData
from knn_desktop.workspace.derived import Derived
from knn_desktop.workspace.model import Explanation, Model, ask, ask_row
from knn_desktop.workspace.opening import table_if_readable
from knn_desktop.workspace.queries import open_test_set
from knn_desktop.workspace.shared import Shared
from knn_desktop.workspace.state import Cell, TableState

RowsState = TypeVar("RowsState", bound=TableState)
_Query = tuple[int | None, dict[str, Cell]]


class TableController(Controller[RowsState, TableData]):
    def __init__(self, shared: Shared, state: RowsState) -> None:
        super().__init__(shared, state)
        self.effects: Derived[tuple[Model, ColumnEffects]] = self.derived(quiet=True)
        self.telling: Derived[tuple[int, int]] = self.derived()
        # A test set that was refused may yet have a sheet or a reading that suits.
        self.test_table = self.derived(quiet=True)

    def key(self, data: TableData, column: int) -> str:
        """What the state calls a feature."""
        return data.features[column].name

    def cell(self, data: TableData, column: int) -> Cell:
        """The query's value in one column."""
        row = starting_row(data, self.state.row)
        given = None if row is None else _cell(data.features[column], data.rows.values[row, column])
        return self.state.query.get(self.key(data, column), given)

    def type_in(self, cells: dict[str, Cell]) -> None:
        self.change(query=self.state.query | cells)

    def move_query(self, values: dict[int, float]) -> None:
        """Set some columns to values as the engine has them."""
        if data := self.data.current:
            self.type_in({self.key(data, c): _cell(data.features[c], v) for c, v in values.items()})

    def want_effects(self) -> None:
        """They cost a test for each column, so only a panel that shows them asks."""
        self.effects.want(_effects, self.model.current)

    def _want_test_set(self, data: TableData | None, source: Source | None) -> None:
        self.test_set.want(open_test_set, source and data, source)
        self.test_table.want(table_if_readable, self.test_set.problem and source)

    def _want_more(self) -> None:
        self.effects.want(_effects, self.model.current, start=False)
        # By the first model of these data, so that the plot stays put while the settings change.
        model = self.model.current
        self.telling.want(
            lambda _, progress: telling_columns(model.predictor, progress),  # type: ignore[union-attr]
            self.data.current,
            start=model is not None,
        )

    def _query(self) -> _Query | None:
        return self.state.row, self.state.query

    def _ask(self, model: Model, query: _Query, progress: Progress) -> Explanation:
        data, (number, cells) = model.data, query
        assert isinstance(data, TableData)
        row = starting_row(data, number)
        if row is not None and not cells and len(data.examples) > 1:
            return ask_row(model, row)
        features = data.features
        values = np.full(len(features), np.nan) if row is None else data.rows.values[row].copy()
        for column, feature in enumerate(features):
            if (key := self.key(data, column)) in cells:
                values[column] = _value(feature, cells[key])
        return ask(model, values)

    def _fields_for(self, query: Array) -> dict[str, Any]:
        data = self.data.current
        assert data is not None
        pairs = enumerate(zip(data.features, query.tolist(), strict=True))
        return {"row": None, "query": {self.key(data, c): _cell(*pair) for c, pair in pairs}}


def starting_row(data: TableData, number: int | None) -> int | None:
    """The example with this row number, or the next one if that is not among them."""
    numbers = data.rows.row_numbers
    return None if number is None else min(int(np.searchsorted(numbers, number)), len(numbers) - 1)


def important_first(model: Model) -> Sequence[int]:
    learned, columns = model.predictor.learned, model.data.examples.values.shape[1]
    return np.argsort(-learned.importance, kind="stable").tolist() if learned else range(columns)


def _cell(feature: Feature, value: float) -> Cell:
    if math.isnan(value):
        return None
    return float(value) if feature.categories is None or value == UNSEEN else feature.show(value)


def _value(feature: Feature, cell: Cell) -> float:
    if cell is None:
        return math.nan
    if isinstance(cell, str):
        return feature.parse(cell)
    # A number may have been typed before its column was made a category.
    return cell if feature.categories is None or cell == UNSEEN else feature.parse(f"{cell:.15g}")


def _effects(model: Model, progress: Progress) -> tuple[Model, ColumnEffects]:
    return model, column_effects(model.predictor, progress)
