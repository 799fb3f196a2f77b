"""Writing a file so that a kill or a full disk leaves the old one, or none."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from knn_desktop.messages import tr
from knn_desktop.readers.errors import DataError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes take the place of `path` only once all of them are on the disk."""
    target = path.resolve()
    draft = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        with draft.open("xb") as stream:
            # A private file must stay private when it is replaced.
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise cannot_save(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def cannot_save(path: Path, error: OSError) -> DataError:
    return DataError(
        tr("Could not save {name}: {reason}.").format(name=path, reason=error.strerror or error)
    )
