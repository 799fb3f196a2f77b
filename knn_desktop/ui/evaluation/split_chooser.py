"""Which rows a test holds out."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from knn_desktop.core.settings import Split, SplitKind
from knn_desktop.messages import tr
from knn_desktop.ui.layouts import row
from knn_desktop.ui.widgets import Chooser, Elided, menu_button, named


class SplitChooser(QWidget):
    changed = Signal()

    def __init__(self, split: Split) -> None:
        super().__init__()
        self.kind = Chooser(
            tr("How to test"),
            [
                (tr("Cross-validate"), SplitKind.FOLDS),
                (tr("Test a random share"), SplitKind.HOLDOUT),
                (tr("Test the first rows"), SplitKind.FIRST),
                (tr("Leave one out"), SplitKind.LEAVE_ONE_OUT),
                (tr("Test on another set"), SplitKind.TEST),
            ],
            letters=15,
        )
        self.folds = named(QSpinBox(minimum=2, maximum=100, suffix=" " + tr("folds")), tr("Folds"))
        self.share = named(QSpinBox(minimum=1, maximum=99, suffix="%"), tr("Share that is tested"))
        self.test_name = Elided(role="muted")
        self.choose_test = menu_button(tr("Test set"))
        self.setLayout(row(self.kind, self.folds, self.share, self.choose_test, self.test_name))
        self.show_split(split)
        for signal in (
            self.kind.currentIndexChanged,
            self.folds.valueChanged,
            self.share.valueChanged,
        ):
            signal.connect(self._announce)

    def split(self) -> Split:
        return Split(self.kind.value(), self.folds.value(), self.share.value() / 100)

    def show_split(self, split: Split) -> None:
        self.kind.show_value(split.kind)
        with QSignalBlocker(self.folds), QSignalBlocker(self.share):
            self.folds.setValue(split.folds)
            self.share.setValue(round(100 * split.fraction))
        self._show_what_applies()

    def _announce(self) -> None:
        self._show_what_applies()
        self.changed.emit()

    def _show_what_applies(self) -> None:
        kind = self.kind.value()
        self.folds.setVisible(kind is SplitKind.FOLDS)
        self.share.setVisible(kind in (SplitKind.HOLDOUT, SplitKind.FIRST))
        self.choose_test.setVisible(kind is SplitKind.TEST)
        self.test_name.setVisible(kind is SplitKind.TEST)
