"""k, and the model's other choices."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox, QWidget

from knn_desktop.core.settings import MAX_K, Metric, Scale, Settings, Weights
from knn_desktop.messages import tr
from knn_desktop.reports import wording
from knn_desktop.ui.widgets.controls import Chooser, keeps_room, label, named, quietly
from knn_desktop.ui.widgets.layouts import GAP, holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.controller import Controller


class SettingsPanel(Panel):
    def __init__(
        self,
        controller: Controller[Any, Any],
        shown: Sequence[str] = ("k", "metric", "scale", "weights"),
        across: int = 2,
    ) -> None:
        """`shown` names the settings, in the order of the layout."""
        super().__init__(controller.shared)
        self._controller = controller
        self.k = named(QSpinBox(minimum=1, maximum=MAX_K), tr("Neighbours, k"))
        self.k.setObjectName(f"{controller.state.tab}K" if "k" in shown else "")
        self.automatic = QCheckBox(tr("Auto"))
        self.automatic.setToolTip(tr("Choose the k that does best on the training rows"))
        for_images = controller.settings.metric.for_images
        metrics = [metric for metric in Metric if metric.for_images == for_images]
        self.method = Chooser(tr("Method"), [(wording.metric_name(m), m) for m in metrics])
        self.scale = Chooser(tr("Scaling"), [(wording.scale_name(s), s) for s in Scale])
        self.weights = Chooser(tr("Votes"), [(wording.weights_name(w), w) for w in Weights])
        controls: dict[str, tuple[str, QWidget]] = {
            "k": ("k", holder(row((self.k, 1), self.automatic))),
            "metric": (tr("Method"), self.method),
            "scale": (tr("Scaling"), self.scale),
            "weights": (tr("Votes"), self.weights),
        }
        self._controls = controls  # Those that are not shown have no other owner.
        self._textbook_only: list[QWidget] = []
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(GAP)
        grid.setVerticalSpacing(6)
        for place, name in enumerate(shown):
            title, control = label(controls[name][0]), controls[name][1]
            title.setIndent(GAP if place % across else 0)
            grid.addWidget(title, place // across, place % across * 2)
            grid.addWidget(control, place // across, place % across * 2 + 1)
            grid.setColumnStretch(place % across * 2 + 1, 1)
            if name in ("scale", "weights"):
                in_grid = len(shown) > across
                self._textbook_only += [keeps_room(w) if in_grid else w for w in (title, control)]

        self.k.valueChanged.connect(lambda k: controller.adjust(k=k))
        self.automatic.clicked.connect(
            lambda on: controller.adjust(k=None if on else self.k.value())
        )
        self.method.on_choice(controller.choose_metric)
        self.scale.on_choice(lambda scale: controller.adjust(scale=scale))
        self.weights.on_choice(lambda weights: controller.adjust(weights=weights))
        self.watch(lambda: controller.settings, self._show)
        self.watch(self._k_in_use, quietly(self._show_k, self.k))

    def _k_in_use(self) -> int | None:
        model = self._controller.model.last
        return self._controller.settings.k or (model.k if model else None)

    def _show_k(self, k: int | None) -> None:
        if k is None:
            self.k.clear()
        elif k != self.k.value() or not self.k.cleanText():
            self.k.setValue(k)

    def _show(self, settings: Settings) -> None:
        self.automatic.setChecked(settings.k is None)
        self.k.setEnabled(settings.k is not None)
        self.method.show_value(settings.metric)
        self.scale.show_value(settings.scale)
        self.weights.show_value(settings.weights)
        for widget in self._textbook_only:
            widget.setVisible(settings.metric is not Metric.LEARNED)
