"""What calamine does not tell about an ods sheet: its percentages and its merged cells."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from xml.etree import ElementTree

from knn_desktop.readers.tables.formats.markup import (
    local_attributes,
    local_name,
    pieces_between_tags,
)

CONTENT = "content.xml"
# The first and the last cell, each as (row, column) from 0, as calamine gives them.
Range = tuple[tuple[int, int], tuple[int, int]]
_CELLS_SAMPLED = 20_000
_SPANS_ROWS = re.compile(rb"number-rows-spanned\s*=\s*.(?!1\D)")


class _Cell(NamedTuple):
    row: int
    columns: range
    attributes: dict[str, str]


def percent_columns(archive: zipfile.ZipFile, sheet: str) -> set[int]:
    lead: Counter[int] = Counter()
    for cell in islice(_cells(archive, sheet), _CELLS_SAMPLED):
        if vote := {"percentage": 1, "float": -1}.get(cell.attributes.get("value-type", "")):
            lead.update(dict.fromkeys(cell.columns, vote))
    return set(+lead)


def merged_ranges(archive: zipfile.ZipFile, sheet: str) -> list[Range]:
    """Those that span several rows."""
    # Walking a sheet in Python is slow, and few need it.
    with archive.open(CONTENT) as content:
        if not any(_SPANS_ROWS.search(piece) for piece in pieces_between_tags(content)):
            return []
    ranges = []
    for row, columns, attributes in _cells(archive, sheet):
        down, across = (int(attributes.get(f"number-{n}-spanned", 1)) for n in ("rows", "columns"))
        if down > 1 and "value-type" in attributes:
            ranges += [((row, left), (row + down - 1, left + across - 1)) for left in columns]
    return ranges


def _cells(archive: zipfile.ZipFile, sheet: str) -> Iterator[_Cell]:
    name, row, next_row, column = None, 0, 0, 0
    with archive.open(CONTENT) as content:
        for event, element in ElementTree.iterparse(content, ("start", "end")):
            if event == "end":
                element.clear()
                continue
            tag, attributes = local_name(element.tag), local_attributes(element)
            if tag == "table":
                if name == sheet:
                    return
                name, next_row = attributes.get("name"), 0
            elif tag == "table-row":
                row, column = next_row, 0
                next_row += int(attributes.get("number-rows-repeated", 1))
            elif name == sheet and tag in ("table-cell", "covered-table-cell"):
                first, column = column, column + int(attributes.get("number-columns-repeated", 1))
                yield _Cell(row, range(first, column), attributes)
