"""One input for one column."""

import math
import re

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit, QWidget

from knn_desktop.datasets.errors import DataError
from knn_desktop.datasets.tables.model import Feature
from knn_desktop.messages import number, tr, voice
from knn_desktop.ui.language import typed_number

LISTED_CATEGORIES = 500


def _editable(value: float) -> str:
    return "" if math.isnan(value) else number(value + 0.0, ".15g")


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
        self.valueChanged.connect(self.edited)

    def read(self) -> float:
        return self.value()

    def write(self, value: float) -> None:
        with QSignalBlocker(self):
            self.setValue(value)

    def textFromValue(self, value: float) -> str:
        return _editable(value)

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
        return QSize(6 * self.fontMetrics().height(), super().minimumSizeHint().height())

    sizeHint = minimumSizeHint


class TextField(QLineEdit):
    """A number or a date, which may be left blank."""

    edited = Signal()

    def __init__(self, feature: Feature) -> None:
        super().__init__(placeholderText=tr("missing"))
        self._feature = feature
        self.textEdited.connect(self.edited)

    def read(self) -> float:
        if self._feature.is_date or not self.text().strip():
            return self._feature.parse(self.text())
        if (value := typed_number(self.text())) is not None:
            return value
        try:
            # Such as 5% or 12 kg, read as the file's own cells are.
            return self._feature.parse(self.text().replace(voice.decimal_mark, "."))
        except DataError:
            text = tr("{column} needs a number such as {example}.")
            raise DataError(text.format(column=self._feature.name, example=number(12.5))) from None

    def write(self, value: float) -> None:
        self.setText(self._feature.show(value) if self._feature.is_date else _editable(value))
        self.setCursorPosition(0)


class CategoryField(QComboBox):
    edited = Signal()

    def __init__(self, feature: Feature) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self._feature = feature
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.addItems((feature.categories or ())[:LISTED_CATEGORIES])
        # Completion ignores case, and would turn a typed "aa" into the category "AA".
        self.setCompleter(None)  # type: ignore[arg-type]
        if editor := self.lineEdit():
            editor.setPlaceholderText(tr("missing"))
        _WheelGuard(self)
        self.editTextChanged.connect(self.edited)

    def read(self) -> float:
        return self._feature.parse(self.currentText())

    def write(self, value: float) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(int(value) if 0 <= value < self.count() else -1)
            self.setEditText(self._feature.show(value))


Field = SpinField | TextField | CategoryField


def field_for(feature: Feature) -> Field:
    return TextField(feature) if feature.categories is None else CategoryField(feature)
