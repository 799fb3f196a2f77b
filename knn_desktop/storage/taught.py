"""The drawings that the user has taught: one file each, in a folder of nothing else.

Every change is one rename or one deletion, made under a lock that all windows share, so a kill
leaves the old state or the new one. The lock and the drafts live in a folder next door.
"""

import os
import re
import shutil
import time
import unicodedata
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from knn_desktop import storage
from knn_desktop.core.arrays import Bitmaps, Mask
from knn_desktop.core.bitmaps import WORDS, pack, unpack
from knn_desktop.messages import Message, Note, Text, counted, number
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import ImageSet, Origin, as_text, drawing_from_bytes
from knn_desktop.readers.images.files import opening, read_whole
from knn_desktop.readers.images.folders import is_junk
from knn_desktop.readers.images.image_set import labelled
from knn_desktop.readers.limits import check_classes
from knn_desktop.storage.locations import home
from knn_desktop.storage.saving import cannot_save, replacing

LONGEST_TEXT = 1000
_SERIAL = re.compile(r"([0-9]{1,18})\.\w+$")


class _Stored(NamedTuple):
    serial: int  # rises with every drawing taught, whatever its label
    name: str
    label: str
    cells: bytes
    stamp: tuple[int, int]  # tells whether the file must be read again


class TaughtDrawings:
    """The taught digits, as the book's LABEL_N.txt. A subclass may keep other labels and files."""

    def __init__(self, folder: Path | None = None, name: str = "taught") -> None:
        self.folder, self.name = home() / "taught" if folder is None else folder, name
        self._seen: dict[str, _Stored] = {}

    def _export_name(self) -> str:
        return "taught-digits"

    def _encode(self, grid: Mask, label: str, serial: int) -> tuple[str, bytes]:
        """The name and content of a drawing's file."""
        if not re.fullmatch("[0-9]", label):
            raise DataError(Message("A drawing can only be taught as a digit from 0 to 9."))
        return f"{label}_{serial}.txt", as_text(grid).encode()

    def _decode(self, path: Path) -> tuple[Mask, str]:
        if not re.fullmatch(r"[0-9]_[0-9]+\.txt", path.name, re.IGNORECASE):
            raise DataError(
                Message("{name} is not named like 7_1.txt, with its digit first.", name=path.name)
            )
        return drawing_from_bytes(path.name, read_whole(path)), path.name[0]

    def _make_folder(self) -> None:
        self.folder.resolve().mkdir(parents=True, exist_ok=True)

    def load(self) -> ImageSet:
        """The drawings, newest last. A note names the files that could not be read."""
        stored, problems = self._scan()
        drawings = _distinct(stored)
        notes = []
        if problems:
            wording = counted(
                len(problems),
                Message("{n} taught drawing could not be read. Repair or delete it in {folder}."),
                Message(
                    "{n} taught drawings could not be read. Repair or delete them in {folder}."
                ),
                folder=self.folder,
            )
            notes.append(Note(wording, tuple(problems)))
        words = bytearray().join(drawing.cells for drawing in drawings)
        return labelled(
            self.name,
            np.frombuffer(words, np.uint64).reshape(-1, WORDS),
            [drawing.label for drawing in drawings],
            [drawing.name for drawing in drawings],
            Origin.TAUGHT,
            notes,
        )

    def label_of(self, bitmap: Bitmaps) -> str | None:
        copies = self._copies(bitmap)
        return copies[-1].label if copies else None

    def teach(self, bitmap: Bitmaps, label: str) -> None:
        """Store the drawing under `label`, in place of any label that it had."""
        if not bitmap.any():
            raise DataError(Message("The grid is blank. Draw something first."))
        label = clean_text(label)
        with self._changing() as drafts:
            check_classes(self.name, len({label, *(each.label for each in self._scan()[0])}))
            name, content = self._encode(unpack(bitmap), label, self._next_serial())
            copies, source = self._copies(bitmap), _draft(drafts, content)
            if copies:
                # Through the old file's name, so that the drawing is never there twice.
                source = source.replace(self.folder / copies.pop().name)
            source.rename(self.folder / name)
            for copy in copies:
                (self.folder / copy.name).unlink(missing_ok=True)

    def forget(self, bitmap: Bitmaps) -> None:
        with self._changing():
            for copy in self._copies(bitmap):
                (self.folder / copy.name).unlink(missing_ok=True)

    def export(self, folder: Path) -> Path:
        """Copy the drawings to a new folder inside `folder`, and return the new one."""
        drawings = _distinct(self._scan()[0])
        if not drawings:
            raise DataError(Message("There are no taught drawings to export yet."))
        if folder.resolve().is_relative_to(self.folder.resolve()):
            raise DataError(
                Message(
                    "{name} is where the drawings are kept. Choose another folder.",
                    name=self.folder,
                )
            )
        draft = folder / f".{uuid.uuid4().hex}.part"
        try:
            draft.mkdir(parents=True)
            for drawing in drawings:
                grid = unpack(np.frombuffer(drawing.cells, np.uint64))
                content = self._encode(grid, drawing.label, drawing.serial)[1]
                (draft / drawing.name).write_bytes(content)
            return draft.rename(unused_path(folder, self._export_name()))
        except OSError as error:
            raise cannot_save(folder, error) from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    @contextmanager
    def _changing(self) -> Iterator[Path]:
        """Hold the lock, and give an empty folder for drafts on the same disk."""
        real = self.folder.resolve()
        drafts = real.with_name(f".{real.name}-drafts")
        with storage.locked(real):
            self._make_folder()
            drafts.mkdir(exist_ok=True)
            for abandoned in drafts.iterdir():
                abandoned.unlink()
            yield drafts

    def _copies(self, bitmap: Bitmaps) -> list[_Stored]:
        """The files that hold this drawing, newest last: several only if copied by hand."""
        cells = bitmap.tobytes()
        return [drawing for drawing in self._scan()[0] if drawing.cells == cells]

    def _next_serial(self) -> int:
        # Damaged files count too: they may yet be repaired, so their names stay taken.
        return max((_serial(entry.name) for entry in self._entries()), default=-1) + 1

    def _entries(self) -> list[os.DirEntry[str]]:
        with opening(self.folder):
            if not self.folder.is_dir():
                return []
            with os.scandir(self.folder) as entries:
                return [entry for entry in entries if not is_junk(entry.name)]

    def _scan(self) -> tuple[list[_Stored], list[Text]]:
        """The readable drawings, oldest first, and what is wrong with the others.

        It takes no lock, so that it works in a read-only folder.
        """
        seen, problems = {}, []
        for entry in self._entries():
            try:
                seen[entry.name] = self._read(entry)
            except DataError as error:
                if not os.path.lexists(entry):
                    # Another window has just relabelled or deleted it.
                    self._seen = self._seen | seen
                    return self._scan()
                problems.append(error.args[0])
        self._seen = seen
        return sorted(seen.values()), sorted(problems, key=str)

    def _read(self, entry: os.DirEntry[str]) -> _Stored:
        with opening(entry.name):
            status = entry.stat()
        stamp = (status.st_mtime_ns, status.st_size)
        if (known := self._seen.get(entry.name)) and known.stamp == stamp:
            return known
        grid, label = self._decode(Path(entry))
        return _Stored(_serial(entry.name), entry.name, label, pack(grid).tobytes(), stamp)


def clean_text(text: str) -> str:
    """A label or a set's name as it is stored, so that two ways of typing é are one."""
    text = unicodedata.normalize("NFC", text.encode(errors="replace").decode()).strip()
    if not 0 < len(text) <= LONGEST_TEXT:
        raise DataError(Message("Type a name of 1 to {n} characters.", n=number(LONGEST_TEXT)))
    return text


def unused_path(folder: Path, name: str) -> Path:
    paths = (folder / (f"{name}-{n}" if n > 1 else name) for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _serial(name: str) -> int:
    match = _SERIAL.search(name)
    return int(match[1]) if match else -1


def _draft(drafts: Path, content: bytes) -> Path:
    path = drafts / "drawing.txt"
    with replacing(path) as stream:
        stream.write(content)
    # The file system's own clock is too coarse to tell this from a file that had the name before.
    now = time.time_ns()
    os.utime(path, ns=(now, now))
    return path


def _distinct(stored: list[_Stored]) -> list[_Stored]:
    return sorted({drawing.cells: drawing for drawing in stored}.values())
