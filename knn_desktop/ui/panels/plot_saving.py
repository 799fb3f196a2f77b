"""The menu that saves a plot."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QWidgetAction

from knn_desktop.core.plotting import contrasting_ks
from knn_desktop.messages import tr
from knn_desktop.ui.panels.plot_figure import Plotted, plot_figure
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import label, named
from knn_desktop.ui.widgets.layouts import PADDING, column, holder, row
from knn_desktop.workspace.controller import Controller

_MOST_KS = 9


class PlotSaving:
    def __init__(
        self, menu: QMenu, controller: Controller[Any, Any], plotted: Callable[[], Plotted | None]
    ) -> None:
        """Adds its entries to `menu`."""
        self._menu, self._controller, self._plotted = menu, controller, plotted
        self._entries = (
            menu.addAction(tr("This plot as PNG or SVG…"), lambda: self._save(False)),
            menu.addAction(tr("Several values of k, side by side…"), lambda: self._save(True)),
        )
        menu.addSeparator()
        self.ks = named(QLineEdit(maxLength=80), tr("Values of k"))
        self.probe = QCheckBox(tr("Show × and its neighbours"))
        options = column(row(label(tr("Values of k")), self.ks), self.probe)
        options.setContentsMargins(2 * PADDING, 4, PADDING, 6)
        entry = QWidgetAction(menu)
        entry.setDefaultWidget(holder(options))
        menu.addAction(entry)
        self.ks.textEdited.connect(lambda text: controller.look(ks=text))
        self.probe.clicked.connect(lambda on: controller.look(probe=on))
        menu.aboutToShow.connect(self._offer)

    def _offer(self) -> None:
        plotted = self._plotted()
        for entry in self._entries:
            entry.setEnabled(plotted is not None)
        self.probe.setEnabled(plotted is not None and plotted.query is not None)
        self.probe.setChecked(self.probe.isEnabled() and self._controller.view("probe", True))
        self.ks.setText(", ".join(map(str, self._ks(plotted))) if plotted else "")

    def _ks(self, plotted: Plotted) -> list[int]:
        typed = map(int, re.findall(r"\d{1,7}", self._controller.view("ks", "")))
        ks = sorted({min(k, plotted.predictor.rows) for k in typed if k})
        return ks[:_MOST_KS] or contrasting_ks(plotted.predictor)

    def _save(self, compares: bool) -> None:
        if plotted := self._plotted():
            ks, with_probe = self._ks(plotted) * compares, self._controller.view("probe", True)
            dialogs.export_figure(
                self._menu.parentWidget() or self._menu,
                self._controller.shared,
                "several-k" if compares else "plot",
                lambda: plot_figure(plotted, ks, with_probe),
            )
