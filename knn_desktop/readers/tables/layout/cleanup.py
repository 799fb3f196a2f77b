"""The one clean-up step: from any format's rectangle of text to a table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from knn_desktop.core.progress import Progress, part
from knn_desktop.messages import Message, Note
from knn_desktop.readers.limits import check_table
from knn_desktop.readers.tables import arrow
from knn_desktop.readers.tables.cells.meaning import unguarded
from knn_desktop.readers.tables.cells.notation import Sample
from knn_desktop.readers.tables.columns.column import Column, sample_rows
from knn_desktop.readers.tables.layout import orange
from knn_desktop.readers.tables.layout.data_rows import DataRows
from knn_desktop.readers.tables.layout.headers import Expected
from knn_desktop.readers.tables.notes import line_places, listing
from knn_desktop.readers.tables.raw_table import Declared, RawTable, TextRows
from knn_desktop.readers.tables.table import Table


def clean_up(raw: RawTable, expected: Expected, progress: Progress) -> Table:
    data = DataRows(raw)
    names, declared = data.take_header(expected)
    progress(0.05)
    if not declared:
        data.skip_other_lines(names, expected)
        if names:
            names, declared = orange.prefixed_names([names[0].removeprefix("# "), *names[1:]])
            declared = tuple(replace(d, unit=u) for d, u in zip(declared, data.units, strict=True))
    data.put_back(raw.how.keep_lines)
    cells = data.checked()
    check_table(raw.name, len(cells), len(cells.columns))
    columns, decimal, doubts = _columns(
        raw, cells, names, declared, expected, part(progress, 0.1, 1)
    )
    notes = (*_format_notes(raw, cells), *data.notes(), *doubts)
    how = replace(raw.how, decimal=decimal, header=names is not None)
    if raw.declared:
        how = replace(how, decimal=None, header=None)
    progress(1)
    return Table(str(raw.name), tuple(columns), cells.lines, how, notes, data.skipped(), raw)


def _columns(
    raw: RawTable,
    cells: TextRows,
    names: list[str] | None,
    declared: tuple[Declared, ...],
    expected: Expected,
    progress: Progress,
) -> tuple[list[Column], str, list[Note]]:
    """The columns, the table's decimal mark, and a note if that had to be assumed."""
    texts = cells.columns
    given = [" ".join(unguarded(name).split()) for name in names or [""] * len(texts)]
    kept = _used_positions(cells, given, names is None and len(texts) in expected.widths)
    rows = sample_rows(len(cells))
    samples = []
    for position in kept:
        samples.append(
            Sample(
                arrow.take(texts[position], rows)
                if len(rows) < len(cells)
                else arrow.unpacked(texts[position])
            )
        )
        progress(len(samples) / len(kept) / 2)
    decimal, doubts = _decimal_mark(raw, samples, expected)
    columns = []
    for position, sample, name in zip(
        kept, samples, _unique([given[p] for p in kept]), strict=True
    ):
        notation = sample.notation(raw.how.decimal or sample.decimal or decimal)
        declaration = declared[position] if declared else Declared()
        columns.append(
            Column(name, bool(given[position]), texts[position], sample, notation, declaration)
        )
        progress((1 + len(columns) / len(kept)) / 2)
    return columns, decimal, doubts


def _used_positions(cells: TextRows, names: list[str], keep_all: bool) -> range:
    """All but the nameless, empty columns at either side."""

    def is_used(position: int) -> bool:
        return bool(
            keep_all or names[position] or not arrow.equal(cells.columns[position], "").all()
        )

    positions = range(len(names))
    return range(next(filter(is_used, positions)), next(filter(is_used, reversed(positions))) + 1)


def _unique(names: list[str]) -> list[str]:
    """Commands and saved work refer to a column by its name, so none is ever translated."""
    taken: set[str] = set()
    copies: Counter[str] = Counter()
    unique = []
    for position, name in enumerate(names, 1):
        candidate = base = name or f"Column {position}"
        while candidate in taken:
            copies[base] += 1
            candidate = f"{base} ({copies[base] + 1})"
        taken.add(candidate)
        unique.append(candidate)
    return unique


def _decimal_mark(
    raw: RawTable, samples: list[Sample], expected: Expected
) -> tuple[str, list[Note]]:
    """The mark for columns that do not show their own."""
    shown = Counter(sample.decimal for sample in samples)
    examples = [sample.open_example for sample in samples if sample.open_example]
    if raw.how.decimal or not examples or bool(shown["."]) != bool(shown[","]):
        return raw.how.decimal or ("," if shown[","] > shown["."] else "."), []
    example = next((text for text in examples if "," in text), examples[0])
    if raw.how.separator == ",":
        decimal = "."
    elif (
        (raw.how.separator == ";" and any(sample.has_thousands_points() for sample in samples))
        or shown[","]
        or (raw.how.separator == ";" and "," in example)
    ):
        decimal = ","
    else:
        decimal = expected.decimal or "."
    if decimal == "." and "," not in example and raw.how.separator != ";":
        return decimal, []
    wording = Message(
        "A number such as {text} can be read in two ways. “{mark}” was taken as the decimal "
        "mark; if that is wrong, choose the other."
    )
    return decimal, [Note(wording.format(text=example, mark=decimal))]


def _format_notes(raw: RawTable, cells: TextRows) -> Iterator[Note]:
    if "encoding" in raw.guessed:
        wording = Message(
            "The text was read as {encoding}. If it looks wrong, choose another encoding."
        )
        yield Note(wording.format(encoding=raw.how.encoding))
    if "sheet" in raw.guessed:
        wording = Message("The file holds several tables; “{sheet}” was read.")
        yield Note(wording.format(sheet=raw.how.sheet), raw.sheets)
    for lines, one, many in (
        (
            raw.merged,
            Message("{n} merged cell counts for every row that it spans."),
            Message("{n} merged cells count for every row that they span."),
        ),
        (
            raw.weighted,
            Message("{n} row has a weight, which is ignored: every row counts once."),
            Message("{n} rows have weights, which are ignored: every row counts once."),
        ),
        (
            cells.lines[np.isin(cells.lines, raw.short)].tolist(),
            Message("{n} row ends early; its last cells count as missing."),
            Message("{n} rows end early; their last cells count as missing."),
        ),
    ):
        yield from listing(len(lines), one, many, line_places(lines))
