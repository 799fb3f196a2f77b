"""Finding and reporting the cells that have no usable value."""

from collections.abc import Iterator, Sequence

import numpy as np

from knn_desktop.core.arrays import Floats, Ints
from knn_desktop.messages import Note, tr
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.cells.meaning import is_gap
from knn_desktop.readers.tables.columns.column import Column
from knn_desktop.readers.tables.features import Kind
from knn_desktop.readers.tables.notes import listing, shortened
from knn_desktop.readers.tables.table import Table

_STAND_INS = (-9999, -999, -99, 999, 9999)
# Some rows of one column.
Places = tuple[Column, Ints]


class Gaps:
    """Collects a table's missing and unreadable cells, column by column."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._missing: list[Places] = []
        self.unreadable: list[Places] = []

    def add(self, column: Column, values: Floats, are_numbers: bool) -> None:
        rows = np.flatnonzero(np.isnan(values))
        if are_numbers and len(rows):
            words, codes = arrow.distinct(arrow.take(column.texts, rows))
            is_blank = np.array([is_gap(word) for word in words])[codes]
            self.unreadable.append((column, rows[~is_blank]))
            rows = rows[is_blank]
        self._missing.append((column, rows))

    def notes(self) -> list[Note]:
        notes = []
        for column, rows in self.unreadable:
            if len(rows):
                notes += listing(
                    len(rows),
                    tr("Line {line}, {column}: “{text}” cannot be read, so it counts as missing."),
                    tr(
                        "{n} cells of {column} cannot be read, so they count as missing; the "
                        "first is “{text}” on line {line}."
                    ),
                    cell_places(self._table, [(column, rows)]),
                    line=str(self._table.lines[rows[0]]),
                    column=column.name,
                    text=shortened(column.text(rows[0])),
                )
        return notes + listing(
            sum(len(rows) for _, rows in self._missing),
            tr(
                "{n} cell is missing. The training rows’ median or commonest category stands in "
                "for it."
            ),
            tr(
                "{n} cells are missing. The training rows’ median or commonest category stands "
                "in for each."
            ),
            cell_places(self._table, self._missing),
        )


def cell_places(table: Table, places: Sequence[Places]) -> Iterator[str]:
    return (table.cell_place(row, column) for column, rows in places for row in rows)


def stand_in_notes(table: Table, column: Column, values: Floats) -> list[Note]:
    """About a code such as -999, where it lies far from all the column's other numbers."""
    present = column.tally[0]
    if column.kind is not Kind.NUMBER or len(present) < 3:
        return []
    for code, others in (present[0], present[1:]), (present[-1], present[:-1]):
        if code in _STAND_INS and np.abs(others).max() < abs(code) / 3:
            rows = np.flatnonzero(values == code)
            wording = tr(
                "{column} has {code}, far from its other numbers. It is measured as it is; if it "
                "means “no value”, empty those cells."
            )
            places = cell_places(table, [(column, rows)])
            return listing(
                len(rows), wording, wording, places, column=column.name, code=f"{code:.0f}"
            )
    return []


def open_dates(table: Table, column: Column) -> str:
    return tr(
        "{name}: the dates in {column} could have the day or the month first, so they cannot be "
        "used. Write them as 2024-01-31."
    ).format(name=table.name, column=column.name)
