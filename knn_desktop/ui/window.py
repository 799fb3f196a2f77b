"""The main window: three tabs, and what they share."""

import time

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QDialog, QMainWindow, QTabWidget, QWidget

from knn_desktop.messages import tr
from knn_desktop.ui import files
from knn_desktop.ui.arrivals import Arrivals
from knn_desktop.ui.book_banner import BookBanner
from knn_desktop.ui.book_tests import BookTests
from knn_desktop.ui.digits.tab import DigitsTab
from knn_desktop.ui.help import help_dialog
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.language import Language
from knn_desktop.ui.layouts import GAP, Scrolled, column, holder
from knn_desktop.ui.menus import fill_menu_bar
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.preferences import Preferences
from knn_desktop.ui.table.dating_tab import DatingTab
from knn_desktop.ui.table.your_data_tab import YourDataTab
from knn_desktop.ui.theme import ZOOMS, Theme, apply_look
from knn_desktop.ui.widgets import delayed, named
from knn_desktop.workspace.dataset import Source

FIRST_SIZE = 1360, 820


class Window(QMainWindow):
    language_chosen = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.setWindowTitle("kNN Desktop")
        self.setAcceptDrops(True)
        self.preferences = preferences
        self.book_tests: BookTests | None = None
        self._help: QDialog | None = None
        self.notice = Notice("windowNotice")
        self.banner = BookBanner(self.notice)
        self.dating, self.digits = DatingTab(preferences), DigitsTab(preferences)
        self.your_data = YourDataTab(preferences)
        self.pages = (self.dating, self.digits, self.your_data)
        self.tabs = named(QTabWidget(), tr("Pages"), "tabs")
        named(self.tabs.tabBar(), tr("Pages"), "pages")
        for page, title in zip(
            self.pages, (tr("Dating"), tr("Digits"), tr("Your data")), strict=True
        ):
            # With very large text on a small screen a page scrolls, and nothing is cut off.
            self.tabs.addTab(Scrolled(page, sideways=True), title)
        corner = column(self.banner)
        corner.setContentsMargins(0, 0, 0, 6)
        self.tabs.setCornerWidget(holder(corner))
        layout = column(self.notice, (self.tabs, 1), gap=6)
        layout.setContentsMargins(GAP, 2, GAP, GAP)
        self.setCentralWidget(holder(layout))
        self.arrivals = Arrivals(self, self.turn_to, self.digits, self.your_data)
        fill_menu_bar(self)
        # Last, because under a style sheet each nesting of a widget restyles all that it holds.
        self._apply_look()
        self._restore()
        (self.dating.explorer.form.fields[0], self.digits.grid, self.tabs)[
            self.tabs.currentIndex()
        ].setFocus()

        self.banner.arrived.connect(self.dating.load)
        self.banner.arrived.connect(self.digits.library.load)
        self.banner.arrived.connect(self._refresh_book_tests)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_look)
        # The digits load numba, which would hold up the first dating answer.
        prepare_digits = delayed(self, 150, self.digits.prepare)
        self.dating.explorer.answered.connect(
            prepare_digits.start, Qt.ConnectionType.SingleShotConnection
        )

    @property
    def working(self) -> bool:
        return any(channel.has_thread for channel in self.findChildren(Channel))

    def turn_to(self, page: QWidget) -> None:
        self.tabs.setCurrentIndex(self.pages.index(page))

    def take_over(self, other: "Window") -> None:
        """Carry on the work of a window that is being replaced."""
        self.dating.explorer.set_query(other.dating.explorer.form.values)
        self.digits.gallery.undoings = other.digits.gallery.undoings
        self.digits.grid.load(other.digits.grid.cells)
        self.digits.library.take_over(other.digits.library)
        self.dating.evaluation.restore(other.dating.evaluation.state())
        self.digits.evaluation.restore(other.digits.evaluation.state())
        self.your_data.take_over(other.your_data)

    def ask_for_file(self) -> None:
        kinds = files.drawing_filter() if self.digits.isVisible() else files.table_filter()
        if path := files.ask_file(self, tr("Open"), kinds):
            self.arrivals.open(Source(str(path)))

    def paste(self) -> None:
        if content := QGuiApplication.clipboard().mimeData():
            self.arrivals.take(content)

    def undo(self) -> None:
        if self.digits.isVisible():
            self.digits.undo()

    def run_test(self) -> None:
        evaluation = self.pages[self.tabs.currentIndex()].evaluation
        if evaluation and evaluation.isVisible():
            evaluation.run()

    def run_book_tests(self) -> None:
        self.book_tests = self.book_tests or BookTests(self)
        self.book_tests.start()

    def show_help(self) -> None:
        self._help = self._help or help_dialog(self)
        self._help.show()
        self._help.raise_()

    def zoom_by(self, steps: int) -> None:
        """No steps goes back to the normal size."""
        place = ZOOMS.index(self.preferences.get("zoom", 100, ZOOMS)) + steps
        self.preferences.put("zoom", ZOOMS[min(max(place, 0), len(ZOOMS) - 1)] if steps else 100)
        self._apply_look()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def set_theme(self, theme: Theme) -> None:
        self.preferences.put("theme", theme)
        self._apply_look()

    def set_language(self, language: Language) -> None:
        self.preferences.put("language", language)
        self.remember()
        self.language_chosen.emit()

    def remember(self) -> None:
        self.preferences.put("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.preferences.put("tab", self.tabs.currentIndex())
        self.preferences.flush()

    def wait_for_jobs(self, seconds: float) -> bool:
        """After closing: whether every thread has ended in time."""
        deadline = time.monotonic() + seconds
        ended = [c.wait(max(0, deadline - time.monotonic())) for c in self.findChildren(Channel)]
        return all(ended)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        content = event.mimeData()
        if content.hasUrls() or content.hasImage() or "\n" in content.text():
            # Only ever a copy: agreeing to a move would tell the file manager to delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.arrivals.take(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.remember()
        for channel in self.findChildren(Channel):
            channel.close()
        for dialog in self.findChildren(QDialog):
            dialog.close()

    def _refresh_book_tests(self) -> None:
        if self.book_tests and self.book_tests.isVisible():
            self.book_tests.start()

    def _restore(self) -> None:
        geometry = self.preferences.get("geometry", "").encode(errors="replace")
        if not self.restoreGeometry(QByteArray.fromBase64(geometry)):
            room = self.screen().availableSize()
            self.resize(min(FIRST_SIZE[0], room.width()), min(FIRST_SIZE[1], room.height() - 30))
        self.tabs.setCurrentIndex(self.preferences.get("tab", 0, range(len(self.pages))))

    def _apply_look(self) -> None:
        apply_look(
            self,
            self.preferences.choice("theme", Theme.SYSTEM),
            self.preferences.get("zoom", 100, ZOOMS),
        )
