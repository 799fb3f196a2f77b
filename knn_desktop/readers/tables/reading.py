"""Opening a table from a file or the clipboard, whatever its format."""

import gzip
import io
import re
import stat
import zipfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import Message, Text
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_bytes
from knn_desktop.readers.tables.features import GUESS, ReadOptions
from knn_desktop.readers.tables.formats import text, weka, zips
from knn_desktop.readers.tables.formats.delimited import read_delimited
from knn_desktop.readers.tables.formats.records import read_json, read_parquet
from knn_desktop.readers.tables.formats.workbooks import read_workbook
from knn_desktop.readers.tables.layout.cleanup import clean_up
from knn_desktop.readers.tables.layout.headers import ANYTHING, Expected
from knn_desktop.readers.tables.raw_table import RawTable, enough_memory, no_rows, no_sheet
from knn_desktop.readers.tables.table import Table

_ZIP_START = b"PK\x03\x04"
_XLS_START = b"\xd0\xcf\x11\xe0"
_GZIP_START = b"\x1f\x8b"
_JSON = re.compile(r'\ufeff?\s*(```\w*\s*)?(\[\s*[\[{\]]|\{\s*")')
# Formats that are not read here, by how they start.
_OTHER_FORMATS = {
    "SPSS": rb"\$FL[23]",
    "Stata": rb"<stata_dta>",
    "HTML": rb"(?i)\s*<(html|!doctype|table)",
    "XML": rb"\s*<\?xml",
    "RTF": rb"\{\\rtf",
    "PDF": rb"%PDF",
    "tar": rb"(?s).{257}ustar",
    # Times of day have colons too.
    "LIBSVM": rb"(?:#.*\n)*[-+\d.,e]+(?![^\n]* \d\d?:[0-5]\d(?: \d\d?:[0-5]\d)*\s*?\n)"
    rb"(?: +(?:\d+|qid):[-+\d.e]+)+\s",
}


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
            raw = _read_packed(path.name, stream, options, expected, part(progress, 0, 0.6))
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
    raw = _read_raw(
        name, stream, replace(options, encoding="utf-8"), expected, part(progress, 0, 0.6)
    )
    raw.how = replace(raw.how, encoding=None)
    return clean_up(raw, expected, part(progress, 0.6, 1))


def _read_packed(
    name: Text, stream: BinaryIO, options: ReadOptions, expected: Expected, progress: Progress
) -> RawTable:
    """The table in a file, which may be in a zip or gzip."""
    start, members, chosen = _start(stream), [], None
    with zips.undamaged(name):
        if start.startswith(_GZIP_START):
            stream = zips.unpacked(name, gzip.GzipFile(fileobj=stream), part(progress, 0, 0.1))
        elif start.startswith(_ZIP_START) and not zips.is_workbook(
            archive := zipfile.ZipFile(stream)
        ):
            if not (found := zips.table_members(archive)):
                raise text.not_a_table(name)
            members = [member.filename for member in found]
            chosen = found[members.index(options.sheet) if options.sheet in members else 0]
            check_bytes(name, chosen.file_size)
            stream = zips.unpacked(name, archive.open(chosen), part(progress, 0, 0.1))
    inner = replace(options, sheet=None) if options.sheet in members else options
    raw = _read_raw(name, stream, inner, expected, part(progress, 0.1, 1))
    if chosen and (len(members) > 1 or not raw.sheets):
        if not raw.sheets and inner.sheet is not None:
            raise no_sheet(name, inner.sheet, members)
        raw.sheets, raw.how = tuple(members), replace(raw.how, sheet=chosen.filename)
        raw.guessed += ["sheet"] * (len(members) > 1 and options.sheet is None)
    return raw


def _start(stream: BinaryIO) -> bytes:
    stream.seek(0)
    start = stream.read(4096)
    stream.seek(0)
    return start


def _read_raw(
    name: Text, stream: BinaryIO, options: ReadOptions, expected: Expected, progress: Progress
) -> RawTable:
    if options.decimal not in (None, ".", ","):
        raise DataError(Message("The decimal mark must be a point or a comma."))
    start = _start(stream)
    if start.startswith((_ZIP_START, _XLS_START)):
        return read_workbook(name, stream, start.startswith(_ZIP_START), options, progress)
    if start.startswith(b"PAR1\x15"):
        return read_parquet(name, stream, options, progress)
    for kind, pattern in _OTHER_FORMATS.items():
        if re.match(pattern, start):
            wording = Message(
                "{name} is in the {format} format, which this program does not read. Save it as "
                "CSV or xlsx."
            )
            raise DataError(wording.format(name=name, format=kind))
    return _read_text(name, stream, options, expected, progress)


def _read_text(
    name: Text, stream: BinaryIO, options: ReadOptions, expected: Expected, progress: Progress
) -> RawTable:
    separator = options.separator
    if separator is not None and (len(separator) != 1 or separator in "\"'\\\r\n\0"):
        raise DataError(Message("The separator must be one character, such as a comma."))
    encoding = options.encoding or text.encoding_of(name, stream, expected.encoding)
    how = replace(options, encoding=encoding, sheet=None)
    with text.decoding(name, encoding):
        if _JSON.match(_start(stream).decode(encoding, "ignore")):
            raw = read_json(name, stream.read().decode(encoding), how, progress)
        else:
            blocks = partial(text.read_blocks, name, stream, encoding)
            first = next(blocks(silent), None)
            if first is None or first.data.isspace():
                raise no_rows(name)
            read = weka.read_arff if weka.is_arff(first) else read_delimited
            raw = read(name, first, blocks, how, progress)
    if not (options.encoding or encoding.startswith("utf")):
        raw.guessed.append("encoding")
    return raw
