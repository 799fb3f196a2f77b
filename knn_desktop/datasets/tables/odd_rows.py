"""Rows below the header that are not data: blanks, comments, repeated headers and totals."""

import re
from collections.abc import Callable

import numpy as np
import pyarrow.compute as pc

from knn_desktop.core.arrays import Ints, Mask
from knn_desktop.datasets.tables import bridge
from knn_desktop.datasets.tables.bridge import Texts
from knn_desktop.datasets.tables.cells import any_number, is_gap
from knn_desktop.datasets.tables.columns import Column
from knn_desktop.datasets.tables.dates import is_date
from knn_desktop.datasets.tables.dialects import COMMENT_MARKS
from knn_desktop.datasets.tables.grid import Cells

_MOST_FOOTER_ROWS = 20
_TOTAL = re.compile(
    r"((grand|sub) ?)?(totals?|totale?|totaal|sum|summe|suma|gesamt|итого|合计|总计|合計|總計)\W*",
    re.I,
)
# Each of these can also be a category.
_STATISTIC = re.compile(r"(average|avg|mean|median|min|max|count|std|平均值?)\W*", re.I)


def _rows_where_all(cells: Cells, test: Callable[[Texts, int], Mask]) -> Ints:
    """Most rows fail on their first cell, so the other columns are hardly looked at."""
    rows = np.flatnonzero(test(cells.columns[0], 0))
    for position, column in enumerate(cells.columns[1:], 1):
        if not len(rows):
            break
        rows = rows[test(bridge.take(column, rows), position)]
    return rows


def blank_rows(cells: Cells) -> Ints:
    return _rows_where_all(cells, lambda texts, _: bridge.lengths(texts) == 0)


def rows_equal_to(cells: Cells, row: list[str]) -> Ints:
    return _rows_where_all(cells, lambda texts, position: bridge.equal(texts, row[position]))


def remark_rows(cells: Cells) -> Ints:
    """Rows with nothing but a comment or a heading in their first cell."""
    first, *others = cells.columns
    if not others or not len(lone := blank_rows(Cells(others, cells.lines))):
        return np.arange(0)
    texts, codes = bridge.distinct(bridge.take(first, lone))
    elsewhere = bridge.take(first, np.delete(np.arange(len(cells)), lone))
    is_value = bridge.to_mask(pc.is_in(bridge.from_strings(texts), value_set=elsewhere))
    # In a column of names or ids, a new word is just one more of them.
    can_be_heading = len(others) > 1 and 2 * len(elsewhere[:1000].unique()) < len(elsewhere[:1000])
    is_remark = [
        not known and (text.startswith(COMMENT_MARKS) or (can_be_heading and _is_wording(text)))
        for text, known in zip(texts, is_value, strict=True)
    ]
    return np.compress(np.array(is_remark)[codes], lone)


def _is_wording(text: str) -> bool:
    return any_number(text) is None and not is_gap(text) and not is_date(text)


def is_rule(cells: list[str]) -> bool:
    """A line such as the `|---|---|` of a Markdown table."""
    return all(re.fullmatch(r":?[-=]{3,}:?|:-+:?|-+:|", cell) for cell in cells)


def footer_start(cells: Cells, start: int) -> int:
    """The position after the last row of data, which begins at `start`."""
    first = max(start + 1, len(cells) - _MOST_FOOTER_ROWS)
    tail = cells.records(first, len(cells))
    end = len(cells)
    while tail and _is_footer(cells, end - 1, tail.pop()[1]):
        end -= 1
    return end


def _is_footer(cells: Cells, row: int, texts: list[str]) -> bool:
    filled = [position for position, text in enumerate(texts) if text]
    word, column = texts[filled[0]], cells.columns[filled[0]]
    if filled[0] == len(texts) - 1 or not _is_wording(word):
        return False
    above = column[max(0, row - 50) : row].to_pylist()
    among_numbers = 2 * sum(any_number(text) is not None for text in above) >= len(above)
    is_set_off = cells.lines[row] > cells.lines[row - 1] + 1
    is_footer = (
        (len(filled) == 1 and (len(texts) > 2 or among_numbers or is_set_off))
        or (is_set_off and among_numbers and 2 * len(filled) <= len(texts))
        or _TOTAL.fullmatch(word)
        or (_STATISTIC.fullmatch(word) and (among_numbers or len(filled) < len(texts)))
        or is_rule(texts)
    )
    return bool(is_footer) and (is_rule(texts) or not bridge.equal(column[:row], word).any())


def ends_in_sums(columns: list[Column], numeric: list[Column]) -> bool:
    """Whether the last row, though not called a total, holds the sums of the rows above."""
    sums = 0
    for column in numeric:
        values = column.numbers()
        if len(values) < 5 or (sums == 0 and values[-1] in values[-50:-1] and values[-1] != 0):
            return False
        if values[-1] != 0 and not np.isnan(values[-1]):
            if not np.isclose(values[-1], np.nansum(values[:-1]), rtol=1e-4):
                return False
            sums += 1
    lasts = {column: column.text(len(column.texts) - 1) for column in columns}
    return sums + ("" in lasts.values()) >= 2 and not any(
        text and column not in numeric and bridge.equal(column.texts[:-1], text).any()
        for column, text in lasts.items()
    )
