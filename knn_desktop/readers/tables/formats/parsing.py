"""Splitting a block of lines into cells. pyarrow does it, also for rows of another length."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from knn_desktop.core.arrays import Ints
from knn_desktop.core.progress import Progress
from knn_desktop.messages import Message, Text
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_table
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.arrow import Texts
from knn_desktop.readers.tables.formats.dialects import COMMENT_MARKS, WHITE_SPACE, Dialect
from knn_desktop.readers.tables.formats.text import Block
from knn_desktop.readers.tables.raw_table import Record, TextRows


def read_csv(
    data: bytes, width: int, dialect: Dialect, odd: list[Any] | None = None
) -> list[Texts]:
    """The columns. Rows of another width go into `odd`, or are an error without it."""

    def set_aside(row: Any) -> str:
        assert odd is not None
        odd.append(row)
        return "skip"

    names = [str(position) for position in range(width)]
    table = pyarrow.csv.read_csv(
        pa.BufferReader(data),
        pyarrow.csv.ReadOptions(use_threads=False, block_size=len(data), column_names=names),
        pyarrow.csv.ParseOptions(
            delimiter=dialect.delimiter,
            quote_char=dialect.quote,
            escape_char=dialect.escape or False,
            newlines_in_values=True,
            invalid_row_handler=None if odd is None else set_aside,
        ),
        pyarrow.csv.ConvertOptions(
            check_utf8=False, column_types=dict.fromkeys(names, pa.string())
        ),
    )
    return [c.chunk(0) if c.num_chunks == 1 else c.combine_chunks() for c in table.columns]


def split(
    name: Text, block: Block, dialect: Dialect, width: int, is_whole: bool = True
) -> tuple[TextRows, list[Record]]:
    """The rows that have `width` cells, and the others. A sample may end inside a quoted cell."""
    if (data := dialect.prepared_bytes(block.data)) is not block.data:
        block = Block(data, block.first_line)
    odd: list[Any] = []
    # A quote that is left open swallows this closing row, and so shows itself.
    columns = read_csv(data + f"0{dialect.delimiter * (width - 1)}\n".encode(), width, dialect, odd)
    is_odd = np.zeros(len(columns[0]) + len(odd), np.bool_)
    is_odd[[row.number - 1 for row in odd]] = True
    filled = np.arange(block.lines) if len(is_odd) == block.lines + 1 else block.filled_lines()
    lines = np.append(filled, block.lines)
    others = _cells_of(name, odd, dialect)
    if len(lines) != len(is_odd):
        breaks = np.zeros(len(is_odd), np.int64)
        breaks[~is_odd] = sum(_line_breaks(column) for column in columns)
        breaks[is_odd] = _line_breaks(arrow.from_strings(["\0".join(row) for row in others]))
        ends = np.minimum(np.cumsum(breaks + 1) - 1, len(lines) - 1)
        starts = np.append(0, ends[:-1] + 1).clip(max=len(lines) - 1)
        if is_whole:
            _check_quotes(name, block, dialect, lines[starts], lines[ends])
        lines = lines[starts]
    lines += block.first_line
    if not data.isascii():
        columns = [arrow.trimmed(column) for column in columns]
    elif b" " in data or (dialect.delimiter != "\t" and b"\t" in data):
        columns = [pc.ascii_trim_whitespace(column) for column in columns]
    rows = len(columns[0]) - (not is_odd[-1])
    trimmed = ([cell.strip() for cell in cells] for cells in others)
    records = zip(lines[is_odd].tolist(), trimmed, strict=True)
    return (
        TextRows([column.slice(0, rows) for column in columns], lines[~is_odd][:rows]),
        [(line, cells) for line, cells in records if any(cells)],
    )


def _cells_of(name: Text, odd: list[Any], dialect: Dialect) -> list[list[str]]:
    by_width = defaultdict(list)
    for place, row in enumerate(odd):
        by_width[row.actual_columns].append(place)
    cells: dict[int, tuple[str, ...]] = {}
    for width, places in by_width.items():
        check_table(name, 0, width)
        data = "".join(odd[place].text + "\n" for place in places).encode()
        columns = [column.to_pylist() for column in read_csv(data, width, dialect)]
        cells.update(zip(places, zip(*columns, strict=True), strict=True))
    return [list(cells[place]) for place in range(len(odd))]


def _line_breaks(texts: Texts) -> Ints:
    """Empty lines are not counted."""
    return arrow.to_numpy(pc.count_substring_regex(texts, r"\n+"))


def _check_quotes(name: Text, block: Block, dialect: Dialect, starts: Ints, ends: Ints) -> None:
    """A stray quote swallows the lines after it, so a row of several lines must be well formed."""
    lines = block.data.decode().split("\n")
    for start, end in zip(
        starts[starts < ends].tolist(), ends[starts < ends].tolist(), strict=True
    ):
        if end == block.lines or not dialect.is_row("\n".join(lines[start : end + 1])):
            wording = Message(
                "{name}, line {line}: a quotation mark is never closed. Correct that line."
            )
            raise DataError(wording.format(name=name, line=block.first_line + start))


@dataclass
class Parsed:
    cells: TextRows
    short: list[int] = field(default_factory=list)
    misfits: list[Record] = field(default_factory=list)

    @staticmethod
    def joined(parts: list["Parsed"], progress: Progress) -> "Parsed":
        return Parsed(
            TextRows.joined([each.cells for each in parts], progress),
            [line for each in parts for line in each.short],
            [record for each in parts for record in each.misfits],
        )


def parse(name: Text, block: Block, dialect: Dialect, width: int, names_line: int) -> Parsed:
    """`names_line` is the line of a header that leaves out the first column, or 0."""
    regular, odd = split(name, block, dialect, width)
    parsed, fitted = Parsed(regular), []
    for line, cells in odd:
        row = ["", *cells] if line == names_line else _fitted(cells, dialect, width)
        if row is None:
            parsed.misfits.append((line, cells))
            continue
        fitted.append((line, row))
        if len(cells) < width:
            parsed.short.append(line)
    parsed.cells = regular.including(fitted)
    return parsed


def _fitted(cells: list[str], dialect: Dialect, width: int) -> list[str] | None:
    """An odd row at the table's width, or None if there is no telling where its cells go."""
    if cells[0].startswith(COMMENT_MARKS):
        return None
    if len(cells) < width:
        return None if dialect.separator == WHITE_SPACE else cells + [""] * (width - len(cells))
    if not any(cells[width:]):
        return cells[:width]
    filled = [cell for cell in cells if cell]
    return filled if dialect.separator == "\t" and len(filled) == width else None
