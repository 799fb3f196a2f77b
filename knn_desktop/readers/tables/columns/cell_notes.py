"""Notes about cells that are missing, unreadable, or far from the rest of their column."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from knn_desktop.core.arrays import Floats, Ints
from knn_desktop.messages import Message, Note
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.cells.meaning import LIMIT_SIGNS, is_gap
from knn_desktop.readers.tables.columns.column import Column
from knn_desktop.readers.tables.features import Kind
from knn_desktop.readers.tables.notes import listing, shortened
from knn_desktop.readers.tables.table import Table

# Some rows of one column.
Places = tuple[Column, Ints]


class CellNotes:
    """Collects a table's doubtful cells, column by column."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._missing: list[Places] = []
        self._far: list[Places] = []
        self._limits: list[Places] = []
        self.unreadable: list[Places] = []

    def add(self, column: Column, values: Floats, are_numbers: bool) -> None:
        missing = self.add_numbers(column, values) if are_numbers else np.isnan(values).nonzero()[0]
        self._missing.append((column, missing))

    def add_numbers(self, column: Column, values: Floats) -> Ints:
        """Returns the rows that say that they have no value."""
        if column.kind is Kind.NUMBER:
            self._far.append((column, _far_rows(column, values)))
        if column.sample.has_limits:
            signed = pc.match_substring_regex(arrow.unpacked(column.texts), f"^[{LIMIT_SIGNS}]")
            self._limits.append(
                (column, np.flatnonzero(arrow.to_numpy(signed) & ~np.isnan(values)))
            )
        if not len(rows := np.flatnonzero(np.isnan(values))):
            return rows
        words, codes = arrow.distinct(arrow.take(column.texts, rows))
        is_blank = np.array([is_gap(word) for word in words])[codes]
        self.unreadable.append((column, rows[~is_blank]))
        return np.compress(is_blank, rows)

    def notes(self) -> list[Note]:
        notes = []
        for places in self.unreadable:
            notes += cell_listing(
                self._table,
                [places],
                Message("Line {line}, {column}: “{text}” cannot be read, so it counts as missing."),
                Message(
                    "{n} cells of {column} cannot be read, so they count as missing; the "
                    "first is “{text}” on line {line}."
                ),
            )
        for every, one, many in (
            (
                self._far,
                Message(
                    "Row {row}, {column}: {text} is far from the rest of its column. Check it."
                ),
                Message(
                    "{n} values are far from the rest of their column, such as {text} in {column}, "
                    "row {row}. They are used as written; if they mean “no value”, empty them."
                ),
            ),
            (
                self._limits,
                Message("Row {row}, {column}: “{text}” counts as the limit that it names."),
                Message(
                    "{n} cells such as “{text}” in {column} count as the limit that they name."
                ),
            ),
            (
                self._missing,
                Message("{n} cell is missing. Its row is still used."),
                Message("{n} cells are missing. Their rows are still used."),
            ),
        ):
            notes += cell_listing(self._table, every, one, many)
        return notes


def cell_listing(table: Table, places: Sequence[Places], one: Message, many: Message) -> list[Note]:
    """A note that lists cells. Its wording may use the row, line, column and text of the first."""
    places = [(column, rows) for column, rows in places if len(rows)]
    if not places:
        return []
    first, row = places[0][0], int(places[0][1][0])
    return listing(
        sum(len(rows) for _, rows in places),
        one,
        many,
        (table.cell_place(int(row), column) for column, rows in places for row in rows),
        row=row + 1,
        line=int(table.lines[row]),
        column=first.name,
        text=shortened(first.text(row)),
    )


def _far_rows(column: Column, values: Floats) -> Ints:
    """The rows beyond a gap that is several times as wide as the range of all the others."""
    different, counts = column.tally
    # In a column of mostly zeros, any value stands out.
    if len(different) < 4 or counts.max() > 0.8 * counts.sum():
        return np.arange(0)
    # Quartiles of the different values, so that a common code such as -999 does not move them.
    low, high = different[len(different) // 4], different[-1 - len(different) // 4]
    middle, reach = (low + high) / 2, 10 * (high - low)
    if middle - reach <= np.fmin.reduce(values) and np.fmax.reduce(values) <= middle + reach:
        return np.arange(0)
    near = values[np.abs(values - middle) <= reach]
    low, high = near.min(initial=low), near.max(initial=high)
    return np.flatnonzero(np.abs(values - (low + high) / 2) > 5 * (high - low))


def open_dates(table: Table, column: Column) -> DataError:
    wording = Message(
        "{name}: the dates in {column} could have the day or the month first, so they cannot be "
        "used. Write them as 2024-01-31."
    )
    return DataError(wording.format(name=table.name, column=column.name))
