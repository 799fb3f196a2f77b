"""What every format's reader hands to the clean-up step: a rectangle of text."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from knn_desktop.core.arrays import Ints
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress, silent
from knn_desktop.messages import Message, Text
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.arrow import Texts
from knn_desktop.readers.tables.features import Kind, ReadOptions, Role

EDGE_COLUMNS = 25

# A line's number in the file, and its cells.
Record = tuple[int, list[str]]


@dataclass(frozen=True)
class Declared:
    """What a file's header says about one of its columns."""

    kind: Kind | None = None
    role: Role | None = None
    unit: str = ""


@dataclass
class TextRows:
    """Columns of trimmed text, and the line of the file (or row of the sheet) of each row."""

    columns: list[Texts]
    lines: Ints

    @classmethod
    def from_records(cls, records: Sequence[Record], width: int) -> "TextRows":
        """Every record must have `width` cells."""
        columns = list(zip(*(cells for _, cells in records), strict=True)) or [()] * width
        lines = np.array([line for line, _ in records], np.int64)
        return cls([arrow.from_strings(column) for column in columns], lines)

    @classmethod
    def collected(cls, records: Iterable[Record], width: int, progress: Progress) -> "TextRows":
        """From a stream of any length, of which only a little is ever held as Python objects."""
        remaining = iter(records)
        parts = [cls.from_records([], width)]
        while batch := list(islice(remaining, rows_at_once(width))):
            parts.append(cls.from_records(batch, width))
        return cls.joined(parts, progress)

    @classmethod
    def joined(cls, parts: list["TextRows"], progress: Progress) -> "TextRows":
        """One above the other. The parts are emptied on the way, to free their memory."""
        columns: list[Texts] = [None] * len(parts[0].columns)

        def join(positions: slice) -> None:
            for position in range(positions.start, positions.stop):
                columns[position] = arrow.joined([part.columns[position] for part in parts])
                for part in parts:
                    part.columns[position] = None

        run_chunks(len(columns), join, 1, progress)
        return cls(columns, np.concatenate([part.lines for part in parts], dtype=np.int32))

    def __len__(self) -> int:
        return len(self.lines)

    def records(self, start: int, stop: int) -> list[Record]:
        rows = zip(*(column[start:stop].to_pylist() for column in self.columns), strict=True)
        return list(zip(self.lines[start:stop].tolist(), map(list, rows), strict=True))

    def edges(self) -> "TextRows":
        """Of a wide table, the columns at either side, which tell as much about a row as all."""
        middle = range(EDGE_COLUMNS, len(self.columns) - EDGE_COLUMNS)
        return TextRows([c for at, c in enumerate(self.columns) if at not in middle], self.lines)

    def only(self, rows: Ints) -> "TextRows":
        """These rows, in this order. An unbroken stretch of them is not copied."""
        if len(rows) and (np.diff(rows) == 1).all():
            stretch = slice(int(rows[0]), int(rows[-1]) + 1)
            return TextRows([column[stretch] for column in self.columns], self.lines[stretch])
        return TextRows([column.take(rows) for column in self.columns], self.lines[rows])

    def without(self, rows: Ints) -> "TextRows":
        return self.only(np.delete(np.arange(len(self)), rows)) if len(rows) else self

    def including(self, records: Sequence[Record]) -> "TextRows":
        """With more rows, each at the place of its line."""
        if not records:
            return self
        added = self.from_records(records, len(self.columns))
        both = self.joined([TextRows([*self.columns], self.lines), added], silent)
        return both.only(np.argsort(both.lines))


@dataclass
class RawTable:
    """Plain facts only, so that it can be saved and give the same table again."""

    name: Text
    cells: TextRows
    how: ReadOptions
    sheets: tuple[str, ...] = ()
    # Where the format names its columns, the names are the first row and all the rest is data.
    declared: tuple[Declared, ...] = ()
    # The fields of `how` that were guessed, where the user should hear of it.
    guessed: list[str] = field(default_factory=list)
    # Lines that could not be made to fit the columns.
    misfits: list[Record] = field(default_factory=list)
    # Lines that were padded to fit, that start a merged cell, and that have a weight.
    short: list[int] = field(default_factory=list)
    merged: list[int] = field(default_factory=list)
    weighted: list[int] = field(default_factory=list)


def no_rows(name: Text) -> DataError:
    return DataError(Message("{name} has no rows of data. Choose another file.").format(name=name))


def no_sheet(name: Text, sheet: str, sheets: Sequence[str]) -> DataError:
    wording = Message("{name} has no sheet or file called “{sheet}”. It has: {sheets}.")
    return DataError(wording.format(name=name, sheet=sheet, sheets=", ".join(sheets)))


@contextmanager
def enough_memory(name: Text) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        wording = Message("{name} is too large for the memory that is free. Try a smaller table.")
        raise DataError(wording.format(name=name)) from error


def rows_at_once(width: int) -> int:
    """How many rows to handle as Python objects between two reports of progress."""
    return max(8, 50_000 // width)
