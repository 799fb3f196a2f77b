"""Fitting text and widgets into the room that there is."""

from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtWidgets import QBoxLayout, QWidget

from knn_desktop.ui.widgets.controls import literal

_TRIAL_PIXELS = 100


def short_name(text: str, letters: int = 24) -> str:
    """For a button or a menu."""
    text = " ".join(text.split())
    return literal(text if len(text) <= letters else text[: letters - 1] + "…")


def fitting_pixels(widget: QWidget, text: str, width: int, height: int) -> int:
    """The size of the largest bold type in which the text fits."""
    font = QFont(widget.font())
    font.setPixelSize(_TRIAL_PIXELS)
    font.setBold(True)
    size = QFontMetricsF(font).size(0, text or "0")
    return int(_TRIAL_PIXELS * min(width / max(size.width(), 1), height / size.height()))


def set_sheet(widget: QWidget, sheet: str) -> None:
    """Setting a style sheet is slow even when it is the same."""
    if widget.styleSheet() != sheet:
        widget.setStyleSheet(sheet)


def share_out(layout: QBoxLayout, side_by_side: bool, *shares: int) -> None:
    direction = QBoxLayout.Direction
    layout.setDirection(direction.LeftToRight if side_by_side else direction.TopToBottom)
    for place, share in enumerate(shares):
        layout.setStretch(place, max(share, 0))
