"""Bringing numbers from a second source to the unit of a training column."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.core.arrays import Floats
from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.cells.dates import CLOCK
from knn_desktop.readers.tables.cells.meaning import PERCENT

# Numbers up to this many times beyond the training rows' can still be on the same scale.
_SLACK = 4
# Bare numbers this many times beyond them are in another unit.
_OTHER_UNIT = 50
# Plain numbers that go higher than this are percentages already: shares would be over 500%.
_LARGEST_SHARE = 5


@dataclass(frozen=True)
class Sizes:
    """The smallest and the largest of a column's numbers, without signs and zeros."""

    smallest: float = 0.0
    largest: float = 0.0

    @classmethod
    def of(cls, values: Floats) -> "Sizes":
        sizes = np.abs(values[np.abs(values) > 0])
        return cls(float(sizes.min()), float(sizes.max())) if len(sizes) else cls()

    def admit(self, size: float) -> bool:
        return not (size and self.largest) or (
            self.smallest / _SLACK <= size <= self.largest * _SLACK
        )


def conversion(
    column: str, unit: str, sizes: Sizes, given: str, size: float, are_stored: bool = False
) -> float:
    """The factor for numbers in the unit `given`, the largest of which is `size`.

    `are_stored` says that they come from a workbook, which may hold 5% as a plain 0.05.
    """
    if given == unit == CLOCK and 0 < sizes.largest * 10 < size and sizes.admit(size / 60):
        wording = Message(
            "{column} is far longer here than in the examples. Write minutes as 0:28:30."
        )
    elif given.casefold() == unit.casefold():
        return 1.0
    elif CLOCK in (unit, given):
        wording = (
            Message("{column} needs a time such as 14:30.")
            if unit == CLOCK
            else Message("{column} needs a number, not a time.")
        )
    elif unit and given:
        wording = Message(
            "{column} is in “{given}” here, but in “{unit}” in the examples. Convert it."
        )
    elif unit == PERCENT:
        as_share, as_percentage = sizes.admit(size), sizes.admit(size / 100)
        if as_share and (are_stored or not as_percentage or not size):
            return 1.0
        if as_percentage and not as_share:
            return 0.01
        wording = Message("{column} holds percentages. Write its values with the sign, such as 5%.")
    elif given == PERCENT:
        as_share, as_percentage = sizes.admit(size), sizes.admit(size * 100)
        if not size or (as_share and 0 < sizes.largest <= 1):
            return 1.0
        if as_percentage and sizes.largest > (_LARGEST_SHARE if as_share else 1):
            return 100.0
        if as_share and not as_percentage:
            return 1.0
        wording = Message(
            "{column} has no % signs in the examples, so 5% could be 5 or 0.05. Write its values "
            "as the examples do."
        )
    elif not given:
        if not 0 < sizes.largest * _OTHER_UNIT < size:
            return 1.0
        wording = Message(
            "{column} is in “{unit}” in the examples, but far larger here. Convert it."
        )
    elif sizes.admit(size):
        return 1.0
    else:
        wording = Message(
            "{column} is in “{given}” here, but the examples have no unit and are of another "
            "size. Write its values as the examples do."
        )
    raise DataError(wording.format(column=column, unit=unit, given=given))
