"""Splitting a block of lines into cells: by pyarrow if it is regular, and otherwise by `csv`."""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from knn_desktop.core.progress import silent
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.arrow import Texts
from knn_desktop.readers.tables.formats.dialects import COMMENT_MARKS, WHITE_SPACE, Dialect
from knn_desktop.readers.tables.formats.text import Block
from knn_desktop.readers.tables.raw_table import Cells, Record

# pyarrow's CSV reader reserves the size of the whole block for each column.
_MOST_RESERVED = 100_000_000
_ROWS_KEPT = 2_000


@dataclass
class Parsed:
    cells: Cells
    short: list[int] = field(default_factory=list)
    strays: list[Record] = field(default_factory=list)


def _holds(data: bytes, marks: bytes) -> bool:
    """`marks in data`, but quicker, and free of the GIL."""
    codes = np.frombuffer(data, np.uint8)
    starts = np.ones(max(0, len(codes) - len(marks) + 1), np.bool_)
    for offset, mark in enumerate(marks):
        starts &= codes[offset : offset + len(starts)] == mark
    return bool(starts.any())


def _trimmed(texts: Texts) -> Texts:
    # As signed bytes, all that is not ASCII sorts below the space, as the control codes do.
    is_bare = arrow.signed_bytes(texts).min(initial=127) > ord(" ")
    return texts if is_bare else pc.utf8_trim_whitespace(texts)


@dataclass(frozen=True)
class BlockParser:
    """`names_line` is the line of a header that leaves out the first column, or 0."""

    name: str
    dialect: Dialect
    width: int
    names_line: int

    def parse(self, block: Block) -> Parsed:
        if self.dialect.delimiter != self.dialect.separator:
            block = Block(self.dialect.prepared(block.data.decode()).encode(), block.first_line)
        with suppress(pa.ArrowInvalid):
            if columns := self._regular(block.data):
                rows = len(columns[0])
                lines = np.arange(rows) if rows == block.lines else block.filled_lines()
                # Otherwise a quoted cell spans lines.
                if rows == len(lines):
                    return Parsed(Cells(columns, np.add(lines, block.first_line, dtype=np.int32)))
        return self._irregular(block.data.decode(), block.first_line)

    def _regular(self, data: bytes) -> list[Texts]:
        """The columns, or none if pyarrow cannot be trusted with these lines."""
        quote, delimiter = self.dialect.quote.encode(), self.dialect.delimiter.encode()
        is_wide = self.width * len(data) > _MOST_RESERVED
        if quote in data:
            last_line = data[data.rfind(b"\n", 0, len(data.rstrip())) + 1 :]
            # It would keep a quote that follows a space, and close an open one at the end.
            if is_wide or _holds(data, delimiter + b" " + quote) or last_line.count(quote) % 2:
                return []
        columns = self._split_wide(data) if is_wide else self._read_csv(data)
        if data.isascii() and b" " not in data and (delimiter == b"\t" or b"\t" not in data):
            return columns
        return [_trimmed(column) for column in columns]

    def _read_csv(self, data: bytes) -> list[Texts]:
        names = [str(position) for position in range(self.width)]
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(use_threads=False, block_size=len(data), column_names=names),
            pyarrow.csv.ParseOptions(
                delimiter=self.dialect.delimiter,
                quote_char=self.dialect.quote,
                escape_char=self.dialect.escape or False,
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False, column_types=dict.fromkeys(names, pa.string())
            ),
        )
        # The copy gives back what was reserved.
        return [pa.concat_arrays(column.chunks) for column in table.columns]

    def _split_wide(self, data: bytes) -> list[Texts]:
        lines = arrow.from_strings([line for line in data.decode().split("\n") if line])
        rows = pc.split_pattern(lines, self.dialect.delimiter)
        if (arrow.to_numpy(pc.list_value_length(rows), np.int32) != self.width).any():
            return []
        by_column = np.arange(len(rows) * self.width).reshape(-1, self.width).T.ravel()
        cells = arrow.take(rows.flatten(), by_column)
        return [cells.slice(position * len(rows), len(rows)) for position in range(self.width)]

    def _irregular(self, text: str, first_line: int) -> Parsed:
        rows: list[Record] = []
        parts, short, strays = [], [], []
        for line, cells in self.dialect.records(self.name, text, first_line):
            fitted = cells if len(cells) == self.width else self._fitted(line, cells)
            if fitted is None:
                strays.append((line, cells))
                continue
            if len(cells) < self.width:
                short.append(line)
            rows.append((line, fitted))
            # Many small lists kept at once would make the garbage collector pause the window.
            if len(rows) == _ROWS_KEPT:
                parts.append(Cells.from_records(rows, self.width))
                rows = []
        parts.append(Cells.from_records(rows, self.width))
        return Parsed(Cells.joined(parts, silent), short, strays)

    def _fitted(self, line: int, cells: list[str]) -> list[str] | None:
        """An odd row at the table's width, or None if there is no telling where its cells go."""
        if line == self.names_line:
            return ["", *cells]
        if cells[0].startswith(COMMENT_MARKS):
            return None
        if len(cells) < self.width:
            is_spaced = self.dialect.separator == WHITE_SPACE
            return None if is_spaced else cells + [""] * (self.width - len(cells))
        if not any(cells[self.width :]):
            return cells[: self.width]
        filled = [cell for cell in cells if cell]
        return filled if self.dialect.separator == "\t" and len(filled) == self.width else None
