"""Words and numbers for people, from layers that cannot import Qt.

The window plugs in Qt's translator and the user's locale; the command line keeps English.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import floor, log10
from typing import TypeVar


@dataclass
class Voice:
    translate: Callable[[str], str] = str
    decimal_mark: str = "."
    group_mark: str = ","


voice = Voice()


class Message:
    """A sentence that is worded only when shown, so that it follows a change of language.

    Its code is its English template, which must be a string literal. A value may be a Message.
    """

    def __init__(self, code: str, /, **values: object) -> None:
        self.code, self.values = code, values

    def format(self, **values: object) -> "Message":
        return Message(self.code, **self.values | values)

    def __str__(self) -> str:
        return voice.translate(self.code).format(**self.values)

    def __repr__(self) -> str:
        return f"Message({self.code!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.code)


# A plain string is the user's own text, such as a file's name, and is never translated.
Text = Message | str
Wording = TypeVar("Wording", Message, str)


class UserError(Exception):
    """Its one argument is a line of `Text` for the user: what is wrong, and what to do."""


@dataclass(frozen=True)
class Note:
    """Something that the user should know, and the rows, cells or files that it is about."""

    message: Text
    items: tuple[Text, ...] = ()

    @property
    def text(self) -> str:
        return str(self.message)

    @property
    def details(self) -> tuple[str, ...]:
        return tuple(map(str, self.items))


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


def sentences(*parts: Text) -> str:
    """One after another. Chinese has no space after its full stop."""
    return " ".join(filter(None, map(str, parts))).replace("。 ", "。")


def counted(count: int, one: Wording, many: Wording, **fields: object) -> Wording:
    """The wording that fits `count`, with {n} and any other fields filled in."""
    return (one if count == 1 else many).format(n=number(count), **fields)
