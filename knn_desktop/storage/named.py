"""The data sets that have a name instead of a path. The first answer needs numpy alone."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from knn_desktop.core.progress import Progress, silent
from knn_desktop.messages import Message
from knn_desktop.readers import tables
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images.image_set import ImageSet, Origin, labelled
from knn_desktop.readers.tables.cells.units import Sizes
from knn_desktop.readers.tables.features import Feature, TableSet
from knn_desktop.storage import book_files
from knn_desktop.storage.book_files import DATING, TEST_DIGITS, TRAINING_DIGITS, BookSet
from knn_desktop.storage.locations import shipped

_BOOK_SETS = {each.name: each for each in book_files.BOOK_SETS}


@dataclass(frozen=True)
class NamedSet:
    name: str
    title: Message
    description: Message
    is_images: bool = False
    # The settings that the set brings with it, in place of the usual defaults.
    k: int | None = None
    scale: str | None = None
    # The row that the book classifies.
    query: tuple[float, ...] = ()

    @property
    def available(self) -> bool:
        return self.name not in _BOOK_SETS or _BOOK_SETS[self.name].is_stored()


def named_sets() -> tuple[NamedSet, ...]:
    return (
        NamedSet(
            "four-points",
            Message("Four points"),
            Message("The book’s opening example: two points of class A and two of class B."),
            k=3,
            scale="none",
            query=(0, 0),
        ),
        NamedSet(
            "sample-dating",
            Message("Generated dating profiles"),
            Message(
                "1,000 generated profiles in the style of the book’s. They are not real people."
            ),
            k=3,
        ),
        NamedSet(
            "sample-digits",
            Message("Built-in digits"),
            Message("4,000 handwritten digits from MNIST, and generated pen styles."),
            is_images=True,
        ),
        NamedSet(
            "sample-digits-test",
            Message("Built-in test digits"),
            Message("1,000 other handwritten digits from MNIST."),
            is_images=True,
        ),
        NamedSet(
            "penguins",
            Message("Palmer penguins"),
            Message("Measurements of 344 penguins of three species."),
        ),
        NamedSet(
            "diabetes-progression",
            Message("Diabetes progression"),
            Message(
                "442 patients, and how far their diabetes had progressed a year later: an amount."
            ),
        ),
        NamedSet(
            DATING.name,
            Message("The book’s dating profiles"),
            Message("The 1,000 profiles of chapter 2 of Machine Learning in Action."),
            k=3,
        ),
        NamedSet(
            TRAINING_DIGITS.name,
            Message("The book’s training digits"),
            Message("The 1,934 training digits of chapter 2 of Machine Learning in Action."),
            is_images=True,
        ),
        NamedSet(
            TEST_DIGITS.name,
            Message("The book’s test digits"),
            Message("The 946 test digits of chapter 2 of Machine Learning in Action."),
            is_images=True,
        ),
    )


def find(name: str) -> NamedSet | None:
    return next((each for each in named_sets() if each.name == name), None)


def load_named(name: str, progress: Progress = silent) -> TableSet | ImageSet:
    loaded: TableSet | ImageSet
    if _known(name).is_images:
        loaded = _book_digits(_BOOK_SETS[name]) if name in _BOOK_SETS else _built_in_digits(name)
    elif _known(name).k:
        loaded = _plain_table(name)
    else:
        loaded = _read_table(name, progress)
    progress(1.0)
    return loaded


def table_file(name: str) -> Path:
    """The file behind a named table, for a user who wants other columns in other roles."""
    if _known(name).is_images:
        raise DataError(Message("{name} is a set of images, not a table.").format(name=name))
    if name == DATING.name:
        DATING.read()
        return DATING.path
    return shipped(f"data/{name}.csv")


def class_names(target: str, classes: tuple[str, ...]) -> dict[str, Message]:
    """What people call the numbered classes of the dating sets, wherever those were saved."""
    if target != "liking" or classes != ("1", "2", "3"):
        return {}
    names = Message("not at all"), Message("in small doses"), Message("in large doses")
    return dict(zip(classes, names, strict=True))


def _known(name: str) -> NamedSet:
    if named := find(name):
        return named
    raise DataError(
        Message("There is no data set called {name}. “knn-desktop data list” names them.").format(
            name=name
        )
    )


def _plain_table(name: str) -> TableSet:
    """A table whose every byte is known: numbers, then the class. It needs no sniffing."""
    header, *rows = (line.split(",") for line in table_file(name).read_text("ascii").splitlines())
    classes, labels = np.unique([row[-1] for row in rows], return_inverse=True)
    values = np.array([row[:-1] for row in rows], np.float64)
    columns = zip(header, values.T, strict=False)
    return TableSet(
        name=name,
        features=tuple(Feature(column, sizes=Sizes.of(cells)) for column, cells in columns),
        values=values,
        labels=labels.astype(np.int32),
        classes=tuple(classes.tolist()),
        target=Feature(header[-1], tuple(classes.tolist())),
        row_numbers=np.arange(1, len(rows) + 1),
    )


def _read_table(name: str, progress: Progress) -> TableSet:
    table = tables.read_table(table_file(name), progress=progress)
    return replace(tables.build_table_set(table, tables.guess_uses(table)), name=name)


def _built_in_digits(name: str) -> ImageSet:
    with np.load(shipped(f"data/{name}.npz")) as arrays:
        origins = np.where(arrays["generated"], Origin.GENERATED, Origin.BUILT_IN)
        labels = [str(label) for label in arrays["labels"].tolist()]
        return labelled(name, arrays["bitmaps"], labels, origins=origins)


def _book_digits(digits: BookSet) -> ImageSet:
    names, bitmaps = book_files.stored_digits(digits)
    labels = [name.partition("_")[0] for name in names]
    ids = [f"{digits.source}/{name}" for name in names]
    return labelled(digits.name, bitmaps, labels, ids, Origin.BOOK)
