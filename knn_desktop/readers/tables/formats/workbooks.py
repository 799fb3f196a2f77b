"""xlsx, xls and ods workbooks."""

import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import islice
from typing import BinaryIO
from xml.etree.ElementTree import ParseError

import python_calamine as calamine

from knn_desktop.core.parallel import run_watched
from knn_desktop.core.progress import Progress, part
from knn_desktop.messages import Message, Text
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_bytes, check_table
from knn_desktop.readers.tables.cells.dates import show_time
from knn_desktop.readers.tables.cells.meaning import PERCENT, decimal_shown, show_number
from knn_desktop.readers.tables.features import ReadOptions
from knn_desktop.readers.tables.formats import ods
from knn_desktop.readers.tables.formats.extents import check_workbook
from knn_desktop.readers.tables.formats.percentages import percent_columns
from knn_desktop.readers.tables.raw_table import (
    RawTable,
    Record,
    TextRows,
    no_rows,
    no_sheet,
    rows_at_once,
)

# Cells merged downwards: by first line, then by column, the last line.
Merges = dict[int, dict[int, int]]
# A later sheet is preferred only when it has this many times the cells: the first was a cover.
_MUCH_LARGER = 4
_DAMAGED = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    ValueError,
    OverflowError,
    LookupError,
    ParseError,
)


def read_workbook(
    name: Text, stream: BinaryIO, is_zip: bool, options: ReadOptions, progress: Progress
) -> RawTable:
    try:
        if is_zip:
            check_workbook(name, stream, part(progress, 0, 0.2))
        stream.seek(0)
        book = run_watched(lambda: calamine.load_workbook(stream), part(progress, 0.2, 0.3))
        visible = calamine.SheetVisibleEnum.Visible
        sheets = tuple(each.name for each in book.sheets_metadata if each.visible == visible)
        if options.sheet not in (None, *book.sheet_names):
            raise no_sheet(name, str(options.sheet), sheets)
        wanted = sheets if options.sheet is None else (options.sheet,)
        sheet = run_watched(lambda: _main_sheet(book, wanted), part(progress, 0.3, 0.5))
        if sheet is None:
            raise no_rows(name)
        check_table(name, sheet.height - 1, sheet.width)
        decimal = options.decimal or _decimal_mark(sheet)
        merges = run_watched(partial(_merged_down, sheet, stream), lambda _: progress(0.5))
        percents: set[int] = set()
        if is_zip:
            find = partial(percent_columns, stream, sheet.name)
            percents = run_watched(find, lambda _: progress(0.5))
        cells = _cells(name, sheet, decimal, merges, percents, part(progress, 0.5, 1))
    except calamine.PasswordError as error:
        raise DataError(
            Message("{name} is locked with a password. Save a copy without one.").format(name=name)
        ) from error
    except BaseException as error:
        # A panic in calamine is not an Exception, and its class cannot be imported.
        panicked = type(error).__name__ == "PanicException"
        if not (panicked or isinstance(error, (calamine.CalamineError, *_DAMAGED))):
            raise
        raise DataError(
            Message(
                "{name} is damaged, or is not a workbook. Save it again as xlsx or CSV."
            ).format(name=name)
        ) from error
    return RawTable(
        name,
        cells,
        replace(options, encoding=None, separator=None, decimal=decimal, sheet=sheet.name),
        sheets,
        guessed=["sheet"] * (len(wanted) > 1),
        merged=sorted(line for line, each in merges.items() for _ in each),
    )


def _main_sheet(
    book: calamine.CalamineWorkbook, names: tuple[str, ...]
) -> calamine.CalamineSheet | None:
    best, best_size = None, 0
    for name in names:
        try:
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        except calamine.MergedCellsNotSupported:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        # A lone column or row is more likely a remark than a table.
        size = sheet.height * sheet.width * (100 if min(sheet.height, sheet.width) > 1 else 1)
        if size > _MUCH_LARGER * best_size:
            best, best_size = sheet, size
    return best


def _decimal_mark(sheet: calamine.CalamineSheet) -> str:
    """That of the numbers stored as text. Real numbers are written out with the same mark."""
    rows = islice(sheet.iter_rows(), rows_at_once(sheet.width))
    return decimal_shown([cell for row in rows for cell in row if isinstance(cell, str)]) or "."


def _merged_down(sheet: calamine.CalamineSheet, stream: BinaryIO) -> Merges:
    merges: Merges = {}
    left = (sheet.start or (0, 0))[1]
    for (top, first), (bottom, last) in _merged_ranges(sheet, stream):
        if first == last and top < bottom and 0 <= first - left < sheet.width:
            merges.setdefault(top + 1, {})[first - left] = bottom + 1
    return merges


def _merged_ranges(sheet: calamine.CalamineSheet, stream: BinaryIO) -> list[ods.Range]:
    try:
        return sheet.merged_cell_ranges
    except (calamine.MergedCellsNotSupported, calamine.MergedCellsNotLoaded):
        with zipfile.ZipFile(stream) as archive:
            return ods.merged_ranges(archive, sheet.name)


def _cells(
    name: Text,
    sheet: calamine.CalamineSheet,
    decimal: str,
    merges: Merges,
    percents: set[int],
    progress: Progress,
) -> TextRows:
    height, width = (last + 1 for last in sheet.end or (0, 0))
    # Counted from the right, as a row may or may not begin with the sheet's empty columns.
    percents = {column - width for column in percents if 0 < width - column <= sheet.width}

    def records() -> Iterator[Record]:
        characters = 0
        spanning: dict[int, tuple[int, str]] = {}
        for line, row in enumerate(sheet.iter_rows(), 1):
            if line % 50 == 0:
                progress(line / height)
            if row.count("") < len(row):
                cells = [_text(cell, decimal) for cell in row[-sheet.width :]]
                for position in percents:
                    cells[position] = _percentage(row[position], decimal)
                for position, last_line in merges.get(line, {}).items():
                    spanning[position] = last_line, cells[position]
                for position, (last_line, text) in spanning.items():
                    cells[position] = text if line <= last_line else cells[position]
                # A long text is stored once, however many cells show it.
                characters += sum(map(len, cells))
                check_bytes(name, characters)
                yield line, cells

    return TextRows.collected(records(), sheet.width, lambda _: progress(1))


def _percentage(cell: object, decimal: str) -> str:
    if isinstance(cell, float | int) and not isinstance(cell, bool):
        return show_number(cell * 100).replace(".", decimal) + PERCENT
    return _text(cell, decimal)


def _text(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0").replace(".", decimal)
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, timedelta):
        return show_time(cell / timedelta(hours=1))
    return str(cell).strip()
