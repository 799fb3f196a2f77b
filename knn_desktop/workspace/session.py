"""Each tab as it was left, kept in the data folder for the next start."""

import time
from contextlib import suppress
from pathlib import Path

from knn_desktop.readers.errors import DataError
from knn_desktop.storage.locations import home
from knn_desktop.storage.saving import cannot_save
from knn_desktop.workspace import saved_work
from knn_desktop.workspace.state import State

KEPT_FILES = 20


class Session:
    def __init__(self) -> None:
        self.folder = home() / "session"
        # When each file was written, as far as this program knows.
        self._stamps: dict[str, int] = {}

    def restored(self, default: State) -> State:
        path = self._path(default.tab)
        with suppress(OSError, DataError):
            stamp, state = path.stat().st_mtime_ns, saved_work.load(path, own=True)
            if state.tab == default.tab:
                self._stamps[state.tab] = stamp
                return state
        return default

    def store(self, state: State) -> None:
        path = self._path(state.tab)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_mtime_ns != self._stamps.get(state.tab):
                self._spare(path)
            saved_work.save(path, state)
            self._stamps[state.tab] = path.stat().st_mtime_ns
        except OSError as error:
            raise cannot_save(path, error) from error

    def keep(self, state: State) -> None:
        """Put aside work that is about to be replaced, and whose data no file has."""
        try:
            saved_work.save(self._new_earlier(state.tab), state)
        except OSError as error:
            raise cannot_save(self.folder, error) from error

    def earlier(self) -> list[Path]:
        """What was put aside, newest first. Each name is its tab and a time in nanoseconds."""
        found = (self.folder / "earlier").glob(f"*-*{saved_work.SUFFIX}")
        return sorted(found, key=lambda path: path.stem.partition("-")[2], reverse=True)

    def _spare(self, path: Path) -> None:
        """A second window or a newer version wrote this file, and it may hold the only copy."""
        with suppress(DataError):
            if not saved_work.load(path, own=True).holds_data:
                return
        path.replace(self._new_earlier(path.stem))

    def _new_earlier(self, tab: str) -> Path:
        (self.folder / "earlier").mkdir(parents=True, exist_ok=True)
        # By tab, so that many drawings cannot push out a pasted table.
        for old in [path for path in self.earlier() if path.name.startswith(tab)][KEPT_FILES - 1 :]:
            old.unlink(missing_ok=True)
        return self.folder / "earlier" / f"{tab}-{time.time_ns()}{saved_work.SUFFIX}"

    def _path(self, tab: str) -> Path:
        return self.folder / f"{tab}{saved_work.SUFFIX}"
