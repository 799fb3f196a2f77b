"""Deciding from a sample how a column writes its numbers or dates, then converting all of it."""

import math
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from statistics import median

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knn_desktop.core.arrays import Floats
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.arrow import Texts
from knn_desktop.readers.tables.cells import dates
from knn_desktop.readers.tables.cells.meaning import (
    LARGEST,
    LIMIT_SIGNS,
    MULTIPLES,
    PERCENT,
    decimal_shown,
    is_gap,
    parse_number,
    parse_quantity,
    without_limit_sign,
)

_PLAIN = r"^[-+]?([0-9]+[{0}]?[0-9]*|[{0}][0-9]+)([eE][-+]?[0-9]{{1,2}})?$"
_UNIX_DAY = (dates.EPOCH.replace(1970, 1, 1) - dates.EPOCH).days
# This many different cells of a sample are enough to tell how its numbers are written.
ENOUGH = 300
CREDIT = "CR"
OTHER_MARK = {".": ",", ",": "."}


@dataclass(frozen=True)
class Notation:
    """How a column writes its values. `day_first` is None if nothing shows the order."""

    decimal: str = "."
    unit: str = ""
    is_date: bool = False
    day_first: bool | None = None
    minutes_first: bool = False
    # Several people filled it in, some with decimal points and some with commas.
    has_both_marks: bool = False

    def parse(self, text: str) -> float | None:
        if self.is_date:
            return dates.parse_date(text, self.day_first)
        if self.unit == dates.CLOCK:
            return dates.parse_time(text, self.minutes_first)
        text = without_limit_sign(text)
        value = parse_number(text, self.decimal, self.unit)
        if value is None and self.has_both_marks:
            return parse_number(text, OTHER_MARK[self.decimal], self.unit)
        return value

    def convert(self, texts: Texts) -> Floats:
        """The value of each cell, and NaN where it has none."""
        texts = arrow.unpacked(texts)
        at_face_value = self.unit.casefold() not in (PERCENT, dates.CLOCK, *MULTIPLES)
        plain = self.convert_plain(texts) if at_face_value else None
        if plain is not None:
            return plain
        values = np.full(len(texts), np.nan)
        filled = np.flatnonzero(~arrow.equal(texts, ""))
        if 0 < len(filled) < len(texts):
            values[filled] = self.convert(arrow.take(texts, filled))
            return values
        if at_face_value and not self.is_date:
            is_plain = pc.match_substring_regex(texts, _PLAIN.format(self.decimal))
            numbers = pc.replace_substring(texts.filter(is_plain), self.decimal, ".")
            values[arrow.to_numpy(is_plain)] = _cast(numbers)
        rest = np.flatnonzero(np.isnan(values))
        words, codes = arrow.distinct(arrow.take(texts, rest))
        values[rest] = np.array([self.parse(word) for word in words], np.float64)[codes]
        return values

    def convert_plain(self, texts: Texts) -> Floats | None:
        # A cast is slow to fail, so a few cells are tried first.
        with suppress(pa.ArrowInvalid):
            if self.is_date:
                texts[:64].cast(pa.timestamp("ms"))
                moments = arrow.to_numpy(texts.cast(pa.timestamp("ms"))).astype(np.int64)
                days: Floats = (moments + _UNIX_DAY * 86_400_000) / 86_400_000
                return days
            if self.decimal == ".":
                if len(texts) > ENOUGH:
                    _cast(texts[:64])
                return _cast(texts)
        return None


def commonest(units: Counter[str]) -> str:
    """On a tie, a unit wins over none."""
    return max(units, key=lambda unit: (units[unit], unit), default="")


def _cast(texts: Texts) -> Floats:
    values = arrow.to_numpy(texts.cast(pa.float64()))
    if np.abs(values).max(initial=0) <= LARGEST:
        return values
    return np.where(np.abs(values) <= LARGEST, values, np.nan)


def _proves_point(number: str) -> bool:
    return "." in number and not re.fullmatch(r"[-+]?[1-9]\d{0,2}\.\d{3}", number)


