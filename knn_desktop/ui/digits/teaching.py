"""Saying what the drawing is: a digit, or any label in a set of symbols."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from knn_desktop.core.bitmaps import pack
from knn_desktop.messages import tr
from knn_desktop.ui.widgets.controls import Elided, button, named
from knn_desktop.ui.widgets.layouts import column, holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.digits_state import BLANK_DRAWING, GRID

DIGITS = "0123456789"


class TeachingPanel(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self._heading = Elided()
        keys = [
            named(
                button(d, partial(self._teach, d), "key"),
                tr("It’s a {digit}").format(digit=d),
                f"teach{d}",
            )
            for d in DIGITS
        ]
        self.label = named(QLineEdit(), tr("Label"), "symbolLabel")
        self.label.setPlaceholderText(tr("Its label, such as A or +"))
        self.teach = button(tr("Teach"), self.teach_label, "primary", "teachSymbol")
        self._keys, self._typed = (
            holder(row(*keys, gap=2)),
            holder(row((self.label, 1), self.teach)),
        )
        self.setLayout(column(self._heading, self._keys, self._typed, gap=4))
        self.label.textEdited.connect(lambda text: controller.look(label=text))
        self.label.returnPressed.connect(self.teach_label)
        self.watch(lambda: controller.view("label", ""), self._show_label)
        self.watch(self._kind, lambda shown: self._show_kind(*shown))
        self.watch(lambda: controller.state.drawing != BLANK_DRAWING, self._keys.setEnabled)
        self.watch(self._can_teach_label, self.teach.setEnabled)

    def teach_label(self) -> None:
        if self._can_teach_label():
            self._teach(self._controller.view("label", ""))

    def _can_teach_label(self) -> bool:
        state, text = self._controller.state, self._controller.view("label", "")
        return bool(state.symbol_set and text.strip() and state.drawing != BLANK_DRAWING)

    def _kind(self) -> tuple[str, bool]:
        """The set of symbols, or else whether the examples have digits among them."""
        name, data = self._controller.state.symbol_set, self._controller.data.last
        knows_digits = data is None or not set(DIGITS).isdisjoint(data.examples.classes)
        return name, not name and knows_digits

    def _show_kind(self, symbols: str, for_digits: bool) -> None:
        self._heading.setText(
            tr("Teach it. It’s a…") if symbols else tr("Wrong? Teach it. It’s a…")
        )
        self._heading.setVisible(bool(symbols) or for_digits)
        self._keys.setVisible(for_digits)
        self._typed.setVisible(bool(symbols))
        taught = self._controller.teaching.taught
        if symbols and not (taught and taught.examples):
            self.label.setFocus()

    def _show_label(self, text: str) -> None:
        if text != self.label.text():
            self.label.setText(text)

    def _teach(self, label: str) -> None:
        controller = self._controller
        # Symbols are taught many in a row, so the grid is made ready for the next.
        then_clear = bool(controller.state.symbol_set) and controller.writings.surface == GRID
        controller.teaching.teach(pack(controller.cells)[0], label, then_clear)
