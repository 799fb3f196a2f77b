"""A table inside saved work: its text as a CSV file, and what else was read as JSON.

It is saved as it was before the clean-up, so that the user can still change how it is read.
"""

import io
import json
import zlib
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.csv

from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_bytes, check_table
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.features import GUESS, Kind, ReadOptions, Role
from knn_desktop.readers.tables.formats.dialects import Dialect
from knn_desktop.readers.tables.formats.parsing import read_csv
from knn_desktop.readers.tables.layout.cleanup import clean_up
from knn_desktop.readers.tables.layout.headers import ANYTHING, Expected
from knn_desktop.readers.tables.raw_table import Declared, RawTable, TextRows, enough_memory
from knn_desktop.readers.tables.table import Table

_LINE_LISTS = ("short", "merged", "weighted")
_PIECE_CELLS = 200_000
# The rows of the file that may be titles, headers and totals.
_SPARE_ROWS = 1_000
_DAMAGED = (BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, ValueError, TypeError)


def write_table(table: Table, zip_file: ZipFile, prefix: str, progress: Progress = silent) -> None:
    """Each row of PREFIX.csv starts with its line in the original file."""
    raw, sizes = table.raw, []
    with zip_file.open(f"{prefix}.csv", "w") as member:
        for piece in _csv_pieces(raw.cells, progress):
            sizes.append(len(piece))
            check_bytes(table.name, sum(sizes))
            member.write(piece)
    facts = {
        "name": table.name,
        "columns": len(raw.cells.columns),
        "piece_sizes": sizes,
        "how": asdict(raw.how),
        "sheets": raw.sheets,
        "declared": [asdict(each) for each in raw.declared],
        "guessed": raw.guessed,
        "misfits": raw.misfits,
    }
    zip_file.writestr(
        f"{prefix}.json", json.dumps(facts | {k: getattr(raw, k) for k in _LINE_LISTS})
    )


def _csv_pieces(cells: TextRows, progress: Progress) -> Iterator[bytes]:
    step = max(200, _PIECE_CELLS // len(cells.columns))
    for start in range(0, len(cells), step):
        progress(start / len(cells))
        columns = [arrow.unpacked(column[start : start + step]) for column in cells.columns]
        piece = pa.table([cells.lines[start : start + step], *columns], [""] * (1 + len(columns)))
        try:
            yield _as_csv(piece, "none")
        except pa.ArrowInvalid:
            yield _as_csv(piece, "needed")


def _as_csv(piece: Any, quoting: str) -> bytes:
    stream = io.BytesIO()
    options = pyarrow.csv.WriteOptions(include_header=False, quoting_style=quoting)
    pyarrow.csv.write_csv(piece, stream, options)
    return stream.getvalue()


def read_table_in(
    zip_file: ZipFile,
    prefix: str,
    options: ReadOptions = GUESS,
    progress: Progress = silent,
    expected: Expected = ANYTHING,
) -> Table:
    """With no options, as it was saved. Its encoding, separator and sheet are settled."""
    name = zip_file.filename or prefix
    with enough_memory(name):
        try:
            raw = _read_raw(name, zip_file, prefix, part(progress, 0, 0.7))
        except (*_DAMAGED, OverflowError, OSError) as error:
            raise DataError(
                Message("{name} is damaged: its table cannot be read.", name=name)
            ) from error
        if options != GUESS:
            how = raw.how
            # Numbers that were not stored as text were written out with this mark.
            has_own_mark = raw.declared or (how.sheet and not how.encoding)
            raw.how = replace(
                options,
                encoding=how.encoding,
                separator=how.separator,
                sheet=how.sheet,
                decimal=how.decimal if has_own_mark else options.decimal,
            )
        return clean_up(raw, expected, part(progress, 0.7, 1))


def _read_raw(name: str, zip_file: ZipFile, prefix: str, progress: Progress) -> RawTable:
    size = zip_file.getinfo(f"{prefix}.csv").file_size
    check_bytes(name, max(size, zip_file.getinfo(f"{prefix}.json").file_size))
    facts = json.loads(zip_file.read(f"{prefix}.json"))
    width, sizes = int(facts["columns"]), facts["piece_sizes"]
    check_table(name, 0, width)
    declared = tuple(
        Declared(
            Kind(d["kind"]) if d["kind"] else None,
            Role(d["role"]) if d["role"] else None,
            str(d["unit"]),
        )
        for d in facts["declared"]
    )
    how = ReadOptions(**facts["how"])
    if width < 1 or len(declared) not in (0, width) or sum(sizes) != size or min(sizes) < 1:
        raise ValueError
    if how.decimal not in (None, ".", ",") or not all(isinstance(n, int) for n in how.keep_lines):
        raise ValueError
    parts, rows = [], 0
    with zip_file.open(f"{prefix}.csv") as member:
        for done, piece_size in enumerate(sizes):
            progress(done / len(sizes))
            piece = member.read(piece_size)
            piece.decode()
            lines, *columns = read_csv(piece, 1 + width, Dialect(","))
            parts.append(TextRows(columns, arrow.to_numpy(lines.cast(pa.int32()))))
            rows += len(lines)
            check_table(name, rows - _SPARE_ROWS, width)
    cells = TextRows.joined(parts, lambda _: progress(1))
    if (np.diff(cells.lines) <= 0).any():
        raise ValueError
    return RawTable(
        str(facts["name"]),
        cells,
        how,
        tuple(map(str, facts["sheets"])),
        declared,
        [str(each) for each in facts["guessed"]],
        [
            (int(np.int32(line)), [str(first), *map(str, rest)])
            for line, (first, *rest) in facts["misfits"]
        ],
        *([int(line) for line in facts[key]] for key in _LINE_LISTS),
    )
