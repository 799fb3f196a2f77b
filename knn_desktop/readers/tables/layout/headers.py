"""Finding the header and the first row of data among the rows at the top of a file."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import median

from knn_desktop.readers.tables.cells.dates import parse_date, parse_time
from knn_desktop.readers.tables.cells.meaning import (
    any_number,
    count_numbers,
    is_gap,
    name_key,
    spelling_key,
)
from knn_desktop.readers.tables.raw_table import EDGE_COLUMNS, Record

_MOST_DETAILS = 30


@dataclass(frozen=True)
class HeaderRows:
    """Positions among the records. Any other record before `start` is not part of the table."""

    header: int | None
    start: int


@dataclass(frozen=True)
class Expected:
    """What the training table knows about a second file, which may be too small to tell alone."""

    names: frozenset[str] = frozenset()
    categories: frozenset[str] = frozenset()
    widths: frozenset[int] = frozenset()
    decimal: str | None = None
    encoding: str | None = None


ANYTHING = Expected()


def find_header(head: list[Record], header: bool | None, expected: Expected) -> HeaderRows:
    rows = [cells for _, cells in head]
    typical = median(_filled(cells) for cells in rows[len(rows) // 2 :])
    full = [row for row, cells in enumerate(rows) if 2 * _filled(cells) > typical]
    kinds = _RowKinds(rows, expected)
    known = [len(expected.names & set(map(name_key, cells))) for cells in rows if expected.names]
    if header is not False and 2 * max(known, default=0) >= max(
        1, min(len(expected.names), typical)
    ):
        names: int | None = known.index(max(known))
    elif expected.names and len(rows) == 1:
        names = None
    else:
        full = _below_details(full, rows, kinds)
        first_data = next((row for row in full if kinds.is_data(row)), None)
        wordy = full[:1] if first_data is None else [row for row in full if row < first_data]
        names = _best_header(head, wordy if kinds.has_numbers else wordy[:1])
    if header is False or (names is None and header is None):
        start = full[0] if names is None else names
        while start and kinds.is_data(start - 1) and head[start - 1][0] + 1 == head[start][0]:
            start -= 1
        return HeaderRows(None, start)
    if names is None:
        names = full[0]
    start = names + 1
    while start < min(len(rows) - 1, names + 3) and kinds.is_units(start):
        start += 1
    return HeaderRows(names, start)


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _below_details(full: list[int], rows: list[list[str]], kinds: "_RowKinds") -> list[int]:
    """Less rows above the header that pass for data, such as `Term: 2024-01-01`."""
    early = [row for row in full if row < min(_MOST_DETAILS, len(rows) // 2)]
    names = next((row for row in early if kinds.is_names(row)), None)
    if names is None:
        return full
    details = [row for row in early if row < names and kinds.is_data(row)]
    if any(kinds.is_like_a_case(row, names) for row in details):
        return full
    return [row for row in full if row not in details]


def _best_header(head: list[Record], wordy: list[int]) -> int | None:
    """Of the wordy rows just above the data, the one that names most columns.

    Group names above it repeat or leave gaps, and so do units below it.
    """
    gaps = [at for at, (a, b) in enumerate(pairwise(wordy), 1) if head[b][0] > head[a][0] + 1]
    nearest = wordy[max(gaps, default=0) :]

    def named(row: int) -> int:
        names = {cell for cell in head[row][1] if cell and not cell.endswith(":")}
        return len(names) - count_numbers(list(names))

    return max(nearest, key=named, default=None)


def _value(cell: str) -> float | None:
    number = any_number(cell)
    if number is not None:
        return number
    return parse_date(cell, True) or parse_date(cell, False) or parse_time(cell)


class _RowKinds:
    """Tells data from words by comparing a row with the rows below it."""

    def __init__(self, rows: list[list[str]], expected: Expected) -> None:
        edge = EDGE_COLUMNS
        self._rows = [row if len(row) <= 2 * edge else row[:edge] + row[-edge:] for row in rows]
        self._value = lru_cache(None)(_value)
        self._key = lru_cache(None)(spelling_key)
        self._categories = expected.categories
        self._numeric, self._used = [], []
        for column in zip(*self._rows[len(rows) // 2 :], strict=True):
            cells = [cell for cell in column if not is_gap(cell)]
            numbers = sum(self._value(cell) is not None for cell in cells)
            self._used.append(bool(cells))
            self._numeric.append(2 * numbers >= max(1, len(cells)))

    @property
    def has_numbers(self) -> bool:
        return any(self._numeric)

    def is_data(self, row: int) -> bool:
        numbers, words, seen, unseen = self._count(row)
        if not (numbers or words):
            return seen > 0 and seen >= unseen
        if numbers and not seen and self._are_numeric_names(row, bool(unseen + words)):
            return False
        return numbers + seen > words + unseen / 2

    def is_names(self, row: int) -> bool:
        """Whether a row has a different word over each column, but perhaps the first."""
        numbers, words, seen, _ = self._count(row)
        cells = [cell for cell, used in zip(self._rows[row], self._used, strict=True) if used]
        return words > 0 and numbers == seen == 0 and all(cells[1:]) and len({*cells}) == len(cells)

    def is_like_a_case(self, row: int, names: int) -> bool:
        _, words, seen, unseen = self._count(row)
        is_full = _filled(self._rows[row]) >= _filled(self._rows[names])
        return seen > 0 or (is_full and words == unseen == 0)

    def is_units(self, row: int) -> bool:
        """Whether a row has only words or dashes where the others have numbers."""
        numbers, words, seen, _ = self._count(row)
        return set(self._rows[row]) <= {"-", "–", ""} or (words > 0 and numbers == seen == 0)

    def _count(self, row: int) -> tuple[int, int, int, int]:
        """A row's numbers and words in columns of numbers; its categories seen below, and not."""
        cells, below = self._rows[row], self._rows[row + 1 :]
        if self.has_numbers and not count_numbers(cells):
            # A repeated header proves nothing about the header.
            below = [other for other in below if other != cells]
        numbers = words = seen = unseen = 0
        for position, cell in enumerate(cells):
            if is_gap(cell):
                continue
            if self._numeric[position]:
                is_word = self._is_word(cell)
                numbers, words = numbers + (not is_word), words + is_word
                continue
            others = [self._key(other[position]) for other in below]
            if self._key(cell) in others or self._key(cell) in self._categories:
                seen += 1
            elif len(set(others)) < len(others):
                unseen += 1
        return numbers, words, seen, unseen

    def _is_word(self, cell: str) -> bool:
        """A mistyped number such as `12..5` is not a word."""
        return self._value(cell) is None and not re.fullmatch(r"[-+.,\d]+|[-+]?inf\w*", cell, re.I)

    def _are_numeric_names(self, row: int, wordy: bool) -> bool:
        """Names such as 0, 1, 2 or 2019, 2020: they rise, and are unlike the values below."""
        cells, below = self._rows[row], self._rows[row + 1 :]
        if cells in below or any(count_numbers(above) > 1 for above in self._rows[:row]):
            return False
        named = {
            position: value
            for position, cell in enumerate(cells)
            if self._numeric[position] and (value := self._value(cell)) is not None
        }
        steps = [b - a for a, b in pairwise(named.values())]
        if len(below) < 5 or not steps or min(steps) <= 0:
            return False
        counts_up = steps.count(1) >= max(1, len(steps) - 1)
        if counts_up and len(steps) > 3:
            return True
        unlike = 0
        for position, name in named.items():
            values = [v for other in below if (v := self._value(other[position])) is not None]
            is_outside = not min(values, default=name) <= name <= max(values, default=name)
            unlike += is_outside or (counts_up and any(value % 1 for value in values))
        is_even = wordy and len(steps) > 1 and len(set(steps)) == 1
        if is_even or (counts_up and (wordy or len(steps) > 1)):
            return 2 * unlike > len(named)
        return wordy and unlike == len(named) > 2
