"""From a SOURCE to a data set. Table libraries load only when a table file is read."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zipfile import BadZipFile, ZipFile

from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import Message
from knn_desktop.readers import tables
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import ImageSet, holds_images, read_images
from knn_desktop.readers.images.archive import read_images_in
from knn_desktop.readers.tables.features import GUESS, NO_GROUP, ColumnUse, Kind, Role
from knn_desktop.readers.tables.formats.zips import holds_table
from knn_desktop.storage import named
from knn_desktop.storage.locations import home
from knn_desktop.storage.taught import TaughtDrawings
from knn_desktop.workspace.dataset import Dataset, ImageData, Source, TableData

if TYPE_CHECKING:
    from knn_desktop.readers.tables.table import Table


_TASKS = {"class": Kind.CATEGORY, "amount": Kind.NUMBER}
_NAME_LISTS = ("ignore", "use", "category", "number")


@dataclass(frozen=True)
class ColumnChoices:
    """The user's word on columns, each given by name or by number from 1. None means guess."""

    label: str | None = None
    ignore: tuple[str, ...] = ()
    use: tuple[str, ...] = ()
    category: tuple[str, ...] = ()
    number: tuple[str, ...] = ()
    # "class" or "amount".
    task: str | None = None
    # A column, or NO_GROUP.
    group: str | None = None
    # The numbers, from 1, of rows that are not to be examples.
    left_out: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        for name in (*_NAME_LISTS, "left_out"):
            object.__setattr__(self, name, tuple(getattr(self, name)))

    def __bool__(self) -> bool:
        return self != NO_CHOICES

    def choosing(
        self, table: "Table", uses: Sequence[ColumnUse], column: int, choice: Role | Kind
    ) -> "ColumnChoices":
        """These choices, after the user has picked a role or a kind for one column."""
        name, role, said = table.names[column], uses[column].role, self.known_to(table)
        targets = [table.names[at] for at, use in enumerate(uses) if use.role is Role.TARGET]
        if isinstance(choice, Kind):
            if role is Role.TARGET:
                return replace(said, task="amount" if choice is Kind.NUMBER else "class")
            said = said._without([name], "category", "number")
            return said._with([name], choice.value)
        if choice is role is Role.TARGET:
            return said
        said = said._without([name], "ignore", "use")
        if role is Role.TARGET:
            said = replace(said, label=None, task=None)
        if role is Role.GROUP:
            said = replace(said, group=NO_GROUP)
        if choice is Role.TARGET:
            # The former target is not made a feature: it may well give the answer away.
            said = said._without(targets, "ignore", "use")._with(targets, "ignore")
            return replace(said, label=name, task=None)
        if choice is Role.GROUP:
            return replace(said, group=name)
        return said._with([name], "use" if choice is Role.FEATURE else "ignore")

    def known_to(self, table: "Table") -> "ColumnChoices":
        """Without the columns and rows that the table lacks, and with each column by its name."""

        def known(wanted: Sequence[str]) -> tuple[str, ...]:
            names = []
            for name in wanted:
                with suppress(DataError):
                    names.append(table.names[tables.find_column(table, name)])
            return tuple(names)

        label = None
        with suppress(DataError):
            targets = [] if self.label is None else tables.find_targets(table, self.label)
            label = table.names[targets[0]] if len(targets) == 1 else self.label
        groups = (self.group,) if self.group in (None, NO_GROUP) else known([str(self.group)])
        return ColumnChoices(
            label,
            known(self.ignore),
            known(self.use),
            known(self.category),
            known(self.number),
            None if self.label and not label else self.task,
            next(iter(groups), None),
            tuple(row for row in self.left_out if 0 < row <= table.rows),
        )

    def _with(self, names: Sequence[str], field: str) -> "ColumnChoices":
        changes: dict[str, Any] = {field: (*getattr(self, field), *names)}
        return replace(self, **changes)

    def _without(self, names: Sequence[str], *fields: str) -> "ColumnChoices":
        changes: dict[str, Any] = {
            field: [name for name in getattr(self, field) if name not in names] for field in fields
        }
        return replace(self, **changes)


