"""Named sets of the user's own symbols: taught drawings whose labels may be any text.

Labels and names are kept inside files, because no spelling of them is a safe file name everywhere.
"""

import hashlib
import os
import re
from pathlib import Path

from knn_desktop import storage
from knn_desktop.core.arrays import Mask
from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images.files import opening, read_whole
from knn_desktop.readers.images.folders import is_junk
from knn_desktop.readers.images.symbols import SUFFIX, as_symbol, parse_symbol
from knn_desktop.storage.locations import home
from knn_desktop.storage.saving import replacing
from knn_desktop.storage.taught import TaughtDrawings, clean_text, unused_path

_NAME_FILE = ".name"
_DELETED = ".deleted"


class SymbolSet(TaughtDrawings):
    def __init__(self, folder: Path) -> None:
        try:
            name = clean_text((folder / _NAME_FILE).read_bytes().decode("utf-8-sig"))
        except (OSError, UnicodeError, DataError):
            name = folder.name
        super().__init__(folder, name)

    def _export_name(self) -> str:
        return _folder_name(self.name)

    def _encode(self, grid: Mask, label: str, serial: int) -> tuple[str, bytes]:
        return f"{serial}{SUFFIX}", as_symbol(grid, label)

    def _decode(self, path: Path) -> tuple[Mask, str]:
        return parse_symbol(path.name, read_whole(path))

    def _make_folder(self) -> None:
        if not self.folder.is_dir():
            raise DataError(Message("The set “{name}” has been deleted.", name=self.name))


def symbol_sets() -> list[SymbolSet]:
    return sorted(_sets_in(_root()), key=lambda each: (each.name.casefold(), each.folder))


def deleted_sets() -> list[SymbolSet]:
    """The last one deleted comes first. `restore_set` takes the folder of any."""
    with opening(_root()):
        found = _sets_in(_root() / _DELETED)
        return sorted(found, key=lambda each: -each.folder.stat().st_mtime_ns)


def find_set(name: str) -> SymbolSet | None:
    wanted = clean_text(name)
    return next((each for each in symbol_sets() if each.name == wanted), None)


def create_set(name: str) -> SymbolSet:
    name = clean_text(name)
    with storage.locked(_root()):
        draft = _root() / ".new"
        draft.mkdir(parents=True, exist_ok=True)
        with replacing(draft / _NAME_FILE) as stream:
            stream.write(name.encode())
        return _admit(draft)


def delete_set(symbols: SymbolSet) -> Path:
    """Move a set out of sight, and return the folder that `restore_set` takes."""
    with storage.locked(symbols.folder.resolve()):
        deleted = _root() / _DELETED
        deleted.mkdir(exist_ok=True)
        os.utime(symbols.folder)
        return symbols.folder.rename(unused_path(deleted, symbols.folder.name))


def restore_set(deleted: Path) -> SymbolSet:
    with storage.locked(_root()):
        return _admit(deleted)


def _admit(folder: Path) -> SymbolSet:
    name = SymbolSet(folder).name
    if find_set(name):
        raise DataError(Message("There is already a set called “{name}”.", name=name))
    return SymbolSet(folder.rename(unused_path(_root(), _folder_name(name))))


def _sets_in(folder: Path) -> list[SymbolSet]:
    with opening(folder):
        return [
            SymbolSet(path) for path in folder.glob("*") if path.is_dir() and not is_junk(path.name)
        ]


def _root() -> Path:
    return home() / "symbols"


def _folder_name(name: str) -> str:
    """What is safe of the name, and a hash that tells it from names that look alike."""
    words = "-".join(re.findall("[a-z0-9]+", name.lower()))[:24].rstrip("-") or "symbols"
    return f"{words}-{hashlib.sha256(name.encode()).hexdigest()[:6]}"
