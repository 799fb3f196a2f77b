"""What matters: the columns ranked, and the plot of the most telling pair."""

from knn_desktop.core.column_effects import ColumnEffects
from knn_desktop.messages import counted, tr
from knn_desktop.ui.panels.effects import EffectsPanel
from knn_desktop.ui.panels.plot import PlotPanel
from knn_desktop.ui.widgets.controls import button, label
from knn_desktop.ui.widgets.layouts import STRETCH, cards, column, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.model import Model
from knn_desktop.workspace.your_data import YourDataController


class WhatMatters(Panel):
    def __init__(self, controller: YourDataController) -> None:
        super().__init__(controller.shared)
        self.headline = label(role="headline", wrap=True)
        self.effects = EffectsPanel(controller)
        self.keep = button(tr("Keep only the useful columns"), controller.keep_useful_columns)
        self.undo = button(tr("Undo"), controller.undo, "link")
        self.plot = PlotPanel(controller, with_query=False)
        ranking = column(self.headline, (self.effects, 1), row(self.keep, self.undo, STRETCH))
        self.setLayout(column(cards((ranking, 42), (column(self.plot), 58))))
        self.watch(lambda: controller.effects.current, self._show)
        self.watch(lambda: controller.has_just_kept, self.undo.setVisible)

    def _show(self, found: tuple[Model, ColumnEffects] | None) -> None:
        self.keep.setEnabled(bool(found and found[1].keep.any() and not found[1].keep.all()))
        if found is None:
            self.headline.setText(tr("What matters"))
            return
        data, effects = found[0].data, found[1]
        assert isinstance(data, TableData)
        first = data.features[effects.ranking[0]].name
        one, many = tr("Only {column} clearly matters"), tr("{column} matters most")
        clear = int(effects.clear.sum())
        text = (
            counted(clear, one, many, column=first) if clear else tr("No column has a clear effect")
        )
        self.headline.setText(text)
