"""Rows below the header that are not data: blanks, comments and repeated headers."""

import re
from collections.abc import Callable

import numpy as np
import pyarrow.compute as pc

from knn_desktop.core.arrays import Ints, Mask
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.arrow import Texts
from knn_desktop.readers.tables.cells.dates import is_date, parse_time
from knn_desktop.readers.tables.cells.meaning import any_number, is_gap
from knn_desktop.readers.tables.formats.dialects import COMMENT_MARKS
from knn_desktop.readers.tables.raw_table import Cells

_RULE = re.compile(r":?[-=+─-╿]{3,}:?|:-+:?|-+:|\(\d+ rows?(?: affected)?\)|")


def _rows_where_all(cells: Cells, test: Callable[[Texts, int], Mask]) -> Ints:
    """Most rows fail on their first cell, so the other columns are hardly looked at."""
    rows = np.flatnonzero(test(cells.columns[0], 0))
    for position, column in enumerate(cells.columns[1:], 1):
        if not len(rows):
            break
        rows = rows[test(arrow.take(column, rows), position)]
    return rows


def blank_rows(cells: Cells) -> Ints:
    return _rows_where_all(cells, lambda texts, _: arrow.lengths(texts) == 0)


def rows_equal_to(cells: Cells, row: list[str]) -> Ints:
    return _rows_where_all(cells, lambda texts, position: arrow.equal(texts, row[position]))


def remark_rows(cells: Cells) -> Ints:
    """Rows with nothing but a comment or a heading in their first cell."""
    first, *others = cells.columns
    if not others or not len(lone := blank_rows(Cells(others, cells.lines))):
        return np.arange(0)
    texts, codes = arrow.distinct(arrow.take(first, lone))
    elsewhere = arrow.take(first, np.delete(np.arange(len(cells)), lone))
    is_value = arrow.to_mask(pc.is_in(arrow.from_strings(texts), value_set=elsewhere))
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
