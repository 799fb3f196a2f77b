"""Rows that sum up other rows: subtotals between the groups, and totals and notes at the end."""

import re

import numpy as np

from knn_desktop.core.arrays import Ints
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.cells.meaning import any_number, count_numbers, spelling_key
from knn_desktop.readers.tables.columns.column import Column
from knn_desktop.readers.tables.layout.odd_rows import is_rule, is_wording
from knn_desktop.readers.tables.raw_table import Cells

_MOST_FOOTER_ROWS = 20
_QUARTILES = ("25%", "50%", "75%")
# A total is checked by adding up the rows above it only if they have no more cells than this.
_MOST_ADDED = 50_000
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


def summary_rows(cells: Cells, known: frozenset[str]) -> Ints:
    """`cells` start at the first row of data. `known` are the keys of sure categories."""
    last = max(0, len(cells) - _MOST_FOOTER_ROWS)
    tail = [texts for _, texts in cells.records(last, len(cells))]
    rows = set(range(_footer_start(cells, tail, known), len(cells)))
    # A table with subtotals has one near an end, so other columns need not be searched.
    for position, texts in enumerate(zip(cells.records(0, 1)[0][1], *tail, strict=True)):
        words = (text for text in set(texts) if text[-1:].isalpha() or " " in text or ":" in text)
        if any(kind.fullmatch(word) for word in words for kind in (_SURE, _TOTAL, _OF_GROUP)):
            rows.update(_subtotal_rows(cells, position))
    return np.array(sorted(rows), np.int64)


def _subtotal_rows(cells: Cells, position: int) -> list[int]:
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
        if is_grand or _is_summary(cells, places[0], mean=False):
            sure.append(code)
    return [int(row) for row in np.flatnonzero(np.isin(codes, sure))]


def _is_summary(cells: Cells, row: int, mean: bool) -> bool:
    """Whether the numbers of a row are the sums, or the means, of all the rows above it."""
    if not 3 <= row <= _MOST_ADDED // len(cells.columns):
        return False
    matches = []
    for column in cells.columns:
        if stated := any_number(text := column[row].as_py()):
            above = [n for n in map(any_number, column[:row].to_pylist()) if n is not None]
            actual = sum(above) / (max(1, len(above)) if mean else 1)
            decimals = len(re.sub(r"^[^.,]*.?|\D", "", text))
            matches.append(abs(actual - stated) <= max(0.51 * 0.1**decimals, 1e-6 * abs(stated)))
    return bool(matches) and all(matches) and (len(matches) > 1 or row >= 10 or not mean)


def _footer_start(cells: Cells, tail: list[list[str]], known: frozenset[str]) -> int:
    """The position after the last row of data."""
    end = len(cells)
    usual_blanks = min(texts.count("") for texts in tail)
    statistics = 0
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
        if spelling_key(word) in known or arrow.equal(cells.columns[position][:row], word).any():
            break
        if _STATISTIC.fullmatch(word):
            statistics += 1
            is_short = texts.count("") > usual_blanks
            if statistics > 1:
                # The rows below it go too, as they are statistics by names that we do not know.
                is_footer = is_short or not _among_names(cells, row, position)
            else:
                is_footer = end == row + 1 and _is_statistic(cells, row, word, position, is_short)
        else:
            is_footer = end == row + 1 and _is_closing_note(cells, row, texts, position)
        if is_footer:
            end = row
        elif _is_set_off(cells, row):
            break
    return end


def _is_set_off(cells: Cells, row: int) -> bool:
    return bool(cells.lines[row] > cells.lines[row - 1] + 1)


def _among_numbers(cells: Cells, row: int, position: int) -> bool:
    above = cells.columns[position][max(0, row - 50) : row].to_pylist()
    return 2 * count_numbers(above) >= len(above)


def _among_names(cells: Cells, row: int, position: int) -> bool:
    """Whether the words above hardly repeat, so that `Max` or `SD` may be one more of them."""
    above = cells.columns[position][max(0, row - 50) : row]
    return 2 * len(above.unique()) > len(above) and not _among_numbers(cells, row, position)


def _is_like_those_above(cells: Cells, row: int, position: int) -> bool:
    *above, text = cells.columns[position][max(0, row - 50) : row + 1].to_pylist()
    return ":" not in text and len(text.split()) <= max(len(name.split()) for name in above)


def _is_statistic(cells: Cells, row: int, word: str, position: int, is_short: bool) -> bool:
    """Whether a lone row called `Average` or `Max` is that, and not a class or a name."""
    if _among_numbers(cells, row, position):
        return len(word) > 1
    if _is_set_off(cells, row) and row > 1 and not _is_set_off(cells, row - 1):
        return True
    return bool(_MEAN.fullmatch(word)) and (is_short or _is_summary(cells, row, mean=True))


def _is_closing_note(cells: Cells, row: int, texts: list[str], position: int) -> bool:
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
        text and column not in numeric and arrow.equal(column.texts[:-1], text).any()
        for column, text in lasts.items()
    )
