"""The one clean-up step: from any format's rectangle of text to a table."""

from collections import Counter
from dataclasses import replace

import numpy as np

from knn_desktop.core.arrays import Ints
from knn_desktop.core.progress import Progress, part
from knn_desktop.messages import Note, tr
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_table
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.cells.meaning import count_numbers, unguarded
from knn_desktop.readers.tables.cells.notation import OTHER_MARK, Sample
from knn_desktop.readers.tables.columns.column import Column, sample_rows
from knn_desktop.readers.tables.features import Kind
from knn_desktop.readers.tables.formats.dialects import COMMENT_MARKS
from knn_desktop.readers.tables.layout import odd_rows, orange, summaries
from knn_desktop.readers.tables.layout.headers import Expected, Top, find_top
from knn_desktop.readers.tables.notes import MAX_DETAILS, listing, quoted_line
from knn_desktop.readers.tables.raw_table import Cells, Declared, Grid, Record, no_rows
from knn_desktop.readers.tables.table import Table

_HEAD_ROWS = 100
_HEAD_CELLS = 200_000
# With more misfits than this share of its rows, a file is being misread.
_MOST_MISFITS = 0.05


def clean_up(grid: Grid, expected: Expected, progress: Progress) -> Table:
    cells = grid.cells
    cells.drop(odd_rows.blank_rows(cells))
    if not len(cells):
        raise no_rows(grid.name)
    names, declared, skipped = _cut_to_data(grid, expected)
    check_table(grid.name, len(cells), len(cells.columns))
    progress(0.05)
    columns, decimal, doubts = _columns(grid, names, declared, expected, part(progress, 0.05, 0.2))
    numeric = [column for column in columns if column.kind is Kind.NUMBER]
    for done, column in enumerate(numeric):
        column.numbers(part(part(progress, 0.2, 1), done / len(numeric), (done + 1) / len(numeric)))
    if not grid.declared and summaries.ends_in_sums(columns, numeric):
        skipped += _drop(cells, np.array([len(cells) - 1]))
        columns, decimal, doubts = _columns(grid, names, declared, expected, lambda _: progress(1))
    notes = (*grid.notes, *_row_notes(grid, skipped), *doubts)
    how = replace(grid.how, decimal=decimal, header=names is not None)
    if grid.declared:
        how = replace(how, decimal=None, header=None)
    progress(1)
    return Table(grid.name, tuple(columns), cells.lines, how, grid.sheets, notes)


def _drop(cells: Cells, rows: Ints) -> list[Record]:
    """Remove the rows and return them, though with the cells of only as many as a note lists."""
    dropped = [cells.records(row, row + 1)[0] for row in rows[:MAX_DETAILS].tolist()]
    dropped += [(line, []) for line in cells.lines[rows[MAX_DETAILS:]].tolist()]
    cells.drop(rows)
    return dropped


