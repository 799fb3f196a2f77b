"""From a table and the uses of its columns to the numbers that the engine works on."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pyarrow.compute as pc

from knn_desktop.core.arrays import Floats, Ints, Mask
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import Message, Note, number
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import MAX_CLASSES, check_classes
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.cells.meaning import DASHES, natural_order
from knn_desktop.readers.tables.cells.notation import CREDIT
from knn_desktop.readers.tables.cells.spellings import category_of, tidied
from knn_desktop.readers.tables.cells.units import Sizes
from knn_desktop.readers.tables.columns.cell_notes import (
    CellNotes,
    cell_listing,
    open_dates,
)
from knn_desktop.readers.tables.columns.column import Column, side_by_side
from knn_desktop.readers.tables.columns.target import SPAN, one_hot_labels
from knn_desktop.readers.tables.features import (
    ColumnUse,
    Feature,
    FileLayout,
    Kind,
    Role,
    Rows,
    TableSet,
)
from knn_desktop.readers.tables.notes import listing, shortened, unit_note
from knn_desktop.readers.tables.raw_table import enough_memory
from knn_desktop.readers.tables.table import Table

_MOST_CATEGORIES = 100_000


def build_table_set(
    table: Table,
    uses: Sequence[ColumnUse],
    progress: Progress = silent,
    left_out: Sequence[int] = (),
) -> TableSet:
    """`left_out` are row numbers, from 1."""
    with enough_memory(table.name):
        return _build(table, uses, left_out, progress)


def _build(
    table: Table, uses: Sequence[ColumnUse], left_out: Sequence[int], progress: Progress
) -> TableSet:
    paired = list(zip(table.columns, uses, strict=True))
    targets, chosen, groups = (
        [(column, use) for column, use in paired if use.role is role]
        for role in (Role.TARGET, Role.FEATURE, Role.GROUP)
    )
    if not (targets and chosen):
        raise _too_few_columns(table, bool(targets))
    notes = [*table.notes, *(Note(use.doubt) for _, use in targets[:1] if use.doubt)]
    cell_notes = CellNotes(table)
    target, labels = _target(table, targets, notes, cell_notes, part(progress, 0, 0.1))
    kept, aside = _rows(table, np.isnan(labels), left_out, notes)
    order = np.concatenate([kept, aside])
    features = []

    def columns() -> Iterator[Floats]:
        for done, (column, use) in enumerate(chosen):
            step = part(part(progress, 0.1, 1), done / len(chosen), (done + 1) / len(chosen))
            step(0)
            feature, values = _feature(table, column, use.kind, notes, step)
            cell_notes.add(column, values, use.kind is Kind.NUMBER)
            features.append(feature)
            yield values if len(kept) == table.rows else values[order]

    values = side_by_side(columns(), len(order), len(chosen), part(progress, 0.1, 1))
    orders = (column.notation.day_first for column in table.columns)
    day_first = next((first for first in orders if first is not None), None)
    one_hot = tuple(column.name for column, _ in targets if len(targets) > 1)
    return TableSet(
        name=table.name,
        features=tuple(features),
        values=values[: len(kept)],
        labels=labels[kept].astype(np.int32 if target.categories else np.float64),
        classes=target.categories or (),
        row_numbers=kept + 1,
        target=target,
        groups=_groups(groups[0][0], kept) if groups else None,
        group_name=groups[0][0].name if groups else None,
        unlabelled=Rows(values[len(kept) :], aside + 1) if len(aside) else None,
        notes=(*notes, *cell_notes.notes()),
        layout=FileLayout(table.names, table.how, day_first, one_hot),
    )


def _too_few_columns(table: Table, has_target: bool) -> DataError:
    if undated := [column for column in table.columns if column.has_open_dates]:
        return open_dates(table, undated[0])
    if len(table.columns) == 1:
        wording = Message(
            "{name} has only one column. Choose another separator, or split the text into "
            "columns in your spreadsheet."
        )
    elif has_target:
        wording = Message("{name} has no column to measure by. Make at least one column a feature.")
    else:
        wording = Message("{name} has no target. Choose the column to predict.")
    return DataError(wording.format(name=table.name))


def _rows(
    table: Table, is_unlabelled: Mask, left_out: Sequence[int], notes: list[Note]
) -> tuple[Ints, Ints]:
    """The examples, and the rows that are set aside."""
    out = sorted({row - 1 for row in left_out if 0 < row <= table.rows})
    aside = np.flatnonzero(is_unlabelled)
    kept = np.flatnonzero(~is_unlabelled & ~np.isin(np.arange(table.rows), out))
    if not len(kept):
        raise DataError(Message("Every row of {name} is left out. Put some back.", name=table.name))
    notes += listing(
        len(aside),
        Message("{n} row has no target value, so it is set aside. It can be predicted."),
        Message("{n} rows have no target value, so they are set aside. They can be predicted."),
        map(table.row_place, map(int, aside)),
    )
    notes += listing(
        len(out),
        Message("You left {n} row out of the examples."),
        Message("You left {n} rows out of the examples."),
        map(table.row_place, out),
    )
    return kept, aside


def _groups(column: Column, rows: Ints) -> Ints:
    """Numbered in the order of their texts. A row with none is a group of its own."""
    texts = arrow.take(column.texts, rows)
    ranks = arrow.to_numpy(pc.rank(texts, tiebreaker="dense")).astype(np.int64)
    alone = np.flatnonzero(arrow.is_missing(texts))
    ranks[alone] = len(rows) + 1 + alone
    return np.unique(ranks, return_inverse=True)[1].astype(np.int32)


def _target(
    table: Table,
    targets: list[tuple[Column, ColumnUse]],
    notes: list[Note],
    cell_notes: CellNotes,
    progress: Progress,
) -> tuple[Feature, Floats]:
    """The target, and each row's amount or position among the classes; NaN where it has none."""
    column, use = targets[0]
    if len(targets) > 1:
        return _one_hot(table, [column for column, _ in targets])
    if use.kind is Kind.NUMBER:
        target, amounts = _feature(table, column, use.kind, notes, progress)
        cell_notes.add_numbers(column, amounts)
        return target, amounts
    # Spellings may yet be merged, so only a far larger count settles it early.
    is_few = column.variety[0] <= 10 * MAX_CLASSES
    classes, code_of = (
        _categories(table, column, natural_order, notes, progress) if is_few else ((), {})
    )
    if not is_few or len(classes) > MAX_CLASSES:
        wording = Message(
            "{name}: {column} has too many different values to be a class: the limit is {n} "
            "classes. Group its values, or choose another target."
        )
        raise DataError(wording.format(name=table.name, column=column.name, n=number(MAX_CLASSES)))
    if not classes:
        wording = Message("{name}: no row has a class in {column}. Choose another column.")
        raise DataError(wording.format(name=table.name, column=column.name))
    if len(classes) == 1:
        wording = Message(
            "Every row has the same class in {column}, so every answer will be the same."
        )
        notes.append(Note(wording.format(column=column.name)))
    for dash in DASHES:
        if dash in classes and "+" not in classes:
            wording = Message(
                "“{text}” counts as a class of {column}. If it means “no class”, empty those cells."
            )
            rows = np.flatnonzero(arrow.equal(column.texts, dash))
            notes += cell_listing(table, [(column, rows)], wording, wording)
    return Feature(column.name, classes), column.spellings().recoded(code_of, np.float64, np.nan)


