"""The book's dating example: the table component with a fixed data set and friendly names."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QWidget

from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import Settings
from knn_desktop.messages import tr
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.layouts import column
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.preferences import Preferences
from knn_desktop.ui.table.explorer import Explorer
from knn_desktop.ui.table.fields import SpinField
from knn_desktop.workspace.dataset import BOOK_K, TableData
from knn_desktop.workspace.opening import open_table
from knn_desktop.workspace.testing import BOOK_SPLIT, book_or_sample

TAB = "dating"
# The person whom the book classifies.
FIRST_QUERY = (10_000, 10, 0.5)
_INPUTS = (("milesInput", 1_000), ("gamesInput", 0.5), ("iceCreamInput", 0.1))


class DatingTab(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.notice = Notice("datingNotice")
        settings = preferences.settings(TAB, Settings(BOOK_K))
        self.explorer = Explorer(TAB, settings, BOOK_SPLIT, self.notice)
        self.evaluation = self.explorer.evaluation
        names = (
            tr("Frequent-flyer miles a year"),
            tr("% of time on video games"),
            tr("Litres of ice cream a year"),
        )
        self.explorer.keeps_form = True
        self.explorer.question = tr("You would probably like this person")
        self.explorer.form.build(names, _field, np.array(FIRST_QUERY))
        self.explorer.options.changed.connect(lambda chosen: preferences.put_settings(TAB, chosen))
        self.setLayout(column(self.notice, (self.explorer, 1)))
        self._loading = Channel(self)
        self._loading.failed.connect(self.notice.problem)
        self.load()

    def load(self) -> None:
        self._loading.run(_open, self._show)

    def _show(self, data: TableData) -> None:
        self.explorer.heading.setText(data.title)
        self.explorer.show_data(data)


def _field(position: int) -> SpinField:
    name, step = _INPUTS[position]
    field = SpinField(step)
    field.setObjectName(name)
    return field


def _open(progress: Progress) -> TableData:
    data = open_table(book_or_sample("dating"))
    names = zip(data.features, (tr("Miles"), tr("Games %"), tr("Ice cream")), strict=True)
    features = tuple(replace(feature, name=name) for feature, name in names)
    return replace(data, rows=replace(data.rows, features=features))
