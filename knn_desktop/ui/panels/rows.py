"""Rows of a data set as columns for a list."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from knn_desktop.core.arrays import Array, Ints
from knn_desktop.core.scaling import Scaling
from knn_desktop.messages import number, tr
from knn_desktop.readers.tables.features import Kind, shown_value
from knn_desktop.ui.widgets.table_view import Content, joined, listed, sorted_by
from knn_desktop.workspace.dataset import Dataset, TableData

if TYPE_CHECKING:
    from knn_desktop.readers.tables.table import Table


def identities(data: Dataset, rows: Ints) -> Content:
    """Each row's number, and the file's own id if it has one; or each image's name."""
    if not isinstance(data, TableData):
        return Content([tr("Case")], len(rows), lambda n, _: str(data.ids(rows[n : n + 1])[0]))
    return numbered(data.table, data.rows.row_numbers[rows])


def numbered(table: "Table | None", numbers: Ints) -> Content:
    counted = listed(tr("Row"), numbers, str)
    if table is None or table.id_column is None:
        return counted
    return joined(counted, file_columns(table, numbers, [table.id_column]))


def target_title(data: TableData) -> str:
    """A file's own name for it. The program's own classes have one in the user's language."""
    return data.rows.target.name if data.table or data.is_amount else tr("Class")


def targets(title: str, data: Dataset, values: Array, classes: Sequence[str] = ()) -> Content:
    """Classes or amounts. `classes` are those that the values count, if not the data's own."""
    if isinstance(data, TableData) and data.is_amount:
        return listed(title, values, data.show_amount)
    names = classes or data.examples.classes
    return listed(title, values, lambda label: data.friendly(names[label]), marked=True)


def file_columns(table: "Table", numbers: Ints, columns: Sequence[int]) -> Content:
    """Cells as the file has them, in the rows with these numbers."""
    return Content(
        [table.names[column] for column in columns],
        len(numbers),
        lambda place, n: table.cell(int(numbers[place]) - 1, columns[n]),
        is_numeric=lambda n: table.columns[columns[n]].kind is Kind.NUMBER,
        order=lambda n, falling: table.sort_order(columns[n], numbers - 1, falling),
    )


def other_columns(data: Dataset, rows: Ints, first: Sequence[int] = ()) -> Content:
    """All that the file says of some rows but their id and target, with some features `first`."""
    if not isinstance(data, TableData):
        return Content()
    if (table := data.table) is None:
        return features(data, rows, range(len(data.features)))
    rest = [
        column
        for column, name in enumerate(table.names)
        if column != table.id_column and name != data.rows.target.name
    ]
    rank = {data.features[feature].name: place for place, feature in enumerate(first)}
    rest.sort(key=lambda column: rank.get(table.names[column], len(rank)))
    return file_columns(table, data.rows.row_numbers[rows], rest)


def features(
    data: TableData, rows: Ints, columns: Sequence[int], scaling: Scaling | None = None
) -> Content:
    """As given, or scaled."""
    values = data.examples.values

    def text(place: int, n: int) -> str:
        feature, row = data.features[columns[n]], values[rows[place]]
        if scaling and feature.categories is None:
            return number(scaling.scaled(row)[columns[n]], ".8f")
        return shown_value(feature, row[columns[n]])

    return Content(
        [data.features[column].name for column in columns],
        len(rows),
        text,
        is_numeric=lambda n: data.features[columns[n]].categories is None,
        order=lambda n, falling: sorted_by(values[rows, columns[n]], falling),
    )


def whole_rows(
    data: TableData, rows: Ints | None = None, scaling: Scaling | None = None
) -> Content:
    rows = np.arange(len(data.examples)) if rows is None else rows
    return joined(
        identities(data, rows),
        targets(target_title(data), data, data.examples.targets[rows]),
        features(data, rows, range(len(data.features)), scaling),
    )
