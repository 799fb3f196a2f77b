"""The progress of opening and preparing data, once it has taken long enough to matter."""

from typing import Any

from knn_desktop.messages import tr
from knn_desktop.ui.widgets.controls import ProgressBar, button, delayed, keeps_room
from knn_desktop.ui.widgets.layouts import holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.controller import Controller


class Preparing(Panel):
    def __init__(self, controller: Controller[Any, Any]) -> None:
        super().__init__(controller.shared)
        self.progress = ProgressBar(tr("Progress of opening"))
        self.cancel = button(tr("Cancel"), controller.cancel, "link")
        self._bar = keeps_room(holder(row((self.progress, 1), self.cancel)))
        self._bar.hide()
        self.resume = button(tr("Carry on"), controller.resume, "link")
        self.setLayout(row((self._bar, 1), self.resume, gap=0))
        self._soon = delayed(self, 300, self._bar.show)
        self.watch(lambda: controller.preparing, self.progress.show_share)
        self.watch(lambda: controller.is_cancelled, self.resume.setVisible)
        self.watch(lambda: controller.preparing is not None, self._follow)

    def _follow(self, busy: bool) -> None:
        if busy:
            self._soon.start()
        else:
            self._soon.stop()
            self._bar.hide()
