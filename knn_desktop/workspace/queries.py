"""Rows and drawings to classify: typed in, or read from a second source."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from knn_desktop.core.arrays import Array, Floats
from knn_desktop.core.progress import Progress, silent
from knn_desktop.messages import Message, Note
from knn_desktop.readers import tables
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import read_queries
from knn_desktop.readers.limits import check_classes
from knn_desktop.readers.tables.features import Role, Rows, TableSet
from knn_desktop.readers.tables.notes import listing
from knn_desktop.storage import named
from knn_desktop.storage.book_files import LIKINGS
from knn_desktop.workspace.dataset import Dataset, ImageData, Source, TableData
from knn_desktop.workspace.opening import is_images, open_images, table_reader

if TYPE_CHECKING:
    from knn_desktop.readers.tables.table import Table


@dataclass(frozen=True, eq=False)
class Queries:
    source: Source
    name: str
    ids: Sequence[int | str]
    values: Array
    notes: tuple[Note, ...] = ()
    row_notes: dict[int, tuple[Message, ...]] = field(default_factory=dict)
    # The file that they are rows of. Their ids are then its row numbers.
    table: "Table | None" = None


def typed_query(data: Dataset, text: str) -> Queries:
    """Comma-separated values: one for each feature, or for each column but the target."""
    if not isinstance(data, TableData):
        raise DataError(
            Message("{name} holds images: give a drawing or a picture.").format(name=data.title)
        )
    cells = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), None) or [""]
    roles = [use.role for use in data.uses if use.role is not Role.TARGET]
    if len(cells) == len(roles):
        cells = [cell for cell, role in zip(cells, roles, strict=True) if role is Role.FEATURE]
    if len(cells) != len(data.features):
        raise DataError(
            Message("Give one value for each of these, with commas between: {columns}.").format(
                columns=", ".join(feature.name for feature in data.features)
            )
        )
    values = [feature.parse(cell) for feature, cell in zip(data.features, cells, strict=True)]
    return Queries(Source(""), "", [1], np.array([values]))


def open_queries(data: Dataset, source: Source, progress: Progress = silent) -> Queries:
    if isinstance(data, TableData):
        table, rows = _matching_rows(data, source, progress)
        return _as_queries(source, table.name, rows, table)
    if named.find(source.location):
        images = open_images(source, progress).images
        return Queries(source, images.name, images.ids, images.bitmaps)
    path = Path(source.location)
    return Queries(source, path.name, *read_queries(path, progress))


def unlabelled_queries(data: TableData) -> Queries:
    """The rows that were set aside because they have no target value."""
    assert data.rows.unlabelled is not None
    return _as_queries(data.source, data.title, data.rows.unlabelled, data.table)


def open_test_set(data: Dataset, source: Source, progress: Progress = silent) -> Dataset:
    """Labelled cases from another source, in the columns of `data`."""
    if isinstance(data, ImageData):
        return open_images(source, progress)
    table, rows = _matching_rows(data, source, progress)
    labels, classes = _real_values(data, table.name, rows)
    kept = np.flatnonzero(~np.isnan(labels))
    if len(kept) == 0:
        wording = Message("{name} cannot be a test set: it has no values in a column “{column}”.")
        raise DataError(wording.format(name=table.name, column=data.rows.target.name))
    untested = np.delete(rows.row_numbers, kept)
    notes = listing(
        len(untested),
        Message("{n} row of the test set has no target value and is not tested."),
        Message("{n} rows of the test set have no target value and are not tested."),
        (table.row_place(int(row) - 1) for row in untested),
    )
    cases = TableSet(
        name=table.name,
        features=data.features,
        values=rows.values[kept],
        labels=labels[kept].astype(data.rows.labels.dtype),
        classes=classes,
        row_numbers=rows.row_numbers[kept],
        target=replace(data.rows.target, categories=classes or None),
        notes=(*rows.notes, *notes),
    )
    return TableData(source, cases, table)


def _real_values(data: TableData, name: str, rows: Rows) -> tuple[Floats, tuple[str, ...]]:
    """Each row's amount or position among the classes (NaN if it has none), and the classes."""
    if rows.amounts is not None:
        return rows.amounts, ()
    real = rows.real or []
    if named.class_names(data.rows.target.name, data.rows.classes):
        # The book has its dating classes both as numbers and as words.
        real = [label and LIKINGS.get(label, label) for label in real]
    classes = sorted({label for label in real if label is not None})
    check_classes(name, len({*classes, *data.rows.classes}))
    codes: dict[str | None, int] = {label: code for code, label in enumerate(classes)}
    return np.array([codes.get(label, np.nan) for label in real], np.float64), tuple(classes)


def _matching_rows(data: TableData, source: Source, progress: Progress) -> tuple["Table", Rows]:
    if is_images(source):
        raise DataError(
            Message("{name} holds images. These examples need a table.").format(
                name=source.location
            )
        )
    with table_reader(source) as read:
        return tables.read_rows(data.rows, read, source.options, progress)


def _as_queries(source: Source, name: str, rows: Rows, table: "Table | None") -> Queries:
    return Queries(
        source, name, rows.row_numbers.tolist(), rows.values, rows.notes, rows.row_notes, table
    )
