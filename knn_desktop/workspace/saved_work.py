""".knn files: a zip of one tab's state as JSON, and its data. docs/saved-work.md has the format."""

import dataclasses
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec
from msgspec.structs import replace

from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.settings import Settings, Split
from knn_desktop.messages import Message
from knn_desktop.readers import tables
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images.archive import write_images
from knn_desktop.readers.limits import check_bytes
from knn_desktop.storage import named
from knn_desktop.storage.saving import replacing
from knn_desktop.workspace.dataset import Dataset, ImageData, Source
from knn_desktop.workspace.digits_state import OPENED, DigitsState
from knn_desktop.workspace.opening import ColumnChoices, read_source
from knn_desktop.workspace.playground_state import PlaygroundState
from knn_desktop.workspace.state import DatingState, State, TableState

SUFFIX, VERSION = ".knn", 1
_INDEX = "work.json"
_AnyState = TableState | DatingState | DigitsState | PlaygroundState


class _Index(msgspec.Struct):
    version: int
    # Decoded only once the version is known.
    state: msgspec.Raw = msgspec.Raw(b"null")


def is_saved_work(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def state_of(
    data: Dataset,
    columns: ColumnChoices,
    settings: Settings,
    split: Split,
    test: Dataset | None = None,
) -> State:
    kind = DigitsState if isinstance(data, ImageData) else TableState
    return kind(
        source=data.source,
        columns=columns,
        settings=settings,
        split=split,
        test_source=test.source if test else None,
        tested=True,
    )


def save(
    path: Path,
    state: State,
    data: Dataset | None = None,
    test: Dataset | None = None,
    progress: Progress = silent,
) -> None:
    """With `data`, the file holds all that it needs, and names no path of this machine."""
    with (
        replacing(path) as stream,
        ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        if data:
            state = replace(
                state,
                source=_embed(data, archive, "table", "images", part(progress, 0, 0.8)),
                test_source=test
                and _embed(test, archive, "test", "test-images", part(progress, 0.8, 1)),
                settings=state.settings or data.defaults(),
            )
            if isinstance(state, DigitsState):
                state = replace(state, sets=(OPENED,))
            elif isinstance(state, TableState):
                state = replace(state, batch=None)
        index = msgspec.json.encode({"version": VERSION, "state": state})
        archive.writestr(ZipInfo(_INDEX), msgspec.json.format(index), ZIP_DEFLATED, 1)
        # A file that could not be opened again must not pass for saved.
        check_bytes(path.name, sum(entry.file_size for entry in archive.infolist()))


def load(path: Path, own: bool = False) -> State:
    """Only the program's `own` files may point to other files: one that was sent may not."""
    try:
        with ZipFile(path) as archive:
            check_bytes(path.name, sum(entry.file_size for entry in archive.infolist()))
            index = msgspec.json.decode(archive.read(_INDEX), type=_Index)
        if index.version > VERSION:
            text = Message("{name} was saved by a newer kNN Desktop. Update to open it.")
            raise DataError(text.format(name=path.name))
        state: State = msgspec.json.decode(index.state, type=_AnyState)
    except DataError:
        raise
    except OSError as error:
        text = Message("Could not open {name}: {reason}.")
        raise DataError(text.format(name=path, reason=error.strerror or error)) from error
    except Exception as error:  # zipfile and its codecs raise many kinds for damage
        text = Message("{name} is damaged, so it cannot be opened.")
        raise DataError(text.format(name=path.name)) from error
    if own:
        return state
    if isinstance(state, TableState):
        state = replace(state, batch=None)
    return replace(
        state, source=_within(path, state.source), test_source=_within(path, state.test_source)
    )


def _embed(data: Dataset, archive: ZipFile, table: str, images: str, progress: Progress) -> Source:
    if isinstance(data, ImageData):
        write_images(dataclasses.replace(data.images, name=data.title), archive, images)
        return Source("", member=images)
    tables.write_table(data.table or read_source(data.source), archive, table, progress)
    return Source("", member=table)


def _within(path: Path, source: Source | None) -> Source | None:
    if source is None or source.pasted is not None:
        return source and dataclasses.replace(source, location="", member="")
    if source.member:
        return dataclasses.replace(source, location=str(path.absolute()))
    return source if named.find(source.location) else None
