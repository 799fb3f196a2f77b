"""One input for one column."""

import re

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit, QWidget

from knn_desktop.messages import number, tr
from knn_desktop.readers.tables.features import UNSEEN, Feature, shown_value
from knn_desktop.ui.widgets.typed_numbers import typed_number
from knn_desktop.workspace.state import Cell

LISTED_CATEGORIES = 500
# A number with a mark in it, at the start of the text.
_FIGURES = re.compile(r"^\s*[-+−]?\d*[.,][\d.,]*")


def _with_decimal_point(figures: re.Match[str]) -> str:
    value = typed_number(figures[0])
    return figures[0] if value is None else repr(value)


class _WheelGuard(QObject):
    """Scrolling the form must not change the field that passes under the pointer."""

    def __init__(self, field: QWidget) -> None:
        super().__init__(field)
        field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        field.installEventFilter(self)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and not field.property("focus"):
            event.ignore()
            return True
        return False


class SpinField(QDoubleSpinBox):
    edited = Signal()

    def __init__(self, step: float) -> None:
        super().__init__(decimals=9, minimum=-1e12, maximum=1e12, singleStep=step)
        _WheelGuard(self)
        # The value does not change while the text is empty, and comes back when the focus leaves.
        for signal in (self.valueChanged, self.lineEdit().textEdited, self.editingFinished):
            signal.connect(self.edited)

    def read(self) -> Cell:
        return typed_number(self.text())

    def write(self, cell: Cell) -> None:
        with QSignalBlocker(self):
            if isinstance(cell, float):
                self.setValue(cell)
            else:
                self.clear()

    def textFromValue(self, value: float) -> str:
        return number(value + 0.0, ".15g")

    def valueFromText(self, text: str) -> float:
        return typed_number(text) or 0.0

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        value = typed_number(text)
        if value is not None and abs(value) <= self.maximum():
            return QValidator.State.Acceptable, text, position
        unfinished = re.fullmatch(r"[-+−\d\s.,。'’]*", text)
        state = QValidator.State.Intermediate if unfinished else QValidator.State.Invalid
        return state, text, position

    def fixup(self, text: str) -> str:
        """Qt's own would drop the marks of an unfinished number, and so change it."""
        return text

    def minimumSizeHint(self) -> QSize:
        return QSize(4 * self.fontMetrics().height(), super().minimumSizeHint().height())

    sizeHint = minimumSizeHint


class TextField(QLineEdit):
    """A number, a date or a time, which may be left blank."""

    edited = Signal()

    def __init__(self, feature: Feature) -> None:
        super().__init__(placeholderText=tr("missing"))
        self._feature = feature
        self.textEdited.connect(self.edited)

    def read(self) -> Cell:
        """The locale's marks are ours to read; units, dates and times are the column's."""
        feature, text = self._feature, self.text()
        if feature.is_date:
            return text
        if not feature.unit and (value := typed_number(text)) is not None:
            return value
        return _FIGURES.sub(_with_decimal_point, text)

    def write(self, cell: Cell) -> None:
        self.setText(shown_value(self._feature, cell, 15) if isinstance(cell, float) else cell)
        self.setCursorPosition(0)


class CategoryField(QComboBox):
    edited = Signal()

    def __init__(self, feature: Feature) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.addItems((feature.categories or ())[:LISTED_CATEGORIES])
        # Completion ignores case, and would turn a typed "aa" into the category "AA".
        self.setCompleter(None)  # type: ignore[arg-type]
        # In a column of ticks, a blank is a category.
        if (editor := self.lineEdit()) and "" not in (feature.categories or ()):
            editor.setPlaceholderText(tr("missing"))
        _WheelGuard(self)
        self.editTextChanged.connect(self.edited)

    def read(self) -> Cell:
        return self.currentText()

    def write(self, cell: Cell) -> None:
        text = "?" if cell == UNSEEN else f"{cell:.15g}" if isinstance(cell, float) else cell or ""
        with QSignalBlocker(self):
            self.setCurrentIndex(self.findText(text))
            self.setEditText(text)
        if editor := self.lineEdit():
            editor.setCursorPosition(0)


Field = SpinField | TextField | CategoryField


def field_for(feature: Feature) -> Field:
    return TextField(feature) if feature.categories is None else CategoryField(feature)
