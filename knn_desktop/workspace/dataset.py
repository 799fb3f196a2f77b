"""A table or a set of images, opened and ready for the engine."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from knn_desktop.core.arrays import Ints
from knn_desktop.core.examples import Examples
from knn_desktop.core.points import Points
from knn_desktop.core.progress import Progress, silent
from knn_desktop.core.settings import Metric, Scale, Settings, image_defaults
from knn_desktop.messages import Message, Note, measure, number
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images.image_set import ImageSet, Origin, combine
from knn_desktop.readers.tables.cells.dates import CLOCK
from knn_desktop.readers.tables.cells.meaning import PERCENT
from knn_desktop.readers.tables.features import ColumnUse, Feature, ReadOptions, Role, TableSet
from knn_desktop.storage import named
from knn_desktop.storage.feature_cache import shape_features

if TYPE_CHECKING:
    from knn_desktop.readers.tables.table import Table

_NAMED_UNUSED = 5
# No more than a person would say.
_DIGITS = 4


@dataclass(frozen=True)
class Source:
    """A path or the name of a set, and how to read it."""

    location: str
    options: ReadOptions = field(default_factory=ReadOptions)
    pasted: str | None = None
    member: str = ""  # the table or the images inside a file of saved work


@dataclass(frozen=True, eq=False)
class _Dataset:
    source: Source

    @property
    def content(self) -> TableSet | ImageSet:
        raise NotImplementedError

    @property
    def is_amount(self) -> bool:
        return False

    @property
    def group_name(self) -> str | None:
        return None

    @property
    def title(self) -> str:
        known = named.find(self.source.location)
        if self.source.pasted is not None:
            return str(Message("Pasted table"))
        return str(known.title if known else self.content.name)

    @property
    def notes(self) -> tuple[Note, ...]:
        return self.content.notes

    def show_amount(self, value: float, digits: int | None = None) -> str:
        return measure(value, digits or _DIGITS)


@dataclass(frozen=True, eq=False)
class TableData(_Dataset):
    rows: TableSet
    # The file as it was read, and what was made of each column. Built-in sets may have neither,
    # and a test set has no uses of its own.
    table: "Table | None" = None
    uses: tuple[ColumnUse, ...] = ()

    @property
    def content(self) -> TableSet:
        return self.rows

    @property
    def is_amount(self) -> bool:
        return self.rows.is_amount

    @property
    def group_name(self) -> str | None:
        return self.rows.group_name

    @property
    def features(self) -> tuple[Feature, ...]:
        return self.rows.features

    @property
    def unused_notes(self) -> list[Note]:
        columns = zip(self.table.names, self.uses, strict=True) if self.table and self.uses else ()
        text = Message("{column} is unused. {reason}")
        return [
            Note(text.format(column=name, reason=use.reason))
            for name, use in columns
            if use.role is Role.UNUSED and not use.is_chosen
        ]

    @property
    def notes(self) -> tuple[Note, ...]:
        unused = self.unused_notes
        if len(unused) > _NAMED_UNUSED:
            text = Message("{n} columns are unused.", n=number(len(unused)))
            unused = [Note(text, tuple(note.message for note in unused))]
        return (*self.rows.notes, *unused)

    @cached_property
    def examples(self) -> Examples:
        categorical = np.array([feature.categories is not None for feature in self.features])
        rows, groups = self.rows, self.rows.groups
        if self.is_amount:
            return Examples.of_amounts(rows.values, rows.labels, categorical, groups)
        return Examples(rows.values, rows.labels, rows.classes, categorical, groups=groups)

    def without_text(self) -> "TableData":
        """The same values and notes, for work that needs nothing more of the file."""
        return TableData(self.source, replace(self.rows, notes=self.notes))

    def ids(self, rows: Ints) -> Sequence[int | str]:
        return self.rows.row_numbers[rows].tolist()  # type: ignore[no-any-return]

    def show_amount(self, value: float, digits: int | None = None) -> str:
        """In the target's own unit. With `digits` it is an error, which for a date is in days."""
        target = self.rows.target
        if target.is_date and digits is None:
            return target.show(round(value))
        unit, digits = "d" if target.is_date else target.unit, digits or _DIGITS
        if unit == PERCENT:
            return measure(100 * value, digits) + unit
        if unit and unicodedata.category(unit[0]) == "Sc":
            return unit + measure(value, digits)
        return f"{measure(value, digits)} {'h' if unit == CLOCK else unit}".rstrip()

    def friendly(self, label: str) -> str:
        """What people call a class, where the set has names beyond the file's."""
        return str(named.class_names(self.rows.label_name, self.rows.classes).get(label, label))

    def defaults(self, metric: Metric | None = None) -> Settings:
        if metric and metric.for_images:
            raise DataError(
                Message(
                    "{name} is a table: its metric is learned, euclidean or manhattan.",
                    name=self.title,
                )
            )
        known = named.find(self.source.location)
        if known and known.k and metric is not Metric.LEARNED:
            scale = Scale(known.scale or Scale.MINMAX)
            return Settings(known.k, metric=metric or Metric.EUCLIDEAN, scale=scale)
        return Settings(metric=metric or Metric.LEARNED)

    def points(self, metric: Metric, progress: Progress = silent) -> Points:
        return Points(self.examples, metric, progress)


@dataclass(frozen=True, eq=False)
class ImageData(_Dataset):
    images: ImageSet
    # The sets that this one was put together from, if there were several.
    parts: tuple["ImageData", ...] = ()

    @staticmethod
    def combined(parts: Sequence["ImageData"]) -> "ImageData":
        if len(parts) == 1:
            return parts[0]
        name = " + ".join(each.title for each in parts)
        return ImageData(Source(""), combine(name, [each.images for each in parts]), tuple(parts))

    @property
    def content(self) -> ImageSet:
        return self.images

    @cached_property
    def examples(self) -> Examples:
        taught = np.flatnonzero(self.images.origins == Origin.TAUGHT)
        return Examples(
            self.images.bitmaps, self.images.labels, self.images.classes, decisive=taught
        )

    def ids(self, rows: Ints) -> Sequence[int | str]:
        names = (self.images.ids[row] for row in rows.tolist())
        return [int(name) if name.isdecimal() else name for name in names]

    def friendly(self, label: str) -> str:
        return label

    def defaults(self, metric: Metric | None = None) -> Settings:
        if metric and not metric.for_images:
            raise DataError(
                Message("{name} holds images: its metric is shape or pixels.", name=self.title)
            )
        return image_defaults(metric or Metric.SHAPE)

    def points(self, metric: Metric, progress: Progress = silent) -> Points:
        if metric is Metric.PIXELS:
            return Points(self.examples, metric, progress)
        shapes = shape_features([each.images.bitmaps for each in self.parts or (self,)], progress)
        return Points(replace(self.examples, shapes=shapes), metric)


Dataset = TableData | ImageData
