"""File and columns: how the file was read and what became of each column, with the user's say."""

from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QMenu, QTextBrowser

from knn_desktop.messages import Note, Text, number, tr
from knn_desktop.readers.tables.cells.dates import CLOCK
from knn_desktop.readers.tables.features import Kind, ReadOptions, Role
from knn_desktop.ui.panels import rows
from knn_desktop.ui.panels.pages import Pages
from knn_desktop.ui.panels.reading_options import ReadingOptions
from knn_desktop.ui.widgets.controls import Elided, button, label, literal, named
from knn_desktop.ui.widgets.layouts import STRETCH, cards, column, holder, row, rule
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.table_view import Content, TableView, joined, listed, of_rows
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.your_data import YourDataController

PREVIEW, NOTES, SKIPPED = range(3)
KIND, ROLE = 1, 2
LISTED_DETAILS = 200


class ColumnList(TableView):
    """Each column's type and role, which a click changes."""

    def __init__(self, controller: YourDataController) -> None:
        super().__init__(tr("Columns of the table"), controller.shared, squeezed=True)
        self._controller, self.menu = controller, QMenu(self)
        self._words: dict[Any, str] = {
            Kind.NUMBER: tr("Number"),
            Kind.CATEGORY: tr("Category"),
            Role.TARGET: tr("Predicted"),
            Role.FEATURE: tr("Feature"),
            Role.GROUP: tr("Group"),
            Role.UNUSED: tr("Unused"),
        }
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.clicked.connect(self._offer)

    def show_columns(self, shown: Any) -> None:
        table, uses = shown
        if table and uses is None and self.content.rows == len(table.names):
            return
        self._table, self._uses, current = table, uses or (), self.currentIndex()

        def text(place: int, column: int) -> str:
            use = uses[place]
            kind, role = (f"{self._word(table, place, c)} ▾" for c in (use.kind, use.role))
            return (table.names[place], kind, role, str(use.reason))[column]

        headers = [tr("Column"), tr("Type"), tr("Role"), tr("Why")]
        self.show_content(Content(headers, len(self._uses), text))
        self.setCurrentIndex(self.model().index(current.row(), current.column()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in (" ", "\r"):
            self._offer(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _word(self, table: Any, place: int, choice: Kind | Role) -> str:
        notation = table.columns[place].notation
        if choice is Kind.NUMBER and (notation.is_date or notation.unit == CLOCK):
            return tr("Date") if notation.is_date else tr("Time")
        return self._words[choice]

    def _offer(self, index: QModelIndex) -> None:
        if index.column() not in (KIND, ROLE):
            return
        self.menu.clear()
        place = self.source_row(index)
        use = self._uses[place]
        for choice in Kind if index.column() == KIND else Role:
            choose = partial(self._controller.choose, place, choice)
            action = self.menu.addAction(self._word(self._table, place, choice), choose)
            action.setCheckable(True)
            action.setChecked(choice in (use.kind, use.role))
        self.menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))


class FilePage(Panel):
    def __init__(self, controller: YourDataController) -> None:
        super().__init__(controller.shared)
        self._controller, shared = controller, controller.shared
        self.problem = label(role="warning heading", wrap=True)
        self.way_out = button("", controller.take_way_out, "primary")
        self.undo = button(tr("Undo"), controller.undo)
        self._trouble = holder(column(self.problem, row(self.way_out, self.undo, STRETCH), rule()))
        self.columns, self.size_text = ColumnList(controller), label(role="title")
        self.options, self.preview = (
            ReadingOptions(),
            TableView(tr("The file as it was read"), shared),
        )
        self.notes = named(QTextBrowser(openLinks=False), tr("Notes"), "dataNotes")
        self.skipped = TableView(tr("Skipped lines"), shared, squeezed=True)
        self.put_back = button(tr("Put this line back"), self._put_back)
        self.skip_again = button(
            tr("Skip those that were put back"), lambda: self._keep(()), "link"
        )
        pages = {
            tr("The file"): holder(column(self.options, (self.preview, 1))),
            tr("Notes"): self.notes,
            tr("Skipped lines"): holder(
                column((self.skipped, 1), row(self.put_back, self.skip_again, STRETCH))
            ),
        }
        self.side = Pages(controller, "side", tr("How the file was read"), pages)
        hint = Elided(tr("Click a type or a role to change it."), "muted")
        left = column(self._trouble, row(self.size_text, STRETCH, hint), (self.columns, 1))
        self.setLayout(column(cards((left, 54), (column(self.side), 46))))
        self.options.changed.connect(controller.read_as)
        self.skipped.row_selected.connect(lambda _: self.put_back.setEnabled(True))
        self.watch(lambda: controller.problem, self._show_problem)
        self.watch(lambda: controller.way_out.current, self._offer_way_out)
        self.watch(
            lambda: controller.can_undo and bool(controller.state.columns), self.undo.setVisible
        )
        self.watch(
            lambda: (controller.table.current, controller.uses.current), self.columns.show_columns
        )
        self.watch(lambda: (controller.table.current, controller.opening.busy), self._show_options)
        self.watch(lambda: controller.table.current, self._show_table)
        self.watch(lambda: controller.notes, self._show_notes)

    def _options(self) -> ReadOptions:
        source = self._controller.state.source
        return source.options if source else ReadOptions()

    def _show_problem(self, problem: Text | None) -> None:
        self.problem.setText(str(problem or ""))
        self._trouble.setVisible(problem is not None)

    def _offer_way_out(self, found: tuple[object, TableData] | None) -> None:
        self.way_out.setVisible(found is not None)
        if found:
            data = found[1]
            text = (
                tr("Predict {column} as an amount")
                if data.is_amount
                else tr("Predict {column} as a class")
            )
            name = self.fontMetrics().elidedText(
                data.rows.label_name, Qt.TextElideMode.ElideRight, 260
            )
            self.way_out.setText(literal(text.format(column=name)))

    def _show_options(self, shown: Any) -> None:
        table, is_reading = shown
        if not is_reading:
            self.options.show_reading(self._options(), table)

    def _show_table(self, table: Any) -> None:
        skipped, kept = table.skipped if table else (), bool(table and table.how.keep_lines)
        lines = [(str(line.line), line.text, str(line.reason)) for line in skipped]
        self.skipped.show_content(of_rows([(tr("Line"), tr("Text"), tr("Why")), *lines], 3))
        self.put_back.setEnabled(False)
        self.skip_again.setVisible(kept)
        self.side.offer(SKIPPED, bool(skipped) or kept)
        if table is None:
            self.size_text.setText("")
            self.preview.show_content(Content())
            return
        text = tr("{rows} rows, {columns} columns")
        self.size_text.setText(
            text.format(rows=number(table.rows), columns=number(len(table.names)))
        )
        numbers = np.arange(1, table.rows + 1)
        cells = rows.file_columns(table, numbers, range(len(table.names)))
        self.preview.show_content(joined(listed(tr("Row"), numbers, str), cells))

    def _show_notes(self, notes: tuple[Note, ...]) -> None:
        def paragraph(note: Note) -> str:
            items = [str(item) for item in note.items[:LISTED_DETAILS]]
            if (more := len(note.items) - LISTED_DETAILS) > 0:
                items.append(tr("and {n} more").format(n=number(more)))
            details = "".join(f"<li>{escape(item)}</li>" for item in items)
            return f"<p>{escape(note.text)}</p>" + (details and f"<ul>{details}</ul>")

        self.notes.setHtml("".join(map(paragraph, notes)))
        self.side.offer(NOTES, bool(notes))

    def _put_back(self) -> None:
        table, place = self._controller.table.current, self.skipped.selected_row()
        if table and place is not None:
            self._keep((*table.how.keep_lines, table.skipped[place].line))

    def _keep(self, lines: tuple[int, ...]) -> None:
        self._controller.read_as(replace(self._options(), keep_lines=lines))
