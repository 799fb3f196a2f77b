"""Words and numbers for people, from layers that cannot import Qt.

The window plugs in Qt's translator and the user's locale; the command line keeps English.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import floor, log10


@dataclass
class Voice:
    translate: Callable[[str], str] = str
    decimal_mark: str = "."
    group_mark: str = ","


voice = Voice()


class UserError(Exception):
    """Its text is one line for the user: what is wrong, and what to do."""


@dataclass(frozen=True)
class Note:
    """Something that the user should know, and the rows, cells or files that it is about."""

    text: str
    details: tuple[str, ...] = ()


def tr(text: str) -> str:
    """Translate a string literal. Fill in its {named} fields afterwards, with `format`."""
    return voice.translate(text)


def number(value: float, spec: str = ",") -> str:
    """Format a number with the user's decimal and group marks."""
    whole, point, fraction = format(value, spec).partition(".")
    return whole.replace(",", voice.group_mark) + (point and voice.decimal_mark) + fraction


def measure(value: float, digits: int = 4) -> str:
    """A measured value to `digits` significant figures, but never with its whole part rounded."""
    if 1e-7 <= abs(value) < 1e-4:
        return number(value, f".{digits - 1 - floor(log10(abs(value)))}f").rstrip("0")
    return number(value, ",.0f" if 10 ** (digits - 1) <= abs(value) < 1e15 else f",.{digits}g")


def percent(share: float, decimals: int = 1) -> str:
    return number(share, f".{decimals}%")


def counted(count: int, one: str, many: str, **fields: object) -> str:
    """The wording that fits `count`, with {n} and any other fields filled in."""
    return (one if count == 1 else many).format(n=number(count), **fields)
