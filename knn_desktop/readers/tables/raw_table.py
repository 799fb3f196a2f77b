"""What every format's reader hands to the clean-up step: a rectangle of text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from knn_desktop.core.arrays import Ints
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress
from knn_desktop.messages import Note, number, tr
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.arrow import Texts
from knn_desktop.readers.tables.features import Kind, ReadOptions, Role

MAX_COLUMNS = 100_000

# A line's number in the file, and its cells.
Record = tuple[int, list[str]]


@dataclass(frozen=True)
class Declared:
    """What a file's header says about one of its columns."""

    kind: Kind | None = None
    role: Role | None = None
    unit: str = ""


@dataclass
class Cells:
    """Columns of trimmed text, and the line of the file (or row of the sheet) of each row."""

    columns: list[Texts]
    lines: Ints

    @classmethod
    def from_records(cls, records: Sequence[Record], width: int) -> "Cells":
        """Every record must have `width` cells."""
        columns = list(zip(*(cells for _, cells in records), strict=True)) or [()] * width
        lines = np.array([line for line, _ in records], np.int64)
        return cls([arrow.from_strings(column) for column in columns], lines)

    @classmethod
    def joined(cls, parts: list["Cells"], progress: Progress) -> "Cells":
        """One above the other. The parts are emptied on the way, to free their memory."""
        columns: list[Texts] = [None] * len(parts[0].columns)

        def join(positions: slice) -> None:
            for position in range(positions.start, positions.stop):
                columns[position] = pa.concat_arrays([part.columns[position] for part in parts])
                for part in parts:
                    part.columns[position] = None

        run_chunks(len(columns), join, 1, progress)
        return cls(columns, np.concatenate([part.lines for part in parts], dtype=np.int32))

    def __len__(self) -> int:
        return len(self.lines)

    def records(self, start: int, stop: int) -> list[Record]:
        rows = zip(*(column[start:stop].to_pylist() for column in self.columns), strict=True)
        return list(zip(self.lines[start:stop].tolist(), map(list, rows), strict=True))

    def cut(self, start: int, stop: int) -> None:
        self.columns = [column[start:stop] for column in self.columns]
        self.lines = self.lines[start:stop]

    def drop(self, rows: Ints) -> None:
        if len(rows):
            kept = np.delete(np.arange(len(self)), rows)
            for position, column in enumerate(self.columns):
                self.columns[position] = arrow.take(column, kept)
            self.lines = self.lines[kept]


@dataclass
class Grid:
    """`short` are the lines that were padded to fit; `strays` those that could not be made to."""

    name: str
    cells: Cells
    how: ReadOptions
    sheets: tuple[str, ...] = ()
    declared: tuple[Declared, ...] = ()
    notes: list[Note] = field(default_factory=list)
    short: list[int] = field(default_factory=list)
    strays: list[Record] = field(default_factory=list)


def check_width(name: str, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise DataError(
            tr("{name} is too large: the limit is {n} columns.").format(
                name=name, n=number(MAX_COLUMNS)
            )
        )


def no_rows(name: str) -> DataError:
    return DataError(tr("{name} has no rows of data. Choose another file.").format(name=name))


@contextmanager
def enough_memory(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        wording = tr("{name} is too large for the memory that is free. Try a smaller table.")
        raise DataError(wording.format(name=name)) from error


def rows_at_once(width: int) -> int:
    """How many rows to handle as Python objects between two reports of progress."""
    return max(8, 50_000 // width)
