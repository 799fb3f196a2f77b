"""Tables inside a zip or gzip file. It needs no pyarrow, so it is safe at start-up."""

import io
import mimetypes
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from knn_desktop.core.progress import Progress
from knn_desktop.messages import Message, Text
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_bytes
from knn_desktop.readers.tables.features import TABLE_SUFFIXES

_PIECE = 1 << 21
# Drawings are text files too, but their lines are bare digits.
_DRAWING = re.compile(rb"\W*[01]{16}")


@contextmanager
def undamaged(name: Text) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        wording = Message("{name} is damaged or locked, so it cannot be unpacked.")
        raise DataError(wording.format(name=name)) from error


def is_workbook(archive: ZipFile) -> bool:
    return any(re.search(r"(workbook|content)\.xml$", name) for name in archive.namelist())


def table_members(archive: ZipFile) -> list[ZipInfo]:
    """The likeliest first: a `.txt` is often only a description, and the largest is the data.

    But a competition's test file, which has no target, may be larger than its training file.
    """
    members = [
        member
        for member in archive.infolist()
        if member.filename.lower().endswith(TABLE_SUFFIXES)
        and not member.filename.lower().endswith((".zip", ".gz"))
        and not PurePosixPath(member.filename).name.startswith(".")
    ]

    def rank(member: ZipInfo) -> tuple[bool, float]:
        path = PurePosixPath(member.filename.lower())
        return path.stem != "train", -member.file_size / (1 + 9 * (path.suffix == ".txt"))

    return sorted(members, key=rank)


def holds_table(path: Path) -> bool:
    """Whether it is a zip with a table in it, and not one of pictures or drawings."""
    with suppress(DataError), undamaged(path.name):
        if not path.is_file():
            return False
        with ZipFile(path) as archive:
            kinds = (mimetypes.guess_type(name)[0] or "" for name in archive.namelist())
            if sum(kind.startswith("image") for kind in kinds) > 1:
                return False
            starts = []
            for member in table_members(archive)[:3]:
                with archive.open(member) as content:
                    starts.append(content.read(64))
            others = [name for name in archive.namelist() if "ubyte" in name]
            return bool(starts) and not others and not any(map(_DRAWING.match, starts))
    return False


def unpacked(name: Text, content: IO[bytes] | io.BufferedIOBase, progress: Progress) -> io.BytesIO:
    stream = io.BytesIO()
    while piece := content.read(_PIECE):
        check_bytes(name, stream.tell() + len(piece))
        stream.write(piece)
        progress(stream.tell() / (stream.tell() + 20 * _PIECE))
    stream.seek(0)
    return stream
