"""What is predicted, from what and how: the line above every page of a table."""

from collections.abc import Callable
from pathlib import Path

from knn_desktop.messages import counted, number, tr
from knn_desktop.readers.tables.features import Kind, Role
from knn_desktop.ui.panels.settings import SettingsPanel
from knn_desktop.ui.widgets.controls import Chooser, Elided, button, label
from knn_desktop.ui.widgets.layouts import STRETCH, Wrapping, column, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.your_data.file_page import NOTES
from knn_desktop.workspace.dataset import Source, TableData
from knn_desktop.workspace.your_data import FILE, Uses, YourDataController


class Header(Panel):
    def __init__(
        self,
        controller: YourDataController,
        ask_for_file: Callable[[], object],
        save: Callable[[], object],
    ) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.title, self.size_text = Elided(role="title"), Elided()
        self.title.setMaximumWidth(260)
        self.target = Chooser(tr("The column to predict"), letters=12)
        self.target.setObjectName("targetColumn")
        tasks = [(tr("a class"), Kind.CATEGORY), (tr("an amount"), Kind.NUMBER)]
        self.task = Chooser(tr("Predict it as"), tasks)
        self.method = SettingsPanel(controller, ("metric",))
        self.notes = button("", lambda: controller.look(page=FILE, side=NOTES), "link")
        self.notes.setProperty("flagged", True)
        self.retry = button(tr("Read it differently"), controller.take_refused, "link")
        self.previous = button(tr("Previous table"), self._go_back, "link")
        self.save = button(tr("Save…"), save)
        self.save.setToolTip(tr("Save this work as one file, with the table’s data in it"))
        asked = label(tr("Predict")), self.target, label(tr("as")), self.task, self.size_text
        others = row(
            self.method,
            STRETCH,
            row(self.retry, self.previous, self.notes, gap=0),
            row(button(tr("Open…"), ask_for_file), self.save),
            gap=14,
        )
        self.setLayout(column(Wrapping(row(self.title, row(*asked, gap=6), gap=14), others, 14)))
        self.setContentsMargins(4, 0, 0, 0)
        self.target.on_choice(lambda place: controller.choose(place, Role.TARGET))
        self.task.on_choice(lambda kind: controller.choose(self.target.value(), kind))
        self.watch(lambda: controller.table.current, self._offer_columns)
        self.watch(lambda: (controller.table.current, controller.uses.current), self._show_target)
        self.watch(lambda: (controller.data.current, controller.state.source), self._show_data)
        self.watch(lambda: controller.uses.last, self._count_features)
        self.watch(lambda: controller.notes, self._count_notes)
        self.watch(lambda: controller.refused, self._offer_retry)
        self.watch(self._has_previous, self.previous.setVisible)

    def _has_previous(self) -> bool:
        """Recent files are the way back, unless a paste or a failure is involved."""
        controller, old = self._controller, self._controller.previous
        involved = controller.state.holds_data or controller.problem or (old and old.holds_data)
        return bool(old and old.source and involved)

    def _go_back(self) -> None:
        if previous := self._controller.previous:
            self._controller.replace_state(previous)

    def _offer_columns(self, _: object) -> None:
        table = self._controller.table.current
        self.target.offer((name, n) for n, name in enumerate(table.names if table else ()))

    def _show_target(self, _: object) -> None:
        uses: Uses = self._controller.uses.current or ()
        targets = [place for place, use in enumerate(uses) if use.role is Role.TARGET]
        if targets:
            self.target.show_value(targets[0])
            self.task.show_value(Kind.CATEGORY if targets[1:] else uses[targets[0]].kind)
        elif uses:
            self.target.show_value(None)
        self.task.setEnabled(len(targets) == 1)

    def _show_data(self, shown: tuple[TableData | None, Source | None]) -> None:
        (data, source), table = shown, self._controller.table.current
        name = table.name if table else Path(source.location).name if source else ""
        self.title.setText(data.title if data else str(name))

    def _count_features(self, uses: Uses | None) -> None:
        count = sum(use.role is Role.FEATURE for use in uses or ())
        one, many = tr("from {n} column"), tr("from {n} columns")
        self.size_text.setText(counted(count, one, many) if uses else "")

    def _count_notes(self, notes: object) -> None:
        count = len(self._controller.notes)
        self.notes.setText(tr("Notes ({n})").format(n=number(count)))
        self.notes.setVisible(count > 0)

    def _offer_retry(self, refused: Source | None) -> None:
        self.retry.setVisible(bool(refused and refused.location))
