"""Notes that count rows or cells and list the first of them."""

from collections.abc import Iterable
from itertools import islice

from knn_desktop.messages import Message, Note, Text, counted, number
from knn_desktop.readers.tables.cells.dates import CLOCK
from knn_desktop.readers.tables.cells.meaning import PERCENT

MAX_DETAILS = 200
_QUOTE_LENGTH = 60


def listing(
    count: int, one: Message, many: Message, details: Iterable[Text], **fields: object
) -> list[Note]:
    """A note about `count` things, or no note if there are none. `details` is read lazily."""
    if not count:
        return []
    shown = list(islice(details, MAX_DETAILS))
    if len(shown) == MAX_DETAILS < count:
        shown.append(Message("… and {n} more").format(n=number(count - MAX_DETAILS)))
    return [Note(counted(count, one, many, **fields), tuple(shown))]


def unit_note(column: str, unit: str) -> Note:
    if unit == PERCENT:
        wording = Message("{column} holds percentages: 5% counts as 0.05.")
    elif unit == CLOCK:
        wording = Message(
            "{column} holds times, which are compared as hours: 1:30:00 counts as 1.5."
        )
    else:
        wording = Message("The values of {column} are read as numbers, without their “{unit}”.")
    return Note(wording.format(column=column, unit=unit))


def shortened(text: str) -> str:
    """The user's text, fit for one line of a message."""
    line = " ".join(text[: 10 * _QUOTE_LENGTH].split())
    return line if len(line) <= _QUOTE_LENGTH else line[:_QUOTE_LENGTH] + "…"


def line_places(lines: Iterable[int]) -> Iterable[Message]:
    return (Message("Line {line}", line=line) for line in lines)
