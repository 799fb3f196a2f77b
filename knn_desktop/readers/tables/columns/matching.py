"""Reading a second table in the terms of the training table."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from knn_desktop.core.arrays import Floats
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import Message, Note, number
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.cells.dates import CLOCK
from knn_desktop.readers.tables.cells.meaning import PERCENT, is_missing, name_key, spelling_key
from knn_desktop.readers.tables.cells.notation import Notation, commonest
from knn_desktop.readers.tables.cells.spellings import category_of, tidied, truths
from knn_desktop.readers.tables.cells.units import Sizes, conversion
from knn_desktop.readers.tables.columns.cell_notes import (
    CellNotes,
    Places,
    cell_listing,
    open_dates,
)
from knn_desktop.readers.tables.columns.column import Column, side_by_side
from knn_desktop.readers.tables.columns.target import one_hot_labels
from knn_desktop.readers.tables.features import (
    GUESS,
    UNSEEN,
    Feature,
    Kind,
    ReadOptions,
    Rows,
    TableSet,
)
from knn_desktop.readers.tables.formats.dialects import NO_SEPARATOR
from knn_desktop.readers.tables.layout.headers import Expected
from knn_desktop.readers.tables.notes import shortened, unit_note
from knn_desktop.readers.tables.table import Table

Reader = Callable[[ReadOptions, Progress, Expected], Table]


def read_rows(
    table_set: TableSet, read: Reader, options: ReadOptions = GUESS, progress: Progress = silent
) -> tuple[Table, Rows]:
    """Read and match a file, letting the training table settle what the file leaves open."""
    layouts = _layouts(table_set)
    words = [word for feature in table_set.features for word in (feature.categories or ())[:1000]]
    how = table_set.layout.how if table_set.layout else GUESS
    decimal = how.decimal
    expected = Expected(
        names=frozenset(map(name_key, layouts[0])),
        categories=frozenset(map(spelling_key, (*words, *table_set.classes))),
        widths=frozenset(map(len, layouts)),
        decimal=decimal,
        encoding=how.encoding,
    )
    table = read(options, part(progress, 0, 0.7), expected)
    if options.separator is None and _is_one_column_split(table_set, table, decimal):
        table = read(replace(options, separator=NO_SEPARATOR), silent, expected)
    return table, _match_rows(table_set, table, part(progress, 0.7, 1))


def _match_rows(table_set: TableSet, table: Table, progress: Progress = silent) -> Rows:
    notes = list(table.notes)
    found = _find_columns(table_set, table, notes)
    cell_notes = CellNotes(table)
    unseen: list[Places] = []
    features, target = table_set.features, found.get(table_set.target.name)

    def columns() -> Iterator[Floats]:
        for done, feature in enumerate(features):
            step = part(progress, done / len(features), (done + 1) / len(features))
            step(0)
            column = found[feature.name]
            if feature.categories is None:
                values = _numbers(table_set, feature, table, column, notes, step)
            else:
                codes = {name: code for code, name in enumerate(feature.categories)}
                known = _in_known_spelling(table, column, feature.categories, step)
                code_of = {text: codes.get(name, UNSEEN) for text, name in known.items()}
                values = column.spellings().recoded(code_of, np.float64, np.nan)
                unseen.append((column, np.flatnonzero(values == UNSEEN)))
            cell_notes.add(column, values, feature.categories is None)
            yield values

    values = side_by_side(columns(), table.rows, len(features), progress)
    amounts = None
    if target and table_set.is_amount:
        amounts = _numbers(table_set, table_set.target, table, target, notes, lambda _: progress(1))
    notes += cell_notes.notes()
    for places in unseen:
        notes += cell_listing(
            table,
            [places],
            Message("No training row has “{text}” in {column}."),
            Message(
                "{n} cells of {column} hold a category that no training row has, such as “{text}”."
            ),
        )
    return Rows(
        values=values,
        row_numbers=np.arange(1, table.rows + 1),
        real=None if table_set.is_amount else _real_classes(table_set, table, found),
        amounts=amounts,
        notes=tuple(notes),
        row_notes=_row_notes(unseen, cell_notes.unreadable, progress),
    )


def _target_names(table_set: TableSet) -> tuple[str, ...]:
    return (table_set.layout.one_hot if table_set.layout else ()) or (table_set.target.name,)


def _layouts(table_set: TableSet) -> list[list[str]]:
    """The orders in which a file without names may hold the columns, likeliest first."""
    targets = _target_names(table_set)
    needed = (*(feature.name for feature in table_set.features), *targets)
    used, layout = set(needed), table_set.layout
    # A named set may have been given friendlier names than its file has.
    every = list(layout.columns if layout and used <= set(layout.columns) else needed)
    labelled = [every, [name for name in every if name in used]]
    return labelled + [[name for name in names if name not in targets] for names in labelled]


def _is_one_column_split(table_set: TableSet, table: Table, decimal: str | None) -> bool:
    """Whether the `28,7` or `light blue` of a lone feature was taken for two cells."""
    if len(table_set.features) > 1 or len(table.columns) < 2 or table.columns[1].is_named:
        return False
    is_text = table_set.features[0].categories is not None
    could_split = (
        table.how.separator == " "
        if is_text
        else table.how.separator == "," and (decimal == "," or table.columns[0].is_named)
    )
    return could_split and not any(_holds_target(table_set, column) for column in table.columns)


def _holds_target(table_set: TableSet, column: Column) -> bool:
    if table_set.is_amount:
        size = Sizes.of(column.sampled).largest
        return column.kind is Kind.NUMBER and table_set.target.sizes.admit(size)
    classes = set(map(spelling_key, table_set.classes))
    texts = [text for text in column.sample.texts.to_pylist() if not is_missing(text)]
    return sum(spelling_key(text) in classes for text in texts) >= 0.8 * len(texts)


def _find_columns(table_set: TableSet, table: Table, notes: list[Note]) -> dict[str, Column]:
    """The table's column for each feature, and for the target if it has that."""
    names = [feature.name for feature in table_set.features]
    exact = {column.name: column for column in table.columns}
    alike = {name_key(column.name): column for column in reversed(table.columns)}
    taken = {*names, *_target_names(table_set)} & set(exact)
    found = {}
    for name in (*names, *_target_names(table_set)):
        column = exact.get(name) or alike.get(name_key(name))
        if column and (column.name == name or column.name not in taken):
            found[name] = column
    absent = [name for name in names if name not in found]
    was_nameless = table_set.layout is not None and table_set.layout.how.header is False
    if table.how.header is False or (was_nameless and absent == names):
        if not was_nameless or table.how.header:
            wording = Message("The columns of {name} were matched by their order, not by name.")
            notes.append(Note(wording.format(name=table.name)))
        return _by_position(table_set, table)
    if absent:
        wording = Message(
            "{name} lacks columns that the training table uses: {columns}. Add them, or leave "
            "them unused."
        )
        raise DataError(wording.format(name=table.name, columns=", ".join(absent[:30])))
    return found


