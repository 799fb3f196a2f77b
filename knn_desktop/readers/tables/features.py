"""What a table becomes once it is read. It needs numpy alone, so it is safe at start-up."""

import math
from bisect import bisect_left
from dataclasses import dataclass, field
from enum import StrEnum

from knn_desktop.core.arrays import Floats, Ints
from knn_desktop.messages import Note, number, tr, voice
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.cells.dates import (
    CLOCK,
    parse_date,
    parse_time,
    show_date,
    show_time,
)
from knn_desktop.readers.tables.cells.meaning import (
    PERCENT,
    is_missing,
    name_words,
    parse_quantity,
    plain,
    show_number,
    spelling_key,
)
from knn_desktop.readers.tables.cells.units import Sizes, conversion

# The code of a category that no training row has.
UNSEEN = -1
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
# For file dialogs. A file is read by its content, whatever its suffix.
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".data", ".dat", ".tab", ".arff", *WORKBOOK_SUFFIXES)


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file; None means guess. The separator " " is any run of white space."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    sheet: str | None = None
    merge_spellings: bool = True


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"


class Role(StrEnum):
    CLASS = "class"
    FEATURE = "feature"
    UNUSED = "unused"


@dataclass(frozen=True)
class ColumnUse:
    """`doubt` is a note for the user, where the guess at the class could well be wrong."""

    kind: Kind
    role: Role
    reason: str
    doubt: str = ""


@dataclass(frozen=True)
class Feature:
    """A column that distances are measured on.

    Categories are sorted by text, and a value is a position among them. A date is a day number,
    a time is in hours, and 5% is 0.05.
    """

    name: str
    categories: tuple[str, ...] | None = None
    is_date: bool = False
    unit: str = ""
    sizes: Sizes = field(default=Sizes(), compare=False)

    def show(self, value: float) -> str:
        """The value in the user's units, as `parse` reads it: blank if missing, ? if unseen."""
        if math.isnan(value):
            return ""
        if self.categories is not None:
            return "?" if value == UNSEEN else self.categories[int(value)]
        if self.unit == PERCENT:
            return show_number(value * 100) + PERCENT
        if self.unit == CLOCK:
            return show_time(value)
        return show_date(value) if self.is_date else show_number(value)

    def parse(self, text: str) -> float:
        """A typed value, with a decimal point: NaN if it is blank, -1 for an unseen category."""
        text = text.strip()
        if self.categories is not None:
            return self._code(self.categories, text)
        if is_missing(text):
            return math.nan
        if self.is_date:
            value = parse_date(text)
            wording = tr("{column} needs a date such as 2024-01-31, not “{text}”.")
        elif self.unit == CLOCK:
            value = self._converted(parse_time(text), CLOCK)
            wording = tr("{column} needs a time such as 14:30, not “{text}”.")
        else:
            value = self._number(text)
            wording = tr("{column} needs a number such as 12.5, not “{text}”.")
        if value is None:
            raise DataError(wording.format(column=self.name, text=" ".join(text.split())))
        return value

    def _number(self, text: str) -> float | None:
        quantity = parse_quantity(text)
        if quantity is None or "," in plain(text):
            return None
        value, given = quantity
        if given[:1].isalpha() and not self.unit and given.casefold() not in name_words(self.name):
            # As likely a slip, or the k of 5k, as a unit.
            return None
        return self._converted(value / 100 if given == PERCENT else value, given)

    def _converted(self, value: float | None, given: str) -> float | None:
        return value and value * conversion(self.name, self.unit, self.sizes, given, abs(value))

    @staticmethod
    def _code(categories: tuple[str, ...], text: str) -> float:
        position = bisect_left(categories, text)
        if categories[position : position + 1] == (text,):
            return float(position)
        key = spelling_key(text)
        alike = [code for code, known in enumerate(categories) if spelling_key(known) == key]
        if len(alike) == 1:
            return float(alike[0])
        return math.nan if is_missing(text) else float(UNSEEN)


def shown_value(feature: Feature, value: float, digits: int = 10) -> str:
    """A cell in the user's units and locale. A missing one is blank."""
    if feature.categories is not None or feature.is_date or math.isnan(value):
        return feature.show(value)
    if feature.unit in (PERCENT, CLOCK):
        return feature.show(value).replace(".", voice.decimal_mark)
    # No group marks: the number may be a year or a code.
    return number(value + 0.0, ".15g" if abs(value) >= 10_000 else f".{digits}g")


@dataclass(frozen=True, eq=False)
class Rows:
    """Rows to classify, in the features of a TableSet. `row_notes` is keyed by position."""

    values: Floats
    row_numbers: Ints
    real: list[str | None] | None = None
    notes: tuple[Note, ...] = ()
    row_notes: dict[int, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Origin:
    """How the training file was laid out, which settles what a second file leaves open."""

    columns: tuple[str, ...]
    how: ReadOptions
    day_first: bool | None = None


@dataclass(frozen=True, eq=False)
class TableSet:
    """Labelled rows. Missing values are NaN, and `row_numbers` count the table's rows from 1."""

    name: str
    features: tuple[Feature, ...]
    values: Floats
    labels: Ints
    classes: tuple[str, ...]
    label_name: str
    row_numbers: Ints
    unlabelled: Rows | None = None
    class_names: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    origin: Origin | None = None
