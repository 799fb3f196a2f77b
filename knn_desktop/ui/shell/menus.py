"""The menu bar."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from knn_desktop.messages import tr
from knn_desktop.storage.named import named_sets
from knn_desktop.ui.digits.examples import offer_opening
from knn_desktop.ui.shell import present
from knn_desktop.ui.shell.language import Language
from knn_desktop.ui.shell.window import Window
from knn_desktop.ui.widgets.controls import literal
from knn_desktop.ui.widgets.theme import Theme
from knn_desktop.workspace.dataset import Source

Choice = TypeVar("Choice")
Key = QKeySequence.StandardKey


def fill_menu_bar(window: Window) -> None:
    bar, workspace = window.menuBar(), window.workspace
    _fill_file_menu(bar.addMenu(tr("&File")), window)

    edit = bar.addMenu(tr("&Edit"))
    _add(edit, tr("&Undo"), lambda: workspace.current.undo(), Key.Undo)
    _add(edit, tr("&Paste a table or picture"), window.paste, Key.Paste)
    _only_with_digits(window, _add(edit, tr("&Clear the grid"), workspace.digits.clear, "Ctrl+L"))
    _add(edit, tr("&Note on this work"), window.note.edit)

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
    _add(view, tr("&Present"), window.present, present.KEY)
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
    _add(test, tr("&Run this tab’s test"), lambda: workspace.current.run_test(), "Ctrl+R")
    _add(test, tr("Run the &book’s tests"), window.run_book_tests, "Ctrl+B")
    test.addSeparator()
    for link in (window.banner.download, window.banner.have_files):
        action = _add(test, link.text(), link.click)
        window.content.watch(lambda: not workspace.has_book, action.setVisible)

    helping = bar.addMenu(tr("&Help"))
    _add(helping, tr("kNN Desktop &Help"), window.show_help, Key.HelpContents, "F1")
    _add(helping, tr("&Follow the chapter"), window.follow_chapter)


def _fill_file_menu(menu: QMenu, window: Window) -> None:
    _add(menu, tr("&Open…"), window.ask_for_file, Key.Open)
    recent, unsaved = menu.addMenu(tr("Open &recent")), menu.addMenu(tr("&Bring back unsaved work"))
    examples, session = menu.addMenu(tr("Open an &example")), window.workspace.shared.session

    def list_sources(submenu: QMenu, sources: list[tuple[str, str]]) -> None:
        submenu.clear()
        for title, location in sources:
            _add(submenu, literal(title), partial(window.workspace.open, Source(location)))
        submenu.setEnabled(bool(sources))

    def refresh() -> None:
        paths = map(Path, window.preferences.recent_files())
        files = [(f"{path.name}  ({path.parent})", str(path)) for path in paths]
        list_sources(recent, files)
        list_sources(unsaved, [(_unsaved_title(window, p), str(p)) for p in session.earlier()])
        tables = (each for each in named_sets() if not each.is_images and each.available)
        list_sources(examples, [(str(each.title), each.name) for each in tables])

    menu.aboutToShow.connect(refresh)
    offer_opening(menu.addMenu(tr("Open &images as examples")), window.workspace.open)
    menu.addSeparator()
    save = _add(menu, tr("&Save…"), window.save_work)
    drawing = _add(menu, tr("Save the &drawing…"), window.digits.drawing.save)
    _only_with_digits(window, drawing)

    def share_keys(on_digits: bool) -> None:
        """On Digits, Ctrl+S saves the drawing."""
        usual, shifted = QKeySequence(Key.Save), QKeySequence("Ctrl+Shift+S")
        drawing.setShortcuts([usual] * on_digits)
        save.setShortcuts([usual] * (not on_digits) + [shifted])

    window.content.watch(partial(_is_on_digits, window), share_keys)
    menu.addSeparator()
    _add(menu, tr("&Quit"), window.close, Key.Quit, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)


def _unsaved_title(window: Window, path: Path) -> str:
    tab, _, nanoseconds = path.stem.partition("-")
    names = [each.state.tab for each in window.workspace.tabs]
    title = window.tabs.tabText(names.index(tab)) if tab in names else tab
    when = QDateTime.fromSecsSinceEpoch(
        int(nanoseconds[:-9]) if nanoseconds[:-9].isdecimal() else 0
    )
    return f"{title}, {QLocale().toString(when, QLocale.FormatType.ShortFormat)}"


def _is_on_digits(window: Window) -> bool:
    return window.workspace.current is window.workspace.digits


def _only_with_digits(window: Window, action: QAction) -> None:
    window.content.watch(partial(_is_on_digits, window), action.setEnabled)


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
