"""From a table and the uses of its columns to the numbers that the engine works on."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from knn_desktop.core.arrays import Floats, Ints
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import Note, number, tr
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import MAX_CLASSES, check_classes
from knn_desktop.readers.tables.cells.meaning import natural_order
from knn_desktop.readers.tables.cells.notation import CREDIT
from knn_desktop.readers.tables.cells.spellings import category_of, tidied
from knn_desktop.readers.tables.cells.units import Sizes
from knn_desktop.readers.tables.columns.column import Column, side_by_side
from knn_desktop.readers.tables.columns.gaps import Gaps, open_dates, stand_in_notes
from knn_desktop.readers.tables.columns.matching import match_rows, read_rows
from knn_desktop.readers.tables.columns.roles import looks_measured
from knn_desktop.readers.tables.features import (
    ColumnUse,
    Feature,
    Kind,
    Origin,
    Role,
    Rows,
    TableSet,
)
from knn_desktop.readers.tables.notes import listing, shortened, unit_note
from knn_desktop.readers.tables.raw_table import enough_memory
from knn_desktop.readers.tables.table import Table

__all__ = ["build_table_set", "match_rows", "read_rows"]

_MOST_CATEGORIES = 100_000


def build_table_set(
    table: Table, uses: Sequence[ColumnUse], progress: Progress = silent
) -> TableSet:
    with enough_memory(table.name):
        return _build(table, list(zip(table.columns, uses, strict=True)), progress)


def _build(table: Table, paired: list[tuple[Column, ColumnUse]], progress: Progress) -> TableSet:
    label = _class_column(table, [column for column, use in paired if use.role is Role.CLASS])
    chosen = [(column, use.kind) for column, use in paired if use.role is Role.FEATURE]
    if not chosen:
        undated = [open_dates(table, column) for column in table.columns if column.has_open_dates]
        wording = tr("{name} has no column to measure by. Make at least one column a feature.")
        if len(table.columns) == 1:
            wording = tr(
                "{name} has only one column. Choose another separator, or split the text into "
                "columns in your spreadsheet."
            )
        raise DataError(undated[0] if undated else wording.format(name=table.name))
    doubts = [Note(use.doubt) for _, use in paired if use.role is Role.CLASS and use.doubt]
    notes = [*table.notes, *doubts]
    classes, labels = _classes(table, label, notes, part(progress, 0, 0.2))
    gaps = Gaps(table)
    features, columns = [], []
    for done, (column, kind) in enumerate(chosen):
        step = part(part(progress, 0.2, 0.8), done / len(chosen), (done + 1) / len(chosen))
        step(0)
        feature, values = _feature(table, column, kind, notes, step)
        gaps.add(column, values, kind is Kind.NUMBER)
        features.append(feature)
        columns.append(values)
    values = side_by_side(columns, part(progress, 0.8, 1))
    row_numbers = np.arange(1, table.rows + 1)
    unlabelled = None
    if len(aside := np.flatnonzero(labels < 0)):
        unlabelled = Rows(values[aside], row_numbers[aside])
        kept = labels >= 0
        values, labels, row_numbers = values[kept], labels[kept], row_numbers[kept]
    notes += listing(
        len(aside),
        tr("{n} row has no class, so it is set aside. It can be classified."),
        tr("{n} rows have no class, so they are set aside. They can be classified."),
        map(table.row_place, map(int, aside)),
    )
    orders = (column.notation.day_first for column in table.columns)
    day_first = next((order for order in orders if order is not None), None)
    return TableSet(
        name=table.name,
        features=tuple(features),
        values=values,
        labels=labels,
        classes=classes,
        label_name=label.name,
        row_numbers=row_numbers,
        unlabelled=unlabelled,
        notes=(*notes, *gaps.notes()),
        origin=Origin(table.names, table.how, day_first),
    )


def _class_column(table: Table, candidates: list[Column]) -> Column:
    if len(candidates) != 1:
        wording = tr("{name} needs exactly one class column. Choose the column to predict.")
        raise DataError(wording.format(name=table.name))
    column = candidates[0]
    values, counts = column.tally
    if looks_measured(column) and 2 * len(values) > counts.sum() > 10:
        wording = tr(
            "{name}: {column} looks like a measurement, not a class: its values hardly repeat. "
            "Choose another column, or group its values."
        )
        raise DataError(wording.format(name=table.name, column=column.name))
    check_classes(table.name, len(values))
    return column


def _classes(
    table: Table, column: Column, notes: list[Note], progress: Progress
) -> tuple[tuple[str, ...], Ints]:
    """The classes, and each row's position among them or -1."""
    classes, code_of = _categories(table, column, natural_order, notes, progress)
    check_classes(table.name, len(classes))
    if not classes:
        wording = tr("{name}: no row has a class in {column}. Choose another column.")
        raise DataError(wording.format(name=table.name, column=column.name))
    if looks_measured(column) and len(classes) > 1:
        wording = tr(
            "{column} looks like a measurement: each of its {n} values is taken as a class of "
            "its own. Is it the right column?"
        )
        notes.append(Note(wording.format(column=column.name, n=number(len(classes)))))
    if len(classes) == 1:
        wording = tr("Every row has the same class in {column}, so every answer will be the same.")
        notes.append(Note(wording.format(column=column.name)))
    return classes, column.spellings().recoded(code_of, np.int32, -1)


