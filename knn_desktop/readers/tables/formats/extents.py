"""Measuring a zipped workbook before it is loaded.

calamine sets memory aside for the whole rectangle around a sheet's cells, and a process that
cannot have that memory is aborted. A small file can ask for gigabytes.
"""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

import numpy as np

from knn_desktop.core.progress import Progress
from knn_desktop.messages import Message, Text, number
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_bytes, check_table
from knn_desktop.readers.tables.formats import ods
from knn_desktop.readers.tables.formats.markup import pieces_between_tags

# A rectangle larger than this must be at least 2% full.
_SMALL_AREA = 5_000_000
_BYTES_A_CELL = 64
_TAG = rb"<(?:[\w.-]+:)?"
_XLSX_CELL = re.compile(_TAG + rb"c\s[^<>]*?(?<![\w:])r=.([A-Za-z]{1,7})(\d{1,12})[^<>]*+(?<!/)>")
_ODS_TAG = re.compile(_TAG + rb"(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEAT = re.compile(rb"-repeated\s*=\s*.(\d{1,18})")


@dataclass
class _Extent:
    rows: int = 0
    columns: int = 0
    filled: int = 0

    def check(self, name: Text) -> None:
        if self.rows * self.columns > max(_SMALL_AREA, 50 * self.filled):
            raise DataError(
                Message(
                    "{name} is too large: a sheet has cells as far out as row {row} and column "
                    "{column}, beyond the limit for a nearly empty sheet. Delete the stray cells."
                ).format(name=name, row=number(self.rows), column=number(self.columns))
            )
        # The first row may be a header.
        check_table(name, self.rows - 1, self.columns)
        # Asking for the memory here raises MemoryError, where calamine would abort.
        np.empty(self.rows * self.columns * _BYTES_A_CELL, np.uint8)


def check_workbook(name: Text, stream: BinaryIO, progress: Progress) -> None:
    with zipfile.ZipFile(stream) as archive:
        members = archive.infolist()
        total = sum(member.file_size for member in members)
        check_bytes(name, total)
        done = 0

        def pieces(member: zipfile.ZipInfo) -> Iterator[bytes]:
            """zipfile objects if the stated size is untrue."""
            nonlocal done
            with archive.open(member) as content:
                for piece in pieces_between_tags(content):
                    done += len(piece)
                    progress(done / max(total, 1) / 2)
                    yield piece

        for member in members:
            if member.filename == ods.CONTENT:
                _check_ods(name, pieces(member))
            elif member.filename.lower().endswith(".xml"):
                # Counting rows is much quicker than placing cells.
                rows = sum(piece.count(b"</row>") for piece in pieces(member))
                check_table(name, rows - 1, 1)
                _check_xlsx(name, pieces(member))


def _check_xlsx(name: Text, pieces: Iterator[bytes]) -> None:
    extent = _Extent()
    for piece in pieces:
        if cells := _XLSX_CELL.findall(piece):
            letters, rows = zip(*cells, strict=True)
            extent.rows = max(extent.rows, *map(int, set(rows)))
            extent.columns = max(extent.columns, *map(column_number, set(letters)))
            extent.filled += len(cells)
        extent.check(name)


def column_number(letters: bytes) -> int:
    return sum((code - 64) * 26**place for place, code in enumerate(reversed(letters.upper())))


def _check_ods(name: Text, pieces: Iterator[bytes]) -> None:
    extent = _Extent()
    row = column = 0
    height = 1
    for piece in pieces:
        for tag, attributes in _ODS_TAG.findall(piece):
            repeated = _ODS_REPEAT.search(attributes)
            count = int(repeated[1]) if repeated else 1
            if tag == b"table":
                extent.check(name)
                extent, row = _Extent(filled=extent.filled), 0
            elif tag == b"table-row":
                row, column, height = row + count, 0, count
            else:
                column += count
                if b"value" in attributes:
                    extent.rows, extent.columns = row, max(extent.columns, column)
                    extent.filled += count * height
        extent.check(name)
        # All the sheets are in memory at once.
        check_table(name, 1, extent.filled - extent.columns)
