"""The progress of opening and preparing data, once it has taken long enough to matter."""

from typing import Any

from PySide6.QtWidgets import QStackedLayout, QWidget

from knn_desktop.messages import tr
from knn_desktop.ui.widgets.controls import ProgressBar, button, delayed
from knn_desktop.ui.widgets.layouts import STRETCH, holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.controller import Controller

_IDLE, _BUSY, _CANCELLED = range(3)


class Preparing(Panel):
    def __init__(self, controller: Controller[Any, Any]) -> None:
        super().__init__(controller.shared)
        self.progress = ProgressBar(tr("Progress of opening"))
        self.cancel = button(tr("Cancel"), controller.cancel, "link")
        self.resume = button(tr("Carry on"), controller.resume, "link")
        self._stack = QStackedLayout(self)
        self._stack.addWidget(QWidget())
        self._stack.addWidget(holder(row((self.progress, 1), self.cancel)))
        self._stack.addWidget(holder(row(STRETCH, self.resume)))
        self._soon = delayed(self, 300, lambda: self._stack.setCurrentIndex(_BUSY))
        self.watch(lambda: controller.preparing, self.progress.show_share)
        self.watch(
            lambda: (controller.preparing is not None, controller.is_cancelled),
            lambda shown: self._follow(*shown),
        )

    def _follow(self, busy: bool, cancelled: bool) -> None:
        self._stack.setCurrentIndex(_CANCELLED if cancelled else _IDLE)
        if busy:
            self._soon.start()
        else:
            self._soon.stop()
