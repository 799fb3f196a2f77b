"""Small aids for the XML inside workbooks, whose writers differ in their namespaces."""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element

_PIECE = 1 << 19


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def local_attributes(element: Element) -> dict[str, str]:
    return {local_name(key): value for key, value in element.items()}


def pieces_between_tags(content: IO[bytes]) -> Iterator[bytes]:
    held = b""
    while piece := content.read(_PIECE):
        whole, mark, after = (held + piece).rpartition(b"<")
        held = (mark + after)[:_PIECE]
        yield whole
    yield held
