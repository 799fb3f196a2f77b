"""A drawing that carries its own label, which may be any text. docs/images.md has the format."""

import json
import unicodedata

from knn_desktop.core.arrays import Mask
from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images.text import as_text, parse_drawing

SUFFIX = ".symbol"
VERSION = 1


def is_symbol(name: str) -> bool:
    return name.lower().endswith(SUFFIX)


def as_symbol(grid: Mask, label: str) -> bytes:
    header = json.dumps({"version": VERSION, "label": label}, ensure_ascii=False)
    return f"{header}\n{as_text(grid)}".encode()


def parse_symbol(name: str, data: bytes) -> tuple[Mask, str]:
    first, line_end, rows = data.partition(b"\n")
    try:
        header = json.loads(first)
    except (ValueError, RecursionError):
        header = None
    match header:
        case {"version": int(version)} if version > VERSION:
            raise DataError(
                Message("{name} was saved by a newer kNN Desktop. Update to open it.", name=name)
            )
        case {"version": int(), "label": str(label)} if label:
            return parse_drawing(name, line_end + rows), unicodedata.normalize("NFC", label)
    raise DataError(Message("{name}, line 1: the symbol’s label is damaged.", name=name))
