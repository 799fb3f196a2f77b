"""Turning a text file into blocks of whole UTF-8 lines, and refusing one that has too many."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import BinaryIO

import chardet
import numpy as np

from knn_desktop.core.arrays import Ints
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress
from knn_desktop.messages import Message, Text
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import MAX_CELLS, MAX_ROWS, check_table

BLOCK_SIZE = 1 << 18
_ENCODING_SAMPLE = 1 << 22
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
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


def guess_encoding(name: Text, stream: BinaryIO, likely: str | None) -> str:
    """`likely` is the encoding of a related file. No other old code page is then considered."""
    is_code_page = likely is not None and not likely.startswith("utf")
    encoding = chardet.detect(
        stream.read(_ENCODING_SAMPLE),
        max_bytes=_ENCODING_SAMPLE,
        prefer_superset=False,
        compat_names=False,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        include_encodings=[str(likely), *_UNICODE] if is_code_page else None,
    )["encoding"]
    if encoding is None:
        raise not_a_table(name)
    return "utf-8" if encoding == "ascii" else encoding


def not_a_table(name: Text) -> DataError:
    return DataError(
        Message("{name} is not a table that this program reads. Save it as CSV or xlsx.").format(
            name=name
        )
    )


def read_blocks(name: Text, stream: BinaryIO, encoding: str, progress: Progress) -> Iterator[Block]:
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    line = 1
    try:
        with io.TextIOWrapper(stream, encoding) as reader:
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
    except LookupError as error:
        raise DataError(
            Message("“{encoding}” is not a known encoding. Try utf-8, cp1252 or gbk.").format(
                encoding=encoding
            )
        ) from error
    except UnicodeError as error:
        raise DataError(
            Message("{name} is not all {encoding} text. Choose another encoding.").format(
                name=name, encoding=encoding
            )
        ) from error


def _rest_of_quoted_cell(text: str, reader: io.TextIOWrapper) -> str:
    quotes = np.count_nonzero(np.frombuffer(text.encode(), np.uint8) == _QUOTE)
    lines: list[str] = []
    while quotes % 2 and len(lines) < _LONGEST_CELL_LINES:
        lines.append(reader.readline(_LONGEST_LINE))
        quotes += lines[-1].count('"')
    return "".join(lines)


def _count_rows(blocks: list[Block]) -> int:
    counts: list[int] = []
    run_chunks(len(blocks), lambda some: counts.extend([b.count_rows() for b in blocks[some]]), 8)
    return sum(counts)


def within_limits(name: Text, blocks: Iterator[Block], width: int, preamble: int) -> list[Block]:
    """All the blocks, unless their rows are too many. The first `preamble` rows are not data."""
    kept: list[Block] = []
    counted = rows = 0
    for block in blocks:
        kept.append(block)
        # Lines are quicker to count than rows, so rows are left until the lines are too many.
        lines = block.first_line + block.lines
        if lines > MAX_ROWS or lines * width > MAX_CELLS:
            rows += _count_rows(kept[counted:])
            counted = len(kept)
            check_table(name, rows - preamble, width)
    return kept