def _feature(
    table: Table, column: Column, kind: Kind, notes: list[Note], progress: Progress
) -> tuple[Feature, Floats]:
    if kind is Kind.CATEGORY:
        categories, code_of = _categories(table, column, str, notes, progress)
        if column.is_ticks:
            categories = ("", *categories)
            code_of = {"": 0} | {text: code + 1 for text, code in code_of.items()}
        values = column.spellings().recoded(code_of, np.float64, np.nan)
        return Feature(column.name, categories), values
    if column.has_open_dates:
        raise DataError(open_dates(table, column))
    values = column.numbers(progress)
    if np.isnan(values).all():
        wording = tr("{name}: {column} has no numbers. Make it a category, or leave it unused.")
        raise DataError(wording.format(name=table.name, column=column.name))
    if column.notation.unit:
        notes.append(unit_note(column.name, column.unit))
        if column.unit == CREDIT and column.sample.has_unsigned_bare(column.notation.decimal):
            wording = tr(
                "{name}: only some amounts in {column} are marked CR, so the others may be "
                "debits. Write debits with a minus sign or DR."
            )
            raise DataError(wording.format(name=table.name, column=column.name))
    notes += stand_in_notes(table, column, values)
    sizes = Sizes.of(column.sampled if column.kind is Kind.NUMBER else values)
    return Feature(column.name, None, column.notation.is_date, column.unit, sizes), values


def _categories(
    table: Table,
    column: Column,
    order: Callable[[str], str | tuple[object, ...]],
    notes: list[Note],
    progress: Progress,
) -> tuple[tuple[str, ...], dict[str, int]]:
    """A column's categories, and the code of each text that has one. Merges go into `notes`."""
    is_varied = len(column.tally[0]) > MAX_CLASSES
    if is_varied and len(column.texts.unique()) > _MOST_CATEGORIES:
        wording = tr("{name}: {column} has more than {n} categories. Leave it unused.")
        raise DataError(
            wording.format(name=table.name, column=column.name, n=number(_MOST_CATEGORIES))
        )
    counts = column.spellings(part(progress, 0, 0.5)).counts
    category = category_of(
        counts, table.how.merge_spellings, column.notation.decimal, part(progress, 0.5, 1)
    )
    categories = tuple(sorted(set(category.values()), key=order))
    codes = {name: code for code, name in enumerate(categories)}
    merged = sorted(text for text, name in category.items() if name != tidied(text))
    notes += listing(
        sum(counts[text] for text in merged),
        tr(
            "{n} cell of {column} was merged with another spelling of the same value. To undo "
            "this, turn off merging of spellings."
        ),
        tr(
            "{n} cells of {column} were merged with other spellings of the same values. To undo "
            "this, turn off merging of spellings."
        ),
        _merges(table, column, {text: category[text] for text in merged}),
        column=column.name,
    )
    return categories, {text: codes[name] for text, name in category.items()}


def _merges(table: Table, column: Column, merged: dict[str, str]) -> Iterator[str]:
    is_merged = column.spellings().recoded(dict.fromkeys(merged, 1), np.bool_, 0)
    for row in map(int, np.flatnonzero(is_merged)):
        yield f"{table.cell_place(row, column)} → {shortened(merged[column.text(row)])}"
