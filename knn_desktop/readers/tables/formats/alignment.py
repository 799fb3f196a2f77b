"""Columns that are lined up with spaces, where only its position shows that a cell is empty."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from knn_desktop.readers.tables.cells.meaning import count_numbers

Span = tuple[int, int]


class FixedColumn(NamedTuple):
    """The places on a line where the cells of one column start and end."""

    starts: frozenset[int]
    ends: frozenset[int]
    # Always one space after the column before it, so the two may be the words of one value.
    follows_closely: bool

    def holds(self, start: int, end: int) -> bool:
        overlaps = start < max(self.ends) and min(self.starts) < end
        return overlaps and (start in self.starts or end in self.ends)


def find_fixed_columns(lines: list[str], gap: str) -> tuple[FixedColumn, ...]:
    """Learned from the lines that have every cell. Empty unless they are padded into line."""
    lines = [line for line in lines if "\t" not in line]
    rows = [_spans(line, gap) for line in lines]
    repeated = [width for width, count in Counter(map(len, rows)).items() if count > 1]
    full = [row for row in rows if len(row) == max(repeated, default=0)]
    columns = list(zip(*full, strict=True))
    close = [
        all(right[0] - left[1] == 1 for left, right in zip(*pair, strict=True))
        for pair in pairwise(columns)
    ]
    if all(close):
        return ()
    top, *below = (
        line.split() for line, row in zip(lines, rows, strict=True) if len(row) == len(columns)
    )
    if not count_numbers(top) and all(map(count_numbers, below)):
        # A header names every column.
        close = [False] * len(close)
    fixed = tuple(
        FixedColumn(
            frozenset(start for start, _ in spans), frozenset(end for _, end in spans), is_close
        )
        for spans, is_close in zip(columns, [False, *close], strict=True)
    )
    return fixed if all(max(a.ends) < min(b.starts) for a, b in pairwise(fixed)) else ()


def cells_by_position(line: str, gap: str, fixed: tuple[FixedColumn, ...]) -> list[str] | None:
    """A cell for each column, or None if the line does not keep to them."""
    if "\t" in line:
        return None
    cells = [""] * len(fixed)
    for start, end in _spans(line, gap):
        places = [place for place, column in enumerate(fixed) if column.holds(start, end)]
        if len(places) != 1 or cells[places[0]]:
            return None
        (place,) = places
        is_clear_left = place == 0 or max(fixed[place - 1].ends) <= start
        is_clear_right = place == len(fixed) - 1 or end <= min(fixed[place + 1].starts)
        if not (is_clear_left and is_clear_right):
            return None
        cells[place] = line[start:end]
    pairs = zip(fixed[1:], pairwise(cells), strict=True)
    if any(column.follows_closely and bool(left) != bool(right) for column, (left, right) in pairs):
        return None
    return cells


def _spans(line: str, gap: str) -> list[Span]:
    first, last = len(line) - len(line.lstrip()), len(line.rstrip())
    gaps = re.compile(gap).finditer(line, first, last)
    edges = [first, *(edge for found in gaps for edge in found.span()), last]
    return list(zip(edges[::2], edges[1::2], strict=True)) if first < last else []
