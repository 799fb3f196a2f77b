"""Rows below the header that are not data: blanks, comments and repeated headers."""

import re
from collections.abc import Callable
from itertools import pairwise

import numpy as np
import pyarrow.compute as pc

from knn_desktop.core.arrays import Ints, Mask
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.arrow import Texts
from knn_desktop.readers.tables.cells.dates import is_date, parse_time
from knn_desktop.readers.tables.cells.meaning import any_number, count_numbers, is_gap
from knn_desktop.readers.tables.formats.dialects import COMMENT_MARKS
from knn_desktop.readers.tables.raw_table import Record, TextRows

_MOST_HEADERS = 10_000
_MOST_GAPS = 100
_RULE = re.compile(r":?[-=+─-╿]{3,}:?|:-+:?|-+:|\(\d+ rows?(?: affected)?\)|")


def _rows_where_all(cells: TextRows, test: Callable[[Texts, int], Mask]) -> Ints:
    """Most rows fail on their first cell, so the other columns are hardly looked at."""
    rows = np.flatnonzero(test(cells.columns[0], 0))
    for position, column in enumerate(cells.columns[1:], 1):
        if not len(rows):
            break
        rows = rows[test(arrow.take(column, rows), position)]
    return rows


def blank_rows(cells: TextRows) -> Ints:
    return _rows_where_all(cells, lambda texts, _: arrow.equal(texts, ""))


def header_rows(cells: TextRows, names: list[str]) -> Ints:
    """The rows that hold nothing but the names, in any order."""
    known = arrow.from_strings(names)
    rows = _rows_where_all(cells, lambda texts, _: arrow.to_numpy(pc.is_in(texts, known)))
    # Columns called 0 and 1, or x and y, may hold just those values.
    texts = (
        texts for row in rows[:_MOST_HEADERS].tolist() for _, texts in cells.records(row, row + 1)
    )
    is_wordy = 2 * count_numbers(names) < len(names) and len(rows) < max(2, len(cells) / 4)
    is_header = [row == names or (is_wordy and sorted(row) == sorted(names)) for row in texts]
    return np.compress(is_header, rows[:_MOST_HEADERS])


def second_table(cells: TextRows, misfits: list[Record], names: list[str] | None) -> int | None:
    """The first line of another table below this one: after empty lines, it has its own header."""
    lines = np.sort(np.append(cells.lines, [line for line, _ in misfits])).astype(np.int64)
    steps = np.diff(lines)
    wider = np.flatnonzero(steps > np.median(steps)) + 1 if len(steps) else steps
    odd = dict(misfits)

    def texts_at(line: int) -> list[str]:
        row = int(np.searchsorted(cells.lines, line))
        return odd.get(line) or cells.records(row, row + 1)[0][1]

    for start in wider[lines[wider] > cells.lines[0]][-_MOST_GAPS:].tolist():
        above = texts_at(int(lines[start - 1]))
        for header, below in pairwise(map(texts_at, lines[start : start + 3].tolist())):
            if count_numbers(header):
                break
            words = [text for text in header if is_wording(text)]
            is_over_numbers = any(
                is_wording(word) and any_number(text) is not None
                for word, text in zip(header, below, strict=False)
            )
            is_new = len(words) > 1 and sorted(words) != sorted(filter(None, names or ()))
            if is_new and is_over_numbers and count_numbers(above) and not _is_row(cells, header):
                return int(lines[start])
    return None


def _is_row(cells: TextRows, texts: list[str]) -> bool:
    """Whether it has a category that other rows have too, so that its other words are slips."""
    pairs = zip(cells.columns, texts, strict=False)
    return any(is_wording(text) and arrow.equal(column, text).sum() > 1 for column, text in pairs)


def remark_rows(cells: TextRows) -> Ints:
    """Rows with nothing but a comment or a heading in their first cell."""
    first, *others = cells.columns
    if not others or not len(lone := blank_rows(TextRows(others, cells.lines))):
        return np.arange(0)
    texts, codes = arrow.distinct(arrow.take(first, lone))
    elsewhere = arrow.take(first, np.delete(np.arange(len(cells)), lone))
    is_value = arrow.to_numpy(pc.is_in(arrow.from_strings(texts), value_set=elsewhere))
    # In a column of names or ids, a new word is just one more of them.
    can_be_heading = len(others) > 1 and 2 * len(elsewhere[:1000].unique()) < len(elsewhere[:1000])
    is_remark = [
        not known and (text.startswith(COMMENT_MARKS) or (can_be_heading and is_wording(text)))
        for text, known in zip(texts, is_value, strict=True)
    ]
    return np.compress(np.array(is_remark)[codes], lone)


def is_wording(text: str) -> bool:
    is_value = any_number(text) is not None or parse_time(text) is not None or is_date(text)
    return not (is_value or is_gap(text))


def is_rule(cells: list[str]) -> bool:
    """A line that frames a table, such as Markdown's `|---|---|` or a database's `(8 rows)`."""
    rest = [cell for cell in cells if not _RULE.fullmatch(cell)]
    # A short name gets a short rule, but dashes alone are missing cells.
    return len(rest) < len(cells) - cells.count("") and set(rest) <= {"-", "--"}
