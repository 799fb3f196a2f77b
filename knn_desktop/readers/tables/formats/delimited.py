"""CSV and its relatives. A sample shows the dialect, then blocks are parsed in parallel."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from knn_desktop.core.parallel import CORES, run_chunks
from knn_desktop.core.progress import Progress, part
from knn_desktop.messages import Message, Text
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_table
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.cells.meaning import count_numbers, decimal_shown, natural_order
from knn_desktop.readers.tables.features import ReadOptions
from knn_desktop.readers.tables.formats.dialects import (
    COMMENT_MARKS,
    NO_SEPARATOR,
    WHITE_SPACE,
    Dialect,
    guess_dialect,
)
from knn_desktop.readers.tables.formats.parsing import Parsed, parse, split
from knn_desktop.readers.tables.formats.text import Block, BlockReader, check_rows
from knn_desktop.readers.tables.raw_table import RawTable, Record

_BATCH_CELLS = 8_000_000
_MANY_CELLS = 20_000_000
_SAMPLE_LINES = 200
_SAMPLE_BYTES = 100_000
_SEPARATOR_LINE = re.compile(rb'"?sep=([^"\w\n])"?[^\w\n]*(?=\n)', re.I)


def read_delimited(
    name: Text, first: Block, read: BlockReader, how: ReadOptions, progress: Progress
) -> RawTable:
    separator = how.separator
    if stated := _SEPARATOR_LINE.match(first.data):
        separator = separator or stated[1].decode(errors="replace")
        first = Block(first.data[stated.end() :], 1)
    sample = _sample(first)
    dialect = guess_dialect(sample, separator)
    check_table(name, 0, sample.count(dialect.separator) // max(1, sample.count("\n")))
    head = _head(name, sample, dialect)
    width, names_line = _shape(name, head, dialect, how.header)
    check_table(name, 0, width)
    preamble = (how.header is not False) + sum(len(cells) != width for _, cells in head)
    check_rows(name, read, width, preamble, part(progress, 0, 0.1))
    reached = 0.0

    def report(share: float) -> None:
        nonlocal reached
        reached = max(reached, share)
        progress(0.1 + 0.8 * reached)

    blocks = _regrouped(chain([first], islice(read(report), 1, None)), width)
    batch_size = max(CORES, _BATCH_CELLS // (_group_size(width) * first.lines * width))
    batches = []
    # A batch at a time, as the text of its cells takes far more memory until it is packed.
    while batch := list(islice(blocks, batch_size)):
        parse_one = partial(parse, name, dialect=dialect, width=width, names_line=names_line)
        batches.append(_parsed(batch, parse_one, lambda _: report(0)))
    whole = Parsed.joined(batches, part(progress, 0.9, 1))
    if len(whole.cells) * width > _MANY_CELLS:
        # The numbers need the memory that parsing took.
        arrow.release_memory()
    separator = None if dialect.separator == NO_SEPARATOR else dialect.separator
    return RawTable(
        name,
        whole.cells,
        replace(how, separator=separator),
        misfits=whole.misfits,
        short=whole.short,
    )


def _parsed(
    blocks: list[Block], parse_one: Callable[[Block], Parsed], progress: Progress
) -> Parsed:
    parsed: dict[int, list[Parsed]] = {}

    def parse_some(positions: slice) -> None:
        parsed[positions.start] = [parse_one(block) for block in blocks[positions]]

    run_chunks(len(blocks), parse_some, 1, progress)
    return Parsed.joined([each for start in sorted(parsed) for each in parsed[start]], progress)


def _sample(block: Block) -> str:
    end = lines = 0
    while end < len(block.data) and lines < _SAMPLE_LINES and (end < _SAMPLE_BYTES or lines < 3):
        start, end = end, block.data.index(b"\n", end) + 1
        lines += end > start + 1
    return block.data[:end].decode()


def _head(name: Text, sample: str, dialect: Dialect) -> list[Record]:
    """The first rows, but for comments."""
    single, others = split(name, Block(sample.encode(), 1), dialect, 1, is_whole=False)
    head = sorted(others + [record for record in single.records(0, len(single)) if record[1][0]])
    return [record for record in head if not record[1][0].startswith(COMMENT_MARKS)] or head


def _shape(
    name: Text, head: list[Record], dialect: Dialect, header: bool | None
) -> tuple[int, int]:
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
    is_names = len(names) > 1 and all(names) and line + 1 == head[start][0]
    if is_names and len(names) == width - 1 and _has_row_names(body):
        return width, line
    if dialect.separator == WHITE_SPACE:
        return width, 0
    filled = sum(any(cells[len(names) :]) for cells in body)
    if is_names and 2 * len(names) >= width and 2 * filled > len(body):
        raise DataError(
            Message(
                "{name}: the header on line {line} has {names} names, but the rows have {cells} "
                "cells. Name every column; if the numbers hold commas, save with semicolons."
            ).format(name=name, line=line, names=len(names), cells=width)
        )
    return max(width, len(names)), 0


def _has_row_names(body: list[list[str]]) -> bool:
    firsts = [cells[0] for cells in body]
    is_unique = len(set(firsts)) == len(firsts) and bool(body[0][-1])
    if not count_numbers(firsts) or not all(first.isdecimal() for first in firsts):
        return is_unique and not count_numbers(firsts)
    # Otherwise the first two cells may be one number with a decimal comma.
    is_rising = len(firsts) > 5 and firsts == sorted(firsts, key=natural_order)
    has_points = decimal_shown(body[0]) == "."
    return is_unique and (firsts[0] in ("0", "1") or is_rising or has_points)


def _group_size(width: int) -> int:
    """Larger blocks for a wide table, as each column of each block has a fixed cost."""
    return min(1 + width // 25, 32)


def _regrouped(blocks: Iterator[Block], width: int) -> Iterator[Block]:
    while group := list(islice(blocks, _group_size(width))):
        data = b"".join(block.data for block in group)
        yield group[0] if len(group) == 1 else Block(data, group[0].first_line)