class Sample:
    """Cells from all over a column, and what they show about its notation."""

    def __init__(self, texts: Texts) -> None:
        self.texts = texts
        self.plain_values = Notation().convert_plain(texts)
        self.is_plain = self.plain_values is not None
        # In a column of plain numbers, only the decimal mark is left to learn.
        counts = Counter([] if self.is_plain else texts.to_pylist())
        self._counts = {text: count for text, count in counts.items() if not is_gap(text)}
        self._distinct = list(self._counts)[:ENOUGH]
        self.has_limits = any(text[0] in LIMIT_SIGNS for text in self._counts)
        self.decimal: str | None = "."
        self.open_example = None
        if not self.is_plain:
            self.decimal = decimal_shown(self._distinct)
            self.open_example = None if self.decimal else self._reads_two_ways()
        elif not any(map(_proves_point, texts[:4].to_pylist())):
            marked = texts.filter(pc.match_substring(texts, ".")).to_pylist()
            if not any(map(_proves_point, marked)):
                self.decimal, self.open_example = None, next(iter(marked), None)

    def _reads_two_ways(self) -> str | None:
        for word in self._distinct:
            by_point, by_comma = parse_quantity(word, "."), parse_quantity(word, ",")
            if by_point and by_comma and by_point != by_comma:
                return str(word)
        return None

    def notation(self, decimal: str) -> Notation:
        if self.is_plain:
            return Notation(decimal)
        if 2 * sum(map(dates.is_date, self._distinct)) > len(self._distinct):
            words = filter(dates.has_bare_order, self._counts)
            lead = sum(
                (dates.parse_date(word, False) is None) - (dates.parse_date(word, True) is None)
                for word in words
            )
            return Notation(is_date=True, day_first=lead > 0 if lead else None)
        times = {w: hours for w in self._distinct if (hours := dates.parse_time(w)) is not None}
        if times and 2 * len(times) >= len(self._distinct):
            # Beside 1:02:10, a 59:30 is in minutes.
            short = [hours for word, hours in times.items() if word.count(":") == 1]
            minutes_first = len(short) < len(times) and max(short, default=0) >= 24
            return Notation(unit=dates.CLOCK, minutes_first=minutes_first)
        units = self.units(decimal)
        # Debits lose their DR to a minus sign, so the CR of credits need not be the commonest.
        unit = CREDIT if CREDIT in units else commonest(units)
        is_alone = len(units) == 1 and (unit == PERCENT or len(self._distinct) == 1)
        # `3A` and `3B` are codes, and one `5k` is a slip; a unit comes after several numbers.
        unit = unit if units[unit] > 1 or is_alone else ""
        return Notation(decimal, unit, has_both_marks=self._has_both_marks(decimal))

    def _has_both_marks(self, decimal: str) -> bool:
        """Whether several cells need the other mark, and in none could that mark thousands."""
        other = OTHER_MARK[decimal]
        marked = [word for word in self._distinct if other in word and parse_quantity(word, other)]
        return len(marked) > 2 and not any(parse_quantity(word, decimal) for word in marked)

    def has_thousands_points(self) -> bool:
        """Whether a number such as 865 shows that the points of 1.384 and 2.254 are not decimal."""
        if "." not in (self.open_example or ""):
            return False
        bare = [0.0]
        marked: list[float] = []
        for word in self.texts[:ENOUGH].to_pylist():
            if quantity := parse_quantity(word):
                (marked if "." in word else bare).append(abs(quantity[0]))
        return len(marked) > 1 and max(100, 5 * median(marked)) <= max(bare) < 1000

    def has_unsigned_bare(self, decimal: str) -> bool:
        """Whether there are cells without a unit, and none of them is negative."""
        quantities = filter(None, (parse_quantity(word, decimal) for word in self._distinct))
        return min((value for value, unit in quantities if value and not unit), default=0) > 0

    def units(self, decimal: str) -> Counter[str]:
        """How many different cells have each unit. A bare 0 suits any, and is not counted."""
        quantities = (parse_quantity(word, decimal) for word in self._distinct)
        return Counter(quantity[1] for quantity in quantities if quantity and any(quantity))

    def is_numeric(self, notation: Notation) -> bool:
        """Whether the cells that are not numbers are slips, and not categories of their own."""
        if self.is_plain or notation.is_date:
            return True
        counts = self._counts
        if not any(notation.parse(word) is not None for word in self._distinct):
            return False
        values = notation.convert(arrow.from_strings(list(counts))).tolist()
        is_read = {word: not math.isnan(v) for word, v in zip(counts, values, strict=True)}
        # Among a few values, `<5` and `>10` name ranges.
        if sum(is_read[word] and word[0] not in LIMIT_SIGNS for word in counts) <= 10:
            is_read |= {word: False for word in counts if word[0] in LIMIT_SIGNS}
        bad = [counts[word] for word in counts if not is_read[word]]
        share = sum(bad) / sum(counts.values())
        if len(counts) - len(bad) > 10:
            return share <= 0.2 or (len(bad) <= 2 and share < 0.9)
        return share <= 0.02 or (sum(bad) == 1 and share < 0.5)