def _one_hot(table: Table, columns: list[Column]) -> tuple[Feature, Floats]:
    check_classes(table.name, len(columns))
    name = columns[0].name + SPAN + columns[-1].name
    labels = one_hot_labels(columns)
    if np.isnan(labels).all():
        wording = Message("{name}: no row has a single 1 in {columns}, so they are not one class.")
        raise DataError(wording.format(name=table.name, columns=name))
    classes = (column.name if column.is_named else str(at) for at, column in enumerate(columns))
    return Feature(name, tuple(classes)), labels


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
        raise open_dates(table, column)
    values = column.numbers(progress)
    if np.isnan(values).all():
        wording = Message(
            "{name}: {column} has no numbers. Make it a category, or leave it unused."
        )
        raise DataError(wording.format(name=table.name, column=column.name))
    if column.notation.unit:
        notes.append(unit_note(column.name, column.unit))
        if column.unit == CREDIT and column.sample.has_unsigned_bare(column.notation.decimal):
            wording = Message(
                "{name}: only some amounts in {column} are marked CR, so the others may be "
                "debits. Write debits with a minus sign or DR."
            )
            raise DataError(wording.format(name=table.name, column=column.name))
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
    if is_varied and column.variety[0] > _MOST_CATEGORIES:
        wording = Message("{name}: {column} has more than {n} categories. Leave it unused.")
        raise DataError(
            wording.format(name=table.name, column=column.name, n=number(_MOST_CATEGORIES))
        )
    counts = column.spellings(part(progress, 0, 0.5)).counts
    category = category_of(counts, table.how.merge_spellings, part(progress, 0.5, 1))
    categories = tuple(sorted(set(category.values()), key=order))
    codes = {name: code for code, name in enumerate(categories)}
    merged = sorted(text for text, name in category.items() if name != tidied(text))
    notes += listing(
        sum(counts[text] for text in merged),
        Message(
            "{n} cell of {column} was merged with another spelling of the same value. To undo "
            "this, turn off merging of spellings."
        ),
        Message(
            "{n} cells of {column} were merged with other spellings of the same values. To undo "
            "this, turn off merging of spellings."
        ),
        _merges(table, column, {text: category[text] for text in merged}),
        column=column.name,
    )
    return categories, {text: codes[name] for text, name in category.items()}


def _merges(table: Table, column: Column, merged: dict[str, str]) -> Iterator[Message]:
    is_merged = column.spellings().recoded(dict.fromkeys(merged, 1), np.bool_, 0)
    for row in map(int, np.flatnonzero(is_merged)):
        name = shortened(merged[column.text(row)])
        yield Message("{cell} → {name}", cell=table.cell_place(row, column), name=name)
