"""The main window: the tabs, and what they share."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QTabWidget

from knn_desktop.messages import tr
from knn_desktop.ui.dating.tab import DatingTab
from knn_desktop.ui.digits.tab import DigitsTab
from knn_desktop.ui.playground.tab import PlaygroundTab
from knn_desktop.ui.shell.book_banner import BookBanner
from knn_desktop.ui.shell.book_tests import BookTests
from knn_desktop.ui.shell.drops import Drops
from knn_desktop.ui.shell.help import help_dialog
from knn_desktop.ui.shell.language import Language, in_effect
from knn_desktop.ui.shell.note import NoteBar
from knn_desktop.ui.shell.notice import NoticeBar
from knn_desktop.ui.shell.present import Present
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import button, named, quietly
from knn_desktop.ui.widgets.layouts import GAP, Scrolled, column, holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.preferences import Preferences
from knn_desktop.ui.widgets.theme import ZOOMS, Theme, apply_look
from knn_desktop.ui.your_data.tab import YourDataTab
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.lesson import chapter_start
from knn_desktop.workspace.saved_work import SUFFIX
from knn_desktop.workspace.workspace import Workspace

FIRST_SIZE, _LEAST_SIZE = (1360, 820), (640, 400)


class Window(QMainWindow):
    language_chosen = Signal()

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.setWindowTitle("kNN Desktop")
        self.setAcceptDrops(True)
        self.setMinimumSize(*_LEAST_SIZE)
        self.workspace, self.preferences = workspace, preferences
        self.book_tests: BookTests | None = None
        self._help: QDialog | None = None
        self.dating, self.digits = DatingTab(workspace.dating), DigitsTab(workspace.digits)
        self.your_data = YourDataTab(workspace, self.save_work)
        self.playground = PlaygroundTab(workspace)
        pages = {
            tr("Dating"): self.dating,
            tr("Digits"): self.digits,
            tr("Your data"): self.your_data,
            tr("Playground"): self.playground,
        }
        self.tabs = named(QTabWidget(), tr("Pages"), "tabs")
        named(self.tabs.tabBar(), tr("Pages"), "pages")
        for title, page in pages.items():
            # With very large text on a small screen a page scrolls, and nothing is cut off.
            self.tabs.addTab(Scrolled(page, sideways=True), title)
        self.banner, self.note = BookBanner(workspace), NoteBar(workspace)
        self.invitation = button(tr("New here? Follow the chapter"), self.follow_chapter, "link")
        self.invitation.setHidden(bool(preferences.get("geometry", "")))
        corner = row(self.invitation, self.banner)
        corner.setContentsMargins(0, 0, 0, 6)
        self.tabs.setCornerWidget(holder(corner))
        self.content = Panel(workspace.shared)
        layout = column((self.tabs, 1), self.note, gap=0)
        layout.setContentsMargins(GAP, 2, GAP, GAP)
        self.content.setLayout(layout)
        self.setCentralWidget(self.content)
        self.notice = NoticeBar(workspace.shared, self.content)
        self.drops = Drops(self, workspace, self.digits, self.your_data)

        self.tabs.currentChanged.connect(lambda place: workspace.turn_to(workspace.tabs[place]))
        self.content.watch(lambda: workspace.current, self._turn_to)
        self.content.watch(lambda: workspace.last_file, self._list_as_recent)
        self.content.watch(lambda: workspace.shared.notice, self._show_notice)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply_look)

    def restore(self) -> None:
        """Call last, because under a style sheet each nesting of a widget restyles all it holds."""
        self.apply_look()
        geometry = self.preferences.get("geometry", "").encode(errors="replace")
        if not self.restoreGeometry(QByteArray.fromBase64(geometry)):
            room = self.screen().availableSize()
            self.resize(min(FIRST_SIZE[0], room.width()), min(FIRST_SIZE[1], room.height() - 30))
        self._turn_to(self.workspace.current)
        first = {0: self.dating.form.fields[0], 1: self.digits.grid}
        first.get(self.tabs.currentIndex(), self.tabs).setFocus()

    def ask_for_file(self) -> None:
        kinds = dialogs.drawing_filter if self.digits.isVisible() else dialogs.table_filter
        if path := dialogs.ask_file(self, tr("Open"), kinds(saved_work=True)):
            self.workspace.open(Source(str(path)))

    def save_work(self) -> None:
        source = self.workspace.current.state.source
        name = Path(source.location).stem if source and source.location else tr("My work")
        if path := dialogs.ask_new_file(
            self, name + SUFFIX, tr("Save the work, with its data in it")
        ):
            self.workspace.save(path)

    def paste(self) -> None:
        if content := QGuiApplication.clipboard().mimeData():
            self.drops.take(content)

    def run_book_tests(self) -> None:
        self.book_tests = self.book_tests or BookTests(self, self.workspace)
        self.workspace.run_book_tests()
        self.book_tests.show()
        self.book_tests.raise_()

    def follow_chapter(self) -> None:
        self.invitation.hide()
        self.workspace.open(Source(str(self._chapter_start())))

    def reopen_chapter_step(self) -> None:
        """After a change of language, since each language has its own files."""
        lesson, folder = self.workspace.lesson, self._chapter_start().parent
        if lesson and (step := lesson.steps[lesson.place]).is_relative_to(folder.parent):
            self.workspace.open(Source(str(folder / step.name)))

    def present(self) -> None:
        if self.workspace.current.data.last or not self.your_data.isVisible():
            theme = self.preferences.choice("theme", Theme.SYSTEM)
            Present(self, self.workspace, theme).showFullScreen()

    def show_help(self) -> None:
        self._help = self._help or help_dialog(self)
        self._help.show()
        self._help.raise_()

    def zoom_by(self, steps: int) -> None:
        """No steps goes back to the normal size."""
        place = ZOOMS.index(self.preferences.get("zoom", 100, ZOOMS)) + steps
        self.preferences.put("zoom", ZOOMS[min(max(place, 0), len(ZOOMS) - 1)] if steps else 100)
        self.apply_look()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def set_theme(self, theme: Theme) -> None:
        self.preferences.put("theme", theme)
        self.apply_look()

    def set_language(self, language: Language) -> None:
        self.preferences.put("language", language)
        self.remember()
        self.language_chosen.emit()

    def apply_look(self) -> None:
        theme = self.preferences.choice("theme", Theme.SYSTEM)
        apply_look(self, theme, self.preferences.get("zoom", 100, ZOOMS))
        self.workspace.shared.notify()
        self.ensurePolished()
        self._fit_corner()

    def remember(self) -> None:
        self.preferences.put("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.preferences.flush()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        content = event.mimeData()
        if content.hasUrls() or content.hasImage() or "\n" in content.text():
            # Only ever a copy: agreeing to a move would tell the file manager to delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.drops.take(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_corner()
        self._place_notice()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.remember()
        self.workspace.store()
        for dialog in [*self.findChildren(QDialog), *self.findChildren(Present)]:
            dialog.close()

    def _chapter_start(self) -> Path:
        return chapter_start(in_effect(self.preferences.choice("language", Language.SYSTEM)))

    def _turn_to(self, tab: Controller[Any, Any]) -> None:
        place = self.workspace.tabs.index(tab)
        quietly(self.tabs.setCurrentIndex, self.tabs)(place)
        self.preferences.put("tab", place)

    def _list_as_recent(self, path: Path | None) -> None:
        if path:
            self.preferences.add_recent_file(str(path))

    def _show_notice(self, notice: Any) -> None:
        self.notice.show_notice(notice)
        self._place_notice()

    def _fit_corner(self) -> None:
        """The tabs come first. All that the corner offers is in the menus too."""
        room = self.width() - self.tabs.tabBar().sizeHint().width() - 2 * GAP
        corner = self.tabs.cornerWidget()
        corner.setVisible(room > 40 * self.fontMetrics().height())

    def _place_notice(self) -> None:
        self.notice.float_beside(self.tabs.tabBar().sizeHint().width() + GAP)
