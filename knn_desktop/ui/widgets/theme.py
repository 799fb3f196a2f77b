"""Colours and type sizes. Widgets that paint themselves ask `colours()` when they do."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict, dataclass
from enum import StrEnum
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from knn_desktop.storage.locations import shipped

ZOOMS = (80, 90, 100, 115, 130, 150, 175, 200, 250)
_SMALLEST_BODY_POINTS = 10


class Theme(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


@dataclass(frozen=True)
class Colours:
    window: str
    card: str
    line: str
    outline: str
    text: str
    muted: str
    disabled: str
    accent: str
    primary: str
    selection: str
    progress: str
    warning: str
    warning_ground: str


LIGHT = Colours(
    window="#f0f2f5",
    card="#ffffff",
    line="#dfe3e9",
    outline="#b9c1cc",
    text="#1c2430",
    muted="#556070",
    disabled="#8f98a5",
    accent="#1f58b5",
    primary="#2560c2",
    selection="#e1ebfa",
    progress="#b5cdf3",
    warning="#92400e",
    warning_ground="#fdf1dc",
)
DARK = Colours(
    window="#15181d",
    card="#20252c",
    line="#323943",
    outline="#4d5765",
    text="#e8ecf1",
    muted="#a5afbc",
    disabled="#6c7684",
    accent="#8ab8ff",
    primary="#2f6bd0",
    selection="#263851",
    progress="#2f5288",
    warning="#f6c177",
    warning_ground="#40331c",
)


_on_paper = ContextVar("on_paper", default=False)


def colours() -> Colours:
    dark = QGuiApplication.palette().window().color().lightness() < 128
    return DARK if dark and not _on_paper.get() else LIGHT


@contextmanager
def on_paper() -> Iterator[None]:
    """What is painted meanwhile is light, as a picture for a document should be."""
    token = _on_paper.set(True)
    try:
        yield
    finally:
        _on_paper.reset(token)


def blend(ground: str, colour: str | QColor, amount: float) -> QColor:
    below, above = QColor(ground), QColor(colour)
    return QColor.fromRgbF(
        below.redF() + (above.redF() - below.redF()) * amount,
        below.greenF() + (above.greenF() - below.greenF()) * amount,
        below.blueF() + (above.blueF() - below.blueF()) * amount,
    )


def apply_look(window: QWidget, theme: Theme, zoom: int) -> None:
    """Qt's own colour schemes do nothing on bare X11, so the palette is always ours."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    scheme = DARK if theme is Theme.DARK or (theme is Theme.SYSTEM and system_is_dark) else LIGHT
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    body = max(font.pointSizeF(), _SMALLEST_BODY_POINTS) * zoom / 100
    sizes = {
        "body": 1,
        "small": 0.9,
        "tab": 1.15,
        "title": 1.35,
        "headline": 1.7,
        "answer": 2.4,
        "digit": 5,
        "long_answer": 1.6,
    }
    sheet = Template(shipped("resources/window.qss").read_text("utf-8")).substitute(
        asdict(scheme),
        icons=shipped("resources/icons").as_posix(),
        **{f"{name}_size": f"{body * factor:.1f}" for name, factor in sizes.items()},
    )
    if sheet != window.styleSheet():
        # Replacing one sheet by another is several times slower than starting from none.
        window.setStyleSheet("")
        application.setPalette(_palette(scheme))
        # On the window alone, so that panels are quick to build before they join it.
        window.setStyleSheet(sheet)


def _palette(scheme: Colours) -> QPalette:
    palette, role = QPalette(QColor(scheme.card), QColor(scheme.window)), QPalette.ColorRole
    lettering = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for roles, colour in (
        (lettering, scheme.text),
        ((role.Base, role.Button, role.ToolTipBase), scheme.card),
        ((role.AlternateBase,), scheme.window),
        ((role.PlaceholderText,), scheme.muted),
        ((role.Highlight, role.Accent), scheme.primary),
        ((role.HighlightedText,), "#ffffff"),
        ((role.Link,), scheme.accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in lettering:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(scheme.disabled))
    return palette
