"""CSV and its relatives. pyarrow parses regular blocks; `csv` takes those with odd lines."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress, part
from knn_desktop.datasets.errors import DataError
from knn_desktop.datasets.tables.cells import any_number, count_numbers
from knn_desktop.datasets.tables.dialects import (
    COMMENT_MARKS,
    NO_SEPARATOR,
    WHITE_SPACE,
    Dialect,
    guess_dialect,
)
from knn_desktop.datasets.tables.grid import Cells, Grid, Record, check_width
from knn_desktop.datasets.tables.model import ReadOptions
from knn_desktop.datasets.tables.text import Block, not_a_table, within_limits
from knn_desktop.messages import tr

_SAMPLE_LINES = 200
_SAMPLE_BYTES = 100_000
_OTHER_FORMAT = re.compile(rb'\s*(<(\?xml|html|!doctype|table)|(\[\s*)?\{\s*"|\{\\rtf|%PDF)', re.I)
_SEPARATOR_LINE = re.compile(rb'"?sep=([^"\w\n])"?[^\w\n]*(?=\n)', re.I)


@dataclass
class _Parsed:
    cells: Cells
    short: list[int] = field(default_factory=list)
    strays: list[Record] = field(default_factory=list)


def read_delimited(
    name: str, first: Block, rest: Iterator[Block], how: ReadOptions, progress: Progress
) -> Grid:
    if _OTHER_FORMAT.match(first.data):
        raise not_a_table(name)
    separator = how.separator
    if stated := _SEPARATOR_LINE.match(first.data):
        separator = separator or stated[1].decode(errors="replace")
        first = Block(first.data[stated.end() :], 1)
    sample = _sample(first)
    dialect = guess_dialect(sample, separator)
    check_width(name, sample.count(dialect.separator) // max(1, sample.count("\n")))
    head = _head(name, first, dialect, len(sample))
    width, names_line = _shape(name, head, dialect, how.header)
    check_width(name, width)
    preamble = (how.header is not False) + sum(len(cells) != width for _, cells in head)
    blocks = within_limits(name, chain([first], rest), width, preamble)
    parser = _Parser(name, dialect, width, names_line)
    waiting = dict(enumerate(_regrouped(blocks, width)))
    parsed: dict[int, _Parsed] = {}

    def parse(positions: slice) -> None:
        for position in range(positions.start, positions.stop):
            parsed[position] = parser.parse(waiting.pop(position))

    run_chunks(len(waiting), parse, 1, part(progress, 0, 0.9))
    parts = [parsed[position] for position in sorted(parsed)]
    return Grid(
        name,
        Cells.joined([each.cells for each in parts], part(progress, 0.9, 1)),
        replace(how, separator=None if dialect.separator == NO_SEPARATOR else dialect.separator),
        short=[line for each in parts for line in each.short],
        strays=[record for each in parts for record in each.strays],
    )


def _sample(block: Block) -> str:
    end = lines = 0
    while end < len(block.data) and lines < _SAMPLE_LINES and (end < _SAMPLE_BYTES or lines < 3):
        start, end = end, block.data.index(b"\n", end) + 1
        lines += end > start + 1
    return block.data[:end].decode()


def _head(name: str, block: Block, dialect: Dialect, characters: int) -> list[Record]:
    """The first rows, but for comments."""
    text = block.data.decode()
    lines = text.count("\n", 0, characters)
    # The sample may end inside a quoted cell; `records` reads on only as far as it needs.
    text = dialect.prepared(text[: characters + _SAMPLE_BYTES])
    head = []
    for record in islice(dialect.records(name, text, 1), _SAMPLE_LINES):
        head.append(record)
        if record[0] >= lines:
            break
    return [record for record in head if not record[1][0].startswith(COMMENT_MARKS)] or head


def _shape(name: str, head: list[Record], dialect: Dialect, header: bool | None) -> tuple[int, int]:
    """The number of columns, and the line of a header that skips the row names (as R's do)."""
    if not head:
        return 1, 0
    widths = Counter(len(cells) for _, cells in head if len(cells) > 1) or Counter([1])
    width = max(widths, key=lambda each: (widths[each], each))
    start = next(row for row, (_, cells) in enumerate(head) if len(cells) == width)
    above = [record for record in head[:start] if not count_numbers(record[1])]
    if header is False or not above or not count_numbers(head[start][1]):
        return width, 0
    line, names = above[-1]
    body = [cells for _, cells in head[start:] if len(cells) == width]
    row_names = {cells[0] for cells in body if cells[0].isdigit() or any_number(cells[0]) is None}
    is_names = len(names) > 1 and all(names) and line + 1 == head[start][0]
    if is_names and len(names) == width - 1 and len(row_names) == len(body) and body[0][-1]:
        return width, line
    if dialect.separator == WHITE_SPACE:
        return width, 0
    filled = sum(any(cells[len(names) :]) for cells in body)
    if is_names and 2 * len(names) >= width and 2 * filled > len(body):
        raise DataError(
            tr(
                "{name}: the header on line {line} has {names} names, but the rows have {cells} "
                "cells. Name every column; if the numbers hold commas, save with semicolons."
            ).format(name=name, line=line, names=len(names), cells=width)
        )
    return max(width, len(names)), 0


def _regrouped(blocks: list[Block], width: int) -> Iterator[Block]:
    """Larger blocks for a wide table, as each column of each block has a fixed cost."""
    size = min(1 + width // 500, 8)
    while blocks:
        group, blocks[:size] = blocks[:size], []
        data = b"".join(block.data for block in group)
        yield group[0] if len(group) == 1 else Block(data, group[0].first_line)


@dataclass(frozen=True)
class _Parser:
    name: str
    dialect: Dialect
    width: int
    names_line: int

    def parse(self, block: Block) -> _Parsed:
        data = block.data
        if self.dialect.delimiter != self.dialect.separator:
            data = self.dialect.prepared(data.decode()).encode()
        # pyarrow takes a quote that follows a space for part of the cell.
        quote = self.dialect.quote.encode()
        if quote not in data or self.dialect.delimiter.encode() + b" " + quote not in data:
            with suppress(pa.ArrowInvalid):
                columns = self._regular(data)
                last_line = data[data.rfind(b"\n", 0, -1) + 1 :]
                if len(columns[0]) == block.lines and last_line.count(quote) % 2 == 0:
                    return _Parsed(Cells(columns, np.arange(block.lines) + block.first_line))
        return self._irregular(data.decode(), block.first_line)

    def _regular(self, data: bytes) -> list[pa.Array]:
        names = [str(position) for position in range(self.width)]
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(use_threads=False, block_size=len(data), column_names=names),
            pyarrow.csv.ParseOptions(
                delimiter=self.dialect.delimiter,
                quote_char=self.dialect.quote,
                escape_char=self.dialect.escape or False,
                ignore_empty_lines=False,
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False, column_types=dict.fromkeys(names, pa.string())
            ),
        )
        columns = [column.chunk(0) for column in table.combine_chunks().columns]
        if (
            data.isascii()
            and b" " not in data
            and (self.dialect.delimiter == "\t" or 9 not in data)
        ):
            return columns
        return [pc.utf8_trim_whitespace(column) for column in columns]

    def _irregular(self, text: str, first_line: int) -> _Parsed:
        rows, short, strays = [], [], []
        for line, cells in self.dialect.records(self.name, text, first_line):
            fitted = cells if len(cells) == self.width else self._fitted(line, cells)
            if fitted is None:
                strays.append((line, cells))
                continue
            if len(cells) < self.width:
                short.append(line)
            rows.append((line, fitted))
        return _Parsed(Cells.from_records(rows, self.width), short, strays)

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
