"""A table as it was read: named columns of text, before any is given a role."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Ints
from knn_desktop.messages import Message, Note
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.cells.meaning import parse_quantity, show_number, unguarded
from knn_desktop.readers.tables.columns.column import Column
from knn_desktop.readers.tables.columns.unused import id_column
from knn_desktop.readers.tables.features import ReadOptions
from knn_desktop.readers.tables.notes import shortened
from knn_desktop.readers.tables.raw_table import RawTable, rows_at_once

_PLAIN_WITH_COMMA = re.compile(r"-?\d+,\d+")


class SkippedLine(NamedTuple):
    line: int
    text: str
    reason: Message


@dataclass(frozen=True, eq=False)
class Table:
    """`how` is the way it was read, and `lines` each row's line in the file or sheet."""

    name: str
    columns: tuple[Column, ...]
    lines: Ints
    how: ReadOptions
    notes: tuple[Note, ...]
    # As many as a note lists. `ReadOptions.keep_lines` puts one back.
    skipped: tuple[SkippedLine, ...]
    raw: RawTable

    @property
    def sheets(self) -> tuple[str, ...]:
        return self.raw.sheets

    @cached_property
    def id_column(self) -> int | None:
        """The column that tells a person which case a row is, if there is one."""
        return id_column(self.columns)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def rows(self) -> int:
        return len(self.lines)

    def cell(self, row: int, column: int) -> str:
        """The text of a cell as the file has it. Both positions count from 0."""
        return unguarded(self.columns[column].text(row))

    def text_rows(self) -> Iterator[Sequence[str]]:
        """Every row, for an export: decimal commas become points, as the added columns have."""
        step = rows_at_once(len(self.columns))
        for start in range(0, self.rows, step):
            rows = slice(start, start + step)
            yield from zip(*(_exported(column, rows) for column in self.columns), strict=True)

    def sort_order(self, column: int, rows: Ints, descending: bool = False) -> Ints:
        """The positions in `rows` that sort them by a column, with missing cells last."""
        keys = self.columns[column].sort_keys(rows)
        return np.argsort(-keys if descending else keys, kind="stable")

    def row_place(self, row: int) -> Message:
        return Message("Row {row} (line {line})").format(row=row + 1, line=self.lines[row])

    def cell_place(self, row: int, column: Column) -> Message:
        return Message("Row {row} (line {line}), {column}: “{text}”").format(
            row=row + 1, line=self.lines[row], column=column.name, text=shortened(column.text(row))
        )


def _exported(column: Column, rows: slice) -> list[str]:
    texts = [
        unguarded(t) if t[:1] == "'" else t for t in arrow.unpacked(column.texts[rows]).to_pylist()
    ]
    if column.notation.decimal == ".":
        return texts
    return [_with_point(text, column.notation.unit) for text in texts]


def _with_point(text: str, unit: str) -> str:
    if _PLAIN_WITH_COMMA.fullmatch(text):
        return text.replace(",", ".")
    quantity = parse_quantity(text, ",") if "," in text or "." in text else None
    if quantity is None or quantity[1] not in ("", unit):
        return text
    return show_number(quantity[0]) + quantity[1]