NO_CHOICES = ColumnChoices()


def is_images(source: Source) -> bool:
    if source.pasted is not None:
        return False
    if source.member:
        return source.member.endswith("images")
    known = named.find(source.location)
    path = Path(source.location)
    return known.is_images if known else holds_images(path) and not holds_table(path)


def open_source(
    source: Source, choices: ColumnChoices = NO_CHOICES, progress: Progress = silent
) -> Dataset:
    if not is_images(source):
        return open_table(source, choices, progress)
    if choices:
        raise DataError(
            Message("{name} holds images, which have no columns to choose.").format(
                name=source.location
            )
        )
    return open_images(source, progress)


def open_images(source: Source, progress: Progress = silent) -> ImageData:
    if not is_images(source) and (named.find(source.location) or os.path.isfile(source.location)):  # noqa: PTH113
        raise DataError(Message("{name} is not a set of images.").format(name=source.location))
    if source.member:
        with _saved_work(source) as saved:
            return ImageData(source, read_images_in(saved, source.member))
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
    drawings = TaughtDrawings()
    return ImageData(Source(str(drawings.folder)), drawings.load())


def open_table(
    source: Source, choices: ColumnChoices = NO_CHOICES, progress: Progress = silent
) -> TableData:
    known = named.find(source.location)
    if known and known.k and not choices and source.options == GUESS:
        rows = named.load_named(source.location, progress)
        assert not isinstance(rows, ImageSet)
        return TableData(source, rows)
    table = read_source(source, part(progress, 0, 0.6))
    uses = chosen_uses(table, choices, part(progress, 0.6, 0.7))
    return with_uses(source, table, uses, part(progress, 0.7, 1), choices.left_out)


def read_source(source: Source, progress: Progress = silent) -> "Table":
    with table_reader(source) as read:
        return read(source.options, progress)


@contextmanager
def table_reader(source: Source) -> Iterator[Callable[..., "Table"]]:
    """What reads the source's table, given the options and a progress callback."""
    if source.pasted is not None:
        yield partial(tables.read_pasted, source.pasted)
    elif not source.member:
        known = named.find(source.location)
        yield partial(
            tables.read_table, named.table_file(known.name) if known else Path(source.location)
        )
    else:
        with _saved_work(source) as saved:
            yield partial(tables.read_table_in, saved, source.member)


def _saved_work(source: Source) -> ZipFile:
    try:
        return ZipFile(source.location)
    except (OSError, BadZipFile, ValueError, NotImplementedError) as error:
        wording = Message("{name} is missing or damaged, so its data cannot be read.")
        raise DataError(wording.format(name=source.location)) from error


def table_if_readable(source: Source, progress: Progress = silent) -> "Table | None":
    try:
        return read_source(source, progress)
    except DataError:
        return None


def chosen_uses(
    table: "Table", choices: ColumnChoices = NO_CHOICES, progress: Progress = silent
) -> tuple[ColumnUse, ...]:
    """The guessed use of each column, except where the user has said otherwise."""
    uses = list(
        tables.guess_uses(
            table, choices.label, choices.ignore, choices.use, choices.group, progress
        )
    )
    for names, kind in ((choices.category, Kind.CATEGORY), (choices.number, Kind.NUMBER)):
        for column in (tables.find_column(table, name) for name in names):
            uses[column] = replace(uses[column], kind=kind)
    targets = [column for column, use in enumerate(uses) if use.role is Role.TARGET]
    if choices.task in _TASKS and len(targets) == 1:
        uses[targets[0]] = replace(uses[targets[0]], kind=_TASKS[choices.task])
    return tuple(uses)


def with_uses(
    source: Source,
    table: "Table",
    uses: Sequence[ColumnUse],
    progress: Progress = silent,
    left_out: Sequence[int] = (),
) -> TableData:
    rows = tables.build_table_set(table, uses, progress, left_out)
    return TableData(source, rows, table, tuple(uses))
