"""Labels, buttons and choosers that keep one style, and users' text plain."""

import html
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QMenu,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QTabWidget,
    QWidget,
)

from knn_desktop.ui.widgets.layouts import PADDING

Widget = TypeVar("Widget", bound=QWidget)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    if wrap:
        # One very long word of the user's must not widen the window.
        widget.setMinimumWidth(1)
    return widget


def say(widget: QLabel, text: str) -> None:
    """Set a label's text, and hide the label while it has none."""
    widget.setText(text)
    widget.setVisible(bool(text))


class Elided(QLabel):
    """One line that ends in … where it does not fit, with all of it as the tooltip."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        size = super().minimumSizeHint()
        return QSize(min(size.width(), 3 * size.height()), size.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() + 1
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


def line_height(metrics: QFontMetrics) -> int:
    """Room for a line in any script: the font that stands in for Chinese is the taller one."""
    return max(metrics.height(), metrics.size(0, "生g").height())


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so it always gets HTML, escaped."""
    return f"<qt>{html.escape(text)}</qt>".replace("\n", "<br>") if text else ""


def literal(text: str) -> str:
    """For menus, buttons and tabs, where a lone & marks the shortcut."""
    return text.replace("&", "&&")


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet looks at."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def named(widget: Widget, accessible_name: str, object_name: str = "") -> Widget:
    widget.setAccessibleName(accessible_name)
    widget.setObjectName(object_name)
    return widget


def button(text: str, action: Callable[[], object], role: str = "", name: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setObjectName(name)
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: action())
    return widget


def menu_button(text: str, entries: Iterable[tuple[str, Callable[[], object]]] = ()) -> QPushButton:
    widget = QPushButton(text)
    widget.setProperty("opensMenu", True)
    menu = QMenu(widget)
    for title, action in entries:
        menu.addAction(title, action)
    widget.setMenu(menu)
    return widget


def tab_widget(name: str, pages: dict[str, QWidget]) -> QTabWidget:
    tabs = named(QTabWidget(), name)
    tabs.tabBar().setAccessibleName(name)
    tabs.setUsesScrollButtons(True)
    tabs.setElideMode(Qt.TextElideMode.ElideNone)
    for title, page in pages.items():
        tabs.addTab(page, title)
    return tabs


class Chooser(QComboBox):
    """A combo box of Python values, which Qt would otherwise turn into plain strings."""

    def __init__(
        self, name: str, choices: Iterable[tuple[str, Any]] = (), letters: int = 8
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.setMaxVisibleItems(15)
        self.values: list[Any] = []
        self.offer(choices)

    def offer(self, choices: Iterable[tuple[str, Any]]) -> None:
        pairs = list(choices)
        self.values = [value for _, value in pairs]
        with QSignalBlocker(self):
            self.clear()
            self.addItems([text for text, _ in pairs])

    def minimumSizeHint(self) -> QSize:
        size = super().minimumSizeHint()
        return QSize(min(size.width(), 5 * self.fontMetrics().height()), size.height())

    def value(self) -> Any:
        return self.values[self.currentIndex()]

    def show_value(self, value: Any) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self.values.index(value) if value in self.values else -1)

    def on_choice(self, action: Callable[[Any], object]) -> None:
        self.currentIndexChanged.connect(lambda place: place >= 0 and action(self.values[place]))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Ends a long choice in …, where Qt would cut it off."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        room = self.width() - 32
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 2 * PADDING, 600))
        super().showPopup()


class ProgressBar(QProgressBar):
    STEPS = 1_000

    def __init__(self, name: str, object_name: str = "") -> None:
        super().__init__()
        named(self, name, object_name)
        self.setRange(0, self.STEPS)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_share(self, done: float | None) -> None:
        if done is None:
            self.reset()
        else:
            self.setValue(round(done * self.STEPS))


def keeps_room(widget: Widget) -> Widget:
    """So that nothing moves when it is hidden or shown."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)
    return widget


def quietly(setter: Callable[[Any], object], owner: QObject) -> Callable[[Any], None]:
    """`setter`, without the signal that would pass for the user's own change."""

    def show(value: Any) -> None:
        with QSignalBlocker(owner):
            setter(value)

    return show


def delayed(parent: QObject, milliseconds: int, action: Callable[[], object]) -> QTimer:
    """A timer that acts once, that long after it was last started."""
    timer = QTimer(parent, singleShot=True, interval=milliseconds)
    timer.timeout.connect(action)
    return timer
