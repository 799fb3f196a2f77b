"""Writing a file so that a kill or a full disk leaves the old one, or none."""

import errno
import os
import shutil
import socket
import sys
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError

# A draft is named after its computer and process, which tells whether it is still being written.
_DRAFT_PREFIX = f".knn-desktop-{zlib.crc32(os.fsencode(socket.gethostname())):08x}-"
# On Windows, virus scanners and indexers hold a new file for a moment.
_PAUSES_SECONDS = (0.01, 0.05, 0.2)
_open_drafts: dict[Path, int] = {}


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes take the place of `path` only once all of them are on the disk.

    A pipe, a device or the program's own output cannot be replaced, and is written to.
    """
    if descriptor := _standard_stream(path):
        with os.fdopen(descriptor, "wb", closefd=False) as stream:
            yield stream
        return
    try:
        with path.open("wb") if path.exists() and not path.is_file() else _draft(path) as stream:
            yield stream
    except OSError as error:
        raise cannot_save(path, error) from error


def cannot_save(path: Path, error: OSError) -> DataError:
    reason = error.strerror or str(error)
    return DataError(Message("Could not save {name}: {reason}.", name=str(path), reason=reason))


def discard_drafts() -> None:
    """Remove what is half written, just before the process is ended."""
    for draft, descriptor in list(_open_drafts.items()):
        with suppress(OSError):
            os.close(descriptor)
        with suppress(OSError):
            draft.unlink()


def _standard_stream(path: Path) -> int | None:
    for descriptor in 1, 2:
        with suppress(OSError):
            if (status := os.fstat(descriptor)).st_ino and os.path.samestat(status, path.stat()):
                return descriptor
    return None


@contextmanager
def _draft(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    _remove_abandoned_drafts(target.parent)
    draft = target.parent / f"{_DRAFT_PREFIX}{os.getpid()}-{uuid.uuid4().hex[:8]}.part"
    try:
        with draft.open("xb") as stream:
            _open_drafts[draft] = stream.fileno()
            # A private file must stay private when it is replaced.
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _replace(draft, target)
    finally:
        _open_drafts.pop(draft, None)
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    for pause in (0, *_PAUSES_SECONDS):
        time.sleep(pause)
        with suppress(PermissionError):
            draft.replace(target)
            return
    raise DataError(
        Message(
            "Could not replace {name}. If it is open in Excel or another program, "
            "close it there and save again, or choose another name.",
            name=str(target),
        )
    )


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(f"{_DRAFT_PREFIX}*.part"):
        with suppress(OSError, ValueError, OverflowError):
            if not _may_be_writing(int(draft.name.split("-")[-2])):
                draft.unlink()


def _may_be_writing(process: int) -> bool:
    if sys.platform == "win32":
        # Windows itself refuses to delete a file that is open.
        return process == os.getpid()
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True
