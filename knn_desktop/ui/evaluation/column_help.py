"""Which columns help: the error rate without each."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from knn_desktop.core.arrays import Floats
from knn_desktop.core.evaluation import errors_without_each_column
from knn_desktop.messages import number, percent, tr
from knn_desktop.ui.bars import Bar, Bars
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.layouts import STRETCH, Scrolled, column, holder
from knn_desktop.ui.widgets import ProgressBar, label
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.testing import Trial

SHOWN_COLUMNS = 200


class ColumnHelp(QWidget):
    """It repeats the test once a column, so it works only while it is on show."""

    def __init__(self) -> None:
        super().__init__()
        self._trial: Trial | None = None
        self._work = Channel(self)
        self.caption = label(role="caption", wrap=True)
        self.bars = Bars(tr("Which columns help"))
        chart = holder(column(self.caption, self.bars, STRETCH, gap=4))
        progress = ProgressBar(tr("Which columns help"), self._work, only_when_busy=True)
        self.setLayout(column(progress, Scrolled(chart), gap=4))

    def show_trial(self, trial: Trial) -> None:
        self._trial = trial
        self._work.cancel()
        self.bars.show_bars([])
        text = tr(
            "Errors without each column, all at k = {k}. The longer its bar, the more it helps."
        )
        self.caption.setText(text.format(k=number(trial.result.k)))
        if self.isVisible():
            self._start()

    def showEvent(self, event: QShowEvent) -> None:
        self._start()

    def hideEvent(self, event: object) -> None:
        self._work.cancel()

    def _start(self) -> None:
        if self._trial and not self.bars.bars and not self._work.busy:
            self._work.run(partial(errors_without_each_column, self._trial.result), self._show)

    def _show(self, rates: Floats) -> None:
        assert self._trial is not None
        assert isinstance(self._trial.data, TableData)
        names = [feature.name for feature in self._trial.data.features]
        ranked = sorted(zip(names, rates.tolist(), strict=False), key=lambda pair: -pair[1])
        pairs = [(tr("(none left out)"), float(rates[-1])), *ranked[:SHOWN_COLUMNS]]
        longest = float(rates.max()) or 1
        self.bars.show_bars([Bar(name, rate / longest, percent(rate)) for name, rate in pairs])
