"""The one control that chooses between digits and the user's sets of symbols."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from knn_desktop.messages import tr
from knn_desktop.ui.digits.room import short_name
from knn_desktop.ui.widgets.controls import menu_button, named
from knn_desktop.ui.widgets.layouts import row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.digits_state import OPENED
from knn_desktop.workspace.digits_teaching import Listing

_DELETED_OFFERED = 5


class SetMenu(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.button = named(
            menu_button(""), tr("Digits, or a set of your own symbols"), "symbolSet"
        )
        self.button.setToolTip(self.button.accessibleName())
        self.name = named(QLineEdit(), tr("Name of the new set"), "symbolSetName")
        self.name.setPlaceholderText(tr("Name it, then press Enter"))
        self.name.hide()
        self.setLayout(row(self.button, self.name))
        self.name.returnPressed.connect(self._create)
        self.button.menu().aboutToShow.connect(self._offer)
        self.watch(self._title, self._show)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._ask_name(False)
        else:
            super().keyPressEvent(event)

    def _title(self) -> str:
        state, opened = self._controller.state, self._controller.sets[OPENED].current
        return state.symbol_set or (opened.title if opened and state.sets == (OPENED,) else "")

    def _show(self, title: str) -> None:
        self.button.setText(short_name(title, 16) or tr("Digits 0–9"))
        self._ask_name(False)

    def _offer(self) -> None:
        state, teaching, menu = (
            self._controller.state,
            self._controller.teaching,
            self.button.menu(),
        )

        def offer(title: str, use: Callable[[], object], is_used: bool) -> None:
            action = menu.addAction(short_name(title, 40), use)
            action.setCheckable(True)
            action.setChecked(is_used)

        menu.clear()
        offer(tr("Digits 0–9"), teaching.use_digits, not self._title())
        if opened := self._controller.sets[OPENED].current:
            offer(opened.title, teaching.use_opened, state.sets == (OPENED,))
        names, deleted = teaching.listing.last or Listing()
        for name in names:
            offer(name, partial(teaching.use_symbols, name), name == state.symbol_set)
        menu.addSeparator()
        menu.addAction(tr("New set of symbols…"), partial(self._ask_name, True))
        if name := short_name(state.symbol_set):
            menu.addAction(tr("Delete “{name}”").format(name=name), teaching.delete)
        for each in deleted[:_DELETED_OFFERED]:
            text = tr("Bring back “{name}”").format(name=short_name(each.name))
            menu.addAction(text, partial(teaching.restore, each.name, each.folder))

    def _ask_name(self, asking: bool) -> None:
        self.button.setVisible(not asking)
        self.name.setVisible(asking)
        if asking:
            text = self.name.placeholderText()
            self.name.setMinimumWidth(self.fontMetrics().horizontalAdvance(text) + 24)
            self.name.clear()
            self.name.setFocus()

    def _create(self) -> None:
        """The field stays until the set is there, so that a refused name can be changed."""
        if self.name.text().strip():
            self._controller.teaching.create(self.name.text())
        else:
            self._ask_name(False)
