"""The drawings that the user has taught: one LABEL_N.txt each, in a folder of nothing else.

Every change is one rename or one deletion, made under a lock that all windows share, so a kill
leaves the old state or the new one. The lock and the drafts live in a folder next door.
"""

import os
import re
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.bitmaps import WORDS, pack, unpack
from knn_desktop.messages import Note, counted, tr
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import ImageSet, Origin, as_text, read_drawing
from knn_desktop.readers.images.files import opening
from knn_desktop.readers.images.folders import is_junk
from knn_desktop.readers.images.image_set import labelled
from knn_desktop.storage.drawings import save_drawing
from knn_desktop.storage.locations import home
from knn_desktop.storage.saving import cannot_save

LOCK_SECONDS = 10.0
_FILE_NAME = re.compile(r"([0-9])_([0-9]+)\.txt", re.IGNORECASE)


class _Stored(NamedTuple):
    serial: int  # rises with every drawing taught, whatever its label
    name: str
    label: str
    cells: bytes
    stamp: tuple[int, int]  # tells whether the file must be read again


class TaughtDrawings:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = home() / "taught" if folder is None else folder
        self._seen: dict[str, _Stored] = {}

    def load(self) -> ImageSet:
        """The drawings, newest last. A note names the files that could not be read."""
        stored, problems = self._scan()
        drawings = _distinct(stored)
        notes = []
        if problems:
            wording = counted(
                len(problems),
                tr("{n} taught drawing could not be read. Repair or delete it in {folder}."),
                tr("{n} taught drawings could not be read. Repair or delete them in {folder}."),
                folder=self.folder,
            )
            notes.append(Note(wording, tuple(problems)))
        words = bytearray().join(drawing.cells for drawing in drawings)
        return labelled(
            "taught",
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
        if not re.fullmatch("[0-9]", label):
            raise DataError(tr("A drawing can only be taught as a digit from 0 to 9."))
        if not bitmap.any():
            raise DataError(tr("The grid is blank. Draw a digit first."))
        with self._changing() as workshop:
            copies = self._copies(bitmap)
            source = self.folder / copies.pop().name if copies else _draft(workshop, bitmap)
            source.rename(self.folder / f"{label}_{self._next_serial()}.txt")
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
            raise DataError(tr("There are no taught drawings to export yet."))
        if folder.resolve().is_relative_to(self.folder.resolve()):
            raise DataError(
                tr("{name} is where the drawings are kept. Choose another folder.").format(
                    name=self.folder
                )
            )
        draft = folder / f".{uuid.uuid4().hex}.part"
        names = (f"taught-digits-{n}" if n > 1 else "taught-digits" for n in count(1))
        try:
            draft.mkdir(parents=True)
            for drawing in drawings:
                grid = unpack(np.frombuffer(drawing.cells, np.uint64))
                (draft / drawing.name).write_bytes(as_text(grid).encode())
            return draft.rename(next(folder / n for n in names if not os.path.lexists(folder / n)))
        except OSError as error:
            raise cannot_save(folder, error) from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    @contextmanager
    def _changing(self) -> Iterator[Path]:
        """Hold the lock, and give an empty folder for drafts on the same disk."""
        from filelock import FileLock, Timeout

        real = self.folder.resolve()
        workshop = real.with_name(f".{real.name}-drafts")
        try:
            real.mkdir(parents=True, exist_ok=True)
            workshop.mkdir(exist_ok=True)
            with FileLock(real.with_name(f".{real.name}.lock"), timeout=LOCK_SECONDS):
                for abandoned in workshop.iterdir():
                    abandoned.unlink()
                yield workshop
        except Timeout as error:
            raise DataError(
                tr("Another window is busy with the taught drawings. Try again in a moment.")
            ) from error
        except OSError as error:
            raise cannot_save(self.folder, error) from error

    def _copies(self, bitmap: Bitmaps) -> list[_Stored]:
        """The files that hold this drawing, newest last: several only if copied by hand."""
        cells = bitmap.tobytes()
        return [drawing for drawing in self._scan()[0] if drawing.cells == cells]

    def _next_serial(self) -> int:
        # Damaged files count too: they may yet be repaired, so their names stay taken.
        matches = (_FILE_NAME.fullmatch(entry.name) for entry in self._entries())
        return max((int(match[2]) for match in matches if match), default=-1) + 1

    def _entries(self) -> list[os.DirEntry[str]]:
        with opening(self.folder):
            if not self.folder.is_dir():
                return []
            with os.scandir(self.folder) as entries:
                return [entry for entry in entries if not is_junk(entry.name)]

    def _scan(self) -> tuple[list[_Stored], list[str]]:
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
                problems.append(str(error))
        self._seen = seen
        return sorted(seen.values()), sorted(problems)

    def _read(self, entry: os.DirEntry[str]) -> _Stored:
        with opening(entry.name):
            status = entry.stat()
        stamp = (status.st_mtime_ns, status.st_size)
        if (known := self._seen.get(entry.name)) and known.stamp == stamp:
            return known
        match = _FILE_NAME.fullmatch(entry.name)
        if not match:
            raise DataError(
                tr("{name} is not named like 7_1.txt, with its digit first.").format(
                    name=entry.name
                )
            )
        cells = pack(read_drawing(Path(entry))).tobytes()
        return _Stored(int(match[2]), entry.name, match[1], cells, stamp)


def _draft(workshop: Path, bitmap: Bitmaps) -> Path:
    path = workshop / "drawing.txt"
    save_drawing(path, unpack(bitmap))
    # The file system's own clock is too coarse to tell this from a file that had the name before.
    now = time.time_ns()
    os.utime(path, ns=(now, now))
    return path


def _distinct(stored: list[_Stored]) -> list[_Stored]:
    return sorted({drawing.cells: drawing for drawing in stored}.values())