def _cut_to_data(
    grid: Grid, expected: Expected
) -> tuple[list[str] | None, tuple[Declared, ...], list[Record]]:
    """Leave only data in the grid. Returns the names, declarations and other lines it had."""
    cells = grid.cells
    head = cells.records(0, max(4, min(_HEAD_ROWS, _HEAD_CELLS // len(cells.columns))))
    declared, taken = (grid.declared, 1) if grid.declared else orange.declaration_rows(head)
    rules = [row for row, (_, texts) in enumerate(head[:4]) if odd_rows.is_rule(texts)]
    if rules and not declared and len(rules) < len(head):
        cells.drop(np.array(rules))
        head = [record for row, record in enumerate(head) if row not in rules]
    top = Top(0, taken) if declared else find_top(head, grid.how.header, expected)
    if top.start >= len(cells):
        raise no_rows(grid.name)
    names = None if top.header is None else head[top.header][1]
    skipped = [] if declared else [head[row] for row in range(top.start) if row != top.header]
    cells.cut(top.start, len(cells))
    if not declared:
        skipped += _drop(cells, summaries.summary_rows(cells, expected.categories))
        skipped += _drop(cells, odd_rows.remark_rows(cells))
    if names and not declared:
        skipped += _drop(cells, odd_rows.rows_equal_to(cells, names))
        names, declared = orange.prefixed_names([names[0].removeprefix("# "), *names[1:]])
        if top.header is not None and top.header + 1 < top.start:
            units = (text.strip("()[] -–") for text in head[top.header + 1][1])
            declared = tuple(replace(d, unit=u) for d, u in zip(declared, units, strict=True))
    if not len(cells):
        raise no_rows(grid.name)
    return names, declared, skipped


def _columns(
    grid: Grid,
    names: list[str] | None,
    declared: tuple[Declared, ...],
    expected: Expected,
    progress: Progress,
) -> tuple[list[Column], str, list[Note]]:
    """The columns, the table's decimal mark, and a note if that had to be assumed."""
    texts = grid.cells.columns
    given = [" ".join(unguarded(name).split()) for name in names or [""] * len(texts)]
    kept = _used_positions(grid.cells, given, names is None and len(texts) in expected.widths)
    rows = sample_rows(len(grid.cells))
    samples = []
    for position in kept:
        samples.append(Sample(arrow.take(texts[position], rows)))
        progress(len(samples) / len(kept) / 2)
    decimal, doubts = _decimal_mark(grid, samples, expected)
    columns = []
    for position, sample, name in zip(
        kept, samples, _unique([given[p] for p in kept]), strict=True
    ):
        notation = sample.notation(grid.how.decimal or sample.decimal or decimal)
        declaration = declared[position] if declared else Declared()
        columns.append(
            Column(name, bool(given[position]), texts[position], sample, notation, declaration)
        )
        progress((1 + len(columns) / len(kept)) / 2)
    return columns, decimal, doubts


def _used_positions(cells: Cells, names: list[str], keep_all: bool) -> range:
    """All but the nameless, empty columns at either side."""

    def is_used(position: int) -> bool:
        return bool(keep_all or names[position] or arrow.lengths(cells.columns[position]).any())

    positions = range(len(names))
    return range(next(filter(is_used, positions)), next(filter(is_used, reversed(positions))) + 1)


def _unique(names: list[str]) -> list[str]:
    taken: set[str] = set()
    copies: Counter[str] = Counter()
    unique = []
    for position, name in enumerate(names, 1):
        candidate = base = name or tr("Column {n}").format(n=position)
        while candidate in taken:
            copies[base] += 1
            candidate = f"{base} ({copies[base] + 1})"
        taken.add(candidate)
        unique.append(candidate)
    return unique


def _decimal_mark(grid: Grid, samples: list[Sample], expected: Expected) -> tuple[str, list[Note]]:
    """The mark for columns that do not show their own."""
    shown = Counter(sample.decimal for sample in samples)
    examples = [sample.open_example for sample in samples if sample.open_example]
    if grid.how.decimal or not examples or bool(shown["."]) != bool(shown[","]):
        return grid.how.decimal or ("," if shown[","] > shown["."] else "."), []
    example = next((text for text in examples if "," in text), examples[0])
    thousands = next(filter(None, (sample.thousands_mark() for sample in samples)), None)
    if grid.how.separator == ",":
        decimal = "."
    elif thousands:
        decimal = OTHER_MARK[thousands]
    elif shown[","] or (grid.how.separator == ";" and "," in example):
        decimal = ","
    else:
        decimal = expected.decimal or "."
    if decimal == "." and "," not in example and grid.how.separator != ";":
        return decimal, []
    wording = tr(
        "A number such as {text} can be read in two ways. “{mark}” was taken as the decimal "
        "mark; if that is wrong, choose the other."
    )
    return decimal, [Note(wording.format(text=example, mark=decimal))]


def _row_notes(grid: Grid, skipped: list[Record]) -> list[Note]:
    lines = grid.cells.lines
    misfits: list[Record] = []
    for line, texts in grid.strays:
        # Beyond either end of the data, only a line with numbers in it was meant as a row.
        is_row = lines[0] < line < lines[-1] or 2 * count_numbers(texts) >= len(texts) > 1
        is_misfit = is_row and not texts[0].startswith(COMMENT_MARKS)
        (misfits if is_misfit else skipped).append((line, texts))
    if len(misfits) > max(1, _MOST_MISFITS * len(lines)):
        raise DataError(
            tr(
                "{name}, line {line}: this row has {cells} cells, but others have {width}. "
                "Correct the rows, or choose another separator."
            ).format(
                name=grid.name,
                line=misfits[0][0],
                cells=len(misfits[0][1]),
                width=len(grid.cells.columns),
            )
        )
    short = lines[np.isin(lines, grid.short)] if grid.short else lines[:0]
    return [
        *listing(
            len(skipped),
            tr("{n} line was skipped as a title, comment, units, total or repeated header."),
            tr("{n} lines were skipped as titles, comments, units, totals or repeated headers."),
            (quoted_line(*record) for record in sorted(skipped)),
        ),
        *listing(
            len(misfits),
            tr("Line {line} was left out, as it has the wrong number of cells."),
            tr("{n} lines were left out, as they have the wrong number of cells; see line {line}."),
            (quoted_line(*record) for record in misfits),
            line=str(misfits[0][0]) if misfits else "",
        ),
        *listing(
            len(short),
            tr("{n} row ends early; its last cells count as missing."),
            tr("{n} rows end early; their last cells count as missing."),
            (tr("Line {line}").format(line=line) for line in short),
        ),
    ]