def _by_position(table_set: TableSet, table: Table) -> dict[str, Column]:
    fitting = [
        dict(zip(names, table.columns, strict=True))
        for names in _layouts(table_set)
        if len(names) == len(table.columns)
    ]
    if not fitting:
        raise DataError(
            Message(
                "{name} has {n} columns, but {needed} are needed, in this order: {columns}."
            ).format(
                name=table.name,
                n=len(table.columns),
                needed=len(table_set.features),
                columns=", ".join(feature.name for feature in table_set.features[:30]),
            )
        )
    for found in fitting[:-1]:
        label = found.get(table_set.target.name)
        if label is None or _holds_target(table_set, label):
            return found
    return fitting[-1]


def _numbers(
    table_set: TableSet,
    feature: Feature,
    table: Table,
    column: Column,
    notes: list[Note],
    progress: Progress,
) -> Floats:
    notation = column.notation
    is_flag = feature.sizes == Sizes(1, 1) and column.kind is Kind.CATEGORY
    if is_flag and (said := truths(column.spellings(progress).counts)):
        return column.spellings().recoded(said, np.float64, np.nan)
    if column.has_open_dates:
        day_first = table_set.layout.day_first if table_set.layout else None
        if day_first is None:
            raise open_dates(table, column)
        notation = Notation(is_date=True, day_first=day_first)
    elif feature.unit and notation.unit not in (feature.unit, CLOCK):
        # A few cells are too few to show a unit, unless one is expected.
        units = column.sample.units(notation.decimal)
        notation = replace(
            notation, unit=feature.unit if feature.unit in units else commonest(units)
        )
    values = column.numbers(progress, notation)
    is_words = column.kind is Kind.CATEGORY and len(column.tally[0]) > 1 and np.isnan(values).all()
    if is_words or (notation.is_date and not feature.is_date):
        raise DataError(
            Message(
                "{name}: {column} holds no numbers, but {feature} needs them. Check the columns."
            ).format(name=table.name, column=column.name, feature=feature.name)
        )
    size = Sizes.of(values).largest
    if feature.is_date and not notation.is_date and not feature.sizes.admit(size):
        wording = Message("{name}: {column} needs dates such as 2024-01-31.")
        raise DataError(wording.format(name=table.name, column=column.name))
    if np.isnan(values).all():
        return values
    return _in_training_unit(feature, table, notation.unit or column.unit, values, size, notes)


