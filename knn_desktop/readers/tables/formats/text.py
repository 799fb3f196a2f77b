"""Turning a text file into blocks of whole UTF-8 lines, and refusing one that has too many."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import BinaryIO

import numpy as np

from knn_desktop.core.arrays import Ints
from knn_desktop.core.progress import Progress
from knn_desktop.messages import Message, Text
from knn_desktop.readers.encoding import guess_encoding
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import MAX_CELLS, MAX_ROWS, check_table

BLOCK_SIZE = 1 << 18
_ENCODING_SAMPLE = 1 << 22
_LONGEST_LINE = 1 << 23
# A block grows by at most this many lines to take in the rest of a quoted cell.
_LONGEST_CELL_LINES = 200
_NEWLINE, _QUOTE = b'\n"'


@dataclass
class Block:
    data: bytes
    first_line: int

    @cached_property
    def lines(self) -> int:
        return int(np.count_nonzero(np.frombuffer(self.data, np.uint8) == _NEWLINE))

    def filled_lines(self) -> Ints:
        """The positions of the lines that are not empty."""
        codes = np.frombuffer(self.data, np.uint8)
        return np.flatnonzero(codes[np.flatnonzero(codes == _NEWLINE) - 1] != _NEWLINE)

    def count_rows(self) -> int:
        """The lines, less those that are empty or end inside quotes."""
        codes = np.frombuffer(self.data, np.uint8)
        is_end = codes == _NEWLINE
        is_end[1:] &= ~is_end[:-1]
        is_end[0] = False
        rows = int(np.count_nonzero(is_end))
        if rows and _QUOTE in self.data:
            starts = np.concatenate([[0], np.flatnonzero(is_end)[:-1]])
            odd_quotes = np.bitwise_xor.reduceat((codes == _QUOTE).view(np.uint8), starts)
            rows -= int(np.count_nonzero(np.bitwise_xor.accumulate(odd_quotes)))
        return rows


# Reads a text from its start, as often as it is called.
BlockReader = Callable[[Progress], Iterator[Block]]


def encoding_of(name: Text, stream: BinaryIO, likely: str | None) -> str:
    start = stream.read(_ENCODING_SAMPLE)
    if b"\0" not in start[:1000]:
        # Except in UTF-16, ending on a line cuts no character in two.
        start += stream.readline()
    if (encoding := guess_encoding(start, likely)) is None:
        wording = Message(
            "{name} is not a table, or its encoding is unknown. Choose the encoding, or save it "
            "as xlsx or as CSV in UTF-8."
        )
        raise DataError(wording.format(name=name))
    return encoding


def not_a_table(name: Text) -> DataError:
    return DataError(
        Message("{name} is not a table that this program reads. Save it as CSV or xlsx.").format(
            name=name
        )
    )


@contextmanager
def decoding(name: Text, encoding: str) -> Iterator[None]:
    try:
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        wording = Message("“{encoding}” is not a known encoding. Try utf-8, cp1252 or gbk.")
        raise DataError(wording.format(encoding=encoding)) from error
    try:
        yield
    except UnicodeError as error:
        wording = Message("{name} is not all {encoding} text. Choose another encoding.")
        raise DataError(wording.format(name=name, encoding=encoding)) from error


def read_blocks(name: Text, stream: BinaryIO, encoding: str, progress: Progress) -> Iterator[Block]:
    """From the start of the stream, which stays open for another reading."""
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    line, reader = 1, io.TextIOWrapper(stream, encoding)
    try:
        while text := reader.read(BLOCK_SIZE):
            rest = reader.readline(_LONGEST_LINE)
            if len(rest) == _LONGEST_LINE:
                raise not_a_table(name)
            text += rest
            if '"' in text:
                text += _rest_of_quoted_cell(text, reader)
            if "\0" in text or "\ufeff" in text:
                text = text.replace("\ufeff", "").replace("\0", "")
            block = Block((text if text.endswith("\n") else text + "\n").encode(), line)
            line += block.lines
            progress(stream.tell() / size)
            yield block
    finally:
        if not stream.closed:
            reader.detach()


def _rest_of_quoted_cell(text: str, reader: io.TextIOWrapper) -> str:
    quotes = np.count_nonzero(np.frombuffer(text.encode(), np.uint8) == _QUOTE)
    lines: list[str] = []
    while quotes % 2 and len(lines) < _LONGEST_CELL_LINES:
        lines.append(reader.readline(_LONGEST_LINE))
        quotes += lines[-1].count('"')
    return "".join(lines)


def check_rows(
    name: Text, read: BlockReader, width: int, preamble: int, progress: Progress
) -> None:
    """Refuse too many rows before any is parsed. The first `preamble` rows are not data."""
    # Lines are quicker to count than rows, so rows are left until the lines are too many.
    most = min(MAX_ROWS, MAX_CELLS // width)
    if any(block.first_line + block.lines > most for block in read(progress)):
        for rows in accumulate(block.count_rows() for block in read(lambda _: progress(1))):
            check_table(name, rows - preamble, width)
