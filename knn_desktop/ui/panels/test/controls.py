"""Choosing the split, starting and cancelling a test, and exporting what it found."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QMenu, QSpinBox, QWidget

from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import Split, SplitKind
from knn_desktop.messages import tr
from knn_desktop.reports.exports import export_cases
from knn_desktop.reports.html_report import export_report
from knn_desktop.ui.panels.reading_options import offered_readings, reading_titles
from knn_desktop.ui.panels.test import figures
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import (
    Chooser,
    Elided,
    ProgressBar,
    button,
    literal,
    menu_button,
    named,
    quietly,
)
from knn_desktop.ui.widgets.layouts import STRETCH, Wrapping, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.dataset import Source, TableData
from knn_desktop.workspace.table_controller import TableController


class TestControls(Panel):
    def __init__(self, controller: Controller[Any, Any], *beside: QWidget) -> None:
        """`beside` stand between the progress bar and Export."""
        super().__init__(controller.shared)
        self._controller, tab = controller, controller.state.tab
        self.start = button(tr("Run test"), controller.run_test, "primary", f"{tab}Evaluate")
        kinds = [
            (tr("Cross-validate"), SplitKind.FOLDS),
            (tr("Test a random share"), SplitKind.HOLDOUT),
            (tr("Test the first rows"), SplitKind.FIRST),
            (tr("Leave one out"), SplitKind.LEAVE_ONE_OUT),
            (tr("Test on another set"), SplitKind.TEST),
            (tr("Test in blocks"), SplitKind.BLOCKS),
        ]
        self.kind = Chooser(tr("How to test"), kinds, letters=15)
        self.folds = named(QSpinBox(minimum=2, maximum=100, suffix=" " + tr("folds")), tr("Folds"))
        self.share = named(QSpinBox(minimum=1, maximum=99, suffix="%"), tr("Share that is tested"))
        self.test_set, self._test_name = menu_button(tr("Test set")), Elided(role="muted")
        self.progress = ProgressBar(tr("Progress of the test"), f"{tab}Progress")
        self.cancel = button(tr("Cancel"), controller.cancel_test, name=f"{tab}Cancel")
        self.export = menu_button(tr("Export"))
        splitting = self.kind, self.folds, self.share, self.test_set, self._test_name
        running = row((self.progress, 1), self.cancel, *beside, self.export)
        self.setLayout(row(Wrapping(row(self.start, *splitting, STRETCH), running)))
        self.progress.setMaximumWidth(400)

        self.kind.on_choice(lambda kind: self._split(kind=kind))
        self.folds.valueChanged.connect(lambda folds: self._split(folds=folds))
        self.share.valueChanged.connect(lambda share: self._split(fraction=share / 100))
        self.export.menu().aboutToShow.connect(self._offer_exports)
        if isinstance(controller, TableController):
            self.test_set.menu().aboutToShow.connect(partial(self._offer_files, controller))
        self.watch(lambda: controller.state.split, self._show_split)
        self.watch(lambda: controller.test_set.current, self._name_test_set)
        self.watch(self._done, self.progress.show_share)
        self.watch(lambda: controller.is_testing, self.cancel.setEnabled)
        # A file of cases could not say that it is out of date.
        self.watch(
            lambda: controller.result.last is not None and not controller.is_stale,
            self.export.setEnabled,
        )

    def _split(self, **changes: Any) -> None:
        self._controller.change(split=replace(self._controller.state.split, **changes))

    def _done(self) -> float | None:
        test = self._controller.test
        return 1.0 if test.current and not test.is_early else test.progress

    def _show_split(self, split: Split) -> None:
        self.kind.show_value(split.kind)
        for box, value in ((self.folds, split.folds), (self.share, round(100 * split.fraction))):
            if box.value() != value:
                quietly(box.setValue, box)(value)
        self.folds.setVisible(split.kind in (SplitKind.FOLDS, SplitKind.BLOCKS))
        self.share.setVisible(split.kind in (SplitKind.HOLDOUT, SplitKind.FIRST))
        self.test_set.setVisible(split.kind is SplitKind.TEST)
        self._test_name.setVisible(split.kind is SplitKind.TEST)

    def _name_test_set(self, test_set: Any) -> None:
        self._test_name.setText(test_set.title if test_set else "")

    def _offer_files(self, controller: TableController[Any]) -> None:
        """Another file, or another sheet or reading of this one."""

        def use(source: Source) -> None:
            controller.test_set.again()
            controller.change(test_source=source)
            controller.run_test()

        def ask() -> None:
            if path := dialogs.ask_file(self, tr("Choose a test set"), dialogs.table_filter()):
                use(Source(str(path)))

        menu, source = self.test_set.menu(), controller.state.test_source
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        menu.addAction(tr("A file…"), ask)
        if source is None:
            return
        opened = controller.test_set.current
        table = opened.table if isinstance(opened, TableData) else controller.test_table.current
        menu.addSeparator()
        for name, choices in offered_readings(source.options, table).items():
            submenu = menu.addMenu(reading_titles()[name])
            for text, value in choices:
                chosen = replace(source, options=replace(source.options, **{name: value}))
                action = submenu.addAction(literal(text), partial(use, chosen))
                action.setCheckable(True)
                action.setChecked(value == getattr(source.options, name))

    def _offer_exports(self) -> None:
        menu = self.export.menu()
        menu.clear()
        menu.addAction(tr("Cases as CSV…"), self.export_cases)
        menu.addAction(tr("Report as HTML…"), self.export_report)
        menu.addSeparator()
        for title, draw in figures.of_test(self._controller).items():
            text = tr("{chart} as PNG or SVG…").format(chart=title)
            menu.addAction(
                text, partial(dialogs.export_figure, self, self._controller.shared, title, draw)
            )

    def export_cases(self) -> None:
        if run := self._controller.result.last:
            self._export("cases.csv", lambda path, progress: export_cases(path, run, progress))

    def export_report(self) -> None:
        if (run := self._controller.result.last) is None:
            return
        # The report sets the matrix as a table of its own.
        drawers = figures.of_test(self._controller)
        drawers.pop(tr("Confusion matrix"), None)
        pictures = [(title, draw()) for title, draw in drawers.items()]
        self._export(
            "report.html",
            lambda path, _: export_report(path, run, [(t, p.encoded()) for t, p in pictures]),
        )

    def _export(self, suggestion: str, write: Callable[[Path, Progress], object]) -> None:
        dialogs.export(self, self._controller.shared, suggestion, write)
