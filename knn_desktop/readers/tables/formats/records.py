"""Formats that name their columns and type their cells: Parquet, and lists of JSON records."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from knn_desktop.core.progress import Progress, part
from knn_desktop.messages import Message, Text
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_bytes, check_table
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.arrow import Texts
from knn_desktop.readers.tables.features import ReadOptions
from knn_desktop.readers.tables.raw_table import Declared, RawTable, TextRows, no_rows

_BATCH_CELLS = 200_000


def read_parquet(name: Text, stream: BinaryIO, how: ReadOptions, progress: Progress) -> RawTable:
    try:
        file = pyarrow.parquet.ParquetFile(stream)
        facts = file.metadata
        check_table(name, facts.num_rows, facts.num_columns)
        groups = map(facts.row_group, range(facts.num_row_groups))
        check_bytes(name, sum(group.total_byte_size for group in groups))
        # pandas stores its row numbers under such a name.
        names = ["" if n.startswith("__index_level_") else n for n in file.schema_arrow.names]
        if not names:
            raise no_rows(name)
        parts, rows, size = [TextRows.from_records([(0, names)], len(names))], 0, 0
        for batch in file.iter_batches(max(500, _BATCH_CELLS // len(names)), use_threads=False):
            # A long text is stored once, however many cells show it.
            size += batch.nbytes
            check_bytes(name, size)
            lines = np.arange(rows, rows := rows + len(batch)) + 1
            parts.append(TextRows([_as_texts(column) for column in batch.columns], lines))
            progress(0.9 * rows / max(rows, facts.num_rows))
    except (pa.ArrowException, OSError, ValueError) as error:
        wording = Message("{name} is a damaged or locked Parquet file. Save it again.")
        raise DataError(wording.format(name=name)) from error
    return _named(name, TextRows.joined(parts, part(progress, 0.9, 1)), replace(how, encoding=None))


def _as_texts(column: Any) -> Texts:
    if pa.types.is_nested(column.type) or pa.types.is_duration(column.type):
        return arrow.from_strings(
            ["" if cell is None else str(cell) for cell in column.to_pylist()]
        )
    try:
        return arrow.trimmed(column.cast(pa.string()).fill_null(""))
    except pa.ArrowInvalid:
        # Bytes that are no text, such as pictures, leave the other columns usable.
        return arrow.from_strings([""] * len(column))


def read_json(name: Text, text: str, how: ReadOptions, progress: Progress) -> RawTable:
    """A list of records, an object that holds one, or a record on each line."""
    # Chat programs put a fence around it.
    text = re.sub(r"\A\ufeff?(\s*```\w*)?", "", text).rstrip().removesuffix("```")
    seen = 0

    def watch(record: dict[str, Any]) -> dict[str, Any]:
        nonlocal seen
        if (seen := seen + 1) % 1_000 == 0:
            check_table(name, seen - 1, 1)
            progress(0.5 * seen / (seen + 100_000))
        return record

    # Numbers stay as they are written.
    decoder = json.JSONDecoder(
        object_hook=watch, parse_float=str, parse_int=str, parse_constant=str
    )
    is_lines = re.match(r"\s*\{.*\}\s*(\n\s*\{|\Z)", text) is not None
    line, values = 0, []
    try:
        for piece in text.split("\n") if is_lines else [text]:
            values += [decoder.decode(piece)] if piece.strip() else []
            line += 1
    except (json.JSONDecodeError, RecursionError) as error:
        wording = Message("{name}, line {line}: this is not valid JSON. Correct that line.")
        raise DataError(
            wording.format(name=name, line=line + getattr(error, "lineno", 1))
        ) from error
    inner = values[0].values() if len(values) == 1 and isinstance(values[0], dict) else values[:1]
    lists = [each for each in inner if _are_records(each)] or [values]
    records = max(lists, key=len)
    names = [*dict.fromkeys(chain.from_iterable(records))] if _are_records(records) else []
    is_lone = records is values and len(values) == 1
    # One object on a line is a record, unless it holds whole columns.
    if not names or (is_lone and (not is_lines or all(isinstance(v, list | dict) for v in inner))):
        wording = Message("{name} is JSON, but not a list of records with one object for each row.")
        raise DataError(wording.format(name=name))
    check_table(name, len(records), len(names))

    def rows() -> Iterator[list[str]]:
        yield [_text(key) for key in names]
        for done, record in enumerate(records):
            if done % 100 == 0:
                progress(0.5 + 0.4 * done / len(records))
            yield [_text(record.get(key)) for key in names]

    return _named(
        name, TextRows.collected(enumerate(rows()), len(names), part(progress, 0.9, 1)), how
    )


def _are_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _text(value: object) -> str:
    text = value if isinstance(value, str) else "" if value is None else json.dumps(value)
    return text.strip() if text.isascii() else text.strip().encode(errors="replace").decode()


def _named(name: Text, cells: TextRows, how: ReadOptions) -> RawTable:
    how = replace(how, separator=None, decimal=".", header=True, sheet=None)
    return RawTable(name, cells, how, declared=(Declared(),) * len(cells.columns))
