"""Opening a table from a file or the clipboard, whatever its format."""

import io
import stat
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import Note, tr
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_bytes
from knn_desktop.readers.tables.features import ReadOptions
from knn_desktop.readers.tables.formats import text, weka
from knn_desktop.readers.tables.formats.delimited import read_delimited
from knn_desktop.readers.tables.formats.workbooks import read_workbook
from knn_desktop.readers.tables.layout.cleanup import clean_up
from knn_desktop.readers.tables.layout.headers import Expected
from knn_desktop.readers.tables.raw_table import Grid, enough_memory, no_rows
from knn_desktop.readers.tables.table import Table

__all__ = ["GUESS", "Table", "read_pasted", "read_table"]

_ZIP_START = b"PK\x03\x04"
_XLS_START = b"\xd0\xcf\x11\xe0"
GUESS = ReadOptions()
_ANYTHING = Expected()


def read_table(
    path: Path,
    options: ReadOptions = GUESS,
    progress: Progress = silent,
    expected: Expected = _ANYTHING,
) -> Table:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise DataError(tr("{name} is not a file. Choose a table.").format(name=path))
        check_bytes(path.name, status.st_size)
        with path.open("rb") as stream, enough_memory(path.name):
            grid = _read_grid(path.name, stream, options, expected, part(progress, 0, 0.6))
            return clean_up(grid, expected, part(progress, 0.6, 1))
    except OSError as error:
        raise DataError(
            tr("Could not open {name}: {reason}.").format(name=path, reason=error.strerror or error)
        ) from error


def read_pasted(pasted: str, options: ReadOptions = GUESS, progress: Progress = silent) -> Table:
    name = tr("Pasted table")
    check_bytes(name, len(pasted))
    stream = io.BytesIO(pasted.encode(errors="replace"))
    grid = _read_text(
        name, stream, replace(options, encoding="utf-8"), _ANYTHING, part(progress, 0, 0.6)
    )
    grid.how = replace(grid.how, encoding=None)
    return clean_up(grid, _ANYTHING, part(progress, 0.6, 1))


def _read_grid(
    name: str, stream: BinaryIO, options: ReadOptions, expected: Expected, progress: Progress
) -> Grid:
    if options.decimal not in (None, ".", ","):
        raise DataError(tr("The decimal mark must be a point or a comma."))
    start = stream.read(len(_ZIP_START))
    stream.seek(0)
    if start in (_ZIP_START, _XLS_START):
        return read_workbook(name, stream, start == _ZIP_START, options, progress)
    return _read_text(name, stream, options, expected, progress)


def _read_text(
    name: str, stream: BinaryIO, options: ReadOptions, expected: Expected, progress: Progress
) -> Grid:
    separator = options.separator
    if separator is not None and (len(separator) != 1 or separator in "\"'\\\r\n\0"):
        raise DataError(tr("The separator must be one character, such as a comma."))
    encoding = options.encoding or text.guess_encoding(name, stream, expected.encoding)
    blocks = text.read_blocks(name, stream, encoding, part(progress, 0, 0.2))
    first = next(blocks, None)
    if first is None or first.data.isspace():
        raise no_rows(name)
    read = weka.read_arff if weka.is_arff(first) else read_delimited
    how = replace(options, encoding=encoding, sheet=None)
    grid = read(name, first, blocks, how, part(progress, 0.2, 1))
    if not (options.encoding or encoding.startswith("utf")):
        wording = tr("The text was read as {encoding}. If it looks wrong, choose another encoding.")
        grid.notes.append(Note(wording.format(encoding=encoding)))
    return grid
