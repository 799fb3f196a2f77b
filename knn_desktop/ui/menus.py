"""The menu bar."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from knn_desktop.messages import tr
from knn_desktop.ui.language import Language
from knn_desktop.ui.table.your_data_tab import example_tables
from knn_desktop.ui.theme import Theme
from knn_desktop.ui.widgets import literal
from knn_desktop.workspace.dataset import Source

if TYPE_CHECKING:
    from knn_desktop.ui.window import Window

Choice = TypeVar("Choice")
Key = QKeySequence.StandardKey


def fill_menu_bar(window: "Window") -> None:
    bar, digits = window.menuBar(), window.digits
    _fill_file_menu(bar.addMenu(tr("&File")), window)

    edit = bar.addMenu(tr("&Edit"))
    _add(edit, tr("&Undo"), window.undo, Key.Undo)
    _add(edit, tr("&Paste a table or picture"), window.paste, Key.Paste)
    _only_with_digits(window, _add(edit, tr("&Clear the grid"), digits.grid.clear, "Ctrl+L"))

    view = bar.addMenu(tr("&View"))
    for place in range(window.tabs.count()):
        _add(
            view,
            window.tabs.tabText(place),
            partial(window.tabs.setCurrentIndex, place),
            f"Ctrl+{place + 1}",
        )
    view.addSeparator()
    _add(view, tr("&Larger text"), partial(window.zoom_by, 1), Key.ZoomIn, "Ctrl+=")
    _add(view, tr("&Smaller text"), partial(window.zoom_by, -1), Key.ZoomOut)
    _add(view, tr("&Normal text"), partial(window.zoom_by, 0), "Ctrl+0")
    _add(view, tr("&Full screen"), window.toggle_full_screen, Key.FullScreen, "F11")
    view.addSeparator()
    themes = {
        Theme.SYSTEM: tr("Follow the system"),
        Theme.LIGHT: tr("Light"),
        Theme.DARK: tr("Dark"),
    }
    _offer(
        view.addMenu(tr("&Theme")),
        themes,
        window.preferences.choice("theme", Theme.SYSTEM),
        window.set_theme,
    )
    # Each language is named in itself, so that anyone can find the way back.
    languages = {
        Language.SYSTEM: tr("Follow the system"),
        Language.ENGLISH: "English",
        Language.CHINESE: "简体中文",
    }
    language = window.preferences.choice("language", Language.SYSTEM)
    _offer(view.addMenu(tr("Lan&guage")), languages, language, window.set_language)

    test = bar.addMenu(tr("&Test"))
    _add(test, tr("&Run this tab’s test"), window.run_test, "Ctrl+R")
    _add(test, tr("Run the &book’s tests"), window.run_book_tests, "Ctrl+B")

    _add(
        bar.addMenu(tr("&Help")), tr("kNN Desktop &Help"), window.show_help, Key.HelpContents, "F1"
    )


def _fill_file_menu(menu: QMenu, window: "Window") -> None:
    _add(menu, tr("&Open…"), window.ask_for_file, Key.Open)
    recent, examples = menu.addMenu(tr("Open &recent")), menu.addMenu(tr("Open an &example"))

    def list_sources(submenu: QMenu, sources: list[tuple[str, str]]) -> None:
        submenu.clear()
        for title, location in sources:
            _add(submenu, literal(title), partial(window.arrivals.open, Source(location)))
        submenu.setEnabled(bool(sources))

    def refresh() -> None:
        paths = map(Path, window.preferences.recent_files())
        list_sources(recent, [(f"{path.name}  ({path.parent})", str(path)) for path in paths])
        list_sources(examples, [(each.title, each.name) for each in example_tables()])

    menu.aboutToShow.connect(refresh)
    window.digits.offer_opening(menu.addMenu(tr("Open &images as examples")), window.arrivals.open)
    menu.addSeparator()
    _only_with_digits(
        window, _add(menu, tr("&Save the drawing…"), window.digits.easel.save, Key.Save)
    )
    menu.addSeparator()
    _add(menu, tr("&Quit"), window.close, Key.Quit, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)


def _only_with_digits(window: "Window", action: QAction) -> None:
    action.setEnabled(False)
    window.tabs.currentChanged.connect(
        lambda place: action.setEnabled(window.pages[place] is window.digits)
    )


def _add(menu: QMenu, text: str, act: Callable[[], object], *keys: Key | str) -> QAction:
    action = menu.addAction(text)
    action.triggered.connect(lambda: act())
    sequences = [
        s
        for key in keys
        for s in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
    ]
    # A shortcut that is listed twice counts as ambiguous, and never fires.
    action.setShortcuts(list({sequence.toString(): sequence for sequence in sequences}.values()))
    return action


def _offer(
    menu: QMenu, names: Mapping[Choice, str], current: Choice, choose: Callable[[Choice], object]
) -> None:
    group = QActionGroup(menu)
    for choice, name in names.items():
        action = group.addAction(_add(menu, name, partial(choose, choice)))
        action.setCheckable(True)
        action.setChecked(choice == current)
