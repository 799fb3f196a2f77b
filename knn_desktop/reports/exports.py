"""Results as CSV files."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress
from pathlib import Path

import numpy as np

from knn_desktop.core.progress import Progress, silent
from knn_desktop.messages import tr
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import holds_images
from knn_desktop.readers.tables.features import WORKBOOK_SUFFIXES
from knn_desktop.reports.csv_file import write_csv
from knn_desktop.workspace.dataset import Dataset, ImageData, Source, TableData
from knn_desktop.workspace.model import Classified
from knn_desktop.workspace.testing import Trial

_ROWS_AT_ONCE = 10_000


def refuse_to_overwrite(path: Path, sources: Iterable[Source]) -> None:
    """A result must never take the place of the data that it came from, nor of any images."""

    def is_source(source: Source) -> bool:
        with suppress(OSError):
            return bool(source.location) and path.samefile(source.location)
        return False

    if any(map(is_source, sources)) or (path.is_file() and holds_images(path)):
        raise DataError(
            tr("{name} is one of the data files. Save under another name.").format(name=path)
        )


def _refuse_workbook_name(path: Path) -> None:
    """A spreadsheet would call such a file damaged."""
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        wording = tr("Results are saved as CSV, which spreadsheets open. Save as {name}.")
        raise DataError(wording.format(name=path.with_suffix(".csv").name))


def export_cases(path: Path, trial: Trial, progress: Progress = silent) -> None:
    result, classes = trial.result, trial.result.classes
    refuse_to_overwrite(path, [trial.data.source, trial.tested.source])
    _refuse_workbook_name(path)

    def rows() -> Iterator[Sequence[str]]:
        for start in range(0, len(result.rows), _ROWS_AT_ONCE):
            cases = slice(start, start + _ROWS_AT_ONCE)
            columns = (
                each[cases].tolist() for each in (result.real, result.predicted, result.shares)
            )
            for name, real, predicted, share in zip(
                trial.tested.ids(result.rows[cases]), *columns, strict=True
            ):
                yield str(name), classes[real], classes[predicted], f"{share:.4g}"

    header = ["id", "real", "predicted", "vote share"]
    write_csv(path, header, rows(), len(result.rows), progress)


def export_classified(
    path: Path, data: Dataset, batches: Sequence[Classified], progress: Progress = silent
) -> None:
    """One table comes out with its own columns; anything else with an id and the features."""
    refuse_to_overwrite(path, [data.source, *(batch.queries.source for batch in batches)])
    _refuse_workbook_name(path)
    table = batches[0].queries.table if len(batches) == 1 else None
    given: Iterable[Sequence[str]]
    if table:
        header, wanted = list(table.names), np.zeros(table.rows, np.bool_)
        wanted[np.array(batches[0].queries.ids) - 1] = True
        given = compress(table.text_rows(), wanted)
    else:
        header = ["id", *(f.name for f in data.features)] if isinstance(data, TableData) else ["id"]
        given = chain.from_iterable(_given(data, batch, len(batches) > 1) for batch in batches)
    for name in ("answer", "vote share", "notes"):
        while name in header:
            name = f"kNN {name}"
        header.append(name)
    added = (
        (label or "", f"{share:.4g}" if label else "", " ".join(batch.remarks.get(position, ())))
        for batch in batches
        for position, (label, share) in enumerate(zip(batch.labels, batch.shares, strict=True))
    )
    rows = ((*cells, *more) for cells, more in zip(given, added, strict=True))
    write_csv(path, header, rows, sum(len(batch.labels) for batch in batches), progress)


def _given(data: Dataset, batch: Classified, name_the_file: bool) -> Iterator[Sequence[str]]:
    queries = batch.queries
    for name, values in zip(queries.ids, queries.values, strict=True):
        if isinstance(data, ImageData):
            yield [str(name)]
        else:
            cells = (f.show(value) for f, value in zip(data.features, values.tolist(), strict=True))
            yield [f"{queries.name} {name}" if name_the_file else str(name), *cells]
