"""The lock that lets two windows take turns at the taught drawings."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError
from knn_desktop.storage.saving import cannot_save

LOCK_SECONDS = 10.0


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Take this window's turn at changing a folder."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{folder.name}.lock"), timeout=LOCK_SECONDS):
            yield
    except Timeout as error:
        raise DataError(
            Message("Another window is busy with the taught drawings. Try again in a moment.")
        ) from error
    except OSError as error:
        raise cannot_save(folder, error) from error
