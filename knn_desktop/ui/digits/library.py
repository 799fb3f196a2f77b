"""The sets of examples that the grid can use, and which of them are switched on."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from knn_desktop.core.progress import Progress, part
from knn_desktop.messages import number, tr
from knn_desktop.readers import images
from knn_desktop.storage import named
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.layouts import STRETCH, column, row
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.preferences import Preferences
from knn_desktop.ui.widgets import literal
from knn_desktop.workspace.dataset import ImageData, Source
from knn_desktop.workspace.opening import open_images, open_taught
from knn_desktop.workspace.testing import book_or_sample

BUILT_IN, BOOK, TAUGHT, OPENED, TEST = "built_in", "book", "taught", "opened", "test"
_TITLE_LETTERS = 24
Sets = dict[str, ImageData]


class Library(QWidget):
    examples_changed = Signal()
    test_set_changed = Signal(object)

    def __init__(self, preferences: Preferences, notice: Notice) -> None:
        super().__init__()
        self.sets: Sets = {}
        self._preferences, self._notice = preferences, notice
        self._loading, self.opening = Channel(self), Channel(self)
        self._titles = {BUILT_IN: tr("Built-in"), BOOK: tr("The book’s"), TAUGHT: tr("Taught")}
        self.boxes = {key: QCheckBox() for key in (BUILT_IN, BOOK, TAUGHT, OPENED)}
        for key, box in self.boxes.items():
            box.setChecked(key == OPENED or preferences.get(f"digits/{key}", True))
            box.clicked.connect(partial(self._switched, key))
        built_in, book, taught, opened = self.boxes.values()
        self.setLayout(row(column(built_in, taught, gap=2), column(book, opened, STRETCH, gap=2)))
        for channel in (self._loading, self.opening):
            channel.failed.connect(notice.problem)
        self._label_boxes()

    def chosen(self) -> list[ImageData]:
        return [
            self.sets[key] for key, box in self.boxes.items() if box.isChecked() and self._size(key)
        ]

    def load(self) -> None:
        self._loading.run(_open_usual, self._adopt_usual)

    def open_examples(self, source: Source) -> None:
        self.opening.run(partial(_open, source, OPENED), self._adopt_opened)

    def open_test_set(self, source: Source) -> None:
        self.opening.run(partial(_open, source, TEST), self._adopt_opened)

    def take_over(self, other: "Library") -> None:
        """Keep what the user had opened and switched on in another window."""
        for key, box in self.boxes.items():
            box.setChecked(other.boxes[key].isChecked())
        self._adopt(other.sets)

    def show_taught(self, taught: ImageData, switch_on: bool) -> None:
        if switch_on:
            self.boxes[TAUGHT].setChecked(True)
            self._preferences.put(f"digits/{TAUGHT}", True)
        self._adopt({TAUGHT: taught})

    def _adopt_usual(self, sets: Sets) -> None:
        if TEST in self.sets and named.find(self.sets[TEST].source.location) is None:
            del sets[TEST]
        # A drawing that was taught meanwhile is newer than this reading of the folder.
        if TAUGHT in self.sets:
            del sets[TAUGHT]
        self._adopt(sets)

    def _adopt_opened(self, sets: Sets) -> None:
        if OPENED in sets:
            # Digits must not vote on someone's letters unasked. This is not remembered.
            for key, box in self.boxes.items():
                box.setChecked(key == OPENED)
            text = tr("Only “{name}” is in use now. Switch other sets on under Examples.")
            self._notice.tell(text.format(name=sets[OPENED].title))
        self._adopt(sets)

    def _adopt(self, sets: Sets) -> None:
        self.sets |= sets
        if notes := [note for data in sets.values() for note in data.notes]:
            self._notice.show_notes(notes, problem=True)
        self._label_boxes()
        if TEST in sets:
            self.test_set_changed.emit(sets[TEST])
        if sets.keys() - {TEST}:
            self.examples_changed.emit()

    def _size(self, key: str) -> int:
        return len(self.sets[key].examples) if key in self.sets else 0

    def _label_boxes(self) -> None:
        for key, box in self.boxes.items():
            title = self._titles.get(key) or (self.sets[key].title if key in self.sets else "")
            title = title if len(title) <= _TITLE_LETTERS else title[:_TITLE_LETTERS] + "…"
            box.setText(f"{literal(title)} ({number(self._size(key))})")
            box.setEnabled(self._size(key) > 0)
        self.boxes[OPENED].setVisible(OPENED in self.sets)

    def _switched(self, key: str) -> None:
        if key != OPENED:
            self._preferences.put(f"digits/{key}", self.boxes[key].isChecked())
        self.examples_changed.emit()


def _open_usual(progress: Progress) -> Sets:
    sets = {BUILT_IN: open_images(Source("sample-digits")), TAUGHT: open_taught()}
    if (book := book_or_sample("digits")).location.startswith("book"):
        sets[BOOK] = open_images(book)
    return sets | {TEST: open_images(book_or_sample("digits-test"))}


def _open(source: Source, key: str, progress: Progress) -> Sets:
    """A folder or zip with a training and a test part gives each to its purpose."""
    path = Path(source.location)
    found = () if named.find(source.location) else images.parts(path)
    if len(found) < 2:
        return {key: open_images(source, progress)}
    wanted = {TEST: found[-1]} if key == TEST else {OPENED: found[0], TEST: found[-1]}
    return {
        purpose: open_images(
            Source(str(path / name)), part(progress, n / len(wanted), (n + 1) / len(wanted))
        )
        for n, (purpose, name) in enumerate(wanted.items())
    }
