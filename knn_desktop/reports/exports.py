"""Results as CSV files."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from knn_desktop.core.arrays import Array, Ints
from knn_desktop.core.progress import Progress, silent
from knn_desktop.core.suspects import Suspects
from knn_desktop.messages import Message, sentences
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import holds_images
from knn_desktop.readers.tables.features import WORKBOOK_SUFFIXES
from knn_desktop.reports.csv_file import write_csv
from knn_desktop.workspace.dataset import Dataset, ImageData, Source, TableData
from knn_desktop.workspace.model import Batch
from knn_desktop.workspace.testing import TestRun

if TYPE_CHECKING:
    from knn_desktop.readers.tables.table import Table

_ROWS_AT_ONCE = 2_000

# Cells, column by column, each under its header.
Columns = dict[str, Iterable[str]]


def refuse_to_overwrite(path: Path, sources: Iterable[Source]) -> None:
    """A result must never take the place of the data that it came from, nor of any images."""

    def is_source(source: Source) -> bool:
        with suppress(OSError):
            return bool(source.location) and path.samefile(source.location)
        return False

    if any(map(is_source, sources)) or (path.is_file() and holds_images(path)):
        raise DataError(
            Message("{name} is one of the data files. Save under another name.", name=path)
        )


def save_csv(
    path: Path,
    sources: Iterable[Source],
    header: Sequence[str],
    rows: Iterable[Sequence[str]],
    total: int,
    progress: Progress = silent,
) -> None:
    refuse_to_overwrite(path, sources)
    # A spreadsheet would call a CSV file with a workbook's name damaged.
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        text = Message("Results are saved as CSV, which spreadsheets open. Save as {name}.")
        raise DataError(text.format(name=path.with_suffix(".csv").name))
    write_csv(path, header, rows, total, progress)


def export_cases(path: Path, run: TestRun, progress: Progress = silent) -> None:
    result = run.result
    columns: Columns = {
        "id": map(str, run.tested.ids(result.rows)),
        "real": _targets(result.real, result.classes),
        "predicted": _targets(result.predicted, result.classes),
        **_certainty(result.shares, result.ranges),
        **_class_shares(result.class_shares, run.data),
    }
    header, rows = _with_own_columns(columns, run.tested, result.rows)
    save_csv(path, [run.data.source, run.tested.source], header, rows, len(result.rows), progress)


def export_suspects(
    path: Path, data: Dataset, suspects: Suspects, progress: Progress = silent
) -> None:
    examples, order = data.examples, np.argsort(suspects.rows)
    rows = suspects.rows[order]
    strength = "typical misses" if data.is_amount else "share against"
    columns: Columns = {
        "id": map(str, data.ids(rows)),
        "recorded": _targets(examples.targets[rows], examples.classes),
        "neighbours say": _targets(suspects.predicted[order], examples.classes),
        strength: _numbers(suspects.strength[order]),
    }
    header, in_file_order = _with_own_columns(columns, data, rows)
    ranked = (row for _, row in sorted(zip(order.tolist(), in_file_order, strict=True)))
    save_csv(path, [data.source], header, ranked, len(rows), progress)


def export_predictions(
    path: Path, data: Dataset, batches: Sequence[Batch], progress: Progress = silent
) -> None:
    """One table comes out with its own columns; anything else with an id and the features."""
    table = batches[0].queries.table if len(batches) == 1 else None
    given: Iterable[Sequence[str]]
    if table:
        header, given = list(table.names), _table_rows(table, np.array(batches[0].queries.ids))
    else:
        header = ["id", *(f.name for f in data.features)] if isinstance(data, TableData) else ["id"]
        given = chain.from_iterable(_given(data, batch, len(batches) > 1) for batch in batches)
    shared = all(batch.predictions.class_shares is not None for batch in batches)
    answers = [_answers(data, batch, shared) for batch in batches]
    for name in answers[0]:
        while name in header:
            name = f"kNN {name}"
        header.append(name)
    added = chain.from_iterable(zip(*columns.values(), strict=True) for columns in answers)
    rows = ((*cells, *more) for cells, more in zip(given, added, strict=True))
    sources = [data.source, *(batch.queries.source for batch in batches)]
    save_csv(path, sources, header, rows, sum(len(batch.labels) for batch in batches), progress)


def _answers(data: Dataset, batch: Batch, with_shares: bool) -> Columns:
    found, places = batch.predictions, range(len(batch.labels))
    # A blank drawing has no answer, and so no shares.
    answered = np.where([data.is_amount or bool(label) for label in batch.labels], 1, np.nan)
    shares = found.class_shares if with_shares else None
    labels = (label or "" for label in batch.labels)
    return {
        "answer": _targets(found.predicted, ()) if data.is_amount else labels,
        **_certainty(found.shares * answered, found.ranges),
        "notes": (sentences(*batch.remarks.get(place, ())) for place in places),
        **_class_shares(None if shares is None else shares * answered[:, None], data),
    }


def _certainty(shares: Array, ranges: Array | None) -> Columns:
    if ranges is None:
        return {"vote share": _numbers(shares)}
    return {"low": _targets(ranges[:, 0], ()), "high": _targets(ranges[:, 1], ())}


def _class_shares(shares: Array | None, data: Dataset) -> Columns:
    columns = () if shares is None else zip(data.examples.classes, shares.T, strict=True)
    return {f"share of {label}": _numbers(column) for label, column in columns}


def _targets(targets: Array, classes: tuple[str, ...]) -> Iterable[str]:
    return map(classes.__getitem__, targets.tolist()) if classes else _numbers(targets, ".12g")


def _numbers(values: Array, spec: str = ".4g") -> Iterator[str]:
    for start in range(0, len(values), _ROWS_AT_ONCE):
        # Shares repeat, and looking one up is far quicker than writing it out.
        distinct, places = np.unique(values[start : start + _ROWS_AT_ONCE], return_inverse=True)
        texts = [format(value, spec) if value == value else "" for value in distinct.tolist()]
        yield from map(texts.__getitem__, places.tolist())


def _with_own_columns(
    columns: Columns, data: Dataset, rows: Ints
) -> tuple[list[str], Iterable[Sequence[str]]]:
    """The header and the rows, each followed by its cells in the file. `rows` must rise."""
    header, ours = list(columns), zip(*columns.values(), strict=True)
    if not isinstance(data, TableData):
        return header, ours
    own: Iterable[Sequence[str]]
    if data.table:
        names, own = data.table.names, _table_rows(data.table, data.rows.row_numbers[rows])
    else:
        names = tuple(feature.name for feature in data.features)
        own = (_cells(data, values) for values in data.rows.values[rows])
    header += [f"{name} (in the file)" if name in columns else name for name in names]
    return header, ((*first, *rest) for first, rest in zip(ours, own, strict=True))


def _table_rows(table: "Table", row_numbers: Ints) -> Iterable[Sequence[str]]:
    wanted = np.zeros(table.rows, np.bool_)
    wanted[row_numbers - 1] = True
    return compress(table.text_rows(), wanted)


def _cells(data: TableData, values: Array) -> list[str]:
    return [f.show(value) for f, value in zip(data.features, values.tolist(), strict=True)]


def _given(data: Dataset, batch: Batch, name_the_file: bool) -> Iterator[Sequence[str]]:
    queries = batch.queries
    for name, values in zip(queries.ids, queries.values, strict=True):
        if isinstance(data, ImageData):
            yield [str(name)]
        else:
            yield [f"{queries.name} {name}" if name_the_file else str(name), *_cells(data, values)]