def _in_training_unit(
    feature: Feature, table: Table, unit: str, values: Floats, size: float, notes: list[Note]
) -> Floats:
    try:
        factor = conversion(
            feature.name,
            feature.unit,
            feature.sizes,
            unit,
            size,
            bool(table.how.sheet and not table.how.encoding),
        )
    except DataError as error:
        wording = Message("{name}: {problem}")
        raise DataError(wording.format(name=table.name, problem=error.args[0])) from error
    if PERCENT in (unit, feature.unit) and unit != feature.unit and size:
        wording = Message(
            "Only one of the two tables has % signs in {column}: 5% was matched with {n}."
        )
        notes.append(
            Note(wording.format(column=feature.name, n=number(0.05 if factor == 1 else 5)))
        )
    elif unit and not feature.unit:
        notes.append(unit_note(feature.name, unit))
    return values * factor


def _in_known_spelling(
    table: Table, column: Column, known: Sequence[str], progress: Progress = silent
) -> dict[str, str]:
    """The category of each text that has one, spelled as in `known` where it is among them."""
    merge = table.how.merge_spellings
    counts = column.spellings(progress).counts
    by_key = defaultdict(list)
    for name in known if merge else ():
        by_key[spelling_key(name)].append(name)
    exact = set(known)
    categories = category_of(counts, merge)
    # True and False here may be Yes and No in the training table.
    named = {truth: name for name, truth in truths(known).items()} if len(known) == 2 else {}
    if merge and len(named) == 2:
        categories |= {text: named[truth] for text, truth in truths(counts).items()}
    for text in counts:
        alike = by_key.get(spelling_key(text), [])
        if tidied(text) in exact:
            categories[text] = tidied(text)
        elif len(alike) == 1:
            categories[text] = alike[0]
    return categories


def _real_classes(
    table_set: TableSet, table: Table, found: dict[str, Column]
) -> list[str | None] | None:
    one_hot = table_set.layout.one_hot if table_set.layout else ()
    if one_hot and all(name in found for name in one_hot):
        labels = one_hot_labels([found[name] for name in one_hot])
        return [None if np.isnan(label) else table_set.classes[int(label)] for label in labels]
    if (column := found.get(table_set.target.name)) is None:
        return None
    category = _in_known_spelling(table, column, table_set.classes)
    spellings = column.spellings()
    lookup = np.array([category.get(text) for text in spellings.counts], object)
    return list(lookup.take(spellings.codes).tolist())


def _row_notes(
    unseen: list[Places], unreadable: list[Places], progress: Progress
) -> dict[int, tuple[Message, ...]]:
    notes: dict[int, tuple[Message, ...]] = {}
    for places, wording in (
        (unseen, Message("No training row has “{text}” in {column}.")),
        (unreadable, Message("“{text}” in {column} cannot be read, so it counts as missing.")),
    ):
        for column, rows in places:
            for row in rows.tolist():
                text = wording.format(text=shortened(column.text(row)), column=column.name)
                notes[row] = (*notes.get(row, ()), text)
                progress(1)
    return notes
