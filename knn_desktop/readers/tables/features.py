"""What a table becomes once it is read. It needs numpy alone, so it is safe at start-up."""

import math
from dataclasses import dataclass, field
from enum import StrEnum

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.messages import Message, Note, number, voice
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
    show_number,
    spelling_key,
    without_limit_sign,
    without_typography,
)
from knn_desktop.readers.tables.cells.units import Sizes, conversion

# The code of a category that no training row has.
UNSEEN = -1
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
# For file dialogs. A file is read by its content, whatever its suffix.
TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".data", ".dat", ".tab", ".arff", ".parquet", ".json", ".jsonl"),
    *(*WORKBOOK_SUFFIXES, ".gz", ".zip"),
)
# The `group` that says that no rows belong together.
NO_GROUP = "none"


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file; None means guess. The separator " " is any run of white space.

    `sheet` also picks a member of a zip. `keep_lines` are data, whatever they look like.
    """

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    sheet: str | None = None
    merge_spellings: bool = True
    keep_lines: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "keep_lines", tuple(self.keep_lines))


GUESS = ReadOptions()


class Kind(StrEnum):
    """Of the target, it says the task: to predict an amount or a class."""

    NUMBER = "number"
    CATEGORY = "category"


class Role(StrEnum):
    TARGET = "target"
    FEATURE = "feature"
    GROUP = "group"
    UNUSED = "unused"


@dataclass(frozen=True)
class ColumnUse:
    """`doubt` is a note for the user, where the guess at the target could well be wrong."""

    kind: Kind
    role: Role
    reason: Message
    doubt: Message | None = None
    # Whether the user gave it this role.
    is_chosen: bool = False


@dataclass(frozen=True)
class Feature:
    """A column that distances are measured on, or the target.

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
            wording = Message("{column} needs a date such as 2024-01-31, not “{text}”.")
        elif self.unit == CLOCK:
            value = self._converted(parse_time(text), CLOCK)
            wording = Message("{column} needs a time such as 14:30, not “{text}”.")
        else:
            value = self._number(text)
            wording = Message("{column} needs a number such as 12.5, not “{text}”.")
        if value is None:
            raise DataError(wording.format(column=self.name, text=" ".join(text.split())))
        return value

    def _number(self, text: str) -> float | None:
        quantity = parse_quantity(without_limit_sign(text))
        if quantity is None or "," in without_typography(text):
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
        if text in categories:
            return float(categories.index(text))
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
    # The real classes or amounts, if the rows have the target's column.
    real: list[str | None] | None = None
    amounts: Floats | None = None
    notes: tuple[Note, ...] = ()
    row_notes: dict[int, tuple[Message, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class FileLayout:
    """How the training file was laid out, which settles what a second file leaves open."""

    columns: tuple[str, ...]
    how: ReadOptions
    day_first: bool | None = None
    # The 0/1 column of each class, where the target is written that way.
    one_hot: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class TableSet:
    """Labelled rows. Missing values are NaN, and `row_numbers` count the table's rows from 1."""

    name: str
    features: tuple[Feature, ...]
    values: Floats
    # Positions among the classes, or the amounts; then there are no classes.
    labels: Array
    classes: tuple[str, ...]
    row_numbers: Ints
    target: Feature
    groups: Ints | None = None
    group_name: str | None = None
    unlabelled: Rows | None = None
    notes: tuple[Note, ...] = ()
    layout: FileLayout | None = None

    @property
    def label_name(self) -> str:
        return self.target.name

    @property
    def is_amount(self) -> bool:
        return not self.classes
