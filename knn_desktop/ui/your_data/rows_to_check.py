"""Rows to check: those whose neighbours most firmly disagree with their recorded value."""

from knn_desktop.core.suspects import Suspects
from knn_desktop.messages import Text, counted, measure, number, percent, tr
from knn_desktop.reports import wording
from knn_desktop.reports.exports import export_suspects
from knn_desktop.ui.panels import rows
from knn_desktop.ui.panels.neighbours import NeighbourList
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import ProgressBar, button, label
from knn_desktop.ui.widgets.layouts import Splitter, card, column, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.table_view import Content, TableView, joined, listed
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.model import Explanation, Model
from knn_desktop.workspace.table_controller import important_first
from knn_desktop.workspace.your_data import YourDataController


class RowsToCheck(Panel):
    def __init__(self, controller: YourDataController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.headline = label(role="headline", wrap=True)
        caution = tr("The firmest come first. They may be mislabelled, or only unusual.")
        self.progress = ProgressBar(tr("Rows to check"))
        self.export = button(tr("Export as CSV…"), self._export)
        self.list = TableView(tr("Rows to check"), controller.shared)
        self.chosen = label(role="title", wrap=True)
        self.leave_out = button(tr("Leave this row out"), self._leave_out)
        self.undo = button(
            tr("Undo"), lambda: controller.leave_out(controller.state.columns.left_out[:-1]), "link"
        )
        self.put_back = button("", lambda: controller.leave_out(()), "link")
        self.neighbours = NeighbourList(controller.shared, lambda: controller.suspect.current)
        words = column(self.headline, label(caution, "muted", wrap=True), gap=2)
        top = column(row((words, 2), (self.progress, 1), self.export), (self.list, 1))
        tools = row((self.chosen, 1), self.put_back, self.undo, self.leave_out)
        below = column(tools, (self.neighbours, 1))
        self.setLayout(column(Splitter((card(top), 55), (card(below), 45), upright=True)))
        self.list.row_selected.connect(lambda place: controller.look(suspect=place))
        self.watch(lambda: controller.suspects.progress, self.progress.show_share)
        self.watch(lambda: controller.suspects.current or controller.suspects.problem, self._show)
        self.watch(lambda: controller.suspect.current, self._explain)
        self.watch(lambda: len(controller.state.columns.left_out), self._count_left_out)

    def _show(self, found: tuple[Model, Suspects] | Text | None) -> None:
        self.progress.setVisible(found is None)
        self.export.setEnabled(isinstance(found, tuple) and len(found[1].rows) > 0)
        if not isinstance(found, tuple):
            self.headline.setText(str(found or tr("Checking the rows…")))
            self.list.show_content(Content())
            return
        data, suspects = found[0].data, found[1]
        one, many = (
            tr("{n} row disagrees with its neighbours"),
            tr("{n} rows disagree with their neighbours"),
        )
        self.headline.setText(counted(len(suspects.rows), one, many))
        if data.is_amount:
            strength = listed(tr("Typical errors off"), suspects.strength, lambda n: measure(n, 2))
        else:
            strength = listed(tr("Against it"), suspects.strength, lambda n: percent(n, 0))
        self.list.show_content(
            joined(
                rows.identities(data, suspects.rows),
                rows.targets(tr("Recorded"), data, data.examples.targets[suspects.rows]),
                rows.targets(tr("Neighbours say"), data, suspects.predicted),
                strength,
                rows.other_columns(data, suspects.rows, important_first(found[0])),
            )
        )

    def _place(self) -> int | None:
        count = self.list.content.rows
        return self._controller.view("suspect", 0) % count if count else None

    def _explain(self, found: Explanation | None) -> None:
        place = self._place()
        self.leave_out.setEnabled(found is not None)
        if found is None or place is None:
            self.chosen.setText("")
            return
        content = self.list.content
        if self.list.selected_row() is None:
            self.list.select(place)
        text = tr("Row {row} is recorded as {real}. Its neighbours say {answer}.")
        real = content.text(place, content.headers.index(tr("Recorded")))
        self.chosen.setText(
            text.format(row=content.text(place, 0), real=real, answer=wording.answer_text(found))
        )

    def _leave_out(self) -> None:
        controller, place = self._controller, self._place()
        if (found := controller.suspects.current) and place is not None:
            data = found[0].data
            assert isinstance(data, TableData)
            chosen = int(data.rows.row_numbers[found[1].rows[place]])
            controller.leave_out((*controller.state.columns.left_out, chosen))

    def _count_left_out(self, count: int) -> None:
        self.put_back.setText(tr("Put all {n} back").format(n=number(count)))
        self.put_back.setVisible(count > 1)
        self.undo.setVisible(count > 0)

    def _export(self) -> None:
        if found := self._controller.suspects.current:
            model, suspects = found
            dialogs.export(
                self,
                self._controller.shared,
                "rows-to-check.csv",
                lambda path, progress: export_suspects(path, model.data, suspects, progress),
            )
