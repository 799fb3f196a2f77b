"""The files of a folder, a zip, or a folder inside a zip, behind one interface."""

import heapq
import os
import threading
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from knn_desktop import readers
from knn_desktop.core.parallel import run_watched
from knn_desktop.core.progress import Progress, silent
from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images.files import opening
from knn_desktop.readers.limits import MAX_IMAGES, check_bytes, check_images

_JUNK = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "$recycle.bin", "@eadir"}
_UTF8_NAME_FLAG = 0x800
# A set at the limit may still come with as many other files.
_MAX_FILES = 2 * MAX_IMAGES
_RUN = 20_000


class Member(NamedTuple):
    relative: str  # its path below the folder that was asked for, with "/" between the names
    id: str  # the same, qualified by that folder's name
    # Kept apart, since a closure for every file would lengthen the garbage collector's pauses.
    reader: Callable[[Any, int], bytes]
    entry: str | zipfile.ZipInfo

    def read(self, size: int) -> bytes:
        """At most that many bytes."""
        return self.reader(self.entry, size)

    @property
    def name(self) -> str:
        return self.relative.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.relative.rpartition("/")[0]


def is_junk(name: str) -> bool:
    """Whether a file or folder is one that systems and editors leave behind."""
    return name.startswith((".", "~$")) or name.lower() in _JUNK


def is_folder(path: Path) -> bool:
    """Whether `members` can list the path."""
    with opening(path):
        return path.is_dir() or _enclosing_zip(path) is not None


@contextmanager
def members(path: Path, progress: Progress = silent) -> Iterator[list[Member]]:
    """All files at any depth but the junk, in name order."""
    archive = _enclosing_zip(path)
    if archive is None:
        yield _in_order(path, _walk(path), progress)
        return
    with opening(archive):
        check_bytes(archive.name, archive.stat().st_size)
        opened = run_watched(partial(_open_zip, archive), lambda _: progress(0.0))
    with opened:
        inside = path.relative_to(archive).parts
        found = _in_order(path, _unzip(archive, opened, inside), progress)
        if inside and not found:
            raise DataError(
                Message(
                    "{name} has no folder called {folder}.",
                    name=archive.name,
                    folder="/".join(inside),
                )
            )
        yield found


def _in_order(path: Path, listing: Iterator[Member], progress: Progress) -> list[Member]:
    found = {}
    for member in listing:
        found[member.relative] = member
        if len(found) > _MAX_FILES:
            check_images(path.name, len(found))
        progress(0.0)
    # One sort of a huge set would hold up the window.
    names = list(found)
    runs = [sorted(names[start : start + _RUN]) for start in range(0, len(names), _RUN)]
    return [found[name] for name in heapq.merge(*runs)]


def _enclosing_zip(path: Path) -> Path | None:
    with opening(path):
        file = next((place for place in (path, *path.parents) if place.exists()), None)
        if file is None or not file.is_file():
            return None
        with file.open("rb") as stream:
            signed = stream.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    return file if signed or file.suffix.lower() == ".zip" else None


def _walk(root: Path) -> Iterator[Member]:
    def read(file: str, size: int) -> bytes:
        with opening(file), Path(file).open("rb") as stream:
            length = os.fstat(stream.fileno()).st_size
            check_bytes(file, length)
            return stream.read(min(size, length))

    qualifier = root.resolve().name
    waiting = [(root, "", frozenset[Path]())]
    while waiting:
        folder, prefix, above = waiting.pop()
        # Links are followed, but not round in a circle.
        if (real := folder.resolve()) in above:
            continue
        with opening(folder), os.scandir(folder) as entries:
            for entry in entries:
                relative = prefix + entry.name
                if is_junk(entry.name):
                    continue
                if entry.is_dir():
                    waiting.append((Path(entry.path), relative + "/", above | {real}))
                elif entry.is_file() or entry.is_symlink():
                    yield Member(relative, f"{qualifier}/{relative}", read, entry.path)


def _unzip(path: Path, archive: zipfile.ZipFile, inside: tuple[str, ...]) -> Iterator[Member]:
    one_reader = threading.Lock()

    def read(info: zipfile.ZipInfo, size: int) -> bytes:
        with one_reader, opening(f"{path.name}/{info.filename}"), archive.open(info) as stream:
            return stream.read(min(size, info.file_size + 1))

    check_bytes(path.name, sum(info.file_size for info in archive.infolist()))
    for info in archive.infolist():
        *folders, file = info.filename.replace("\\", "/").removeprefix("./").split("/")
        if not file or tuple(folders[: len(inside)]) != inside:
            continue
        below = [*folders[len(inside) :], file]
        if not any(map(is_junk, below)):
            qualified = [*inside[-1:], *below] if folders else [path.name, file]
            yield Member("/".join(below), "/".join(qualified), read, info)


def _open_zip(path: Path) -> zipfile.ZipFile:
    """Windows and macOS write names in their own encoding, which zipfile takes for cp437."""
    archive = zipfile.ZipFile(path)
    unmarked = [
        info.filename for info in archive.infolist() if not info.flag_bits & _UTF8_NAME_FLAG
    ]
    if all(map(str.isascii, unmarked)):
        return archive
    archive.close()
    encoding = readers.guess_encoding("\n".join(unmarked).encode("cp437", "replace"))
    # Western Windows writes a zip's names in its DOS code page, not in that of its text files.
    return zipfile.ZipFile(path, metadata_encoding=None if encoding == "cp1252" else encoding)
