"""Asking the user for files. Each dialog starts in the folder that the last one ended in."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from knn_desktop.core.progress import Progress
from knn_desktop.messages import tr
from knn_desktop.readers.images.drawings import PICTURE_SUFFIXES
from knn_desktop.readers.tables.features import TABLE_SUFFIXES
from knn_desktop.storage.saving import replacing
from knn_desktop.ui.widgets.preferences import Preferences
from knn_desktop.ui.widgets.snapshots import SUFFIXES, Figure
from knn_desktop.workspace.saved_work import SUFFIX
from knn_desktop.workspace.shared import Shared


def table_filter(saved_work: bool = False) -> str:
    return _filter(tr("Tables"), [*TABLE_SUFFIXES, *[SUFFIX] * saved_work])


def drawing_filter(saved_work: bool = False) -> str:
    return _filter(tr("Drawings and pictures"), [".txt", *PICTURE_SUFFIXES, *[SUFFIX] * saved_work])


def _filter(name: str, suffixes: Iterable[str]) -> str:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    everything = tr("All files")
    return f"{name} ({patterns});;{everything} (*)"


def ask_file(parent: QWidget, title: str, name_filter: str = "") -> Path | None:
    return _remembered(QFileDialog.getOpenFileName(parent, title, _folder(), name_filter)[0])


def ask_folder(parent: QWidget, title: str) -> Path | None:
    return _remembered(QFileDialog.getExistingDirectory(parent, title, _folder()))


def ask_new_file(
    parent: QWidget, suggestion: str, title: str = "", suffixes: Sequence[str] = ()
) -> Path | None:
    """The dialog adds the suffix itself, so that it asks before replacing the real target."""
    suffixes = suffixes or [Path(suggestion).suffix]
    kinds = ";;".join(f"*{suffix}" for suffix in suffixes)
    dialog = QFileDialog(parent, title or tr("Save as"), _folder(), kinds)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kind.lstrip("*")))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffixes[0])
    dialog.selectFile(suggestion)
    chosen = dialog.selectedFiles()[0] if dialog.exec() else ""
    dialog.deleteLater()
    return _remembered(chosen)


def export(
    parent: QWidget, shared: Shared, suggestion: str, write: Callable[[Path, Progress], object]
) -> None:
    if path := ask_new_file(parent, suggestion):
        shared.export(path, write)


def export_figure(parent: QWidget, shared: Shared, name: str, draw: Callable[[], Figure]) -> None:
    def write(figure: Figure, path: Path, progress: Progress) -> None:
        encoded = figure.encoded(path.suffix, progress)
        with replacing(path) as stream:
            stream.write(encoded)

    if path := ask_new_file(parent, name, tr("Save as PNG or SVG"), SUFFIXES):
        shared.export(path, partial(write, draw()))


def _folder() -> str:
    return Preferences().get("folder", "")


def _remembered(chosen: str) -> Path | None:
    if not chosen:
        return None
    Preferences().put("folder", str(Path(chosen).parent))
    return Path(chosen)
