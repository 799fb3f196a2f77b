"""Opening the user's files, so that every failure becomes a message that names the file."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_bytes

# Enough of a file's start to tell what kind of file it is.
HEAD_BYTES = 4096
# zipfile raises RuntimeError for a password or an unknown compression, ValueError for a bad offset.
_ARCHIVE_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
    ValueError,
)


@contextmanager
def opening(name: object) -> Iterator[None]:
    """Turn the errors of the disk and of unpacking into DataError."""
    try:
        yield
    except FileNotFoundError as error:
        raise DataError(Message("There is no file or folder {name}.", name=name)) from error
    except (OSError, *_ARCHIVE_ERRORS) as error:
        if isinstance(error, OSError) and error.strerror:
            message = Message("Could not read {name}: {reason}.", name=name, reason=error.strerror)
        else:
            message = Message(
                "Could not unpack {name}: it is damaged, cut short or locked with a password.",
                name=name,
            )
        raise DataError(message) from error


def read_head(path: Path) -> bytes:
    with opening(path), path.open("rb") as stream:
        return stream.read(HEAD_BYTES)


def read_whole(path: Path) -> bytes:
    with opening(path):
        check_bytes(path.name, path.stat().st_size)
        return path.read_bytes()
