"""From a SOURCE to a data set. Table libraries load only when a table file is read."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import tr
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import ImageSet, holds_images, read_images
from knn_desktop.readers.tables.features import ColumnUse, Kind, ReadOptions, Role
from knn_desktop.storage import named
from knn_desktop.storage.locations import home
from knn_desktop.workspace.dataset import Dataset, ImageData, Source, TableData

if TYPE_CHECKING:
    from knn_desktop.readers.tables.table import Table


@dataclass(frozen=True)
class ColumnChoices:
    """The user's word on columns, each given by name or by number from 1."""

    label: str | None = None
    ignore: Sequence[str] = ()
    use: Sequence[str] = ()
    category: Sequence[str] = ()
    number: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(self.label or self.ignore or self.use or self.category or self.number)


NO_CHOICES = ColumnChoices()


def is_images(source: Source) -> bool:
    if source.pasted is not None:
        return False
    known = named.find(source.location)
    return known.is_images if known else holds_images(Path(source.location))


def open_source(
    source: Source, choices: ColumnChoices = NO_CHOICES, progress: Progress = silent
) -> Dataset:
    if not is_images(source):
        return open_table(source, choices, progress)
    if choices:
        raise DataError(
            tr("{name} holds images, which have no columns to choose.").format(name=source.location)
        )
    return open_images(source, progress)


def open_images(source: Source, progress: Progress = silent) -> ImageData:
    if not is_images(source) and (named.find(source.location) or os.path.isfile(source.location)):  # noqa: PTH113
        raise DataError(tr("{name} is not a set of images.").format(name=source.location))
    if named.find(source.location):
        images = named.load_named(source.location, progress)
        assert isinstance(images, ImageSet)
        return ImageData(source, images)
    if Path(source.location).resolve() == (home() / "taught").resolve():
        taught = open_taught()
        if len(taught.examples):
            return taught
    return ImageData(source, read_images(Path(source.location), progress))


def open_taught() -> ImageData:
    from knn_desktop.storage.taught import TaughtDrawings

    drawings = TaughtDrawings()
    return ImageData(Source(str(drawings.folder)), drawings.load())


def open_table(
    source: Source, choices: ColumnChoices = NO_CHOICES, progress: Progress = silent
) -> TableData:
    known = named.find(source.location)
    if known and known.k and not choices and source.options == ReadOptions():
        rows = named.load_named(source.location, progress)
        assert not isinstance(rows, ImageSet)
        return TableData(source, rows)
    table = read_source(source, part(progress, 0, 0.7))
    return with_uses(source, table, chosen_uses(table, choices), part(progress, 0.7, 1))


def read_source(source: Source, progress: Progress = silent) -> "Table":
    from knn_desktop.readers.tables.reading import read_pasted, read_table

    if source.pasted is not None:
        return read_pasted(source.pasted, source.options, progress)
    return read_table(table_path(source), source.options, progress)


def table_if_readable(source: Source, progress: Progress = silent) -> "Table | None":
    try:
        return read_source(source, progress)
    except DataError:
        return None


def table_path(source: Source) -> Path:
    known = named.find(source.location)
    return named.table_file(known.name) if known else Path(source.location)


def chosen_uses(table: "Table", choices: ColumnChoices = NO_CHOICES) -> tuple[ColumnUse, ...]:
    """The guessed use of each column, except where the user has said otherwise."""
    from knn_desktop.readers.tables.columns.roles import find_column, guess_uses

    uses = list(guess_uses(table, choices.label, choices.ignore))
    for column in (find_column(table, name) for name in choices.use):
        if uses[column].role is Role.UNUSED:
            uses[column] = replace(uses[column], role=Role.FEATURE, reason=tr("You chose it."))
    for names, kind in ((choices.category, Kind.CATEGORY), (choices.number, Kind.NUMBER)):
        for column in (find_column(table, name) for name in names):
            uses[column] = replace(uses[column], kind=kind)
    return tuple(uses)


def with_uses(
    source: Source, table: "Table", uses: Sequence[ColumnUse], progress: Progress = silent
) -> TableData:
    from knn_desktop.readers.tables.columns.building import build_table_set

    rows = build_table_set(table, uses, progress)
    if (known := named.find(source.location)) and known.k:
        usual = open_table(Source(source.location)).rows
        if usual.label_name == rows.label_name:
            rows = replace(rows, class_names=usual.class_names)
    return TableData(source, rows, table, tuple(uses))
