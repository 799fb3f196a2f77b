"""Arranging widgets, with the same spacing everywhere."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QWidget,
)

GAP, PADDING = 8, 12
STRETCH = None
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def row(*items: Item, gap: int = GAP) -> QBoxLayout:
    """Side by side. An item may come with its stretch; STRETCH is empty room."""
    return _box(QBoxLayout.Direction.LeftToRight, items, gap)


def column(*items: Item, gap: int = GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap)


def _box(direction: QBoxLayout.Direction, items: Iterable[Item], gap: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for entry in items:
        item, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def form() -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(GAP)
    layout.setVerticalSpacing(6)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def card(layout: QLayout) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "card")
    layout.setContentsMargins(PADDING, PADDING - 2, PADDING, PADDING - 2)
    frame.setLayout(layout)
    return frame


def rule() -> QFrame:
    line = QFrame()
    line.setProperty("role", "rule")
    line.setFixedHeight(1)
    return line


class Splitter(QSplitter):
    def __init__(self, *parts: tuple[QWidget, int], upright: bool = False) -> None:
        """Each part comes with its share of the room."""
        direction = Qt.Orientation.Vertical if upright else Qt.Orientation.Horizontal
        super().__init__(direction, childrenCollapsible=False, handleWidth=GAP)
        for widget, _ in parts:
            self.addWidget(widget)
        self.setSizes([100 * share + 1 for _, share in parts])

    def sizeHint(self) -> QSize:
        """The page would otherwise scroll as soon as it had less room than it likes."""
        return self.minimumSizeHint()


def cards(*parts: tuple[QLayout, int]) -> Splitter:
    """With very large text each scrolls within its share, so that none pushes another away."""
    scrolled = (Scrolled(holder(layout), sideways=True) for layout, _ in parts)
    shares = (share for _, share in parts)
    return Splitter(*zip((card(column(each)) for each in scrolled), shares, strict=True))


class Wrapping(QWidget):
    """Two parts on one line, or on two where they do not fit."""

    def __init__(self, first: QLayout, second: QLayout, gap: int = GAP) -> None:
        super().__init__()
        self._parts, self._layout = (first, second), row(first, (second, 1), gap=gap)
        self._layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self._layout.setAlignment(first, Qt.AlignmentFlag.AlignLeft)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            needed = sum(part.sizeHint().width() for part in self._parts) + self._layout.spacing()
            across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
            self._layout.setDirection(across if needed <= self.width() else down)
        return super().event(event)


class Scrolled(QScrollArea):
    """Scrolls up and down when it must; sideways only if `sideways`."""

    def __init__(self, content: QWidget, sideways: bool = False, snug: bool = False) -> None:
        """A snug area is never taller than its content."""
        super().__init__()
        self._content, self._sideways, self._snug = content, sideways, snug
        self._hints: object = None
        if snug:
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        content.setProperty("role", "scrolled")
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)
        if not sideways:
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            # Only on a real change: a new layout higher up repaints the whole window.
            hints = self.minimumSizeHint(), self.sizeHint() if self._snug else None
            if hints != self._hints:
                self._hints = hints
                self.updateGeometry()
        return super().event(event)

    def sizeHint(self) -> QSize:
        if not self._snug:
            return self.minimumSizeHint()
        size = self._content.sizeHint()
        if self._content.hasHeightForWidth():
            size.setHeight(self._content.heightForWidth(self.width()))
        return size

    def minimumSizeHint(self) -> QSize:
        size = super().minimumSizeHint()
        if not self._sideways:
            # Short content is shown whole; for long content a few lines will do.
            whole, line = self._content.minimumSizeHint().height(), self.fontMetrics().height()
            size.setHeight(whole if self._snug and whole <= 10 * line else 6 * line)
            size.setWidth(self._content.minimumSizeHint().width() + PADDING)
        return size
