"""A row of tabs whose choice is part of the state."""

from typing import Any

from PySide6.QtWidgets import QWidget

from knn_desktop.ui.widgets.controls import quietly, tab_widget
from knn_desktop.ui.widgets.layouts import column
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.controller import Controller


class Pages(Panel):
    def __init__(
        self, controller: Controller[Any, Any], key: str, name: str, pages: dict[str, QWidget]
    ) -> None:
        super().__init__(controller.shared)
        self.tabs = tab_widget(name, pages)
        self.setLayout(column(self.tabs))
        self._controller, self._key = controller, key
        self.tabs.currentChanged.connect(lambda place: controller.look(**{key: place}))
        self.watch(self._page, quietly(self.tabs.setCurrentIndex, self.tabs))

    def offer(self, place: int, offered: bool) -> None:
        """Show or hide one of the tabs."""
        quietly(lambda shown: self.tabs.setTabVisible(place, shown), self.tabs)(offered)
        quietly(self.tabs.setCurrentIndex, self.tabs)(self._page())

    def _page(self) -> int:
        offered = [place for place in range(self.tabs.count()) if self.tabs.isTabVisible(place)]
        return self._controller.view(self._key, offered[0], offered)
