"""Opening a table from a file or the clipboard, whatever its format."""

import io
import stat
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import Message, Text
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_bytes
from knn_desktop.readers.tables.features import GUESS, ReadOptions
from knn_desktop.readers.tables.formats import text, weka
from knn_desktop.readers.tables.formats.delimited import read_delimited
from knn_desktop.readers.tables.formats.workbooks import read_workbook
from knn_desktop.readers.tables.layout.cleanup import clean_up
from knn_desktop.readers.tables.layout.headers import ANYTHING, Expected
from knn_desktop.readers.tables.raw_table import RawTable, enough_memory, no_rows
from knn_desktop.readers.tables.table import Table

_ZIP_START = b"PK\x03\x04"
_XLS_START = b"\xd0\xcf\x11\xe0"


def read_table(
    path: Path,
    options: ReadOptions = GUESS,
    progress: Progress = silent,
    expected: Expected = ANYTHING,
) -> Table:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise DataError(Message("{name} is not a file. Choose a table.").format(name=path))
        check_bytes(path.name, status.st_size)
        with path.open("rb") as stream, enough_memory(path.name):
            raw = _read_raw(path.name, stream, options, expected, part(progress, 0, 0.6))
            return clean_up(raw, expected, part(progress, 0.6, 1))
    except OSError as error:
        raise DataError(
            Message("Could not open {name}: {reason}.").format(
                name=path, reason=error.strerror or error
            )
        ) from error


def read_pasted(
    pasted: str,
    options: ReadOptions = GUESS,
    progress: Progress = silent,
    expected: Expected = ANYTHING,
) -> Table:
    name = Message("Pasted table")
    check_bytes(name, len(pasted))
    stream = io.BytesIO(pasted.encode(errors="replace"))
    raw = _read_text(
        name, stream, replace(options, encoding="utf-8"), expected, part(progress, 0, 0.6)
    )
    raw.how = replace(raw.how, encoding=None)
    return clean_up(raw, expected, part(progress, 0.6, 1))


def _read_raw(
    name: Text, stream: BinaryIO, options: ReadOptions, expected: Expected, progress: Progress
) -> RawTable:
    if options.decimal not in (None, ".", ","):
        raise DataError(Message("The decimal mark must be a point or a comma."))
    start = stream.read(len(_ZIP_START))
    stream.seek(0)
    if start in (_ZIP_START, _XLS_START):
        return read_workbook(name, stream, start == _ZIP_START, options, progress)
    return _read_text(name, stream, options, expected, progress)


def _read_text(
    name: Text, stream: BinaryIO, options: ReadOptions, expected: Expected, progress: Progress
) -> RawTable:
    separator = options.separator
    if separator is not None and (len(separator) != 1 or separator in "\"'\\\r\n\0"):
        raise DataError(Message("The separator must be one character, such as a comma."))
    encoding = options.encoding or text.guess_encoding(name, stream, expected.encoding)
    blocks = text.read_blocks(name, stream, encoding, part(progress, 0, 0.2))
    first = next(blocks, None)
    if first is None or first.data.isspace():
        raise no_rows(name)
    read = weka.read_arff if weka.is_arff(first) else read_delimited
    how = replace(options, encoding=encoding, sheet=None)
    raw = read(name, first, blocks, how, part(progress, 0.2, 1))
    if not (options.encoding or encoding.startswith("utf")):
        raw.guessed.append("encoding")
    return raw
