"""Asking the user for files, and saving to them."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from knn_desktop.core.progress import Progress
from knn_desktop.messages import tr
from knn_desktop.readers.images.drawings import PICTURE_SUFFIXES
from knn_desktop.readers.tables.features import TABLE_SUFFIXES
from knn_desktop.storage.saving import replacing
from knn_desktop.ui.jobs import Channel, Policy
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.snapshots import as_png


def table_filter() -> str:
    return _filter(tr("Tables"), TABLE_SUFFIXES)


def drawing_filter() -> str:
    return _filter(tr("Drawings and pictures"), (".txt", *PICTURE_SUFFIXES))


def _filter(name: str, suffixes: Iterable[str]) -> str:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    everything = tr("All files")
    return f"{name} ({patterns});;{everything} (*)"


def ask_file(parent: QWidget, title: str, name_filter: str = "") -> Path | None:
    chosen, _ = QFileDialog.getOpenFileName(parent, title, "", name_filter)
    return Path(chosen) if chosen else None


def ask_folder(parent: QWidget, title: str) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, title)
    return Path(chosen) if chosen else None


def ask_new_file(parent: QWidget, suggestion: str) -> Path | None:
    """The dialog adds the suffix itself, so that it asks before replacing the real target."""
    suffix = Path(suggestion).suffix
    dialog = QFileDialog(parent, tr("Save as"), "", f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(suggestion)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


class Saver(Channel):
    """Saves in the background, and says how it went."""

    def __init__(self, parent: QWidget, notice: Notice) -> None:
        super().__init__(parent, Policy.QUEUE)
        self._owner, self._notice = parent, notice
        self.failed.connect(notice.problem)

    def save(self, suggestion: str, write: Callable[[Path, Progress], object]) -> None:
        if path := ask_new_file(self._owner, suggestion):
            self._notice.tell(tr("Saving {name}…").format(name=path))
            self.run(lambda progress: write(path, progress), lambda _: self.announce(path))

    def save_picture(self, suggestion: str, image: QImage) -> None:
        def write(path: Path, progress: Progress) -> None:
            with replacing(path) as stream:
                stream.write(as_png(image))

        self.save(suggestion, write)

    def announce(self, path: Path) -> None:
        self._notice.tell(tr("Saved {name}.").format(name=path))
