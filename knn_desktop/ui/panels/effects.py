"""Which columns matter, and how the learned distance stretches each."""

from typing import Any

import numpy as np

from knn_desktop.core.column_effects import ColumnEffects
from knn_desktop.messages import Text, number, sentences, tr
from knn_desktop.reports import wording
from knn_desktop.ui.widgets.bars import Bar, Bars
from knn_desktop.ui.widgets.controls import ProgressBar, label
from knn_desktop.ui.widgets.layouts import STRETCH, Scrolled, column, holder
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.model import Model
from knn_desktop.workspace.table_controller import TableController

SHOWN_COLUMNS = 100


class EffectsPanel(Panel):
    def __init__(self, controller: TableController[Any]) -> None:
        super().__init__(controller.shared)
        self.caption = label(role="muted", wrap=True)
        self.bars = Bars(tr("What matters"), gap=9)
        self.progress = ProgressBar(tr("What matters"))
        chart = Scrolled(holder(column(self.bars, self.progress, STRETCH)))
        self.setLayout(column(self.caption, (chart, 1)))
        self.watch(
            lambda: (controller.model.current, controller.effects.busy),
            lambda _: controller.want_effects(),
        )
        self.watch(lambda: controller.effects.progress, self.progress.show_share)
        self.watch(lambda: controller.effects.current or controller.effects.problem, self._show)

    def _show(self, found: tuple[Model, ColumnEffects] | Text | None) -> None:
        self.progress.setVisible(found is None)
        if isinstance(found, tuple):
            self.bars.show_bars(effect_bars(*found))
            self.caption.setText(effects_caption(*found))
        else:
            self.bars.show_bars([])
            self.caption.setText(str(found or tr("Trying each column…")))


def effects_caption(model: Model, effects: ColumnEffects) -> str:
    parts = [tr("How much worse the answers get when a column is shuffled.")]
    if model.predictor.learned:
        parts.append(tr("A line is steep where a difference in that number counts most."))
    if (hidden := len(effects.ranking) - SHOWN_COLUMNS) > 0:
        parts.append(tr("{n} more columns matter less.").format(n=number(hidden)))
    return sentences(*parts)


def effect_bars(model: Model, effects: ColumnEffects) -> list[Bar]:
    data = model.data
    assert isinstance(data, TableData)
    longest = max(float(effects.effects.max()), 1e-300)
    return [
        Bar(
            data.features[place].name,
            max(0.0, float(effects.effects[place])) / longest * bool(effects.clear[place]),
            wording.effect_text(effects, place, data),
            sketch=_stretch(model, place)
            if effects.clear[place] and data.features[place].categories is None
            else (),
            is_muted=not effects.clear[place],
        )
        for place in effects.ranking[:SHOWN_COLUMNS].tolist()
    ]


def _stretch(model: Model, place: int) -> list[tuple[float, float]]:
    if (learned := model.predictor.learned) is None:
        return []
    xs, ys = (np.asarray(each, np.float64) for each in learned.stretch(place))
    if len(xs) < 2:
        return []
    across, up = ((each - each.min()) / (np.ptp(each) or 1) for each in (xs, ys))
    return list(zip(across.tolist(), up.tolist(), strict=True))
