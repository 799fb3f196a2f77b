"""Rows that sum up other rows: subtotals between the groups, and totals and notes at the end."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from knn_desktop.core.arrays import Floats, Ints
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.cells.meaning import any_number, count_numbers, spelling_key
from knn_desktop.readers.tables.cells.notation import Sample
from knn_desktop.readers.tables.layout.odd_rows import is_rule, is_wording
from knn_desktop.readers.tables.raw_table import TextRows

_MOST_FOOTER_ROWS = 20
_QUARTILES = ("25%", "50%", "75%")
Statistic = Callable[[Floats], Any]
# A column with more different texts than this does not name groups.
_MOST_SEARCHED = 50_000
_TOTALS = r"totals?|totale|totaal|totaux|sum|summe|suma|somme|gesamt|итого?|合计|总计|合計|總計"
_MEANS = r"average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|平均[值数]?"
_STATISTICS = (
    rf"{_MEANS}|m[eé]diane?|mode|(?:min|max)(?:imum)?|range|count|n|anzahl|nombre|var(?:iance)?"
    r"|sd|sem?|std|(?:std?|standard)\W*(?:dev(?:iation)?p?|err(?:or)?|abweichung)|stabw"
    r"|[eé]cart.type|中位数|最[大小]值|标准偏?差|方差|计数"
)
_TOTAL = re.compile(rf"(?:{_TOTALS})\W*", re.I)
_OF_ALL = r"(?:(?:class|overall|group|team|column) )?"
_MEAN = re.compile(rf"{_OF_ALL}(?:{_MEANS})\W*", re.I)
_STATISTIC = re.compile(rf"{_OF_ALL}(?:{_STATISTICS}|\w+ rate)\W*", re.I)
# Unlike the words above, these are never the name of a category.
_SURE = re.compile(
    rf"(?:grand (?:{_TOTALS}|{_STATISTICS})|(?:sub|sous)\W?total|total g[eé]n[eé]ral|小[计計]"
    r"|points possible|max(?:imum|\.)? (?:points|marks)"
    r"|gesamt(?:ergebnis|summe|mittelwert|anzahl)|zwischensumme|总计?平均值|总计数)\W*",
    re.I,
)
_GROUP_WORD = rf"(?:{_TOTALS}|{_MEANS}|count|anzahl|min|max|result|ergebnis|汇总|计数|集計|小计)"
_OF_GROUP = re.compile(rf"(.+) {_GROUP_WORD}|(?:{_GROUP_WORD}|subtotal):? (.+)", re.I)


def summary_rows(cells: TextRows, known: frozenset[str]) -> Ints:
    """`cells` start at the first row of data. `known` are the keys of sure categories."""
    last = max(0, len(cells) - _MOST_FOOTER_ROWS)
    tail = [texts for _, texts in cells.records(last, len(cells))]
    rows = set(range(_footer_start(cells, tail, known), len(cells)))
    # A table with subtotals has one near an end, so other columns need not be searched.
    for position, texts in enumerate(zip(cells.records(0, 1)[0][1], *tail, strict=True)):
        words = (text for text in set(texts) if text[-1:].isalpha() or " " in text or ":" in text)
        if any(kind.fullmatch(word) for word in words for kind in (_SURE, _TOTAL, _OF_GROUP)):
            rows.update(_subtotal_rows(cells, position))
    if not rows and _ends_in_sums(cells):
        rows.add(len(cells) - 1)
    return np.array(sorted(rows), np.int64)


def _subtotal_rows(cells: TextRows, position: int) -> list[int]:
    if len(cells.columns[position].unique()) > _MOST_SEARCHED:
        return []
    texts, codes = arrow.distinct(cells.columns[position])
    code_of = {text: code for code, text in enumerate(texts)}
    sure, groups, totals = [], {}, []
    for code, text in enumerate(texts):
        if _SURE.fullmatch(text):
            sure.append(code)
        elif _TOTAL.fullmatch(text):
            totals.append(code)
        elif (found := _OF_GROUP.fullmatch(text)) and (found[1] or found[2]) in code_of:
            groups[code] = code_of[found[1] or found[2]]
    # `Oak Total` stands beside the rows of `Oak`, and is not the only one of its kind.
    others = np.flatnonzero(~np.isin(codes, list(groups)))
    rows = np.flatnonzero(np.isin(codes, list(groups)))
    after = np.searchsorted(others, rows)
    group = np.array([groups[code] for code in codes[rows].tolist()])
    above, below = (codes[others.take(at, mode="clip")] for at in (after - 1, after))
    beside = set(groups) - set(codes[rows[(above != group) & (below != group)]].tolist())
    if len(beside) + len(sure) + len(totals) > 1:
        sure += beside
    for code in totals:
        places = np.flatnonzero(codes == code).tolist()
        is_grand = bool(beside) and len(places) == 1
        if is_grand or _is_summary(cells, places[0], [np.sum]):
            sure.append(code)
    return [int(row) for row in np.flatnonzero(np.isin(codes, sure))]


def _is_summary(cells: TextRows, row: int, statistics: Sequence[Statistic]) -> bool:
    """Whether the numbers of a row are one statistic of the rows above."""
    shown = 0
    for column in cells.columns if row >= 2 else ():
        text = column[row].as_py()
        if not any_number(text):
            continue
        sample = Sample(arrow.unpacked(column[max(0, row - 50) : row + 1]))
        values = sample.notation(sample.decimal or ".").convert(column[: row + 1])
        above, stated = values[:-1][~np.isnan(values[:-1])], values[-1]
        decimals = len(re.sub(r"^[^.,]*.?|\D", "", text)) + 2 * text.endswith("%")
        slack = max(0.51 * 0.1**decimals, 1e-6 * abs(stated))
        statistics = [
            each for each in statistics if len(above) and abs(each(above) - stated) <= slack
        ]
        if not statistics:
            return False
        shown += 1
    # One number can be the mean of a few rows by accident.
    return shown > 1 or (shown == 1 and (row >= 10 or (row > 2 and np.sum in statistics)))


def _footer_start(cells: TextRows, tail: list[list[str]], known: frozenset[str]) -> int:
    """The position after the last row of data."""
    end = len(cells)
    usual_blanks = min(texts.count("") for texts in tail)
    for row, texts in zip(range(len(cells) - 1, 0, -1), reversed(tail), strict=False):
        position = next((at for at, text in enumerate(texts) if is_wording(text)), None)
        if is_rule(texts):
            end = row
            continue
        if position is None and texts[0] in _QUARTILES:
            continue
        if position is None:
            break
        word = texts[position]
        if arrow.equal(cells.columns[position][:row], word).any():
            break
        is_known = spelling_key(word) in known
        if _STATISTIC.fullmatch(word):
            # The rows below it go too, as they are statistics by names that we do not know.
            is_short = texts.count("") > usual_blanks and not is_known
            is_footer = _is_statistic(cells, row, word, position, is_short)
        else:
            is_footer = (
                end == row + 1 and not is_known and _is_closing_note(cells, row, texts, position)
            )
        if is_footer:
            end = row
        elif _is_set_off(cells, row):
            break
    return end


def _is_statistic(cells: TextRows, row: int, word: str, position: int, is_short: bool) -> bool:
    """Whether a row called `Average` or `Max` proves to be that, and not a class or a name."""
    if _among_numbers(cells, row, position):
        return len(word) > 1
    if _is_set_off(cells, row) and row > 1 and not _is_set_off(cells, row - 1):
        return True
    if _MEAN.fullmatch(word):
        return is_short or _is_summary(cells, row, [np.mean])
    return row >= 5 and _is_summary(cells, row, [np.min, np.max, np.median, len])


def _ends_in_sums(cells: TextRows) -> bool:
    """Whether the last row, though not called a total, holds the sums of the rows above."""
    row = len(cells) - 1
    if row < 4 or not _is_summary(cells, row, [np.sum]):
        return False
    *above, (_, texts) = cells.records(max(0, row - 50), row + 1)
    is_new = all(
        any_number(text) == 0 or not text or all(text != cells[at] for _, cells in above)
        for at, text in enumerate(texts)
    )
    return is_new and sum(bool(any_number(text)) for text in texts) + ("" in texts) >= 2


def closing_statistic(cells: TextRows) -> str | None:
    """A word such as `Average` that only the last row has."""
    for column in cells.columns[:1] + cells.columns[-1:]:
        word = str(column[-1].as_py())
        if _MEAN.fullmatch(word) and not arrow.equal(column[:-1], word).any():
            return word
    return None


def _is_set_off(cells: TextRows, row: int) -> bool:
    return bool(cells.lines[row] > cells.lines[row - 1] + 1)


def _among_numbers(cells: TextRows, row: int, position: int) -> bool:
    above = cells.columns[position][max(0, row - 50) : row].to_pylist()
    return 2 * count_numbers(above) >= len(above)


def _among_names(cells: TextRows, row: int, position: int) -> bool:
    """Whether the words above hardly repeat, so that `Max` or `SD` may be one more of them."""
    above = cells.columns[position][max(0, row - 50) : row]
    return 2 * len(above.unique()) > len(above) and not _among_numbers(cells, row, position)


def _is_like_those_above(cells: TextRows, row: int, position: int) -> bool:
    *above, text = cells.columns[position][max(0, row - 50) : row + 1].to_pylist()
    return ":" not in text and len(text.split()) <= max(len(name.split()) for name in above)


def _is_closing_note(cells: TextRows, row: int, texts: list[str], position: int) -> bool:
    if any(texts[:position]) or position == len(texts) - 1:
        return False
    filled = len(texts) - texts.count("")
    is_set_off, among_numbers = _is_set_off(cells, row), _among_numbers(cells, row, position)
    is_name = _among_names(cells, row, position) and _is_like_those_above(cells, row, position)
    return (
        (filled == 1 and (among_numbers or is_set_off or (len(texts) > 2 and not is_name)))
        or (is_set_off and among_numbers and 2 * filled <= len(texts))
        or any(kind.fullmatch(texts[position]) for kind in (_TOTAL, _SURE))
    )
