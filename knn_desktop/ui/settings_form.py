"""k, and the model's other choices, most of them folded away."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from knn_desktop.core.settings import MAX_K, Metric, Scale, Settings, Weights
from knn_desktop.messages import tr
from knn_desktop.reports import wording
from knn_desktop.storage.locations import shipped
from knn_desktop.ui.layouts import STRETCH, column, form, holder, row
from knn_desktop.ui.widgets import Chooser, button, named
from knn_desktop.workspace.dataset import image_defaults


class SettingsForm(QWidget):
    changed = Signal(object)

    def __init__(self, tab: str, settings: Settings) -> None:
        super().__init__()
        self._images = settings.metric.for_images
        self.k = named(QSpinBox(minimum=1, maximum=MAX_K, value=3), tr("Neighbours, k"), f"{tab}K")
        self.automatic = QCheckBox(tr("Auto"))
        self.automatic.setToolTip(
            tr("Choose the k that makes the fewest errors on the training rows")
        )
        metrics = [metric for metric in Metric if metric.for_images == self._images]
        self.method = Chooser(
            tr("Method") if self._images else tr("Distance"),
            [(wording.metric_name(metric), metric) for metric in metrics],
            letters=5,
        )
        self.scale = Chooser(
            tr("Scaling"), [(wording.scale_name(each), each) for each in Scale], letters=5
        )
        self.weights = Chooser(
            tr("Votes"), [(wording.weights_name(w), w) for w in Weights], letters=5
        )

        shown, folded = form(), form()
        shown.addRow("k", row((self.k, 1), self.automatic))
        always = self.method if self._images else self.scale
        shown.addRow(always.accessibleName(), always)
        for chooser in (self.weights,) if self._images else (self.method, self.weights):
            folded.addRow(chooser.accessibleName(), chooser)
        self._folded = holder(folded)
        self._fold = button(tr("Options"), lambda: self._unfold(self._folded.isHidden()), "link")
        self.setLayout(column(shown, row(self._fold, STRETCH), self._folded, gap=4))
        self._unfold(False)
        self.show_settings(settings)

        self.k.valueChanged.connect(self._announce)
        self.automatic.toggled.connect(self._announce)
        self.scale.currentIndexChanged.connect(self._announce)
        self.weights.currentIndexChanged.connect(self._announce)
        self.method.currentIndexChanged.connect(self._metric_changed)

    def settings(self) -> Settings:
        k = None if self.automatic.isChecked() else self.k.value()
        return Settings(k, self.weights.value(), self.method.value(), self.scale.value())

    def show_settings(self, settings: Settings) -> None:
        with QSignalBlocker(self.automatic), QSignalBlocker(self.k):
            self.automatic.setChecked(settings.k is None)
            self.k.setValue(settings.k or self.k.value())
        self.k.setEnabled(settings.k is not None)
        self.method.show_value(settings.metric)
        self.scale.show_value(settings.scale)
        self.weights.show_value(settings.weights)
        # A remembered choice must not change the answers from out of sight.
        usual = image_defaults(settings.metric) if self._images else Settings()
        if (settings.metric, settings.weights) != (usual.metric, usual.weights):
            self._unfold(True)

    def show_chosen_k(self, k: int) -> None:
        if self.automatic.isChecked():
            with QSignalBlocker(self.k):
                self.k.setValue(k)

    def choose_k(self, k: int) -> None:
        with QSignalBlocker(self.automatic), QSignalBlocker(self.k):
            self.automatic.setChecked(False)
            self.k.setValue(k)
        self._announce()

    def _metric_changed(self) -> None:
        if self._images:
            self.show_settings(image_defaults(self.method.value()))
        self._announce()

    def _announce(self) -> None:
        self.k.setEnabled(not self.automatic.isChecked())
        self.changed.emit(self.settings())

    def _unfold(self, shown: bool) -> None:
        self._folded.setVisible(shown)
        self._fold.setIcon(
            QIcon(str(shipped(f"resources/icons/{'down' if shown else 'right'}.svg")))
        )
